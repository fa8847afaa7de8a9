//! The options of a shared command that only some games have, by their names in Discord.

use super::{Game, Outcome, Refusal, View, reading};
use crate::text::names::Word;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options(Vec<(&'static str, Given)>);

#[derive(Clone, Debug, PartialEq, derive_more::From)]
pub enum Given {
    Switch(bool),
    Number(i64),
    Text(String),
}

impl Options {
    pub fn with(mut self, name: &'static str, given: Option<impl Into<Given>>) -> Self {
        self.0.extend(given.map(|given| (name, given.into())));
        self
    }

    pub fn with_word(self, name: &'static str, word: Option<impl Word>) -> Self {
        self.with(name, word.map(|word| word.into().to_owned()))
    }

    pub fn all(&self) -> &[(&'static str, Given)] {
        &self.0
    }

    /// Refuses the first that the game does not have.
    pub fn require_known<G: Game>(&self, view: View<G>) -> Outcome {
        self.0.iter().try_for_each(|&(name, _)| view.require_known(&[(name, true)]))
    }

    pub fn switch(&self, name: &str) -> Option<bool> {
        if let Given::Switch(on) = self.get(name)? { Some(*on) } else { None }
    }

    pub fn number(&self, name: &str) -> Option<i64> {
        if let Given::Number(number) = self.get(name)? { Some(*number) } else { None }
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        if let Given::Text(text) = self.get(name)? { Some(text) } else { None }
    }

    pub fn word<T: Word>(&self, name: &'static str) -> Result<Option<T>, Refusal> {
        self.text(name).map(|text| reading::word(name, text)).transpose()
    }

    fn get(&self, name: &str) -> Option<&Given> {
        self.0.iter().find(|(its, _)| *its == name).map(|(_, given)| given)
    }
}
