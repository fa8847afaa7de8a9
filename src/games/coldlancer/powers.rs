//! `/spendforce`. A power takes no round, even in a fight.

use super::Tx;
use super::event::ColdlancerEvent;
use super::ruleset::Rules;
use crate::engine::fight::roster;
use crate::engine::limits::within;
use crate::engine::{Outcome, Refusal, reading, secrecy};
use crate::games::commands::Spending;
use crate::games::hit_points::{Obstacle, checks, declaring, health};
use crate::ids::CharacterId;
use crate::rules::coldlancer::{Power, PowerRefusal};
use crate::rules::dice::{DiceSet, Formula};
use crate::rules::hit_points::Gauge;

/// A power that the user has room for is learnt by using it.
pub fn spend_on_power(tx: &mut Tx, spending: &Spending) -> Outcome {
    if spending.turn.ready {
        let to = "a power, which takes no round".to_owned();
        return Err(Refusal::Inapplicable { option: "ready", to });
    }
    let id = tx.view().one_controlled(spending.turn.actor.as_deref())?.id;
    let reason = reading::note(spending.reason.as_deref())?;
    let asked = within("points", spending.points, Gauge::RANGE)?;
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
    health::require_points(tx, id, points)?;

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
            let on = declaring::named(tx, target)?;
            let patient = Some(on.unwrap_or(id)).filter(|_| power == Some(Power::JediHealing));
            // With a reason given, it may be poison that is being healed.
            let obstacle = patient.and_then(|patient| health::obstacle_to_healing(tx, patient));
            let bars = |why: &Obstacle| reason.is_none() || matches!(why, Obstacle::TargetOut(_));
            health::require_unhindered(tx, id, obstacle.clone().filter(bars))?;
            health::spend(tx, id, points, name, on, reason);
            if let Some((patient, name)) = patient.zip(name).filter(|_| obstacle.is_none()) {
                let amount = DiceSet::fixed(points * i32::from(healing_rate));
                health::heal(tx, id, name, amount, patient);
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
    if tx.vitals(victim).can_act() {
        roster::fight_with(tx, &[id, victim]);
        tx.character_mut(id).last_target = Some(victim);
    }
    Ok(())
}
