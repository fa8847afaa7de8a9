//! The levels of difficulty.

use strum::{EnumIter, IntoStaticStr};

use crate::rules::dice::{Difficulty, Reason};

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum DifficultyLevel {
    #[strum(serialize = "very easy")]
    VeryEasy = 5,
    Easy = 10,
    Moderate = 15,
    Difficult = 20,
    #[strum(serialize = "very difficult")]
    VeryDifficult = 30,
    Heroic = 31,
}

impl From<DifficultyLevel> for Difficulty {
    fn from(level: DifficultyLevel) -> Self {
        Self::new(level as i32, Reason::named(level))
    }
}
