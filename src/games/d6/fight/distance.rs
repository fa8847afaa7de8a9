//! How far someone who attacks with a weapon of their own is from a target. A ship's guns ask
//! `Encounter::range_between` of another ship, since they need contact.

use crate::games::d6::Fight;
use crate::ids::ShipId;
use crate::rules::d6::Distance;

/// `from` is the ship that the attacker is aboard, and `to` the ship that is aimed at, if any.
/// Two ships that are in contact have a range of their own, and all others share the fight's.
pub fn between(fight: &Fight, from: Option<ShipId>, to: Option<ShipId>) -> Distance {
    let own = from.zip(to).and_then(|(from, to)| fight.encounter.range_between(from, to));
    own.map_or(fight.encounter.range, Distance::Band)
}
