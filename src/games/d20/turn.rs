//! The turns that only the d20 game has.

use serde::{Deserialize, Serialize};

use super::{D20, Tx, fighting};
use crate::games::hit_points::ruleset::OwnTurn;
use crate::games::hit_points::{Obstacle, checks, health};
use crate::ids::CharacterId;
use crate::rules::d20::{Check, Sheet};
use crate::rules::dice::{Difficulty, Reason};
use crate::text::Literal;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum D20Turn {
    /// A power of the actor's that hurts or heals.
    Power {
        power: String,
        target: CharacterId,
    },
    Check {
        check: Check,
        modifier: i16,
        class: Option<i32>,
    },
}

impl OwnTurn<D20> for D20Turn {
    fn target(&self) -> Option<CharacterId> {
        if let Self::Power { target, .. } = self { Some(*target) } else { None }
    }

    fn is_healing(&self, sheet: &Sheet) -> bool {
        let Self::Power { power, .. } = self else { return false };
        fighting::known_power(sheet, power).is_some_and(|power| power.heals.is_some())
    }

    fn obstacle(&self, sheet: &Sheet) -> Option<Obstacle> {
        let Self::Power { power, .. } = self else { return None };
        match fighting::known_power(sheet, power) {
            Some(known) => health::obstacle_to_spending(&sheet.vitals, known.cost),
            None => Some(Obstacle::Lacks(power.clone())),
        }
    }

    fn play(&self, tx: &mut Tx, id: CharacterId) {
        match self {
            Self::Power { power, target } => fighting::use_power(tx, id, power, *target),
            Self::Check { check, modifier, class } => {
                let formula = tx.sheet(id).check(*check).plus((*modifier).into(), Reason::Modifier);
                let class = class.map(|class| Difficulty::new(class, Reason::Unstated));
                let checked = checks::checked(tx, id, formula, class, None);
                tx.tell_about(&[id], checked);
            }
        }
    }

    fn words(&self, whom: &str) -> String {
        match self {
            Self::Power { power, .. } => format!("use {} on {whom}", Literal(power)),
            Self::Check { check, class: Some(class), .. } => {
                format!("use {}, against {class}", check.name())
            }
            Self::Check { check, .. } => format!("use {}", check.name()),
        }
    }
}
