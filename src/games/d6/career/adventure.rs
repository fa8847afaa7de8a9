//! The end of an adventure: the GM judges each Force Point, and then all are settled.

use itertools::Itertools;

use super::{CareerEvent, CareerRefusal, LedgerLine, Reckoning};
use crate::engine::limits::within;
use crate::engine::view::ids;
use crate::engine::{Outcome, Refusal};
use crate::games::d6::catalog::stats::MOST_POINTS;
use crate::games::d6::force::dark_side;
use crate::games::d6::limits::AWARDS;
use crate::games::d6::state::Rules;
use crate::games::d6::{Campaign, Character, D6Event, Tx, career};
use crate::ids::{CharacterId, EntryId};
use crate::rules::d6::force::Verdict;

/// The players' Force Points that wait for a verdict.
pub fn unjudged(campaign: &Campaign) -> impl Iterator<Item = LedgerLine> {
    let adventure = campaign.settings.rules.adventure;
    campaign.unretired().filter(|one| one.is_player()).flat_map(move |one| {
        let lines = one.sheet.spirit.ledger.iter().positions(|spent| spent.verdict.is_none());
        lines.map(move |line| LedgerLine { adventure, who: one.id, line })
    })
}

pub fn award(tx: &mut Tx, skill_points: i64, who: Option<&str>) -> Outcome {
    tx.view().require_gm()?;
    let skill_points = within("skill_points", Some(skill_points), AWARDS)?.unwrap_or_default();
    let who = who.map_or(Ok(ids(tx.campaign.heroes().collect())), |text| {
        tx.view().rewarded(text).map(ids)
    })?;
    if who.is_empty() {
        return Err(CareerRefusal::NobodyToAward.into());
    }
    who.iter().for_each(|&id| grant(tx, id, skill_points));
    tx.tell_of(&who, Tx::readers, |who| {
        D6Event::Career(CareerEvent::Awarded { who, skill_points })
    });
    Ok(())
}

fn grant(tx: &mut Tx, id: CharacterId, skill_points: u32) {
    let held = &mut tx.sheet_mut(id).skill_points;
    *held = (*held + skill_points).min(MOST_POINTS);
}

/// `confirmed` is the number of the adventure that a button was drawn for.
pub fn end_adventure(tx: &mut Tx, skill_points: Option<i64>, confirmed: Option<u32>) -> Outcome {
    tx.view().require_gm()?;
    let award = within("skill_points", skill_points, AWARDS)?;
    if tx.view().fight().is_ok_and(|fight| fight.extra.questions().next().is_some()) {
        return Err(CareerRefusal::StillFighting.into());
    }
    let Rules { adventure, closed_by, .. } = tx.campaign.settings.rules;
    match confirmed {
        Some(number) if number != adventure => return Err(Refusal::Stale),
        None if closed_by == Some(EntryId(tx.entry.0 - 1)) => {
            let (campaign, award) = (tx.campaign.id, award.unwrap_or(0));
            return Err(CareerRefusal::JustEnded { campaign, adventure, award }.into());
        }
        _ => {}
    }
    let closing = &mut tx.settings_mut().rules.closing;
    *closing = award.or(*closing).or(Some(0));
    go_on_closing(tx);
    Ok(())
}

pub fn judge_point(
    tx: &mut Tx,
    verdict: Verdict,
    point: Option<LedgerLine>,
    who: Option<&str>,
) -> Outcome {
    tx.view().require_gm()?;
    let who = who.map(|text| tx.view().one(text)).transpose()?;
    let open = unjudged(&tx.campaign)
        .filter(|&one| point.is_none_or(|point| point == one))
        .filter(|one| who.is_none_or(|who| who.id == one.who))
        .collect_vec();
    if tx.campaign.settings.rules.closing.is_none() && !open.iter().map(|one| one.who).all_equal() {
        return Err(CareerRefusal::WhosePoint.into());
    }
    let missing =
        if point.is_some() { Refusal::Stale } else { CareerRefusal::NothingToJudge.into() };
    let LedgerLine { who: id, line, .. } = *open.first().ok_or(missing)?;
    let spent = &mut tx.sheet_mut(id).spirit.ledger[line];
    spent.verdict = Some(verdict);
    let (reason, who) = (spent.reason.clone(), tx.name(id));
    career::tell_of_career(tx, id, CareerEvent::Judged { who, reason, verdict });
    if verdict == Verdict::Evil {
        dark_side::taint(tx, id);
    }
    go_on_closing(tx);
    Ok(())
}

fn go_on_closing(tx: &mut Tx) {
    let Some(award) = tx.campaign.settings.rules.closing else { return };
    let unjudged = unjudged(&tx.campaign).collect_vec();
    if let Some(&point) = unjudged.first() {
        let reason = tx.sheet(point.who).spirit.ledger[point.line].reason.clone();
        let (who, unjudged) = (tx.name(point.who), unjudged.len());
        return tx.tell(D6Event::Career(CareerEvent::Judging { point, who, reason, unjudged }));
    }
    ids(tx.campaign.heroes().collect()).into_iter().for_each(|id| grant(tx, id, award));
    let cast =
        tx.campaign.unretired().filter(|one| one.is_player() || !one.sheet.spirit.is_blank());
    let heroes = ids(cast.collect()).into_iter().filter_map(|id| reckon(tx, id)).collect();
    let (entry, rules) = (tx.entry, &mut tx.settings_mut().rules);
    let number = rules.adventure;
    (rules.adventure, rules.closing, rules.closed_by) =
        (number.saturating_add(1), None, Some(entry));
    tx.tell(D6Event::Career(CareerEvent::AdventureEnded { number, award, heroes }));
}

/// `None` for someone who has no place in the summary.
fn reckon(tx: &mut Tx, id: CharacterId) -> Option<Reckoning> {
    let Character { sheet, owner, active, name, .. } = tx.character_mut(id);
    if owner.is_none() {
        sheet.forget_adventure();
        return None;
    }
    let (spent, returned) = (sheet.spirit.ledger.len(), sheet.end_adventure());
    (*active || spent > 0).then(|| Reckoning {
        who: name.clone(),
        spent,
        returned,
        force_points: sheet.force_points,
        skill_points: sheet.skill_points,
        dark_side_points: sheet.dark_side_points,
    })
}
