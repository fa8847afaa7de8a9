//! The damage table.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, IntoStaticStr};

use super::EDITION;
use WoundLevel::*;

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Display,
    EnumIter,
    IntoStaticStr,
    Serialize,
    Deserialize,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum WoundLevel {
    #[default]
    Healthy,
    Stunned,
    Wounded,
    Incapacitated,
    #[strum(serialize = "mortally wounded")]
    MortallyWounded,
    Dead,
}

/// What one hit does, before earlier wounds are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Injury {
    None,
    Stuns(u8),
    Knockout,
    Wound(WoundLevel),
}

/// How much it takes to put a character out of a fight.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Display,
    EnumIter,
    IntoStaticStr,
    Serialize,
    Deserialize,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum Role {
    #[default]
    Main,
    /// Out at the first wound.
    Supporting,
    /// Out at the first stun.
    Extra,
}

impl Injury {
    pub fn of(damage: i32, resistance: i32, on_stun: bool) -> Self {
        match ((EDITION.severity)(damage, resistance), on_stun) {
            (0, _) => Self::None,
            (1, _) => Self::Stuns(1),
            (2, true) => Self::Stuns(2),
            (_, true) => Self::Knockout,
            (2, false) => Self::Wound(Wounded),
            (3, false) => Self::Wound(Incapacitated),
            (_, false) => Self::Wound(MortallyWounded),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{super::Condition, *};

    fn at(level: WoundLevel) -> Condition {
        let mut condition = Condition::default();
        condition.set(level);
        condition
    }

    #[test]
    fn a_damage_roll_of_twelve_against_each_band() {
        for (resistances, normal, on_stun) in [
            (25..=40, Injury::None, Injury::None),
            (13..=24, Injury::Stuns(1), Injury::Stuns(1)),
            (7..=12, Injury::Wound(Wounded), Injury::Stuns(2)),
            (5..=6, Injury::Wound(Incapacitated), Injury::Knockout),
            (0..=4, Injury::Wound(MortallyWounded), Injury::Knockout),
        ] {
            for resistance in resistances {
                assert_eq!(Injury::of(12, resistance, false), normal, "{resistance}");
                assert_eq!(Injury::of(12, resistance, true), on_stun, "{resistance}");
            }
        }
    }

    #[test]
    fn every_wound_transition() {
        const MORTAL: WoundLevel = MortallyWounded;
        let injuries = [
            Injury::None,
            Injury::Stuns(1),
            Injury::Wound(Wounded),
            Injury::Wound(Incapacitated),
            Injury::Wound(MORTAL),
        ];
        for (before, afters) in [
            (Healthy, [Healthy, Stunned, Wounded, Incapacitated, MORTAL]),
            (Stunned, [Stunned, Stunned, Wounded, Incapacitated, MORTAL]),
            (Wounded, [Wounded, Wounded, Incapacitated, Incapacitated, MORTAL]),
            (Incapacitated, [Incapacitated, Incapacitated, MORTAL, MORTAL, MORTAL]),
            (MORTAL, [MORTAL; 5]),
            (Dead, [Dead; 5]),
        ] {
            let got = injuries.map(|injury| at(before).after(injury, 4, Role::Main).level());
            assert_eq!(got, afters, "from {before}");
        }
    }

    #[test]
    fn stuns_last_this_round_and_the_next() {
        let mut shamus = at(Healthy).after(Injury::Stuns(2), 4, Role::Main);
        shamus.end_round();
        shamus = shamus.after(Injury::Stuns(1), 4, Role::Main);
        assert_eq!((shamus.stuns(), shamus.prone), (3, true));
        shamus.end_round();
        assert_eq!(shamus.stuns(), 1);
        shamus.end_round();
        assert_eq!((shamus.level(), shamus.prone), (Healthy, true));
    }

    #[test]
    fn as_many_stuns_as_strength_dice_knock_out_until_woken() {
        let twice = at(Healthy).after(Injury::Stuns(2), 3, Role::Main);
        assert!(twice.can_act());
        let mut thrice = twice.after(Injury::Stuns(1), 3, Role::Main);
        thrice.end_fight();
        assert!(thrice.is_knocked_out() && !thrice.can_act());
        thrice.set(Healthy);
        assert!(thrice.can_act());
    }

    #[test]
    fn minor_characters_drop_early() {
        let stands = |injury, role| at(Healthy).after(injury, 4, role).can_act();
        assert!(stands(Injury::None, Role::Extra));
        assert!(!stands(Injury::Stuns(1), Role::Extra));
        assert!(stands(Injury::Stuns(1), Role::Supporting));
        assert!(!stands(Injury::Wound(Wounded), Role::Supporting));
        assert!(stands(Injury::Wound(Wounded), Role::Main));
    }

    #[test]
    fn the_lowest_roll_first_kills_in_the_third_round() {
        let mut dying = at(MortallyWounded);
        let levels = [2, 2, 3, 3].map(|total| {
            dying.end_round();
            dying.roll_for_death(total);
            dying.level()
        });
        assert_eq!(levels, [MortallyWounded, MortallyWounded, MortallyWounded, Dead]);
    }
}
