//! The GM's `Auto`.

use itertools::Itertools;

use super::{
    attack::plan_attack,
    intended,
    weapons::{self, Armed},
};
use crate::{
    game::{
        AttackOrder, Planned, Refusal, Seat,
        seat::next_target,
        state::*,
        table::{Outcome, Table},
    },
    rules::d6::{Distance, Range, Weapon},
};

impl Table<'_> {
    /// Accepts what [`Seat::auto`] shows, and readies every other NPC too.
    pub fn auto(&mut self, from: Option<(FightId, u32)>) -> Outcome {
        let (&Fight { id, mode, .. }, intents) = self.seat().auto(from)?;
        let intents = intents.into_iter().filter(|one| self.is_possible(one).is_ok()).collect_vec();
        if mode == Mode::Free {
            return if intents.is_empty() {
                Err(Refusal::NothingToAuto)
            } else {
                self.enact(id, intents, None)
            };
        }
        let is_awaited = |one: &&Character| !one.is_player() && self.campaign.awaits(one);
        let awaited = self.campaign.combatants(id).filter(is_awaited).map(|one| one.id);
        let others = awaited.filter(|&id| intents.iter().all(|one| one.actor != id)).collect_vec();
        if intents.is_empty() && others.is_empty() {
            return Err(Refusal::NothingToAuto);
        }
        self.add_to_plans(id, intents, None, true);
        self.mark_ready(id, &others);
        Ok(())
    }
}

impl<'a> Seat<'a> {
    /// One attack for each NPC that has none: on its last target, or else spread over its foes.
    pub fn auto(self, from: Option<(FightId, u32)>) -> Result<(&'a Fight, Vec<Intent>), Refusal> {
        self.require_gm()?;
        let fight = self.fight_at(from)?;
        if fight.is_playing() {
            return Err(Refusal::RoundInPlay);
        }
        let in_view =
            self.campaign.combatants(fight.id).filter(|one| !one.hidden && one.side != NEUTRAL);
        let is_idle = |one: &&Character| {
            let is_business = |act: &Act| {
                act.skill_uses() > 0 || act.occupation().is_some() || *act == Act::Nothing
            };
            !one.is_player()
                && self.campaign.awaits(one)
                && one.sheet.d6().turn.actions_used == 0
                && one.sheet.d6().turn.occupation.is_none()
                && !one.plan.acts.iter().any(is_business)
        };
        let is_afoot = |one: &&Character| self.campaign.ship_flown_by(one).is_none();
        let (mut spread, mut intents) = (0, Vec::new());
        for npc in in_view.clone().filter(is_idle) {
            let is_foe =
                |one: &&Character| one.side != npc.side && one.sheet.d6().condition.can_act();
            let foes = in_view.clone().filter(is_afoot).filter(is_foe).collect();
            let target = next_target(npc, foes, &mut spread);
            let acts = match self.campaign.ship_flown_by(npc) {
                Some(ship) => self.campaign.best_sortie(npc, ship, fight, target, &intents),
                None => target
                    .and_then(|id| self.best_attack(npc, id, fight.range))
                    .into_iter()
                    .collect(),
            };
            let intent = Intent { actor: npc.id, acts };
            if !intent.acts.is_empty() && !self.stalls(npc, &intent) {
                intents.push(intent);
            }
        }
        Ok((fight, intents))
    }

    /// Whether it would cost someone in a chase their last die for running or steering.
    fn stalls(self, npc: &Character, intent: &Intent) -> bool {
        let is_stalled = |one: &Planned| {
            matches!(one.act, Act::Stunt(_))
                && one.pool.as_ref().is_some_and(|pool| !pool.code().can_be_rolled())
        };
        self.campaign.chase_of(npc).is_some()
            && intended(self.campaign, intent, true)
                .is_some_and(|plan| plan.acts.iter().any(is_stalled))
    }

    /// Whoever has a loaded gun that reaches shoots, unless the fight is at arm's length.
    fn best_attack(self, npc: &Character, target: CharacterId, range: Distance) -> Option<Act> {
        let sheet = self.campaign.braced(npc);
        let is_close = range == Distance::Band(Range::PointBlank);
        let gun = sheet.best_weapon(|weapon| is_close || weapon.is_ranged());
        let blade = sheet.best_weapon(|weapon: &Weapon| !weapon.is_ranged());
        [gun.or(blade), blade].into_iter().find_map(|weapon| {
            let armed = Armed::with(weapon.map(|(item, _)| item));
            let attack = plan_attack(&sheet, &armed, &AttackOrder::default(), range).ok()?;
            let is_usable = armed.source != Source::Carried
                || weapons::lack(&sheet, &attack, &self.campaign.settings).is_none();
            let aim = self.campaign.aim_at(target, &attack, None);
            is_usable.then(|| Act::Attack { attack: Box::new(attack), aim, source: armed.source })
        })
    }
}
