//! Everything that one action has to say: to channels, to its caller, and to the log.

use itertools::{Itertools, chain};

use super::dice::Reader;
use super::log::Texts;
use super::{Words, transfer};
use crate::engine::action::{Caller, Request};
use crate::engine::buttons::{ButtonVerb, Verb};
use crate::engine::state::NpcDice;
use crate::engine::transfer::TransferEvent;
use crate::engine::{Audience, Campaign, Event, Played};
use crate::ids::{ChannelId, UserId};
use crate::text::message::{LONGEST_CONTENT, MOST_BUTTONS, Speech, length, pages};
use crate::text::{self, Button, Literal, Message, Style};

pub struct Report {
    pub public: Vec<(ChannelId, Message)>,
    pub private: Vec<Message>,
    pub log: Texts,
}

pub fn report<G: Words>(played: &Played<G>, Request { caller, place, .. }: &Request) -> Report {
    let announcements = || played.announcements.iter();
    let heard = |by: &dyn Fn(Audience) -> bool| {
        announcements().filter(|one| by(one.to)).map(|one| &one.event).collect_vec()
    };
    let is_gm = caller.is_among(&played.campaign.settings.gms);
    let is_private = |to| to == Audience::Caller || to == Audience::Gms && is_gm;
    // A replay is offered wherever the action was told.
    let offered_to = played.announcements.first().map(|announcement| announcement.to);

    let channels = announcements().filter_map(|one| match one.to {
        Audience::Channel(channel) => Some(channel),
        Audience::Caller | Audience::Gms => None,
    });
    let public = channels.unique().flat_map(|channel| {
        let here = Audience::Channel(channel);
        let events = heard(&|to| to == here);
        let (speeches, rest) = events.split_at(matches!(events[0], Event::Spoke { .. }).into());
        let spoken = speeches.iter().flat_map(|event| speech(event, place.parent)).collect_vec();
        let told = messages(rest, Reader::Anyone, offered_to == Some(here), played, caller);
        chain!(spoken, told).map(move |message| (channel, message))
    });
    let reader = if is_gm { Reader::Gm } else { Reader::Anyone };
    let private =
        messages(&heard(&is_private), reader, offered_to.is_some_and(is_private), played, caller);

    let text = |by: &dyn Fn(Audience) -> bool, reader| {
        let mut events = heard(by);
        events.retain(|event| !matches!(event, Event::Game(own) if !G::is_logged(own)));
        G::account(&events, reader).join("\n\n")
    };
    let everyone = text(&|to| matches!(to, Audience::Channel(_)), Reader::Anyone);
    let has_secrets = played.campaign.settings.npc_dice == NpcDice::Hidden
        || announcements().any(|one| !matches!(one.to, Audience::Channel(_)));
    let log = Texts {
        own: has_secrets.then(|| text(&|to| to != Audience::Gms, Reader::Anyone)),
        gm: has_secrets.then(|| text(&|_| true, Reader::Gm)),
        everyone,
    };
    Report { public: public.collect(), private, log }
}

fn speech<G: Words>(event: &Event<G>, parent: Option<ChannelId>) -> Vec<Message> {
    let Event::Spoke { who, portrait, text } = event else { return Vec::new() };
    let prefix = format!("**{}:** ", Literal(who));
    let parts = pages(&[Literal(text).to_string()], " ", LONGEST_CONTENT - length(&prefix));
    let message = |text: String| Message {
        content: prefix.clone() + &text,
        speech: Some(Speech { name: who.clone(), portrait: portrait.clone(), text, parent }),
        ..Message::default()
    };
    parts.into_iter().map(message).collect()
}

fn messages<G: Words>(
    events: &[&Event<G>],
    reader: Reader,
    with_offers: bool,
    played: &Played<G>,
    caller: &Caller,
) -> Vec<Message> {
    let mut all = Vec::new();
    let is_question = |event: &&Event<G>| matches!(event, Event::Game(own) if G::is_question(own));
    for part in events.split_inclusive(is_question) {
        let mut messages = Message::split(&G::account(part, reader));
        let awaited = part.iter().flat_map(|event| awaited(event));
        for user in awaited.filter(|&user| user != caller.user).unique() {
            let mentions = |message: &&mut Message| message.content.contains(&text::user(user));
            if let Some(message) = messages.iter_mut().rfind(mentions) {
                message.pings.push(user);
            }
        }
        if let Some(last) = messages.last_mut() {
            let own = part.iter().flat_map(|event| buttons(event, played));
            last.buttons.extend(own.unique_by(|button| button.id.clone()));
            if with_offers && all.is_empty() {
                last.buttons.extend(G::replay_buttons(played));
            }
            last.buttons.truncate(MOST_BUTTONS);
        }
        all.append(&mut messages);
    }
    all
}

fn awaited<G: Words>(event: &Event<G>) -> Vec<UserId> {
    match event {
        Event::Game(own) => G::pings(own),
        Event::Called { awaited, .. } | Event::Reminder { awaited, .. } => {
            awaited.users().collect()
        }
        Event::GmAwaited(gms) => gms.clone(),
        _ => Vec::new(),
    }
}

fn buttons<G: Words>(event: &Event<G>, played: &Played<G>) -> Vec<Button> {
    let Campaign { id, last_entry, .. } = played.campaign;
    match event {
        Event::Transfer(TransferEvent::Previewed(draft)) => transfer::buttons(draft.id, id),
        Event::FightEnded { retired, .. } if !retired.is_empty() => {
            vec![Verb::Keep(last_entry).button(id, "Keep", Style::Plain)]
        }
        _ => G::buttons(event, played),
    }
}

/// The private response to an action whose results all went out as channel messages.
pub fn posted(channel: Option<ChannelId>) -> Message {
    let place = channel.map(|channel| format!(": see {}", text::channel(channel)));
    Message::text(format!("Done{}.", place.unwrap_or_default()))
}
