//! A queue for each user, so that one who floods the bot waits behind nobody but themselves.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::ids::UserId;

const MOST_AT_ONCE: usize = 16;
const MOST_WAITING: usize = 200;

/// Only users with something under way are in it.
#[derive(Default)]
pub struct Queues(Mutex<HashMap<UserId, (Arc<Semaphore>, usize)>>);

pub struct Turn<'a> {
    queues: &'a Queues,
    user: UserId,
    permit: Option<OwnedSemaphorePermit>,
}

impl Queues {
    /// `None` if the user's queue is full.
    pub async fn join(&self, user: UserId) -> Option<Turn<'_>> {
        let (semaphore, length) = {
            let mut all = self.lock();
            let queue =
                all.entry(user).or_insert_with(|| (Arc::new(Semaphore::new(MOST_AT_ONCE)), 0));
            queue.1 += 1;
            queue.clone()
        };
        let mut turn = Turn { queues: self, user, permit: None };
        if length > MOST_WAITING {
            return None;
        }
        turn.permit = semaphore.acquire_owned().await.ok();
        Some(turn)
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<UserId, (Arc<Semaphore>, usize)>> {
        self.0.lock().expect("no panic while the queues are held")
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        let mut all = self.queues.lock();
        all.entry(self.user).and_modify(|(_, length)| *length -= 1);
        if all.get(&self.user).is_some_and(|(_, length)| *length == 0) {
            all.remove(&self.user);
        }
    }
}
