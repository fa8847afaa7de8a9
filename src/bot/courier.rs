//! Delivers what is owed, in order within each channel, and tries again when Discord fails.

use std::{
    collections::{BTreeSet, HashMap, VecDeque},
    sync::{Arc, Mutex, MutexGuard},
    time::Duration,
};

use serenity::all::Http;
use tokio::sync::Notify;

use super::{
    failure::{Failure, back_off},
    payload::Body,
    tracking,
    voices::Voices,
};
use crate::{
    game::state::ChannelId,
    runner::{FightKey, Letter, Owed, Runner},
};

/// Changes within this time of a tracker's last edit share the next one.
const TRACKER_GAP: Duration = Duration::from_secs(1);
/// serenity waits for ever on a call that is never answered.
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

#[derive(Default)]
struct Bag {
    letters: VecDeque<Letter>,
    trackers: BTreeSet<FightKey>,
    /// Apart, so that a tracker that cannot be edited holds up no result.
    letters_pause: Pause,
    trackers_pause: Pause,
    is_out: bool,
}

#[derive(Default)]
struct Pause {
    until: Duration,
    failures: u32,
}

enum Delivery {
    Letter(Box<Letter>),
    Tracker(FightKey),
}

impl Pause {
    fn after(&mut self, succeeded: bool, now: Duration, gap: Duration) {
        self.failures = if succeeded { 0 } else { self.failures + 1 };
        self.until = now + if succeeded { gap } else { back_off(self.failures) };
    }
}

impl Bag {
    fn due(&self) -> Option<Duration> {
        let letters = self.letters.front().map(|_| self.letters_pause.until);
        let trackers = self.trackers.first().map(|_| self.trackers_pause.until);
        letters.into_iter().chain(trackers).min().filter(|_| !self.is_out)
    }

    fn take(&mut self, now: Duration) -> Option<Delivery> {
        self.due().filter(|&due| due <= now)?;
        self.is_out = true;
        let letter = self
            .letters
            .pop_front_if(|_| self.letters_pause.until <= now)
            .map(Box::new)
            .map(Delivery::Letter);
        letter.or_else(|| self.trackers.pop_first().map(Delivery::Tracker))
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
            bags.entry(letter.channel).or_default().letters.push_back(letter);
        }
        for tracker in trackers {
            bags.entry(tracker.channel).or_default().trackers.insert(tracker);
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
            let is_busy = |bag: &Bag| {
                bag.is_out
                    || bag.due().is_some()
                        && bag.letters_pause.failures + bag.trackers_pause.failures == 0
            };
            if !self.bags().values().any(is_busy) {
                return;
            }
            changed.await;
        }
    }

    pub fn backlog(&self) -> usize {
        self.bags().values().map(|bag| bag.letters.len() + bag.trackers.len()).sum()
    }

    pub fn next_due(&self) -> Option<Duration> {
        self.bags().values().filter_map(Bag::due).min()
    }

    fn take_due(&self) -> Vec<(ChannelId, Delivery)> {
        let now = self.runner.clock.elapsed();
        let mut bags = self.bags();
        bags.retain(|_, bag| bag.is_out || bag.due().is_some() || bag.trackers_pause.until > now);
        bags.iter_mut().filter_map(|(&channel, bag)| Some((channel, bag.take(now)?))).collect()
    }

    async fn deliver(&self, channel: ChannelId, delivery: Delivery) {
        let attempt = async {
            match &delivery {
                Delivery::Letter(letter) => self.send(letter).await,
                Delivery::Tracker(key) => tracking::refresh(&self.http, &self.runner, *key).await,
            }
        };
        let is_done = tokio::time::timeout(LONGEST_DELIVERY, attempt).await.unwrap_or(false);
        let now = self.runner.clock.elapsed();
        let mut bags = self.bags();
        let bag = bags.entry(channel).or_default();
        bag.is_out = false;
        match delivery {
            Delivery::Letter(letter) => {
                bag.letters_pause.after(is_done, now, Duration::ZERO);
                if !is_done {
                    bag.letters.push_front(*letter);
                }
            }
            Delivery::Tracker(key) => {
                bag.trackers_pause.after(is_done, now, self.tracker_gap);
                bag.trackers.extend((!is_done).then_some(key));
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
        let sent = if spoken {
            Ok(())
        } else {
            self.http.send_message(channel, Vec::new(), &body).await.map(drop)
        };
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
        if let Err(error) =
            self.runner.note_delivery(letter.scope, letter.channel, sent.is_ok()).await
        {
            tracing::error!("cannot note a failed delivery: {error:#}");
        }
        self.settle(letter).await;
        true
    }

    pub async fn settle(&self, letter: &Letter) {
        if let Err(error) = self.runner.settle(letter).await {
            tracing::error!("a delivered result stays in the outbox: {error:#}");
        }
    }

    fn bags(&self) -> MutexGuard<'_, HashMap<ChannelId, Bag>> {
        self.bags.lock().expect("no panic while the bags are held")
    }
}
