//! Repairs, and what is left of them.

use crate::engine::words::dice::Reader;
use crate::games::d6::results::Rolled;
use crate::rules::d6::ship::{Component, Grade, Repair};
use crate::rules::dice::Difficulty;
use crate::text::{Literal, block};

pub fn repaired(
    ship: &str,
    rolls: &[Rolled],
    difficulty: &Difficulty,
    unfinished: Option<&Repair>,
    reader: Reader,
) -> String {
    let result = if unfinished.is_some() { "needs more work" } else { "is repaired" };
    let lines = rolls.iter().map(|rolled| {
        format!("{}: {}", Literal(&rolled.who), reader.roll_against(rolled, Some(difficulty)))
    });
    block(format!("{} {result}", Literal(ship)), lines.chain(unfinished.map(remaining)))
}

pub fn remaining(repair: &Repair) -> String {
    let next = match repair.next_day() {
        Some(day) => format!("The next is on day {day}."),
        None if repair.at_facility => "It is beyond repair.".to_owned(),
        None => "Only a repair facility can go on: `/ship repair facility:true`.".to_owned(),
    };
    format!(
        "Difficulty {} is left after try {} of {}. {next}",
        repair.left(),
        repair.tries,
        Repair::TRIES
    )
}

pub fn deionized(
    ship: &str,
    rolled: &Rolled,
    difficulty: &Difficulty,
    left: i32,
    reader: Reader,
) -> String {
    let result =
        if rolled.roll.reaches(difficulty.total()) { "clears 1D of" } else { "fails to clear" };
    let left = (left > 0).then(|| format!("The ship is at −{left}D."));
    block(
        format!("{} {result} {}’s ionization", Literal(&rolled.who), Literal(ship)),
        [reader.roll_against(rolled, Some(difficulty))].into_iter().chain(left),
    )
}

pub fn mended(
    ship: &str,
    component: Component,
    grade: Option<Grade>,
    rolled: Option<&(Rolled, Difficulty)>,
    bill: String,
    reader: Reader,
) -> String {
    let has_failed =
        rolled.is_some_and(|(rolled, difficulty)| !rolled.roll.reaches(difficulty.total()));
    let state = match grade {
        None => "repaired".to_owned(),
        Some(grade) if has_failed => format!("still {grade}"),
        Some(grade) => format!("now only {grade}"),
    };
    let roll = rolled.map(|(rolled, difficulty)| reader.roll_against(rolled, Some(difficulty)));
    block(format!("{}’s {component}: {state}", Literal(ship)), roll.into_iter().chain([bill]))
}
