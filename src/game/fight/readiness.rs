//! `Ready` and `Clear`.

use itertools::Itertools;

use crate::{
    game::{
        Event, Refusal, Whose,
        seat::{Members, ids},
        state::*,
        table::{Outcome, Table},
    },
    rules::System,
};

impl Table<'_> {
    pub fn ready(&mut self, whose: &Whose) -> Outcome {
        let (fight, all) = self.planners(whose)?;
        let who = all.iter().copied().filter(|&id| !self.character(id).plan.ready).collect_vec();
        if who.is_empty() {
            return Err(Refusal::AlreadyReady(self.name(all[0])));
        }
        self.mark_ready(fight, &who);
        Ok(())
    }

    pub fn mark_ready(&mut self, fight: FightId, who: &[CharacterId]) {
        who.iter().for_each(|&id| self.character_mut(id).plan.ready = true);
        let has_reactions = self.campaign.system() == System::D6;
        let (acting, idle): (Vec<_>, Vec<_>) =
            who.iter().partition(|&&id| !has_reactions || self.character(id).plan.has_acts());
        self.stage = self.fight(fight).channel;
        self.tell_of(&acting, Self::witnesses, |who| Event::Readied { who, only_reacts: false });
        self.tell_of(&idle, Self::witnesses, |who| Event::Readied { who, only_reacts: true });
    }

    pub fn clear(&mut self, whose: &Whose) -> Outcome {
        let (_, all) = self.planners(whose)?;
        let is_jumping = |id| self.campaign.standing_jump(self.character(id)).is_some();
        let has_plans = |&id: &CharacterId| !self.character(id).plan.is_blank() || is_jumping(id);
        let who = all.iter().copied().filter(has_plans).collect_vec();
        if who.is_empty() {
            return Err(Refusal::NothingDeclared(self.name(all[0])));
        }
        for &id in &who {
            self.character_mut(id).plan = Plan::default();
            self.give_up_jump(id);
        }
        self.tell_of(&who, Self::witnesses, Event::Cleared);
        Ok(())
    }

    /// Those whose declarations a command or a button means. Never empty.
    fn planners(&self, whose: &Whose) -> Result<(FightId, Vec<CharacterId>), Refusal> {
        let seat = self.seat();
        let fight = seat.fight_at(whose.round())?;
        if fight.mode == Mode::Free {
            return Err(Refusal::NotDeclared);
        } else if fight.is_playing() {
            return Err(Refusal::RoundInPlay);
        }
        let combatants = || self.campaign.combatants(fight.id);
        // The newest button on screen is often someone else's, when a player is just as ready.
        let own = || {
            combatants()
                .filter(|one| seat.owns(one) && one.plan.has_acts() && !one.plan.ready)
                .collect_vec()
        };
        let npcs = || {
            combatants()
                .filter(|one| !one.is_player() && (one.plan.ready || self.campaign.awaits(one)))
                .collect_vec()
        };
        let named = match whose {
            Whose::Named(None) if seat.is_gm() && seat.active().is_err() => npcs(),
            Whose::Named(text) => seat.controlled_or_crew(text.as_deref(), Members::Able)?,
            Whose::Shown(TurnOf { who, .. }) => {
                let planned =
                    combatants().filter(|one| who.map_or(!one.plan.is_blank(), |id| id == one.id));
                let shown = planned.min_set_by_key(|one| one.is_player());
                match shown.iter().find(|one| !seat.controls(one)) {
                    Some(other) if own().is_empty() && other.hidden => return Err(Refusal::GmOnly),
                    Some(other) if own().is_empty() => {
                        return Err(Refusal::NotYours(other.name.clone()));
                    }
                    Some(_) => own(),
                    None => shown,
                }
            }
        };
        match named.iter().find(|one| one.fight != Some(fight.id)) {
            Some(outside) => Err(Refusal::NotInFight(outside.name.clone())),
            None if named.is_empty() => Err(Refusal::Stale),
            None => Ok((fight.id, ids(named))),
        }
    }
}
