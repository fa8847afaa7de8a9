//! Who wins an opposed roll.

use std::cmp::Ordering;

use crate::rules::dice::Roll;

pub struct Contender<'a> {
    pub roll: &'a Roll,
    pub is_player: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Winner {
    First,
    Second,
    Tie,
}

/// On equal totals a player character beats an NPC, and between two the higher code wins.
pub fn opposed_winner(first: &Contender, second: &Contender) -> Winner {
    let rank = |side: &Contender| {
        let code = side.is_player.then(|| side.roll.pool.base.in_pips());
        side.roll.was_made().then(|| (side.roll.total(), code))
    };
    match rank(first).cmp(&rank(second)) {
        Ordering::Greater => Winner::First,
        Ordering::Less => Winner::Second,
        Ordering::Equal => Winner::Tie,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::dice::DieCode;

    /// Each side is its dice, its total and whether it is a player's.
    fn winner(sides: [(i32, u16, bool); 2]) -> Winner {
        let rolls = sides.map(|(dice, total, _)| Roll::showing(DieCode::dice(dice), &[], &[total]));
        let side = |at: usize| Contender { roll: &rolls[at], is_player: sides[at].2 };
        opposed_winner(&side(0), &side(1))
    }

    #[test]
    fn the_higher_total_wins_and_ties_go_to_players() {
        assert_eq!(winner([(3, 8, true), (2, 11, false)]), Winner::Second);
        assert_eq!(winner([(2, 9, true), (3, 9, false)]), Winner::First);
        assert_eq!(winner([(2, 9, true), (3, 9, true)]), Winner::Second);
        assert_eq!(winner([(3, 9, true), (3, 9, true)]), Winner::Tie);
        assert_eq!(winner([(2, 9, false), (3, 9, false)]), Winner::Tie);
    }

    #[test]
    fn nobody_wins_without_a_die() {
        assert_eq!(winner([(0, 0, true), (0, 0, false)]), Winner::Tie);
    }
}
