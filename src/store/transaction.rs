//! Writes that become durable together, or not at all.
//!
//! A trip to SQLite's thread costs more than a row does, so the rows that most commands write
//! wait here and go in one trip.

use std::mem;

use serde_json::Value;
use sqlx::{Connection, Sqlite, SqliteConnection};

use super::{Result, Writer};
use crate::game::{limits::CHANGES_KEPT, state::InteractionId};

/// Each row is a JSON array of a statement's columns.
const WRITE_ROWS: &str = "
    INSERT INTO log (guild, campaign, entry, interaction, channel, user, at, public_text, own_text, gm_text)
    SELECT value ->> 0, value ->> 1, value ->> 2, value ->> 3, value ->> 4, value ->> 5, value ->> 6,
        value ->> 7, value ->> 8, value ->> 9 FROM jsonb_each(?);

    INSERT INTO log_characters (guild, campaign, entry, character)
    SELECT value ->> 0, value ->> 1, value ->> 2, value ->> 3 FROM jsonb_each(?);

    INSERT INTO documents (guild, campaign, key, stamp, body)
    SELECT value ->> 0, value ->> 1, value ->> 2, value ->> 3, value ->> 4 FROM jsonb_each(?) WHERE true
    ON CONFLICT DO UPDATE SET stamp = excluded.stamp, body = excluded.body;

    INSERT INTO changes (guild, campaign, channel, undoable, entry, user, retryable, body)
    SELECT value ->> 0, value ->> 1, value ->> 2, value ->> 3, value ->> 4, value ->> 5, value ->> 6,
        value ->> 7 FROM jsonb_each(?);

    INSERT INTO trackers (guild, campaign, fight, channel, wanted)
    SELECT value ->> 0, value ->> 1, value ->> 2, value ->> 3, value ->> 4 FROM jsonb_each(?) WHERE true
    ON CONFLICT DO UPDATE SET channel = excluded.channel, wanted = excluded.wanted;

    UPDATE trackers SET wanted = NULL FROM jsonb_each(?) AS shown
    WHERE (guild, campaign, fight, wanted) = (shown.value ->> 0, shown.value ->> 1, shown.value ->> 2, shown.value ->> 3);

    INSERT INTO outbox (guild, campaign, id, channel, body)
    SELECT value ->> 0, value ->> 1, value ->> 2, value ->> 3, value ->> 4 FROM jsonb_each(?);

    DELETE FROM outbox WHERE id IN (SELECT value FROM jsonb_each(?));

    DELETE FROM changes WHERE rowid IN (
        SELECT old.rowid FROM jsonb_each(?) CROSS JOIN changes AS old
        WHERE (old.guild, old.campaign, old.channel, old.undoable) = (value ->> 0, value ->> 1, value ->> 2, value ->> 3)
        AND old.entry <= (
            SELECT entry FROM changes
            WHERE (guild, campaign, channel, undoable) = (value ->> 0, value ->> 1, value ->> 2, value ->> 3)
            ORDER BY entry DESC LIMIT 1 OFFSET ?))";

pub struct Transaction<'a> {
    open: sqlx::Transaction<'a, Sqlite>,
    rows: [Vec<Value>; 8],
    pub(super) newest_interaction: &'a mut InteractionId,
}

/// In the order of [`WRITE_ROWS`]' parameters.
#[derive(Clone, Copy)]
pub(super) enum Rows {
    Log,
    LogCharacters,
    Documents,
    Changes,
    Trackers,
    Edited,
    Owed,
    Settled,
}

impl Writer {
    pub async fn begin(&mut self) -> Result<Transaction<'_>> {
        let open = self.connection.begin_with("BEGIN IMMEDIATE").await?;
        Ok(Transaction {
            open,
            rows: Default::default(),
            newest_interaction: &mut self.newest_interaction,
        })
    }
}

impl Transaction<'_> {
    pub(super) fn write(&mut self, to: Rows, row: Value) {
        self.rows[to as usize].push(row);
    }

    /// Whatever runs on it comes after every row written so far.
    pub(super) async fn connection(&mut self) -> Result<&mut SqliteConnection> {
        if self.rows.iter().any(|rows| !rows.is_empty()) {
            let all = mem::take(&mut self.rows).map(|rows| Value::Array(rows).to_string());
            let trimmed = all[Rows::Changes as usize].clone();
            let query = all
                .into_iter()
                .chain([trimmed])
                .fold(sqlx::query(WRITE_ROWS), |query, rows| query.bind(rows));
            query.bind(CHANGES_KEPT).execute(&mut *self.open).await?;
        }
        Ok(&mut self.open)
    }

    pub async fn commit(mut self) -> Result<()> {
        self.connection().await?;
        Ok(self.open.commit().await?)
    }
}
