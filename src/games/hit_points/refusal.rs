//! Why a game of hit points refuses something.

use super::ruleset::Health;

#[derive(Clone, Debug, PartialEq)]
pub enum HitPointsRefusal {
    Hindered(String, Obstacle),
    BadNumber(&'static str, String),
    Overloaded(usize),
    NothingToChoose(String),
    InFight(String),
    NoFoe(String),
    Engaged(String),
    StepPassed,
    NeedsTarget,
    NoWoundLevels,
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
