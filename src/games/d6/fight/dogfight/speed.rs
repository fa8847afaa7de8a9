//! The speed segment: courses are set, and the range of each pair changes.

use std::cmp::Reverse;

use itertools::{Itertools, izip};

use super::{gunnery, joining, obstacles, pairing, pools};
use crate::engine::fight::roster;
use crate::engine::ships::ship_ids;
use crate::engine::state::Station;
use crate::engine::view::Members;
use crate::engine::{Outcome, Refusal};
use crate::games::d6::fight::chases::racing;
use crate::games::d6::fight::steps::{Situation, by_segment};
use crate::games::d6::fight::{declaring, segments};
use crate::games::d6::ships::{Bearing, MoveOrder, ShipEvent, ShipRefusal, finding};
use crate::games::d6::state::{
    Act, Activity, Exit, Intent, Kind, Runner, Sortie, Source, Step, Stunt, Task, crews,
};
use crate::games::d6::{Ship, Tx, rolling};
use crate::ids::{CharacterId, FightId, ShipId};
use crate::rules::d6::ship::{Shift, Stance};
use crate::rules::dice::{Difficulty, Pool, Roll};

/// The speed rolls of a round. One roll serves against every rival that it has the same dice for.
#[derive(Default)]
pub struct Speeds(Vec<(Runner, Pool, Roll)>);

/// `/dogfight move`. A squadron spreads over its targets.
pub fn steer(tx: &mut Tx, order: &MoveOrder) -> Outcome {
    let fight = tx.view().fight().map_err(|_| ShipRefusal::NoDogfight)?.id;
    let hands = finding::hands(
        tx.view(),
        order.ship.as_deref(),
        order.turn.actor.as_deref(),
        Station::FLYING,
    )?;
    let targets = order
        .target
        .as_deref()
        .map_or(Ok(Vec::new()), |text| finding::ships(tx.view(), text, Members::Able))?;
    let targets = ship_ids(targets);
    if order.push && order.stance == Stance::Hold {
        return Err(ShipRefusal::PushNeedsCourse.into());
    }
    let mut intents = Vec::new();
    for (nth, &(actor, ship)) in hands.iter().enumerate() {
        joining::draw_in(tx, fight, ship)?;
        roster::enter(tx, fight, actor);
        let target = choose_targets(tx, fight, (actor, ship), &targets, nth, tx.view().is_gm())?
            .first()
            .copied();
        let steer = Act::Aboard { ship, task: Task::Steer { stance: order.stance, target } };
        let acts = [steer].into_iter().chain(order.push.then_some(Act::Stunt(Stunt::Push)));
        intents.push(Intent { actor, acts: acts.collect() });
    }
    declaring::commit(tx, fight, intents, &order.turn)
}

/// Those of `named` that a ship is fighting, nearest first, or else the `nth`, which it takes on if it can.
pub fn choose_targets(
    tx: &mut Tx,
    fight: FightId,
    (actor, ship): (CharacterId, ShipId),
    named: &[ShipId],
    nth: usize,
    forced: bool,
) -> Result<Vec<ShipId>, Refusal> {
    if named == [ship] {
        return Err(Refusal::OwnOpponent(tx.ship_name(ship)));
    }
    let others = || named.iter().copied().filter(|&id| id != ship);
    let ranges =
        others().filter_map(|id| Some((tx.fight(fight).encounter.range_between(ship, id)?, id)));
    let fought = ranges.sorted_by_key(|(range, _)| *range).map(|(_, id)| id).collect_vec();
    let Some(target) = others().cycle().nth(nth).filter(|_| fought.is_empty()) else {
        return Ok(fought);
    };
    joining::draw_in(tx, fight, target)?;
    pairing::engage(tx, fight, actor, [ship, target], forced);
    Ok(vec![target])
}

