//! A guild's documents and channel bindings.

use std::sync::Arc;

use anyhow::Context;
use serde_json::json;

use super::{Readers, Result, Scope, Transaction, columns::Signed, transaction::Rows};
use crate::game::state::*;

impl Readers {
    pub async fn guild(&self, id: GuildId) -> Result<Guild> {
        // One transaction, so that every query sees the same moment.
        let mut snapshot = self.0.begin().await?;
        let mut guild = Guild::default();
        let documents: Vec<(CampaignId, EntryId, String)> =
            sqlx::query_as("SELECT campaign, stamp, body FROM documents WHERE guild = ?")
                .bind(id)
                .fetch_all(&mut *snapshot)
                .await?;
        for (campaign, stamp, body) in documents {
            let document =
                serde_json::from_str(&body).with_context(|| format!("a document of guild {id}"))?;
            let campaign = guild
                .campaigns
                .entry(campaign)
                .or_insert_with(|| Arc::new(Campaign::new(campaign)));
            Arc::make_mut(campaign).put(Stamped { document, stamp });
        }
        for campaign in guild.campaigns.values_mut().map(Arc::make_mut) {
            let last = "SELECT coalesce(max(entry), 0) FROM log WHERE guild = ? AND campaign = ?";
            campaign.last_entry = sqlx::query_scalar(last)
                .bind(id)
                .bind(campaign.id)
                .fetch_one(&mut *snapshot)
                .await?;
        }
        let last = sqlx::query_scalar("SELECT coalesce(max(campaign), 1) FROM log WHERE guild = ?");
        guild.last_campaign = last.bind(id).fetch_one(&mut *snapshot).await?;
        let timers =
            sqlx::query_as("SELECT campaign, fight, body FROM timers WHERE guild = ?").bind(id);
        let timers: Vec<(CampaignId, FightId, String)> = timers.fetch_all(&mut *snapshot).await?;
        for (campaign, fight, body) in timers {
            let campaign = guild.campaigns.get_mut(&campaign).context("a timer has no campaign")?;
            Arc::make_mut(campaign).timers.insert(fight, serde_json::from_str(&body)?);
        }
        let bindings =
            sqlx::query_as("SELECT channel, campaign FROM bindings WHERE guild = ?").bind(id);
        guild
            .bindings
            .extend::<Vec<(ChannelId, CampaignId)>>(bindings.fetch_all(&mut *snapshot).await?);
        snapshot.commit().await?;
        Ok(guild)
    }
}

impl Transaction<'_> {
    /// `None` removes whatever is under the key.
    pub async fn put_document(
        &mut self,
        scope: Scope,
        key: Key,
        stamped: Option<Stamped>,
    ) -> Result<()> {
        let key = match key {
            Key::Settings => "settings".to_owned(),
            Key::Character(id) => format!("character {id}"),
            Key::Fight(id) => format!("fight {id}"),
            Key::Ship(id) => format!("ship {id}"),
            Key::Solo(user) => format!("solo {user}"),
            Key::Packs => "packs".to_owned(),
            Key::Draft(user) => format!("draft {user}"),
        };
        if let Some(Stamped { document, stamp }) = stamped {
            let body = serde_json::to_string(&document)?;
            self.write(
                Rows::Documents,
                json!([scope.guild.signed(), scope.campaign.signed(), key, stamp, body]),
            );
            return Ok(());
        }
        let query =
            sqlx::query("DELETE FROM documents WHERE guild = ? AND campaign = ? AND key = ?");
        query
            .bind(scope.guild)
            .bind(scope.campaign)
            .bind(key)
            .execute(self.connection().await?)
            .await?;
        Ok(())
    }

    pub async fn unbind_channel(&mut self, guild: GuildId, channel: ChannelId) -> Result<()> {
        let query = sqlx::query("DELETE FROM bindings WHERE guild = ? AND channel = ?");
        query.bind(guild).bind(channel).execute(self.connection().await?).await?;
        Ok(())
    }

    pub async fn bind_channel(&mut self, channel: ChannelId, scope: Scope) -> Result<()> {
        let query = sqlx::query(
            "INSERT OR REPLACE INTO bindings (guild, channel, campaign) VALUES (?, ?, ?)",
        );
        query
            .bind(scope.guild)
            .bind(channel)
            .bind(scope.campaign)
            .execute(self.connection().await?)
            .await?;
        Ok(())
    }
}
