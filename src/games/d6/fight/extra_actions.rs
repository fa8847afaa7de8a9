//! One action more than was said: `Ask the GM`, and the GM's `Allow`.

use itertools::Itertools;

use super::declaring::{self, intended};
use crate::engine::limits::MOST_WAITING;
use crate::engine::state::Mode;
use crate::engine::{Outcome, Refusal};
use crate::games::d6::state::{ExtraAction, Intent};
use crate::games::d6::{D6Event, D6Refusal, Tx};
use crate::ids::QuestionId;

/// `extra_action` is the caller's last action in this channel that was refused for want of actions.
pub fn ask_for_action(tx: &mut Tx, extra_action: Option<&ExtraAction>) -> Outcome {
    let extra_action = extra_action.ok_or(D6Refusal::NothingToAsk)?;
    let fight = tx.view().fight_at(Some((extra_action.fight, extra_action.round)))?;
    if fight.extra.extra_actions.iter().any(|(_, asked)| asked == extra_action) {
        return Err(D6Refusal::AlreadyAsked.into());
    }
    MOST_WAITING.check(fight.extra.extra_actions.len() + 1)?;
    let intents = still_open(tx, extra_action)?;
    intents.iter().try_for_each(|one| tx.view().require_control(tx.character(one.actor)))?;
    let id = QuestionId(tx.new_id());
    tx.fight_mut(extra_action.fight).extra.extra_actions.push((id, extra_action.clone()));

    tx.involved.extend(intents.iter().map(|one| one.actor));
    let plans = intents.iter().filter_map(|one| intended(&tx.campaign, one, false)).collect();
    let to = tx.witnesses_of(intents.iter().map(|one| one.actor));
    tx.tell_to(to, D6Event::ActionAsked { id, plans });
    Ok(())
}

/// Rolls already made stand. This one and later ones take the higher penalty.
pub fn allow(tx: &mut Tx, id: Option<QuestionId>) -> Outcome {
    tx.view().require_gm()?;
    let missing = || if id.is_some() { Refusal::Stale } else { D6Refusal::NothingAsked.into() };
    let fight = tx.view().fight().map_err(|_| missing())?;
    let mut asked = fight.extra.extra_actions.iter();
    let index = asked.position(|(its, _)| id.is_none_or(|id| id == *its)).ok_or_else(missing)?;
    let fight = fight.id;
    let (_, extra_action) = tx.fight_mut(fight).extra.extra_actions.remove(index);
    let intents = still_open(tx, &extra_action)?;
    declaring::enact(tx, fight, intents, None)
}

fn still_open(tx: &Tx, extra_action: &ExtraAction) -> Result<Vec<Intent>, Refusal> {
    let is_here =
        |id| tx.campaign.character(id).is_some_and(|one| one.fight == Some(extra_action.fight));
    let present =
        extra_action.intents.iter().filter(|one| is_here(one.actor)).cloned().collect_vec();
    if present.is_empty() || tx.fight(extra_action.fight).mode != Mode::Free {
        return Err(Refusal::Stale);
    }
    present.iter().try_for_each(|one| declaring::is_possible(tx, one))?;
    Ok(present)
}
