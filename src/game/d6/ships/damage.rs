//! Damage to ships, and all that follows from it for those aboard.

use itertools::Itertools;

use super::{Broken, Damaged, Peril, ShipDamage, ShipEvent, ShipRefusal, ship_ids};
use crate::{
    game::{
        Event, Refusal, Rolled,
        d6::figures,
        limits::{CAPITAL_PIPS, within},
        seat::{Members, ids},
        state::*,
        table::{Outcome, Table},
    },
    rules::{
        d6::{
            Defence, DifficultyLevel, Harm, Scale, Skill, WoundLevel,
            ship::{Breakdown, Craft, DamageLevel, Drive, Effect, Hit},
        },
        dice::{DieCode, Difficulty, Pool},
    },
};

const MINUTES_ADRIFT: DieCode = DieCode::dice(10);

/// What a ship's hull is rolled against.
#[derive(Clone, Copy, Default)]
pub struct Impact {
    pub scale: Scale,
    pub shielded: bool,
    pub ion: bool,
}

impl Table<'_> {
    pub fn set_ship_condition(&mut self, ship: &str, level: DamageLevel) -> Outcome {
        self.seat().require_gm()?;
        let ships = ship_ids(self.seat().ships(ship, Members::Able)?);
        ships.iter().for_each(|&id| self.craft_mut(id).set_level(level));
        self.tell_of_condition(&ships);
        Ok(())
    }

    fn tell_of_condition(&mut self, ships: &[ShipId]) {
        let crafts =
            ships.iter().map(|&id| (self.ship_name(id), self.craft(id).clone())).collect_vec();
        for alike in crafts.chunk_by(|a, b| a.1 == b.1) {
            let ships = alike.iter().map(|(name, _)| name.clone()).collect();
            self.tell_ship(ShipEvent::ConditionSet { ships, craft: Box::new(alike[0].1.clone()) });
        }
    }

    /// The GM's `/ship damage`: a roll against the hull, or a word on a system, a weapon or the pips.
    pub fn damage_ships(&mut self, order: &ShipDamage) -> Outcome {
        self.seat().require_gm()?;
        let ships = ship_ids(self.seat().ships(&order.ship, Members::Able)?);
        let pips = within("pips", order.pips, CAPITAL_PIPS)?;
        let dice = order.dice.as_deref().map(figures::damage).transpose()?;
        let names_a_part = order.system.is_some() || order.weapon.is_some();
        let unwanted = [
            ("scale", order.scale.is_some() && dice.is_none()),
            ("working", order.working && !names_a_part),
        ];
        if let Some((option, _)) = unwanted.into_iter().find(|(_, given)| *given) {
            return Err(Refusal::Inapplicable { option, to: "that damage".to_owned() });
        } else if names_a_part || pips.is_some() {
            ships.iter().try_for_each(|&id| self.mark(id, order, pips))?;
            self.tell_of_condition(&ships);
        } else if dice.is_none() {
            return Err(Refusal::NothingGiven);
        }
        for (pool, &id) in dice.iter().cartesian_product(&ships) {
            let Ship { name, craft, .. } = self.ship(id);
            if craft.is_destroyed() {
                craft.may_act().map_err(|why| ShipRefusal::Hindered(name.clone(), why))?;
            }
            let scale = order.scale.unwrap_or(craft.scale);
            let damage = self.roll_ship(
                id,
                "damage",
                pool.clone().plus(scale.lead_over(craft.scale), "scale"),
            );
            let blows = self.withstand(
                id,
                Rolled { veiled: false, ..damage },
                Impact { scale, ..Impact::default() },
            );
            self.take_blows(&blows);
            if self.ship(id).sortie.is_none() {
                self.craft_mut(id).end_fight();
            }
        }
        Ok(())
    }

    fn mark(&mut self, id: ShipId, order: &ShipDamage, pips: Option<u8>) -> Outcome {
        let gun =
            order.weapon.as_deref().map(|text| self.gun_named(self.ship(id), text)).transpose()?;
        let Ship { name, craft, .. } = self.ship_mut(id);
        if pips.is_some() && craft.scale < Scale::Capital {
            return Err(ShipRefusal::NotCapital(name.clone()).into());
        }
        pips.into_iter().for_each(|pips| craft.set_pips(pips));
        gun.and_then(|gun| craft.gun_mut(&gun))
            .into_iter()
            .for_each(|gun| gun.disabled = !order.working);
        let Some(system) = order.system else { return Ok(()) };
        if order.working {
            craft.state.out.remove(&system);
        } else if craft.systems().contains(&system) {
            craft.state.out.insert(system);
        } else {
            return Err(
                ShipRefusal::NotFitted { ship: name.clone(), part: system.to_string() }.into()
            );
        }
        Ok(())
    }

    /// Rolls the hull. Whoever aboard is hit as a result has yet to resist.
    pub fn withstand(&mut self, id: ShipId, damage: Rolled, impact: Impact) -> Vec<Blow> {
        let shields_lost = self.craft(id).state.shields_lost;
        let shielded = impact.shielded && self.craft(id).shield_dice() != DieCode::NONE;
        let hull = self.roll_ship(id, "hull", self.craft(id).hull_pool(shielded, impact.scale));
        let result = DamageLevel::of(damage.roll.total(), hull.roll.total());
        let Ship { craft, role, .. } = self.ship_mut(id);
        let hit = if impact.ion {
            craft.suffer_ion(result, *role)
        } else {
            craft.suffer(result, shielded, *role)
        };
        self.tell_ship(ShipEvent::Damaged(Damaged { damage, hull, hit }));
        let blows = self.aftermath(id, hit);
        if self.craft(id).state.shields_lost > shields_lost {
            self.raise_backup_shields(id);
        }
        blows
    }

    pub(super) fn aftermath(&mut self, id: ShipId, hit: Hit) -> Vec<Blow> {
        let has_components = self.campaign.settings.components && self.ship(id).owner.is_some();
        let is_heavy =
            hit.result >= DamageLevel::Heavy || hit.effect == Some(Effect::IonizedTooOften);
        if hit.after == DamageLevel::Destroyed {
            if hit.before < hit.after {
                self.abandon(id);
            }
        } else if hit.effect == Some(Effect::Adrift) {
            let minutes = self.roll_ship_plainly(id, Pool::new("minutes", MINUTES_ADRIFT));
            self.tell_ship(ShipEvent::Adrift(minutes));
        } else if has_components && is_heavy {
            (0..=u8::from(hit.is_severe())).for_each(|_| self.damage_random_component(id));
        } else if hit.is_severe() {
            return self.break_down(id).into_iter().collect();
        }
        Vec::new()
    }

    /// The severe damage table.
    fn break_down(&mut self, id: ShipId) -> Option<Blow> {
        let rolled = self.roll_ship_plainly(id, Pool::new("system", DieCode::dice(1)));
        let mut victim = None;
        let what = match self.craft(id).severe_damage(rolled.roll.total()) {
            Breakdown::Cargo => Broken::Cargo,
            Breakdown::System(system) if !self.craft(id).systems().contains(&system) => {
                Broken::Unfitted(system)
            }
            Breakdown::System(system) => {
                self.craft_mut(id).state.out.insert(system);
                Broken::System(system)
            }
            Breakdown::Weapon => {
                let working = self.craft(id).guns.iter().positions(|gun| !gun.disabled).collect();
                let at = self.draw(id, "weapon", working)?;
                let gun = &mut self.craft_mut(id).guns[at];
                gun.disabled = true;
                Broken::Weapon(gun.name.clone())
            }
            Breakdown::Passenger => {
                victim = self.draw(id, "passenger", self.living_aboard(id));
                Broken::Passenger(
                    victim.filter(|&id| !self.character(id).hidden).map(|id| self.name(id)),
                )
            }
        };
        self.tell_ship(ShipEvent::Breakdown { rolled, what });
        victim.map(|victim| self.blow_on(victim, Pool::new("damage", Breakdown::PASSENGER_DAMAGE)))
    }

    pub fn blow_on(&mut self, victim: CharacterId, damage: Pool) -> Blow {
        Blow {
            victim,
            harm: Harm {
                damage: self.roll(victim, "damage", damage),
                on_stun: false,
                scale: self.sheet(victim).scale,
            },
            veiled: false,
        }
    }

    /// For blows that fall outside a fight's steps, where no question can wait.
    pub fn take_blows(&mut self, blows: &[Blow]) {
        for blow in blows {
            self.take_blow(blow, Kind::Volley);
            self.recover_outside_fight(blow.victim);
        }
    }

    /// Only the dying need rounds to be counted.
    pub(super) fn recover_outside_fight(&mut self, id: CharacterId) {
        let Character { sheet, fight, .. } = self.character_mut(id);
        match (fight, sheet.d6().condition.rounds_dying()) {
            (None, None) => sheet.d6_mut().condition.end_fight(),
            (None, Some(_)) => self.bring_into_fights(&[id]),
            (Some(_), _) => {}
        }
    }

    pub fn living_aboard(&self, ship: ShipId) -> Vec<CharacterId> {
        ids(self
            .campaign
            .aboard(ship)
            .filter(|one| one.sheet.d6().condition.level() != WoundLevel::Dead)
            .collect())
    }

    fn raise_backup_shields(&mut self, id: ShipId) {
        let ship = self.ship(id);
        let operator = self.campaign.manning(ship, Station::SHIELDING).next();
        let Some(operator) = operator.filter(|_| ship.craft.has_backup_to_raise()) else { return };
        let pool = ship.craft.crewed(operator.sheet.d6().defence_pool(Defence::Shields));
        let difficulty = Difficulty::from(Craft::BACKUP_DIFFICULTY);
        let roll = self.roll_with(operator.id, Some(id), None, "shields", pool);
        if roll.reaches(difficulty.total()) {
            self.craft_mut(id).raise_backup();
        }
        self.tell_ship(ShipEvent::BackupShields { rolled: self.rolled_by(id, roll), difficulty });
    }

    /// Everyone with a name of their own makes for the escape pods.
    fn abandon(&mut self, ship: ShipId) {
        let mut lost = Vec::new();
        for id in self.living_aboard(ship) {
            if self.character(id).is_stock_crew() {
                continue;
            } else if self.survives(id, DifficultyLevel::Moderate, Peril::Explosion, None) {
                self.bail_out(id, ship);
            } else {
                lost.push(id);
            }
        }
        self.doom(ship, &lost, Peril::Explosion);
    }

    /// An escape pod takes no part in the fight, but whoever jumps from a vehicle is still there.
    fn bail_out(&mut self, id: CharacterId, ship: ShipId) {
        let is_in_space = self.craft(ship).drive == Drive::Starship;
        let character = self.character_mut(id);
        let was_aboard = character.post.take_if(|post| post.ship == ship).is_some();
        if was_aboard && is_in_space && character.sheet.d6().condition.rounds_dying().is_none() {
            character.leave_fight();
        }
    }

    pub(super) fn survives(
        &mut self,
        id: CharacterId,
        level: DifficultyLevel,
        peril: Peril,
        for_whom: Option<CharacterId>,
    ) -> bool {
        if !self.sheet(id).condition.can_act() {
            return false;
        }
        let mut roll = self.roll_skill(id, self.sheet(id).pool(&Skill::SURVIVAL, Some(1)));
        self.improve(id, &mut roll, level as i32, Kind::Volley);
        let (made_it, to) =
            (roll.reaches(level as i32), self.witnesses_of(for_whom.into_iter().chain([id])));
        let (rolled, for_whom) = (self.rolled(id, roll), for_whom.map(|id| self.name(id)));
        self.tell_to(
            to,
            Event::Ship(ShipEvent::Survival { rolled, difficulty: level.into(), peril, for_whom }),
        );
        made_it
    }

    /// No death aboard is applied until a GM confirms it.
    pub(super) fn doom(&mut self, ship: ShipId, who: &[CharacterId], peril: Peril) {
        if who.is_empty() {
            return;
        }
        let fresh = Doom { id: QuestionId(self.mint()), who: Vec::new() };
        let doom = self.ship_mut(ship).doom.get_or_insert(fresh);
        doom.who = doom.who.iter().chain(who).copied().unique().collect();
        let (id, ship) = (doom.id, self.ship_name(ship));
        self.tell_of(who, Self::witnesses, |who| {
            Event::Ship(ShipEvent::Doomed { ship: ship.clone(), id, who, peril })
        });
    }

    pub fn judge(&mut self, ship: Option<&str>, doom: Option<QuestionId>, spare: bool) -> Outcome {
        self.seat().require_gm()?;
        let ships = ship.map_or(Ok(self.campaign.fleet().collect()), |text| {
            self.seat().ships(text, Members::All)
        })?;
        let is_meant =
            |ship: &&Ship| ship.doom.as_ref().is_some_and(|its| doom.is_none_or(|id| id == its.id));
        let missing =
            if doom.is_some() { Refusal::Stale } else { ShipRefusal::NobodyDoomed.into() };
        let id = ships.into_iter().find(is_meant).ok_or(missing)?.id;
        let doomed = self.ship_mut(id).doom.take().into_iter().flat_map(|doom| doom.who);
        let who = doomed.filter(|&id| self.campaign.character(id).is_some()).collect_vec();
        if self.craft(id).is_destroyed() {
            who.iter().for_each(|&one| self.bail_out(one, id));
        }
        if spare || who.is_empty() {
            self.tell_of(&who, Self::witnesses, |who| Event::Ship(ShipEvent::Spared(who)));
        } else {
            self.set_wounds(&who, WoundLevel::Dead);
        }
        Ok(())
    }
}
