//! The GM's `Auto`.

use std::collections::HashMap;

use itertools::Itertools;

use super::{
    attack::plan_attack,
    intended,
    weapons::{self, Armed},
};
use crate::{
    game::{
        AttackOrder, Planned, Refusal,
        seat::next_target,
        state::*,
        table::{Outcome, Table},
    },
    rules::d6::{Attack, Distance, Range, Weapon, ship::Fitting},
};

impl Table<'_> {
    /// Accepts what [`Campaign::auto`] shows, and readies every other NPC too.
    pub fn auto(&mut self, from: Option<(FightId, u32)>) -> Outcome {
        self.seat().require_gm()?;
        let fight @ &Fight { id, mode, .. } = self.seat().fight_at(from)?;
        if fight.is_playing() {
            return Err(Refusal::RoundInPlay);
        }
        let intents = self.auto_intents(id);
        let awaited = self.campaign.undeclared(fight).filter(|one| !one.is_player());
        let mut awaited = awaited.map(|one| one.id).collect_vec();
        match mode {
            _ if intents.is_empty() && awaited.is_empty() => return Err(Refusal::NothingToAuto),
            Mode::Free => return self.enact(id, intents, None),
            // The button is under the list, which need not be shown again.
            Mode::Declared if from.is_some() => self.add_to_plans(intents, None, false),
            Mode::Declared => {
                awaited.retain(|&id| intents.iter().all(|one| one.actor != id));
                self.declare_acts(id, intents, None, true);
            }
        }
        self.mark_ready(id, &awaited);
        Ok(())
    }

    /// Declares for the NPCs unannounced, and gives those for whom it found something.
    pub fn auto_acts(&mut self, fight: FightId) -> Vec<CharacterId> {
        let intents = self.auto_intents(fight);
        let actors = intents.iter().map(|one| one.actor).collect();
        self.add_to_plans(intents, None, true);
        actors
    }

    fn auto_intents(&self, fight: FightId) -> Vec<Intent> {
        let mut intents = self.campaign.auto(self.fight(fight));
        intents.retain(|one| self.is_possible(one).is_ok());
        intents
    }
}

impl Campaign {
    /// One attack that could hit for each NPC that has none: on its last target, or else spread
    /// over its foes.
    pub fn auto(&self, fight: &Fight) -> Vec<Intent> {
        let in_view = self.combatants(fight.id).filter(|one| !one.hidden && one.side != NEUTRAL);
        let is_idle = |one: &&Character| {
            let is_business = |act: &Act| {
                act.skill_uses() > 0 || act.occupation().is_some() || *act == Act::Nothing
            };
            !one.is_player()
                && self.awaits(one)
                && one.sheet.d6().turn.actions_used == 0
                && one.sheet.d6().turn.occupation.is_none()
                && !one.plan.acts.iter().any(is_business)
        };

        let is_afoot = |one: &&Character| self.ship_flown_by(one).is_none();

        let (mut spread, mut intents) = (0, Vec::new());
        for npc in in_view.clone().filter(is_idle) {
            let is_foe =
                |one: &&Character| one.side != npc.side && one.sheet.d6().condition.can_act();
            let foes = in_view.clone().filter(is_afoot).filter(is_foe).collect_vec();
            let mut acts = match self.ship_flown_by(npc) {
                Some(ship) if npc.station() == Some(Station::Passenger) => {
                    self.shot_from(npc, ship, fight).into_iter().collect()
                }
                Some(ship) => {
                    let target = next_target(npc, foes, &mut spread);
                    self.best_sortie(npc, ship, fight, target, &intents)
                }
                None => self.best_attack(npc, foes, fight.range, &mut spread).into_iter().collect(),
            };
            acts.retain(|act| !act.is_attack() || self.could_hit(npc, act));
            let intent = Intent { actor: npc.id, acts };
            if !intent.acts.is_empty() && !self.stalls(npc, &intent) {
                intents.push(intent);
            }
        }
        intents
    }

