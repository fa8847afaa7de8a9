//! Guided creation. The sheet says which step is next, so it can be left and taken up at any time.

use std::sync::Arc;

use super::{SimpleEvent, SimpleRefusal};
use crate::{
    catalog::{Library, names, simple::Label},
    game::{
        Audience, Event, Refusal, Seat, coldlancer, d20,
        limits::MOST_NAMED,
        state::*,
        table::{Outcome, Table},
    },
    rules::Sheet,
};

const FINISH: &str = "Finish for me";

#[derive(Clone, Debug)]
pub struct Guide {
    pub character: Arc<Character>,
    pub choices: Vec<Label>,
    /// Of things that are placed one at a time.
    pub left: usize,
}

/// A choice that is no entry of a pack.
pub fn choice(name: &str) -> Label {
    Label::new("choice", name, "")
}

impl Campaign {
    /// `None` once there is nothing left to choose.
    pub fn guide(&self, id: CharacterId) -> Option<Guide> {
        let character = self.characters.get(&id)?.clone();
        let (mut choices, left) = match (&character.sheet, &self.library()) {
            (Sheet::D20(sheet), Library::D20(catalog)) => d20::choices(sheet, catalog)?,
            (Sheet::Coldlancer(sheet), Library::Coldlancer(catalog)) => {
                coldlancer::choices(sheet, catalog)?
            }
            _ => return None,
        };
        choices.push(choice(FINISH));
        Some(Guide { character, choices, left })
    }
}

impl Seat<'_> {
    pub fn guide(self, who: Option<&str>) -> Result<Guide, Refusal> {
        let one = self.one_controlled(who)?;
        self.campaign
            .guide(one.id)
            .ok_or_else(|| SimpleRefusal::NothingToChoose(one.name.clone()).into())
    }
}

impl Table<'_> {
    /// A list is taken in order, each at the step that the one before leads to.
    pub(super) fn choose(&mut self, text: &str, who: Option<&str>) -> Outcome {
        let Guide { character, choices, .. } = self.seat().guide(who)?;
        let is_whole = names::exact(text, choices.iter()).is_some();
        let parts: Vec<_> = text
            .split(|c| !is_whole && matches!(c, ',' | ';'))
            .filter(|part| !part.trim().is_empty())
            .collect();
        MOST_NAMED.check(parts.len())?;
        for part in parts {
            let done = || SimpleRefusal::NothingToChoose(character.name.clone());
            let choices = self.campaign.guide(character.id).ok_or_else(done)?.choices;
            self.make_choice(character.id, &names::one_of("choice", part, choices.iter())?.name)?;
        }
        self.guide_on(character.id);
        Ok(())
    }

    pub(super) fn pick(&mut self, id: CharacterId, nth: usize) -> Outcome {
        let choice = self.campaign.guide(id).and_then(|guide| guide.choices.into_iter().nth(nth));
        self.make_choice(id, &choice.ok_or(Refusal::Stale)?.name)?;
        self.guide_on(id);
        Ok(())
    }

    fn make_choice(&mut self, id: CharacterId, name: &str) -> Outcome {
        if name != FINISH {
            return self.take_step(id, Some(name));
        }
        while let Some(Guide { character, choices, .. }) = self.campaign.guide(id) {
            let usual = match &character.sheet {
                Sheet::D20(sheet) => d20::usual(sheet, &choices),
                _ => &choices[0],
            };
            self.take_step(id, Some(usual.name.as_str()).filter(|name| *name != FINISH))?;
        }
        Ok(())
    }

    /// With no `name`, a step that has nothing to offer is passed by.
    fn take_step(&mut self, id: CharacterId, name: Option<&str>) -> Outcome {
        match (&self.character(id).sheet, name) {
            (Sheet::D20(_), Some(name)) => self.take_d20_step(id, name),
            (_, Some(name)) => self.take_adept_step(id, name)?,
            _ => {}
        }
        self.keep_up_with_sheet(id);
        super::check_size(&self.character(id).sheet)
    }

    /// A command may have settled a step, or changed the race, class or rank.
    pub fn keep_up_with_sheet(&mut self, id: CharacterId) {
        if matches!(self.character(id).sheet, Sheet::D20(_)) {
            self.pass_settled_steps(id);
        }
        let Character { sheet, kind, owner, .. } = self.character_mut(id);
        let own = match sheet {
            Sheet::D20(sheet) => d20::kind(sheet),
            _ => sheet.coldlancer().rank.map(|rank| rank.to_string()),
        };
        if let Some(own) = own.filter(|_| owner.is_some()) {
            *kind = own;
        }
    }

    /// The steps are the chooser's own affair, and the result is the table's.
    pub fn guide_on(&mut self, id: CharacterId) {
        self.involved.insert(id);
        match self.campaign.guide(id) {
            Some(guide) => {
                self.tell_to(Audience::Caller, Event::Simple(SimpleEvent::Guided(guide)))
            }
            None => {
                let finished = SimpleEvent::Finished(self.campaign.characters[&id].clone());
                self.tell_to(self.readers(id), Event::Simple(finished));
            }
        }
    }
}
