//! Work that takes a core for a second or so. It runs away from the writer and from the threads
//! that answer commands, and a server has one piece of it under way at most.

use std::collections::HashSet;
use std::sync::{Mutex, MutexGuard};
use std::thread::available_parallelism;

use anyhow::Result;
use tokio::sync::Semaphore;
use tokio::task::spawn_blocking;

use super::Runner;
use crate::engine::Refusal;
use crate::engine::action::Request;
use crate::ids::GuildId;
use crate::text::Message;

pub struct Computing {
    cores: Semaphore,
    busy: Mutex<HashSet<GuildId>>,
}

/// Its guild is busy until it is dropped.
struct Claim<'a>(&'a Computing, GuildId);

impl Runner {
    pub async fn compute<T: Send + 'static>(
        &self,
        guild: GuildId,
        work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
    ) -> Result<Result<T, Refusal>> {
        if !self.computing.busy().insert(guild) {
            return Ok(Err(Refusal::Busy));
        }
        let _claim = Claim(&self.computing, guild);
        let _core = self.computing.cores.acquire().await?;
        Ok(spawn_blocking(work).await?)
    }

    pub async fn encounter_odds(
        &self,
        id: GuildId,
        request: &Request,
        name: Option<String>,
    ) -> Result<Result<Message, Refusal>> {
        let (guild, request) = (self.guilds.get(id).await?, request.clone());
        let odds = move || guild.campaign_for(&request)?.encounter_odds(&request, name.as_deref());
        self.compute(id, odds).await
    }
}

impl Computing {
    fn busy(&self) -> MutexGuard<'_, HashSet<GuildId>> {
        self.busy.lock().expect("no panic while the set is held")
    }
}

impl Default for Computing {
    fn default() -> Self {
        let cores = Semaphore::new(available_parallelism().map_or(1, usize::from));
        Self { cores, busy: Mutex::default() }
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.busy().remove(&self.1);
    }
}
