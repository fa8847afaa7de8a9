//! Game content by name: the packs in `assets/`, name matching, and the readers of stat notation.

pub mod block;
pub mod coldlancer;
pub mod d20;
pub mod d6;
mod entries;
mod library;
pub mod names;
pub mod notation;
mod pack;
pub mod simple;
pub mod soundness;

pub use entries::Entries;
pub use library::Library;
pub use pack::{Contents, LARGEST_PACK, PackError, Problem, replaces_all, system_of};
