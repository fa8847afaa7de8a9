//! Everything that one action has to say: to channels, to its caller, and to the log.

use itertools::Itertools;
use strum::IntoEnumIterator;

use super::{
    Button, Message, Speech, Style, Verb, account,
    d6::questions,
    dice::Reader,
    log::Texts,
    message::{LONGEST_CONTENT, MOST_BUTTONS, length, pages},
    plans,
    text::{self, Literal},
};
use crate::{
    game::{
        Audience, Caller, Event, Played, Request,
        d6::{career::CareerEvent, force::ForceEvent, ships::ShipEvent},
        simple::SimpleEvent,
        state::*,
        transfer::TransferEvent,
    },
    rules::{Sheet, d6::force::Verdict, dice::DieCode},
};

pub struct Report {
    pub public: Vec<(ChannelId, Message)>,
    pub private: Vec<Message>,
    pub log: Texts,
}

pub fn report(played: &Played, Request { caller, place, .. }: &Request) -> Report {
    let heard = |by: &dyn Fn(Audience) -> bool| {
        played.told.iter().filter(|told| by(told.to)).map(|told| &told.event).collect_vec()
    };
    let is_gm = caller.is_gm_of(&played.guild.campaigns[&played.campaign]);
    let is_private = |to| to == Audience::Caller || to == Audience::Gms && is_gm;
    // A Skill Point is offered wherever its roll was told.
    let offered_to = played.told.first().map(|told| told.to);

    let channels = played.told.iter().filter_map(|told| match told.to {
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
        let events = heard(by).into_iter().filter(|event| {
            !matches!(event, Event::Solo(_) | Event::Simple(SimpleEvent::Guided(_)))
        });
        account::blocks(&events.collect_vec(), reader).join("\n\n")
    };
    let everyone = text(&|to| matches!(to, Audience::Channel(_)), Reader::Anyone);
    let has_secrets = played.guild.campaigns[&played.campaign].settings.npc_dice == NpcDice::Hidden
        || played.told.iter().any(|told| !matches!(told.to, Audience::Channel(_)));
    let log = Texts {
        own: has_secrets.then(|| text(&|to| to != Audience::Gms, Reader::Anyone)),
        gm: has_secrets.then(|| text(&|_| true, Reader::Gm)),
        everyone,
    };
    Report { public: public.collect(), private, log }
}

fn speech(event: &Event, parent: Option<ChannelId>) -> Vec<Message> {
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

/// Each question ends a message, so that its buttons stand right under it.
fn messages(
    events: &[&Event],
    reader: Reader,
    with_offers: bool,
    played: &Played,
    caller: &Caller,
) -> Vec<Message> {
    let mut all = Vec::new();
    for part in events.split_inclusive(|event| {
        matches!(event, Event::Asked(_) | Event::Ship(ShipEvent::Doomed { .. }))
    }) {
        let mut messages = Message::split(&account::blocks(part, reader));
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
            last.buttons.extend(offers(played).filter(|_| with_offers && all.is_empty()));
            last.buttons.truncate(MOST_BUTTONS);
        }
        all.append(&mut messages);
    }
    all
}

fn awaited(event: &Event) -> Vec<UserId> {
    match event {
        Event::Asked(inquiry) if inquiry.is_new => {
            inquiry.dilemmas.iter().filter_map(|one| one.player).collect()
        }
        Event::Called { awaited, .. } | Event::Reminder { awaited, .. } => {
            awaited.users().collect()
        }
        Event::GmAwaited(gms) => gms.clone(),
        _ => Vec::new(),
    }
}

fn buttons(event: &Event, played: &Played) -> Vec<Button> {
    let plain =
        |verb: Verb, label: &str| vec![Button::new(verb.of(played.campaign), label, Style::Plain)];
    match event {
        Event::Asked(inquiry) => questions::buttons(inquiry, played.campaign).collect(),
        Event::Declared { ready, turn, .. } => {
            let fight = played.guild.campaigns[&played.campaign].fights.get(&turn.fight);
            let is_open =
                fight.is_some_and(|fight| fight.round == turn.round && !fight.is_playing());
            if is_open { plans::buttons(*turn, *ready, played.campaign) } else { Vec::new() }
        }
        Event::Pleaded { id, .. } => {
            vec![Button::new(Verb::Allow(*id).of(played.campaign), "Allow", Style::Main)]
        }
        Event::Ship(ShipEvent::Doomed { id, .. }) => {
            [plain(Verb::Confirm(*id), "Confirm"), plain(Verb::Spare(*id), "Spare")].concat()
        }
        Event::Transfer(TransferEvent::Previewed(draft)) => {
            super::transfer::buttons(draft.id, played.campaign)
        }
        Event::Solo(page) => super::solo::buttons(page, played.campaign),
        Event::Force(ForceEvent::Warned { id, .. }) => plain(Verb::Agree(*id), "Confirm"),
        Event::Career(CareerEvent::Offered { id, deal, .. }) => {
            plain(Verb::Agree(*id), if deal.is_sale() { "Sell" } else { "Buy" })
        }
        Event::Career(CareerEvent::Judging { point, .. }) => Verdict::iter()
            .flat_map(|verdict| {
                plain(Verb::Judge(*point, verdict), &text::capitalised(verdict.into()))
            })
            .collect(),
        Event::FightEnded { retired, .. } if !retired.is_empty() => {
            plain(Verb::Keep(played.entry), "Keep")
        }
        Event::Simple(event) => super::simple::buttons(event, played),
        Event::Created(one) if matches!(&one.sheet, Sheet::D6(sheet) if sheet.starting_dice_left() != DieCode::NONE) => {
            plain(Verb::StartingSkills(one.id), "Add skills")
        }
        _ => Vec::new(),
    }
}

fn offers(played: &Played) -> impl Iterator<Item = Button> {
    let campaign = &played.guild.campaigns[&played.campaign];
    played.offers.iter().enumerate().map(move |(index, offer)| {
        // Labels are plain text, so nothing in them is escaped.
        let label = match campaign.character(offer.who) {
            Some(one) if played.involved.len() > 1 => {
                format!("Skill Point: {}’s {}", one.name, offer.roll)
            }
            _ => "Skill Point".to_owned(),
        };
        Button::new(Verb::SkillPoint(played.entry, index).of(campaign.id), &label, Style::Plain)
    })
}

/// The private response to an action whose results all went out as channel messages.
pub fn posted(channel: Option<ChannelId>) -> Message {
    Message::text(
        channel
            .map_or("Done.".to_owned(), |channel| format!("Done: see {}.", text::channel(channel))),
    )
}
