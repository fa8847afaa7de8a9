//! One user's place in a solitaire adventure. Undo, exports and the log all pass it by.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::ids::UserId;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Solo {
    pub user: UserId,
    /// The adventure's game need not be the campaign's, so only that game can read this.
    #[serde(flatten)]
    pub progress: Map<String, Value>,
}
