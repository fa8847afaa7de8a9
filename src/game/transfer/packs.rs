//! Adding a GM's packs to a campaign, and taking them away.

use std::sync::Arc;

use super::{TransferEvent, TransferRefusal};
use crate::{
    catalog::{Contents, LARGEST_PACK, names, replaces_all, soundness},
    game::{
        Audience, Event, Refusal,
        limits::MOST_PACKS,
        state::*,
        table::{Outcome, Table},
    },
    rules::System,
};

pub fn checked(files: Vec<PackFile>, system: System) -> Result<(Packs, Vec<Contents>), Refusal> {
    MOST_PACKS.check(files.len())?;
    for PackFile { name, text } in &files {
        soundness::name("name", name)
            .map_err(|flaw| TransferRefusal::Unsound("a pack".to_owned(), flaw))?;
        if text.len() > LARGEST_PACK {
            return Err(TransferRefusal::TooLarge(LARGEST_PACK).into());
        }
    }
    Ok(Packs::checked(files, system).map_err(|(name, error)| TransferRefusal::Pack(name, error))?)
}

impl Table<'_> {
    /// A file takes the place of the one that has its name.
    pub(super) fn add_pack(&mut self, file: &PackFile) -> Outcome {
        self.seat().require_gm()?;
        let mut files = self.campaign.packs.files().to_vec();
        let known = files.iter().position(|other| names::same(&other.name, &file.name));
        let at = known.unwrap_or(files.len());
        files.splice(at..known.map_or(at, |at| at + 1), [file.clone()]);
        let (packs, mut contents) = checked(files, self.campaign.system())?;
        if contents[at].is_empty() {
            return Err(TransferRefusal::EmptyPack.into());
        }
        self.campaign.packs = Arc::new(packs);
        let added = TransferEvent::PackAdded {
            name: file.name.clone(),
            replaced: known.is_some(),
            is_alone: replaces_all(&file.text),
            contents: contents.swap_remove(at),
        };
        self.tell_to(Audience::Gms, Event::Transfer(added));
        Ok(())
    }

    pub(super) fn remove_pack(&mut self, name: &str) -> Outcome {
        self.seat().require_gm()?;
        let mut files = self.campaign.packs.files().to_vec();
        let (_, at) =
            names::one_of("pack", name, files.iter().map(|file| file.name.as_str()).zip(0..))?;
        let removed = TransferEvent::PackRemoved(files.remove(at).name);
        self.campaign.packs = Arc::new(checked(files, self.campaign.system())?.0);
        self.tell_to(Audience::Gms, Event::Transfer(removed));
        Ok(())
    }
}
