//! Getting better: medpacs, rescue from drowning, rest, bacta, and the passing of days.

use itertools::Itertools;

use super::{career::CareerEvent, figures};
use crate::{
    game::{
        Aid, Event, Refusal,
        limits::{ACTIONS, MOST_DAYS_ROLLED, within},
        seat::{Members, ids},
        state::*,
        table::{Outcome, Table},
    },
    rules::{
        d6::{DifficultyLevel, Skill, WoundLevel},
        dice::{DieCode, Difficulty, Roll},
    },
};

pub const MEDPAC: &str = "Medpac";
const RESCUE: DifficultyLevel = DifficultyLevel::Moderate;

impl Table<'_> {
    pub fn medpac(&mut self, aid: &Aid, modifier: Option<&str>) -> Outcome {
        let Character { id: patient, name, sheet, .. } = self.seat().one(&aid.who)?;
        if sheet.d6().is_droid
            || sheet.d6().is_in_bacta()
            || sheet.d6().medpac_difficulty().is_none()
        {
            return Err(Refusal::NoCure {
                who: name.clone(),
                by: "A medpac",
                sheet: Box::new(sheet.d6().clone()),
            });
        }
        self.give_aid(
            aid,
            Act::Medpac { patient: *patient, modifier: figures::modifier(modifier)? },
        )
    }

    pub fn rescue(&mut self, aid: &Aid, difficulty: Option<&str>) -> Outcome {
        let Character { id: victim, name, sheet, .. } = self.seat().one(&aid.who)?;
        if sheet.d6().condition.drowning.is_none() {
            return Err(Refusal::NotDrowning(name.clone()));
        }
        let water = figures::difficulty(difficulty)?.unwrap_or(DifficultyLevel::Easy.into());
        self.give_aid(aid, Act::Rescue { victim: *victim, water })
    }

    /// In a fight it is an action. Away from one it simply happens.
    fn give_aid(&mut self, aid: &Aid, act: Act) -> Outcome {
        let actor = self.seat().one_controlled(aid.turn.actor.as_deref())?.id;
        let parties = [vec![actor], act.subjects()].concat();
        let intent = Intent { actor, acts: vec![act.clone()] };
        if self.seat().fight().is_ok() {
            self.require_presence(&parties)?;
            let fight = self.fight_with(&parties);
            return self.commit(fight, vec![intent], &aid.turn);
        }
        parties.iter().try_for_each(|&id| self.require_presence(&[id]))?;
        self.is_possible(&intent)?;
        let said = within("actions", aid.turn.actions, ACTIONS)?;
        brace(self.sheet_mut(actor), &intent.acts, said);
        let Some(pool) = act.pool(self.sheet(actor)) else { return Ok(()) };
        let roll = self.roll_skill(actor, pool);
        match act {
            Act::Rescue { victim, water } => self.attempt_rescue(actor, victim, roll, &water),
            _ => self.apply_medpac(actor, parties[1], roll, Kind::Single),
        }
        Ok(())
    }

    pub fn apply_medpac(
        &mut self,
        healer: CharacterId,
        patient: CharacterId,
        mut roll: Roll,
        kind: Kind,
    ) {
        // Another medpac may have done the work at this same instant.
        let Some(difficulty) = self.sheet(patient).medpac_difficulty() else { return };
        self.improve(healer, &mut roll, difficulty.total(), kind);
        self.sheet_mut(healer).gear.remove(MEDPAC, 1);
        self.sheet_mut(patient).receive_medpac(roll.reaches(difficulty.total()));
        let after = self.sheet(patient).condition;
        let event = Event::Treated {
            rolled: self.rolled(healer, roll),
            patient: self.name(patient),
            difficulty,
            after,
        };
        self.tell_to(self.witnesses_of([healer, patient]), event);
    }

    /// A rescuer who cannot keep their own head up starts to drown too.
    pub fn attempt_rescue(
        &mut self,
        rescuer: CharacterId,
        victim: CharacterId,
        swim: Roll,
        water: &Difficulty,
    ) {
        let mut rolls = vec![(swim, water.clone())];
        if rolls[0].0.reaches(water.total()) {
            rolls.push((
                self.roll_skill(rescuer, self.sheet(rescuer).pool(&Skill::SWIMMING, None)),
                RESCUE.into(),
            ));
        } else {
            self.sheet_mut(rescuer).fail_at(&Skill::SWIMMING);
        }
        let saved = rolls.iter().all(|(roll, difficulty)| roll.reaches(difficulty.total()));
        self.sheet_mut(victim).condition.drowning.take_if(|_| saved);
        let drowning = self.sheet(rescuer).condition.drowning.is_some();
        let rolls = rolls
            .into_iter()
            .map(|(roll, difficulty)| (self.rolled(rescuer, roll), difficulty))
            .collect();
        let event = Event::Rescued {
            who: self.name(rescuer),
            victim: self.name(victim),
            rolls,
            saved,
            drowning,
        };
        self.tell_to(self.witnesses_of([rescuer, victim]), event);
    }

    /// Rolls for each day of rest that is due, up to the first that changes anything.
    pub fn rest(&mut self, who: Option<&str>) -> Outcome {
        let named = self.seat().controlled(who, Members::All)?;
        let can_rest = |one: &&Character| one.sheet.d6().healing_rolls_due() > 0;
        let Character { name, sheet, .. } = named[0];
        let (name, sheet) = (name.clone(), sheet.d6().clone());
        let resting = ids(named
            .iter()
            .copied()
            .filter(|one| can_rest(one) || one.sheet.d6().condition.fatigued)
            .collect());
        if resting.is_empty() && sheet.heals_naturally() {
            return Err(Refusal::NoDayOfRest(name));
        } else if resting.is_empty() {
            return Err(Refusal::NoCure { who: name, by: "Rest", sheet: Box::new(sheet) });
        }
        for id in resting {
            let before = self.sheet(id).condition.level();
            let mut rolls = Vec::new();
            while can_rest(&self.character(id))
                && self.sheet(id).condition.level() == before
                && rolls.len() < MOST_DAYS_ROLLED
            {
                let roll = self.roll(id, "healing", self.sheet(id).healing_pool());
                self.sheet_mut(id).rest(roll.total());
                rolls.push(self.rolled(id, roll));
            }
            let who = self.name(id);
            let sheet = self.sheet_mut(id);
            sheet.condition.fatigued = false;
            let days_left = sheet.healing_rolls_due();
            let after = sheet.condition.level();
            self.tell_to(
                self.witnesses(id),
                Event::Rested { who, rolls, before, after, days_left },
            );
        }
        Ok(())
    }

    pub fn bacta(&mut self, who: Option<&str>) -> Outcome {
        let Character { id, name, sheet, .. } = self.seat().one_controlled(who)?;
        let span =
            sheet.d6().bacta_span().filter(|_| !sheet.d6().is_droid && !sheet.d6().is_in_bacta());
        let span = span.ok_or_else(|| Refusal::NoCure {
            who: name.clone(),
            by: "Bacta",
            sheet: Box::new(sheet.d6().clone()),
        })?;
        let id = *id;
        let roll = self.roll_plainly(id, "healing", DieCode::dice(2));
        let character = self.character_mut(id);
        character.leave_fight();
        character.sheet.d6_mut().enter_bacta(span, roll.total().unsigned_abs());
        let rolled = self.rolled(id, roll);
        self.tell_to(self.witnesses(id), Event::Immersed { rolled, span });
        Ok(())
    }

    pub fn pass_days(&mut self, days: Option<i64>) -> Outcome {
        let (days, day) = self.turn_calendar(days)?;
        let (mut cured, mut trained) = (Vec::new(), Vec::new());
        for id in ids(self.campaign.cast().collect()) {
            let mut sheet = self.sheet(id).clone();
            sheet.pass_days(days);
            trained.extend(sheet.work_on_projects(days).map(|skill| (id, skill)));
            if self.sheet(id).is_in_bacta() && sheet.condition.level() == WoundLevel::Healthy {
                cured.push(id);
            }
            if self.character(id).proposal.is_some() {
                self.character_mut(id).proposal = None;
            }
            if sheet != *self.sheet(id) {
                *self.sheet_mut(id) = sheet;
            }
        }
        let is_due = |one: &&Character| one.is_player() && one.sheet.d6().healing_rolls_due() > 0;
        let resting = self.campaign.cast().filter(is_due).map(|one| one.name.clone()).collect_vec();
        self.tell(Event::DaysPassed { days, day, resting });
        self.leave_the_dying_untreated();
        self.tell_of(&cured, Self::acquainted, Event::LeftBacta);
        for (id, skill) in trained {
            let event = CareerEvent::Trained { who: self.name(id), skill: skill.name.into_owned() };
            self.tell_of_career(id, event);
        }
        Ok(())
    }
}
