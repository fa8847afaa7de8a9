//! What the fights of all games share: who is in them, their rounds, and the clock.

mod deadlines;
mod readiness;
mod roster;
mod rounds;
