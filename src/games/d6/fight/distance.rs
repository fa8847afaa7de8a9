//! How far an attacker is from a target. It is [`measured`] if both are on the map, and
//! otherwise it is [`between`].

use crate::engine::state::Spot;
use crate::games::d6::state::crews;
use crate::games::d6::{Campaign, Character, Fight, Ship};
use crate::ids::ShipId;
use crate::rules::d6::ship::Drive;
use crate::rules::d6::{Distance, Range};
use crate::rules::map::Point;

/// What an attack is made with.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    /// The attacker's own weapon, and the ship that they are aboard, if any.
    Hand(Option<&'a Ship>),
    Guns(&'a Ship),
}

/// Those aboard a ship or in a chase have its ranges instead.
pub fn place_of(campaign: &Campaign, one: &Character) -> Option<Point> {
    let is_chase = || one.fight.is_some_and(|id| campaign.fights[&id].extra.chase.is_some());
    one.position.at.filter(|_| crews::ship_flown_by(campaign, one).is_none() && !is_chase())
}

pub fn point_of(campaign: &Campaign, spot: Spot) -> Option<Point> {
    match spot {
        Spot::Point(point) => Some(point),
        Spot::Character(id) => place_of(campaign, campaign.character(id)?),
    }
}

pub fn measured(campaign: &Campaign, from: Option<Point>, to: Spot) -> Option<f64> {
    Some(from?.distance(point_of(campaign, to)?))
}

/// `to` is the ship that is aimed at, or `None` for people. Two ships that are in contact have a
/// range of their own, and most others share the fight's.
pub fn between(fight: &Fight, from: Origin, to: Option<ShipId>) -> Distance {
    let (extra, shared) = (&fight.extra, fight.extra.range);
    let contact = |ship: &Ship| extra.range_between(ship.id, to?);
    match from {
        Origin::Hand(aboard) => aboard.and_then(contact).map_or(shared, Distance::Band),
        Origin::Guns(ship) if to.is_some() => Distance::Band(contact(ship).unwrap_or(Range::Long)),
        // A person is too small to see beyond short range, except for artillery.
        Origin::Guns(ship) if ship.craft.drive == Drive::Fixed => Distance::Band(band(shared)),
        Origin::Guns(_) => Distance::Band(band(shared).min(Range::Short)),
    }
}

pub fn for_guns(fight: &Fight, ship: &Ship, to: Option<ShipId>) -> Range {
    band(between(fight, Origin::Guns(ship), to))
}

/// The range from one ship to another, if the two are in contact.
pub fn in_contact(fight: &Fight, ship: &Ship, to: ShipId) -> Option<Range> {
    fight.extra.range_between(ship.id, to).map(|_| for_guns(fight, ship, Some(to)))
}

/// Any number of metres is short range to a ship.
pub fn band(distance: Distance) -> Range {
    if let Distance::Band(band) = distance { band } else { Range::Short }
}
