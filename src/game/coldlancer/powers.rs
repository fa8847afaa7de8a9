//! `/spendforce`. A power takes no round, even in a fight.

use crate::{
    game::{
        Refusal, Spending,
        limits::{POINTS, within},
        reading,
        simple::{Obstacle, SimpleEvent},
        state::*,
        table::{Outcome, Table},
    },
    rules::{
        coldlancer::{Power, PowerRefusal},
        dice::{Formula, Handful},
    },
};

impl Table<'_> {
    /// A power that the user has room for is learnt by using it.
    pub fn spend_on_power(&mut self, spending: &Spending) -> Outcome {
        if spending.turn.ready {
            return Err(Refusal::Inapplicable {
                option: "ready",
                to: "a power, which takes no round".to_owned(),
            });
        }
        let id = self.seat().one_controlled(spending.turn.actor.as_deref())?.id;
        let (reason, asked) = (
            reading::note(spending.reason.as_deref())?,
            within("points", spending.points, POINTS)?,
        );
        let power = spending
            .power
            .as_deref()
            .map(|text| reading::word::<Power>("power", text))
            .transpose()?;
        self.require_up(id)?;
        if let Some(power) = power
            && self.character_mut(id).sheet.coldlancer_mut().learn(power)?
        {
            let learnt = SimpleEvent::Learnt { who: self.name(id), power };
            self.tell_simple(&[id], learnt);
        }
        let points = power.map_or(Ok(asked.unwrap_or(1)), |power| power.cost(asked))?;
        self.obstacle_to_spending(id, points).map_or(Ok(()), |why| Err(self.hindered(id, why)))?;

        let (target, name) = (spending.target.as_deref(), power.map(<&str>::from));
        let Settings { healing_rate, lightning_rate, .. } = *self.campaign.settings;
        match power {
            Some(power @ (Power::SithLightning | Power::SithChoking)) => {
                let victim = self.victim_of(id, target);
                let damage = if power == Power::SithLightning {
                    points * i32::from(lightning_rate)
                } else if self.campaign.is_fighting(self.character(id)) {
                    return Err(PowerRefusal::ChokingInFight.into());
                } else {
                    let sheet = self.character(victim.clone()?).sheet.coldlancer();
                    sheet.may_be_choked().map(|()| sheet.vitals.health.now)?
                };
                self.lash_out(id, power, points, victim?, damage, reason)
            }
            _ => {
                let on = target.map(|text| self.seat().one(text).map(|one| one.id)).transpose()?;
                let patient = Some(on.unwrap_or(id)).filter(|_| power == Some(Power::JediHealing));
                // With a reason given, it may be poison that is being healed.
                let obstacle = patient.and_then(|patient| self.obstacle_to_healing(patient));
                if let Some(why) = obstacle
                    .clone()
                    .filter(|why| reason.is_none() || matches!(why, Obstacle::TargetOut(_)))
                {
                    return Err(self.hindered(id, why));
                }
                self.spend(id, points, name, on, reason);
                if let Some((patient, name)) = patient.zip(name).filter(|_| obstacle.is_none()) {
                    self.heal(id, name, Handful::fixed(points * i32::from(healing_rate)), patient);
                }
                Ok(())
            }
        }
    }

    /// A victim who lives is in a fight with the user.
    fn lash_out(
        &mut self,
        id: CharacterId,
        power: Power,
        points: i32,
        victim: CharacterId,
        damage: i32,
        reason: Option<String>,
    ) -> Outcome {
        self.require_presence(&[id])?;
        self.reveal(&[id]);
        self.spend(id, points, Some(power.into()), Some(victim), reason);
        let cast = self.cast(id, Formula::new("damage", Handful::fixed(damage)));
        self.hurt(Some((id, power.into())), cast, &[victim]);
        if self.vitals(victim).can_act() {
            self.fight_with(&[id, victim]);
            self.character_mut(id).last_target = Some(victim);
        }
        Ok(())
    }
}
