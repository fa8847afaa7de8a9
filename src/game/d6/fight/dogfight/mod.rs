//! Ships in a fight. Their acts go through the same plans, steps and questions as anyone's.

mod auto;
mod evasion;
mod firing;
mod gunnery;
mod obstacles;
mod pairing;
mod pools;
mod roster;
mod speed;

pub use pairing::bearings;
pub(super) use roster::band;
