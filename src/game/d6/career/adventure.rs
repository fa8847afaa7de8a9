//! The end of an adventure: the GM judges each Force Point, and then all are settled.

use itertools::Itertools;

use super::{CareerEvent, CareerRefusal, LedgerLine, Reckoning};
use crate::{
    catalog::d6::stats::MOST_POINTS,
    game::{
        Event, Refusal,
        limits::{AWARDS, within},
        seat::{Members, ids},
        state::*,
        table::{Outcome, Table},
    },
    rules::d6::force::Verdict,
};

impl Campaign {
    /// The players' Force Points that wait for a verdict.
    pub fn unjudged(&self) -> impl Iterator<Item = LedgerLine> {
        self.cast().filter(|one| one.is_player()).flat_map(|one| {
            let lines =
                one.sheet.d6().spirit.ledger.iter().positions(|spent| spent.verdict.is_none());
            lines.map(|line| LedgerLine { adventure: self.settings.adventure, who: one.id, line })
        })
    }
}

impl Table<'_> {
    pub(super) fn award(&mut self, skill_points: i64, who: Option<&str>) -> Outcome {
        self.seat().require_gm()?;
        let skill_points = within("skill_points", Some(skill_points), AWARDS)?.unwrap_or_default();
        let who = who.map_or(Ok(ids(self.campaign.heroes().collect())), |text| {
            self.seat().named(text, Members::All).map(ids)
        })?;
        if who.is_empty() {
            return Err(CareerRefusal::NobodyToAward.into());
        }
        who.iter().for_each(|&id| self.grant(id, skill_points));
        self.tell_of(&who, Self::readers, |who| {
            Event::Career(CareerEvent::Awarded { who, skill_points })
        });
        Ok(())
    }

    fn grant(&mut self, id: CharacterId, skill_points: u32) {
        let held = &mut self.sheet_mut(id).skill_points;
        *held = (*held + skill_points).min(MOST_POINTS);
    }

    /// `confirmed` is the number of the adventure that a button was drawn for.
    pub(super) fn end_adventure(
        &mut self,
        skill_points: Option<i64>,
        confirmed: Option<u32>,
    ) -> Outcome {
        self.seat().require_gm()?;
        let award = within("skill_points", skill_points, AWARDS)?;
        if self.seat().fight().is_ok_and(|fight| fight.questions().next().is_some()) {
            return Err(CareerRefusal::StillFighting.into());
        }
        let Settings { adventure, closed_by, .. } = *self.campaign.settings;
        match confirmed {
            Some(number) if number != adventure => return Err(Refusal::Stale),
            None if closed_by == Some(EntryId(self.entry.0 - 1)) => {
                let (campaign, award) = (self.campaign.id, award.unwrap_or(0));
                return Err(CareerRefusal::JustEnded { campaign, adventure, award }.into());
            }
            _ => {}
        }
        let closing = &mut self.settings_mut().closing;
        *closing = award.or(*closing).or(Some(0));
        self.go_on_closing();
        Ok(())
    }

    pub(super) fn judge_point(
        &mut self,
        verdict: Verdict,
        point: Option<LedgerLine>,
        who: Option<&str>,
    ) -> Outcome {
        self.seat().require_gm()?;
        let who = who.map(|text| self.seat().one(text)).transpose()?;
        let open = self
            .campaign
            .unjudged()
            .filter(|&one| {
                point.is_none_or(|point| point == one) && who.is_none_or(|who| who.id == one.who)
            })
            .collect_vec();
        if self.campaign.settings.closing.is_none() && !open.iter().map(|one| one.who).all_equal() {
            return Err(CareerRefusal::WhosePoint.into());
        }
        let found = open.first().copied();
        let missing =
            if point.is_some() { Refusal::Stale } else { CareerRefusal::NothingToJudge.into() };
        let LedgerLine { who: id, line, .. } = found.ok_or(missing)?;
        let spent = &mut self.sheet_mut(id).spirit.ledger[line];
        spent.verdict = Some(verdict);
        let (reason, who) = (spent.reason.clone(), self.name(id));
        self.tell_of_career(id, CareerEvent::Judged { who, reason, verdict });
        if verdict == Verdict::Evil {
            self.taint(id);
        }
        self.go_on_closing();
        Ok(())
    }

    fn go_on_closing(&mut self) {
        let Some(award) = self.campaign.settings.closing else { return };
        let unjudged = self.campaign.unjudged().collect_vec();
        if let Some(&point) = unjudged.first() {
            let (reason, who) = (
                self.sheet(point.who).spirit.ledger[point.line].reason.clone(),
                self.name(point.who),
            );
            return self.tell(Event::Career(CareerEvent::Judging {
                point,
                who,
                reason,
                left: unjudged.len(),
            }));
        }
        ids(self.campaign.heroes().collect()).into_iter().for_each(|id| self.grant(id, award));
        let cast = ids(self
            .campaign
            .cast()
            .filter(|one| one.is_player() || !one.sheet.d6().spirit.is_blank())
            .collect());
        let heroes = cast.into_iter().filter_map(|id| self.reckon(id)).collect();
        let entry = self.entry;
        let settings = self.settings_mut();
        settings.closed_by = Some(entry);
        let number = settings.adventure;
        (settings.adventure, settings.closing) = (number.saturating_add(1), None);
        self.tell(Event::Career(CareerEvent::AdventureEnded { number, award, heroes }));
    }

    /// `None` for someone who has no place in the summary.
    fn reckon(&mut self, id: CharacterId) -> Option<Reckoning> {
        let Character { sheet, owner, active, name, .. } = self.character_mut(id);
        if owner.is_none() {
            sheet.d6_mut().forget_adventure();
            return None;
        }
        let (spent, returned) = (sheet.d6().spirit.ledger.len(), sheet.d6_mut().end_adventure());
        (*active || spent > 0).then(|| Reckoning {
            who: name.clone(),
            spent,
            returned,
            force_points: sheet.d6().force_points,
            skill_points: sheet.d6().skill_points,
            dark_side_points: sheet.d6().dark_side_points,
        })
    }
}
