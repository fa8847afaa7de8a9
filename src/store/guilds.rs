//! A guild's documents, its channel bindings, and who has played where.

use std::sync::Arc;

use serde_json::json;

use super::{Readers, Result, Scope, Transaction, columns::Signed, readable, transaction::Rows};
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
            let Some(document) = readable(Scope { guild: id, campaign }, "document", &body) else {
                guild.unreadable.insert(campaign);
                continue;
            };
            let campaign = guild
                .campaigns
                .entry(campaign)
                .or_insert_with(|| Arc::new(Campaign::new(campaign)));
            Arc::make_mut(campaign).put(Stamped { document, stamp });
        }
        guild.campaigns.retain(|id, _| !guild.unreadable.contains(id));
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
            let timer = readable(Scope { guild: id, campaign }, "timer", &body);
            if let Some((campaign, timer)) = guild.campaigns.get_mut(&campaign).zip(timer) {
                Arc::make_mut(campaign).timers.insert(fight, timer);
            }
        }

        let attendance = "SELECT campaign, channel, user, is_gm FROM attendance WHERE guild = ?";
        let attendance: Vec<(CampaignId, ChannelId, UserId, bool)> =
            sqlx::query_as(attendance).bind(id).fetch_all(&mut *snapshot).await?;
        for (campaign, channel, user, is_gm) in attendance {
            if let Some(campaign) = guild.campaigns.get_mut(&campaign) {
                Arc::make_mut(campaign).attendance.note(channel, user, is_gm);
            }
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

    pub async fn put_attendance(
        &mut self,
        scope: Scope,
        channel: ChannelId,
        user: UserId,
        is_gm: bool,
    ) -> Result<()> {
        let query = sqlx::query(
            "INSERT OR REPLACE INTO attendance (guild, campaign, channel, user, is_gm) VALUES (?, ?, ?, ?, ?)",
        );
        let query = query.bind(scope.guild).bind(scope.campaign).bind(channel).bind(user);
        query.bind(is_gm).execute(self.connection().await?).await?;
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
