//! The log, which keeps rendered text and who may read it.

use std::collections::BTreeSet;

use futures::TryStreamExt;
use serde_json::json;

use super::{Readers, Result, Scope, Transaction, columns::Signed, transaction::Rows};
use crate::game::state::*;

pub struct LogEntry<'a> {
    pub entry: EntryId,
    pub interaction: Option<InteractionId>,
    pub channel: ChannelId,
    pub user: UserId,
    pub at: Time,
    pub characters: &'a BTreeSet<CharacterId>,
    pub public_text: &'a str,
    pub own_text: Option<&'a str>,
    pub gm_text: Option<&'a str>,
}

pub struct LogFilter {
    pub reader: UserId,
    pub is_gm: bool,
    pub character: Option<CharacterId>,
    /// The newest entry wanted.
    pub last: EntryId,
    pub most: usize,
    /// No entry is fetched after the one that passes this much text.
    pub most_bytes: usize,
}

#[derive(sqlx::FromRow)]
pub struct LogRow {
    pub entry: EntryId,
    pub at: Time,
    pub channel: ChannelId,
    pub undone: bool,
    pub text: String,
}

macro_rules! select_readable {
    ($from:literal) => {
        concat!(
            "SELECT entry, at, channel, undone,
                    coalesce(CASE WHEN ?3 THEN gm_text WHEN user = ?4 THEN own_text END, public_text) AS text
             FROM ",
            $from,
            " guild = ?1 AND campaign = ?2 AND entry <= ?5 AND text != '' ORDER BY entry DESC LIMIT ?6"
        )
    };
}

impl Readers {
    /// Newest first, leaving out the entries of which the reader may see nothing.
    pub async fn log(&self, scope: Scope, filter: &LogFilter) -> Result<Vec<LogRow>> {
        let sql = match filter.character {
            Some(_) => select_readable!(
                "log_characters JOIN log USING (guild, campaign, entry) WHERE character = ?7 AND"
            ),
            None => select_readable!("log WHERE ?7 IS NULL AND"),
        };
        let query = sqlx::query_as(sql)
            .bind(scope.guild)
            .bind(scope.campaign)
            .bind(filter.is_gm)
            .bind(filter.reader);
        let mut rows = query
            .bind(filter.last)
            .bind(i64::try_from(filter.most)?)
            .bind(filter.character)
            .fetch(&self.0);
        let (mut found, mut bytes) = (Vec::<LogRow>::new(), 0);
        while bytes <= filter.most_bytes
            && let Some(row) = rows.try_next().await?
        {
            found.push(row);
            bytes += found.last().map_or(0, |row| row.text.len());
        }
        Ok(found)
    }
}

impl Transaction<'_> {
    pub async fn has_played(&mut self, interaction: InteractionId) -> Result<bool> {
        if interaction > *self.newest_interaction {
            return Ok(false);
        }
        let query = sqlx::query_scalar("SELECT EXISTS (SELECT 1 FROM log WHERE interaction = ?)");
        Ok(query.bind(interaction).fetch_one(self.connection().await?).await?)
    }

    pub fn append(&mut self, scope: Scope, new: &LogEntry<'_>) {
        let (guild, campaign, entry) =
            (scope.guild.signed(), scope.campaign.signed(), new.entry.signed());
        let (interaction, channel, user) =
            (new.interaction.map(Signed::signed), new.channel.signed(), new.user.signed());
        let [own, gm] =
            [new.own_text, new.gm_text].map(|text| text.filter(|&text| text != new.public_text));
        self.write(
            Rows::Log,
            json!([
                guild,
                campaign,
                entry,
                interaction,
                channel,
                user,
                new.at,
                new.public_text,
                own,
                gm
            ]),
        );
        for character in new.characters {
            self.write(Rows::LogCharacters, json!([guild, campaign, entry, character.signed()]));
        }
        *self.newest_interaction =
            new.interaction.into_iter().fold(*self.newest_interaction, Ord::max);
    }

    /// With whatever could have been undone of them.
    pub async fn drop_entries(&mut self, scope: Scope, last: EntryId) -> Result<()> {
        let query = sqlx::query(
            "DELETE FROM log WHERE guild = ?1 AND campaign = ?2 AND entry <= ?3;
            DELETE FROM log_characters WHERE guild = ?1 AND campaign = ?2 AND entry <= ?3;
            DELETE FROM changes WHERE guild = ?1 AND campaign = ?2 AND entry <= ?3;
            DELETE FROM pleas WHERE guild = ?1 AND campaign = ?2",
        );
        query
            .bind(scope.guild)
            .bind(scope.campaign)
            .bind(last)
            .execute(self.connection().await?)
            .await?;
        Ok(())
    }
}
