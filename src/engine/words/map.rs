//! A map in words, and as the description of its picture.

use std::fmt;

use itertools::{Itertools, chain};

use super::Words;
use super::tracker::Board;
use crate::engine::game::Severity;
use crate::engine::limits::MAP_WIDTHS;
use crate::engine::map::{self, Location, MapEvent, MapRefusal};
use crate::engine::state::{ENEMY, Mark, PLAYERS, Spot};
use crate::engine::{Campaign, Character, Refusal, View, view};
use crate::ids::ChannelId;
use crate::rules::map::{BadPoint, Cover, FARTHEST, Point};
use crate::text::map::{Drawing, Landmark, MOST_TOKENS, Side, Target, Token, Wound};
use crate::text::message::{LONGEST_CARD, pages};
use crate::text::picture::{BadPicture, MOST_PIXELS};
use crate::text::{self, Literal, Message, echo, subject};

/// Plain text, as a label is.
impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.mark.iter().try_for_each(|mark| write!(f, "{mark}, "))?;
        self.point.fmt(f)
    }
}

pub fn cover(cover: Cover) -> Option<&'static str> {
    Some(match cover {
        Cover::None => return None,
        Cover::Light => "light cover",
        Cover::Medium => "medium cover",
        Cover::Heavy => "heavy cover",
        Cover::Aperture => "an aperture’s cover",
        Cover::Doorway => "a doorway’s cover",
        Cover::Window => "a window’s cover",
        Cover::Slit => "a slit’s cover",
    })
}

/// `at Crates, E1 (20 m), in medium cover`
pub fn whereabouts(at: Option<&Location>, its: Cover) -> Option<String> {
    let at = at.map(|at| format!("at {}", Literal(&at.to_string())));
    let words = chain!(at, cover(its).map(|cover| format!("in {cover}"))).join(", ");
    (!words.is_empty()).then_some(words)
}

/// As short as can be, for the tracker.
pub fn position<G: Words>(campaign: &Campaign<G>, one: &Character<G>) -> Option<String> {
    let cover = cover(map::cover_of(campaign, one)).map(str::to_owned);
    let words = chain!(one.position.at.as_ref().map(Point::to_string), cover).join(", ");
    (!words.is_empty()).then_some(words)
}

pub fn mark(Mark { name, at, cover: its }: &Mark) -> String {
    let cover = its.and_then(cover).map(|cover| format!(", {cover}"));
    format!("**{}** at {at}{}", Literal(name), cover.unwrap_or_default())
}

pub fn event(event: &MapEvent) -> String {
    match event {
        MapEvent::Placed { who, at, cover } => {
            let place = whereabouts(at.as_ref(), *cover).unwrap_or("in the open".to_owned());
            format!("{} {place}.", subject(who, "is", "are"))
        }
        MapEvent::TakenOff(who) => format!("{} off the map.", subject(who, "is", "are")),
        MapEvent::Marked(one) => format!("On the map: {}.", mark(one)),
        MapEvent::MarkRemoved(name) => format!("{} is off the map.", Literal(name)),
        MapEvent::Background(Some(width)) => format!("The map has a background, {width} m wide."),
        MapEvent::Background(None) => "The map has no background now.".to_owned(),
    }
}

pub fn refusal(why: &MapRefusal) -> String {
    match why {
        MapRefusal::BadPlace(text, BadPoint::Unreadable) => format!(
            "I can’t find {} on the map. Give a square such as C4, metres such as 20m, or the name of a mark or of someone who is on it.",
            echo(text)
        ),
        MapRefusal::BadPlace(text, BadPoint::TooFar) => {
            format!("{} is off the map, which ends {FARTHEST} m from A1.", echo(text))
        }
        MapRefusal::Unplaced(who) => {
            format!(
                "{} isn’t on the map. **Map**, in `/play`, or `/map place` puts them there.",
                Literal(who)
            )
        }
        MapRefusal::NeedsPlace(name) => format!("Say where {} is, with `at`.", Literal(name)),
        MapRefusal::Empty => {
            "Nothing is on this channel’s map. `/map place` puts someone there.".to_owned()
        }
        MapRefusal::BadWidth(text) => format!(
            "I can’t use {} as a width. Give the metres across the picture, from {} to {}.",
            echo(text),
            MAP_WIDTHS.start(),
            MAP_WIDTHS.end()
        ),
        MapRefusal::BadPicture(BadPicture::Unreadable) => {
            "I can’t read that file as a picture. Attach a whole PNG, JPEG or WebP.".to_owned()
        }
        MapRefusal::BadPicture(BadPicture::TooManyPixels(width, height)) => format!(
            "That picture is {width} by {height}, and the limit is {} million pixels. Make it smaller.",
            MOST_PIXELS / 1_000_000
        ),
        MapRefusal::NoBackground => "That map has no background. Attach one as `file`.".to_owned(),
    }
}

