//! Who has the first segment of a fight to themselves.

use itertools::Itertools;

use crate::engine::Outcome;
use crate::engine::fight::roster;
use crate::engine::npcs::read_side;
use crate::engine::state::{ENEMY, PLAYERS};
use crate::engine::view::{Members, ids};
use crate::games::d6::Tx;
use crate::games::d6::state::Ambush;
use crate::ids::FightId;

/// `text` names a side, or else some characters. They join the fight even if they are hidden.
pub fn set(tx: &mut Tx, fight: FightId, text: &str, takes_side: bool) -> Outcome {
    let is_side = |side: &String| {
        [PLAYERS, ENEMY].contains(&side.as_str())
            || tx.campaign.unretired().any(|one| one.side == *side)
    };
    let (who, ambush) = match read_side(text).ok().filter(is_side) {
        Some(side) => {
            let members = roster::at_hand(tx).filter(|one| takes_side && one.side == side);
            (members.map(|one| one.id).collect_vec(), Ambush::Side(side))
        }
        None => {
            let who = ids(tx.view().named(text, Members::All)?);
            (who.clone(), Ambush::Characters(who.into_iter().collect()))
        }
    };
    who.into_iter().for_each(|one| roster::enter(tx, fight, one));
    tx.fight_mut(fight).encounter.ambush = Some(ambush);
    Ok(())
}
