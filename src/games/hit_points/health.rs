//! Losing health and regaining it, and spending Force points.

use super::ruleset::Ruleset;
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

pub fn require_unhindered<R: Ruleset>(
    tx: &Tx<R>,
    id: CharacterId,
    by: Option<Obstacle>,
) -> Outcome {
    let hindered = |why| HitPointsRefusal::Hindered(tx.character(id).name.clone(), why);
    by.map_or(Ok(()), |why| Err(hindered(why).into()))
}

pub fn require_up<R: Ruleset>(tx: &Tx<R>, id: CharacterId) -> Outcome {
    require_unhindered(tx, id, (!tx.vitals(id).can_act()).then_some(Obstacle::Down(R::HEALTH)))
}

pub fn require_points<R: Ruleset>(tx: &Tx<R>, id: CharacterId, cost: i32) -> Outcome {
    require_unhindered(tx, id, obstacle_to_spending(tx.vitals(id), cost))
}

pub fn obstacle_to_healing<R: Ruleset>(tx: &Tx<R>, patient: CharacterId) -> Option<Obstacle> {
    let (vitals, name) = (tx.vitals(patient), tx.character(patient).public_name());
    if !vitals.can_act() && R::HEALTH.is_fatal {
        return Some(Obstacle::TargetOut(Some(name)));
    }
    vitals.health.is_full().then_some(Obstacle::Unhurt(name))
}

/// One roll counts against all of the victims.
pub fn hurt<R: Ruleset>(
    tx: &mut Tx<R>,
    by: Option<(CharacterId, &str)>,
    rolled: NamedRoll,
    victims: &[CharacterId],
) {
    victims.iter().for_each(|&id| tx.vitals_mut(id).health.lose(rolled.thrown.total()));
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
    let gained = tx.vitals_mut(patient).health.gain(rolled.thrown.total());
    let (parties, patient) = ([healer, patient], standing(tx, patient));
    tx.tell_about(
        &parties,
        HitPointsEvent::Healed { rolled, with: with.to_owned(), gained, patient },
    );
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
    tx.vitals_mut(id).force.lose(points);
    let spent = Spent {
        user: id,
        who: tx.name(id),
        points,
        power: power.map(str::to_owned),
        on: on.filter(|&other| other != id).map(|other| tx.name(other)),
        reason,
        left: tx.character(id).is_player().then(|| tx.vitals(id).force),
    };
    tx.tell_about(&[id, on.unwrap_or(id)], HitPointsEvent::Spent(Box::new(spent)));
}

pub fn inflict<R: Ruleset>(tx: &mut Tx<R>, who: &str, dice: &str) -> Outcome {
    tx.view().require_gm()?;
    let amount: DiceSet = dice.parse()?;
    if amount.average() < 1 {
        return Err(Refusal::Outside { option: "dice", least: 1, most: Gauge::HIGHEST.into() });
    }
    for id in roster::targets(tx.view().listed(who, Members::Living)?, &[])? {
        let rolled = checks::roll_formula(tx, id, Formula::new("damage", amount.clone()));
        hurt(tx, None, NamedRoll { hides_dice: false, ..rolled }, &[id]);
    }
    Ok(())
}

/// Only the two ends of the D6 game's scale mean anything here.
pub fn set_health<R: Ruleset>(tx: &mut Tx<R>, who: &str, level: WoundLevel) -> Outcome {
    tx.view().require_gm()?;
    for id in ids(tx.view().named(who, Members::Living)?) {
        let health = &mut tx.vitals_mut(id).health;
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
