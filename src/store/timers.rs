//! Deadlines and reminders, which outlast a restart.

use futures::TryStreamExt;

use super::{FightKey, Readers, Result, Transaction};
use crate::engine::state::Timer;
use crate::engine::stored::Row;
use crate::ids::Time;

impl Readers {
    pub async fn next_timer(&self, wanted: impl Fn(FightKey) -> bool) -> Result<Option<Time>> {
        #[derive(sqlx::FromRow)]
        struct Row {
            #[sqlx(flatten)]
            key: FightKey,
            due: Time,
        }
        let mut timers = sqlx::query_as("SELECT * FROM timers WHERE due IS NOT NULL ORDER BY due")
            .fetch(&self.0);
        while let Some(Row { key, due }) = timers.try_next().await? {
            if wanted(key) {
                return Ok(Some(due));
            }
        }
        Ok(None)
    }

    pub async fn due_timers(&self, now: Time) -> Result<Vec<FightKey>> {
        Ok(sqlx::query_as("SELECT * FROM timers WHERE due <= ? ORDER BY due")
            .bind(now)
            .fetch_all(&self.0)
            .await?)
    }
}

impl Transaction<'_> {
    /// `None` removes it.
    pub async fn put_timer(&mut self, key: FightKey, timer: Option<Timer>) -> Result<()> {
        let query = match timer {
            Some(timer) => sqlx::query("INSERT OR REPLACE INTO timers (channel, due, body, guild, campaign, fight) VALUES (?, ?, ?, ?, ?, ?)")
                .bind(key.channel)
                .bind(timer.due())
                .bind(timer.to_json()),
            None => sqlx::query("DELETE FROM timers WHERE (guild, campaign, fight) = (?, ?, ?)"),
        };
        query
            .bind(key.scope.guild)
            .bind(key.scope.campaign)
            .bind(key.fight)
            .execute(self.connection().await?)
            .await?;
        Ok(())
    }
}
