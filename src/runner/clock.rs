//! The time, which the console can move.

use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use crate::ids::Time;

#[derive(Clone)]
pub enum Clock {
    System,
    /// Stands still until it is moved.
    Movable(Arc<Mutex<Duration>>),
}

impl Clock {
    pub fn movable() -> Self {
        Self::Movable(Arc::new(Mutex::new(Duration::from_secs(Self::System.now().0))))
    }

    /// Since 1970.
    pub fn elapsed(&self) -> Duration {
        match self {
            Self::System => SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default(),
            Self::Movable(elapsed) => *elapsed.lock().expect("no panic while the clock is held"),
        }
    }

    pub fn now(&self) -> Time {
        Time(self.elapsed().as_secs())
    }

    /// Never backwards, and never the system's.
    pub fn move_to(&self, to: Duration) {
        if let Self::Movable(elapsed) = self {
            let mut elapsed = elapsed.lock().expect("no panic while the clock is held");
            *elapsed = to.max(*elapsed);
        }
    }
}
