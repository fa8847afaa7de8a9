//! Losing health and regaining it, and spending Force points.

use super::{Cast, Obstacle, SimpleEvent, SimpleRefusal, Spent, Standing};
use crate::{
    game::{
        Event, Refusal,
        seat::{Members, ids},
        state::*,
        table::{Outcome, Table},
    },
    rules::{
        System,
        d6::WoundLevel,
        dice::{Formula, Handful},
        simple::Gauge,
    },
};

impl Table<'_> {
    pub fn standing(&mut self, id: CharacterId) -> Standing {
        self.involved.insert(id);
        Standing::of(self.character(id), &self.campaign.settings)
    }

    pub fn hindered(&self, id: CharacterId, obstacle: Obstacle) -> Refusal {
        SimpleRefusal::Hindered(self.character(id).name.clone(), obstacle).into()
    }

    pub fn require_up(&self, id: CharacterId) -> Outcome {
        let down = || self.hindered(id, Obstacle::Down(self.campaign.system()));
        if self.vitals(id).can_act() { Ok(()) } else { Err(down()) }
    }

    /// In Coldlancer nobody comes back from nought.
    pub fn obstacle_to_healing(&self, patient: CharacterId) -> Option<Obstacle> {
        match self.vitals(patient) {
            vitals if !vitals.can_act() && self.campaign.system() == System::Coldlancer => {
                Some(Obstacle::TargetOut(Some(self.character(patient).public_name())))
            }
            vitals if vitals.health.is_full() => {
                Some(Obstacle::Unhurt(self.character(patient).public_name()))
            }
            _ => None,
        }
    }

    pub fn obstacle_to_spending(&self, id: CharacterId, cost: i32) -> Option<Obstacle> {
        let held = self.vitals(id).force.now;
        (held < cost).then_some(Obstacle::FewPoints { cost, held })
    }

    /// One roll counts against all of the victims.
    pub fn hurt(&mut self, by: Option<(CharacterId, &str)>, cast: Cast, victims: &[CharacterId]) {
        victims.iter().for_each(|&id| self.vitals_mut(id).health.lose(cast.thrown.total()));
        let parties: Vec<_> = victims.iter().copied().chain(by.map(|(id, _)| id)).collect();
        let by = by.map(|(id, with)| (self.name(id), with.to_owned()));
        let victims = victims.iter().map(|&id| self.standing(id)).collect();
        self.tell_simple(&parties, SimpleEvent::Hurt { by, cast, victims });
    }

    pub fn heal(&mut self, healer: CharacterId, with: &str, amount: Handful, patient: CharacterId) {
        let cast = self.cast(healer, Formula::new("healing", amount));
        let gained = self.vitals_mut(patient).health.gain(cast.thrown.total());
        let event = SimpleEvent::Healed {
            cast,
            with: with.to_owned(),
            gained,
            patient: self.standing(patient),
        };
        self.tell_simple(&[healer, patient], event);
    }

    /// The points must be there.
    pub fn spend(
        &mut self,
        id: CharacterId,
        points: i32,
        power: Option<&str>,
        on: Option<CharacterId>,
        reason: Option<String>,
    ) {
        self.vitals_mut(id).force.lose(points);
        let spent = Spent {
            user: id,
            who: self.name(id),
            points,
            power: power.map(str::to_owned),
            on: on.filter(|&other| other != id).map(|other| self.name(other)),
            reason,
            left: self.character(id).is_player().then(|| self.vitals(id).force),
        };
        self.tell_simple(&[id, on.unwrap_or(id)], SimpleEvent::Spent(Box::new(spent)));
    }

    pub(super) fn inflict(&mut self, who: &str, dice: &str) -> Outcome {
        self.seat().require_gm()?;
        let amount: Handful = dice.parse()?;
        if amount.average() < 1 {
            return Err(Refusal::Outside { option: "dice", least: 1, most: Gauge::HIGHEST.into() });
        }
        for id in self.targets(self.seat().listed(who, Members::Able)?, &[])? {
            let cast =
                Cast { veiled: false, ..self.cast(id, Formula::new("damage", amount.clone())) };
            self.hurt(None, cast, &[id]);
        }
        Ok(())
    }

    /// Only the two ends of the D6 game's scale mean anything here.
    pub(super) fn set_health(&mut self, who: &str, level: WoundLevel) -> Outcome {
        self.seat().require_gm()?;
        for id in ids(self.seat().named(who, Members::Able)?) {
            let health = &mut self.vitals_mut(id).health;
            health.now = match level {
                WoundLevel::Healthy => health.most,
                WoundLevel::Dead => 0,
                _ => return Err(SimpleRefusal::NoWoundLevels.into()),
            };
            let standing = self.standing(id);
            self.tell_to(self.witnesses(id), Event::Simple(SimpleEvent::Stands(standing)));
        }
        Ok(())
    }
}
