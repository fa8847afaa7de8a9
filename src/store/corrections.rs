//! Commands that were refused over a name, and that a button may yet finish.

use super::{Readers, Result, Scope, Transaction};
use crate::ids::{ChannelId, GuildId, InteractionId, UserId};

#[derive(Clone, Copy)]
pub struct CorrectionKey {
    pub scope: Scope,
    pub channel: ChannelId,
    pub user: UserId,
    /// The one that was refused.
    pub interaction: InteractionId,
}

impl Readers {
    pub async fn correction(&self, key: CorrectionKey) -> Result<Option<String>> {
        let query = sqlx::query_scalar(
            "SELECT body FROM corrections WHERE (guild, campaign, channel, user, interaction) = (?, ?, ?, ?, ?)",
        );
        let CorrectionKey { scope, channel, user, interaction } = key;
        let query = query.bind(scope.guild).bind(scope.campaign).bind(channel).bind(user);
        Ok(query.bind(interaction).fetch_optional(&self.0).await?)
    }
}

impl Transaction<'_> {
    /// In place of the user's last one in that channel.
    pub async fn put_correction(&mut self, key: CorrectionKey, body: &str) -> Result<()> {
        let query = key.scope.query(
            "INSERT OR REPLACE INTO corrections (guild, campaign, channel, user, interaction, body)
             VALUES (?, ?, ?, ?, ?, ?)",
        );
        self.execute(query.bind(key.channel).bind(key.user).bind(key.interaction).bind(body)).await
    }

    /// Whether it was still there.
    pub async fn delete_correction(&mut self, key: CorrectionKey) -> Result<bool> {
        let query = key.scope.query(
            "DELETE FROM corrections WHERE (guild, campaign, channel, user, interaction) = (?, ?, ?, ?, ?)",
        );
        let query = query.bind(key.channel).bind(key.user).bind(key.interaction);
        Ok(query.execute(self.connection().await?).await?.rows_affected() > 0)
    }

    pub async fn delete_corrections_in(
        &mut self,
        guild: GuildId,
        channel: ChannelId,
    ) -> Result<()> {
        let query = sqlx::query("DELETE FROM corrections WHERE guild = ? AND channel = ?");
        self.execute(query.bind(guild).bind(channel)).await
    }
}
