//! Game content by name: the packs in `assets/`, name matching, and the readers of stat notation.

pub mod block;
pub mod d6;
pub mod names;
pub mod notation;
mod pack;
pub mod soundness;

pub use pack::{Contents, LARGEST_PACK, PackError, Problem};
