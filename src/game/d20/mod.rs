//! The d20 game at the table.

mod creation;
mod fighting;
mod trade;

pub use creation::{choices, kind, usual};
