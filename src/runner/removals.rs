//! Guilds that have removed the bot. Their data is kept for a while, in case it is invited back.

use std::{
    collections::{BTreeMap, HashSet},
    sync::{Arc, Mutex, MutexGuard},
};

use super::{Erased, Erasure, Result, Runner, Shards, Task};
use crate::game::{limits::DATA_KEPT, state::*};

/// In seconds after a start. A guild may have invited the bot back while it was down.
const SETTLING: u64 = 60 * 60;

/// A copy of the stored ones, so that a guild which never left costs nothing.
#[derive(Clone)]
pub struct Removals {
    all: Arc<Mutex<BTreeMap<GuildId, Time>>>,
    started: Time,
}

impl Removals {
    pub fn new(stored: Vec<(GuildId, Time)>, started: Time) -> Self {
        Self { all: Arc::new(Mutex::new(stored.into_iter().collect())), started }
    }

    fn end_of(&self, removed: Time) -> Time {
        Time((removed.0 + DATA_KEPT).max(self.started.0 + SETTLING))
    }

    fn lock(&self) -> MutexGuard<'_, BTreeMap<GuildId, Time>> {
        self.all.lock().expect("no panic while the removals are held")
    }
}

impl Runner {
    pub async fn note_removal(&self, guild: GuildId) -> Result<()> {
        let at = *self.removals.lock().entry(guild).or_insert(self.clock.now());
        tracing::info!(guild = guild.0, "removed from a guild");
        self.submit(Task::Removal(guild, Some(at))).await.map(drop)
    }

    pub async fn note_presence(&self, guild: GuildId) -> Result<()> {
        let Some(at) = self.removals.lock().remove(&guild) else { return Ok(()) };
        let noted = self.submit(Task::Removal(guild, None)).await.map(drop);
        noted.inspect_err(|_| self.removals.lock().extend([(guild, at)]))
    }

    /// Catches up with a shard's guilds. One that is now another process's is as good as removed.
    pub async fn take_roll(&self, present: &HashSet<GuildId>, shard: Shards) -> Result<()> {
        let is_due = |&guild: &GuildId| shard.hold(guild) || !self.shards.hold(guild);
        for guild in self.readers.stored_guilds().await?.into_iter().filter(is_due) {
            if present.contains(&guild) {
                self.note_presence(guild).await?;
            } else if !self.removals.lock().contains_key(&guild) {
                self.note_removal(guild).await?;
            }
        }
        Ok(())
    }

    pub fn next_purge(&self) -> Option<Time> {
        self.removals.lock().values().min().map(|&at| self.removals.end_of(at))
    }

    pub async fn purge_due(&self) -> Result<()> {
        let now = self.clock.now();
        let due = || {
            self.removals
                .lock()
                .iter()
                .find(|(_, at)| self.removals.end_of(**at) <= now)
                .map(|(&guild, _)| guild)
        };
        while let Some(guild) = due() {
            self.erase(Erasure { guild, what: Erased::Guild }).await?;
            self.removals.lock().remove(&guild);
            tracing::info!(guild = guild.0, "deleted the data of a guild that removed the bot");
        }
        Ok(())
    }
}
