//! The exact chance of each total of a roll.

use itertools::Itertools;

use super::set::MOST_WILD_THROWS;
use super::{DiceSet, DieCode};

/// Too small to change a sum of chances in floating point.
const NEGLIGIBLE: f64 = 1e-17;

#[derive(Clone, Debug)]
pub struct Odds {
    lowest: i32,
    chances: Vec<f64>,
}

impl Odds {
    pub fn certain(total: i32) -> Self {
        Self { lowest: total, chances: vec![1.0] }
    }

    /// Less than a die is not rolled, and counts as nought.
    pub fn of(code: DieCode, wild: bool) -> Self {
        if code.can_be_rolled() {
            Self::of_dice_set(&DiceSet::of(code, wild))
        } else {
            Self::certain(0)
        }
    }

    pub fn of_dice_set(dice_set: &DiceSet) -> Self {
        let bonus = Self::certain(dice_set.bonus);
        let start = if dice_set.wild { bonus.plus(&Self::wild_die()) } else { bonus };
        dice_set.plain_sides().fold(start, Self::with_die)
    }

    /// Each six is thrown again, but for the last throw allowed.
    fn wild_die() -> Self {
        let throws = (1..=MOST_WILD_THROWS as i32).cartesian_product(1..=6);
        let is_last = |throw| throw == MOST_WILD_THROWS as i32;
        let chances = throws
            .map(|(throw, face)| if face < 6 || is_last(throw) { 6_f64.powi(-throw) } else { 0.0 });
        Self { lowest: 1, chances: chances.collect() }
    }

    /// A running sum, so that a die of many sides costs no more than one of six.
    fn with_die(self, sides: u16) -> Self {
        let (sides, mut window) = (usize::from(sides), 0.0);
        let before = |at: usize| self.chances.get(at).copied().unwrap_or(0.0);
        let chances = (0..self.chances.len() + sides - 1).map(|at| {
            window += before(at) - at.checked_sub(sides).map_or(0.0, before);
            f64::max(window, 0.0) / sides as f64
        });
        Self { lowest: self.lowest + 1, chances: chances.collect() }
    }

    pub fn plus(&self, other: &Self) -> Self {
        let mut chances = vec![0.0; self.chances.len() + other.chances.len() - 1];
        for (at, own) in self.chances.iter().enumerate() {
            for (sum, theirs) in chances[at..].iter_mut().zip(&other.chances) {
                *sum += own * theirs;
            }
        }
        Self { lowest: self.lowest + other.lowest, chances }
    }

    pub fn totals(&self) -> impl Iterator<Item = (i32, f64)> + Clone {
        (self.lowest..).zip(self.chances.iter().copied())
    }

    pub fn chance(&self, counts: impl Fn(i32) -> bool) -> f64 {
        self.totals().filter(|(total, _)| counts(*total)).fold(0.0, |sum, (_, chance)| sum + chance)
    }

    pub fn mean(&self) -> f64 {
        self.totals().map(|(total, chance)| f64::from(total) * chance).sum()
    }

    /// Up to five totals, evenly spaced by chance.
    pub fn spread(&self) -> Vec<i32> {
        let reached = |share: f64| {
            let mut sum = 0.0;
            self.totals().find(|(_, chance)| {
                sum += chance;
                sum > share + 1e-9
            })
        };
        [0.1, 0.3, 0.5, 0.7, 0.9].into_iter().filter_map(reached).map(|one| one.0).dedup().collect()
    }

    /// The chance of each outcome of this roll and another.
    pub fn against<T: PartialEq>(
        &self,
        other: &Self,
        outcome: impl Fn(i32, i32) -> T,
    ) -> Vec<(T, f64)> {
        let mut found: Vec<(T, f64)> = Vec::new();
        let likely =
            |odds: &Self| odds.totals().filter(|(_, chance)| *chance > NEGLIGIBLE).collect_vec();
        for ((own, a), &(theirs, b)) in likely(self).into_iter().cartesian_product(&likely(other)) {
            let outcome = outcome(own, theirs);
            match found.iter_mut().find(|(known, _)| *known == outcome) {
                Some((_, chance)) => *chance += a * b,
                None => found.push((outcome, a * b)),
            }
        }
        found
    }

    /// A tie goes to this roll.
    pub fn reaches(&self, other: &Self) -> f64 {
        let (mut theirs, mut reached) = (other.totals().peekable(), 0.0);
        self.totals().fold(0.0, |sum, (own, chance)| {
            reached +=
                theirs.peeking_take_while(|(total, _)| *total <= own).map(|one| one.1).sum::<f64>();
            sum + chance * reached
        })
    }
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;

    fn assert_near(found: f64, expected: f64) {
        assert!((found - expected).abs() < 1e-12, "{found} is not {expected}");
    }

    #[test]
    fn odds_agree_with_counting_every_throw() {
        let odds = Odds::of(DieCode::new(3, 1), false);
        for difficulty in 0..22 {
            let ways =
                iproduct!(1..=6, 1..=6, 1..=6).filter(|(a, b, c)| a + b + c + 1 >= difficulty);
            assert_near(odds.chance(|total| total >= difficulty), ways.count() as f64 / 216.0);
        }
        let mixed =
            Odds::of_dice_set(&DiceSet { dice: vec![(1, 20), (1, 4)], bonus: -2, wild: false });
        let ways = iproduct!(1..=20, 1..=4).filter(|(a, b)| a + b - 2 >= 15);
        assert_near(mixed.chance(|total| total >= 15), ways.count() as f64 / 80.0);
    }

    #[test]
    fn a_wild_die_skips_the_sixes_and_averages_four_and_a_fifth() {
        let odds = Odds::of(DieCode::dice(1), true);
        assert_near(odds.chance(|total| total % 6 == 0), 0.0);
        assert_near(odds.chance(|total| total >= 14), 5.0 / 216.0);
        assert_near(odds.mean(), 4.2);
    }

    #[test]
    fn a_tie_goes_to_the_roller() {
        let die = Odds::of(DieCode::dice(1), false);
        assert_near(die.reaches(&die), 21.0 / 36.0);
    }
}
