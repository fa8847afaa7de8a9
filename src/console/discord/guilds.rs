//! What the gateway says of a guild when the bot joins it, and again on every connect.

use std::time::{Duration, UNIX_EPOCH};

use serde_json::{Value, json};

use super::{BOT, Typist, World};
use crate::ids::Time;

const SUPPRESS_JOIN_NOTIFICATIONS: u64 = 1;

impl World {
    /// The typist's channel becomes the system channel.
    pub fn join(&mut self, typist: &Typist, now: Time, is_quiet: bool) -> Value {
        let event = guild_create(typist, now, is_quiet);
        self.joinings.insert(typist.guild, event.clone());
        event
    }

    /// A guild that the bot has not joined in this run has always had it.
    pub fn reconnect(&self, typist: &Typist) -> Value {
        let joining = self.joinings.get(&typist.guild).cloned();
        joining.unwrap_or_else(|| guild_create(typist, Time(0), false))
    }
}

fn guild_create(typist: &Typist, joined: Time, is_quiet: bool) -> Value {
    let joined = humantime::format_rfc3339_seconds(UNIX_EPOCH + Duration::from_secs(joined.0));
    json!({
        "id": typist.guild.to_string(), "name": "", "owner_id": BOT, "joined_at": joined.to_string(),
        "system_channel_id": typist.channel.to_string(),
        "system_channel_flags": if is_quiet { SUPPRESS_JOIN_NOTIFICATIONS } else { 0 },
        "verification_level": 0, "default_message_notifications": 0, "explicit_content_filter": 0,
        "mfa_level": 0, "nsfw_level": 0, "premium_tier": 0, "premium_progress_bar_enabled": false,
        "preferred_locale": "en-GB", "large": false, "member_count": 1,
        "roles": [], "emojis": [], "stickers": [], "features": [], "voice_states": [], "members": [],
        "channels": [], "threads": [], "presences": [], "stage_instances": [], "guild_scheduled_events": [],
    })
}
