//! Adding a GM's packs to a campaign, and taking them away.
//!
//! Reading packs can take seconds, so it is a step of its own before the action.

use std::sync::Arc;

use super::{TransferEvent, TransferRefusal};
use crate::{
    catalog::{Contents, LARGEST_PACK, names, replaces_all, soundness},
    game::{
        Audience, Event, Refusal, Seat,
        limits::MOST_PACKS,
        state::*,
        table::{Outcome, Table},
    },
    rules::System,
};

#[derive(Clone, Debug)]
pub enum PackEdit {
    /// It takes the place of the one that has its name.
    Add(PackFile),
    Remove(String),
}

/// A campaign's packs as an edit leaves them, read and checked.
#[derive(Clone, Debug)]
pub struct EditedPacks {
    before: Arc<Packs>,
    after: Arc<Packs>,
    event: TransferEvent,
}

/// Adds `files` to `base`.
pub fn checked(
    base: &Packs,
    files: Vec<PackFile>,
    system: System,
) -> Result<(Packs, Vec<Contents>), Refusal> {
    MOST_PACKS.check(base.files().len() + files.len())?;
    for PackFile { name, text } in &files {
        soundness::name("name", name)
            .map_err(|flaw| TransferRefusal::Unsound("a pack".to_owned(), flaw))?;
        if text.len() > LARGEST_PACK {
            return Err(TransferRefusal::TooLarge(LARGEST_PACK).into());
        }
    }
    Ok(base.with(files, system).map_err(|(name, error)| TransferRefusal::Pack(name, error))?)
}

impl PackEdit {
    pub fn read(&self, seat: Seat) -> Result<EditedPacks, Refusal> {
        seat.require_gm()?;
        let (before, system) = (seat.campaign.packs.clone(), seat.campaign.system());
        let mut files = before.files().to_vec();
        let (after, event) = match self {
            Self::Add(file) => {
                let known = files.iter().position(|other| names::same(&other.name, &file.name));
                let (after, mut contents) = match known {
                    Some(at) => {
                        files[at] = file.clone();
                        checked(&Packs::default(), files, system)?
                    }
                    None => checked(&before, vec![file.clone()], system)?,
                };
                let contents = contents.swap_remove(known.unwrap_or(0));
                if contents.is_empty() {
                    return Err(TransferRefusal::EmptyPack.into());
                }
                let (name, is_alone) = (file.name.clone(), replaces_all(&file.text));
                (
                    after,
                    TransferEvent::PackAdded {
                        name,
                        replaced: known.is_some(),
                        is_alone,
                        contents,
                    },
                )
            }
            Self::Remove(name) => {
                let named = files.iter().map(|file| file.name.as_str()).zip(0..);
                let (_, at) = names::one_of("pack", name, named)?;
                let removed = TransferEvent::PackRemoved(files.remove(at).name);
                (checked(&Packs::default(), files, system)?.0, removed)
            }
        };
        Ok(EditedPacks { before, after: Arc::new(after), event })
    }
}

impl Table<'_> {
    /// It is stale if the packs have changed while it was being read.
    pub(super) fn set_packs(&mut self, edited: &EditedPacks) -> Outcome {
        self.seat().require_gm()?;
        if self.campaign.packs != edited.before {
            return Err(Refusal::Stale);
        }
        self.campaign.packs = edited.after.clone();
        self.tell_to(Audience::Gms, Event::Transfer(edited.event.clone()));
        Ok(())
    }
}
