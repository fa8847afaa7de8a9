//! Answers to queries. Those that can grow long turn pages.

use itertools::Itertools;

use super::{
    Button, Message, Style, Verb, character,
    d6::{career, ships},
    inbox,
    message::{LONGEST_CHOICE, length, pages, shortened},
    plans, simple,
    text::{self, Literal, block},
    tracker,
};
use crate::{
    game::{Listing, Sight, Suggestion, state::*},
    rules::{
        System,
        d6::{Distance, Range},
    },
};

/// About two screens of a phone.
const PAGE: usize = 2000;

pub fn sight(sight: &Sight, seen: &Campaign, page: usize) -> Vec<Message> {
    let campaign = seen.id;
    let paged = |listing, title: String, pages: Vec<String>| {
        turn_to(page, &pages, title, listing, campaign)
    };
    vec![match sight {
        Sight::Sheet(one, orders) => {
            let sections = pages(&character::sections(one, *orders), "\n\n", PAGE);
            paged(Listing::Sheet(one.id), Literal(&one.name).to_string(), sections)
        }
        Sight::Orders(all) => {
            let blocks = all.chunk_by(|a, b| a.1 == b.1).map(|alike| {
                let who = alike.iter().map(|(one, _)| &one.name).collect_vec();
                block(
                    format!("Orders for {}", text::names(&who)),
                    character::orders(alike[0].1, alike[0].0.sheet.system()),
                )
            });
            return Message::split(&blocks.collect_vec());
        }
        Sight::Settings(all) => {
            let lines = settings(all).into_iter().chain([gms(all.gms.iter().copied())]);
            Message::text(block(Literal(&all.name), lines))
        }
        Sight::Export(one) => return super::transfer::exported_character(one),
        Sight::Found(found) => return super::d6::lookup::found(found),
        Sight::Entries(all) => return all.iter().map(simple::guide::entry).collect(),
        Sight::Chances(chances) => simple::odds::chances(chances),
        Sight::Guide(guide) => {
            let mut messages = Message::split(&[simple::guide::prompt(guide)]);
            messages
                .last_mut()
                .into_iter()
                .for_each(|last| last.buttons = simple::guide::buttons(guide, seen));
            return messages;
        }
        Sight::Forecast(forecast) => super::d6::odds::forecast(forecast),
        Sight::Packs(files) => return super::transfer::packs(files),
        Sight::Ledger(all) => return career::ledger(all),
        Sight::Inbox(all) => return inbox::inbox(all),
        Sight::Auto { fight, plans: all, awaits_npcs } => {
            return plans::auto(fight, all, *awaits_npcs, campaign);
        }
        Sight::Deletion => super::privacy::deletion(seen),
        Sight::Gms(all) => Message::text(gms(all.gms.iter().copied())),
        Sight::Players(all) if all.is_empty() => {
            Message::text("No characters yet. `/character new` makes one.")
        }
        Sight::Players(all) => {
            let lines = all
                .iter()
                .sorted_by_key(|one| (one.retired, !one.active))
                .map(|one| player_line(one));
            paged(
                Listing::Players,
                "Characters".to_owned(),
                pages(&lines.collect_vec(), "\n", PAGE),
            )
        }
        Sight::Npcs(all) if all.is_empty() => Message::text("No NPCs yet. `/npc add` makes some."),
        Sight::Npcs(all) => {
            paged(Listing::Npcs, "NPCs".to_owned(), pages(&npc_lines(all), "\n", PAGE))
        }
        Sight::Ship(one) => {
            let sections = pages(&ships::sheet::sections(one), "\n\n", PAGE);
            paged(Listing::Ship(one.ship.id), Literal(&one.ship.name).to_string(), sections)
        }
        Sight::Ships(all) if all.is_empty() => {
            Message::text("No ships yet. `/ship add` makes one.")
        }
        Sight::Ships(all) => {
            paged(Listing::Ships, "Ships".to_owned(), pages(&ships::sheet::list(all), "\n", PAGE))
        }
        Sight::Fight(board) => {
            let lines = pages(&tracker::lines(board), "\n", PAGE);
            let mut message = paged(Listing::Fight(board.fight.id), tracker::title(board), lines);
            message.buttons.extend(tracker::buttons(board, campaign));
            message
        }
    }]
}

