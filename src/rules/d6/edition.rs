//! The rules in which the editions of the D6 game differ. All else is written once for any of them.

use super::WoundLevel::{self, *};
use super::skill;
use crate::rules::dice::{Difficulty, Reason, Roll};

pub struct Edition {
    /// The skills printed on every sheet.
    pub skills: &'static [skill::Row],
    /// The row of the damage tables, for a damage roll and the roll that resists it.
    pub severity: fn(i32, i32) -> usize,
    /// What a dodge, a parry or an evasion makes of an attack's difficulty.
    pub reaction: fn(Difficulty, i32, Reason) -> Difficulty,
    /// An action's place in its segment, from its roll and whether a player made it.
    pub rank: fn(&Roll, bool) -> (i32, bool),
    pub most_skill_points_a_roll: u8,
    /// What each of the day's earlier medpacs adds to the difficulty of the next.
    pub earlier_medpac: i32,
    /// The wound that a medpac leaves.
    pub treated: fn(WoundLevel) -> WoundLevel,
    /// The wound that a healing roll leaves.
    pub rested: fn(WoundLevel, i32) -> WoundLevel,
    /// Whether the dark side takes someone, from the die and their Dark Side Points.
    pub is_consumed: fn(i32, u32) -> bool,
}

/// The first edition, which is the one that every campaign plays.
pub const EDITION: Edition = Edition {
    skills: &skill::STANDARD,
    severity,
    reaction: |difficulty, total, reason| difficulty.plus(total, reason),
    rank,
    most_skill_points_a_roll: 2,
    earlier_medpac: 3,
    treated,
    rested,
    is_consumed,
};

/// The row of the damage table, for people and craft alike: from 0, nothing, to 4.
fn severity(damage: i32, resistance: i32) -> usize {
    let reached = [
        2 * damage >= resistance,
        damage >= resistance,
        damage >= 2 * resistance,
        damage >= 3 * resistance,
    ];
    reached.into_iter().filter(|&reached| reached && damage > 0).count()
}

/// Higher goes first, and equals act at the same instant. A player character wins a tie.
fn rank(roll: &Roll, is_player: bool) -> (i32, bool) {
    (roll.total(), is_player)
}

fn treated(level: WoundLevel) -> WoundLevel {
    match level {
        MortallyWounded => Incapacitated,
        Incapacitated => Wounded,
        _ => Healthy,
    }
}

fn rested(level: WoundLevel, total: i32) -> WoundLevel {
    match (level, total) {
        (Wounded, ..=6) => Incapacitated,
        (Wounded, 12..) => Healthy,
        (Incapacitated, ..=8) => Dead,
        (Incapacitated, 14..) => Wounded,
        _ => level,
    }
}

/// `roll` is the one die that follows each new Dark Side Point.
fn is_consumed(roll: i32, points: u32) -> bool {
    i64::from(roll) < i64::from(points)
}
