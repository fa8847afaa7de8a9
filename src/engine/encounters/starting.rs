//! An encounter becomes a fight, or reinforces the one that is on.

use itertools::Itertools;

use super::{EncounterEvent, EncounterRefusal, recipes};
use crate::engine::action::{FightTerms, NewNpc};
use crate::engine::fight::roster;
use crate::engine::game::GameCraft;
use crate::engine::map::marks;
use crate::engine::state::{Encounter, PLAYERS, Position, Recipe};
use crate::engine::view::ids;
use crate::engine::{Audience, Event, Game, Outcome, Refusal, Tx, naming, npcs};
use crate::ids::CharacterId;

pub fn start<G: Game>(tx: &mut Tx<G>, encounter: &Encounter) -> Outcome {
    if encounter.npcs.is_empty() {
        return Err(EncounterRefusal::Empty(encounter.name.clone()).into());
    }
    let catalog = tx.campaign.catalog();
    let model = |recipe: &Recipe| recipes::model::<G>(recipe, &catalog).map(|(_, craft)| craft);
    let (ships, people): (Vec<_>, Vec<_>) =
        encounter.npcs.iter().partition(|one| model(one).is_some());
    let (is_new, before) = (tx.view().fight().is_err(), tx.campaign.clone());
    let party = roster::at_hand(tx).filter(|one| one.side == PLAYERS && !one.hidden).collect_vec();
    let flown = party.iter().filter_map(|one| tx.campaign.ship_of(one));
    let flown = flown.filter(|ship| {
        ship.fight().is_none() && ship.craft.is_starship() && !ship.craft.is_wreck()
    });
    let (flown, party) = (flown.map(|ship| ship.id).unique().collect_vec(), ids(party));
    let is_in_space =
        encounter.npcs.iter().all(|one| model(one).is_some_and(|craft| craft.is_starship()));

    if let Some(text) = encounter.text.clone() {
        tx.tell(Event::Encounter(EncounterEvent::Opened(text)));
    }
    add_all(tx, &people, npcs::add_npcs)?;
    lay_out(tx, encounter, if is_new { &party } else { &[] })?;
    if is_new && is_in_space && !flown.is_empty() {
        add_all(tx, &ships, G::Craft::add_stock)?;
        let added = tx.campaign.ships.keys().filter(|id| !before.ships.contains_key(id));
        return G::Craft::start_dogfight(tx, &flown.iter().chain(added).copied().collect_vec());
    }
    if is_new {
        // The fight's opening names them.
        tx.announcements
            .retain(|one| one.to == Audience::Gms || !matches!(one.event, Event::NpcsAdded { .. }));
        let added =
            tx.campaign.unretired().filter(|one| !one.hidden && before.character(one.id).is_none());
        roster::begin(tx, &[party, ids(added.collect())].concat(), &FightTerms::default())?;
    }
    add_all(tx, &ships, G::Craft::add_stock)
}

/// Someone who is left from an earlier run keeps their name, and the newcomer gets a number.
fn add_all<G: Game>(
    tx: &mut Tx<G>,
    all: &[&Recipe],
    add: fn(&mut Tx<G>, &NewNpc) -> Outcome,
) -> Outcome {
    all.iter().map(|recipe| recipes::command(recipe)).try_for_each(|new| match add(tx, &new) {
        Err(Refusal::NameTaken(name)) => {
            let name = Some(naming::next_name(&tx.campaign, &name, None).0);
            add(tx, &NewNpc { name, ..new })
        }
        added => added,
    })
}

fn lay_out<G: Game>(tx: &mut Tx<G>, encounter: &Encounter, party: &[CharacterId]) -> Outcome {
    let mut map = marks::here(tx);
    encounter.map.marks.iter().for_each(|mark| map.put(mark.clone()));
    map.background = encounter.map.background.or(map.background);
    for &id in party.iter().filter(|_| encounter.uses_a_map()) {
        let (here, at) = (tx.channel, Some(encounter.party.unwrap_or_default()));
        let one = tx.character_mut(id);
        (one.home, one.position) = (here, Position { at, ..Position::default() });
    }
    marks::keep(tx, map)
}
