//! The guilds that have had their welcome card.

use super::{Result, Transaction};
use crate::ids::{GuildId, Time};

impl Transaction<'_> {
    /// Whether this joining had yet to be noted.
    pub async fn note_joining(&mut self, guild: GuildId, joined: Time) -> Result<bool> {
        let query = sqlx::query(
            "INSERT INTO welcomes (guild, joined) VALUES (?, ?)
             ON CONFLICT DO UPDATE SET joined = excluded.joined WHERE excluded.joined > joined",
        );
        let done = query.bind(guild).bind(joined).execute(self.connection().await?).await?;
        Ok(done.rows_affected() > 0)
    }
}
