//! A fight that a GM has prepared. It holds how to make its NPCs, and so can be run again.

use serde::{Deserialize, Serialize};

use super::Map;
use crate::ids::EncounterId;
use crate::rules::map::{Cover, Point};
use crate::text::names::Named;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Encounter {
    /// Nought for one in a pack.
    pub id: EncounterId,
    pub name: String,
    /// What the players read as it starts.
    pub text: Option<String>,
    /// Where they start, if not at A1.
    pub party: Option<Point>,
    pub npcs: Vec<Recipe>,
    pub map: Map,
}

/// The options of one `/npc add`, or of one `/ship add`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Recipe {
    pub kind: String,
    pub name: Option<String>,
    pub count: Option<i64>,
    pub stats: Option<String>,
    pub side: Option<String>,
    pub hidden: bool,
    pub role: Option<String>,
    pub react: Option<String>,
    pub droid: bool,
    pub villain: bool,
    pub at: Option<Point>,
    pub cover: Option<Cover>,
}

impl Encounter {
    pub fn uses_a_map(&self) -> bool {
        self.party.is_some()
            || self.map != Map::default()
            || self.npcs.iter().any(|recipe| recipe.at.is_some())
    }
}

impl Named for Encounter {
    fn name(&self) -> &str {
        &self.name
    }
}

impl Named for Recipe {
    fn name(&self) -> &str {
        self.name.as_ref().unwrap_or(&self.kind)
    }
}
