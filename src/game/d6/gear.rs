//! Picking up, putting down and wearing things.

use super::characters::check_size;
use crate::{
    catalog::{
        d6::Catalog,
        names::{self, Miss},
    },
    game::{
        Event, GearChange, Refusal,
        limits::{ITEM_COUNTS, SHOTS_LEFT, within},
        seat::{Members, ids},
        state::*,
        table::{Outcome, Table},
    },
    rules::d6::{Gear, Item},
};

impl Table<'_> {
    pub fn add_gear(&mut self, item: &str, count: Option<i64>, who: Option<&str>) -> Outcome {
        let count = within("count", count, ITEM_COUNTS)?.unwrap_or(1);
        let who = ids(self.seat().controlled(who, Members::All)?);
        let item = Item {
            count,
            equipped: false,
            ..self.campaign.catalog().read_item(item, self.sheet(who[0]))?
        };
        for &id in &who {
            let sheet = self.sheet_mut(id);
            sheet.gear.add(item.clone());
            sheet.gear.redefine(item.clone());
            check_size(sheet)?;
        }
        self.tell_of_gear(&who, item, GearChange::Added(count));
        Ok(())
    }

    pub fn drop_gear(&mut self, item: &str, count: Option<i64>, who: Option<&str>) -> Outcome {
        let count = within("count", count, ITEM_COUNTS)?.unwrap_or(1);
        self.handle_gear(item, who, GearChange::Dropped(count), |who, item, gear| {
            if item.count < count {
                return Err(Refusal::CarriesFewer {
                    who,
                    item: item.name.clone(),
                    count: item.count,
                });
            }
            gear.remove(&item.name, count);
            Ok(())
        })
    }

    /// Takes some of an item off a sheet, to go elsewhere.
    pub fn take_item(&mut self, id: CharacterId, text: &str, count: u32) -> Result<Item, Refusal> {
        let item = carried(self.character(id), text, |_| true)?.clone();
        if item.count < count {
            return Err(Refusal::CarriesFewer {
                who: self.name(id),
                item: item.name,
                count: item.count,
            });
        }
        self.sheet_mut(id).gear.remove(&item.name, count);
        Ok(Item { count, equipped: false, ..item })
    }

    pub fn equip(&mut self, item: &str, off: bool, who: Option<&str>) -> Outcome {
        let change = if off { GearChange::Stowed } else { GearChange::Equipped };
        self.handle_gear(item, who, change, |_, item, gear| {
            if item.weapon.is_none() && item.armour.is_none() {
                return Err(Refusal::NotEquippable(item.name.clone()));
            }
            gear.equip(&item.name, !off);
            Ok(())
        })
    }

    /// `None` stops the count, or fills a magazine.
    pub fn count_shots(&mut self, item: &str, shots: Option<i64>, who: Option<&str>) -> Outcome {
        self.seat().require_gm()?;
        self.require_ammunition()?;
        let shots = within("shots", shots, SHOTS_LEFT)?;
        self.handle_gear(item, who, GearChange::Counted(shots), |_, item, gear| {
            if !item
                .weapon
                .as_ref()
                .is_some_and(|weapon| weapon.is_ranged() && !weapon.is_used_up())
            {
                return Err(Refusal::Inapplicable { option: "shots", to: item.name.clone() });
            }
            gear.set_shots(&item.name, shots);
            Ok(())
        })
    }

    pub fn require_ammunition(&self) -> Outcome {
        if self.campaign.settings.ammunition { Ok(()) } else { Err(Refusal::AmmunitionOff) }
    }

    /// Does one thing with an item that each of `who` must carry.
    fn handle_gear(
        &mut self,
        item: &str,
        who: Option<&str>,
        change: GearChange,
        handle: impl Fn(String, &Item, &mut Gear) -> Outcome,
    ) -> Outcome {
        let who = ids(self.seat().controlled(who, Members::All)?);
        let first = carried(self.character(who[0]), item, |_| true)?.clone();
        for &id in &who {
            let item = carried(self.character(id), &first.name, |_| true)?.clone();
            handle(self.name(id), &item, &mut self.sheet_mut(id).gear)?;
        }
        self.tell_of_gear(&who, first, change);
        Ok(())
    }

    fn tell_of_gear(&mut self, who: &[CharacterId], item: Item, change: GearChange) {
        self.tell_of(who, Self::readers, |who| Event::GearChanged {
            who,
            item: item.clone(),
            change,
        });
    }
}

/// The item that `text` names, by the name on the sheet or any that the catalogue has for it.
pub fn carried<'a>(
    character: &'a Character,
    text: &str,
    wanted: fn(&Item) -> bool,
) -> Result<&'a Item, Refusal> {
    let items = character.sheet.d6().gear.items().iter().filter(|item| wanted(item));
    let named = items.clone().map(|item| (item.name.as_str(), item));
    names::find("item", text, named).map(|(_, item)| item).or_else(|miss| {
        let listed = Catalog::built_in().items.exact(text);
        let by_alias =
            listed.and_then(|listed| items.clone().find(|item| item.name == listed.name));
        let all = character.sheet.d6().gear.items().iter().map(|item| (item.name.as_str(), ()));
        if let (None, Some((name, ()))) = (by_alias, names::exact(text, all)) {
            return Err(Refusal::Unsuitable(name.to_owned()));
        }
        by_alias.ok_or_else(|| match miss.why {
            Miss::Ambiguous => miss.into(),
            Miss::Misspelt if listed.is_none() => miss.into(),
            _ => Refusal::NotCarried { who: character.name.clone(), item: miss.text },
        })
    })
}
