//! The game, with no I/O: (campaign, caller, action, dice) in, and events or a refusal out.

mod action;
mod campaigns;
mod characters;
mod coldlancer;
mod d20;
pub mod d6;
mod event;
mod fight;
mod history;
mod inbox;
pub mod limits;
mod naming;
mod npcs;
mod play;
mod privacy;
mod query;
mod reading;
mod refusal;
mod seat;
mod secrecy;
pub mod simple;
mod skill_points;
pub mod solo;
mod speech;
pub mod state;
mod suggest;
mod table;
#[cfg(test)]
pub mod tests;
pub mod transfer;

pub use action::*;
pub use d6::results::*;
pub use event::*;
pub use history::{Change, Memory, Recall, Recalled, Which};
pub use inbox::{Duty, Next, Waiting};
pub use play::{Played, play};
pub use query::{Board, Crewed, Listing, Query, Sight, Supposed};
pub use refusal::Refusal;
pub use seat::Seat;
pub use skill_points::Unimprovable;
pub use suggest::{Field, Suggestion, Typing};
