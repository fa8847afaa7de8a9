//! Everything that one action has to say: to channels, to its caller, and to the log.

use itertools::{Itertools, chain};

use super::Words;
use super::dice::Reader;
use super::layout::{self, Layout};
use super::log::Texts;
use super::tracker::Board;
use crate::engine::action::Request;
use crate::engine::state::NpcDice;
use crate::engine::{Audience, Event, Played};
use crate::ids::ChannelId;
use crate::text::message::{LONGEST_CONTENT, Speech, length, pages};
use crate::text::{self, Literal, Message};

pub struct Report {
    pub public: Vec<(ChannelId, Message)>,
    pub private: Vec<Message>,
    pub log: Texts,
}

pub fn report<G: Words>(played: &Played<G>, request: &Request) -> Report {
    let (Request { caller, place, is_tap, .. }, campaign) = (request, &played.campaign);
    let sent = || {
        let all = played.announcements.iter();
        all.filter(|one| !(*is_tap && layout::is_shown_by_panel(&one.event)))
    };
    let heard = |by: &dyn Fn(Audience) -> bool| {
        sent().filter(|one| by(one.to)).map(|one| &one.event).collect_vec()
    };
    let is_gm = caller.is_among(&campaign.settings.gms);
    let is_private = |to| to == Audience::Caller || to == Audience::Gms && is_gm;
    // A replay is offered wherever the action was told.
    let offered_to = sent().next().map(|announcement| announcement.to);

    let channels = sent().filter_map(|one| match one.to {
        Audience::Channel(channel) => Some(channel),
        Audience::Caller | Audience::Gms => None,
    });
    let public = channels.unique().flat_map(|channel| {
        let here = Audience::Channel(channel);
        let events = heard(&|to| to == here);
        let (speeches, rest) = events.split_at(matches!(events[0], Event::Spoke { .. }).into());
        let spoken = speeches.iter().flat_map(|event| speech(event, place.parent)).collect_vec();
        let layout = Layout {
            played,
            caller: caller.user,
            reader: Reader::Anyone,
            board: campaign.fight_in(channel).map(|fight| Board { campaign, fight, for_gm: false }),
            // Elsewhere, the log keeps from players what was done where a GM prepares.
            may_fold: channel == place.channel || campaign.attendance.has_players(place.channel),
            offers_replay: offered_to == Some(here),
        };
        chain!(spoken, layout.messages(rest)).map(move |message| (channel, message))
    });
    let private = Layout {
        played,
        caller: caller.user,
        reader: if is_gm { Reader::Gm } else { Reader::Anyone },
        board: None,
        may_fold: true,
        offers_replay: offered_to.is_some_and(is_private),
    };
    let private = private.messages(&heard(&is_private));
    Report { public: public.collect(), private, log: texts(played) }
}

/// The log has the whole account, however little of it was sent.
fn texts<G: Words>(played: &Played<G>) -> Texts {
    let announcements = || played.announcements.iter();
    let text = |by: &dyn Fn(Audience) -> bool, reader| {
        let heard = announcements().filter(|one| by(one.to)).map(|one| &one.event);
        let logged = heard.filter(|event| !matches!(event, Event::Game(own) if !G::is_logged(own)));
        G::account(&logged.collect_vec(), reader).join("\n\n")
    };
    let everyone = text(&|to| matches!(to, Audience::Channel(_)), Reader::Anyone);
    let has_secrets = played.campaign.settings.npc_dice == NpcDice::Hidden
        || announcements().any(|one| !matches!(one.to, Audience::Channel(_)));
    Texts {
        own: has_secrets.then(|| text(&|to| to != Audience::Gms, Reader::Anyone)),
        gm: has_secrets.then(|| text(&|_| true, Reader::Gm)),
        everyone,
    }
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

/// The private response to an action whose results all went out as channel messages.
pub fn posted(channel: Option<ChannelId>) -> Message {
    let place = channel.map(|channel| format!(": see {}", text::channel(channel)));
    Message::text(format!("Done{}.", place.unwrap_or_default()))
}
