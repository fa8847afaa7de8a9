//! A ship's reactions: one evasion for the segment, and a shield roll for each attack.

use itertools::Itertools;

use crate::{
    game::{Danger, Dilemma, Event, d6::fight::steps::Scene, state::*, table::Table},
    rules::{
        d6::{Attack, Defence, Reaction, Scale, ship::Craft},
        dice::{DieCode, Pool},
    },
};

/// An attack on a ship, and its place among the segment's deeds.
#[derive(Clone, Copy)]
struct Shot<'a> {
    at: usize,
    deed: &'a Deed,
    attack: &'a Attack,
    target: ShipId,
}

/// One of the crew who has chosen to react, or whose orders have.
#[derive(Clone, Copy)]
pub struct Response {
    ship: ShipId,
    who: CharacterId,
    choice: Choice,
    /// A choice is always rolled, and an order only where it could help.
    insists: bool,
}

impl<'a> Shot<'a> {
    fn all_in(deeds: &'a [Deed]) -> impl Iterator<Item = Self> + Clone {
        deeds.iter().enumerate().filter_map(|(at, deed)| match &deed.act {
            Act::Attack { attack, aim: Aim::Ship { ship, .. }, .. }
                if attack.weapon.is_ranged() =>
            {
                Some(Self { at, deed, attack, target: *ship })
            }
            _ => None,
        })
    }
}

impl Campaign {
    /// Of pilot and copilot, whoever has more dice left.
    pub fn evader(&self, ship: &Ship, scale: Scale) -> Option<(CharacterId, Pool)> {
        let Ship { craft, .. } = ship;
        let pools = self.manning(ship, Station::FLYING).map(|one| {
            (one.id, craft.evasion_pool(one.sheet.d6().defence_pool(Defence::Evade(craft.drive))))
        });
        let (id, pool) = pools.min_by_key(|(_, pool)| -pool.code().in_pips())?;
        let is_able = craft.may_move().is_ok()
            && self.holder_of(ship).is_none()
            && pool.code().can_be_rolled();
        is_able.then(|| (id, pool.plus(scale.lead_over(craft.scale), "scale")))
    }

    pub fn shield_operator(&self, ship: &Ship) -> Option<(CharacterId, Pool)> {
        let operator = self.manning(ship, Station::SHIELDING).next()?;
        let pool = ship.craft.crewed(operator.sheet.d6().defence_pool(Defence::Shields));
        (ship.craft.shield_dice() != DieCode::NONE && pool.code().can_be_rolled())
            .then_some((operator.id, pool))
    }

    /// The best evasion that stands against an attack, and who made it.
    pub fn evasion(
        &self,
        ship: ShipId,
        attack: &Attack,
        segment: u8,
    ) -> Option<(CharacterId, Reaction)> {
        let made = self.aboard(ship).filter_map(|one| {
            Some((one.id, one.sheet.d6().evasion_of(attack.weapon.scale, segment)?))
        });
        made.max_by_key(|(_, evasion)| evasion.total + evasion.bought.1)
    }

    pub(in crate::game::d6::fight) fn ships_dilemma(
        &self,
        deeds: &[Deed],
        ask: &Ask,
    ) -> Option<Dilemma> {
        let asked = self.character(ask.who)?;
        let ship = self.ship_of(asked)?;
        let shots = Shot::all_in(deeds).filter(|shot| shot.target == ship.id).collect_vec();
        let attacker = |shot: &Shot| match shot.deed.act.ship() {
            Some(id) => self.ship(id).map(|ship| ship.name.clone()),
            None => self.character(shot.deed.actor).map(Character::public_name),
        };
        let Attack { difficulty, range, .. } =
            shots.iter().min_by_key(|shot| shot.attack.range)?.attack;
        let is_open = asked.is_player() || self.settings.npc_dice == NpcDice::Shown;
        let dice = |choice| match choice {
            Choice::Evade => self.evader(ship, smallest(&shots)),
            Choice::Shields => self.shield_operator(ship),
            _ => None,
        };
        let choices = ask
            .choices
            .iter()
            .map(|&choice| (choice, dice(choice).filter(|_| is_open).map(|(_, pool)| pool.code())));
        let danger = Danger::Attacks {
            attackers: shots.iter().filter_map(attacker).collect(),
            weapon: shots.iter().map(|shot| &shot.attack.weapon_name).unique().join(", "),
            difficulty: difficulty.clone(),
            shields: ask
                .choices
                .contains(&Choice::Shields)
                .then(|| Craft::shield_difficulty(*range).total()),
        };
        Some(Dilemma {
            who: ship.name.clone(),
            player: asked.owner,
            danger,
            choices: choices.collect(),
        })
    }
}

fn smallest(shots: &[Shot]) -> Scale {
    shots.iter().map(|shot| shot.attack.weapon.scale).min().unwrap_or_default()
}

