//! A campaign's name, its GMs, the rules they have chosen, and its calendar.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, IntoStaticStr};

use super::{EntryId, Mode, RoleId, UserId};
use crate::rules::System;

const DEADLINE_BY_POST: u64 = 48 * 60 * 60;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub name: String,
    /// It never changes.
    pub system: System,
    /// While this is empty, whoever has Manage Server is a GM.
    pub gms: BTreeSet<Gm>,
    pub pace: Pace,
    pub wild_die: bool,
    pub npc_dice: NpcDice,
    pub deadline: Deadline,
    pub ammunition: bool,
    pub duels: bool,
    /// Players' ships take damage to their components.
    pub components: bool,
    pub day: u32,
    /// A Force power is harder until it has once been used.
    pub learned_powers: bool,
    pub adventure: u32,
    /// While the GM judges the Force Points of an adventure that is ending: its Skill Point award.
    pub closing: Option<u32>,
    /// The entry that ended the last adventure.
    pub closed_by: Option<EntryId>,
    /// The Endurance that one Force point heals in Coldlancer, and that it burns as lightning.
    pub healing_rate: u8,
    pub lightning_rate: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Gm {
    User(UserId),
    Role(RoleId),
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter, IntoStaticStr, Serialize, Deserialize,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum Pace {
    Live,
    Post,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter, IntoStaticStr, Serialize, Deserialize,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum NpcDice {
    Shown,
    /// Players see an NPC's totals, but neither its codes nor its faces.
    Hidden,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Deadline {
    ByPace,
    Never,
    Seconds(u64),
}

impl Settings {
    /// How many seconds a round waits, if not for ever.
    pub fn period(&self) -> Option<u64> {
        match (self.deadline, self.pace) {
            (Deadline::Seconds(seconds), _) => Some(seconds),
            (Deadline::ByPace, Pace::Post) => Some(DEADLINE_BY_POST),
            (Deadline::ByPace, Pace::Live) | (Deadline::Never, _) => None,
        }
    }

    pub fn usual_mode(&self) -> Mode {
        match self.pace {
            Pace::Live => Mode::Free,
            Pace::Post => Mode::Declared,
        }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: "Default".to_owned(),
            gms: BTreeSet::new(),
            pace: Pace::Live,
            wild_die: false,
            npc_dice: NpcDice::Shown,
            deadline: Deadline::ByPace,
            ammunition: false,
            duels: false,
            components: false,
            day: 1,
            learned_powers: false,
            adventure: 1,
            closing: None,
            closed_by: None,
            system: System::D6,
            healing_rate: 1,
            lightning_rate: 1,
        }
    }
}
