//! Attacks against defence, the Force point pool, and rest.

use super::event::{D20Event, Strike};
use super::refusal::D20Refusal;
use super::turn::D20Turn;
use super::{Character, Turn, Tx};
use crate::engine::limits::within;
use crate::engine::view::{Members, ids};
use crate::engine::{Outcome, Refusal, reading, secrecy};
use crate::games::commands::Spending;
use crate::games::hit_points::turn::Attack;
use crate::games::hit_points::{HitPointsRefusal, checks, declaring, health, turns};
use crate::ids::CharacterId;
use crate::rules::d20::{Check, LEAST_DAMAGE, Power, Sheet};
use crate::rules::dice::{Formula, Reason};
use crate::rules::hit_points::Gauge;
use crate::text::names;

pub fn strike_at(
    tx: &mut Tx,
    id: CharacterId,
    target: CharacterId,
    with: &str,
    attack: Formula,
    damage: Formula,
) {
    secrecy::reveal(tx, &[target]);
    let (defence, rolled) = (tx.sheet(target).defence(), checks::roll_formula(tx, id, attack));
    let damage =
        (rolled.thrown.total() >= defence.total()).then(|| checks::roll_formula(tx, id, damage));
    if let Some(damage) = &damage {
        tx.vitals_mut(target).health.lose(damage.thrown.total().max(LEAST_DAMAGE));
    }
    let (parties, hides_defence) = ([id, target], tx.hides_dice(target));
    let (with, target) = (with.to_owned(), health::standing(tx, target));
    let strike = Strike { rolled, with, target, defence, hides_defence, damage };
    tx.tell_about(&parties, D20Event::Struck(Box::new(strike)));
}

/// A power that hurts or heals is an action. Whatever else points are spent on, the GM narrates.
pub fn spend_from_pool(tx: &mut Tx, spending: &Spending) -> Outcome {
    let one = tx.view().one_controlled(spending.turn.actor.as_deref())?;
    let (id, reason) = (one.id, reading::note(spending.reason.as_deref())?);
    let power = spending.power.as_deref().map(|text| power_of(tx, one, text)).transpose()?;
    let asked = within("points", spending.points, 1..=Gauge::HIGHEST)?;
    let named = declaring::named(tx, spending.target.as_deref())?;
    let is_action =
        power.as_ref().is_some_and(|power| power.damage.is_some() || power.heals.is_some());
    match power {
        Some(Power { name, cost, .. })
            if asked.is_some_and(|asked| asked < cost || is_action && asked > cost) =>
        {
            Err(D20Refusal::Costs(name, cost).into())
        }
        Some(Power { name, .. }) if is_action && reason.is_some() => {
            Err(Refusal::Inapplicable { option: "reason", to: name })
        }
        Some(Power { name, damage, .. }) if is_action => {
            let target = if damage.is_some() {
                declaring::victim_of(tx, id, spending.target.as_deref())?
            } else {
                named.unwrap_or(id)
            };
            let turn = Turn::Own(D20Turn::Power { power: name, target });
            turns::begin_turns(tx, vec![(id, turn)], &spending.turn)
        }
        _ => {
            let points = asked.or(power.as_ref().map(|power| power.cost)).unwrap_or(1);
            health::require_up(tx, id)?;
            health::require_points(tx, id, points)?;
            let name = power.map(|power| power.name);
            health::spend(tx, id, points, name.as_deref(), named, reason);
            Ok(())
        }
    }
}

fn power_of(tx: &Tx, one: &Character, text: &str) -> Result<Power, Refusal> {
    let known = one.sheet.powers.iter().map(|power| (power.name.as_str(), power));
    let catalog = tx.campaign.catalog();
    match (names::find("power", text, known), names::find("power", text, catalog.powers.iter())) {
        (Ok((_, power)), _) => Ok(power.clone()),
        (_, Ok(listed)) => {
            Err(D20Refusal::Unlearnt(one.name.clone(), listed.value.name.clone()).into())
        }
        (Err(miss), _) => Err(miss.into()),
    }
}

/// The points are spent even on a miss.
pub fn use_power(tx: &mut Tx, id: CharacterId, name: &str, target: CharacterId) {
    let Some(Power { cost, damage, heals, .. }) = known_power(tx.sheet(id), name).cloned() else {
        return;
    };
    health::spend(tx, id, cost, Some(name), Some(target), None);
    if let Some(damage) = damage {
        let attack = tx.sheet(id).force_attack();
        strike_at(tx, id, target, name, attack, Formula::new("damage", damage));
    }
    heals.into_iter().for_each(|amount| health::heal(tx, id, name, amount, target));
}

/// A night's rest brings back every point.
pub fn rest(tx: &mut Tx, who: Option<&str>) -> Outcome {
    let named = tx.view().controlled(who, Members::All)?;
    if let Some(one) = named.iter().find(|one| tx.campaign.is_fighting(one)) {
        return Err(HitPointsRefusal::InFight(one.name.clone()).into());
    }
    let who = ids(named);
    for &id in &who {
        let vitals = tx.vitals_mut(id);
        (vitals.health.now, vitals.force.now) = (vitals.health.most, vitals.force.most);
    }
    tx.tell_of(&who, Tx::witnesses, D20Event::Rested);
    Ok(())
}

/// The rolls to hit and for damage, which play and the odds both take from here.
pub fn formulas(sheet: &Sheet, attack: &Attack) -> (Formula, Formula) {
    let to_hit = sheet.check(Check::Attack).plus(attack.modifier.into(), Reason::Modifier);
    (to_hit, sheet.damage(attack.arm.weapon(&sheet.vitals.kit).as_ref()))
}

pub fn known_power<'a>(sheet: &'a Sheet, name: &str) -> Option<&'a Power> {
    sheet.powers.iter().find(|power| power.name == name)
}
