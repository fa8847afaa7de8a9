//! Finds where a name stands in an option's text, which may be a list or a stat notation.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;
use regex::{Regex, escape};

/// What is beside a name, from the least sign that it ends there to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Edge {
    Word,
    Figure,
    Separator,
}

/// The bytes of `text` where `name` is most clearly an entry of its own, and its weaker edge.
pub fn locate(name: &str, text: &str) -> Option<(Range<usize>, Edge)> {
    let words = name.split_whitespace().map(escape).join(r"\s+");
    let pattern = Regex::new(&format!("(?i){words}")).ok()?;
    let places = pattern.find_iter(text).filter_map(|found| {
        let before = edge(name.chars().next()?, text[..found.start()].chars().rev())?;
        let after = edge(name.chars().next_back()?, text[found.end()..].chars())?;
        Some((found.range(), before.min(after)))
    });
    places.min_by_key(|(_, edge)| Reverse(*edge))
}

/// `None` if the name's `last` character is in the middle of a word or a number.
fn edge(last: char, beyond: impl Iterator<Item = char>) -> Option<Edge> {
    let mut beyond = beyond.peekable();
    let runs_on = |next: &char| {
        last.is_alphabetic() && next.is_alphabetic() || last.is_numeric() && next.is_numeric()
    };
    if beyond.peek().is_some_and(runs_on) {
        return None;
    }
    Some(match beyond.find(|&next| next != ' ') {
        None | Some(',' | ';' | '\n') => Edge::Separator,
        Some(next) if next.is_alphabetic() => Edge::Word,
        Some(_) => Edge::Figure,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_found_where_it_stands_alone() {
        for (name, text, before) in [
            ("Guard", "Guard 1, Guard Captain, guard", Some("Guard 1, Guard Captain, ")),
            ("melee", "melee parry 5D, melee 4D", Some("melee parry 5D, ")),
            ("star pilot", "é 2D STAR  pilot+1D", Some("é 2D ")),
            ("Guard 1", "Guard 11, Vanguard 1", None),
            ("", "Guard", None),
        ] {
            assert_eq!(locate(name, text).map(|(at, _)| &text[..at.start]), before, "{text}");
        }
    }
}
