//! The content of whichever game a campaign plays.

use std::sync::Arc;

use itertools::Itertools;

use super::{
    Contents, PackError, Problem, coldlancer, d6, d20,
    names::{self, NoMatch},
    notation::StatsError,
    simple::{Label, Stock},
    soundness::Soundness,
    system_of,
};
use crate::rules::{self, Sheet, System};

const ONE_GAME: &str = "a game's code runs only in its own campaigns";

#[derive(Clone)]
pub enum Library {
    D6(Arc<d6::Catalog>),
    D20(Arc<d20::Catalog>),
    Coldlancer(Arc<coldlancer::Catalog>),
}

impl Library {
    pub fn built_in(system: System) -> Self {
        match system {
            System::D6 => Self::D6(d6::Catalog::built_in().clone()),
            System::D20 => Self::D20(d20::Catalog::built_in().clone()),
            System::Coldlancer => Self::Coldlancer(coldlancer::Catalog::built_in().clone()),
        }
    }

    pub fn system(&self) -> System {
        match self {
            Self::D6(_) => System::D6,
            Self::D20(_) => System::D20,
            Self::Coldlancer(_) => System::Coldlancer,
        }
    }

    /// After an error the library holds a part of the pack.
    pub fn add_pack(&mut self, text: &str) -> Result<Contents, PackError> {
        if let Some((other, line)) = system_of(text).filter(|(its, _)| *its != self.system()) {
            return Err(PackError {
                line,
                field: "system".to_owned(),
                problem: Problem::OtherGame(other),
            });
        }
        match self {
            Self::D6(catalog) => Arc::make_mut(catalog).add_pack(text),
            Self::D20(catalog) => Arc::make_mut(catalog).add_pack(text),
            Self::Coldlancer(catalog) => Arc::make_mut(catalog).add_pack(text),
        }
    }

    /// Any campaign can read the built-in one, for its solo adventures.
    pub fn d6(&self) -> &Arc<d6::Catalog> {
        if let Self::D6(catalog) = self { catalog } else { d6::Catalog::built_in() }
    }

    pub fn d20(&self) -> &d20::Catalog {
        let Self::D20(catalog) = self else { unreachable!("{ONE_GAME}") };
        catalog
    }

    pub fn coldlancer(&self) -> &coldlancer::Catalog {
        let Self::Coldlancer(catalog) = self else { unreachable!("{ONE_GAME}") };
        catalog
    }

    /// The items of a simple game.
    pub fn stock(&self) -> &Stock {
        match self {
            Self::D20(catalog) => &catalog.stock,
            _ => &self.coldlancer().stock,
        }
    }

    /// Every entry of a simple game.
    pub fn labels(&self) -> Vec<&Label> {
        match self {
            Self::D6(_) => Vec::new(),
            Self::D20(catalog) => catalog.labels().collect(),
            Self::Coldlancer(catalog) => catalog.labels().collect(),
        }
    }

    /// The kind's own name, and its sheet.
    pub fn npc(&self, kind: &str) -> Result<(String, Sheet), NoMatch> {
        const KIND: &str = "kind of NPC";
        match self {
            Self::D6(catalog) => names::find(KIND, kind, catalog.npc_kinds())
                .map(|kind| (kind.name.clone(), kind.value.sheet.clone().into())),
            Self::D20(catalog) => names::find(KIND, kind, catalog.npc_kinds().collect_vec().iter())
                .map(|kind| (kind.label.name.clone(), kind.value.clone().into())),
            Self::Coldlancer(catalog) => {
                names::find(KIND, kind, catalog.npc_kinds().collect_vec().iter())
                    .map(|kind| (kind.label.name.clone(), kind.value.clone().into()))
            }
        }
    }

    /// For an NPC of a simple game that is no listed kind.
    pub fn blank(&self) -> Option<Sheet> {
        match self {
            Self::D6(_) => None,
            Self::D20(_) => Some(rules::d20::Sheet::average().into()),
            Self::Coldlancer(_) => Some(rules::coldlancer::Sheet::ordinary().into()),
        }
    }

    /// On a sheet that `is_new`, points that are given are also their maximum.
    pub fn apply_stats(
        &self,
        text: &str,
        sheet: &mut Sheet,
        is_new: bool,
    ) -> Result<(), StatsError> {
        match self {
            Self::D6(catalog) => catalog.apply_stats(text, sheet.d6_mut()).map(drop),
            Self::D20(catalog) => catalog.apply_stats(text, sheet.d20_mut(), is_new),
            Self::Coldlancer(catalog) => catalog.apply_stats(text, sheet.coldlancer_mut(), is_new),
        }
    }

    pub fn check(sheet: &Sheet) -> Soundness {
        match sheet {
            Sheet::D6(sheet) => d6::bounds::sheet(sheet),
            Sheet::D20(sheet) => d20::check(sheet),
            Sheet::Coldlancer(sheet) => coldlancer::check(sheet),
        }
    }
}