impl Table<'_> {
    /// What must still be asked, and what is settled. One player's crew share one question.
    pub(in crate::game::d6::fight) fn ship_defences(
        &self,
        deeds: &[Deed],
        scene: Scene,
    ) -> (Vec<Ask>, Vec<Response>) {
        let (mut asks, mut responses) = (Vec::new(), Vec::new());
        let shots = self.incoming(deeds, scene);
        for ship in shots.iter().map(|shot| shot.target).unique() {
            let faced = shots.iter().filter(|shot| shot.target == ship);
            let is_unmet = faced
                .clone()
                .any(|shot| self.campaign.evasion(ship, shot.attack, shot.deed.segment).is_none());
            let can_shield = faced.clone().any(|shot| !shot.attack.weapon.passes_shields());
            let evader =
                self.campaign.evader(self.ship(ship), Scale::Character).filter(|_| is_unmet);
            let operator = self.campaign.shield_operator(self.ship(ship)).filter(|_| can_shield);
            let options = [(evader, Choice::Evade), (operator, Choice::Shields)].into_iter();
            let options = options.filter_map(|(crew, choice)| {
                Some(Response { ship, who: crew?.0, choice, insists: false })
            });
            let is_surprised = |one: &Response| {
                faced.clone().all(|shot| shot.deed.segment == 1)
                    && self.fight(scene.fight).surprises(self.character(one.who))
            };
            let mut undecided = Vec::new();
            for option in options.filter(|one| !is_surprised(one)) {
                match self.orders(option.who).react {
                    ReactOrder::Ask => undecided.push(option),
                    ReactOrder::Always => responses.push(option),
                    ReactOrder::Never => {}
                }
            }
            for shared in undecided
                .chunk_by(|a, b| self.character(a.who).owner == self.character(b.who).owner)
            {
                let both = (shared.len() > 1).then_some(Choice::Both);
                let choices = both
                    .into_iter()
                    .chain(shared.iter().map(|one| one.choice))
                    .chain([Choice::NoReaction]);
                let ask =
                    Ask { who: shared[0].who, matter: Matter::Fire, choices: choices.collect() };
                match scene.sequence.answer_to(&ask) {
                    Some(answer) => {
                        let chosen = shared
                            .iter()
                            .filter(|one| [Choice::Both, one.choice].contains(&answer));
                        responses.extend(chosen.map(|&one| Response { insists: true, ..one }));
                    }
                    None if scene.hurried => responses.extend(shared),
                    None => asks.push(ask),
                }
            }
        }
        responses.sort_by_key(|one| one.choice);
        (asks, responses)
    }

    fn incoming<'a>(&self, deeds: &'a [Deed], scene: Scene) -> Vec<Shot<'a>> {
        let is_coming = |shot: &Shot| {
            self.loss(shot.deed, scene).is_none() && self.best_roll(shot.deed).is_some()
        };
        Shot::all_in(deeds).filter(is_coming).collect()
    }

    /// Rolls the responses. Each shield roll is kept on the deed that it meets.
    pub(in crate::game::d6::fight) fn defend_ships(
        &mut self,
        deeds: &[Deed],
        responses: &[Response],
        scene: Scene,
    ) -> Vec<Deed> {
        let (shots, mut deeds) = (self.incoming(deeds, scene), deeds.to_vec());
        for &Response { ship, choice, insists, .. } in responses {
            let faced = shots.iter().copied().filter(|shot| shot.target == ship).collect_vec();
            if choice == Choice::Evade {
                if insists || faced.iter().any(|&shot| self.could_hit_ship(shot)) {
                    self.evade(ship, faced[0].deed.segment, smallest(&faced));
                }
                continue;
            }
            for shot in faced.into_iter().filter(|shot| !shot.attack.weapon.passes_shields()) {
                if let Act::Attack { aim: Aim::Ship { shielding, .. }, .. } =
                    &mut deeds[shot.at].act
                {
                    *shielding = self.shield(shot, insists, scene.kind()).map(Box::new);
                }
            }
        }
        deeds
    }

    fn could_hit_ship(&self, Shot { deed, attack, target, .. }: Shot) -> bool {
        let evasion = self.campaign.evasion(target, attack, deed.segment);
        let difficulty = evasion
            .into_iter()
            .fold(attack.difficulty.clone(), |sum, (_, evasion)| evasion.added_to(sum));
        self.best_roll(deed).is_some_and(|best| self.could_reach(best, &difficulty))
    }

    fn evade(&mut self, ship: ShipId, segment: u8, scale: Scale) {
        let Some((pilot, pool)) = self.campaign.evader(self.ship(ship), scale) else { return };
        let roll = self.roll_with(pilot, Some(ship), None, "evasion", pool);
        let evasion = Reaction::new(segment, Defence::Evade(self.craft(ship).drive), roll.total());
        let scale = if scale > self.craft(ship).scale { scale } else { Scale::Character };
        self.sheet_mut(pilot).react(Reaction { scale, ..evasion });
        self.tell(Event::Reacted(self.rolled_by(ship, roll)));
    }

    fn shield(&mut self, shot: Shot, insists: bool, kind: Kind) -> Option<Shielding> {
        let (operator, pool) = self.campaign.shield_operator(self.ship(shot.target))?;
        let difficulty = Craft::shield_difficulty(shot.attack.range);
        if !(insists
            || self.could_hit_ship(shot) && self.could_reach(pool.code().highest(), &difficulty))
        {
            return None;
        }
        let mut roll = self.roll_with(operator, Some(shot.target), None, "shields", pool);
        self.improve(operator, &mut roll, difficulty.total(), kind);
        self.sheet_mut(operator).react(Reaction::new(
            shot.deed.segment,
            Defence::Shields,
            roll.total(),
        ));
        Some(Shielding { roll, difficulty })
    }
}
