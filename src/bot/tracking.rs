//! Brings a fight's pinned tracker up to date, whatever has become of its message.

use serenity::all::{ChannelId, Http};

use super::failure::Failure;
use super::payload::Body;
use super::rest;
use crate::engine::words;
use crate::ids::MessageId;
use crate::runner::Runner;
use crate::store::{FightKey, Problem, Result, Tracker};
use crate::text::Message;

/// It fails if it is worth trying again.
pub async fn refresh(http: &Http, runner: &Runner, key: FightKey) -> Result<()> {
    let Some((tracker, current)) = runner.pending_tracker(key).await? else { return Ok(()) };
    let channel = ChannelId::new(key.channel.0);
    let shown = match (&current, tracker.message) {
        (Some(current), _) => show(http, runner, key, tracker, current).await.map(Some),
        (None, Some(message)) => close(http, channel, message).await.map(|()| None),
        (None, None) => Ok(None),
    };
    let message = match shown {
        Ok(message) => message,
        Err(error) if Failure::of(&error).leaves_it_pending() => return Err(error.into()),
        Err(error) => {
            tracing::warn!(channel = key.channel.0, "cannot show a tracker: {error}");
            if current.is_some() {
                runner.note_attempt(key.scope, key.channel, Problem::Posting, false).await;
            }
            tracker.message.filter(|_| current.is_some())
        }
    };
    runner.tracker_shown(key, tracker, message).await
}

async fn show(
    http: &Http,
    runner: &Runner,
    key: FightKey,
    tracker: Tracker,
    current: &Message,
) -> serenity::Result<MessageId> {
    let channel = ChannelId::new(key.channel.0);
    if let Some(message) = tracker.message {
        match edit(http, channel, message, current).await {
            Err(error) if Failure::of(&error) == Failure::MessageGone => {}
            edited => return edited.map(|()| message),
        }
    }
    let posted = rest::send(http, channel, current, tracker.wanted).await?;
    let pinned = http.pin_message(channel, posted, None).await;
    if let Err(error) = &pinned {
        tracing::info!(channel = channel.get(), "the tracker stays unpinned: {error}");
    }
    runner.note_attempt(key.scope, key.channel, Problem::Pinning, pinned.is_ok()).await;
    Ok(MessageId(posted.get()))
}

async fn close(http: &Http, channel: ChannelId, message: MessageId) -> serenity::Result<()> {
    edit(http, channel, message, &words::tracker::closed()).await?;
    if let Err(error) = http.unpin_message(channel, message.0.into(), None).await {
        tracing::debug!(channel = channel.get(), "cannot unpin a tracker: {error}");
    }
    Ok(())
}

/// Unlike a send, an edit does not wake an archived thread by itself.
async fn edit(
    http: &Http,
    channel: ChannelId,
    id: MessageId,
    message: &Message,
) -> serenity::Result<()> {
    let body = Body::of(message);
    let edit = || rest::edit(http, channel, id.0.into(), &body);
    match edit().await {
        Err(error) if Failure::of(&error) == Failure::ThreadArchived => {
            rest::unarchive(http, channel).await?;
            edit().await
        }
        edited => edited,
    }
}
