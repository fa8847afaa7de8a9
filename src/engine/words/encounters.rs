//! Encounters and their odds, which only GMs read.

use itertools::{Itertools, chain};

use super::{Words, listings, map};
use crate::engine::View;
use crate::engine::buttons::{ButtonVerb, Verb};
use crate::engine::encounters::odds::{self, MOST_ROUNDS, Odds, TRIALS};
use crate::engine::encounters::{self, EncounterEvent, EncounterRefusal};
use crate::engine::game::Severity;
use crate::engine::map::Location;
use crate::engine::query::Listing;
use crate::engine::state::{Encounter, Recipe};
use crate::engine::tap::{ENCOUNTER, Key, Shortcut, Tap};
use crate::ids::CampaignId;
use crate::rules::map::Cover;
use crate::text::chart::percent;
use crate::text::map::Drawing;
use crate::text::message::{LONGEST_CARD, pages};
use crate::text::names::Named;
use crate::text::{self, Button, Literal, Message, Style, block, count, small};

const ASSUMED: &str = "It assumes the party as it is now, nobody hidden, and Auto on both sides: one plain \
    attack a round, with no grenades, powers, healing or retreat. Killed includes the dying.";

pub fn event(event: &EncounterEvent) -> String {
    match event {
        EncounterEvent::Kept(encounter) => block(Literal(&encounter.name), lines(encounter)),
        EncounterEvent::Removed(name) => format!("Removed the encounter {}.", Literal(name)),
        EncounterEvent::Opened(text) => quoted(text),
    }
}

pub fn refusal(why: &EncounterRefusal) -> String {
    match why {
        EncounterRefusal::NoneYet => {
            "You have no encounter of your own yet. Name one, or make one with `/encounter new`."
                .to_owned()
        }
        EncounterRefusal::Empty(name) => {
            format!("{} has nobody in it yet. `/encounter add` fills it.", Literal(name))
        }
        EncounterRefusal::InAPack(name) => {
            format!("{} is a part of a pack, and stays for as long as that does.", Literal(name))
        }
        EncounterRefusal::NoParty => {
            "There is no hero who could fight it. Each player makes one with `/play`.".to_owned()
        }
        EncounterRefusal::NoEnemy(name) => {
            format!("{} has no enemy in it, so there is no fight to play.", Literal(name))
        }
    }
}

/// It leads to the encounter's screen of the panel.
pub fn opener(campaign: CampaignId, encounter: &Encounter) -> Button {
    let path = vec![Shortcut::Encounters.key(), Key::in_menu(ENCOUNTER, &encounter.name)];
    Tap { path, ..Tap::default() }.button(campaign, "Open", Style::Plain)
}

pub fn lines(encounter @ Encounter { text, party, npcs, map, .. }: &Encounter) -> Vec<String> {
    let party = encounter
        .uses_a_map()
        .then(|| format!("The party starts at {}", party.unwrap_or_default()));
    let npcs = npcs
        .iter()
        .map(|one| recipe(encounter, one))
        .pad_using(1, |_| "Nobody is in it yet.".to_owned());
    let marks = map.marks.first().map(|_| map.marks.iter().map(map::mark).join(" · "));
    let background = map.background.map(|its| format!("A background, {} m wide", its.width));
    chain!(text.as_deref().map(quoted), npcs, party, marks, background).collect()
}

/// `Sentry ×3, Boss`, as plain text.
pub fn cast(encounter: &Encounter) -> String {
    encounter.npcs.iter().map(counted).pad_using(1, |_| "nobody yet".to_owned()).join(", ")
}

pub fn counted(recipe: &Recipe) -> String {
    let count = recipe.count.filter(|&count| count > 1).map(|count| format!(" ×{count}"));
    recipe.name().to_owned() + &count.unwrap_or_default()
}

/// As it will be when it starts.
pub fn preview<G: Words>(view: View<G>, encounter: &Encounter) -> Option<Drawing> {
    let staged = odds::staged(view, encounter).ok().filter(|_| encounter.uses_a_map())?;
    map::drawing(&staged, view.channel, true)
}

