//! A name in quotes at the start of a line is taken as it stands, commas and brackets included.
//!
//! A plain word stands in for it while the block is read.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::excerpt;
use crate::engine::content::notation::{LONGEST_NAME, pattern};
use crate::games::d6::catalog::stats::Stat;
use crate::rules::d6::Skill;
use crate::text::names;

pub const STAND_IN: &str = "verbatim";

static QUOTED: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"(?m)^(?<lead>- |Name: |Type: )["“](?<name>[^\pC]+)["”]"#));

pub struct Quoted(Vec<String>);

impl Quoted {
    pub fn take_from(text: &str) -> (String, Self) {
        let mut all = Vec::new();
        let text = QUOTED.replace_all(text, |found: &Captures| {
            all.push(excerpt(&found["name"], LONGEST_NAME));
            format!("{}{STAND_IN}{}", &found["lead"], all.len() - 1)
        });
        (text.into_owned(), Self(all))
    }

    pub fn restore(&self, name: &mut String) {
        let own =
            name.strip_prefix(STAND_IN).and_then(|nth| self.0.get(nth.parse::<usize>().ok()?));
        if let Some(own) = own.filter(|own| !names::fold(own).is_empty()) {
            name.clone_from(own);
        }
    }

    pub fn restore_in(&self, stat: &mut Stat) {
        match stat {
            Stat::Item(item) => self.restore(&mut item.name),
            Stat::Note(name, _) => self.restore(name),
            Stat::Code(skill, _) => {
                let mut name = skill.name.to_string();
                self.restore(&mut name);
                *skill = Skill::custom(&name, skill.attribute);
            }
            _ => {}
        }
    }
}
