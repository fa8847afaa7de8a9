//! `/spendforce`. A power takes no round, even in a fight.

use super::Tx;
use super::event::ColdlancerEvent;
use super::ruleset::Rules;
use crate::engine::fight::roster;
use crate::engine::limits::within;
use crate::engine::{Outcome, Refusal, reading, secrecy};
use crate::games::commands::Spending;
use crate::games::hit_points::limits::POINTS;
use crate::games::hit_points::ruleset::PointsSheet;
use crate::games::hit_points::{Obstacle, checks, declaring, health};
use crate::ids::CharacterId;
use crate::rules::coldlancer::{Power, PowerRefusal};
use crate::rules::dice::{DiceSet, Formula};

/// A power that the user has room for is learnt by using it.
pub fn spend_on_power(tx: &mut Tx, spending: &Spending) -> Outcome {
    if spending.turn.ready {
        return Err(Refusal::Inapplicable {
            option: "ready",
            to: "a power, which takes no round".to_owned(),
        });
    }
    let id = tx.view().one_controlled(spending.turn.actor.as_deref())?.id;
    let (reason, asked) =
        (reading::note(spending.reason.as_deref())?, within("points", spending.points, POINTS)?);
    let power =
        spending.power.as_deref().map(|text| reading::word::<Power>("power", text)).transpose()?;
    health::require_up(tx, id)?;
    if let Some(power) = power
        && tx.sheet_mut(id).learn(power)?
    {
        let learnt = ColdlancerEvent::Learnt { who: tx.name(id), power };
        tx.tell_about(&[id], learnt);
    }
    let points = power.map_or(Ok(asked.unwrap_or(1)), |power| power.cost(asked))?;
    health::obstacle_to_spending(tx.sheet(id).vitals(), points)
        .map_or(Ok(()), |why| Err(health::hindered(tx, id, why)))?;

    let (target, name) = (spending.target.as_deref(), power.map(<&str>::from));
    let Rules { healing_rate, lightning_rate } = tx.campaign.settings.rules;
    match power {
        Some(power @ (Power::SithLightning | Power::SithChoking)) => {
            let victim = declaring::victim_of(tx, id, target);
            let damage = if power == Power::SithLightning {
                points * i32::from(lightning_rate)
            } else if tx.campaign.is_fighting(tx.character(id)) {
                return Err(PowerRefusal::ChokingInFight.into());
            } else {
                let sheet = tx.sheet(victim.clone()?);
                sheet.may_be_choked().map(|()| sheet.vitals.health.now)?
            };
            harm(tx, id, power, points, victim?, damage, reason)
        }
        _ => {
            let on = target.map(|text| tx.view().one(text).map(|one| one.id)).transpose()?;
            let patient = Some(on.unwrap_or(id)).filter(|_| power == Some(Power::JediHealing));
            // With a reason given, it may be poison that is being healed.
            let obstacle = patient.and_then(|patient| health::obstacle_to_healing(tx, patient));
            if let Some(why) = obstacle
                .clone()
                .filter(|why| reason.is_none() || matches!(why, Obstacle::TargetOut(_)))
            {
                return Err(health::hindered(tx, id, why));
            }
            health::spend(tx, id, points, name, on, reason);
            if let Some((patient, name)) = patient.zip(name).filter(|_| obstacle.is_none()) {
                health::heal(
                    tx,
                    id,
                    name,
                    DiceSet::fixed(points * i32::from(healing_rate)),
                    patient,
                );
            }
            Ok(())
        }
    }
}

/// A victim who lives is in a fight with the user.
fn harm(
    tx: &mut Tx,
    id: CharacterId,
    power: Power,
    points: i32,
    victim: CharacterId,
    damage: i32,
    reason: Option<String>,
) -> Outcome {
    roster::require_presence(tx, &[id])?;
    secrecy::reveal(tx, &[id]);
    health::spend(tx, id, points, Some(power.into()), Some(victim), reason);
    let rolled = checks::roll_formula(tx, id, Formula::new("damage", DiceSet::fixed(damage)));
    health::hurt(tx, Some((id, power.into())), rolled, &[victim]);
    if tx.sheet(victim).vitals.can_act() {
        roster::fight_with(tx, &[id, victim]);
        tx.character_mut(id).last_target = Some(victim);
    }
    Ok(())
}
