//! Picking things up, handing them over and using them.

use super::{Obstacle, SimpleEvent, SimpleRefusal, check_size};
use crate::{
    catalog::names::{self, Miss},
    game::{
        AttackOrder, Event, GearChange, Gift, Refusal, TurnOptions,
        limits::{ITEM_COUNTS, SUMS, within},
        seat::{Members, ids},
        state::*,
        table::{Outcome, Table},
    },
    rules::{
        System,
        simple::{Item, Purpose},
    },
};

impl Campaign {
    /// The item that `text` names, by its name on the sheet or any that a pack has for it.
    pub fn carried(&self, one: &Character, text: &str) -> Result<Item, Refusal> {
        let (kit, library) = (&one.sheet.vitals().kit, self.library());
        let listed = library.stock().find(text);
        let found =
            names::find("item", text, kit.items().iter().map(|item| (item.name.as_str(), item)));
        match (found, listed.and_then(|ware| kit.get(&ware.item.name))) {
            (_, Some(item)) | (Ok((_, item)), _) => Ok(item.clone()),
            (Err(miss), _) if miss.why != Miss::Unknown && listed.is_none() => Err(miss.into()),
            (Err(miss), _) => Err(Refusal::NotCarried { who: one.name.clone(), item: miss.text }),
        }
    }
}