    /// Whether it would cost someone in a chase their last die for running or steering.
    fn stalls(&self, npc: &Character, intent: &Intent) -> bool {
        let is_stalled = |one: &Planned| {
            matches!(one.act, Act::Stunt(_))
                && one.pool.as_ref().is_some_and(|pool| !pool.code().can_be_rolled())
        };
        self.chase_of(npc).is_some()
            && intended(self, intent, true).is_some_and(|plan| plan.acts.iter().any(is_stalled))
    }

    /// On the dice alone, if the target does not react. Ships may yet close by a step.
    fn could_hit(&self, npc: &Character, act: &Act) -> bool {
        let Act::Attack { attack, aim, .. } = act else { return false };
        let mut sheet = self.braced(npc);
        brace(&mut sheet, std::slice::from_ref(act), None);
        let needed = match aim {
            Aim::One { target, .. } => {
                attack.difficulty_against(self.characters[target].sheet.d6())
            }
            Aim::Ship { .. } if attack.range == Range::Long => Range::Medium.difficulty(),
            Aim::Ship { .. } => attack.range.min(Range::Short).difficulty(),
            Aim::Duel { .. } | Aim::Area { .. } => return true,
        };
        let code = self.pool_of(npc, &sheet, act).map(|pool| pool.code());
        code.is_some_and(|code| code.can_be_rolled() && code.highest() >= needed.total())
    }

    /// Whoever has a gun that can hit shoots, unless the fight is at arm's length.
    fn best_attack(
        &self,
        npc: &Character,
        foes: Vec<&Character>,
        range: Distance,
        spread: &mut usize,
    ) -> Option<Act> {
        let sheet = npc.sheet.d6();
        let is_close = range == Distance::Band(Range::PointBlank);
        let gun = sheet.best_weapon(|weapon| is_close || weapon.is_ranged());
        let blade = sheet.best_weapon(|weapon: &Weapon| !weapon.is_ranged());
        let weapons = gun.map(Some).into_iter().chain(range.allows_melee().then_some(blade));
        weapons.map(|weapon| Armed::with(weapon.map(|(item, _)| item))).find_map(|armed| {
            let attack = self.usable(npc, &armed, range)?;
            let on = |target| Act::Attack {
                attack: attack.clone(),
                aim: self.aim_at(target, &attack, None),
                source: armed.source,
            };
            // Those who stand alike are alike to hit, and a crowd has few ways to stand.
            let mut verdicts = HashMap::new();
            let is_open = |foe: &&Character| {
                let sheet = foe.sheet.d6();
                let stance = (attack.difficulty_against(sheet).total(), sheet.scale as u8);
                *verdicts.entry(stance).or_insert_with(|| self.could_hit(npc, &on(foe.id)))
            };
            next_target(npc, foes.iter().copied().filter(is_open).collect(), spread).map(on)
        })
    }

    /// A passenger in the open fires at the nearest opponent.
    fn shot_from(&self, npc: &Character, ship: &Ship, fight: &Fight) -> Option<Act> {
        let opponents =
            fight.opponents(ship.id).filter(|_| ship.craft.fittings.contains(&Fitting::Open));
        let (target, range) = opponents.min_by_key(|&(_, range)| range)?;
        let armed = Armed::with(Some(npc.sheet.d6().best_weapon(Weapon::is_ranged)?.0));
        let attack =
            self.usable(npc, &armed, Distance::Band(range)).filter(|attack| !attack.on_stun)?;
        Some(Act::Attack {
            attack,
            aim: Aim::Ship { ship: target, shielding: None },
            source: armed.source,
        })
    }

    fn usable(&self, npc: &Character, armed: &Armed, range: Distance) -> Option<Box<Attack>> {
        let sheet = self.braced(npc);
        let attack = plan_attack(&sheet, armed, &AttackOrder::default(), range).ok()?;
        let is_loaded = armed.source != Source::Carried
            || weapons::lack(&sheet, &armed.name, &self.settings).is_none();
        is_loaded.then(|| Box::new(attack))
    }
}
