//! Brings a fight's pinned tracker up to date, whatever has become of its message.

use serenity::all::{self as discord, EditThread, Http};

use super::{failure::Failure, payload::Body};
use crate::{
    game::state::MessageId,
    runner::{FightKey, Result, Runner, Tracker},
    view::{self, Message},
};

/// `false` if it is worth trying again.
pub async fn refresh(http: &Http, runner: &Runner, key: FightKey) -> bool {
    let refreshed = try_refresh(http, runner, key).await;
    refreshed
        .inspect_err(|error| {
            tracing::warn!(channel = key.channel.0, "a tracker is behind: {error:#}")
        })
        .is_ok()
}

async fn try_refresh(http: &Http, runner: &Runner, key: FightKey) -> Result<()> {
    let Some((tracker, current)) = runner.owed_tracker(key).await? else { return Ok(()) };
    let channel = discord::ChannelId::new(key.channel.0);
    let shown = match (&current, tracker.message) {
        (Some(current), _) => show(http, channel, tracker, current).await.map(Some),
        (None, Some(message)) => close(http, channel, message).await.map(|()| None),
        (None, None) => Ok(None),
    };
    let message = match shown {
        Ok(message) => message,
        Err(error) if Failure::of(&error).leaves_it_owed() => return Err(error.into()),
        Err(error) => {
            tracing::warn!(channel = key.channel.0, "cannot show a tracker: {error}");
            if current.is_some() {
                runner.note_delivery(key.scope, key.channel, false).await?;
            }
            tracker.message.filter(|_| current.is_some())
        }
    };
    runner.tracker_shown(key, tracker, message).await
}

async fn show(
    http: &Http,
    channel: discord::ChannelId,
    tracker: Tracker,
    current: &Message,
) -> serenity::Result<MessageId> {
    if let Some(message) = tracker.message {
        match edit(http, channel, message, current).await {
            Err(error) if Failure::of(&error) == Failure::MessageGone => {}
            edited => return edited.map(|()| message),
        }
    }
    let posted =
        http.send_message(channel, Vec::new(), &Body::of(current).once(tracker.wanted)).await?.id;
    if let Err(error) = http.pin_message(channel, posted, None).await {
        tracing::info!(channel = channel.get(), "the tracker stays unpinned: {error}");
    }
    Ok(MessageId(posted.get()))
}

async fn close(
    http: &Http,
    channel: discord::ChannelId,
    message: MessageId,
) -> serenity::Result<()> {
    edit(http, channel, message, &view::tracker::closed()).await?;
    if let Err(error) = http.unpin_message(channel, message.0.into(), None).await {
        tracing::debug!(channel = channel.get(), "cannot unpin a tracker: {error}");
    }
    Ok(())
}

/// Unlike a send, an edit does not wake an archived thread by itself.
async fn edit(
    http: &Http,
    channel: discord::ChannelId,
    id: MessageId,
    message: &Message,
) -> serenity::Result<()> {
    let body = Body::of(message);
    let edit = || http.edit_message(channel, id.0.into(), &body, Vec::new());
    match edit().await {
        Err(error) if Failure::of(&error) == Failure::ThreadArchived => {
            http.edit_thread(channel, &EditThread::new().archived(false), None).await?;
            edit().await.map(drop)
        }
        edited => edited.map(drop),
    }
}
