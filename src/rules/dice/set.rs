//! The physical dice of one throw, and the faces they show.

use std::{fmt, iter};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{DieCode, NotationError};

/// Ends a chain of sixes that only loaded dice could keep up.
pub(super) const MOST_WILD_THROWS: usize = 50;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "String")]
pub struct DiceSet {
    /// Count and sides.
    pub dice: Vec<(u16, u16)>,
    pub bonus: i32,
    /// Whether one of the dice is the Wild Die.
    pub wild: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Faces {
    /// The Wild Die's throws: any sixes, then the face that ended them.
    pub wild: Vec<u16>,
    pub plain: Vec<u16>,
}

/// A pack may give a fixed amount as a bare number.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a number, or dice such as \"2d6\"")]
enum Written {
    Number(i64),
    Text(String),
}

impl TryFrom<Written> for DiceSet {
    type Error = NotationError;

    fn try_from(written: Written) -> Result<Self, NotationError> {
        match written {
            Written::Number(number) => number.to_string().parse(),
            Written::Text(text) => text.parse(),
        }
    }
}

impl From<DiceSet> for String {
    fn from(dice_set: DiceSet) -> Self {
        dice_set.to_string()
    }
}

impl DiceSet {
    pub fn die(sides: u16) -> Self {
        Self { dice: vec![(1, sides)], bonus: 0, wild: false }
    }

    pub fn fixed(bonus: i32) -> Self {
        Self { dice: Vec::new(), bonus, wild: false }
    }

    /// Rounded down.
    pub fn average(&self) -> i32 {
        self.plain_sides().map(|sides| i32::from(sides) + 1).sum::<i32>() / 2 + self.bonus
    }

    pub fn is_all_sixes(&self) -> bool {
        self.dice.iter().all(|&(_, sides)| sides == 6)
    }

    pub fn of(code: DieCode, wild: bool) -> Self {
        let count = u16::try_from(code.dice).unwrap_or(0);
        Self { dice: vec![(count, 6)], bonus: code.pips, wild: wild && count > 0 }
    }

    /// The sides of each die but the Wild Die.
    pub fn plain_sides(&self) -> impl Iterator<Item = u16> {
        let all = self.dice.iter().flat_map(|&(count, sides)| iter::repeat_n(sides, count.into()));
        all.skip(self.wild.into())
    }

    /// Throws each die by asking `face` what a die of so many sides shows.
    pub fn throw(&self, mut face: impl FnMut(u16) -> u16) -> Faces {
        let throws = if self.wild { MOST_WILD_THROWS } else { 0 };
        let wild = iter::repeat_with(|| face(6))
            .take(throws)
            .take_while_inclusive(|&shown| shown == 6)
            .collect();
        Faces { wild, plain: self.plain_sides().map(face).collect() }
    }
}

impl fmt::Display for DiceSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dice = self.dice.iter().map(|(count, sides)| format!("{count}d{sides}"));
        write!(f, "{}", dice.format("+"))?;
        match self.bonus {
            bonus if self.dice.is_empty() => write!(f, "{bonus}"),
            0 => Ok(()),
            pips => write!(f, "{}", DieCode::new(0, pips)),
        }
    }
}

impl Faces {
    pub fn sum(&self) -> i32 {
        self.wild.iter().chain(&self.plain).copied().map(i32::from).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wild_die_is_one_of_the_pool_and_rolls_again_on_six() {
        let mut script = [6, 6, 2, 6, 3].into_iter();
        let faces = DiceSet::of(DieCode::dice(3), true).throw(|_| script.next().unwrap());
        assert_eq!(faces, Faces { wild: vec![6, 6, 2], plain: vec![6, 3] });
        assert_eq!(faces.sum(), 23);
    }

    #[test]
    fn endless_sixes_end() {
        let faces = DiceSet::of(DieCode::dice(1), true).throw(|_| 6);
        assert_eq!(faces.wild.len(), MOST_WILD_THROWS);
    }
}
