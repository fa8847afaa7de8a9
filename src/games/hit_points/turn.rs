//! The one thing that a character does in a round.

use serde::{Deserialize, Serialize};

use super::declaring::FISTS;
use super::ruleset::{OwnTurn, Ruleset};
use crate::engine::game::GamePlan;
use crate::ids::CharacterId;
use crate::rules::dice::DiceSet;
use crate::rules::hit_points::{Item, Kit, Purpose};

/// Each with whoever takes it.
pub type Turns<R> = Vec<(CharacterId, Turn<R>)>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", default)]
pub struct Plan<R: Ruleset> {
    pub turn: Option<Turn<R>>,
    pub ready: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", rename_all = "snake_case")]
pub enum Turn<R: Ruleset> {
    Pass,
    Flee,
    Throw {
        item: String,
        damage: DiceSet,
        victims: Vec<CharacterId>,
    },
    #[serde(alias = "strike", alias = "bout")]
    Attack(Attack),
    Remedy {
        item: String,
        patient: CharacterId,
    },
    #[serde(untagged)]
    Own(R::Turn),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attack {
    pub target: CharacterId,
    pub arm: Arm,
    pub modifier: i16,
    /// A bout lasts one round, or as many as it takes to reach this.
    pub floor: Option<i32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Arm {
    Fists,
    Carried(String),
    Improvised(DiceSet),
}

impl<R: Ruleset> GamePlan for Plan<R> {
    fn is_ready(&self) -> bool {
        self.ready
    }

    fn set_ready(&mut self) {
        self.ready = true;
    }

    fn act_count(&self) -> usize {
        self.turn.iter().len()
    }
}

impl<R: Ruleset> Turn<R> {
    /// Everyone whom it is done to.
    pub fn subjects(&self) -> Vec<CharacterId> {
        match self {
            Self::Pass | Self::Flee => Vec::new(),
            Self::Throw { victims, .. } => victims.clone(),
            Self::Attack(Attack { target, .. }) | Self::Remedy { patient: target, .. } => {
                vec![*target]
            }
            Self::Own(own) => own.target().into_iter().collect(),
        }
    }

    /// What must be carried for it.
    pub fn item(&self) -> Option<&str> {
        match self {
            Self::Throw { item, .. }
            | Self::Remedy { item, .. }
            | Self::Attack(Attack { arm: Arm::Carried(item), .. }) => Some(item),
            _ => None,
        }
    }

    /// Whom it draws into a bout.
    pub fn opponent(&self) -> Option<CharacterId> {
        match self {
            Self::Attack(attack) if R::HAS_BOUTS => Some(attack.target),
            _ => None,
        }
    }
}

impl Attack {
    pub fn usual(kit: &Kit, target: CharacterId) -> Self {
        Self { target, arm: Arm::of(kit.weapon()), modifier: 0, floor: None }
    }
}

impl Arm {
    pub fn of(weapon: Option<&Item>) -> Self {
        weapon.map_or(Self::Fists, |item| Self::Carried(item.name.clone()))
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Fists => FISTS[0],
            Self::Carried(name) => name,
            Self::Improvised(_) => "Improvised",
        }
    }

    pub fn weapon(&self, kit: &Kit) -> Option<Item> {
        match self {
            Self::Fists => None,
            Self::Carried(name) => kit.get(name).cloned(),
            Self::Improvised(damage) => {
                let purpose = Purpose::Weapon { damage: damage.clone(), melee: false };
                Some(Item::new(self.name(), purpose))
            }
        }
    }
}
