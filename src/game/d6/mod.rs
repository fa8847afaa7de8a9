//! The D6 game at the table.

pub mod career;
pub(super) mod characters;
pub(super) mod checks;
pub(super) mod contests;
pub(super) mod creation;
mod dying;
pub(super) mod fight;
pub(super) mod figures;
pub mod force;
pub(super) mod gear;
pub(super) mod healing;
pub mod lookup;
pub mod odds;
mod play;
pub(super) mod results;
pub(super) mod rolling;
pub mod ships;
mod suggest;
