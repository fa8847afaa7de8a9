//! The Combat Results table, and fights played or counted on it.

use std::collections::BTreeMap;

use crate::rules::hit_points::Gauge;

pub const DIE: u16 = 10;
/// A kill takes more than anyone has.
pub const KILL: i32 = Gauge::HIGHEST + 1;
const K: i32 = KILL;

/// The enemy's loss and the player's, by ratio from −11 to +11 in twos, for rolls of 1 to 10.
#[rustfmt::skip]
const RESULTS: [[(i32, i32); 10]; 13] = [
    [(0, K), (0, K), (0, 8), (0, 8), (1, 7), (2, 6), (3, 5), (4, 4), (5, 3), (6, 0)],
    [(0, K), (0, 8), (0, 7), (1, 7), (2, 6), (3, 6), (4, 5), (5, 4), (6, 3), (7, 0)],
    [(0, 8), (0, 7), (1, 6), (2, 6), (3, 5), (4, 5), (5, 4), (6, 3), (7, 2), (8, 0)],
    [(0, 6), (1, 6), (2, 5), (3, 5), (4, 4), (5, 4), (6, 3), (7, 2), (8, 0), (9, 0)],
    [(1, 6), (2, 5), (3, 5), (4, 4), (5, 4), (6, 3), (7, 2), (8, 1), (9, 0), (10, 0)],
    [(2, 5), (3, 5), (4, 4), (5, 4), (6, 3), (7, 2), (8, 2), (9, 1), (10, 0), (11, 0)],
    [(3, 5), (4, 4), (5, 4), (6, 3), (7, 2), (8, 2), (9, 1), (10, 0), (11, 0), (12, 0)],
    [(4, 5), (5, 4), (6, 3), (7, 3), (8, 2), (9, 2), (10, 1), (11, 0), (12, 0), (14, 0)],
    [(5, 4), (6, 3), (7, 3), (8, 2), (9, 2), (10, 2), (11, 1), (12, 0), (14, 0), (16, 0)],
    [(6, 4), (7, 3), (8, 3), (9, 2), (10, 2), (11, 1), (12, 0), (14, 0), (16, 0), (18, 0)],
    [(7, 4), (8, 3), (9, 2), (10, 2), (11, 2), (12, 1), (14, 0), (16, 0), (18, 0), (K, 0)],
    [(8, 3), (9, 3), (10, 2), (11, 2), (12, 2), (14, 1), (16, 0), (18, 0), (K, 0), (K, 0)],
    [(9, 3), (10, 2), (11, 2), (12, 2), (14, 1), (16, 1), (18, 0), (K, 0), (K, 0), (K, 0)],
];

/// One figure for each side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sides<T = i32> {
    pub player: T,
    pub enemy: T,
}

/// How a fight stands when the rolling stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Ending {
    Won,
    Undecided,
    BothDead,
    Lost,
}

pub fn losses(ratio: i32, roll: u16) -> Sides {
    let column = 6 + ratio.signum() * ((ratio.abs().min(11) + 1) / 2);
    let (enemy, player) = RESULTS[column as usize][usize::from(roll) - 1];
    Sides { player, enemy }
}

/// Someone who runs takes the round's loss, and deals none.
pub fn losses_in_flight(ratio: i32, roll: u16) -> Sides {
    Sides { enemy: 0, ..losses(ratio, roll) }
}

impl<T> Sides<T> {
    pub fn map<U>(self, mut f: impl FnMut(T) -> U) -> Sides<U> {
        Sides { player: f(self.player), enemy: f(self.enemy) }
    }

    pub fn swapped_if(self, swap: bool) -> Self {
        if swap { Self { player: self.enemy, enemy: self.player } } else { self }
    }
}

/// The methods are for the two sides' Endurance.
impl Sides {
    pub fn after(self, losses: Self) -> Self {
        Self {
            player: (self.player - losses.player).max(0),
            enemy: (self.enemy - losses.enemy).max(0),
        }
    }

    pub fn ending(self) -> Ending {
        match (self.player > 0, self.enemy > 0) {
            (true, true) => Ending::Undecided,
            (true, false) => Ending::Won,
            (false, true) => Ending::Lost,
            (false, false) => Ending::BothDead,
        }
    }

    /// Whether another round follows. With no floor there is only the one.
    pub fn goes_on(self, floor: Option<i32>) -> bool {
        self.ending() == Ending::Undecided && floor.is_some_and(|floor| self.player > floor)
    }

