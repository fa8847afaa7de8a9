//! How a character rolls: the Wild Die, Force Points, and the extra dice of Skill Points.

use crate::{
    game::{Event, Offer, Rolled, Unimprovable, state::*, table::Table},
    rules::dice::{Dice, DieCode, Handful, Pool, Roll},
};

impl Table<'_> {
    /// Rolls a pool from a sheet. `what` is the roll's name for loads and Skill Points.
    pub fn roll(&mut self, id: CharacterId, what: &str, pool: Pool) -> Roll {
        self.roll_with(id, None, None, what, pool)
    }

    /// What is rolled with a `ship` goes under its name. A load may also name the `target`.
    pub fn roll_with(
        &mut self,
        id: CharacterId,
        ship: Option<ShipId>,
        target: Option<&str>,
        what: &str,
        pool: Pool,
    ) -> Roll {
        if pool.doubled {
            self.sheet_mut(id).use_force_point();
        }
        let name = self.name(id);
        let who = ship.and_then(|ship| self.campaign.ship(ship)).map_or(&name, |ship| &ship.name);
        let wild = self.campaign.settings.wild_die;
        Roll::thrown(pool, wild, |handful| {
            self.dice.roll_at(who, target.unwrap_or(&name), what, handful)
        })
    }

    /// Dice that are all the ship's own.
    pub fn roll_ship(&mut self, ship: ShipId, what: &str, pool: Pool) -> Rolled {
        let who = self.ship_name(ship);
        let roll = Roll::new(pool, self.campaign.settings.wild_die, &who, what, &mut self.dice);
        self.rolled_by(ship, roll)
    }

    /// A ship's roll on a table, which is no secret and has no Wild Die.
    pub fn roll_ship_plainly(&mut self, ship: ShipId, pool: Pool) -> Rolled {
        let (who, what) = (self.ship_name(ship), pool.name.clone());
        let roll = Roll::new(pool, false, &who, &what, &mut self.dice);
        Rolled { who, roll, veiled: false }
    }

    /// One of `things`, each as likely as the next.
    pub fn draw<T>(&mut self, ship: ShipId, what: &str, things: Vec<T>) -> Option<T> {
        let face = match u16::try_from(things.len()).ok()? {
            0 | 1 => 1,
            sides => self.dice.roll(&self.ship_name(ship), what, &Handful::die(sides)).plain[0],
        };
        things.into_iter().nth(usize::from(face) - 1)
    }

    /// Under the ship's name, if the roller has no public name of their own.
    pub fn rolled_aboard(&mut self, id: CharacterId, ship: ShipId, roll: Roll) -> Rolled {
        let is_nameless = self.character(id).hidden || self.character(id).is_stock_crew();
        if is_nameless { self.rolled_by(ship, roll) } else { self.rolled(id, roll) }
    }

    pub fn rolled_by(&self, ship: ShipId, roll: Roll) -> Rolled {
        let Campaign { settings, .. } = &self.campaign;
        let veiled =
            settings.npc_dice == NpcDice::Hidden && !self.campaign.is_players_ship(self.ship(ship));
        Rolled { who: self.ship_name(ship), roll, veiled }
    }

    pub fn roll_skill(&mut self, id: CharacterId, pool: Pool) -> Roll {
        self.roll(id, &pool.name.clone(), pool)
    }

    /// Rolls on a table, where neither the Wild Die nor any point has a part.
    pub fn roll_plainly(&mut self, id: CharacterId, what: &str, code: DieCode) -> Roll {
        let who = self.name(id);
        Roll::new(Pool::new(what, code), false, &who, what, &mut self.dice)
    }

    pub fn rolled(&mut self, id: CharacterId, roll: Roll) -> Rolled {
        Rolled { who: self.name(id), roll, veiled: self.is_veiled(id) }
    }

    /// Puts Skill Points on a skill roll that falls short of `goal`, or offers to.
    pub fn improve(&mut self, id: CharacterId, roll: &mut Roll, goal: i32, kind: Kind) {
        while roll.was_made()
            && let Some(die) = self.skill_point_for(
                id,
                &roll.pool.name,
                roll.bought.len(),
                goal - roll.total(),
                kind,
            )
        {
            roll.bought.push(die);
        }
    }

    /// Each side in turn, for as long as one side's Skill Points call for more from the other.
    /// `handicap` is what the first must win by.
    pub fn improve_contest(
        &mut self,
        [first, second]: &mut [(CharacterId, Roll); 2],
        handicap: i32,
        kind: Kind,
    ) {
        let offers = self.offers.len();
        loop {
            self.offers.truncate(offers);
            let before = (first.1.total(), second.1.total());
            self.improve(first.0, &mut first.1, second.1.total() + handicap + 1, kind);
            self.improve(second.0, &mut second.1, first.1.total() - handicap + 1, kind);
            if before == (first.1.total(), second.1.total()) {
                return;
            }
        }
    }

    /// The next extra die for a roll that is `gap` short, if one is bought.
    ///
    /// In a single action that happens only on a replay, after the offer made here is taken up.
    /// Elsewhere the character's orders decide.
    pub fn skill_point_for(
        &mut self,
        id: CharacterId,
        what: &str,
        bought: usize,
        gap: i32,
        kind: Kind,
    ) -> Option<u16> {
        let offer = Offer { who: id, roll: what.to_owned() };
        let allowed =
            if kind == Kind::Single { usize::MAX } else { self.orders(id).skill_points.into() };
        let dice = self.sheet(id).skill_points_for_roll(bought).min(allowed.saturating_sub(bought));
        let could_help = (1..=6 * dice as i32).contains(&gap);
        if let Some(due) = self.boosts_due.iter().position(|due| *due == offer && dice > 0) {
            self.boosts_due.remove(due);
            return Some(self.buy_die(id));
        } else if !could_help || kind != Kind::Single {
            let sheet = self.sheet(id);
            let why = match () {
                () if sheet.skill_points == 0 => Unimprovable::NoPoints,
                () if sheet.skill_points_for_roll(0) == 0 => Unimprovable::Force,
                () if kind != Kind::Single => Unimprovable::AmongOthers,
                () if gap <= 0 => Unimprovable::Succeeded,
                () if dice == 0 => Unimprovable::MostSpent,
                () => Unimprovable::TooShort(gap),
            };
            self.unimprovable.insert(id, why);
        } else if !self.offers.contains(&offer) {
            self.offers.push(offer);
        }
        (could_help && kind != Kind::Single).then(|| self.buy_die(id))
    }

    fn buy_die(&mut self, id: CharacterId) -> u16 {
        self.sheet_mut(id).spend_skill_point();
        let who = self.name(id);
        self.dice.roll(&who, "skill point", &Handful::of(DieCode::dice(1), false)).plain[0]
    }

    /// Says who has just bought a die, to whoever hears of the roll itself.
    pub fn tell_of_boost(&mut self) {
        let (Some(boost), Some(first)) = (self.boosts.last(), self.told.first()) else { return };
        let (character, to) = (self.character(boost.who), first.to);
        let left = character.is_player().then_some(character.sheet.d6().skill_points);
        self.tell_to(to, Event::SkillPointSpent { who: character.name.clone(), left });
    }
}
