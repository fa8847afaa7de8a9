//! This process's shards, and when it is no use to keep them trying.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use serenity::all::{BotGateway, ConnectionStage, Http, ShardManager};

use super::failure::Failure;
use crate::store::Shards;

/// Between looks at the shards. After three in a row with one down, Discord is asked why.
const POLL: Duration = Duration::from_secs(60);
/// Discord resets a token whose daily sessions run out, so this many are never used.
const SESSIONS_SPARED: u64 = 50;

#[derive(Clone)]
pub struct Gateway {
    pub manager: Arc<ShardManager>,
    pub shards: Shards,
}

pub fn require_sessions(advice: &BotGateway, shards: Shards) -> Result<()> {
    let limit = &advice.session_start_limit;
    let wait =
        humantime::format_duration(Duration::from_secs(limit.reset_after.div_ceil(60_000) * 60));
    ensure!(
        limit.remaining > u64::from(shards.last - shards.first) + SESSIONS_SPARED,
        "the bot has connected too often today, and more would cost its token; start it again in {wait}"
    );
    Ok(())
}

impl Gateway {
    pub async fn is_connected(&self) -> bool {
        let runners = self.manager.runners.lock().await;
        let connected =
            runners.values().filter(|runner| runner.stage == ConnectionStage::Connected);
        connected.count() > (self.shards.last - self.shards.first) as usize
    }

    /// serenity tries for ever after some closes that are final, such as the one for too few shards.
    pub async fn hopeless(&self, http: &Http) -> anyhow::Error {
        let mut looks = 0;
        loop {
            tokio::time::sleep(POLL).await;
            looks = if self.is_connected().await { 0 } else { looks + 1 };
            if looks < 3 {
                continue;
            }
            match http.get_bot_gateway().await {
                Ok(advice) if advice.shards > self.shards.total => {
                    return anyhow!(
                        "Discord now wants {} shards; start again, after raising `shards` if it is set",
                        advice.shards
                    );
                }
                Ok(advice) => {
                    if let Err(error) = require_sessions(&advice, self.shards) {
                        return error;
                    }
                }
                Err(error) if Failure::of(&error) == Failure::Passing => {}
                Err(error) => return anyhow!("Discord refuses the gateway: {error}"),
            }
        }
    }
}
