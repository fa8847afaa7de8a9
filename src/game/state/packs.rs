//! A GM's own content, kept as it was written.

use std::{
    fmt,
    sync::{Arc, OnceLock},
};

use serde::{Deserialize, Serialize};

use crate::catalog::{Contents, PackError, d6::Catalog};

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
    catalog: OnceLock<Arc<Catalog>>,
}

impl Packs {
    /// With what each file holds, or else the first that is at fault.
    pub fn checked(files: Vec<PackFile>) -> Result<(Self, Vec<Contents>), (String, PackError)> {
        let mut catalog = Catalog::clone(Catalog::built_in());
        let contents = files
            .iter()
            .map(|file| catalog.add_pack(&file.text).map_err(|error| (file.name.clone(), error)));
        let contents = contents.collect::<Result<_, _>>()?;
        Ok((Self { files, catalog: Arc::new(catalog).into() }, contents))
    }

    pub fn files(&self) -> &[PackFile] {
        &self.files
    }

    pub fn catalog(&self) -> Arc<Catalog> {
        let load = || {
            let mut catalog = Catalog::built_in().clone();
            // Each was checked when it was added.
            self.files
                .iter()
                .for_each(|file| drop(Arc::make_mut(&mut catalog).add_pack(&file.text)));
            catalog
        };
        self.catalog.get_or_init(load).clone()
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