impl Table<'_> {
    pub(super) fn add_to_kit(
        &mut self,
        text: &str,
        count: Option<i64>,
        who: Option<&str>,
    ) -> Outcome {
        let who = ids(self.seat().controlled(who, Members::All)?);
        let item = self.campaign.library().stock().read_item(text, true)?;
        let item =
            Item { count: within("count", count, ITEM_COUNTS)?.unwrap_or(item.count), ..item };
        who.iter().try_for_each(|&id| self.receive(id, item.clone()))?;
        self.tell_of_kit(&who, GearChange::Added(item.count), item);
        Ok(())
    }

    pub(super) fn drop_from_kit(
        &mut self,
        text: &str,
        count: Option<i64>,
        who: Option<&str>,
    ) -> Outcome {
        let count = within("count", count, ITEM_COUNTS)?.unwrap_or(1);
        let who = ids(self.seat().controlled(who, Members::All)?);
        let mut dropped =
            who.iter().map(|&id| self.part_with(id, text, count)).collect::<Result<Vec<_>, _>>()?;
        self.tell_of_kit(&who, GearChange::Dropped(count), dropped.remove(0));
        Ok(())
    }

    pub(super) fn equip_from_kit(&mut self, text: &str, off: bool, who: Option<&str>) -> Outcome {
        let who = ids(self.seat().controlled(who, Members::All)?);
        let item = self.campaign.carried(self.character(who[0]), text)?;
        if item.might().is_none() && !item.is_armor() {
            return Err(Refusal::NotEquippable(item.name));
        }
        for &id in &who {
            self.campaign.carried(self.character(id), &item.name)?;
            self.vitals_mut(id).kit.equip(&item.name, !off);
        }
        self.tell_of_kit(&who, if off { GearChange::Stowed } else { GearChange::Equipped }, item);
        Ok(())
    }

    pub(super) fn hand_over(&mut self, gift: &Gift) -> Outcome {
        self.seat().only_in(System::D20, &[("credits", gift.credits.is_some())])?;
        let (giver, taker) = self.parties_to(gift)?;
        let (count, credits) = (
            within("count", gift.count, ITEM_COUNTS)?.unwrap_or(1),
            within("credits", gift.credits, SUMS)?,
        );
        if let Some(credits) = credits {
            self.spend_credits(giver, credits).and(self.spend_credits(taker, -credits))?;
        }
        let item =
            gift.item.as_deref().map(|text| self.part_with(giver, text, count)).transpose()?;
        item.iter().try_for_each(|item| self.receive(taker, item.clone()))?;
        let item = item.map(|item| (item.name, count));
        let event = Event::Gave { who: self.name(giver), to: self.name(taker), item, credits };
        self.tell_to(self.witnesses_of([giver, taker]), event);
        Ok(())
    }

    /// More of something that is carried takes the figures of the rest, unless it has its own.
    pub fn receive(&mut self, id: CharacterId, item: Item) -> Outcome {
        let kit = &mut self.vitals_mut(id).kit;
        let item = match kit.items().iter().find(|held| names::same(&held.name, &item.name)) {
            Some(held) if item.purpose == Purpose::Story => {
                Item { count: item.count, ..held.clone() }
            }
            Some(held) => Item { name: held.name.clone(), ..item },
            None => item,
        };
        kit.add(item);
        check_size(&self.character(id).sheet)
    }

    pub fn part_with(&mut self, id: CharacterId, text: &str, count: u32) -> Result<Item, Refusal> {
        let item = self.campaign.carried(self.character(id), text)?;
        if item.count < count {
            return Err(Refusal::CarriesFewer {
                who: self.name(id),
                item: item.name,
                count: item.count,
            });
        }
        self.vitals_mut(id).kit.remove(&item.name, count);
        Ok(Item { count, equipped: false, ..item })
    }

    pub(super) fn use_item(
        &mut self,
        text: &str,
        target: Option<&str>,
        options: &TurnOptions,
    ) -> Outcome {
        let user = self.seat().one_controlled(options.actor.as_deref())?;
        let (id, item) = (user.id, self.campaign.carried(user, text)?);
        match item.purpose {
            Purpose::Remedy(_) => {
                let patient =
                    target.map_or(Ok(id), |text| self.seat().one(text).map(|one| one.id))?;
                self.apply_remedy(id, item.name, patient, options)
            }
            Purpose::Blast(_) => {
                let target = target.ok_or(SimpleRefusal::NeedsTarget)?.to_owned();
                self.order_attack(&AttackOrder {
                    target,
                    weapon: Some(item.name),
                    turn: options.clone(),
                    ..AttackOrder::default()
                })
            }
            Purpose::Story | Purpose::Meal => {
                self.require_up(id)?;
                let on = target.map(|text| self.seat().one(text).map(|one| one.id)).transpose()?;
                self.vitals_mut(id).kit.remove(&item.name, 1);
                let event = SimpleEvent::Used {
                    who: self.name(id),
                    item: item.name,
                    on: on.map(|id| self.name(id)),
                };
                self.tell_simple(&[id, on.unwrap_or(id)], event);
                Ok(())
            }
            _ => Err(Refusal::Unsuitable(item.name)),
        }
    }

    /// Whichever the healer carries.
    pub(super) fn use_a_remedy(&mut self, patient: Option<&str>, options: &TurnOptions) -> Outcome {
        let healer = self.seat().one_controlled(options.actor.as_deref())?;
        let mut items = healer.sheet.vitals().kit.items().iter();
        let usual = if self.campaign.system() == System::D20 { "Medpac" } else { "Bacta Patch" };
        let lack =
            || SimpleRefusal::Hindered(healer.name.clone(), Obstacle::Lacks(usual.to_owned()));
        let remedy =
            items.find(|item| matches!(item.purpose, Purpose::Remedy(_))).ok_or_else(lack)?;
        self.use_item(&remedy.name.clone(), patient, options)
    }

    fn apply_remedy(
        &mut self,
        id: CharacterId,
        item: String,
        patient: CharacterId,
        options: &TurnOptions,
    ) -> Outcome {
        let is_fighting = |&id: &CharacterId| self.campaign.is_fighting(self.character(id));
        match [id, patient].into_iter().find(is_fighting) {
            Some(id) if self.campaign.system() == System::Coldlancer => {
                Err(SimpleRefusal::InFight(self.name(id)).into())
            }
            _ => self.set_about(vec![(id, Turn::Remedy { item, patient })], options),
        }
    }

    fn tell_of_kit(&mut self, who: &[CharacterId], change: GearChange, item: Item) {
        let event =
            |who| Event::Simple(SimpleEvent::GearChanged { who, item: item.clone(), change });
        self.tell_of(who, Self::readers, event);
    }
}
