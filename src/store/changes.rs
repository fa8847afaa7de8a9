//! The recent changes that undo and Skill Points go back on.

use serde_json::json;

use super::{Result, Scope, Transaction, columns::Signed, transaction::Rows};
use crate::game::{Change, Recalled, Which, state::*};

macro_rules! select_change {
    ($condition:literal) => {
        concat!(
            "SELECT entry, body, public_text, NOT EXISTS (
                 SELECT 1 FROM changes AS later
                 WHERE (later.guild, later.campaign, later.channel, later.undoable) = (?1, ?2, changes.channel, 1)
                   AND later.entry > changes.entry AND later.user = changes.user)
             FROM changes JOIN log USING (guild, campaign, entry) WHERE guild = ?1 AND campaign = ?2 AND ",
            $condition,
            " ORDER BY entry DESC LIMIT 1"
        )
    };
}

impl Transaction<'_> {
    /// The summary that comes back is the entry's whole public text.
    pub async fn recall(
        &mut self,
        scope: Scope,
        channel: ChannelId,
        which: Which,
    ) -> Result<Option<Recalled>> {
        let (sql, wanted) = match which {
            Which::Entry(entry) => (select_change!("entry = ?3"), entry.0),
            Which::LastChange => {
                (select_change!("changes.channel = ?3 AND undoable = 1"), channel.0)
            }
            Which::LastOffer => {
                (select_change!("changes.channel = ?3 AND retryable = 1"), channel.0)
            }
        };
        let query =
            sqlx::query_as(sql).bind(scope.guild).bind(scope.campaign).bind(wanted.cast_signed());
        let row: Option<(EntryId, String, String, bool)> =
            query.fetch_optional(self.connection().await?).await?;
        let Some((entry, body, text, is_users_last)) = row else { return Ok(None) };
        Ok(Some(Recalled {
            entry,
            change: serde_json::from_str(&body)?,
            summary: Some(text),
            is_users_last,
        }))
    }

    /// Plain rolls are counted apart, so that they never push a real change out of undo's reach.
    pub fn remember(
        &mut self,
        scope: Scope,
        entry: EntryId,
        channel: ChannelId,
        change: &Change,
    ) -> Result<()> {
        let (guild, campaign, body) =
            (scope.guild.signed(), scope.campaign.signed(), serde_json::to_string(change)?);
        let (undoable, retryable) = (!change.images.is_empty(), change.retry.is_some());
        self.write(
            Rows::Changes,
            json!([
                guild,
                campaign,
                channel.signed(),
                undoable,
                entry,
                change.user.signed(),
                retryable,
                body
            ]),
        );
        Ok(())
    }

    pub async fn mark_undone(&mut self, scope: Scope, entry: EntryId) -> Result<()> {
        let query = sqlx::query(
            "DELETE FROM changes WHERE (guild, campaign, entry) = (?1, ?2, ?3);
             UPDATE log SET undone = 1 WHERE (guild, campaign, entry) = (?1, ?2, ?3)",
        );
        query
            .bind(scope.guild)
            .bind(scope.campaign)
            .bind(entry)
            .execute(self.connection().await?)
            .await?;
        Ok(())
    }
}
