//! The D6 game's part of `/inbox`.

use crate::games::d6::state::Ask;
use crate::games::d6::{Fight, View};
use crate::text::{self, Literal, count};

pub fn questions(view: View, fight: &Fight) -> Vec<String> {
    let line = |ask: &Ask| {
        let who = view.campaign.character(ask.who).filter(|one| view.plays(one))?;
        let choices = text::or(ask.choices.iter().copied().map(super::questions::label));
        Some(format!("{}: {choices}, with the buttons or `/answer`", Literal(&who.name)))
    };
    fight.extra.questions().flat_map(|question| &question.asks).filter_map(line).collect()
}

pub fn rulings(view: View, fight: &Fight) -> Vec<String> {
    let asked = fight.extra.extra_actions.len() as i64;
    let allow = (asked > 0)
        .then(|| format!("{} to judge, with `/combat allow`", count(asked, "extra action")));
    let doomed =
        view.campaign.ships_in(fight.id).filter(|ship| ship.extra.pending_deaths.is_some());
    let confirm = doomed.map(|ship| {
        format!("{}: deaths aboard to confirm or spare, with the buttons", Literal(&ship.name))
    });
    allow.into_iter().chain(confirm).filter(|_| view.is_gm()).collect()
}
