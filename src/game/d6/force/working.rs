//! A power is rolled and takes effect, is kept up, and is dropped.

use itertools::Itertools;

use super::{ForceEvent, PowerRefusal, Trial, Upshot, Used};
use crate::{
    catalog::names,
    game::{
        Event,
        seat::{Members, ids},
        state::*,
        table::{Outcome, Table},
    },
    rules::{
        d6::{
            Skill, Trance,
            force::{Aftermath, Case, Effect, Test, Working},
        },
        dice::{DieCode, Roll},
    },
};

const MINUTES_UNCONSCIOUS: DieCode = DieCode::dice(10);

impl Table<'_> {
    /// `first` is the roll that gave it its place in a segment.
    pub fn work_power(
        &mut self,
        user: CharacterId,
        invocation: &Invocation,
        mut first: Option<Roll>,
        kind: Kind,
    ) {
        let Invocation { working, .. } = invocation;
        let target = invocation.target.filter(|&id| self.campaign.character(id).is_some());
        let subject = target.unwrap_or(user);
        let (case, kept) = (working.case(self.sheet(subject).condition), self.kept_up(subject));
        let (tests, offers) = (working.tests_due().iter(), self.offers.len());
        let trials = tests
            .map(|test| self.try_test((user, target), working, test, case, first.take(), kind))
            .collect_vec();

        let failures = trials.iter().filter(|trial| !trial.is_passed()).count();
        // A Skill Point on one roll is wasted if another is beyond help.
        if self.offers.len() < offers + failures {
            self.offers.truncate(offers);
        }
        let has_passed = failures == 0;
        let rest = (has_passed && !working.is_last_stage()).then(|| Invocation {
            working: Working { passed: working.passed + 1, ..working.clone() },
            taints: false,
            ..invocation.clone()
        });
        let next = rest.as_ref().map(|rest| Skill::from(rest.working.tests_due()[0].skill));
        let character = self.character_mut(user);
        if working.spread {
            (character.sheet.d6_mut().spirit.is_gathering, character.gathering) =
                (rest.is_some(), rest.map(Box::new));
        }
        if working.power.effect == Effect::RemainConscious {
            character.sheet.d6_mut().condition.stop_reeling();
        }
        let upshot = match (next, trials.last().filter(|_| has_passed)) {
            (Some(skill), _) => Upshot::Gathering(skill.name.into_owned()),
            (None, Some(last)) => self.take_effect(user, subject, working, case, last),
            (None, None) => Upshot::Failed,
        };
        let (who, power) = (self.name(user), working.power.name.clone());
        let used = Used { who, power, target: target.map(|id| self.name(id)), trials, upshot };
        self.tell_of_the_force([user, subject], ForceEvent::Used(Box::new(used)));
        self.tell_of_lapses(subject, kept);
        if invocation.taints {
            self.taint(user);
        }
    }

    fn try_test(
        &mut self,
        (user, target): (CharacterId, Option<CharacterId>),
        working: &Working,
        test: &Test,
        case: Option<&Case>,
        made: Option<Roll>,
        kind: Kind,
    ) -> Trial {
        let mut roll =
            made.unwrap_or_else(|| self.roll_skill(user, working.pool(test, self.sheet(user))));
        let resistance = target.and_then(|id| {
            let roll = self.roll_skill(id, working.resistance(test, self.sheet(id))?);
            Some(self.rolled(id, roll))
        });
        let emptiness = target.and_then(|id| self.sheet(id).condition.emptiness()).unwrap_or(0);
        let difficulty = working.difficulty(
            test,
            case,
            resistance.as_ref().map(|one| one.roll.total()),
            emptiness,
        );
        self.improve(user, &mut roll, difficulty.total(), kind);
        Trial { rolled: self.rolled(user, roll), difficulty, resistance }
    }

    fn take_effect(
        &mut self,
        user: CharacterId,
        subject: CharacterId,
        working: &Working,
        case: Option<&Case>,
        last: &Trial,
    ) -> Upshot {
        let Working { power, keep_up, unlearned, .. } = working;
        let (total, difficulty) = (last.rolled.roll.total(), last.difficulty.total());
        let Character { sheet, role, tormentor, .. } = self.character_mut(subject);
        let aftermath = power.effect.apply(sheet.d6_mut(), *role, total, difficulty);
        if power.effect == Effect::InflictPain {
            *tormentor = keep_up.then_some(user);
        }
        let on = (subject != user).then(|| self.name(subject));
        self.sheet_mut(user).complete(working, on);
        let minutes = (aftermath == Aftermath::Fainted)
            .then(|| self.roll_plainly(subject, "minutes", MINUTES_UNCONSCIOUS).total());
        Upshot::Worked {
            result: power.result(case, total, difficulty).to_owned(),
            aftermath,
            minutes,
            kept_up: if *keep_up { power.tests.len() } else { 0 },
            learned: *unlearned,
        }
    }

    /// Inflicted pain does not begin to fade while its power is up.
    pub fn prolong_agony(&mut self, id: CharacterId) {
        let Character { sheet, tormentor, .. } = self.character(id);
        let tormentor = tormentor.and_then(|id| self.campaign.character(id));
        let dice = sheet.d6().condition.agony();
        if dice > 0
            && tormentor.is_some_and(|one| one.sheet.d6().spirit.keeps_up(Effect::InflictPain))
        {
            self.sheet_mut(id).condition.torment(dice);
        }
    }

    pub fn kept_up(&self, id: CharacterId) -> Vec<String> {
        self.sheet(id).spirit.kept_up.iter().map(|kept| kept.power.clone()).collect()
    }

    /// `before` is what was up before they may have been hurt.
    pub fn tell_of_lapses(&mut self, id: CharacterId, before: Vec<String>) {
        if !before.is_empty() && self.kept_up(id).is_empty() {
            let who = self.name(id);
            self.tell_of_the_force(
                [id],
                ForceEvent::Dropped { who, powers: before, by_choice: false },
            );
        }
    }

    /// With no power named, it also ends a hibernation and gives up a power half made.
    pub(super) fn drop_powers(&mut self, power: Option<&str>, actor: Option<&str>) -> Outcome {
        let id = self.seat().one_controlled(actor)?.id;
        let (who, mut powers) = (self.name(id), self.kept_up(id));
        let Character { sheet, gathering, .. } = self.character_mut(id);
        match power.filter(|_| !powers.is_empty()) {
            Some(text) => {
                let kept = powers.iter().unique().map(|name| (name.as_str(), ()));
                let (name, ()) = names::one_of("power kept up", text, kept)?;
                sheet.d6_mut().spirit.kept_up.retain(|kept| kept.power != name);
                powers = vec![name.to_owned()];
            }
            None => {
                let begun = gathering.take().filter(|_| sheet.d6().spirit.is_gathering);
                let trance = sheet
                    .d6_mut()
                    .condition
                    .trance
                    .take_if(|trance| *trance == Trance::Hibernation);
                powers.extend(
                    begun
                        .map(|begun| begun.working.power.name)
                        .into_iter()
                        .chain(trance.map(|_| "the trance".to_owned())),
                );
                sheet.d6_mut().spirit.lose_focus();
            }
        }
        if powers.is_empty() {
            return Err(PowerRefusal::NothingUp(who).into());
        }
        self.tell_of_the_force([id], ForceEvent::Dropped { who, powers, by_choice: true });
        Ok(())
    }

    pub(super) fn teach(&mut self, power: &str, who: &str) -> Outcome {
        self.seat().require_gm()?;
        if !self.campaign.settings.learned_powers {
            return Err(PowerRefusal::AllLearned.into());
        }
        let catalog = self.campaign.catalog();
        let power = &names::find("power", power, catalog.powers.iter())?.name;
        let who = ids(self.seat().named(who, Members::All)?);
        for &id in &who {
            self.sheet_mut(id).spirit.learned.insert(power.clone());
        }
        self.tell_of(&who, Self::readers, |who| {
            Event::Force(ForceEvent::Taught { who, power: power.clone() })
        });
        Ok(())
    }
}
