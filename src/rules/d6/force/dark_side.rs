//! Calling on the dark side, being consumed by it, and atoning.

use super::{Spending, Trust};
use crate::rules::d6::{ForceRefusal, Sheet};
use crate::rules::dice::{Difficulty, Reason};

impl Sheet {
    /// Counts the call, and gives its difficulty.
    pub fn call_the_dark_side(&mut self, harmless: bool) -> Result<Difficulty, ForceRefusal> {
        self.may_trust()?;
        let earlier = i32::from(self.spirit.calls);
        self.spirit.calls = self.spirit.calls.saturating_add(1);
        self.turn.called_dark_side = true;
        Ok(Difficulty::new(6, Reason::Unstated)
            .plus(3 * earlier, Reason::EarlierCalls)
            .plus(10 * i32::from(harmless), Reason::Harmless))
    }

    /// The dark side's point is spent at once, and never comes back.
    pub fn take_dark_force_point(&mut self) {
        self.trust = Trust::Granted;
    }

    pub fn atone(&mut self) -> Result<(), ForceRefusal> {
        if self.spirit.is_villain {
            return Err(ForceRefusal::Villain);
        } else if self.dark_side_points == 0 {
            return Err(ForceRefusal::Untainted);
        } else if self.spirit.has_atoned {
            return Err(ForceRefusal::HasAtoned);
        }
        self.give_force_point(Spending::heroic("to atone"))?;
        self.dark_side_points -= 1;
        self.spirit.has_atoned = true;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::d6::EDITION;

    #[test]
    fn each_call_is_three_harder_until_the_adventure_ends() {
        let mut paulus = Sheet::shamus();
        let calls = [false, true, false]
            .map(|harmless| paulus.call_the_dark_side(harmless).unwrap().total());
        assert_eq!(calls, [6, 19, 12]);
        paulus.end_adventure();
        assert_eq!(paulus.call_the_dark_side(false).unwrap().total(), 6);
    }

    #[test]
    fn only_a_roll_below_the_points_consumes() {
        let consumes = |(roll, points)| (EDITION.is_consumed)(roll, points);
        assert_eq!([(1, 1), (1, 2), (2, 2), (6, 7)].map(consumes), [false, true, false, true]);
    }

    #[test]
    fn atoning_lifts_one_point_an_adventure_and_the_force_point_returns() {
        let mut paulus = Sheet { dark_side_points: 2, force_points: 2, ..Sheet::shamus() };
        assert_eq!([paulus.atone(), paulus.atone()], [Ok(()), Err(ForceRefusal::HasAtoned)]);
        assert_eq!((paulus.dark_side_points, paulus.force_points), (1, 1));
        assert!(!paulus.trusts_the_force());
        paulus.end_adventure();
        assert_eq!((paulus.force_points, paulus.atone()), (2, Ok(())));
    }

    #[test]
    fn the_dark_sides_point_ends_with_its_round_even_unused() {
        let mut paulus = Sheet::shamus();
        paulus.take_dark_force_point();
        paulus.end_turn();
        assert!(paulus.trusts_the_force());
        paulus.end_round();
        assert!(!paulus.trusts_the_force());
    }
}
