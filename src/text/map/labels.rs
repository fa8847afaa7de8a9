//! The few letters on each token, and the legend that says whose they are.

use std::collections::{HashMap, HashSet};

use deunicode::deunicode;
use itertools::{Itertools, MinMaxResult, chain};

use super::Token;

pub struct Labels {
    /// One for each token.
    pub short: Vec<String>,
    /// A token that stands for itself or its group, with the name to put beside it.
    pub legend: Vec<(usize, String)>,
}

/// A group's number comes before its letter, since `T1` would be a square.
pub fn of(tokens: &[Token]) -> Labels {
    let entry = |token: &'_ Token| match &token.group {
        Some((group, _)) => (group.clone(), true),
        None => (token.name.clone(), false),
    };
    let firsts = tokens.iter().map(entry).enumerate().unique_by(|(_, entry)| entry.clone());
    let firsts = firsts.collect_vec();
    let has_one_group = firsts.iter().filter(|(_, (_, is_group))| *is_group).count() == 1;
    let (mut taken, mut stems, mut legend) = (HashSet::new(), HashMap::new(), Vec::new());
    for (at, key @ (name, is_group)) in &firsts {
        let stem = stems_for(name, *is_group).find(|stem| taken.insert(stem.clone()));
        stems.insert(key, stem.filter(|_| !(*is_group && has_one_group)).unwrap_or_default());
        let members = tokens.iter().filter(|token| entry(token) == *key);
        let numbers = match members.filter_map(|token| Some(token.group.as_ref()?.1)).minmax() {
            MinMaxResult::NoElements => String::new(),
            MinMaxResult::OneElement(only) => format!(" {only}"),
            MinMaxResult::MinMax(first, last) => format!(" {first}-{last}"),
        };
        legend.push((*at, ascii(name) + &numbers));
    }
    let short = tokens.iter().map(|token| {
        let number = token.group.iter().map(|(_, number)| number).format("");
        format!("{number}{}", stems[&entry(token)])
    });
    Labels { short: short.collect(), legend }
}

/// The font has nothing else.
pub fn ascii(name: &str) -> String {
    deunicode(name).replace(|letter: char| letter.is_control(), " ")
}

/// The likeliest first: one letter for a group, and two for anyone else.
fn stems_for(name: &str, is_group: bool) -> impl Iterator<Item = String> {
    let letters = ascii(name).chars().filter(char::is_ascii_alphabetic).collect_vec();
    let letters = chain!(letters, 'a'..='z');
    let singles = letters.clone().map(|letter| letter.to_ascii_uppercase().to_string());
    let pairs = letters.enumerate().array_combinations().map(|[(_, first), (_, second)]| {
        String::from_iter([first.to_ascii_uppercase(), second.to_ascii_lowercase()])
    });
    singles.filter(move |_| is_group).chain(pairs)
}
