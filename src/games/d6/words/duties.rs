//! The D6 game's part of `/inbox`.

use crate::engine::state::Station;
use crate::engine::words::inbox;
use crate::games::d6::state::{Ask, crews};
use crate::games::d6::{Campaign, Character, Fight, View};
use crate::text::{self, Literal, count};

pub fn how_to_declare(campaign: &Campaign, one: &Character) -> &'static str {
    match crews::ship_flown_by(campaign, one).and(one.station()) {
        _ if crews::chase_of(campaign, one).is_some() => {
            "go on with `/chase next`, after any `/chase move` or `/attack`"
        }
        Some(Station::Pilot | Station::Copilot) => {
            "declare, with `/dogfight move` or `/dogfight fire`"
        }
        Some(Station::Gunner) => "declare, with `/dogfight fire`, or else `/combat ready`",
        Some(Station::Astrogator) => "declare, with `/ship jump`, or else `/combat ready`",
        Some(Station::Shields | Station::Passenger) | None => inbox::DECLARE,
    }
}

pub fn questions(view: View, fight: &Fight) -> Vec<String> {
    let line = |ask: &Ask| {
        let who = view.campaign.character(ask.who).filter(|one| view.plays(one))?;
        let choices = text::or(ask.choices.iter().copied().map(super::questions::label));
        Some(format!("{}: {choices}, with the buttons or `/answer`", Literal(&who.name)))
    };
    fight.encounter.questions().flat_map(|question| &question.asks).filter_map(line).collect()
}

pub fn rulings(view: View, fight: &Fight) -> Vec<String> {
    let asked = fight.encounter.extra_actions.len() as i64;
    let allow = (asked > 0)
        .then(|| format!("{} to judge, with `/combat allow`", count(asked, "extra action")));
    let doomed =
        view.campaign.ships_in(fight.id).filter(|ship| ship.extra.pending_deaths.is_some());
    let confirm = doomed.map(|ship| {
        format!("{}: deaths aboard to confirm or spare, with the buttons", Literal(&ship.name))
    });
    allow.into_iter().chain(confirm).filter(|_| view.is_gm()).collect()
}
