//! Channels in which the bot cannot post, and whether a GM has been told.

use super::{Readers, Result, Scope, Transaction};
use crate::game::state::ChannelId;

#[derive(sqlx::FromRow)]
pub struct Notice {
    #[sqlx(flatten)]
    pub scope: Scope,
    pub channel: ChannelId,
    pub told: bool,
}

impl Readers {
    pub async fn notices(&self) -> Result<Vec<Notice>> {
        Ok(sqlx::query_as("SELECT * FROM notices").fetch_all(&self.0).await?)
    }
}

impl Transaction<'_> {
    /// `None` once the channel works again.
    pub async fn put_notice(
        &mut self,
        scope: Scope,
        channel: ChannelId,
        told: Option<bool>,
    ) -> Result<()> {
        let query = match told {
            Some(told) => sqlx::query("INSERT OR REPLACE INTO notices (told, guild, campaign, channel) VALUES (?, ?, ?, ?)").bind(told),
            None => sqlx::query("DELETE FROM notices WHERE (guild, campaign, channel) = (?, ?, ?)"),
        };
        query
            .bind(scope.guild)
            .bind(scope.campaign)
            .bind(channel)
            .execute(self.connection().await?)
            .await?;
        Ok(())
    }
}
