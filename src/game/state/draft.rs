//! An import that its user has yet to save. Each user has one at most, and undo passes it by.

use serde::{Deserialize, Serialize};

use super::{QuestionId, UserId};
use crate::{
    catalog::block::Block,
    rules::{Sheet, d6::ship::Craft},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    pub id: QuestionId,
    pub user: UserId,
    pub block: Block<Drafted>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Drafted {
    Character { part: Part, sheet: Box<Sheet>, portrait: Option<String> },
    Ship(Box<Craft>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    /// With their player, if that is not whoever imports them.
    Hero(Option<UserId>),
    /// So many alike.
    Npcs(i64),
}
