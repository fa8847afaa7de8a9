//! Delivers what is owed, in order within each channel, and tries again when Discord fails.

use std::{
    collections::{HashMap, VecDeque},
    panic::AssertUnwindSafe,
    sync::{Arc, Mutex, MutexGuard},
    time::Duration,
};

use futures::FutureExt;
use serenity::all::Http;
use tokio::sync::Notify;

use super::{
    failure::{Failure, back_off},
    payload::Body,
    rest, tracking,
    voices::Voices,
};
use crate::{
    game::state::{ChannelId, Problem},
    runner::{FightKey, Letter, Owed, Runner},
};

/// Changes within this time of a tracker's last edit share the next one.
const TRACKER_GAP: Duration = Duration::from_secs(1);
/// serenity's limiter sleeps through every 429, however long it is told to.
const LONGEST_DELIVERY: Duration = Duration::from_secs(120);

pub struct Courier {
    http: Arc<Http>,
    runner: Runner,
    voices: Voices,
    tracker_gap: Duration,
    /// A copy of what the database says is owed, so nothing here is lost in a crash.
    bags: Mutex<HashMap<ChannelId, Bag>>,
    changed: Notify,
}

/// Two queues, so that a tracker whose edit fails or is throttled holds up no result.
#[derive(Default)]
struct Bag {
    letters: Queue<Letter>,
    trackers: Queue<FightKey>,
}

struct Queue<T> {
    waiting: VecDeque<T>,
    is_sending: bool,
    paused_until: Duration,
    failures: u32,
}

enum Delivery {
    Letter(Box<Letter>),
    Tracker(FightKey),
}

impl<T> Default for Queue<T> {
    fn default() -> Self {
        Self {
            waiting: VecDeque::new(),
            is_sending: false,
            paused_until: Duration::ZERO,
            failures: 0,
        }
    }
}

impl<T> Queue<T> {
    fn due(&self) -> Option<Duration> {
        (!self.is_sending && !self.waiting.is_empty()).then_some(self.paused_until)
    }

    fn take(&mut self, now: Duration) -> Option<T> {
        self.due().filter(|&due| due <= now)?;
        self.is_sending = true;
        self.waiting.pop_front()
    }

    fn finish(&mut self, succeeded: bool, now: Duration, gap: Duration) {
        self.is_sending = false;
        self.failures = if succeeded { 0 } else { self.failures + 1 };
        self.paused_until = now + if succeeded { gap } else { back_off(self.failures) };
    }

    /// Whether it has work that is no retry.
    fn is_busy(&self) -> bool {
        self.is_sending || !self.waiting.is_empty() && self.failures == 0
    }

    fn is_spent(&self, now: Duration) -> bool {
        !self.is_sending && self.waiting.is_empty() && self.paused_until <= now
    }
}

impl Bag {
    /// A new tracker belongs under the results that came with it.
    fn due(&self) -> Option<Duration> {
        let tracker = self.trackers.due().filter(|_| !self.letters.is_busy());
        self.letters.due().into_iter().chain(tracker).min()
    }

    fn take(&mut self, now: Duration) -> Option<Delivery> {
        match self.letters.take(now) {
            Some(letter) => Some(Delivery::Letter(Box::new(letter))),
            None if self.letters.is_busy() => None,
            None => self.trackers.take(now).map(Delivery::Tracker),
        }
    }

    fn add_tracker(&mut self, key: FightKey) {
        if !self.trackers.waiting.contains(&key) {
            self.trackers.waiting.push_back(key);
        }
    }
}

impl Courier {
    /// With `at_once`, every change gets its own tracker edit.
    pub fn new(http: Arc<Http>, runner: Runner, at_once: bool) -> Self {
        let tracker_gap = if at_once { Duration::ZERO } else { TRACKER_GAP };
        Self {
            http,
            runner,
            voices: Voices::new(),
            tracker_gap,
            bags: Mutex::default(),
            changed: Notify::new(),
        }
    }

    pub fn post(&self, Owed { letters, trackers }: Owed) {
        if letters.is_empty() && trackers.is_empty() {
            return;
        }
        let mut bags = self.bags();
        for letter in letters {
            bags.entry(letter.channel).or_default().letters.waiting.push_back(letter);
        }
        for tracker in trackers {
            bags.entry(tracker.channel).or_default().add_tracker(tracker);
        }
        self.changed.notify_waiters();
    }

