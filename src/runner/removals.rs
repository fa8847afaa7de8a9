//! Guilds that have removed the bot. Their data is kept for a while, in case it is invited back.
//!
//! Only Discord's own event marks one. A guild that READY leaves out may be another token's.

use std::collections::HashSet;

use itertools::Itertools;

use super::writer::Task;
use super::{Erasure, Runner};
use crate::engine::limits::DATA_KEPT;
use crate::ids::{GuildId, Time};
use crate::store::{Result, Shards};

#[derive(Clone, Copy)]
pub struct Removal {
    at: Time,
    /// Whether the guild's shard has seen, since this start, that the bot was not invited back.
    is_confirmed: bool,
}

impl Removal {
    pub fn unconfirmed(at: Time) -> Self {
        Self { at, is_confirmed: false }
    }

    fn purge_time(&self) -> Option<Time> {
        self.is_confirmed.then_some(Time(self.at.0 + DATA_KEPT))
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
        noted.inspect_err(|_| self.removals.lock().extend([(guild, Removal::unconfirmed(at))]))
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
            self.erase(guild, Erasure::Guild).await?;
            self.removals.lock().remove(&guild);
            tracing::info!(guild = guild.0, "deleted the data of a guild that removed the bot");
        }
        Ok(())
    }
}
