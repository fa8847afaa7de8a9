//! What channels refuse the bot, and whether a GM has been told.

use super::{Readers, Result, Scope, Transaction};
use crate::ids::ChannelId;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Notice {
    pub scope: Scope,
    pub channel: ChannelId,
    pub problem: Problem,
}

impl Readers {
    pub async fn notices(&self) -> Result<Vec<(Notice, bool)>> {
        let query = sqlx::query_as("SELECT guild, campaign, channel, problem, told FROM notices");
        let read = |(guild, campaign, channel, problem, told)| {
            let (scope, problem) = (Scope { guild, campaign }, Problem::from_repr(problem)?);
            Some((Notice { scope, channel, problem }, told))
        };
        Ok(query.fetch_all(&self.0).await?.into_iter().filter_map(read).collect())
    }
}

impl Transaction<'_> {
    /// `None` once the channel allows it again.
    pub async fn put_notice(&mut self, notice: Notice, told: Option<bool>) -> Result<()> {
        let query = match told {
            Some(told) => sqlx::query(
                "INSERT OR REPLACE INTO notices (told, guild, campaign, channel, problem) VALUES (?, ?, ?, ?, ?)",
            )
            .bind(told),
            None => sqlx::query(
                "DELETE FROM notices WHERE (guild, campaign, channel, problem) = (?, ?, ?, ?)",
            ),
        };
        let Notice { scope, channel, problem } = notice;
        let query = query.bind(scope.guild).bind(scope.campaign).bind(channel).bind(problem as u8);
        self.execute(query).await
    }
}

/// What a channel refuses the bot. The numbers are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::FromRepr)]
#[repr(u8)]
pub enum Problem {
    Posting = 0,
    Pinning = 1,
    /// Everything but answers, since the bot has not been added to it.
    PrivateThread = 2,
}
