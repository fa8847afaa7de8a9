//! Medpacs, bacta and rest. Each sheet counts its own days, so none needs a calendar.

use serde::{Deserialize, Serialize};
use strum::Display;

use super::WoundLevel::{self, *};
use super::{Attribute, Sheet};
use crate::rules::d6::EDITION;
use crate::rules::dice::{DieCode, Difficulty, Pool, Reason};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Recovery {
    pub medpacs_today: u8,
    /// Days since the last injury for which no healing roll has been made.
    pub days_of_rest: u32,
    /// Days left in the tank.
    pub days_in_bacta: u32,
    /// Healing rolls that the Force has given today, and that are still to be made.
    pub hastened: Option<u8>,
}

/// What the 2D of a stay in bacta are counted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[strum(serialize_all = "lowercase")]
pub enum Span {
    Hours = 0,
    Days = 1,
    Weeks = 7,
}

impl Sheet {
    /// `None` if there is nothing that a medpac could mend.
    pub fn medpac_difficulty(&self) -> Option<Difficulty> {
        let base = match self.condition.level() {
            Dead => return None,
            MortallyWounded => Difficulty::new(20, Reason::MortallyWounded),
            Incapacitated => Difficulty::new(15, Reason::Incapacitated),
            Wounded => Difficulty::new(10, Reason::Wounded),
            _ if self.condition.is_knocked_out() => Difficulty::new(5, Reason::Unconscious),
            Stunned => Difficulty::new(5, Reason::Stunned),
            Healthy => return None,
        };
        let earlier = EDITION.earlier_medpac * i32::from(self.recovery.medpacs_today);
        Some(base.plus(earlier, Reason::EarlierMedpacs))
    }

    /// Even one that fails makes the day's next harder.
    pub fn receive_medpac(&mut self, worked: bool) {
        self.recovery.medpacs_today = self.recovery.medpacs_today.saturating_add(1);
        if worked {
            self.condition.heal_to((EDITION.treated)(self.condition.level()));
        }
    }

    pub fn bacta_span(&self) -> Option<Span> {
        match self.condition.level() {
            Wounded => Some(Span::Hours),
            Incapacitated => Some(Span::Days),
            MortallyWounded => Some(Span::Weeks),
            Healthy | Stunned | Dead => None,
        }
    }

    /// Hours pass within the day, so that cure is at once.
    pub fn enter_bacta(&mut self, span: Span, count: u32) {
        self.recovery.days_in_bacta = span as u32 * count;
        if span == Span::Hours {
            self.set_wound(Healthy);
        }
    }

    pub fn is_in_bacta(&self) -> bool {
        self.recovery.days_in_bacta > 0
    }

    /// The count that a death roll must reach, if one is due each round.
    pub fn rounds_dying(&self) -> Option<u8> {
        self.condition.rounds_dying().filter(|_| !self.is_in_bacta())
    }

    pub fn heals_naturally(&self) -> bool {
        matches!(self.condition.level(), Wounded | Incapacitated)
            && !self.is_in_bacta()
            && !self.is_droid
    }

    /// Plain Strength, with no armour and no penalty.
    pub fn healing_pool(&self) -> Pool {
        let bonus = DieCode::new(0, if self.is_hastened() { 2 } else { 0 });
        Pool::new("strength", self.attribute(Attribute::Strength)).plus(bonus, Reason::Accelerated)
    }

    /// Two rolls take the place of the day's one.
    pub(super) fn hasten_healing(&mut self) {
        let recovery = &mut self.recovery;
        (recovery.hastened, recovery.days_of_rest) =
            (Some(2), recovery.days_of_rest.saturating_sub(1));
    }

    fn is_hastened(&self) -> bool {
        self.recovery.hastened > Some(0)
    }

    pub fn healing_rolls_due(&self) -> u32 {
        let due =
            self.recovery.days_of_rest.saturating_add(self.recovery.hastened.unwrap_or(0).into());
        if self.heals_naturally() { due } else { 0 }
    }

    /// Uses up one day of rest on a healing roll.
    pub fn rest(&mut self, total: i32) -> WoundLevel {
        match &mut self.recovery {
            Recovery { hastened: Some(left @ 1..), .. } => *left -= 1,
            Recovery { days_of_rest, .. } => *days_of_rest = days_of_rest.saturating_sub(1),
        }
        let level = (EDITION.rested)(self.condition.level(), total);
        self.condition.heal_to(level);
        level
    }

    /// A new day wakes everyone who can be woken, ends fatigue, and may end a stay in bacta.
    pub fn pass_days(&mut self, days: u32) {
        let was_in_bacta = self.is_in_bacta();
        let rested = self.recovery.days_of_rest.saturating_add(days);
        self.recovery = Recovery {
            days_of_rest: if self.heals_naturally() { rested } else { 0 },
            days_in_bacta: self.recovery.days_in_bacta.saturating_sub(days),
            ..Recovery::default()
        };
        self.condition.sleep();
        self.spirit.sleep();
        if was_in_bacta && !self.is_in_bacta() {
            self.set_wound(Healthy);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::d6::{Injury, Role};

    fn at(level: WoundLevel) -> Sheet {
        let mut sheet = Sheet::shamus();
        sheet.set_wound(level);
        sheet
    }

    #[test]
    fn medpacs_heal_a_level_each_and_get_harder_within_a_day() {
        let mut sheet = at(MortallyWounded);
        let steps = [true, false, true, true].map(|worked| {
            let difficulty = sheet.medpac_difficulty().unwrap().total();
            sheet.receive_medpac(worked);
            (difficulty, sheet.condition.level())
        });
        assert_eq!(steps, [(20, Incapacitated), (18, Incapacitated), (21, Wounded), (19, Healthy)]);
        assert_eq!(sheet.medpac_difficulty(), None);
        sheet.pass_days(1);
        sheet.suffer(Injury::Knockout, Role::Main);
        assert_eq!(sheet.medpac_difficulty().unwrap().total(), 5);
        sheet.receive_medpac(true);
        assert!(sheet.condition.can_act());
    }

    #[test]
    fn the_natural_healing_table() {
        assert_eq!(
            [6, 7, 11, 12].map(|roll| at(Wounded).rest(roll)),
            [Incapacitated, Wounded, Wounded, Healthy]
        );
        assert_eq!(
            [8, 9, 13, 14].map(|roll| at(Incapacitated).rest(roll)),
            [Dead, Incapacitated, Incapacitated, Wounded]
        );
        assert!(!at(MortallyWounded).heals_naturally());
    }

    #[test]
    fn a_new_injury_starts_the_days_of_rest_again() {
        let mut sheet = at(Wounded);
        sheet.pass_days(3);
        sheet.suffer(Injury::Wound(Wounded), Role::Main);
        assert_eq!(sheet.recovery.days_of_rest, 0);
    }

    #[test]
    fn four_weeks_in_bacta() {
        let mut sheet = at(MortallyWounded);
        sheet.enter_bacta(sheet.bacta_span().unwrap(), 4);
        let levels = [27, 1].map(|days| {
            sheet.pass_days(days);
            sheet.condition.level()
        });
        assert_eq!(levels, [MortallyWounded, Healthy]);
    }
}
