//! Guilds and channels that come and go.

use serenity::all::{FullEvent, Guild, Ready, SystemChannelFlags};

use super::Shared;
use crate::ids::{ChannelId, GuildId, Time};
use crate::runner::{Erasure, Runner, Welcome};
use crate::store::{Result, Shards};

/// `None` for an event that is about something else.
pub async fn note(shared: &Shared, event: FullEvent) -> Option<Result<()>> {
    let runner = &shared.runner;
    let (guild, channel) = match event {
        FullEvent::GuildCreate { guild, .. } => return Some(note_guild(shared, &guild).await),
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

/// A server that has turned off Discord's own welcomes gets none from the bot either.
async fn note_guild(shared: &Shared, guild: &Guild) -> Result<()> {
    let id = GuildId(guild.id.get());
    shared.runner.note_presence(id).await?;
    let is_quiet =
        guild.system_channel_flags.contains(SystemChannelFlags::SUPPRESS_JOIN_NOTIFICATIONS);
    if let Some(channel) = guild.system_channel_id.filter(|_| !is_quiet) {
        let joined = Time(guild.joined_at.unix_timestamp().try_into()?);
        let welcome = Welcome { guild: id, joined, channel: ChannelId(channel.get()) };
        shared.outbox.post(shared.runner.welcome(welcome).await?);
    }
    Ok(())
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
