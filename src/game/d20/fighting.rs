//! Attacks against defence, the Force point pool, and rest.

use crate::{
    catalog::names,
    game::{
        Event, Refusal, Spending,
        limits::within,
        reading,
        seat::{Members, ids},
        simple::{SimpleEvent, SimpleRefusal, Strike},
        state::*,
        table::{Outcome, Table},
    },
    rules::{
        d20::{Check, LEAST_DAMAGE, Power},
        dice::Formula,
        simple::Gauge,
    },
};

impl Table<'_> {
    pub fn strike_with(&mut self, id: CharacterId, target: CharacterId, arm: &Arm, modifier: i16) {
        let one = self.character(id);
        let attack = one.sheet.d20().check(Check::Attack).plus(modifier.into(), "modifier");
        self.strike_at(
            id,
            target,
            arm.name(),
            attack,
            one.sheet.d20().damage(arm.weapon(one).as_ref()),
        );
    }

    fn strike_at(
        &mut self,
        id: CharacterId,
        target: CharacterId,
        with: &str,
        attack: Formula,
        damage: Formula,
    ) {
        self.reveal(&[target]);
        let (defence, cast) = (self.character(target).sheet.d20().defence(), self.cast(id, attack));
        let damage = (cast.thrown.total() >= defence.total()).then(|| self.cast(id, damage));
        if let Some(damage) = &damage {
            self.vitals_mut(target).health.lose(damage.thrown.total().max(LEAST_DAMAGE));
        }
        let (with, veils_defence) = (with.to_owned(), self.is_veiled(target));
        let strike =
            Strike { cast, with, target: self.standing(target), defence, veils_defence, damage };
        self.tell_simple(&[id, target], SimpleEvent::Struck(Box::new(strike)));
    }

    pub fn known_power(&self, id: CharacterId, name: &str) -> Option<&Power> {
        self.character(id).sheet.d20().powers.iter().find(|power| power.name == name)
    }

    /// A power that hurts or heals is an action. Whatever else points are spent on, the GM narrates.
    pub fn spend_from_pool(&mut self, spending: &Spending) -> Outcome {
        let one = self.seat().one_controlled(spending.turn.actor.as_deref())?;
        let (id, reason) = (one.id, reading::note(spending.reason.as_deref())?);
        let power = spending.power.as_deref().map(|text| self.power_of(one, text)).transpose()?;
        let asked = within("points", spending.points, 1..=Gauge::HIGHEST)?;
        let named = spending
            .target
            .as_deref()
            .map(|text| self.seat().one(text).map(|one| one.id))
            .transpose()?;
        let is_action =
            power.as_ref().is_some_and(|power| power.damage.is_some() || power.heals.is_some());
        match power {
            Some(Power { name, cost, .. })
                if asked.is_some_and(|asked| asked < cost || is_action && asked > cost) =>
            {
                Err(SimpleRefusal::Costs(name, cost).into())
            }
            Some(Power { name, .. }) if is_action && reason.is_some() => {
                Err(Refusal::Inapplicable { option: "reason", to: name })
            }
            Some(Power { name, damage, .. }) if is_action => {
                let target = if damage.is_some() {
                    self.victim_of(id, spending.target.as_deref())?
                } else {
                    named.unwrap_or(id)
                };
                self.set_about(vec![(id, Turn::Power { power: name, target })], &spending.turn)
            }
            _ => {
                let points = asked.or(power.as_ref().map(|power| power.cost)).unwrap_or(1);
                self.require_up(id)?;
                self.obstacle_to_spending(id, points)
                    .map_or(Ok(()), |why| Err(self.hindered(id, why)))?;
                self.spend(
                    id,
                    points,
                    power.as_ref().map(|power| power.name.as_str()),
                    named,
                    reason,
                );
                Ok(())
            }
        }
    }

    fn power_of(&self, one: &Character, text: &str) -> Result<Power, Refusal> {
        let known = one.sheet.d20().powers.iter().map(|power| (power.name.as_str(), power));
        let library = self.campaign.library();
        match (
            names::find("power", text, known),
            names::find("power", text, library.d20().powers.iter()),
        ) {
            (Ok((_, power)), _) => Ok(power.clone()),
            (_, Ok(listed)) => {
                Err(SimpleRefusal::Unlearnt(one.name.clone(), listed.value.name.clone()).into())
            }
            (Err(miss), _) => Err(miss.into()),
        }
    }

    /// The points are spent even on a miss.
    pub fn wield(&mut self, id: CharacterId, name: &str, target: CharacterId) {
        let Some(Power { cost, damage, heals, .. }) = self.known_power(id, name).cloned() else {
            return;
        };
        self.spend(id, cost, Some(name), Some(target), None);
        if let Some(damage) = damage {
            let attack = self.character(id).sheet.d20().force_attack();
            self.strike_at(id, target, name, attack, Formula::new("damage", damage));
        }
        heals.into_iter().for_each(|amount| self.heal(id, name, amount, target));
    }

    /// A night's rest brings back every point.
    pub fn sleep(&mut self, who: Option<&str>) -> Outcome {
        let named = self.seat().controlled(who, Members::All)?;
        if let Some(one) = named.iter().find(|one| self.campaign.is_fighting(one)) {
            return Err(SimpleRefusal::InFight(one.name.clone()).into());
        }
        let who = ids(named);
        for &id in &who {
            let vitals = self.vitals_mut(id);
            (vitals.health.now, vitals.force.now) = (vitals.health.most, vitals.force.most);
        }
        self.tell_of(&who, Self::witnesses, |who| Event::Simple(SimpleEvent::Rested(who)));
        Ok(())
    }
}
