//! What the catalogues of all games share: packs, named entries, stat notation and its limits.

pub mod block;
pub mod entries;
pub mod notation;
pub mod pack;
pub mod soundness;
