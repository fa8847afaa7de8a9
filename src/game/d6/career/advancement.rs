//! `/character improve`.

use super::{CareerEvent, CareerRefusal, ImproveOrder};
use crate::{
    catalog::{d6::stats::HIGHEST_CODE, notation::StatsError},
    game::{
        Refusal,
        d6::characters::check_size,
        limits::{PIPS, within},
        state::*,
        table::{Outcome, Table},
    },
    rules::{
        d6::{Sheet, Skill, advancement::WEEKS_OF_TRAINING},
        dice::DieCode,
    },
};

impl Table<'_> {
    pub(super) fn improve_skill(&mut self, order: &ImproveOrder) -> Outcome {
        let pupil = self.seat().one_controlled(order.who.as_deref())?;
        let skill = self.campaign.catalog().skill_or_new(&order.skill, pupil.sheet.d6())?;
        let (id, who, from) = (pupil.id, pupil.name.clone(), pupil.sheet.d6().code(&skill));
        let is_new = from.is_none() && skill.is_force_skill();
        let unwanted = [
            ("teacher", order.teacher.is_some() && !skill.is_force_skill()),
            ("weeks", order.weeks.is_some() && !is_new),
            ("pips", order.pips.is_some() && is_new),
        ];
        if let Some((option, _)) = unwanted.into_iter().find(|(_, given)| *given) {
            return Err(Refusal::Inapplicable { option, to: "that skill".to_owned() });
        }
        let teacher = order.teacher.as_deref().map(|text| self.teacher(text, id)).transpose()?;
        let (teacher_id, teacher) = teacher.unzip();
        if is_new {
            self.character_mut(id).teacher = teacher_id.flatten();
            return self.begin_training(id, skill, teacher.as_ref(), order.weeks);
        }
        let pips = within("pips", order.pips, PIPS)?.unwrap_or(1);
        let advance = self
            .sheet(id)
            .advance(&skill, pips, teacher.as_ref())
            .map_err(|why| CareerRefusal::Advance(who.clone(), why))?;
        if advance.to.in_pips() > HIGHEST_CODE.in_pips() {
            return Err(StatsError::CodeOutOfRange(skill.name.into_owned()).into());
        }
        let bill = self.pay(id, advance.skill_points, advance.credits)?;
        self.sheet_mut(id).set(&skill, advance.to);
        check_size(self.sheet(id))?;
        let (skill, from) = (skill.name.into_owned(), from.unwrap_or_default());
        self.tell_of_career(id, CareerEvent::Improved { who, skill, from, advance, bill });
        Ok(())
    }

    /// A character who is training nobody else, or the code of a teacher who has no sheet.
    fn teacher(
        &self,
        text: &str,
        pupil: CharacterId,
    ) -> Result<(Option<CharacterId>, Sheet), Refusal> {
        if let Some(code) = text.parse::<DieCode>().ok().filter(|code| code.can_be_rolled()) {
            return Ok((None, Sheet::of_a_teacher(code)));
        }
        let teacher = self.seat().one(text)?;
        let is_their_pupil = |one: &&Character| {
            one.teacher == Some(teacher.id) && one.sheet.d6().projects.training.is_some()
        };
        match self.campaign.cast().filter(|one| one.id != pupil).find(is_their_pupil) {
            _ if teacher.id == pupil => Err(Refusal::OwnOpponent(teacher.name.clone())),
            Some(other) => Err(CareerRefusal::HasPupil {
                teacher: teacher.name.clone(),
                pupil: other.public_name(),
            }
            .into()),
            None => Ok((Some(teacher.id), teacher.sheet.d6().clone())),
        }
    }

    /// Each week saved costs a Skill Point.
    fn begin_training(
        &mut self,
        id: CharacterId,
        skill: Skill,
        teacher: Option<&Sheet>,
        weeks: Option<i64>,
    ) -> Outcome {
        let who = self.name(id);
        self.sheet(id)
            .may_learn(&skill, teacher)
            .map_err(|why| CareerRefusal::Advance(who.clone(), why))?;
        let weeks = within("weeks", weeks, 1..=WEEKS_OF_TRAINING)?.unwrap_or(WEEKS_OF_TRAINING);
        let bill = self.pay(id, WEEKS_OF_TRAINING - weeks, 0)?;
        self.tell_of_career(
            id,
            CareerEvent::Training { who, skill: skill.name.to_string(), weeks, bill },
        );
        self.sheet_mut(id).projects.training = Some((skill, 7 * weeks));
        Ok(())
    }
}
