//! Prepared fights: a GM's own, and those in packs. Players know of none until it starts.

pub mod editing;
pub mod odds;
pub mod recipes;
pub mod starting;

use std::sync::Arc;

use itertools::{Itertools, chain};

use super::action::NewNpc;
use super::game::GameCatalog;
use super::map::spots;
use super::state::{Encounter, Spot};
use super::{Game, Outcome, Refusal, Tx, View};
use crate::rules::map::Point;
use crate::text::names::{self, Named};

/// Where no encounter is named, the GM's newest is meant.
#[derive(Clone, Debug)]
pub enum EncounterAction {
    /// For one that exists, it changes whatever is given.
    New {
        name: String,
        text: Option<String>,
        party: Option<String>,
    },
    Add {
        npc: Box<NewNpc>,
        encounter: Option<String>,
    },
    /// All of it, or only those of its NPCs whom `who` names.
    Remove {
        name: String,
        who: Option<String>,
    },
    Start(Option<String>),
}

#[derive(Clone, Debug)]
pub enum EncounterEvent {
    Kept(Arc<Encounter>),
    Removed(String),
    /// Its opening text.
    Opened(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum EncounterRefusal {
    NoneYet,
    Empty(String),
    InAPack(String),
    NoParty,
    NoEnemy(String),
}

pub fn perform<G: Game>(tx: &mut Tx<G>, action: &EncounterAction) -> Outcome {
    tx.view().require_gm()?;
    match action {
        EncounterAction::New { name, text, party } => {
            editing::new(tx, name, text.as_deref(), party.as_deref())
        }
        EncounterAction::Add { npc, encounter } => editing::add(tx, npc, encounter.as_deref()),
        EncounterAction::Remove { name, who } => editing::remove(tx, name, who.as_deref()),
        EncounterAction::Start(name) => starting::start(tx, &find(tx.view(), name.as_deref())?),
    }
}

/// The GM's own, the newest first, and then those of packs whose names they have not taken.
pub fn all<'a, G: Game>(view: View<'a, G>, catalog: &'a G::Catalog) -> Vec<&'a Encounter> {
    let own = view.campaign.encounters.values().rev().map(Arc::as_ref);
    let all = chain!(own, catalog.encounters()).filter(|_| view.is_gm());
    all.unique_by(|one| names::fold(&one.name)).collect()
}

pub fn find<G: Game>(view: View<G>, name: Option<&str>) -> Result<Encounter, Refusal> {
    view.require_gm()?;
    let catalog = view.campaign.catalog();
    let found = match name {
        Some(name) => names::find("encounter", name, all(view, &catalog).into_iter())?,
        None => view.campaign.encounters.values().next_back().ok_or(EncounterRefusal::NoneYet)?,
    };
    Ok(found.clone())
}

/// A square, metres, or the name of one of its own marks or NPCs.
pub fn locate(encounter: &Encounter, text: &str) -> Result<Point, Refusal> {
    let npcs = encounter.npcs.iter().filter_map(|one| Some((one.name(), one.at?)));
    let npcs = npcs.map(|(name, at)| (name, (Spot::Point(at), at)));
    Ok(spots::among(text, chain!(spots::of_marks(&encounter.map.marks), npcs))?.1)
}
