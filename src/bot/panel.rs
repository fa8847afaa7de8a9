//! A tap on the panel: whatever it plays, and then the panel again.

use super::operation::Answer;
use crate::engine::action::Request;
use crate::engine::tap::Tap;
use crate::engine::words::refusals;
use crate::games::panel::Tapped;
use crate::ids::{GuildId, InteractionId};
use crate::runner::{Command, Expiry, Outcome, Runner};
use crate::store::Result;
use crate::text::Message;

pub async fn serve(
    runner: &Runner,
    (guild, mut request): (GuildId, Request),
    interaction: (InteractionId, Expiry),
    tap: &Tap,
    given: Option<&str>,
) -> Result<Answer> {
    let (action, refused, played) = match runner.tap(guild, &request, tap, given).await? {
        Tapped::Reply(reply) => return Ok(reply.into()),
        Tapped::Odds(name, back) => {
            let odds = runner.encounter_odds(guild, &request, Some(name)).await?;
            let odds = odds.unwrap_or_else(|why| refusals::refusal(&why));
            return Ok(Answer::Private(vec![odds.with_buttons([back])]));
        }
        Tapped::Act { action, refused, played } => (*action, refused, played),
    };
    request.is_tap = true;
    let binds = action.binds();
    let command =
        Command { guild, interaction: Some(interaction), request: request.clone(), action };
    Ok(match runner.act(command).await? {
        Outcome::Repeated => Answer::Silence,
        Outcome::Refused(why) => {
            let panel = runner.panel(guild, &request, &refused).await;
            Answer::Private(with_panel(panel, vec![refusals::refusal(&why)]))
        }
        // Away from the panel, a result is answer enough.
        Outcome::Committed { private, pending }
            if !(tap.is_on_panel || private.is_empty() && pending.deliveries.is_empty()) =>
        {
            Answer::Committed { private, pending }
        }
        Outcome::Committed { private, pending } => {
            request.campaign.take_if(|_| binds);
            let path = if binds { &[][..] } else { &played };
            let panel = runner.panel(guild, &request, path).await;
            Answer::Committed { private: with_panel(panel, private), pending }
        }
    })
}

/// Plain words go on top of the panel, and anything more follows it.
fn with_panel(panel: Option<Message>, mut messages: Vec<Message>) -> Vec<Message> {
    let Some(panel) = panel else { return messages };
    match messages.first_mut() {
        Some(first) if *first == Message::text(&first.content) => {
            *first = Message { content: std::mem::take(&mut first.content), ..panel };
        }
        _ => messages.insert(0, panel),
    }
    messages
}
