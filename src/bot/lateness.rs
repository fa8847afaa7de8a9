//! Interactions that reach the bot late, as they do when a gateway session is resumed.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use serenity::all::InteractionId;

use crate::runner::Clock;

/// Discord waits this long for a first response.
const FIRST_RESPONSE: Duration = Duration::from_secs(3);
/// No session replays anything older, so such an id tells no time.
const OLDEST: Duration = Duration::from_hours(24);
const DISCORD_EPOCH: Duration = Duration::from_secs(1_420_070_400);

/// An id holds its time by Discord's clock, which may not be ours. So an age only raises a
/// suspicion, which Discord settles by accepting a deferral or not.
#[derive(Default)]
pub struct Lateness {
    /// In milliseconds.
    clock_ahead: AtomicU64,
}

impl Lateness {
    pub fn is_suspect(&self, id: InteractionId) -> bool {
        let ahead = Duration::from_millis(self.clock_ahead.load(Ordering::Relaxed));
        (ahead + FIRST_RESPONSE..OLDEST).contains(&age(id))
    }

    /// Discord still had this one, so it only seemed old.
    pub fn was_in_time(&self, id: InteractionId) {
        self.clock_ahead.store(age(id).as_millis() as u64, Ordering::Relaxed);
    }
}

fn age(id: InteractionId) -> Duration {
    Clock::System.elapsed().saturating_sub(DISCORD_EPOCH + Duration::from_millis(id.get() >> 22))
}
