//! The pinned message that shows a fight at a glance.

use itertools::Itertools;

use super::{
    Button, Message, Style, Verb,
    d6::{questions, sheet, ships::battle},
    message::{LONGEST_CARD, pages},
    sights,
    text::{self, Literal, capitalised},
};
use crate::{
    game::{Board, state::*},
    rules::d6::{Condition, Occupation, WoundLevel},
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
            state(one, board.fight).skip(one.sheet.condition.is_sound().into()).collect()
        }));
        let members = board.combatants.iter().filter(|one| one.side == *side);
        lines.extend(roll_call(&members.copied().collect_vec(), board.fight));
    }
    if lines.is_empty() {
        lines.push("Nobody is in sight.".to_owned());
    }
    lines
}

/// A line for each character, and one for all of a group who are in the same state.
fn roll_call(members: &[&Character], fight: &Fight) -> Vec<String> {
    let mut rows: Vec<(Option<&str>, String, Condition, Vec<&str>)> = Vec::new();
    for one in members {
        let (group, state) =
            (one.group.as_ref().map(|group| group.name.as_str()), state(one, fight).join(" · "));
        match rows.iter_mut().find(|row| group.is_some() && (row.0, &row.1) == (group, &state)) {
            Some(row) => row.3.push(&one.name),
            None => rows.push((group, state, one.sheet.condition, vec![&one.name])),
        }
    }
    let line = |(_, state, condition, names): (_, String, Condition, Vec<&str>)| {
        format!("{} {}: {state}", mark(condition), text::runs(&names).join(", "))
    };
    rows.into_iter().map(line).collect()
}

/// Their condition comes first.
fn state(one: &Character, fight: &Fight) -> impl Iterator<Item = String> + use<> {
    let (sheet, turn) = (&one.sheet, &one.sheet.turn);
    let progress = match turn.actions_left() {
        _ if !sheet.condition.can_act() => None,
        _ if turn.lost => Some("out for this round".to_owned()),
        _ if one.plan.ready => Some("ready".to_owned()),
        _ if fight.is_playing() => None,
        _ if turn.occupation == Some(Occupation::Aiming) => Some("aiming".to_owned()),
        None => None,
        Some(0) => Some("has acted".to_owned()),
        Some(left) => Some(format!("{} left", text::count(left, "action"))),
    };
    let force = sheet.trusts_the_force().then(|| "Force Point".to_owned());
    let balance = turn.off_balance.then(|| "off balance".to_owned());
    let powers = sheet.spirit.kept_up.iter().map(|kept| Literal(&kept.power)).join(", ");
    let powers = (one.is_player() && !powers.is_empty()).then_some(powers);
    let hidden = one.hidden.then(|| "hidden".to_owned());
    [Some(sheet::status(sheet.condition)), force, powers, balance, hidden, progress]
        .into_iter()
        .flatten()
}

fn mark(condition: Condition) -> char {
    match condition.level() {
        WoundLevel::Dead => '💀',
        _ if !condition.can_act() => '🔴',
        WoundLevel::Healthy => '🟢',
        WoundLevel::Stunned => '🟡',
        _ => '🟠',
    }
}