pub fn list<G: Words>(view: View<G>, page: usize) -> Message {
    let catalog = view.campaign.catalog();
    let line = |one: &Encounter| format!("**{}** {}", Literal(&one.name), Literal(&cast(one)));
    let lines = encounters::all(view, &catalog).into_iter().map(line).collect_vec();
    let turn = |page| Verb::Page(Listing::Encounters, page).of(view.campaign.id);
    let mut list = listings::list(
        "Encounters",
        &lines,
        "No encounters yet. `/encounter new` makes one.",
        page,
        turn,
    );
    list.buttons.push(Shortcut::Encounters.button(view.campaign.id, None));
    list
}

pub fn odds(odds @ Odds { encounter, heroes, trials }: &Odds) -> Message {
    let [won, lost, undecided] =
        [Some(true), Some(false), None].map(|end| odds.share(|trial| trial.is_won == end));
    let why = if undecided > 0.5 { ": the sides can hardly reach or hurt each other" } else { "" };
    let undecided = (undecided > 0.0).then(|| {
        format!(", and {} are undecided after {MOST_ROUNDS} rounds{why}", percent(undecided))
    });
    let rounds = trials.iter().map(|trial| trial.rounds).sorted().collect_vec();
    let [few, usual, many] = [1, 10, 19].map(|twentieths| rounds[rounds.len() * twentieths / 20]);
    let fates = [
        (Severity::Wounded, "wounded"),
        (Severity::Incapacitated, "incapacitated"),
        (Severity::Dying, "killed"),
    ];
    let hero = |(nth, name): (usize, &String)| {
        let chance = |(fate, word)| {
            format!("{word} {}", percent(odds.share(|trial| trial.fates[nth] == fate)))
        };
        format!("**{}**: {}", Literal(name), fates.map(chance).join(" · "))
    };
    let cut = (trials.len() < TRIALS).then_some(", since each takes long to play");
    let result = [
        format!(
            "**The party wins {}** of the time, and loses {}{}.",
            percent(won),
            percent(lost),
            undecided.unwrap_or_default()
        ),
        format!(
            "It takes about {}, and {few} to {many} rounds in nine fights of ten.",
            count(usual, "round")
        ),
    ];
    let method = format!(
        "From {}{}. The margin of error is {:.1} points, 19 times in 20.",
        count(trials.len() as i64, "fight"),
        cut.unwrap_or_default(),
        100.0 * odds.margin()
    );
    let notes = [&method, ASSUMED].map(small).join("\n");
    let heroes = chain!(result, heroes.iter().enumerate().map(hero)).collect_vec();
    let first = pages(&heroes, "\n", LONGEST_CARD - 2 * notes.len()).swap_remove(0);
    Message::card(format!("Odds: {}", Literal(encounter)), format!("{first}\n{notes}"))
}

fn recipe(encounter: &Encounter, recipe: &Recipe) -> String {
    let Recipe { kind, name, stats, side, hidden, role, at, cover, .. } = recipe;
    let mark = at.and_then(|at| encounter.map.mark_at(at));
    let at = at.map(|point| Location { point, mark: mark.map(|mark| mark.name.clone()) });
    let cover = cover.or(mark.and_then(|mark| mark.cover)).unwrap_or(Cover::None);
    let stats = stats.as_deref().map(|stats| text::message::shortened(stats, 60));
    let given = chain!(name.as_ref().map(|_| kind), role, side, &stats)
        .map(|text| Literal(text).to_string());
    let about =
        chain!(given, hidden.then(|| "hidden".to_owned()), map::whereabouts(at.as_ref(), cover));
    chain!([Literal(&counted(recipe)).to_string()], about).join(" · ")
}

fn quoted(text: &str) -> String {
    text.lines()
        .filter(|line| !line.trim().is_empty())
        .map(|line| format!("> {}", Literal(line.trim())))
        .join("\n")
}
