//! Guilds and channels that come and go.

use serenity::all::{FullEvent, Ready};

use crate::ids::{ChannelId, GuildId};
use crate::runner::{Erasure, Runner};
use crate::store::{Result, Shards};

/// `None` for an event that is about something else.
pub async fn note(runner: &Runner, event: FullEvent) -> Option<Result<()>> {
    let (guild, channel) = match event {
        FullEvent::GuildCreate { guild, .. } => {
            return Some(runner.note_presence(GuildId(guild.id.get())).await);
        }
        // An outage is no removal.
        FullEvent::GuildDelete { incomplete, .. } if incomplete.unavailable => return Some(Ok(())),
        FullEvent::GuildDelete { incomplete, .. } => {
            return Some(runner.note_removal(GuildId(incomplete.id.get())).await);
        }
        FullEvent::ChannelDelete { channel, .. } => (channel.guild_id, channel.id),
        FullEvent::ThreadDelete { thread, .. } => (thread.guild_id, thread.id),
        _ => return None,
    };
    let what = Erasure::Channel(ChannelId(channel.get()), runner.clock.now());
    Some(runner.erase(GuildId(guild.get()), what).await.map(drop))
}

pub async fn note_ready(runner: &Runner, ready: &Ready) -> Result<()> {
    let shard = ready.shard.map_or(Shards::ALL, |shard| Shards {
        first: shard.id.0,
        last: shard.id.0,
        total: shard.total,
    });
    let present = ready.guilds.iter().map(|guild| GuildId(guild.id.get())).collect();
    runner.note_ready(&present, shard).await
}
