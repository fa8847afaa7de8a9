//! The one thing that a character does in a round of a simple game.

use serde::{Deserialize, Serialize};

use super::CharacterId;
use crate::rules::{System, d20, dice::Handful};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Turn {
    Pass,
    Flee,
    Throw {
        item: String,
        damage: Handful,
        victims: Vec<CharacterId>,
    },
    /// Coldlancer's combat: one round, or as many as it takes to reach the `floor`.
    Bout {
        target: CharacterId,
        arm: Arm,
        modifier: i16,
        floor: Option<i32>,
    },
    Strike {
        target: CharacterId,
        arm: Arm,
        modifier: i16,
    },
    Remedy {
        item: String,
        patient: CharacterId,
    },
    /// A power of the actor's that hurts or heals.
    Power {
        power: String,
        target: CharacterId,
    },
    Check {
        check: d20::Check,
        modifier: i16,
        class: Option<i32>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Arm {
    Fists,
    Carried(String),
    Improvised(Handful),
}

impl Turn {
    /// Everyone whom it is done to.
    pub fn subjects(&self) -> Vec<CharacterId> {
        match self {
            Self::Pass | Self::Flee | Self::Check { .. } => Vec::new(),
            Self::Throw { victims, .. } => victims.clone(),
            Self::Bout { target, .. }
            | Self::Strike { target, .. }
            | Self::Power { target, .. }
            | Self::Remedy { patient: target, .. } => vec![*target],
        }
    }

    /// What must be carried for it.
    pub fn item(&self) -> Option<&str> {
        match self {
            Self::Throw { item, .. }
            | Self::Remedy { item, .. }
            | Self::Bout { arm: Arm::Carried(item), .. }
            | Self::Strike { arm: Arm::Carried(item), .. } => Some(item),
            _ => None,
        }
    }

    pub fn is_of(&self, system: System) -> bool {
        match self {
            Self::Pass | Self::Flee | Self::Throw { .. } => system != System::D6,
            Self::Bout { .. } => system == System::Coldlancer,
            _ => system == System::D20,
        }
    }
}
