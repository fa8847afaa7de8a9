//! Lite Coldlancer at the table.

mod combat;
mod creation;
mod powers;
mod story;

pub use combat::formulas;
pub use creation::choices;
