//! Death rolls, which go on until the dying are treated or dead, with or without a fight.

use super::{Character, D6Event, Tx, rolling};
use crate::engine::game::GameSheet;
use crate::engine::view::ids;
use crate::ids::CharacterId;
use crate::rules::d6::WoundLevel;
use crate::rules::dice::{DieCode, Purpose};

/// For a round that has just ended. `None` unless they are dying.
pub fn roll_for_death(tx: &mut Tx, id: CharacterId) -> Option<D6Event> {
    let rounds = tx.sheet(id).rounds_dying()?;
    let roll = rolling::roll_plainly(tx, id, Purpose::Death, DieCode::dice(2));
    let condition = &mut tx.sheet_mut(id).condition;
    condition.roll_for_death(roll.total());
    let died = condition.level() == WoundLevel::Dead;
    Some(D6Event::DeathRoll { rolled: rolling::rolled(tx, id, roll), rounds, died })
}

/// A round passes for those who lie dying in no fight. Gives whether there are any.
pub fn pass_round_for_the_dying(tx: &mut Tx) -> bool {
    let is_near =
        |one: &&Character| one.is_player() || !one.hidden && one.home == tx.output_channel;
    let outside = tx.campaign.unretired().filter(|one| one.fight.is_none() && one.sheet.is_dying());
    let dying = ids(outside.filter(is_near).collect());
    for &id in &dying {
        tx.sheet_mut(id).end_round();
        roll_for_death(tx, id).into_iter().for_each(|event| tx.tell(event));
    }
    !dying.is_empty()
}

/// Nobody outlasts thirteen rounds. Only the roll that kills is told.
pub fn leave_the_dying_untreated(tx: &mut Tx) {
    for id in ids(tx.campaign.unretired().filter(|one| one.sheet.is_dying()).collect()) {
        let rolls = std::iter::from_fn(|| {
            tx.sheet(id).rounds_dying()?;
            tx.sheet_mut(id).end_round();
            roll_for_death(tx, id)
        });
        if let Some(last) = rolls.last() {
            tx.tell_to(tx.known_to(id), last);
        }
    }
}
