//! What the Force did.

use crate::games::d6::results::Rolled;
use crate::ids::{QuestionId, UserId};
use crate::rules::d6::force::Aftermath;
use crate::rules::dice::Difficulty;

#[derive(Clone, Debug)]
pub enum ForceEvent {
    Called {
        rolled: Rolled,
        difficulty: Difficulty,
        is_villain: bool,
    },
    /// A villain makes no roll. `player` has lost the character, if it is consumed.
    Tainted {
        who: String,
        points: u32,
        rolled: Option<Rolled>,
        consumed: bool,
        player: Option<UserId>,
    },
    Atoned {
        who: String,
        points: u32,
    },
    Warned {
        who: String,
        power: String,
        points: u32,
        id: QuestionId,
    },
    Used(Box<Used>),
    /// There is no new roll for a segment's second bolt.
    Absorbed {
        rolled: Option<Rolled>,
        total: i32,
        damage: Rolled,
        difficulty: Difficulty,
    },
    Dropped {
        who: String,
        powers: Vec<String>,
        by_choice: bool,
    },
    Taught {
        who: Vec<String>,
        power: String,
    },
}

#[derive(Clone, Debug)]
pub struct Used {
    pub who: String,
    pub power: String,
    pub target: Option<String>,
    pub trials: Vec<Trial>,
    pub upshot: Upshot,
}

#[derive(Clone, Debug)]
pub struct Trial {
    pub rolled: Rolled,
    pub difficulty: Difficulty,
    pub resistance: Option<Rolled>,
}

#[derive(Clone, Debug)]
pub enum Upshot {
    Failed,
    /// The skill that next round's roll is of.
    Gathering(String),
    Worked {
        result: String,
        aftermath: Aftermath,
        minutes: Option<i32>,
        kept_up: usize,
        learned: bool,
    },
}

impl Trial {
    pub fn is_passed(&self) -> bool {
        self.rolled.roll.reaches(self.difficulty.total())
    }

    pub fn margin(&self) -> i32 {
        self.rolled.roll.total() - self.difficulty.total()
    }
}
