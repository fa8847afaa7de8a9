//! What the fights of all games share: who is in them, their rounds, and the clock.

pub mod deadlines;
pub mod readiness;
pub mod roster;
pub mod rounds;
