//! The pinned message that shows a fight at a glance.

use itertools::Itertools;

use super::{
    Button, Message, Style, Verb,
    d6::{
        questions,
        ships::battle,
        tracker::{mark, state},
    },
    message::{LONGEST_CARD, pages},
    sights, simple,
    text::{self, Literal, capitalised},
};
use crate::{
    game::{Board, state::*},
    rules::{Sheet, System},
};

const OVERFLOW: &str = "\n… and more: `/combat status` shows everyone.";

/// The tracker as the players may see it. `None` once the fight is over.
pub fn of(campaign: &Campaign, fight: FightId) -> Option<Message> {
    let board = Board::new(campaign, campaign.fights.get(&fight)?, false);
    let mut pages = pages(&lines(&board), "\n", LONGEST_CARD - OVERFLOW.len()).into_iter();
    let body = pages.next().unwrap_or_default() + pages.next().map_or("", |_| OVERFLOW);
    Some(Message { buttons: buttons(&board, campaign.id), ..Message::card(title(&board), body) })
}

pub fn closed() -> Message {
    Message::card("Fight over", "`/log` tells how it went.")
}

pub(super) fn title(board: &Board) -> String {
    let Fight { round, range, ref chase, .. } = *board.fight;
    match chase {
        Some(_) => format!("Chase · round {round}"),
        None if board.settings.system != System::D6 => format!("Round {round}"),
        None if board.combatants.is_empty() && !board.ships.is_empty() => {
            format!("Dogfight · round {round}")
        }
        None => format!("Round {round} · {}", sights::distance(range)),
    }
}

pub(super) fn buttons(board: &Board, campaign: CampaignId) -> Vec<Button> {
    let Fight { id, round, .. } = *board.fight;
    let verbs = [(Verb::Auto(id, round), "Auto"), (Verb::NextRound(id, round), "Next round")];
    verbs.map(|(verb, label)| Button::new(verb.of(campaign), label, Style::Plain)).into()
}

/// Who is awaited comes first, where no crowd can push it out of sight.
pub(super) fn lines(board: &Board) -> Vec<String> {
    let dilemmas = board.inquiries.iter().flat_map(|inquiry| &inquiry.dilemmas);
    let awaited = dilemmas.map(|one| {
        let choices =
            text::or(one.choices.iter().map(|(choice, _)| *choice).sorted().map(questions::label));
        format!("⏳ Waiting for {}: {choices}", Literal(&one.who))
    });
    let mut lines = awaited.unique().collect_vec();
    let (players, npcs): (Vec<&Character>, Vec<_>) =
        board.undeclared.iter().partition(|one| one.is_player());
    let mut undeclared = text::runs(&players.iter().map(|one| &one.name).collect_vec());
    undeclared.extend(npcs.first().map(|_| "the GM".to_owned()));
    let is_waiting = !(lines.is_empty() && undeclared.is_empty());
    lines.extend(
        (!undeclared.is_empty()).then(|| format!("⏳ To declare: {}", text::and(undeclared))),
    );
    lines.extend(
        board.fight.pleas.first().map(|_| "⏳ Waiting for the GM to allow an action".to_owned()),
    );
    lines.extend(
        board
            .deadline
            .filter(|_| is_waiting)
            .map(|deadline| format!("Until {}", text::time(deadline))),
    );
    lines.extend(board.fight.paused.then(|| "⏸ The clock is paused".to_owned()));

    if !board.bearings.is_empty() {
        lines.push("**Ranges**".to_owned());
        lines.extend(battle::ranges(&board.bearings));
    }
    let sides = board
        .ships
        .iter()
        .map(|one| &one.ship.side)
        .chain(board.combatants.iter().map(|one| &one.side));
    for side in sides.unique().sorted_by_key(|&side| side != PLAYERS) {
        lines.push(format!("**{}**", Literal(&capitalised(side))));
        let ships = board.ships.iter().filter(|one| one.ship.side == *side);
        lines.extend(battle::roll_call(&ships.collect_vec(), |one| {
            state(one, board.fight).skip(one.sheet.d6().condition.is_sound().into()).collect()
        }));
        let members = board.combatants.iter().filter(|one| one.side == *side);
        lines.extend(roll_call(&members.copied().collect_vec(), board));
    }
    if lines.is_empty() {
        lines.push("Nobody is in sight.".to_owned());
    }
    lines
}

/// A line for each character, and one for all of a group who are in the same state.
fn roll_call(members: &[&Character], board: &Board) -> Vec<String> {
    let mut rows: Vec<(Option<&str>, String, char, Vec<&str>)> = Vec::new();
    for one in members {
        let group = one.group.as_ref().map(|group| group.name.as_str());
        let (mark, state) = match &one.sheet {
            Sheet::D6(sheet) => (mark(sheet.condition), state(one, board.fight).join(" · ")),
            _ => simple::sheet::on_tracker(one, board),
        };
        match rows.iter_mut().find(|row| group.is_some() && (row.0, &row.1) == (group, &state)) {
            Some(row) => row.3.push(&one.name),
            None => rows.push((group, state, mark, vec![&one.name])),
        }
    }
    let line = |(_, state, mark, names): (_, String, char, Vec<&str>)| {
        format!("{mark} {}: {state}", text::runs(&names).join(", "))
    };
    rows.into_iter().map(line).collect()
}
