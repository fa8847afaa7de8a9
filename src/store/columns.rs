//! How columns are bound and read. SQLite's integers are signed, so the bits are kept as they are.

use sqlx::encode::IsNull;
use sqlx::error::BoxDynError;
use sqlx::sqlite::{SqliteTypeInfo, SqliteValueRef};
use sqlx::{Database, Decode, Encode, Sqlite, Type};

use super::Scope;
use crate::engine::stored::Row;
use crate::ids::{
    CampaignId, ChannelId, CharacterId, EntryId, FightId, GuildId, InteractionId, MessageId, Time,
    UserId,
};

/// A JSON column. One that cannot be read is logged, and costs no other row.
pub fn readable<T: Row>(scope: Scope, what: &str, body: &str) -> Option<T> {
    let log = |error: &_| {
        let Scope { guild, campaign } = scope;
        tracing::error!(
            guild = guild.0,
            campaign = campaign.0,
            "a stored {what} cannot be read: {error}"
        )
    };
    T::from_json(body).inspect_err(log).ok()
}

/// The column's value, for a row that travels as JSON.
pub trait Signed {
    fn signed(self) -> i64;
}

macro_rules! integer_columns {
    ($($id:ty),*) => {$(
        impl Signed for $id {
            fn signed(self) -> i64 {
                self.0.cast_signed()
            }
        }

        impl Type<Sqlite> for $id {
            fn type_info() -> SqliteTypeInfo {
                <i64 as Type<Sqlite>>::type_info()
            }
        }

        impl Encode<'_, Sqlite> for $id {
            fn encode_by_ref(&self, buffer: &mut <Sqlite as Database>::ArgumentBuffer) -> Result<IsNull, BoxDynError> {
                Encode::<Sqlite>::encode(self.0.cast_signed(), buffer)
            }
        }

        impl Decode<'_, Sqlite> for $id {
            fn decode(value: SqliteValueRef<'_>) -> Result<Self, BoxDynError> {
                Ok(Self(<i64 as Decode<Sqlite>>::decode(value)?.cast_unsigned()))
            }
        }
    )*};
}

integer_columns!(
    GuildId,
    ChannelId,
    UserId,
    MessageId,
    InteractionId,
    CampaignId,
    EntryId,
    CharacterId,
    FightId,
    Time
);
