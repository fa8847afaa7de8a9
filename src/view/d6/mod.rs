//! The words of the D6 game.

pub mod career;
pub mod checks;
pub mod deeds;
pub mod force;
pub mod lookup;
pub mod odds;
pub mod questions;
pub mod sheet;
pub mod ships;
pub mod tracker;