    /// Channels are served side by side, so that a slow one delays no other.
    pub async fn serve(self: Arc<Self>) {
        loop {
            let changed = self.changed.notified();
            for (channel, delivery) in self.take_due() {
                let courier = self.clone();
                tokio::spawn(async move { courier.deliver(channel, delivery).await });
            }
            let wait = self.next_due().map(|due| due.saturating_sub(self.runner.clock.elapsed()));
            let _ = tokio::time::timeout(wait.unwrap_or(Duration::MAX), changed).await;
        }
    }

    /// Delivers all that is due, one at a time, for a caller who does not run [`Self::serve`].
    pub async fn deliver_due(&self) {
        while let Some(mut due) = Some(self.take_due()).filter(|due| !due.is_empty()) {
            due.sort_by_key(|(channel, _)| *channel);
            for (channel, delivery) in due {
                self.deliver(channel, delivery).await;
            }
        }
    }

    /// Waits until [`Self::serve`] has nothing left but retries.
    pub async fn drain(&self) {
        loop {
            let changed = self.changed.notified();
            if !self.bags().values().any(|bag| bag.letters.is_busy() || bag.trackers.is_busy()) {
                return;
            }
            changed.await;
        }
    }

    pub fn backlog(&self) -> usize {
        self.bags().values().map(|bag| bag.letters.waiting.len() + bag.trackers.waiting.len()).sum()
    }

    pub fn next_due(&self) -> Option<Duration> {
        self.bags().values().filter_map(Bag::due).min()
    }

    fn take_due(&self) -> Vec<(ChannelId, Delivery)> {
        let now = self.runner.clock.elapsed();
        let mut bags = self.bags();
        bags.retain(|_, bag| !(bag.letters.is_spent(now) && bag.trackers.is_spent(now)));
        bags.iter_mut().filter_map(|(&channel, bag)| Some((channel, bag.take(now)?))).collect()
    }

    async fn deliver(&self, channel: ChannelId, delivery: Delivery) {
        let attempt = AssertUnwindSafe(async {
            match &delivery {
                Delivery::Letter(letter) => self.send(letter).await,
                Delivery::Tracker(key) => tracking::refresh(&self.http, &self.runner, *key).await,
            }
        });
        let is_done = match tokio::time::timeout(LONGEST_DELIVERY, attempt.catch_unwind()).await {
            Ok(Ok(is_done)) => is_done,
            Ok(Err(_)) => {
                tracing::error!(channel = channel.0, "gave up on a message that cannot be sent");
                true
            }
            Err(_) => false,
        };
        if let (Delivery::Letter(letter), true) = (&delivery, is_done) {
            self.settle(letter).await;
        }

        let now = self.runner.clock.elapsed();
        let mut bags = self.bags();
        let bag = bags.entry(channel).or_default();
        match delivery {
            Delivery::Letter(letter) => {
                bag.letters.finish(is_done, now, Duration::ZERO);
                if !is_done {
                    bag.letters.waiting.push_front(*letter);
                }
            }
            Delivery::Tracker(key) => {
                bag.trackers.finish(is_done, now, self.tracker_gap);
                if !is_done {
                    bag.add_tracker(key);
                }
            }
        }
        self.changed.notify_waiters();
    }

    /// Whether the letter is done with, for good or ill.
    async fn send(&self, letter: &Letter) -> bool {
        let channel = letter.channel.0.into();
        let spoken = match &letter.message.speech {
            Some(speech) => self.voices.speak(&self.http, channel, speech).await,
            None => false,
        };
        let body = Body::of(&letter.message).once(letter.id);
        let sent =
            if spoken { Ok(()) } else { rest::send(&self.http, channel, &body).await.map(drop) };
        if let Err(error) = &sent {
            tracing::warn!(
                guild = letter.scope.guild.0,
                channel = letter.channel.0,
                "cannot send a result: {error}"
            );
            if Failure::of(error).leaves_it_owed() {
                return false;
            }
        }
        self.runner
            .note_attempt(letter.scope, letter.channel, Problem::Posting, sent.is_ok())
            .await;
        true
    }

    pub async fn settle(&self, letter: &Letter) {
        if let Err(error) = self.runner.settle(letter.id).await {
            tracing::error!("a delivered result stays in the outbox: {error:#}");
        }
    }

    fn bags(&self) -> MutexGuard<'_, HashMap<ChannelId, Bag>> {
        self.bags.lock().expect("no panic while the bags are held")
    }
}
