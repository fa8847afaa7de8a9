//! Losing health and regaining it, and spending Force points.

use super::ruleset::{PointsSheet, Ruleset};
use super::{HitPointsEvent, HitPointsRefusal, NamedRoll, Obstacle, Spent, Standing, Tx, checks};
use crate::engine::fight::roster;
use crate::engine::view::{Members, ids};
use crate::engine::{Outcome, Refusal};
use crate::ids::CharacterId;
use crate::rules::d6::WoundLevel;
use crate::rules::dice::{DiceSet, Formula};
use crate::rules::hit_points::{Gauge, Vitals};

pub fn standing<R: Ruleset>(tx: &mut Tx<R>, id: CharacterId) -> Standing {
    tx.involved.insert(id);
    Standing::of(tx.character(id), &tx.campaign.settings)
}

pub fn hindered<R: Ruleset>(tx: &Tx<R>, id: CharacterId, obstacle: Obstacle) -> Refusal {
    HitPointsRefusal::Hindered(tx.character(id).name.clone(), obstacle).into()
}

pub fn require_up<R: Ruleset>(tx: &Tx<R>, id: CharacterId) -> Outcome {
    let down = || hindered(tx, id, Obstacle::Down(R::HEALTH));
    if tx.sheet(id).vitals().can_act() { Ok(()) } else { Err(down()) }
}

pub fn obstacle_to_healing<R: Ruleset>(tx: &Tx<R>, patient: CharacterId) -> Option<Obstacle> {
    match tx.sheet(patient).vitals() {
        vitals if !vitals.can_act() && R::HEALTH.is_fatal => {
            Some(Obstacle::TargetOut(Some(tx.character(patient).public_name())))
        }
        vitals if vitals.health.is_full() => {
            Some(Obstacle::Unhurt(tx.character(patient).public_name()))
        }
        _ => None,
    }
}

/// One roll counts against all of the victims.
pub fn hurt<R: Ruleset>(
    tx: &mut Tx<R>,
    by: Option<(CharacterId, &str)>,
    rolled: NamedRoll,
    victims: &[CharacterId],
) {
    victims.iter().for_each(|&id| tx.sheet_mut(id).vitals_mut().health.lose(rolled.thrown.total()));
    let parties: Vec<_> = victims.iter().copied().chain(by.map(|(id, _)| id)).collect();
    let by = by.map(|(id, with)| (tx.name(id), with.to_owned()));
    let victims = victims.iter().map(|&id| standing(tx, id)).collect();
    tx.tell_about(&parties, HitPointsEvent::Hurt { by, rolled, victims });
}

pub fn heal<R: Ruleset>(
    tx: &mut Tx<R>,
    healer: CharacterId,
    with: &str,
    amount: DiceSet,
    patient: CharacterId,
) {
    let rolled = checks::roll_formula(tx, healer, Formula::new("healing", amount));
    let gained = tx.sheet_mut(patient).vitals_mut().health.gain(rolled.thrown.total());
    let event = HitPointsEvent::Healed {
        rolled,
        with: with.to_owned(),
        gained,
        patient: standing(tx, patient),
    };
    tx.tell_about(&[healer, patient], event);
}

/// The points must be there.
pub fn spend<R: Ruleset>(
    tx: &mut Tx<R>,
    id: CharacterId,
    points: i32,
    power: Option<&str>,
    on: Option<CharacterId>,
    reason: Option<String>,
) {
    tx.sheet_mut(id).vitals_mut().force.lose(points);
    let spent = Spent {
        user: id,
        who: tx.name(id),
        points,
        power: power.map(str::to_owned),
        on: on.filter(|&other| other != id).map(|other| tx.name(other)),
        reason,
        left: tx.character(id).is_player().then(|| tx.sheet(id).vitals().force),
    };
    tx.tell_about(&[id, on.unwrap_or(id)], HitPointsEvent::Spent(Box::new(spent)));
}

pub fn inflict<R: Ruleset>(tx: &mut Tx<R>, who: &str, dice: &str) -> Outcome {
    tx.view().require_gm()?;
    let amount: DiceSet = dice.parse()?;
    if amount.average() < 1 {
        return Err(Refusal::Outside { option: "dice", least: 1, most: Gauge::HIGHEST.into() });
    }
    for id in roster::targets(tx.view().listed(who, Members::Able)?, &[])? {
        let rolled = NamedRoll {
            hides_dice: false,
            ..checks::roll_formula(tx, id, Formula::new("damage", amount.clone()))
        };
        hurt(tx, None, rolled, &[id]);
    }
    Ok(())
}

/// Only the two ends of the D6 game's scale mean anything here.
pub fn set_health<R: Ruleset>(tx: &mut Tx<R>, who: &str, level: WoundLevel) -> Outcome {
    tx.view().require_gm()?;
    for id in ids(tx.view().named(who, Members::Able)?) {
        let health = &mut tx.sheet_mut(id).vitals_mut().health;
        health.now = match level {
            WoundLevel::Healthy => health.most,
            WoundLevel::Dead => 0,
            _ => return Err(HitPointsRefusal::NoWoundLevels.into()),
        };
        let standing = standing(tx, id);
        tx.tell_to(tx.witnesses(id), HitPointsEvent::Stands(standing));
    }
    Ok(())
}

pub fn obstacle_to_spending(vitals: &Vitals, cost: i32) -> Option<Obstacle> {
    let held = vitals.force.now;
    (held < cost).then_some(Obstacle::FewPoints { cost, held })
}
