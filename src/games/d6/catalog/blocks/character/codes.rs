//! Attributes and skills: which name goes with which code.

use itertools::Itertools;
use strum::IntoEnumIterator;

use super::labels::{FIGURE, Section};
use super::{MOST_FIGURES, Reader};
use crate::engine::content::block::Remark;
use crate::engine::content::notation::LONGEST_NAME;
use crate::games::d6::catalog::blocks::skills::Meaning;
use crate::games::d6::catalog::blocks::{ANY_CODE, clean, code};
use crate::games::d6::catalog::stats::{Stat, check_code};
use crate::rules::d6::{Attribute, Item, Skill};
use crate::rules::dice::DieCode;
use crate::text::names;

const COLUMN_HEADINGS: [&str; 6] = ["dice", "code", "funds", "total", "damage", "initiative"];

/// An attribute or a skill, with the name that it was printed under.
pub struct Printed {
    label: String,
    skill: Skill,
    code: DieCode,
}

impl Reader<'_> {
    /// One name and code after another. In a bracket after a skill, they specialise that `parent`.
    pub(super) fn figures(&mut self, mut text: &str, indent: usize, parent: Option<&str>) {
        while let Some(figure) = FIGURE.captures(text).filter(|_| self.codes.len() <= MOST_FIGURES)
        {
            let rest = text[figure[0].len()..].trim_start();
            let label = self.label(&figure["label"]);
            // `4D blaster` is rare, but it is clear when nothing else is in the clause.
            let (label, rest) = match self.catalog.listed_skill(rest) {
                Some(_) if label.is_empty() => (rest, ""),
                _ => (label, rest),
            };
            let is_listed = self.catalog.listed_skill(label).is_some();
            let name = parent.filter(|_| !is_listed).into_iter().chain([label]).join(": ");
            let is_prose = !is_listed && !rest.is_empty() && !ANY_CODE.is_match(rest);
            let is_bonus = figure.name("sign").map(|sign| sign.as_str().starts_with('+'));
            let is_sound = !label.is_empty()
                && !is_prose
                && figure.name("flaw").is_none()
                && is_bonus != Some(false);
            let skill = code(&figure["code"])
                .filter(|_| is_sound)
                .and_then(|code| self.skill(&name, code, is_bonus.is_some(), indent));
            match (&skill, figure.name("aside")) {
                (None, _) => self.remarks.unplaced(if is_prose { text } else { &figure[0] }),
                (Some(skill), Some(aside)) => {
                    let parent = skill.as_attribute().is_none().then_some(label);
                    for clause in clean::clauses(aside.as_str()) {
                        self.figures(clause, indent, parent);
                    }
                }
                _ => {}
            }
            text = rest;
        }
        self.is_wordy |= !text.is_empty();
        self.remarks.pass_over(text);
    }

    /// Drops what only leads up to a skill's name, such as the character's own.
    fn label<'t>(&mut self, label: &'t str) -> &'t str {
        let label = label.trim_matches([' ', '-', '/', '=']).trim_start_matches("and ");
        let Some((before, name)) = label.split_once(':') else { return label };
        let is_lead = match self.catalog.listed_skill(before) {
            Some(skill) => skill.as_attribute().is_some(),
            None => self.codes.is_empty(),
        };
        if !is_lead || self.catalog.listed_skill(name).is_none() {
            return label;
        } else if self.catalog.listed_skill(before).is_none() {
            self.words(before);
        }
        name.trim()
    }

    pub(super) fn attribute(&self, attribute: Attribute) -> Option<DieCode> {
        let found = self.codes.iter().find(|one| one.skill.as_attribute() == Some(attribute));
        found.map(|one| one.code)
    }

    fn skill(
        &mut self,
        label: &str,
        mut code: DieCode,
        is_bonus: bool,
        indent: usize,
    ) -> Option<Skill> {
        let is_heading = COLUMN_HEADINGS.iter().any(|word| names::same(word, label));
        let is_too_long = label.chars().count() > LONGEST_NAME + 15;
        if is_heading || is_too_long || self.section == Section::Stranger {
            return None;
        }
        let under = self.under.filter(|_| self.section != Section::OtherSkills);
        let skill = match self.catalog.meaning(label, under, self.sheet)? {
            Meaning::Misspelt(skill) => {
                self.remarks.add(Remark::ReadAs(label.to_owned(), skill.name.to_string()));
                skill
            }
            Meaning::Plain(skill) => skill,
        };
        if let Some(attribute) = skill.as_attribute() {
            let differs = self.attribute(attribute).is_some_and(|earlier| earlier != code);
            if differs && self.codes[0].skill == skill {
                self.section = Section::Stranger;
                // The newcomer's name will have passed for one more piece of gear.
                let is_name = |stat: &mut Stat| matches!(stat, Stat::Item(item) if **item == Item::plain(&item.name));
                if let Some(name) = self.others.pop_if(is_name) {
                    self.remarks.unplaced(name.name());
                }
            }
            if is_bonus || differs {
                return None;
            }
            (self.under, self.section, self.parents) =
                (Some(attribute), Section::Skills, Vec::new());
        } else {
            self.parents.retain(|(depth, _)| *depth < indent);
            if is_bonus {
                let attribute = skill.attribute.map(|one| {
                    self.attribute(one).or(self.all).unwrap_or(self.sheet.attribute(one))
                });
                let base = self.parents.last().map(|parent| parent.1).or(attribute);
                code = DieCode::from_pips((base.unwrap_or_default() + code).in_pips());
            }
            self.parents.push((indent, code));
        }
        let is_repeated =
            self.codes.iter().any(|one| names::same(&one.label, label) && one.code != code);
        let fits = check_code(label, code).is_ok() && skill.name.chars().count() <= LONGEST_NAME;
        (fits && !is_repeated).then(|| {
            self.codes.push(Printed { label: label.to_owned(), skill: skill.clone(), code });
            skill
        })
    }

    /// `dodge (4D)` is a skill, but `blaster (4D)` after the skills is a weapon.
    pub(super) fn bracketed_skill(&mut self, text: &str) -> bool {
        let parts = text.strip_suffix(')').and_then(|rest| rest.split_once('('));
        let Some((name, inside)) = parts else { return false };
        let is_new = |skill: &Skill| self.codes.iter().all(|one| one.skill != *skill);
        self.catalog.listed_skill(name).is_some_and(is_new)
            && self.section == Section::Skills
            && !self.has_moved()
            && code(inside).and_then(|code| self.skill(name.trim(), code, false, 0)).is_some()
    }

    /// Where several names mean one skill, its own name or else the best code has it. The rest keep theirs.
    pub(super) fn finish(self) -> (Vec<Stat>, Vec<Remark>) {
        let all = self.all.into_iter().cartesian_product(Attribute::iter());
        let mut stats = all
            .filter(|(_, one)| self.attribute(*one).is_none())
            .map(|(code, one)| Stat::Code(one.into(), code))
            .collect_vec();
        for Printed { label, skill, code } in &self.codes {
            let rivals = self.codes.iter().filter(|other| other.skill == *skill);
            let best =
                rivals.map(|one| (names::same(&one.label, &skill.name), one.code.in_pips())).max();
            let stat = match best.is_some_and(|(_, pips)| pips == code.in_pips()) {
                true => Stat::Code(skill.clone(), *code),
                false => Stat::Code(Skill::custom(label, skill.attribute), *code),
            };
            if !stats.contains(&stat) {
                stats.push(stat);
            }
        }
        stats.extend(self.others);
        (stats, self.remarks.0)
    }
}
