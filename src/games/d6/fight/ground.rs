//! `Auto` on the map: shoot whoever is easiest to hit, and otherwise close in.

use std::collections::HashMap;

use itertools::Itertools;

use super::weapons::Armed;
use super::{auto, distance, lightsabers, moves, reach};
use crate::engine::view::next_target;
use crate::games::d6::state::{Act, Destination};
use crate::games::d6::{Campaign, Character, Fight};
use crate::rules::d6::{Distance, Movement, Weapon};
use crate::rules::map::Point;

/// `None` unless they and one of their foes are on the map.
pub fn best_acts(
    campaign: &Campaign,
    one: &Character,
    foes: &[&Character],
    fight: &Fight,
    spread: &mut usize,
) -> Option<Vec<Act>> {
    let from = moves::projected(campaign, one, &[])?;
    let (nearest, metres) = moves::nearest(campaign, from, foes.iter().copied())?;
    let is_close = Distance::Metres(metres).is_point_blank();
    let mut attack = |wanted: &dyn Fn(&Weapon) -> bool, before: Vec<Act>| {
        let armed = Armed::with(one.sheet.best_weapon(wanted).map(|(item, _)| item));
        let from = moves::projected(campaign, one, &before)?;
        let attack = best_attack(campaign, one, (from, &before), &armed, foes, fight, spread)?;
        Some([before, vec![attack]].concat())
    };
    let approach = |pace| Act::moves(pace, Some(Destination::toward(nearest.id)));
    let (is_melee, Character { sheet, plan, .. }) = (|weapon: &Weapon| !weapon.is_ranged(), one);
    let has_moved = sheet.turn.moved
        || !sheet.turn.efforts.is_empty()
        || plan.acts.iter().any(|act| act.movement().is_some());
    let standing = attack(&|weapon| is_close || weapon.is_ranged(), Vec::new())
        .or_else(|| attack(&is_melee, Vec::new()));
    Some(standing.unwrap_or_else(|| match () {
        () if has_moved || is_close => Vec::new(),
        () if sheet.condition.prone => Act::moves(Movement::Stand, None),
        () => {
            let charge = [Movement::Walk, Movement::Run].into_iter().find_map(|pace| {
                attack(&Weapon::is_ranged, approach(pace))
                    .or_else(|| attack(&is_melee, approach(pace)))
            });
            charge.unwrap_or_else(|| approach(Movement::Run))
        }
    }))
}

/// On one of those in the nearest band whom it could hit, after the moves that come `before`.
fn best_attack(
    campaign: &Campaign,
    one: &Character,
    (from, before): (Point, &[Act]),
    armed: &Armed,
    foes: &[&Character],
    fight: &Fight,
    spread: &mut usize,
) -> Option<Act> {
    let usual = Distance::Band(distance::band(fight.extra.range));
    let attack = auto::usable(campaign, one, armed, usual)?;
    let on = |target| {
        Act::attack(
            attack.clone(),
            lightsabers::aim_for(campaign, target, &attack, None),
            armed.source,
        )
    };
    // Those who are alike to hit need trying only once.
    let mut verdicts = HashMap::new();
    let open = foes.iter().filter_map(|&foe| {
        let is_placed = distance::place_of(campaign, foe).is_some();
        let act = on(foe.id);
        let act = reach::measure(campaign, one, Some(from), &act).ok()?;
        let Act::Attack { attack, .. } = &*act else { return None };
        let stance = (attack.difficulty_against(&foe.sheet).total(), foe.sheet.scale as u8);
        let could_hit =
            *verdicts.entry(stance).or_insert_with(|| auto::could_hit(campaign, one, before, &act));
        let is_at_hand = is_placed || attack.weapon.is_ranged() || fight.extra.range.allows_melee();
        (could_hit && is_at_hand).then_some((attack.range, foe))
    });
    let easiest = open.min_set_by_key(|(range, _)| *range).into_iter().map(|(_, foe)| foe);
    next_target(one, easiest.collect(), spread).map(on)
}
