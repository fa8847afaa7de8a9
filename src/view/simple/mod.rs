//! The words that the two simple games share.

mod events;
pub mod guide;
pub mod odds;
mod refusals;
pub mod rolls;
pub mod sheet;

pub use events::{block_of, buttons, turn};
pub use refusals::refusal;
