//! Buying at the list's price, and selling at half of it.

use crate::{
    catalog::notation::MOST_CREDITS,
    game::{
        Event, Refusal, TradeOrder,
        limits::{ITEM_COUNTS, PRICES, within},
        simple::{SimpleEvent, SimpleRefusal},
        state::*,
        table::{Outcome, Table},
    },
    rules::simple::Item,
};

impl Table<'_> {
    pub fn shop(&mut self, order: &TradeOrder) -> Outcome {
        let &TradeOrder { selling, black_market, licence, used, .. } = order;
        self.seat().lacks(&[
            ("haggle", order.haggle.is_some()),
            ("black_market", black_market),
            ("licence", licence),
            ("used", used),
        ])?;
        let (id, library) =
            (self.seat().one_controlled(order.who.as_deref())?.id, self.campaign.library());
        let count = within("count", order.count, ITEM_COUNTS)?;
        let item = match selling {
            true => self.part_with(id, &order.item, count.unwrap_or(1))?,
            false => {
                let item = library.stock().read_item(&order.item, true)?;
                let item = Item { count: count.unwrap_or(item.count), ..item };
                self.receive(id, item.clone()).map(|()| item)?
            }
        };
        let listed = library
            .stock()
            .find(&item.name)
            .and_then(|ware| ware.price)
            .map(|price| if selling { price / 2 } else { price });
        let price = within("price", order.price, PRICES)?
            .or(listed)
            .ok_or_else(|| SimpleRefusal::NoPrice(item.name.clone()))?;
        let credits = price * i64::from(item.count);
        let left = self.spend_credits(id, if selling { -credits } else { credits })?;
        let traded = SimpleEvent::Traded { who: self.name(id), item, selling, credits, left };
        self.tell_to(self.readers(id), Event::Simple(traded));
        Ok(())
    }

    /// Gives what is left.
    pub fn spend_credits(&mut self, id: CharacterId, cost: i64) -> Result<i64, Refusal> {
        let (who, credits) = (self.name(id), &mut self.d20_mut(id).credits);
        match *credits - cost {
            ..0 => Err(SimpleRefusal::FewCredits { who, cost, held: *credits }.into()),
            left if left > MOST_CREDITS => Err(SimpleRefusal::TooRich(who).into()),
            left => {
                *credits = left;
                Ok(left)
            }
        }
    }
}
