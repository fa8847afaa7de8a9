//! An import that its user has yet to save. Each user has one at most, and undo passes it by.

use serde::{Deserialize, Serialize};

use crate::engine::content::block::Block;
use crate::engine::{Game, stored};
use crate::ids::{QuestionId, UserId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Draft<G: Game> {
    pub id: QuestionId,
    pub user: UserId,
    pub block: Block<Drafted<G>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
#[serde(rename_all = "snake_case")]
pub enum Drafted<G: Game> {
    Character {
        part: Part,
        #[serde(
            serialize_with = "stored::write_sheet::<G, _>",
            deserialize_with = "stored::read_sheet::<G, _>"
        )]
        sheet: G::Sheet,
        portrait: Option<String>,
    },
    Ship(Box<G::Craft>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    /// With their player, if that is not whoever imports them.
    Hero(Option<UserId>),
    /// So many alike.
    Npcs(i64),
}
