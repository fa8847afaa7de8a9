//! How far an attacker is from a target. Every attack asks here, whatever keeps the answer: a
//! dogfight's pairs, a chase, or the range of the fight as a whole.

use crate::games::d6::Fight;
use crate::ids::ShipId;
use crate::rules::d6::Distance;

/// `from` is the ship that the attacker is aboard, and `to` the ship that is aimed at, if any.
/// Two ships that are in contact have a range of their own, and all others share the fight's.
pub fn between(fight: &Fight, from: Option<ShipId>, to: Option<ShipId>) -> Distance {
    let own = from.zip(to).and_then(|(from, to)| fight.encounter.range_between(from, to));
    own.map_or(fight.encounter.range, Distance::Band)
}
