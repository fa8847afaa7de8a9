//! A character's figures.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

use super::creation::Making;
use crate::rules::dice::DiceSet;
use crate::rules::hit_points::Vitals;

const AVERAGE_SCORE: i32 = 10;
/// Until the real ones are rolled, so that a character can be played from the first step.
const PROVISIONAL_HIT_POINTS: i32 = 10;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sheet {
    pub race: Option<String>,
    pub class: Option<String>,
    level: i32,
    scores: BTreeMap<Ability, i32>,
    ranks: BTreeMap<Skill, i32>,
    /// All of it.
    attack_bonus: i32,
    /// Besides what is worn.
    own_armor: i32,
    pub credits: i64,
    pub powers: Vec<Power>,
    pub feats: Vec<String>,
    pub saber_form: Option<String>,
    pub force_form: Option<String>,
    pub ship: Option<String>,
    pub vitals: Vitals,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub making: Option<Making>,
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    EnumIter,
    IntoStaticStr,
    Serialize,
    Deserialize,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Ability {
    Strength,
    Dexterity,
    Constitution,
    Intelligence,
    Wisdom,
    Charisma,
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    EnumIter,
    IntoStaticStr,
    Serialize,
    Deserialize,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Skill {
    Awareness,
    #[serde(rename = "computer use")]
    #[strum(serialize = "computer use")]
    ComputerUse,
    Demolitions,
    Persuade,
    Repair,
    Security,
    Stealth,
    #[serde(rename = "treat injury")]
    #[strum(serialize = "treat injury")]
    TreatInjury,
}

/// A number on the sheet that a race, a feat, a form or a command can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    Level,
    Score(Ability),
    Ranks(Skill),
    AttackBonus,
    Armor,
    /// The maximum.
    HitPoints,
    ForcePoints,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Power {
    pub name: String,
    pub cost: i32,
    /// The level that it takes.
    pub level: i32,
    /// On a hit against the target's defence.
    pub damage: Option<DiceSet>,
    pub heals: Option<DiceSet>,
}

impl Skill {
    pub fn ability(self) -> Ability {
        match self {
            Self::ComputerUse | Self::Demolitions | Self::Repair | Self::Security => {
                Ability::Intelligence
            }
            Self::Stealth => Ability::Dexterity,
            Self::Awareness | Self::TreatInjury => Ability::Wisdom,
            Self::Persuade => Ability::Charisma,
        }
    }
}

impl Figure {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let own = [Self::AttackBonus, Self::Armor, Self::HitPoints, Self::ForcePoints];
        let scores = [Self::Level].into_iter().chain(Ability::iter().map(Self::Score));
        scores.chain(Skill::iter().map(Self::Ranks)).chain(own)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Level => "level",
            Self::Score(ability) => ability.into(),
            Self::Ranks(skill) => skill.into(),
            Self::AttackBonus => "attack bonus",
            Self::Armor => "armor",
            Self::HitPoints => "hit points",
            Self::ForcePoints => "Force points",
        }
    }

    pub fn range(self) -> RangeInclusive<i32> {
        match self {
            Self::Level | Self::Score(_) => 1..=99,
            Self::Ranks(_) => 0..=99,
            Self::AttackBonus | Self::Armor => -99..=99,
            Self::HitPoints => 1..=999,
            Self::ForcePoints => 0..=999,
        }
    }
}

impl Sheet {
    pub fn average() -> Self {
        Self { level: 1, vitals: Vitals::new(PROVISIONAL_HIT_POINTS, 0), ..Self::default() }
    }

    pub fn get(&self, figure: Figure) -> i32 {
        match figure {
            Figure::Level => self.level,
            Figure::Score(ability) => self.scores.get(&ability).copied().unwrap_or(AVERAGE_SCORE),
            Figure::Ranks(skill) => self.ranks.get(&skill).copied().unwrap_or(0),
            Figure::AttackBonus => self.attack_bonus,
            Figure::Armor => self.own_armor.saturating_add(self.vitals.kit.worn().unwrap_or(0)),
            Figure::HitPoints => self.vitals.health.most,
            Figure::ForcePoints => self.vitals.force.most,
        }
    }

    /// As near to `value` as the figure can be.
    pub fn set(&mut self, figure: Figure, value: i32) {
        let value = value.clamp(*figure.range().start(), *figure.range().end());
        let change = value - self.get(figure);
        match figure {
            Figure::Level => self.level = value,
            Figure::Score(ability) => drop(self.scores.insert(ability, value)),
            Figure::Ranks(skill) => drop(self.ranks.insert(skill, value)),
            Figure::AttackBonus => self.attack_bonus = value,
            Figure::Armor => self.own_armor += change,
            Figure::HitPoints => self.vitals.health.grow(change),
            Figure::ForcePoints => self.vitals.force.grow(change),
        }
    }

    pub fn raise(&mut self, figure: Figure, by: i32) {
        self.set(figure, self.get(figure) + by);
    }

    pub fn modifier(&self, ability: Ability) -> i32 {
        (self.get(Figure::Score(ability)) - AVERAGE_SCORE).div_euclid(2)
    }

    pub fn may_learn(&self, power: &Power) -> bool {
        power.level <= self.level
    }

    /// Takes the place of one with its name.
    pub fn learn(&mut self, power: Power) {
        self.powers.retain(|known| known.name != power.name);
        self.powers.push(power);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn modifiers_round_down() {
        for (score, modifier) in [(16, 3), (6, -2), (10, 0), (11, 0), (9, -1), (1, -5), (20, 5)] {
            let mut sheet = Sheet::average();
            sheet.set(Figure::Score(Ability::Charisma), score);
            assert_eq!(sheet.modifier(Ability::Charisma), modifier, "{score}");
        }
    }
}
