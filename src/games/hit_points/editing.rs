//! Starting a character, and setting their figures.

use itertools::Itertools;

use super::catalog::blocks::{Entry, entries};
use super::ruleset::{PointsCatalog, PointsSheet, Ruleset};
use super::{Edit, HitPointsEvent, Tx, guide};
use crate::engine::Outcome;
use crate::engine::game::GameSheet;
use crate::engine::view::{Members, ids};
use crate::games::commands::NewCharacter;

pub fn new_character<R: Ruleset>(tx: &mut Tx<R>, new: &NewCharacter) -> Outcome {
    tx.view().require_known(&[("parts", new.parts.is_some())])?;
    let id = R::begin(tx, new)?;
    if new.is_quick {
        guide::make_choice(tx, id, guide::FINISH)?;
    }
    guide::show_next_step(tx, id);
    Ok(())
}

pub fn set_stats<R: Ruleset>(tx: &mut Tx<R>, stats: &str, who: Option<&str>) -> Outcome {
    let (catalog, mut edits) = (tx.campaign.catalog(), Vec::new());
    for id in ids(tx.view().controlled(who, Members::All)?) {
        let sheet = &mut tx.character_mut(id).sheet;
        let before = sheet.clone();
        catalog.set_stats(stats, sheet, false)?;
        sheet.check_size()?;
        let is_early = sheet.awaits_figures();
        edits.push((id, (changes(&before, sheet), is_early)));
        guide::keep_up_with_sheet(tx, id);
    }
    for alike in edits.chunk_by(|a, b| a.1 == b.1) {
        let (changes, is_early) = &alike[0].1;
        let edited =
            |who| HitPointsEvent::Edited { who, changes: changes.clone(), is_early: *is_early };
        tx.tell_of(&alike.iter().map(|(id, _)| *id).collect_vec(), Tx::readers, edited);
    }
    Ok(())
}

/// A label that loses one value and gains one has been changed.
fn changes<S: PointsSheet>(before: &S, after: &S) -> Vec<Edit> {
    let (before, after) = (entries(before), entries(after));
    let mut gone = before.iter().filter(|entry| !after.contains(entry)).collect_vec();
    let mut changes = Vec::new();
    for (label, to) in after.iter().filter(|entry| !before.contains(entry)) {
        let from =
            gone.iter().position(|(its, _)| its == label).map(|at| gone.remove(at).1.clone());
        changes.push(Edit { label, from, to: Some(to.clone()) });
    }
    let removed = |(label, from): &Entry| Edit { label, from: Some(from.clone()), to: None };
    changes.extend(gone.into_iter().map(removed));
    changes
}
