//! A D6 character’s line on the tracker.

use itertools::Itertools;

use super::sheet;
use crate::{
    game::state::*,
    rules::d6::{Condition, Occupation, WoundLevel},
    view::text::{self, Literal},
};

/// Their condition comes first.
pub fn state(one: &Character, fight: &Fight) -> impl Iterator<Item = String> + use<> {
    let (sheet, turn) = (one.sheet.d6(), &one.sheet.d6().turn);
    let progress = match turn.actions_left() {
        _ if !sheet.condition.can_act() => None,
        _ if turn.lost => Some("out for this round".to_owned()),
        _ if one.plan.ready => Some("ready".to_owned()),
        _ if fight.is_playing() => None,
        _ if turn.occupation == Some(Occupation::Aiming) => Some("aiming".to_owned()),
        None => None,
        Some(0) => Some("has acted".to_owned()),
        Some(left) => Some(format!("{} left", text::count(left, "action"))),
    };
    let force = sheet.trusts_the_force().then(|| "Force Point".to_owned());
    let balance = turn.off_balance.then(|| "off balance".to_owned());
    let powers = sheet.spirit.kept_up.iter().map(|kept| Literal(&kept.power)).join(", ");
    let powers = (one.is_player() && !powers.is_empty()).then_some(powers);
    let hidden = one.hidden.then(|| "hidden".to_owned());
    [Some(sheet::status(sheet.condition)), force, powers, balance, hidden, progress]
        .into_iter()
        .flatten()
}

pub fn mark(condition: Condition) -> char {
    match condition.level() {
        WoundLevel::Dead => '💀',
        _ if !condition.can_act() => '🔴',
        WoundLevel::Healthy => '🟢',
        WoundLevel::Stunned => '🟡',
        _ => '🟠',
    }
}
