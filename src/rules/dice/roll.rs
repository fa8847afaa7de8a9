//! A pool that has been rolled.

use serde::{Deserialize, Serialize};

use super::{Dice, DiceSet, Faces, Pool, Reason};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roll {
    pub pool: Pool,
    /// Empty if the pool had less than one die.
    pub faces: Faces,
    /// The extra dice bought with Skill Points.
    pub bought: Vec<u16>,
}

impl Roll {
    pub fn new(pool: Pool, wild: bool, who: &str, what: &str, dice: &mut dyn Dice) -> Self {
        Self::thrown(pool, wild, |dice_set| dice.roll(who, what, dice_set))
    }

    pub fn thrown(pool: Pool, wild: bool, throw: impl FnOnce(&DiceSet) -> Faces) -> Self {
        let faces = pool.code().can_be_rolled().then(|| throw(&DiceSet::of(pool.code(), wild)));
        Self { pool, faces: faces.unwrap_or_default(), bought: Vec::new() }
    }

    pub fn was_made(&self) -> bool {
        self.pool.code().can_be_rolled()
    }

    pub fn total(&self) -> i32 {
        if !self.was_made() {
            return 0;
        }
        let bought: i32 = self.bought.iter().copied().map(i32::from).sum();
        self.faces.sum() + self.pool.code().pips + bought
    }

    /// A penalty that comes after the roll takes away its last dice.
    pub fn lose_dice(&mut self, count: u8, reason: Reason) {
        self.pool = self.pool.clone().less_dice(count, reason);
        self.faces.plain.truncate(self.faces.plain.len().saturating_sub(count.into()));
    }

    pub fn reaches(&self, difficulty: i32) -> bool {
        self.was_made() && self.total() >= difficulty
    }

    /// If the Wild Die first showed a one: the total without it and the highest other die.
    pub fn after_mishap(&self) -> Option<i32> {
        let highest = self.faces.plain.iter().max().copied().unwrap_or(0);
        (self.faces.wild == [1]).then(|| self.total() - 1 - i32::from(highest))
    }

    #[cfg(test)]
    pub fn showing(code: super::DieCode, wild: &[u16], plain: &[u16]) -> Self {
        let faces = Faces { wild: wild.to_vec(), plain: plain.to_vec() };
        Self { pool: Pool::new(super::Purpose::Unstated, code), faces, bought: Vec::new() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::dice::{DieCode, Random};

    #[test]
    fn less_than_a_die_is_not_rolled_and_fails() {
        let pool = Pool::new("blaster", DieCode::new(5, 1)).less_dice(5, Reason::Actions);
        let roll = Roll::new(pool, false, "Shamus", "blaster", &mut Random::seeded(1));
        assert_eq!((roll.total(), roll.reaches(0)), (0, false));
        assert_eq!(roll.faces, Faces::default());
    }

    #[test]
    fn a_wild_one_leaves_the_total_standing() {
        let roll = |wild: &[u16]| Roll::showing(DieCode::new(3, 2), wild, &[5, 3]);
        assert_eq!((roll(&[1]).total(), roll(&[1]).after_mishap()), (11, Some(5)));
        assert_eq!((roll(&[6, 1]).total(), roll(&[6, 1]).after_mishap()), (17, None));
    }
}