pub fn speed_segment(tx: &mut Tx, activities: &[Activity], situation: Situation) -> Vec<Step> {
    let (mut moves, mut rest): (Vec<_>, Vec<_>) =
        activities.iter().cloned().partition(|activity| activity.act.is_for_speed());
    moves.retain(|activity| segments::still_stands(tx, activity, situation));
    let ranges = |tx: &Tx, activities: &[Activity]| {
        let range = |Activity { actor, act, .. }: &Activity| {
            crews::range_from_aboard(&tx.campaign, tx.campaign.character(*actor)?, act.opponent()?)
        };
        activities.iter().map(range).collect_vec()
    };
    let before = ranges(tx, &rest);
    set_courses(tx, &moves);
    change_ranges(tx, &moves, situation.fight);
    let crashes = racing::run_chase(tx, &moves, situation.fight);
    let after = ranges(tx, &rest);
    for (Activity { act, .. }, was, now) in izip!(&mut rest, before, after) {
        let (Act::Attack { attack, source, .. }, Some(now)) = (act, now) else { continue };
        // A passenger's shot follows the range too, unless it was given one of its own.
        // By its words, which is how version 1 stored a reason.
        let first =
            |of: &Difficulty| of.parts.first().map(|(number, why)| (*number, why.to_string()));
        let follows = was.is_some_and(|was| first(&attack.difficulty) == first(&was.difficulty()));
        if follows || !attack.difficulty.parts.is_empty() && matches!(source, Source::Mounted(_)) {
            attack.range = now;
            attack.difficulty.parts.splice(..1, now.difficulty().parts);
        }
    }
    crashes.into_iter().map(Step::Resist).chain(by_segment(rest, Kind::Round)).collect()
}

/// The pilot has the last word.
fn set_courses(tx: &mut Tx, moves: &[Activity]) {
    for activity in
        moves.iter().sorted_by_key(|activity| Reverse(tx.character(activity.actor).station()))
    {
        if let Act::Aboard { ship, task: Task::Steer { stance, target } } = activity.act
            && let Some(sortie) = &mut tx.ship_mut(ship).extra.sortie
        {
            (sortie.stance, sortie.target) = (Some(stance), target.or(sortie.target));
        }
    }
}

fn change_ranges(tx: &mut Tx, moves: &[Activity], fight: FightId) {
    let is_live = |id: &ShipId| obstacles::in_action(&tx.campaign, *id, Some(fight)).is_ok();
    let pairs = tx
        .fight(fight)
        .encounter
        .ranges()
        .filter(|(ships, _)| ships.iter().all(is_live))
        .collect_vec();
    let stances =
        pairs.iter().map(|&([a, b], _)| [stance_to(tx, a, b), stance_to(tx, b, a)]).collect_vec();
    let fleeing =
        pairs.iter().zip(&stances).flat_map(|((ships, _), stances)| ships.iter().zip(stances));
    let fleeing = fleeing
        .filter(|(_, stance)| **stance == Stance::Flee)
        .map(|(&id, _)| id)
        .unique()
        .collect_vec();

    // Each contest as the chaser and then the quarry.
    let contest = |ships: [ShipId; 2], stances: [Stance; 2]| {
        let [chaser, quarry] =
            if stances[0] == Stance::Close { ships } else { [ships[1], ships[0]] };
        [chaser, quarry].map(Runner::Driving)
    };
    let contested =
        pairs.iter().zip(&stances).filter(|(_, stances)| Shift::agreed(**stances).is_none());
    let contests = contested.map(|((ships, _), stances)| contest(*ships, *stances)).collect_vec();
    let (speeds, shifts) = race(tx, &contests, moves, fight);
    let mut shifts = shifts.into_iter();
    let changes = pairs.iter().zip(&stances).map(|(&(ships, range), &stances)| {
        let shift = Shift::agreed(stances).or_else(|| shifts.next()).unwrap_or(Shift::None);
        (
            ships,
            Some(range),
            shift.applied_to(range, obstacles::nearest(&tx.campaign, ships.map(|id| tx.ship(id)))),
        )
    });
    let changes = changes.collect_vec();
    let announcements =
        changes.iter().copied().filter(|(_, was, now)| was != now || !contests.is_empty());
    let announcements = pairing::bearings_of(&tx.campaign, tx.fight(fight), announcements);

    for ([a, b], _, now) in changes {
        tx.fight_mut(fight)
            .encounter
            .pairs
            .iter_mut()
            .filter(|pair| pair.joins(a, b))
            .for_each(|pair| pair.range = now);
    }
    let escaped = fleeing
        .into_iter()
        .filter(|&id| tx.fight(fight).encounter.opponents(id).next().is_none())
        .collect_vec();
    for &id in &escaped {
        tx.ship_mut(id)
            .extra
            .sortie
            .iter_mut()
            .for_each(|sortie| sortie.exit = Some(Exit::Escaped));
    }
    if !announcements.is_empty() {
        tell_of_speed(tx, announcements, speeds, tx.ship_names(&escaped));
    }
    gunnery::strain_against_tractors(tx, fight);
}

