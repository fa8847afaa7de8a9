//! Adding a ship to a campaign, and taking it away.

use std::sync::Arc;

use super::limits::{MOST_SHIPS, MOST_SHIPS_OF_ONE_PLAYER};
use super::view::ids;
use super::{Game, Outcome, Ship, Tx};
use crate::ids::ShipId;

pub fn add<G: Game>(tx: &mut Tx<G>, ship: Ship<G>) -> Outcome {
    MOST_SHIPS.check(tx.campaign.ships.len() + 1)?;
    let owned =
        tx.campaign.fleet().filter(|other| ship.owner.is_some() && other.owner == ship.owner);
    MOST_SHIPS_OF_ONE_PLAYER.check(owned.count() + 1)?;
    tx.campaign.ships.insert(ship.id, Arc::new(ship));
    Ok(())
}

/// Stock crews go with their ships, and everyone else goes ashore.
pub fn remove<G: Game>(tx: &mut Tx<G>, ships: &[ShipId]) {
    let aboard = ships.iter().flat_map(|&ship| tx.campaign.aboard(ship));
    for id in ids(aboard.collect()) {
        if tx.character_mut(id).post.take().is_some_and(|post| post.stock) {
            tx.campaign.characters.remove(&id);
        }
    }
    tx.campaign.ships.retain(|id, _| !ships.contains(id));
}

pub fn ship_ids<'a, G: Game>(ships: impl IntoIterator<Item = &'a Ship<G>>) -> Vec<ShipId> {
    ships.into_iter().map(|ship| ship.id).collect()
}