    /// The chance of each Endurance that the fight can stop at.
    pub fn odds(self, ratio: i32, floor: Option<i32>) -> BTreeMap<Self, f64> {
        let (mut open, mut stopped) = (BTreeMap::from([(self, 1.0)]), BTreeMap::new());
        // Every round costs someone something, so the highest pair has had all of its chance.
        while let Some((endurance, chance)) = open.pop_last() {
            for after in (1..=DIE).map(|roll| endurance.after(losses(ratio, roll))) {
                let chances = if after.goes_on(floor) { &mut open } else { &mut stopped };
                *chances.entry(after).or_default() += chance / f64::from(DIE);
            }
        }
        stopped
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The table as it is usually printed: a row for each roll, and `enemy/player` in each cell.
    const PRINTED: &str = "\
        0/K 0/K 0/8 0/6 1/6 2/5 3/5 4/5 5/4 6/4 7/4 8/3 9/3\n\
        0/K 0/8 0/7 1/6 2/5 3/5 4/4 5/4 6/3 7/3 8/3 9/3 10/2\n\
        0/8 0/7 1/6 2/5 3/5 4/4 5/4 6/3 7/3 8/3 9/2 10/2 11/2\n\
        0/8 1/7 2/6 3/5 4/4 5/4 6/3 7/3 8/2 9/2 10/2 11/2 12/2\n\
        1/7 2/6 3/5 4/4 5/4 6/3 7/2 8/2 9/2 10/2 11/2 12/2 14/1\n\
        2/6 3/6 4/5 5/4 6/3 7/2 8/2 9/2 10/2 11/1 12/1 14/1 16/1\n\
        3/5 4/5 5/4 6/3 7/2 8/2 9/1 10/1 11/1 12/0 14/0 16/0 18/0\n\
        4/4 5/4 6/3 7/2 8/1 9/1 10/0 11/0 12/0 14/0 16/0 18/0 K/0\n\
        5/3 6/3 7/2 8/0 9/0 10/0 11/0 12/0 14/0 16/0 18/0 K/0 K/0\n\
        6/0 7/0 8/0 9/0 10/0 11/0 12/0 14/0 16/0 18/0 K/0 K/0 K/0";
    const COLUMNS: [[i32; 2]; 13] = [
        [-40, -11],
        [-10, -9],
        [-8, -7],
        [-6, -5],
        [-4, -3],
        [-2, -1],
        [0, 0],
        [1, 2],
        [3, 4],
        [5, 6],
        [7, 8],
        [9, 10],
        [11, 40],
    ];

    #[test]
    fn every_cell_at_every_ratio() {
        let read = |loss: &str| if loss == "K" { KILL } else { loss.parse().unwrap() };
        let mut cells = 0;
        for (row, roll) in PRINTED.lines().zip(1..) {
            for (cell, [low, high]) in row.split(' ').zip(COLUMNS) {
                let (enemy, player) = cell.split_once('/').unwrap();
                let expected = Sides { player: read(player), enemy: read(enemy) };
                (low..=high)
                    .for_each(|ratio| assert_eq!(losses(ratio, roll), expected, "{ratio}, {roll}"));
                cells += 1;
            }
        }
        assert_eq!(cells, 130);
    }

    #[test]
    fn the_rules_example() {
        let after = Sides { player: 30, enemy: 33 }.after(losses(20 - 18, 5));
        assert_eq!(after, Sides { player: 28, enemy: 25 });
    }

    #[test]
    fn a_kill_takes_any_endurance() {
        let full = Sides { player: Gauge::HIGHEST, enemy: Gauge::HIGHEST };
        assert_eq!(full.after(losses(11, 8)).ending(), Ending::Won);
        assert_eq!(full.after(losses(-11, 2)).ending(), Ending::Lost);
        assert_eq!(full.after(losses_in_flight(11, 8)), full);
    }

    #[test]
    fn odds_match_every_run_of_rolls() {
        fn wins(endurance: Sides, ratio: i32, floor: i32) -> f64 {
            let round = |roll| {
                let lost = losses(ratio, roll);
                match (endurance.player - lost.player, endurance.enemy - lost.enemy) {
                    (1.., ..=0) => 1.0,
                    (player, enemy) if player > floor => {
                        wins(Sides { player, enemy }, ratio, floor)
                    }
                    _ => 0.0,
                }
            };
            (1..=10).map(round).sum::<f64>() / 10.0
        }
        for (ratio, floor) in [(2, 0), (-5, 0), (0, 6), (-12, 3), (9, 10)] {
            let start = Sides { player: 12, enemy: 17 };
            let odds = start.odds(ratio, Some(floor));
            let won = odds.iter().filter(|(end, _)| end.ending() == Ending::Won).map(|one| one.1);
            assert!((won.sum::<f64>() - wins(start, ratio, floor)).abs() < 1e-12);
            assert!((odds.values().sum::<f64>() - 1.0).abs() < 1e-12);
        }
    }
}
