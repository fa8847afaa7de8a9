//! Lite Coldlancer: Endurance, Force points, and combat by ratio.

pub mod combat;
mod powers;
mod sheet;

pub use powers::{Alignment, Power, PowerRefusal};
pub use sheet::{Rank, Sheet, Stage};

/// Places on a belt. Every single thing takes one.
pub const PLACES: usize = 8;
/// The Endurance that going without a meal costs.
pub const HUNGER: i32 = 3;
