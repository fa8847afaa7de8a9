//! One user's place in a solitaire adventure. Undo, exports and the log all pass it by.

use serde::{Deserialize, Serialize};

use super::{Document, EntryId, QuestionId, UserId};
use crate::catalog::d6::adventure::Flags;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Solo {
    pub user: UserId,
    /// New with every page, so that an old page's buttons do nothing.
    pub page: QuestionId,
    pub adventure: String,
    pub section: String,
    pub flags: Flags,
    /// A little campaign of its own: the hero, and any fight that they are in.
    pub world: Vec<Document>,
    pub last_entry: EntryId,
}
