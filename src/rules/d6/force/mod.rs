//! The Force: its points, its dark side and its powers.

mod dark_side;
mod effects;
mod points;
mod power;
mod working;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Attribute, Sheet, Skill};
use crate::rules::dice::{DieCode, Pool, Reason};

pub use effects::{Aftermath, Effect, Futility};
pub use points::{ForceRefusal, MOST_SPENDINGS, Spending, Trust, Verdict};
pub use power::{Case, Darkness, Power, Proximity, Relationship, Targeting, Test};
pub use working::Working;

/// A character's standing with the Force, beyond the points that they hold.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Spirit {
    /// The Force Points spent in this adventure.
    pub ledger: Vec<Spending>,
    /// Calls on the dark side in this adventure.
    calls: u16,
    has_atoned: bool,
    pub is_villain: bool,
    pub kept_up: Vec<KeptUp>,
    /// Part-way through a power whose rolls are spread over rounds.
    pub is_gathering: bool,
    pub learned: BTreeSet<String>,
    /// What emptiness adds to Force skills today.
    pub clarity: i32,
    /// Has felt the way for their next jump.
    pub has_instinct: bool,
    /// Dice lost to dimmed senses.
    pub dimmed: i32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeptUp {
    pub power: String,
    /// Whoever it is on, if not its user.
    pub on: Option<String>,
    pub effect: Effect,
    pub skills: u8,
}

impl Spirit {
    pub fn is_blank(&self) -> bool {
        *self == Self::default()
    }

    pub fn keeps_up(&self, effect: Effect) -> bool {
        self.kept_up.iter().any(|kept| kept.effect == effect)
    }

    pub fn lose_focus(&mut self) {
        (self.kept_up, self.is_gathering) = (Vec::new(), false);
    }

    pub(super) fn sleep(&mut self) {
        (self.clarity, self.dimmed, self.is_gathering) = (0, 0, false);
    }
}

impl Sheet {
    /// What the dark side, emptiness and dimmed senses do to a skill.
    pub(super) fn touched_by_the_force(&self, pool: Pool, skill: &Skill) -> Pool {
        if skill.is_force_skill() {
            let dark = DieCode::dice(self.dark_side_points as i32);
            return pool
                .plus(dark, Reason::DarkSide)
                .plus(DieCode::new(0, self.spirit.clarity), Reason::Emptiness);
        }
        let is_dimmed = [Attribute::Perception.into(), Skill::HIDE, Skill::SEARCH].contains(skill);
        let dice = self.spirit.dimmed.min(pool.code().dice - 1).max(0);
        pool.less_dice(if is_dimmed { dice } else { 0 }, Reason::Dimmed)
    }

    /// A power raised in this round is among its actions already.
    pub(super) fn skills_kept_up(&self) -> u8 {
        let all = self.spirit.kept_up.iter().map(|kept| kept.skills).fold(0, u8::saturating_add);
        all.saturating_sub(self.turn.raised)
    }

    /// Perception or control, whichever is higher. It is no action, and actions do not lower it.
    pub fn will(&self) -> Pool {
        let skills = [Attribute::Perception.into(), Skill::CONTROL];
        let known = skills.iter().filter(|skill| self.code(skill).is_some());
        let pools = known.map(|skill| self.unhurried_pool(skill));
        pools.max_by_key(|pool| pool.code().in_pips()).expect("everyone has Perception")
    }
}