fn turn_to(
    page: usize,
    pages: &[String],
    title: String,
    listing: Listing,
    campaign: CampaignId,
) -> Message {
    let last = pages.len().saturating_sub(1);
    let page = page.min(last);
    let title = if last == 0 { title } else { format!("{title} ({} of {})", page + 1, last + 1) };
    let turns =
        [(page.checked_sub(1), "Back"), (Some(page + 1).filter(|&next| next <= last), "More")];
    let buttons = turns.into_iter().filter_map(|(page, label)| {
        Some(Button::new(Verb::Page(listing, page?).of(campaign), label, Style::Plain))
    });
    Message {
        buttons: buttons.collect(),
        ..Message::card(title, pages.get(page).cloned().unwrap_or_default())
    }
}

fn player_line(one: &Character) -> String {
    let state = match (one.retired, one.active) {
        (true, _) => "retired".to_owned(),
        (false, true) => format!("active, {}", character::status(one)),
        (false, false) => character::status(one),
    };
    let player = one.owner.map(text::user).unwrap_or_default();
    format!("**{}** ({}) {player}: {state}", Literal(&one.name), Literal(&one.kind))
}

fn npc_lines(npcs: &[&Character]) -> Vec<String> {
    let about = |one: &Character| {
        format!(
            "({}; {}): {}",
            Literal(&one.kind),
            character::npc_traits(one),
            character::status(one)
        )
    };
    let alike =
        npcs.chunk_by(|a, b| a.group.is_some() && b.group.is_some() && about(a) == about(b));
    let line = |alike: &[&Character]| {
        format!(
            "**{}** {}",
            text::names(&alike.iter().map(|one| &one.name).collect_vec()),
            about(alike[0])
        )
    };
    alike.map(line).collect()
}

pub fn settings(settings: &Settings) -> Vec<String> {
    let switch = |on| if on { "on" } else { "off" };
    let own = match settings.system {
        System::D6 => vec![
            format!("Wild Die: {}", switch(settings.wild_die)),
            format!("Ammunition: {}", switch(settings.ammunition)),
            format!("Lightsaber duels: {}", switch(settings.duels)),
            format!("Ship components: {}", switch(settings.components)),
            format!("Learned powers: {}", switch(settings.learned_powers)),
            format!("Day {}, adventure {}", settings.day, settings.adventure),
        ],
        System::D20 => vec![format!("Day {}", settings.day)],
        System::Coldlancer => vec![
            format!("Healing: {} Endurance a point", settings.healing_rate),
            format!("Lightning: {} Endurance a point", settings.lightning_rate),
            format!("Day {}", settings.day),
        ],
    };
    let shared = vec![
        format!("Rules: {}", text::game(settings.system)),
        format!("Pace: {}, so new fights are {}", settings.pace, settings.usual_mode()),
        format!("Deadline: {}", settings.period().map_or("none".to_owned(), period)),
        format!("NPC dice: {}", settings.npc_dice),
    ];
    [shared, own].concat()
}

fn period(seconds: u64) -> String {
    match (u32::try_from(seconds / 3600), seconds % 3600) {
        (Ok(hours @ ..=72), 0) => text::count(hours, "hour"),
        _ => humantime::format_duration(std::time::Duration::from_secs(seconds)).to_string(),
    }
}

pub fn gms(gms: impl ExactSizeIterator<Item = Gm>) -> String {
    match gms.len() {
        0 => "GMs: whoever has Manage Server, until `/campaign gm` names someone.".to_owned(),
        _ => format!(
            "GMs: {}. Manage Server alone does not make a GM.",
            text::and(gms.map(text::gm))
        ),
    }
}

pub fn distance(distance: Distance) -> String {
    match distance {
        Distance::Band(Range::PointBlank) => "point-blank".to_owned(),
        Distance::Band(band) => format!("{band} range"),
        Distance::Metres(metres) => format!("{metres:.0} m"),
    }
}

/// A label and a value, unless the value is too long for Discord to carry.
pub fn suggestion(Suggestion { value, hint }: Suggestion) -> Option<(String, String)> {
    let label = hint.map_or_else(|| value.clone(), |hint| format!("{value} · {hint}"));
    (length(&value) <= LONGEST_CHOICE).then(|| (shortened(&label, LONGEST_CHOICE), value))
}