/// `/map show`.
pub fn show<G: Words>(view: View<G>) -> Result<Message, Refusal> {
    let drawing = drawing(view.campaign, view.channel, view.is_gm()).ok_or(MapRefusal::Empty)?;
    let body = pages(&lines(view), "\n", LONGEST_CARD);
    Ok(Message::card("Map", body.into_iter().next().unwrap_or_default()).with_map(Some(drawing)))
}

/// What the picture leaves unsaid: what each mark is good for, and who is not on it.
pub fn lines<G: Words>(view: View<G>) -> Vec<String> {
    let fighters = view.fight_id().into_iter().flat_map(|fight| view.campaign.combatants(fight));
    let unplaced = view::names(fighters.filter(|one| {
        one.position.at.is_none() && !one.hidden && map::is_in_use(view.campaign, view.channel)
    }));
    let unplaced = unplaced.first().map(|_| format!("Not on the map: {}.", text::names(&unplaced)));
    chain!(map::marks_in(view.campaign, view.channel).iter().map(mark), unplaced).collect()
}

/// A channel's map if it has one, and otherwise the ranges of its dogfight or chase.
pub fn drawing<G: Words>(
    campaign: &Campaign<G>,
    channel: ChannelId,
    for_gm: bool,
) -> Option<Drawing> {
    let (fight, ground) = (campaign.fight_in(channel), campaign.maps.get(&channel));
    let seen = map::placed(campaign, channel).filter(|(one, _)| for_gm || !one.hidden);
    let seen = seen.take(MOST_TOKENS).collect_vec();
    if seen.is_empty() && ground.is_none() {
        return G::range_chart(Board { campaign, fight: fight?, for_gm });
    }
    let target = |spot: &Spot| match *spot {
        Spot::Point(point) => Some(Target::Ground(point)),
        Spot::Character(id) => seen.iter().position(|(one, _)| one.id == id).map(Target::Token),
    };
    let tokens = seen.iter().map(|&(one, at)| {
        let trace = &one.position.trace;
        let trace = fight
            .is_some_and(|fight| trace.round >= fight.round.saturating_sub(1))
            .then_some(trace);
        let shots = trace.into_iter().flat_map(|trace| &trace.shots).filter_map(target).collect();
        Token { at, came_from: trace.and_then(|trace| trace.from), shots, ..token(campaign, one) }
    });
    let marks = map::marks_in(campaign, channel).iter().map(|Mark { name, at, cover: its }| {
        Landmark { name: name.clone(), at: *at, gives_cover: its.and_then(cover).is_some() }
    });
    let background = ground.and_then(|map| map.background);
    let background =
        background.and_then(|its| Some((campaign.pictures.get(&its.picture)?.clone(), its.width)));
    let (tokens, marks) = (tokens.collect_vec(), marks.collect_vec());
    let places = chain!(
        tokens.iter().map(|one| format!("{} at {}{}", one.name, one.at, wound(one.wound))),
        marks.iter().map(|one| format!("{} at {}", one.name, one.at)),
    );
    Some(Drawing {
        alt: format!("Map. {}", places.format("; ")),
        tokens,
        marks,
        background,
        headings: Vec::new(),
    })
}

/// At A1, until the caller says otherwise.
pub fn token<G: Words>(campaign: &Campaign<G>, one: &Character<G>) -> Token {
    Token {
        name: one.name.clone(),
        group: one.group.clone().map(|group| (group.name, group.number)),
        side: side(&one.side),
        wound: match G::severity(campaign, one) {
            Severity::Unhurt => Wound::None,
            Severity::Stunned => Wound::Stunned,
            Severity::Wounded => Wound::Wounded,
            Severity::Incapacitated | Severity::Dying => Wound::Down,
        },
        is_hidden: one.hidden,
        ..Token::default()
    }
}

pub fn side(name: &str) -> Side {
    match name {
        PLAYERS => Side::Players,
        ENEMY => Side::Enemy,
        _ => Side::Other,
    }
}

fn wound(wound: Wound) -> &'static str {
    match wound {
        Wound::None => "",
        Wound::Stunned => ", stunned",
        Wound::Wounded => ", hurt",
        Wound::Down => ", down",
    }
}
