//! A long account, folded to a line for each thing that mattered.

use itertools::{Itertools, chain};

use crate::text::message::Colour;
use crate::text::{self, capitalised};

const NUMBERS: [&str; 13] = [
    "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve",
];

/// What is left of something that happened, without its arithmetic. Small lines are left out of
/// its text when it is folded, so that may be the block that tells of it in full.
pub enum Gist {
    /// How a roll or an attack came out.
    Roll(Colour, String),
    Miss {
        line: String,
        is_shot: bool,
    },
    /// A hit with no effect.
    Harmless(String),
    /// What follows from a roll, or is done without one.
    Effect(Colour, String),
    /// Anything else, which gets no mark.
    Note(String),
}

impl Gist {
    pub fn is_roll(&self) -> bool {
        matches!(self, Self::Roll(..) | Self::Miss { .. } | Self::Harmless(_))
    }

    pub fn colour(&self) -> Option<Colour> {
        match self {
            Self::Roll(colour, _) | Self::Effect(colour, _) => Some(*colour),
            Self::Miss { .. } => Some(Colour::Grey),
            Self::Harmless(_) => Some(Colour::Green),
            Self::Note(_) => None,
        }
    }

    fn is_futile(&self) -> bool {
        matches!(self, Self::Miss { .. } | Self::Harmless(_))
    }

    fn line(&self) -> String {
        let (Self::Roll(_, text)
        | Self::Miss { line: text, .. }
        | Self::Harmless(text)
        | Self::Effect(_, text)
        | Self::Note(text)) = self;
        let text = text.lines().filter(|line| !text::is_small(line)).join("\n");
        // The mark takes the place of bold.
        self.colour()
            .map(|colour| format!("{} {}", colour.mark(), text.replace("**", "")))
            .unwrap_or(text)
    }
}

/// The colour of a roll that succeeds or fails.
pub fn verdict(succeeds: bool) -> Colour {
    if succeeds { Colour::Green } else { Colour::Grey }
}

/// Attacks that came to nothing share the last line.
pub fn folded(gists: &[Gist]) -> String {
    let (futile, rest): (Vec<_>, Vec<_>) = gists.iter().partition(|gist| gist.is_futile());
    let last = match futile[..] {
        [] => None,
        [only @ Gist::Miss { .. }] => Some(only.line()),
        _ => Some(gathered(&futile)),
    };
    rest.into_iter().map(Gist::line).chain(last).join("\n")
}

fn gathered(futile: &[&Gist]) -> String {
    let (misses, hits): (Vec<&Gist>, Vec<&Gist>) =
        futile.iter().partition(|gist| matches!(gist, Gist::Miss { .. }));
    let misses = match misses.iter().all(|gist| matches!(gist, Gist::Miss { is_shot: true, .. })) {
        true => sentence(misses.len(), "shot misses", "shots miss"),
        false => sentence(misses.len(), "attack misses", "attacks miss"),
    };
    chain!(misses, sentence(hits.len(), "hit has no effect", "hits have no effect")).join(" ")
}

fn sentence(count: usize, one: &str, many: &str) -> Option<String> {
    let number = NUMBERS.get(count).map_or(count.to_string(), |word| capitalised(word));
    (count > 0).then(|| format!("{number} {}.", if count == 1 { one } else { many }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_came_to_nothing_is_counted() {
        let misses = |count, is_shot| {
            (0..count).map(move |_| Gist::Miss { line: "A misses B".to_owned(), is_shot })
        };
        let fold = |gists: &mut dyn Iterator<Item = Gist>| folded(&gists.collect_vec());
        assert_eq!(fold(&mut misses(1, true)), "⚪ A misses B");
        assert_eq!(fold(&mut misses(12, true)), "Twelve shots miss.");
        assert_eq!(fold(&mut misses(12, true).chain(misses(1, false))), "13 attacks miss.");
        let harmless = Gist::Harmless(String::new());
        assert_eq!(
            fold(&mut misses(1, true).chain([harmless])),
            "One shot misses. One hit has no effect."
        );
    }

    #[test]
    fn a_block_loses_its_arithmetic_and_keeps_its_escapes() {
        let block = text::block(text::Literal("*Lady*"), [text::small("2D: 3 4 = 7")]);
        assert_eq!(folded(&[Gist::Roll(Colour::Red, block)]), r"🔴 \*Lady\*");
    }
}
