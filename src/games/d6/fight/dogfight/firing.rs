//! Reads `/dogfight fire` into acts: who fires which of a ship's weapons at what.

use itertools::{Either, Itertools};

use super::joining::{self, band};
use super::{obstacles, speed};
use crate::engine::fight::roster;
use crate::engine::limits::{MOST_ATTACKS, within};
use crate::engine::ships::ship_ids;
use crate::engine::state::Station;
use crate::engine::{Outcome, Refusal};
use crate::games::commands::AttackOrder;
use crate::games::d6::fight::{attack, blasts, declaring, distance};
use crate::games::d6::limits::ACTIONS;
use crate::games::d6::ships::{FireOrder, ShipRefusal, crewing, finding};
use crate::games::d6::state::{Act, Aim, Intent, Source};
use crate::games::d6::{Campaign, Character, Fight, Ship, Tx, figures};
use crate::ids::{CharacterId, FightId, ShipId};
use crate::rules::d6::ship::{Craft, Drive, Gun, GunKind};
use crate::rules::d6::{Attack, Distance, Range};
use crate::rules::dice::DieCode;

pub fn shot(craft: &Craft, gun: &Gun, range: Range, modifier: DieCode) -> Box<Attack> {
    let (weapon_name, weapon) = (gun.name.clone(), craft.weapon(gun));
    Box::new(Attack {
        weapon_name,
        weapon,
        difficulty: range.difficulty(),
        range,
        on_stun: false,
        modifier,
    })
}

/// A person is too small to see beyond short range, except for artillery.
pub fn range_to_people(craft: &Craft, fight: &Fight) -> Range {
    match distance::between(fight, None, None) {
        Distance::Band(band) if craft.drive == Drive::Fixed => band,
        Distance::Band(band) => band.min(Range::Short),
        Distance::Metres(_) => Range::Short,
    }
}

pub fn fire(tx: &mut Tx, order: &FireOrder) -> Outcome {
    // Between ships, the range is the dogfight's to say.
    if order.range.is_some() && finding::ships_or_characters(tx.view(), &order.target)?.is_right() {
        return Err(Refusal::Inapplicable { option: "range", to: "a shot at a ship".to_owned() });
    }
    let (fight, intents) = read_fire(tx, order)?;
    declaring::commit(tx, fight, intents, &order.turn)
}

pub fn read_fire(tx: &mut Tx, order: &FireOrder) -> Result<(FightId, Vec<Intent>), Refusal> {
    let view = tx.view();
    let mans_it = |one: &Character, ship: &Ship| {
        gun_for(tx, one, ship, order.weapon.as_deref(), Range::Short)
            .is_ok_and(|gun| obstacles::may_man(&tx.campaign, one, ship, gun).is_ok())
    };
    let hands = finding::hands_where(
        view,
        order.ship.as_deref(),
        order.turn.actor.as_deref(),
        Station::FIRING,
        mans_it,
    );
    let mut hands = hands.map_err(|refusal| match refusal.of() {
        Some(ShipRefusal::NoCrew(ship)) => {
            ShipRefusal::Unmanned { ship: ship.clone(), gun: order.weapon.clone() }.into()
        }
        _ => refusal,
    })?;
    let gunners = hands.iter().map(|&(actor, _)| actor).collect_vec();
    let (entries, targets) = match finding::ships_or_characters(view, &order.target)? {
        Either::Left(people) => (people.len(), Either::Left(roster::targets(people, &gunners)?)),
        Either::Right(ships) => (ships.len(), Either::Right(ship_ids(ships.concat()))),
    };
    hands.iter().try_for_each(|&(_, ship)| joining::require_here(tx, ship))?;
    if targets.is_right() {
        tx.view().fight().map_err(|_| ShipRefusal::NoDogfight)?;
    }
    let fight = roster::fight_with(tx, &gunners);
    // One gunner who names several targets means a shot for each.
    let implied = (hands.len() == 1).then_some(entries as i64);
    let shots = usize::from(within("shots", order.shots.or(implied), ACTIONS)?.unwrap_or(1));
    MOST_ATTACKS.check(hands.len() * shots)?;

    let can_fire = |&(actor, ship): &(CharacterId, ShipId)| {
        let gun =
            gun_for(tx, tx.character(actor), tx.ship(ship), order.weapon.as_deref(), Range::Short);
        gun.is_ok_and(|gun| tx.craft(ship).may_fire(gun, 1, Range::PointBlank).is_ok())
    };
    let able = declaring::able_first(tx, &mut hands, |&(actor, _)| actor, can_fire);
    let mut intents = Vec::new();
    for (nth, &(actor, ship)) in hands.iter().enumerate() {
        joining::draw_in(tx, fight, ship)?;
        let acts = match &targets {
            Either::Right(ships) => {
                let ships = speed::choose_targets(tx, fight, (actor, ship), ships, nth, false)?;
                let aims = ships.into_iter().cycle().take(shots);
                aims.map(|target| shot_at_ship(tx, fight, (actor, ship), target, order))
                    .try_collect()?
            }
            Either::Left(people) => {
                let aims = people.iter().cycle().skip(nth).step_by(able).take(shots);
                aims.map(|&target| shot_at_people(tx, fight, (actor, ship), target, order))
                    .try_collect()?
            }
        };
        intents.push(Intent { actor, acts });
    }
    Ok((fight, intents))
}

