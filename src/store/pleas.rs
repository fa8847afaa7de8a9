//! Each user's last action that was refused for want of actions, in case they ask the GM for it.

use super::{Result, Scope, Transaction, readable};
use crate::game::state::{ChannelId, Plea, UserId};

impl Transaction<'_> {
    pub async fn keep_plea(
        &mut self,
        scope: Scope,
        channel: ChannelId,
        user: UserId,
        plea: &Plea,
    ) -> Result<()> {
        let query = sqlx::query(
            "INSERT OR REPLACE INTO pleas (guild, campaign, channel, user, body) VALUES (?, ?, ?, ?, ?)",
        );
        let query = query.bind(scope.guild).bind(scope.campaign).bind(channel).bind(user);
        query.bind(serde_json::to_string(plea)?).execute(self.connection().await?).await?;
        Ok(())
    }

    pub async fn plea(
        &mut self,
        scope: Scope,
        channel: ChannelId,
        user: UserId,
    ) -> Result<Option<Plea>> {
        let query = sqlx::query_scalar(
            "SELECT body FROM pleas WHERE (guild, campaign, channel, user) = (?, ?, ?, ?)",
        );
        let query = query.bind(scope.guild).bind(scope.campaign).bind(channel).bind(user);
        let body: Option<String> = query.fetch_optional(self.connection().await?).await?;
        Ok(body.and_then(|body| readable(scope, "plea", &body)))
    }
}
