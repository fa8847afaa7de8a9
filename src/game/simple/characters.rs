//! Starting a character, and setting their figures.

use itertools::Itertools;

use super::{Change, SimpleEvent, SimpleRefusal};
use crate::{
    catalog::simple::blocks::entries,
    game::{
        Event, NewCharacter,
        limits::*,
        seat::{Members, ids},
        table::{Outcome, Table},
    },
    rules::{Sheet, System, coldlancer::PLACES, d20::creation::Stage},
};

impl Table<'_> {
    pub(super) fn begin_character(&mut self, new: &NewCharacter) -> Outcome {
        self.seat().lacks(&[("parts", new.parts.is_some())])?;
        let id = match self.campaign.system() {
            System::D20 => self.begin_steps(new)?,
            _ => self.begin_adept(new)?,
        };
        self.guide_on(id);
        Ok(())
    }

    pub(super) fn set_figures(&mut self, stats: &str, who: Option<&str>) -> Outcome {
        let (library, mut edits) = (self.campaign.library(), Vec::new());
        for id in ids(self.seat().controlled(who, Members::All)?) {
            let sheet = &mut self.character_mut(id).sheet;
            let before = sheet.clone();
            library.apply_stats(stats, sheet, false)?;
            check_size(sheet)?;
            let is_early = matches!(sheet, Sheet::D20(sheet) if sheet.making.as_ref().is_some_and(|making| making.stage <= Stage::Specifics));
            edits.push((id, (changes(&before, sheet), is_early)));
            self.keep_up_with_sheet(id);
        }
        for alike in edits.chunk_by(|a, b| a.1 == b.1) {
            let (changes, is_early) = &alike[0].1;
            let edited = |who| {
                Event::Simple(SimpleEvent::Edited {
                    who,
                    changes: changes.clone(),
                    is_early: *is_early,
                })
            };
            self.tell_of(&alike.iter().map(|(id, _)| *id).collect_vec(), Self::readers, edited);
        }
        Ok(())
    }
}

/// A label that loses one value and gains one has been changed.
fn changes(before: &Sheet, after: &Sheet) -> Vec<Change> {
    let (before, after) = (entries(before), entries(after));
    let mut gone = before.iter().filter(|entry| !after.contains(entry)).collect_vec();
    let mut changes = Vec::new();
    for (label, to) in after.iter().filter(|entry| !before.contains(entry)) {
        let from =
            gone.iter().position(|(its, _)| its == label).map(|at| gone.remove(at).1.clone());
        changes.push(Change { label, from, to: Some(to.clone()) });
    }
    changes.extend(gone.into_iter().map(|(label, from)| Change {
        label,
        from: Some(from.clone()),
        to: None,
    }));
    changes
}

pub fn check_size(sheet: &Sheet) -> Outcome {
    let kit = &sheet.vitals().kit;
    if matches!(sheet, Sheet::Coldlancer(sheet) if sheet.rank.is_some()) && kit.places() > PLACES {
        return Err(SimpleRefusal::Overloaded.into());
    }
    MOST_ITEMS.check(kit.items().len())?;
    kit.items().iter().try_for_each(|item| MOST_OF_ONE_ITEM.check(item.count as usize))
}
