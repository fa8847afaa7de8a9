//! Gifts and debts.

use super::{CareerEvent, CareerRefusal};
use crate::{
    catalog::{names, notation::MOST_CREDITS},
    game::{
        Event, Gift, Refusal,
        d6::characters::check_size,
        limits::{ITEM_COUNTS, MOST_DEBTS, SUMS, within},
        reading,
        state::*,
        table::{Outcome, Table},
    },
};

impl Table<'_> {
    pub fn give(&mut self, gift: &Gift) -> Outcome {
        let (giver, taker) = self.parties_to(gift)?;
        let (count, credits) =
            (within("count", gift.count, ITEM_COUNTS)?, within("credits", gift.credits, SUMS)?);
        if let Some(credits) = credits {
            self.pay(giver, 0, credits)?;
            self.pay(taker, 0, -credits)?;
        }
        let item = gift
            .item
            .as_deref()
            .map(|text| self.take_item(giver, text, count.unwrap_or(1)))
            .transpose()?;
        let item = item
            .map(|item| (item.count, self.sheet_mut(taker).gear.receive(item)))
            .map(|(count, name)| (name, count));
        check_size(self.sheet(taker))?;
        let event = Event::Gave { who: self.name(giver), to: self.name(taker), item, credits };
        self.tell_to(self.witnesses_of([giver, taker]), event);
        Ok(())
    }

    pub(super) fn settle_debt(
        &mut self,
        creditor: &str,
        borrow: Option<i64>,
        repay: Option<i64>,
        who: Option<&str>,
    ) -> Outcome {
        let Character { id, name, sheet, .. } = self.seat().one_controlled(who)?;
        let (id, who) = (*id, name.clone());
        let change = within("borrow", borrow, SUMS)?.unwrap_or(0)
            - within("repay", repay, SUMS)?.unwrap_or(0);
        let debts = sheet.d6().debts.iter().map(|(name, owed)| (name.as_str(), *owed));
        let (creditor, owed) = match change {
            0 => return Err(Refusal::NothingGiven),
            1.. => names::find("creditor", creditor, debts)
                .ok()
                .map_or((reading::name(creditor)?, 0), |(name, owed)| (name.to_owned(), owed)),
            _ if sheet.d6().debts.is_empty() => (String::new(), 0),
            _ => names::one_of("creditor", creditor, debts)
                .map(|(name, owed)| (name.to_owned(), owed))?,
        };
        if owed == 0
            && let Some(lender) =
                names::exact(&creditor, self.seat().visible().filter(|one| one.is_player()))
        {
            return Err(CareerRefusal::LoanFromHero(lender.name.clone()).into());
        } else if owed + change < 0 {
            return Err(CareerRefusal::OwesLess { who, owed }.into());
        } else if owed + change > MOST_CREDITS {
            return Err(CareerRefusal::TooRich(who).into());
        }
        let (left, owed) = (self.pay(id, 0, -change)?.credits_left, owed + change);
        let debts = &mut self.sheet_mut(id).debts;
        debts.insert(creditor.clone(), owed);
        debts.retain(|_, owed| *owed > 0);
        MOST_DEBTS.check(debts.len())?;
        self.tell_of_career(id, CareerEvent::Owes { who, creditor, change, owed, left });
        Ok(())
    }
}
