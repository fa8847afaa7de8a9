//! Guided creation. The sheet says which step is next, so it can be left and taken up at any time.

use std::fmt;
use std::sync::Arc;

use super::catalog::Label;
use super::ruleset::{PointsSheet, Ruleset};
use super::{Campaign, Character, HitPointsEvent, HitPointsRefusal, Tx, View};
use crate::engine::action::Subject;
use crate::engine::buttons::ButtonVerb;
use crate::engine::game::GameSheet;
use crate::engine::limits::MOST_NAMED;
use crate::engine::state::Key;
use crate::engine::{Audience, Outcome, Refusal};
use crate::ids::{CharacterId, EntryId};
use crate::text::names;

pub const FINISH: &str = "Finish for me";

#[derive(Clone, Debug)]
pub struct Guide<R: Ruleset> {
    pub character: Arc<Character<R>>,
    pub choices: Vec<Label>,
    /// Of things that are placed one at a time.
    pub left: usize,
}

/// A choice that is no entry of a pack.
pub fn choice(name: &str) -> Label {
    Label::new("choice", name, "")
}

/// `None` once there is nothing left to choose.
pub fn guide<R: Ruleset>(campaign: &Campaign<R>, id: CharacterId) -> Option<Guide<R>> {
    let character = campaign.characters.get(&id)?.clone();
    let (mut choices, left) = R::choices(&character.sheet, &campaign.catalog())?;
    choices.push(choice(FINISH));
    Some(Guide { character, choices, left })
}

pub fn current_guide<R: Ruleset>(view: View<R>, who: Option<&str>) -> Result<Guide<R>, Refusal> {
    let one = view.one_controlled(who)?;
    guide(view.campaign, one.id)
        .ok_or_else(|| HitPointsRefusal::NothingToChoose(one.name.clone()).into())
}

/// A list is taken in order, each at the step that the one before leads to.
pub fn choose<R: Ruleset>(tx: &mut Tx<R>, text: &str, who: Option<&str>) -> Outcome {
    let Guide { character, choices, .. } = current_guide(tx.view(), who)?;
    let is_whole = names::exact(text, choices.iter()).is_some();
    let parts = text.split(|c| !is_whole && matches!(c, ',' | ';'));
    let parts: Vec<_> = parts.filter(|part| !part.trim().is_empty()).collect();
    MOST_NAMED.check(parts.len())?;
    for part in parts {
        let done = || HitPointsRefusal::NothingToChoose(character.name.clone());
        let choices = guide(&tx.campaign, character.id).ok_or_else(done)?.choices;
        make_choice(tx, character.id, &names::one_of("choice", part, choices.iter())?.name)?;
    }
    show_next_step(tx, character.id);
    Ok(())
}

pub fn pick<R: Ruleset>(tx: &mut Tx<R>, version: SheetVersion, nth: usize) -> Outcome {
    let id = tx.view().subject(&Subject::Id(version.who))?.id;
    if SheetVersion::of(&tx.campaign, id) != version {
        return Err(HitPointsRefusal::StepPassed.into());
    }
    let choice = guide(&tx.campaign, id).and_then(|guide| guide.choices.into_iter().nth(nth));
    make_choice(tx, id, &choice.ok_or(Refusal::Stale)?.name)?;
    show_next_step(tx, id);
    Ok(())
}

pub fn make_choice<R: Ruleset>(tx: &mut Tx<R>, id: CharacterId, name: &str) -> Outcome {
    if name != FINISH {
        return take_step(tx, id, Some(name));
    }
    while let Some(Guide { character, choices, .. }) = guide(&tx.campaign, id) {
        let usual = R::usual_choice(&character.sheet, &choices);
        take_step(tx, id, Some(usual.name.as_str()).filter(|name| *name != FINISH))?;
    }
    Ok(())
}

/// With no `name`, a step that has nothing to offer is passed by.
fn take_step<R: Ruleset>(tx: &mut Tx<R>, id: CharacterId, name: Option<&str>) -> Outcome {
    name.map_or(Ok(()), |name| R::take_step(tx, id, name))?;
    keep_up_with_sheet(tx, id);
    tx.sheet(id).check_size()
}

/// A command may have settled a step, or changed the race, class or rank.
pub fn keep_up_with_sheet<R: Ruleset>(tx: &mut Tx<R>, id: CharacterId) {
    R::pass_steps(tx, id);
    let Character { sheet, kind, owner, .. } = tx.character_mut(id);
    if let Some(own) = sheet.kind().filter(|_| owner.is_some()) {
        *kind = own;
    }
}

/// The steps are the chooser's own affair, and the result is the table's.
pub fn show_next_step<R: Ruleset>(tx: &mut Tx<R>, id: CharacterId) {
    tx.involved.insert(id);
    match guide(&tx.campaign, id) {
        Some(guide) => tx.tell_to(Audience::Caller, HitPointsEvent::Guided(guide)),
        None => {
            let finished = HitPointsEvent::Finished(tx.campaign.characters[&id].clone());
            tx.tell_to(tx.readers(id), finished);
        }
    }
}

/// A character as a button found them. The button is stale once they or the packs have changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SheetVersion {
    pub who: CharacterId,
    pub stamp: EntryId,
}

impl SheetVersion {
    pub fn of<R: Ruleset>(campaign: &Campaign<R>, who: CharacterId) -> Self {
        let stamp = campaign.stamp(Key::Character(who)).max(campaign.stamp(Key::Packs));
        Self { who, stamp: stamp.unwrap_or(EntryId(0)) }
    }
}

/// The button for the `nth` choice of a step.
pub struct Pick(pub SheetVersion, pub usize);

impl ButtonVerb for Pick {}

impl fmt::Display for Pick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(SheetVersion { who, stamp }, nth) = self;
        write!(f, "pick:{who}:{stamp}:{nth}")
    }
}