/// A ship closes with one opponent only, and one that nobody can fly does nothing.
fn stance_to(tx: &Tx, id: ShipId, opponent: ShipId) -> Stance {
    let ship = tx.ship(id);
    let Some(Sortie { fight, stance: Some(stance), target, .. }) = ship.extra.sortie else {
        return Stance::Hold;
    };
    let opponents = tx.fight(fight).encounter.opponents(id);
    let pursued =
        opponents.min_by_key(|&(one, range)| (Some(one) != target, range)).map(|(one, _)| one);
    match stance {
        _ if !can_fly(tx, ship) || crews::holder_of(&tx.campaign, ship).is_some() => Stance::Hold,
        Stance::Close if pursued != Some(opponent) => Stance::Hold,
        _ => stance,
    }
}

pub fn can_fly(tx: &Tx, ship: &Ship) -> bool {
    ship.craft.may_move().is_ok()
        && !ship.craft.state.has_ionized_controls()
        && crews::manning(&tx.campaign, ship, Station::FLYING).next().is_some()
}

/// Rolls each chaser against its quarry, and gives what each contest does to the range.
pub fn race(
    tx: &mut Tx,
    contests: &[[Runner; 2]],
    moves: &[Activity],
    fight: FightId,
) -> (Speeds, Vec<Shift>) {
    let mut speeds = Speeds::default();
    let mut roll = |runner, rival| roll_speed(tx, runner, rival, moves, fight, &mut speeds);
    let rolls = contests
        .iter()
        .map(|&[chaser, quarry]| [roll(chaser, quarry), roll(quarry, chaser)])
        .collect_vec();
    for [own, theirs] in
        rolls.iter().flat_map(|&[chaser, quarry]| [[chaser, quarry], [quarry, chaser]])
    {
        let goal = speeds.0[theirs].2.total() + 1;
        let (runner, _, roll) = &mut speeds.0[own];
        if let Some(striver) = striver(tx, *runner, moves, fight) {
            rolling::improve(tx, striver, roll, goal, Kind::Round);
        }
    }
    let total = |at: usize| speeds.0[at].2.total();
    let shifts = rolls
        .into_iter()
        .map(|[chaser, quarry]| Shift::rolled(total(chaser), total(quarry)))
        .collect();
    (speeds, shifts)
}

/// Whoever puts a skill of their own into a runner's speed.
fn striver(tx: &Tx, runner: Runner, moves: &[Activity], fight: FightId) -> Option<CharacterId> {
    let strives = moves
        .iter()
        .filter(|activity| matches!(activity.act, Act::Stunt(Stunt::Push | Stunt::Run)));
    let driver = crews::driver(&tx.campaign, runner, fight).map(|one| one.id);
    strives.map(|activity| activity.actor).find(|&actor| match runner {
        Runner::Driving(ship) => tx.character(actor).is_aboard(ship),
        _ => Some(actor) == driver,
    })
}

/// Where the roll is in `speeds`.
fn roll_speed(
    tx: &mut Tx,
    runner: Runner,
    rival: Runner,
    moves: &[Activity],
    fight: FightId,
    speeds: &mut Speeds,
) -> usize {
    let striver = striver(tx, runner, moves, fight);
    let roller = striver
        .or(crews::driver(&tx.campaign, runner, fight).map(|one| one.id))
        .expect("a racer has a driver");
    let pool = pools::speed_of(&tx.campaign, runner, tx.sheet(roller), striver.is_some(), rival);
    let pool = pool.expect("a racer is in the campaign");
    speeds.0.iter().position(|(its, dice, _)| (*its, dice) == (runner, &pool)).unwrap_or_else(
        || {
            let roll = match runner {
                Runner::Driving(ship) => {
                    rolling::roll_with(tx, roller, Some(ship), None, "speed", pool.clone())
                }
                Runner::Riding { beast, .. } if striver.is_none() => {
                    rolling::roll_skill(tx, beast, pool.clone())
                }
                _ => rolling::roll_skill(tx, roller, pool.clone()),
            };
            speeds.0.push((runner, pool, roll));
            speeds.0.len() - 1
        },
    )
}

pub fn tell_of_speed(tx: &mut Tx, changes: Vec<Bearing>, speeds: Speeds, escaped: Vec<String>) {
    let rolls = speeds.0.into_iter().map(|(runner, _, roll)| match runner {
        Runner::Driving(ship) => rolling::rolled_by(tx, ship, roll),
        Runner::Afoot(id) | Runner::Riding { rider: id, .. } => rolling::rolled(tx, id, roll),
    });
    let rolls = rolls.collect();
    tx.tell(ShipEvent::Speed { changes, rolls, escaped });
}
