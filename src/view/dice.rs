//! The arithmetic of a roll, on one line.

use std::fmt::Write;

use itertools::Itertools;

use super::text::{Literal, capitalised, noted};
use crate::{
    game::Rolled,
    rules::dice::{DieCode, Difficulty, Faces, Handful, Pool},
};

/// Who is reading, which decides whether veiled dice are shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reader {
    Anyone,
    Gm,
}

impl Reader {
    /// `Blaster 5D+1 −1D wounded → 4D+1: 6 5 5 6 +1 = 23`
    pub fn roll(self, rolled @ Rolled { roll, .. }: &Rolled) -> String {
        if self.is_kept_from(rolled) {
            let name =
                capitalised(if roll.pool.name.is_empty() { "total" } else { &roll.pool.name });
            return format!("{} {}", Literal(&name), roll.total());
        }
        let mut line = pool(&roll.pool);
        if !roll.was_made() {
            return line + ": no dice to roll";
        }
        let _ = write!(line, ": {}", faces(&roll.faces, roll.pool.code().pips));
        for die in &roll.bought {
            let _ = write!(line, " +{die} Skill Point");
        }
        let _ = write!(line, " = {}", roll.total());
        if let Some(total) = roll.after_mishap() {
            let _ = write!(line, " (⚠ Wild Die 1: {total} without it and the highest die)");
        }
        line
    }

    pub fn is_kept_from(self, rolled: &Rolled) -> bool {
        rolled.veiled && self != Self::Gm
    }

    pub fn roll_against(self, rolled: &Rolled, target: Option<&Difficulty>) -> String {
        self.roll(rolled) + &against(target)
    }
}

pub fn pool(pool: &Pool) -> String {
    let mut line =
        format!("{} {}", Literal(&capitalised(&pool.name)), pool.base).trim_start().to_owned();
    if pool.doubled {
        line += " ×2 Force Point";
    }
    for (amount, reason) in &pool.modifiers {
        let _ = write!(line, " {amount:+} {}", Literal(reason));
    }
    if pool.doubled || !pool.modifiers.is_empty() {
        let _ = write!(line, " → {}", pool.code());
    }
    line
}

pub fn faces(faces: &Faces, pips: i32) -> String {
    let wild =
        (!faces.wild.is_empty()).then(|| format!("(wild {})", faces.wild.iter().format(" ")));
    let pips = (pips != 0).then(|| DieCode::new(0, pips).to_string());
    wild.into_iter().chain(faces.plain.iter().map(u16::to_string)).chain(pips).join(" ")
}

pub fn no_wild_die(handful: &Handful) -> String {
    let count = handful.dice.iter().map(|&(count, _)| i32::from(count)).sum();
    format!("Ordinary dice have no Wild Die. `{}` has one.", DieCode::new(count, handful.bonus))
}

pub fn against(target: Option<&Difficulty>) -> String {
    target.map_or_else(String::new, |target| format!(", against {}", difficulty(target)))
}

/// `10 short range + 9 dodge = 19`
pub fn difficulty(difficulty: &Difficulty) -> String {
    let mut line = String::new();
    for (number, reason) in &difficulty.parts {
        let sign = match (line.is_empty(), *number < 0) {
            (_, true) => " − ",
            (true, false) => "",
            (false, false) => " + ",
        };
        line += format!("{sign}{} {}", number.abs(), Literal(reason)).trim_end();
    }
    if difficulty.parts.len() > 1 {
        let _ = write!(line, " = {}", difficulty.total());
    }
    line
}

/// `total` is `None` if there were no dice to roll.
pub fn check(
    who: &str,
    total: Option<i32>,
    difficulty: Option<&Difficulty>,
    note: Option<&str>,
    line: String,
) -> String {
    let result = match (total, difficulty) {
        (Some(total), None) => format!("rolls {total}"),
        (Some(total), Some(difficulty)) if total >= difficulty.total() => "succeeds".to_owned(),
        _ => "fails".to_owned(),
    };
    format!("**{} {result}**{}\n{line}", Literal(who), noted(note))
}
