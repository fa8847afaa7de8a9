//! Why a game of hit points refuses something, and what to do next.

use thiserror::Error;

use super::ruleset::Health;
use crate::engine::refusal::GameRefusal;
use crate::text::{Literal, count, echo};

#[derive(Clone, Debug, PartialEq, Error)]
pub enum HitPointsRefusal {
    #[error("{}. {}", .1.cause(.0), .1.advice())]
    Hindered(String, Obstacle),
    #[error("I can’t use {} as `{}`. This game takes a plain number there.", echo(.1), .0)]
    BadNumber(&'static str, String),
    #[error("That would be more than {} items, and every single one takes a place. `/gear drop` makes room.", .0)]
    Overloaded(usize),
    #[error("{} has nothing left to choose. `/character set` changes a sheet.", Literal(.0))]
    NothingToChoose(String),
    #[error("{} is in a fight, and that must wait until it is over.", Literal(.0))]
    InFight(String),
    #[error("{} has nobody to flee from. `/combat leave` steps out of the fight.", Literal(.0))]
    NoFoe(String),
    #[error("{} is in the thick of it. `/declare flee` gets them out, or a GM can.", Literal(.0))]
    Engaged(String),
    #[error("The sheet has changed since then. `/character choose` shows the step afresh.")]
    StepPassed,
    #[error("Say whom it is meant for, with `target`.")]
    NeedsTarget,
    #[error(
        "This game counts points, so `level` can only be healthy or dead. `/damage` takes some away."
    )]
    NoWoundLevels,
}

impl GameRefusal for HitPointsRefusal {
    fn words(&self) -> String {
        self.to_string()
    }
}

/// What stops an action, whether it is being asked for or was declared earlier.
#[derive(Clone, Debug, PartialEq)]
pub enum Obstacle {
    Down(Health),
    TargetOut(Option<String>),
    Lacks(String),
    FewPoints { cost: i32, held: i32 },
    Unhurt(String),
}

impl Obstacle {
    pub fn cause(&self, who: &str) -> String {
        let who = Literal(who);
        match self {
            Self::Down(health) => format!("{who} is {}", health.fallen()),
            Self::TargetOut(None) => format!("{who}’s target has fallen or gone"),
            Self::TargetOut(Some(target)) => {
                format!("{who}’s target, {}, has fallen or gone", Literal(target))
            }
            Self::Lacks(item) => format!("{who} has no {}", Literal(item)),
            Self::FewPoints { cost, held } => {
                format!("That takes {}, and {who} has {held}", count(*cost, "Force Point"))
            }
            Self::Unhurt(patient) => format!("{} is unhurt", Literal(patient)),
        }
    }

    fn advice(&self) -> &'static str {
        match self {
            Self::Down(health) if !health.is_fatal => "Healing or `/heal rest` brings them round.",
            Self::Down(_) => "A GM can change that, with `/undo` or `/character set`.",
            Self::TargetOut(_) => "Name someone else.",
            Self::Lacks(_) => "`/gear add` can supply one.",
            Self::FewPoints { .. } => "`/help force` says how they come back.",
            Self::Unhurt(_) => "Keep it for when it is needed.",
        }
    }
}
