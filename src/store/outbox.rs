//! Public messages, kept from the commit of their result until Discord has them.

use serde_json::json;

use super::{Readers, Result, Scope, Transaction, columns::Signed, transaction::Rows};
use crate::game::state::ChannelId;

#[derive(sqlx::FromRow)]
pub struct Parcel {
    pub id: i64,
    #[sqlx(flatten)]
    pub scope: Scope,
    pub channel: ChannelId,
    pub body: String,
}

impl Readers {
    pub async fn outbox(&self) -> Result<Vec<Parcel>> {
        Ok(sqlx::query_as("SELECT * FROM outbox ORDER BY id").fetch_all(&self.0).await?)
    }
}

impl Transaction<'_> {
    pub fn owe(&mut self, Parcel { id, scope, channel, body }: Parcel) {
        self.write(
            Rows::Owed,
            json!([scope.guild.signed(), scope.campaign.signed(), id, channel.signed(), body]),
        );
    }

    pub fn settle(&mut self, id: i64) {
        self.write(Rows::Settled, id.into());
    }
}
