//! What is wrong with a pack, and on which line.

use crate::engine::Refusal;
use crate::engine::content::notation::StatsError;
use crate::engine::content::soundness::Flaw;

#[derive(Clone, Debug, PartialEq)]
pub struct PackError {
    pub line: usize,
    /// Empty if the line has none.
    pub field: String,
    pub problem: Problem,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Problem {
    /// In the parser's words.
    Toml(String),
    CurlyQuotes,
    /// The game that the pack is for.
    OtherGame(&'static str),
    Stats(Box<StatsError>),
    /// As the command that the row stands for would be.
    Refused(Box<Refusal>),
    /// What the field must be.
    Unsound(String),
}

/// A field of a row, and its problem.
pub struct Fault(pub String, pub Problem);

impl From<Flaw> for Fault {
    fn from(Flaw { field, rule }: Flaw) -> Self {
        Self(field, Problem::Unsound(rule))
    }
}

impl Fault {
    pub fn of_stats(field: &str) -> impl Fn(StatsError) -> Self {
        move |error| Self(field.to_owned(), Problem::Stats(Box::new(error)))
    }
}

fn key_of(line: &str) -> Option<&str> {
    line.split_once('=').map(|(key, _)| key.trim())
}

pub fn line_at(text: &str, at: usize) -> usize {
    text.bytes().take(at).filter(|&byte| byte == b'\n').count() + 1
}

impl PackError {
    pub fn in_system(line: usize, problem: Problem) -> Self {
        Self { line, field: "system".to_owned(), problem }
    }

    pub fn of_toml(error: &toml::de::Error, text: &str) -> Self {
        let line = line_at(text, error.span().map_or(0, |span| span.start));
        let source = text.lines().nth(line - 1).unwrap_or_default();
        let is_curly = source.contains(['“', '‘']) && !source.contains('"');
        let words = error.message().trim().to_owned();
        let problem = if is_curly { Problem::CurlyQuotes } else { Problem::Toml(words) };
        Self { line, field: key_of(source).unwrap_or_default().to_owned(), problem }
    }

    /// At the field's own line if the row that starts at `row` has one, and else at the row's.
    pub fn in_row(Fault(field, problem): Fault, row: usize, text: &str) -> Self {
        let first = line_at(text, row);
        let is_next_row = |line: &&str| {
            line.trim_start().starts_with("[[")
                && !line.contains("ship.")
                && !line.contains("encounter.")
        };
        let mut lines = text.lines().skip(first).take_while(|line| !is_next_row(line));
        let own = lines.position(|line| key_of(line) == Some(&field));
        Self { line: own.map_or(first, |below| first + below + 1), field, problem }
    }
}
