//! The committed state of recently active guilds.

use std::sync::Arc;

use quick_cache::Weighter;
use quick_cache::sync::Cache;

use crate::games::any_campaign::Outline;
use crate::games::guild::Guild;
use crate::ids::GuildId;
use crate::store::{Readers, Result};

/// In documents of two or three kilobytes, so a few tens of megabytes.
const DOCUMENTS_CACHED: u64 = 10_000;
/// The cache turns away whatever is too heavy, and a guild would then be read for every command.
const HEAVIEST: u64 = DOCUMENTS_CACHED / 4;
/// The catalogue that a pack makes has about the size of this many.
const A_CATALOGUE: usize = 200;
const A_PICTURE: usize = 100;
const GUILDS_EXPECTED: usize = 100;

pub struct Guilds {
    readers: Readers,
    cache: Cache<GuildId, Arc<Guild>, ByDocuments>,
}

#[derive(Clone)]
struct ByDocuments;

impl Weighter<GuildId, Arc<Guild>> for ByDocuments {
    fn weight(&self, _: &GuildId, guild: &Arc<Guild>) -> u64 {
        let weight =
            |one: Outline| 1 + one.documents + A_CATALOGUE * one.packs + A_PICTURE * one.pictures;
        HEAVIEST.min(guild.outlines().map(weight).sum::<usize>() as u64)
    }
}

impl Guilds {
    pub fn new(readers: Readers) -> Self {
        let cache = Cache::with_weighter(GUILDS_EXPECTED, DOCUMENTS_CACHED, ByDocuments);
        Self { readers, cache }
    }

    /// Its packs may have yet to be read.
    pub async fn get(&self, id: GuildId) -> Result<Arc<Guild>> {
        let load = async {
            let guild = Guild::load(self.readers.guild(id).await?);
            for (campaign, why) in &guild.unreadable {
                tracing::error!(
                    guild = id.0,
                    campaign = campaign.0,
                    "a stored document cannot be read: {why}"
                );
            }
            Ok(Arc::new(guild))
        };
        self.cache.get_or_insert_async(&id, load).await
    }

    /// Also cancels the caching of any load still under way, which may predate the commit.
    pub fn publish(&self, id: GuildId, guild: Arc<Guild>) {
        self.cache.insert(id, guild);
    }

    pub async fn close(&self) {
        self.readers.close().await;
    }

    pub fn forget(&self, id: GuildId) {
        self.cache.remove(&id);
    }
}
