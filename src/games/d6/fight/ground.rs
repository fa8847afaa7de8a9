//! `Auto` on the map: shoot whoever is easiest to hit, and otherwise close in.

use itertools::Itertools;

use super::weapons::Armed;
use super::{auto, distance, lightsabers, moves, reach};
use crate::engine::map;
use crate::engine::view::next_target;
use crate::games::d6::state::{Act, Destination};
use crate::games::d6::{Campaign, Character, Fight};
use crate::rules::d6::{Distance, Movement, Range, Sheet, Weapon};
use crate::rules::map::{Cover, Point};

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
        // A charge is at the one whom it is toward.
        let foes = if before.is_empty() { foes } else { std::slice::from_ref(&nearest) };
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
    Some(match standing {
        acts if has_moved || is_close => acts.unwrap_or_default(),
        Some(acts) if !wants_to_be_closer(campaign, one, from, &acts[0]) => acts,
        _ if sheet.condition.prone => Act::moves(Movement::Stand, None),
        Some(acts) => [acts, approach(Movement::Walk)].concat(),
        None => {
            let charge = [Movement::Walk, Movement::Run].into_iter().find_map(|pace| {
                attack(&Weapon::is_ranged, approach(pace))
                    .or_else(|| attack(&is_melee, approach(pace)))
            });
            charge.unwrap_or_else(|| approach(Movement::Run))
        }
    })
}

/// Beyond short range, whoever is in the open does. So does anyone whose average roll would miss.
fn wants_to_be_closer(campaign: &Campaign, one: &Character, from: Point, act: &Act) -> bool {
    let act = reach::measure(campaign, one, Some(from), act);
    let Act::Attack { attack, .. } = &*act else { return false };
    let is_in_the_open =
        || !one.sheet.condition.prone && map::cover_of(campaign, one) == Cover::None;
    let is_unlikely = || attack.pool(&one.sheet).code().average() < attack.difficulty.total();
    attack.weapon.is_ranged() && attack.range > Range::Short && (is_in_the_open() || is_unlikely())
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
    let band_to_hit = |foe: &Character| {
        let act = on(foe.id);
        let act = reach::measure(campaign, one, Some(from), &act);
        let Act::Attack { attack, .. } = &*act else { return None };
        auto::could_hit(campaign, one, before, &act).then_some(attack.range)
    };
    // Those who are alike to hit need trying only once.
    let mut tried = Vec::new();
    let open = foes.iter().filter_map(|&foe| {
        let metres = distance::place_of(campaign, foe).map(|at| from.distance(at));
        let band = match metres {
            Some(metres) => Some(attack.weapon.band(metres)?),
            None if attack.weapon.is_ranged() || fight.extra.range.allows_melee() => None,
            None => return None,
        };
        let Sheet { condition, turn, scale, .. } = &foe.sheet;
        let stance = (band, map::cover_of(campaign, foe), condition.prone, &turn.efforts, *scale);
        let known = tried.iter().find(|(its, _)| *its == stance).map(|&(_, verdict)| verdict);
        let verdict = known.unwrap_or_else(|| band_to_hit(foe));
        tried.extend(known.is_none().then_some((stance, verdict)));
        Some((verdict?, foe))
    });
    let easiest = open.min_set_by_key(|(range, _)| *range).into_iter().map(|(_, foe)| foe);
    next_target(one, easiest.collect(), spread).map(on)
}
