//! What an undo or an import must not leave behind.

use itertools::Itertools;

use crate::engine::{Campaign, Character, Game};
use crate::text::names;

/// A way in which documents, each sound alone, cannot stand together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Contradiction {
    SameName(String),
    TwoActive(String),
    FightGone(String),
    ShipGone(String),
    SharedSeat(String),
    TwoFights,
}

pub fn find<G: Game>(campaign: &Campaign<G>) -> Option<Contradiction> {
    let name = |character: &Character<G>| character.name.clone();
    let fighters = campaign.unretired().map(|one| (&one.name, one.fight));
    let mut fighters = fighters.chain(campaign.fleet().map(|ship| (&ship.name, ship.fight())));
    let same_name = fighters.clone().duplicates_by(|(name, _)| names::fold(name)).next();
    let two_active =
        campaign.unretired().filter(|one| one.active).duplicates_by(|one| one.owner).next();
    let fight_gone =
        fighters.find(|(_, fight)| fight.is_some_and(|id| !campaign.fights.contains_key(&id)));
    let ship_gone =
        campaign.unretired().find(|one| one.post.is_some() && campaign.ship_of(one).is_none());
    let seats = campaign.unretired().filter_map(|one| {
        Some((one, one.post.as_ref().filter(|post| post.station.has_one_seat())?))
    });
    let shared_seat = seats.duplicates_by(|(_, post)| (post.ship, post.station as u8)).next();
    let two_fights = !campaign.fights.values().map(|fight| fight.channel).all_unique();
    (same_name.map(|(name, _)| Contradiction::SameName(name.clone())))
        .or(two_active.map(name).map(Contradiction::TwoActive))
        .or(fight_gone.map(|(name, _)| Contradiction::FightGone(name.clone())))
        .or(ship_gone.map(name).map(Contradiction::ShipGone))
        .or(shared_seat.map(|(one, _)| Contradiction::SharedSeat(name(one))))
        .or(two_fights.then_some(Contradiction::TwoFights))
}
