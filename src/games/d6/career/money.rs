//! Gifts and debts.

use super::{CareerEvent, CareerRefusal};
use crate::engine::action::Gift;
use crate::engine::content::notation::MOST_CREDITS;
use crate::engine::game::GameSheet;
use crate::engine::limits::{ITEM_COUNTS, SUMS, within};
use crate::engine::{Outcome, Refusal, characters, reading};
use crate::games::d6::limits::MOST_DEBTS;
use crate::games::d6::{Character, Event, Tx, career, gear};
use crate::text::names;

pub fn give(tx: &mut Tx, gift: &Gift) -> Outcome {
    let (giver, taker) = characters::parties_to(tx, gift)?;
    let (count, credits) =
        (within("count", gift.count, ITEM_COUNTS)?, within("credits", gift.credits, SUMS)?);
    if let Some(credits) = credits {
        career::pay(tx, giver, 0, credits)?;
        career::pay(tx, taker, 0, -credits)?;
    }
    let mut item = None;
    if let Some(text) = &gift.item {
        let taken = gear::take_item(tx, giver, text, count.unwrap_or(1))?;
        let count = taken.count;
        item = Some((tx.sheet_mut(taker).gear.receive(taken), count));
    }
    tx.sheet(taker).check_size()?;
    let event = Event::Gave { who: tx.name(giver), to: tx.name(taker), item, credits };
    tx.tell_about(&[giver, taker], event);
    Ok(())
}

pub fn settle_debt(
    tx: &mut Tx,
    creditor: &str,
    borrow: Option<i64>,
    repay: Option<i64>,
    who: Option<&str>,
) -> Outcome {
    let Character { id, name, sheet, .. } = tx.view().one_controlled(who)?;
    let (id, who) = (*id, name.clone());
    let change =
        within("borrow", borrow, SUMS)?.unwrap_or(0) - within("repay", repay, SUMS)?.unwrap_or(0);
    let debts = sheet.debts.iter().map(|(name, owed)| (name.as_str(), *owed));
    let (creditor, owed) = match change {
        0 => return Err(Refusal::NothingGiven),
        1.. => names::find("creditor", creditor, debts)
            .ok()
            .map_or((reading::name(creditor)?, 0), |(name, owed)| (name.to_owned(), owed)),
        _ if sheet.debts.is_empty() => (String::new(), 0),
        _ => names::one_of("creditor", creditor, debts)
            .map(|(name, owed)| (name.to_owned(), owed))?,
    };
    if owed == 0
        && let Some(lender) =
            names::exact(&creditor, tx.view().visible().filter(|one| one.is_player()))
    {
        return Err(CareerRefusal::LoanFromHero(lender.name.clone()).into());
    } else if owed + change < 0 {
        return Err(CareerRefusal::OwesLess { who, owed }.into());
    } else if owed + change > MOST_CREDITS {
        return Err(CareerRefusal::TooRich(who).into());
    }
    let left = career::pay(tx, id, 0, -change)?.credits_left;
    let (owed_before, owed) = (owed, owed + change);
    let debts = &mut tx.sheet_mut(id).debts;
    debts.insert(creditor.clone(), owed);
    debts.retain(|_, owed| *owed > 0);
    MOST_DEBTS.check(debts.len())?;
    career::tell_of_career(tx, id, CareerEvent::Owes { who, creditor, owed_before, owed, left });
    Ok(())
}