fn shot_at_ship(
    tx: &Tx,
    fight: FightId,
    (actor, ship): (CharacterId, ShipId),
    target: ShipId,
    order: &FireOrder,
) -> Result<Act, Refusal> {
    if order.blast.is_some() {
        return Err(Refusal::Inapplicable { option: "blast", to: "a shot at a ship".to_owned() });
    }
    let between = tx.fight(fight).encounter.range_between(ship, target).unwrap_or(Range::Long);
    let range = order.range.as_deref().map_or(Ok(between), band)?;
    let gun = gun_for(tx, tx.character(actor), tx.ship(ship), order.weapon.as_deref(), range)?;
    let attack = shot(tx.craft(ship), gun, range, figures::modifier(order.modifier.as_deref())?);
    Ok(Act::Attack {
        attack,
        aim: Aim::Ship { ship: target, shielding: None },
        source: Source::Mounted(ship),
    })
}

fn shot_at_people(
    tx: &Tx,
    fight: FightId,
    (actor, ship): (CharacterId, ShipId),
    target: CharacterId,
    order: &FireOrder,
) -> Result<Act, Refusal> {
    let craft = tx.craft(ship);
    let range = order.range.as_deref().map_or(Ok(range_to_people(craft, tx.fight(fight))), band)?;
    let gun = gun_for(tx, tx.character(actor), tx.ship(ship), order.weapon.as_deref(), range)?;
    if range > Range::Short && craft.drive != Drive::Fixed {
        return Err(ShipRefusal::TooSmallToSee.into());
    } else if gun.kind == GunKind::Tractor {
        return Err(ShipRefusal::OnlyForShips(gun.name.clone()).into());
    }
    let attack = shot(craft, gun, range, figures::modifier(order.modifier.as_deref())?);
    let as_attack = AttackOrder { blast: order.blast.clone(), ..AttackOrder::default() };
    let aim = match attack.weapon.blast {
        Some(_) => blasts::area(tx, &as_attack, &[target])?,
        None => attack::aim_at(tx, target, &attack, &as_attack)?,
    };
    Ok(Act::Attack { attack, aim, source: Source::Mounted(ship) })
}

/// The weapon named, or else the best. If none can fire, the one whose refusal says most.
fn gun_for<'a>(
    tx: &'a Tx,
    actor: &Character,
    ship: &'a Ship,
    named: Option<&str>,
    range: Range,
) -> Result<&'a Gun, Refusal> {
    let own = actor.post.as_ref().and_then(|post| post.gun.as_deref());
    let in_use = actor.plan.acts.iter().find_map(Act::gun).or(actor.sheet.turn.gun.as_deref());
    let gun = match named {
        Some(text) => ship.craft.gun(&crewing::gun_named(ship, text)?),
        None => own.or(in_use).and_then(|name| ship.craft.gun(name)),
    };
    let best = || usable_guns(&tx.campaign, actor, ship, range).next();
    gun.or_else(best)
        .or(ship.craft.guns.first())
        .ok_or_else(|| ShipRefusal::Unarmed(ship.name.clone()).into())
}

/// The best first. Warheads, ion guns and tractor beams come after any energy weapon.
pub fn usable_guns<'a>(
    campaign: &Campaign,
    actor: &Character,
    ship: &'a Ship,
    range: Range,
) -> impl Iterator<Item = &'a Gun> + use<'a> {
    let craft = &ship.craft;
    let is_usable = |gun: &&Gun| {
        craft.may_fire(gun, 1, range).is_ok()
            && obstacles::may_man(campaign, actor, ship, gun).is_ok()
    };
    craft.guns.iter().filter(is_usable).sorted_by_key(|gun| {
        let power = gun.damage.in_pips() + 3 * gun.scale.unwrap_or(craft.scale) as i32;
        (gun.kind != GunKind::Energy, -power)
    })
}
