//! Reads `/attack` into acts: who fires what at whom.

use itertools::Either;

use super::dogfight::joining;
use super::weapons::{self, Armed, armed};
use super::{blasts, declaring, distance, lightsabers};
use crate::engine::fight::roster;
use crate::engine::limits::{MOST_ATTACKS, within};
use crate::engine::ships::ship_ids;
use crate::engine::state::Station;
use crate::engine::view::{Members, ids};
use crate::engine::{Outcome, Refusal};
use crate::games::commands::AttackOrder;
use crate::games::d6::limits::ACTIONS;
use crate::games::d6::ships::{ShipRefusal, finding};
use crate::games::d6::state::{Act, Aim, Intent, Source, crews};
use crate::games::d6::{Character, D6Refusal, Tx, figures};
use crate::ids::{CharacterId, FightId, ShipId};
use crate::rules::d6::{Attack, Distance, Range, Reach, Sheet, Trait, Weapon};
use crate::rules::dice::{Difficulty, Reason};

pub fn attack(tx: &mut Tx, order: &AttackOrder) -> Outcome {
    let (fight, intents) = read_attack(tx, order)?;
    declaring::commit(tx, fight, intents, &order.turn)
}

pub fn read_attack(tx: &mut Tx, order: &AttackOrder) -> Result<(FightId, Vec<Intent>), Refusal> {
    tx.view().require_known(&[("floor", order.floor.is_some())])?;
    let mut attackers = ids(tx.view().controlled(order.turn.actor.as_deref(), Members::Able)?);
    let listed = match finding::characters_or_ships(tx.view(), &order.target)? {
        Either::Left(characters) => characters,
        Either::Right(ships) => {
            return attack_ships(tx, &mut attackers, &ship_ids(ships.concat()), order);
        }
    };
    let entries = listed.len();
    let targets = roster::targets(listed, &attackers)?;
    let parties = [attackers.as_slice(), &targets].concat();
    roster::require_presence(tx, &parties)?;
    let fight = roster::fight_with(tx, &parties);
    let range = order
        .range
        .as_deref()
        .map_or(Ok(distance::between(tx.fight(fight), None, None)), figures::distance)?;

    let able =
        declaring::able_first(tx, &mut attackers, |&id| id, |&id| is_loaded(tx, id, order, range));
    let mut intents = Vec::new();
    for (index, &actor) in attackers.iter().enumerate() {
        let sheet = crews::braced(&tx.campaign, tx.character(actor));
        let armed = armed(tx.character(actor), order, range)?;
        let attack = plan_attack(&sheet, &armed, order, range)?;
        // One attacker who names several targets means a shot for each.
        let implied =
            (attackers.len() == 1 && attack.weapon.blast.is_none()).then_some(entries as i64);
        let shots = usize::from(within("shots", order.shots.or(implied), ACTIONS)?.unwrap_or(1));
        MOST_ATTACKS.check(attackers.len() * shots)?;
        let acts = (0..shots).map(|shot| {
            let aim = match attack.weapon.blast {
                Some(_) => blasts::area(tx, order, &targets)?,
                None => aim_at(tx, targets[(index + shot * able) % targets.len()], &attack, order)?,
            };
            Ok(Act::Attack { attack: Box::new(attack.clone()), aim, source: armed.source })
        });
        intents.push(Intent { actor, acts: acts.collect::<Result<_, Refusal>>()? });
    }
    Ok((fight, intents))
}

fn is_loaded(tx: &Tx, id: CharacterId, order: &AttackOrder, range: Distance) -> bool {
    let (one, settings) = (tx.character(id), &tx.campaign.settings);
    let is_loaded = |armed: Armed| {
        armed.source != Source::Carried
            || weapons::lack(&one.sheet, &armed.name, settings).is_none()
    };
    armed(one, order, range).is_ok_and(is_loaded)
}

/// People against vehicles. An explosive is one hit like any other.
fn attack_ships(
    tx: &mut Tx,
    attackers: &mut [CharacterId],
    targets: &[ShipId],
    order: &AttackOrder,
) -> Result<(FightId, Vec<Intent>), Refusal> {
    // From the cockpit, an attack with no weapon named can only mean the ship's guns.
    let has_guns = |&id: &CharacterId| {
        let one = tx.character(id);
        crews::ship_flown_by(&tx.campaign, one).is_some_and(|ship| !ship.craft.guns.is_empty())
            && one.station().is_some_and(|station| Station::FIRING.contains(&station))
    };
    if attackers.iter().all(has_guns) && order.weapon.is_none() && order.damage.is_none() {
        return Err(ShipRefusal::UseGuns.into());
    }
    roster::require_presence(tx, attackers)?;
    let fight = roster::fight_with(tx, attackers);
    targets.iter().try_for_each(|&ship| joining::draw_in(tx, fight, ship))?;
    let given = order.range.as_deref().map(figures::distance).transpose()?;
    let shots = usize::from(within("shots", order.shots, ACTIONS)?.unwrap_or(1));
    MOST_ATTACKS.check(attackers.len() * shots)?;

    let usual = given.unwrap_or(distance::between(tx.fight(fight), None, None));
    declaring::able_first(tx, attackers, |&id| id, |&id| is_loaded(tx, id, order, usual));
    let mut targets = targets.iter().copied().cycle();
    let mut intents = Vec::new();
    for &actor in &*attackers {
        let acts = targets.by_ref().take(shots).map(|ship| {
            let from = crews::ship_flown_by(&tx.campaign, tx.character(actor)).map(|own| own.id);
            let between = distance::between(tx.fight(fight), from, Some(ship));
            attack_ship(tx, actor, ship, given.unwrap_or(between), order)
        });
        intents.push(Intent { actor, acts: acts.collect::<Result<_, _>>()? });
    }
    Ok((fight, intents))
}

