//! Making a D6 character, and setting their figures.

use itertools::Itertools;

use super::creation::{codes, starting_sheet};
use crate::{
    catalog::d6::stats::Stat,
    game::{
        Event, Figure, NewCharacter, Refusal, Subject,
        limits::*,
        seat::{Members, ids},
        state::*,
        table::{Outcome, Table},
    },
    rules::d6::Sheet,
};

impl Table<'_> {
    pub fn new_character(&mut self, new: &NewCharacter) -> Outcome {
        let (kind, sheet) = starting_sheet(new, &self.campaign.catalog())?;
        self.enrol_hero(new.player, &new.name, (kind, sheet.into()), None).map(drop)
    }

    pub fn starting_skills(&mut self, skills: &str, who: &Subject) -> Outcome {
        let (id, catalog) = (self.seat().subject(who)?.id, self.campaign.catalog());
        self.edit(&[id], |sheet| {
            let skills = codes(skills, sheet, &catalog)?;
            sheet.allocate(&skills)?;
            Ok(skills.into_iter().map(|(skill, code)| Stat::Code(skill, code)).collect())
        })
    }

    pub fn set_stats(&mut self, stats: &str, who: Option<&str>) -> Outcome {
        let who = ids(self.seat().controlled(who, Members::All)?);
        let catalog = self.campaign.catalog();
        self.edit(&who, |sheet| Ok(catalog.apply_stats(stats, sheet)?))
    }

    fn edit(
        &mut self,
        who: &[CharacterId],
        write: impl Fn(&mut Sheet) -> Result<Vec<Stat>, Refusal>,
    ) -> Outcome {
        let mut edits = Vec::new();
        for &id in who {
            let before = self.sheet(id).clone();
            let sheet = self.sheet_mut(id);
            let stats = write(sheet)?;
            check_size(sheet)?;
            let figures = stats.into_iter().map(|stat| figure(stat, &before, sheet)).collect_vec();
            edits.push((id, (figures, sheet.starting_dice_left())));
        }
        for alike in edits.chunk_by(|a, b| a.1 == b.1) {
            let (figures, starting_dice) = alike[0].1.clone();
            let edited = |who| Event::Edited { who, figures: figures.clone(), starting_dice };
            self.tell_of(&alike.iter().map(|(id, _)| *id).collect_vec(), Self::readers, edited);
        }
        Ok(())
    }
}

fn figure(stat: Stat, before: &Sheet, after: &Sheet) -> Figure {
    match stat {
        Stat::Code(skill, _) => Figure::Code {
            from: before.code(&skill),
            to: after.code(&skill).unwrap_or_default(),
            name: skill.name.into_owned(),
        },
        Stat::Count(counter, to) => Figure::Count { counter, from: counter.get(before), to },
        Stat::Item(item) => Figure::Item(item),
        Stat::Debt(creditor, sum) => {
            Figure::Note("Owes".to_owned(), format!("{sum} to {creditor}"))
        }
        Stat::Scale(scale) => Figure::Note("Scale".to_owned(), scale.to_string()),
        Stat::Note(name, value) => Figure::Note(name, value),
    }
}

pub fn check_size(sheet: &Sheet) -> Outcome {
    MOST_SKILLS.check(sheet.skills().count())?;
    MOST_DEBTS.check(sheet.debts.len())?;
    MOST_NOTES.check(sheet.notes.len())?;
    MOST_ITEMS.check(sheet.gear.items().len())?;
    sheet.gear.items().iter().try_for_each(|item| MOST_OF_ONE_ITEM.check(item.count as usize))
}
