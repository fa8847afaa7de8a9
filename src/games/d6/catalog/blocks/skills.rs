//! Which skill a block's name for one means.

use itertools::Itertools;

use crate::games::d6::catalog::Catalog;
use crate::rules::d6::Attribute::{self, *};
use crate::rules::d6::{Sheet, Skill};
use crate::text::names::{self, Named};

/// How alike two spellings must be for one to be a slip for the other.
const SLIP: f64 = 0.85;
pub const MOST_WORDS: usize = 5;

/// Later editions' skills that the first has no match for, and so keeps under their own names.
const LATER: [(Attribute, &str); 6] = [
    (Dexterity, "acrobatics, archaic guns, bows, firearms, flamethrower, parry, running"),
    (Knowledge, "business, intimidation, law enforcement, scholar, tactics, value, willpower"),
    (
        Mechanical,
        "archaic starship piloting, ground vehicle operation, hover vehicle operation, jet pack operation, powersuit operation, rocket pack operation, swoop operation, walker operation",
    ),
    (Perception, "forgery, investigation, persuasion, tracking"),
    (Strength, "martial arts"),
    (
        Technical,
        "armor repair, blaster repair, capital ship weapon repair, ground vehicle repair, hover vehicle repair, lightsaber repair, starship weapon repair, walker repair",
    ),
];

pub enum Meaning {
    Plain(Skill),
    Misspelt(Skill),
}

impl Catalog {
    /// `under` is the attribute that the block prints it under. `None` for words that are no name.
    pub(super) fn meaning(
        &self,
        label: &str,
        under: Option<Attribute>,
        sheet: &Sheet,
    ) -> Option<Meaning> {
        let stated = label.strip_suffix(')').and_then(|rest| {
            let (name, word) = rest.rsplit_once('(')?;
            let attribute = match names::same(word, "special") {
                true => None,
                false => Some(self.listed_skill(word)?.as_attribute()?),
            };
            Some((name.trim(), attribute))
        });
        if let Some((name, attribute)) = stated {
            let listed = self.listed_skill(name).filter(|skill| names::same(&skill.name, name));
            let skill = listed.cloned().unwrap_or_else(|| Skill::custom(name, attribute));
            return Some(Meaning::Plain(skill));
        }
        let mut known =
            sheet.skills().map(|(skill, _)| skill).chain([Skill::ORNERINESS, Skill::SPEED]);
        let known = known.find(|skill| names::same(&skill.name, label));
        if let Some(skill) = known.or_else(|| self.listed_skill(label).cloned()) {
            return Some(Meaning::Plain(skill));
        }
        let parts = label.split([':', '(', ')']).map(str::trim);
        let parts = parts.filter(|part| !part.is_empty()).collect_vec();
        // A digit before a D is what is left of a figure.
        let has_figure = |part: &str| {
            let mut pairs = part.chars().tuple_windows();
            pairs.any(|(a, b)| a.is_ascii_digit() && b.eq_ignore_ascii_case(&'d'))
        };
        let is_name = |part: &&str| part.split(' ').count() <= MOST_WORDS && !has_figure(part);
        let parent = *parts
            .first()
            .filter(|first| first.starts_with(char::is_alphabetic) && parts.iter().all(is_name))?;
        if let Some(skill) = self.slip(label).filter(|_| parts.len() == 1) {
            return Some(Meaning::Misspelt(skill));
        }
        let later =
            LATER.iter().find(|(_, all)| all.split(", ").any(|name| names::same(name, parent)));
        let attribute = match self.listed_skill(parent) {
            Some(skill) => skill.attribute,
            None => later.map(|(attribute, _)| *attribute).or(under),
        };
        Some(Meaning::Plain(Skill::custom(&parts.join(": "), attribute)))
    }

    /// The listed skill that `label` is surely a misspelling of.
    pub fn slip(&self, label: &str) -> Option<Skill> {
        let typed = names::fold(label);
        let spellings = self.skills.searched().flat_map(|entry| {
            entry.aliases().chain([entry.name()]).map(move |name| (names::fold(name), entry))
        });
        let scored = spellings
            .filter(|(name, _)| name.len().abs_diff(typed.len()) <= 3)
            .map(|(name, entry)| (strsim::normalized_damerau_levenshtein(&typed, &name), entry));
        let (_, entry) =
            scored.filter(|(score, _)| *score >= SLIP).max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(entry.value.clone())
    }
}
