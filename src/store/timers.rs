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
        let query = sqlx::query_as("SELECT * FROM timers WHERE due <= ? ORDER BY due");
        Ok(query.bind(now).fetch_all(&self.0).await?)
    }
}

impl Transaction<'_> {
    /// `None` removes it.
    pub async fn put_timer(&mut self, key: FightKey, timer: Option<Timer>) -> Result<()> {
        let FightKey { scope, fight, channel } = key;
        let Some(timer) = timer else {
            let sql = "DELETE FROM timers WHERE (guild, campaign, fight) = (?, ?, ?)";
            return self.execute(scope.query(sql).bind(fight)).await;
        };
        let query = scope.query(
            "INSERT OR REPLACE INTO timers (guild, campaign, fight, channel, due, body) VALUES (?, ?, ?, ?, ?, ?)",
        );
        self.execute(query.bind(fight).bind(channel).bind(timer.due()).bind(timer.to_json())).await
    }
}
