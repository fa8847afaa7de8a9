//! Everything that one action has to say: to channels, to its caller, and to the log.

use itertools::Itertools;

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
    let heard = |by: &dyn Fn(Audience) -> bool| {
        played
            .announcements
            .iter()
            .filter(|announcement| by(announcement.to))
            .map(|announcement| &announcement.event)
            .collect_vec()
    };
    let is_gm = caller.is_among(&played.campaign.settings.gms);
    let is_private = |to| to == Audience::Caller || to == Audience::Gms && is_gm;
    // A replay is offered wherever the action was told.
    let offered_to = played.announcements.first().map(|announcement| announcement.to);

    let channels = played.announcements.iter().filter_map(|announcement| match announcement.to {
        Audience::Channel(channel) => Some(channel),
        Audience::Caller | Audience::Gms => None,
    });
    let public = channels.unique().flat_map(|channel| {
        let here = Audience::Channel(channel);
        let events = heard(&|to| to == here);
        let (speeches, rest) = events.split_at(matches!(events[0], Event::Spoke { .. }).into());
        let spoken = speeches.iter().flat_map(|event| speech(event, place.parent)).collect_vec();
        let messages = spoken.into_iter().chain(messages(
            rest,
            Reader::Anyone,
            offered_to == Some(here),
            played,
            caller,
        ));
        messages.map(move |message| (channel, message))
    });
    let reader = if is_gm { Reader::Gm } else { Reader::Anyone };
    let private =
        messages(&heard(&is_private), reader, offered_to.is_some_and(is_private), played, caller);

    let text = |by: &dyn Fn(Audience) -> bool, reader| {
        let events = heard(by)
            .into_iter()
            .filter(|event| !matches!(event, Event::Game(own) if !G::is_logged(own)));
        G::account(&events.collect_vec(), reader).join("\n\n")
    };
    let everyone = text(&|to| matches!(to, Audience::Channel(_)), Reader::Anyone);
    let has_secrets = played.campaign.settings.npc_dice == NpcDice::Hidden
        || played
            .announcements
            .iter()
            .any(|announcement| !matches!(announcement.to, Audience::Channel(_)));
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
    for part in
        events.split_inclusive(|event| matches!(event, Event::Game(own) if G::is_question(own)))
    {
        let mut messages = Message::split(&G::account(part, reader));
        let awaited = part
            .iter()
            .flat_map(|event| awaited(event))
            .filter(|&user| user != caller.user)
            .unique();
        for user in awaited {
            let mentions = |message: &&mut Message| message.content.contains(&text::user(user));
            messages
                .iter_mut()
                .rfind(mentions)
                .into_iter()
                .for_each(|message| message.pings.push(user));
        }
        if let Some(last) = messages.last_mut() {
            last.buttons.extend(
                part.iter()
                    .flat_map(|event| buttons(event, played))
                    .unique_by(|button| button.id.clone()),
            );
            last.buttons.extend(
                G::replay_buttons(played).into_iter().filter(|_| with_offers && all.is_empty()),
            );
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
            vec![Button::new(Verb::Keep(last_entry).of(id), "Keep", Style::Plain)]
        }
        _ => G::buttons(event, played),
    }
}

/// The private response to an action whose results all went out as channel messages.
pub fn posted(channel: Option<ChannelId>) -> Message {
    Message::text(
        channel
            .map_or("Done.".to_owned(), |channel| format!("Done: see {}.", text::channel(channel))),
    )
}
