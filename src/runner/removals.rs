//! Guilds that have removed the bot. Their data is kept for a while, in case it is invited back.
//!
//! Only Discord's own event marks one. A guild that READY leaves out may be another token's.

use std::collections::{BTreeMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard};

use itertools::Itertools;

use super::writer::Task;
use super::{Erased, Erasure, Runner};
use crate::engine::limits::DATA_KEPT;
use crate::ids::{GuildId, Time};
use crate::store::{Result, Shards};

/// A copy of the stored ones, so that a guild which never left costs nothing.
#[derive(Clone)]
pub struct Removals(Arc<Mutex<BTreeMap<GuildId, Removal>>>);

#[derive(Clone, Copy)]
struct Removal {
    at: Time,
    /// Whether the guild's shard has seen, since this start, that the bot was not invited back.
    is_confirmed: bool,
}

impl Removal {
    fn purge_time(&self) -> Option<Time> {
        self.is_confirmed.then_some(Time(self.at.0 + DATA_KEPT))
    }
}

impl Removals {
    pub fn new(stored: Vec<(GuildId, Time)>) -> Self {
        let all = stored.into_iter().map(|(id, at)| (id, Removal { at, is_confirmed: false }));
        Self(Arc::new(Mutex::new(all.collect())))
    }

    fn lock(&self) -> MutexGuard<'_, BTreeMap<GuildId, Removal>> {
        self.0.lock().expect("no panic while the removals are held")
    }
}

impl Runner {
    pub async fn note_removal(&self, guild: GuildId) -> Result<()> {
        let removal = Removal { at: self.clock.now(), is_confirmed: true };
        let at = self.removals.lock().entry(guild).or_insert(removal).at;
        tracing::info!(guild = guild.0, "removed from a guild");
        self.submit(Task::Removal(guild, Some(at))).await.map(drop)
    }

    pub async fn note_presence(&self, guild: GuildId) -> Result<()> {
        let Some(Removal { at, .. }) = self.removals.lock().remove(&guild) else { return Ok(()) };
        let noted = self.submit(Task::Removal(guild, None)).await.map(drop);
        let unsettled = (guild, Removal { at, is_confirmed: false });
        noted.inspect_err(|_| self.removals.lock().extend([unsettled]))
    }

    /// Settles the removals of one shard, given all the guilds that it has.
    pub async fn note_ready(&self, present: &HashSet<GuildId>, shard: Shards) -> Result<()> {
        let removed = self.removals.lock().keys().copied().collect_vec();
        for guild in removed.into_iter().filter(|&guild| shard.hold(guild)) {
            if present.contains(&guild) {
                self.note_presence(guild).await?;
            } else {
                self.removals.lock().entry(guild).and_modify(|one| one.is_confirmed = true);
            }
        }
        // A purge may have been due since before this start.
        self.signals.timers_changed.notify_one();
        Ok(())
    }

    pub fn next_purge(&self) -> Option<Time> {
        self.removals.lock().values().filter_map(Removal::purge_time).min()
    }

    pub async fn purge_due(&self) -> Result<()> {
        let is_due = |one: &Removal| one.purge_time().is_some_and(|due| due <= self.clock.now());
        let due = || self.removals.lock().iter().find(|(_, one)| is_due(one)).map(|(&id, _)| id);
        while let Some(guild) = due() {
            self.erase(Erasure { guild, what: Erased::Guild }).await?;
            self.removals.lock().remove(&guild);
            tracing::info!(guild = guild.0, "deleted the data of a guild that removed the bot");
        }
        Ok(())
    }
}
