//! A GM's own content, kept as it was written.

use std::{fmt, sync::OnceLock};

use serde::{Deserialize, Serialize};

use crate::{
    catalog::{Contents, Library, PackError},
    rules::System,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PackFile {
    pub name: String,
    pub text: String,
}

/// In order of loading, so that a pack may name what an earlier one adds.
#[derive(Default, Serialize, Deserialize)]
pub struct Packs {
    files: Vec<PackFile>,
    #[serde(skip)]
    library: OnceLock<Library>,
}

impl Packs {
    /// These and then `files`, with what each of those holds. Or else the first that is at fault.
    pub fn with(
        &self,
        files: Vec<PackFile>,
        system: System,
    ) -> Result<(Self, Vec<Contents>), (String, PackError)> {
        let mut library = self.library(system);
        let contents = files
            .iter()
            .map(|file| library.add_pack(&file.text).map_err(|error| (file.name.clone(), error)));
        let contents = contents.collect::<Result<_, _>>()?;
        let files = self.files.iter().cloned().chain(files).collect();
        Ok((Self { files, library: library.into() }, contents))
    }

    /// Until then, [`Self::library`] may take seconds.
    pub fn is_read(&self) -> bool {
        self.files.is_empty() || self.library.get().is_some()
    }

    pub fn files(&self) -> &[PackFile] {
        &self.files
    }

    /// `system` is the game that they were checked for.
    pub fn library(&self, system: System) -> Library {
        let load = || {
            let mut library = Library::built_in(system);
            self.files.iter().for_each(|file| drop(library.add_pack(&file.text)));
            library
        };
        if self.files.is_empty() { load() } else { self.library.get_or_init(load).clone() }
    }
}

impl PartialEq for Packs {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.files == other.files
    }
}

impl fmt::Debug for Packs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.files.iter().map(|file| &file.name)).finish()
    }
}
