//! When nobody is waiting for a command any more. Played after that, it would surprise its user.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

#[derive(Clone)]
pub struct Expiry {
    at: Instant,
    has_come_early: Arc<AtomicBool>,
}

impl Expiry {
    pub fn after(time: Duration) -> Self {
        Self { at: Instant::now() + time, has_come_early: Arc::default() }
    }

    /// For this and every clone of it.
    pub fn pass(&self) {
        self.has_come_early.store(true, Ordering::Relaxed);
    }

    pub fn has_passed(&self) -> bool {
        self.has_come_early.load(Ordering::Relaxed) || self.at <= Instant::now()
    }
}