fn attack_ship(
    tx: &Tx,
    actor: CharacterId,
    ship: ShipId,
    range: Distance,
    order: &AttackOrder,
) -> Result<Act, Refusal> {
    let armed = armed(tx.character(actor), order, range)?;
    let attack =
        plan_attack(&crews::braced(&tx.campaign, tx.character(actor)), &armed, order, range)?;
    let is_for_droids = attack.weapon.has(Trait::DroidsOnly) && !attack.weapon.has(Trait::Ion);
    if attack.on_stun || is_for_droids {
        return Err(ShipRefusal::HarmlessToShips(armed.name).into());
    } else if let Some(option) = option_for_explosives(order).or(order.at_most.map(|_| "at_most")) {
        return Err(Refusal::Inapplicable { option, to: "an attack on a vehicle".to_owned() });
    }
    Ok(Act::Attack {
        attack: Box::new(attack),
        aim: Aim::Ship { ship, shielding: None },
        source: armed.source,
    })
}

pub fn aim_at(
    tx: &Tx,
    target: CharacterId,
    attack: &Attack,
    order: &AttackOrder,
) -> Result<Aim, Refusal> {
    let Character { name, sheet, .. } = tx.character(target);
    let inapplicable =
        |option| Err(Refusal::Inapplicable { option, to: attack.weapon_name.clone() });
    if let Some(option) = option_for_explosives(order) {
        return inapplicable(option);
    } else if attack.weapon.has(Trait::DroidsOnly) && !sheet.is_droid {
        return Err(
            D6Refusal::NotADroid { who: name.clone(), weapon: attack.weapon_name.clone() }.into()
        );
    }
    match lightsabers::aim_for(&tx.campaign, target, attack, order.at_most) {
        Aim::One { .. } if order.at_most.is_some() => inapplicable("at_most"),
        aim => Ok(aim),
    }
}

fn option_for_explosives(order: &AttackOrder) -> Option<&'static str> {
    let options = [
        ("blast", order.blast.is_some()),
        ("throw", order.throw.is_some()),
        ("enclosed", order.around.enclosed),
        ("vacuum", order.around.vacuum),
    ];
    options.into_iter().find_map(|(option, given)| given.then_some(option))
}

pub fn plan_attack(
    sheet: &Sheet,
    armed: &Armed,
    order: &AttackOrder,
    range: Distance,
) -> Result<Attack, Refusal> {
    let Armed { name, weapon, .. } = armed;
    let mut difficulty = match figures::difficulty(order.difficulty.as_deref())? {
        Some(given) => given,
        None => base_difficulty(name, weapon, range)?,
    };
    difficulty = match order.cover {
        Some(cover) if weapon.is_thrown() => cover.added_to_throw(difficulty),
        Some(cover) => cover.added_to(difficulty),
        None => difficulty,
    };
    difficulty =
        order.size.into_iter().fold(difficulty, |difficulty, size| size.added_to(difficulty));
    difficulty =
        order.throw.into_iter().fold(difficulty, |difficulty, throw| throw.added_to(difficulty));
    let on_stun = match (order.stun, weapon.has(Trait::StunOnly)) {
        (wanted, _) if weapon.has(Trait::StunSetting) => wanted.unwrap_or(sheet.is_on_stun(name)),
        (Some(false), true) => return Err(D6Refusal::OnlyStuns(name.clone()).into()),
        // An improvised weapon does whatever the GM says.
        (Some(true), false) if order.damage.is_some() => true,
        (Some(true), false) => return Err(D6Refusal::NoStunSetting(name.clone()).into()),
        (_, only_stuns) => only_stuns,
    };
    let modifier = figures::modifier(order.modifier.as_deref())?;
    let range = match (range, weapon.reach) {
        (Distance::Band(band), _) => band,
        (Distance::Metres(metres), Reach::Ranged(Some(ranges))) => {
            ranges.band(metres).unwrap_or(Range::Long)
        }
        (Distance::Metres(_), _) => Range::Short,
    };
    Ok(Attack {
        weapon_name: name.clone(),
        // A creature's teeth and claws are as large as it is.
        weapon: Weapon {
            scale: if weapon.is_ranged() { weapon.scale } else { weapon.scale.max(sheet.scale) },
            ..weapon.clone()
        },
        difficulty,
        range,
        on_stun,
        modifier,
    })
}

fn base_difficulty(name: &str, weapon: &Weapon, distance: Distance) -> Result<Difficulty, Refusal> {
    match (weapon.reach, distance) {
        (Reach::HandToHand { difficulty }, _) => {
            Ok(Difficulty::new(difficulty, Reason::HandToHand))
        }
        (Reach::Ranged(_), Distance::Band(band)) => Ok(band.difficulty()),
        (Reach::Ranged(None), Distance::Metres(_)) => {
            Err(D6Refusal::NeedsBand(name.to_owned()).into())
        }
        (Reach::Ranged(Some(ranges)), Distance::Metres(metres)) => match ranges.band(metres) {
            Some(band) => Ok(band.difficulty()),
            None => {
                Err(D6Refusal::OutOfRange { weapon: name.to_owned(), longest: ranges.longest() }
                    .into())
            }
        },
    }
}
