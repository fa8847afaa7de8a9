//! What each user's last refusal in a channel has left to be kept.

use super::{Result, Scope, Transaction};
use crate::ids::{ChannelId, UserId};

impl Transaction<'_> {
    pub async fn keep_refused(
        &mut self,
        scope: Scope,
        channel: ChannelId,
        user: UserId,
        body: &str,
    ) -> Result<()> {
        let query = scope.query(
            "INSERT OR REPLACE INTO pleas (guild, campaign, channel, user, body) VALUES (?, ?, ?, ?, ?)",
        );
        self.execute(query.bind(channel).bind(user).bind(body)).await
    }

    pub async fn refused(
        &mut self,
        scope: Scope,
        channel: ChannelId,
        user: UserId,
    ) -> Result<Option<String>> {
        let query = sqlx::query_scalar(
            "SELECT body FROM pleas WHERE (guild, campaign, channel, user) = (?, ?, ?, ?)",
        );
        let query = query.bind(scope.guild).bind(scope.campaign).bind(channel).bind(user);
        Ok(query.fetch_optional(self.connection().await?).await?)
    }
}
