//! A campaign's log, as an export carries it.

use futures::TryStreamExt;

use super::{Readers, Result, Scope, Transaction};
use crate::engine::transfer::ArchivedEntry;
use crate::ids::{ChannelId, EntryId, UserId};

impl Readers {
    /// The newest entries whose JSON fits in `room` bytes, oldest first, and whether that is all.
    ///
    /// A file has no channels, so what was played where no player has been becomes the GMs' alone.
    pub async fn archived(
        &self,
        scope: Scope,
        last: EntryId,
        of_user: Option<UserId>,
        mut room: usize,
    ) -> Result<(Vec<ArchivedEntry>, bool)> {
        let query = sqlx::query_scalar(
            "WITH with_players AS (SELECT channel FROM attendance WHERE guild = ?1 AND campaign = ?2 AND NOT is_gm)
             SELECT json_object('entry', entry, 'at', at, 'user', user, 'undone', json(iif(undone, 'true', 'false')),
                 'characters', json(coalesce(cast_list, '[]')), 'text', iif(is_apart, '', public_text),
                 'own_text', own_text, 'gm_text', coalesce(gm_text, iif(is_apart, public_text, NULL)))
             FROM (
                 SELECT *, ?4 IS NULL AND EXISTS (SELECT 1 FROM with_players) AND channel NOT IN with_players AS is_apart
                 FROM log) LEFT JOIN (
                 SELECT entry, json_group_array(character) AS cast_list FROM log_characters
                 WHERE guild = ?1 AND campaign = ?2 GROUP BY entry) USING (entry)
             WHERE guild = ?1 AND campaign = ?2 AND entry <= ?3 AND coalesce(user = ?4, true) ORDER BY entry DESC",
        );
        let mut rows =
            query.bind(scope.guild).bind(scope.campaign).bind(last).bind(of_user).fetch(&self.0);
        let mut found = Vec::new();
        let is_whole = loop {
            let Some::<String>(json) = rows.try_next().await? else { break true };
            let Some(left) = room.checked_sub(json.len() + 1) else { break false };
            found.push(serde_json::from_str(&json)?);
            room = left;
        };
        found.reverse();
        Ok((found, is_whole))
    }
}

impl Transaction<'_> {
    pub async fn append_archived(
        &mut self,
        scope: Scope,
        channel: ChannelId,
        log: &[ArchivedEntry],
    ) -> Result<()> {
        let query = scope.query(
            "INSERT INTO log (guild, campaign, channel, entry, user, at, undone, public_text, own_text, gm_text)
             SELECT ?1, ?2, ?3, value ->> 'entry', cast(value ->> 'user' AS INTEGER), value ->> 'at', value ->> 'undone',
                    value ->> 'text', value ->> 'own_text', value ->> 'gm_text' FROM json_each(?4);
             INSERT OR IGNORE INTO log_characters (guild, campaign, entry, character)
             SELECT ?1, ?2, line.value ->> 'entry', cast(one.value AS INTEGER)
             FROM json_each(?4) AS line, json_each(line.value, '$.characters') AS one",
        );
        self.execute(query.bind(channel).bind(serde_json::to_string(log)?)).await
    }
}
