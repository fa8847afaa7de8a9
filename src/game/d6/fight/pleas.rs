//! One action more than was said: `Ask the GM`, and the GM's `Allow`.

use itertools::Itertools;

use super::declaring::intended;
use crate::game::{
    Event, Refusal,
    limits::MOST_WAITING,
    state::*,
    table::{Outcome, Table},
};

impl Table<'_> {
    /// `plea` is the caller's last action in this channel that was refused for want of actions.
    pub fn plead(&mut self, plea: Option<&Plea>) -> Outcome {
        let plea = plea.ok_or(Refusal::NothingToAsk)?;
        let fight = self.seat().fight_at(Some((plea.fight, plea.round)))?;
        if fight.pleas.iter().any(|(_, asked)| asked == plea) {
            return Err(Refusal::AlreadyAsked);
        }
        MOST_WAITING.check(fight.pleas.len() + 1)?;
        let intents = self.still_open(plea)?;
        intents
            .iter()
            .try_for_each(|one| self.seat().require_control(self.character(one.actor)))?;
        let id = QuestionId(self.mint());
        self.fight_mut(plea.fight).pleas.push((id, plea.clone()));

        self.involved.extend(intents.iter().map(|one| one.actor));
        let plans = intents.iter().filter_map(|one| intended(&self.campaign, one, false)).collect();
        self.tell_to(
            self.witnesses_of(intents.iter().map(|one| one.actor)),
            Event::Pleaded { id, plans },
        );
        Ok(())
    }

    /// Rolls already made stand. This one and later ones take the higher penalty.
    pub fn allow(&mut self, id: Option<QuestionId>) -> Outcome {
        self.seat().require_gm()?;
        let missing = || if id.is_some() { Refusal::Stale } else { Refusal::NothingAsked };
        let fight = self.seat().fight().map_err(|_| missing())?;
        let index = fight
            .pleas
            .iter()
            .position(|(its, _)| id.is_none_or(|id| id == *its))
            .ok_or_else(missing)?;
        let fight = fight.id;
        let (_, plea) = self.fight_mut(fight).pleas.remove(index);
        let intents = self.still_open(&plea)?;
        self.enact(fight, intents, None)
    }

    fn still_open(&self, plea: &Plea) -> Result<Vec<Intent>, Refusal> {
        let is_here =
            |id| self.campaign.character(id).is_some_and(|one| one.fight == Some(plea.fight));
        let present = plea.intents.iter().filter(|one| is_here(one.actor)).cloned().collect_vec();
        if present.is_empty() || self.fight(plea.fight).mode != Mode::Free {
            return Err(Refusal::Stale);
        }
        present.iter().try_for_each(|one| self.is_possible(one))?;
        Ok(present)
    }
}
