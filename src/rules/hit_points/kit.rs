//! What a character carries.

use std::mem;

use serde::{Deserialize, Serialize};

use crate::rules::dice::DiceSet;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kit(Vec<Item>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Item {
    pub name: String,
    pub count: u32,
    /// In hand, or worn.
    pub equipped: bool,
    pub purpose: Purpose,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    /// The story says what it is good for.
    Story,
    /// A Coldlancer weapon, with what it adds to Combat Skill.
    Score(i32),
    Weapon {
        damage: DiceSet,
        melee: bool,
    },
    Armor(i32),
    Blast(DiceSet),
    Remedy(DiceSet),
    Meal,
}

impl Item {
    pub fn new(name: &str, purpose: Purpose) -> Self {
        Self { name: name.to_owned(), count: 1, equipped: false, purpose }
    }

    /// How good a weapon it is, if it is one.
    pub fn might(&self) -> Option<i32> {
        match &self.purpose {
            Purpose::Score(score) => Some(*score),
            Purpose::Weapon { damage, .. } => Some(damage.average()),
            _ => None,
        }
    }

    pub fn is_armor(&self) -> bool {
        matches!(self.purpose, Purpose::Armor(_))
    }
}

impl Kit {
    pub fn items(&self) -> &[Item] {
        &self.0
    }

    pub fn get(&self, name: &str) -> Option<&Item> {
        self.0.iter().find(|item| item.name == name)
    }

    /// Every single thing takes one.
    pub fn places(&self) -> usize {
        self.0.iter().map(|item| item.count as usize).sum()
    }

    /// Armor goes on at once, unless some is worn already.
    pub fn add(&mut self, item: Item) {
        let held = self.get(&item.name);
        let is_worn = item.is_armor() && self.worn().is_none();
        let equipped = item.equipped || is_worn || held.is_some_and(|held| held.equipped);
        let count = item.count + held.map_or(0, |held| held.count);
        self.put(Item { count, equipped, ..item });
    }

    /// Takes the place of whatever has its name.
    pub fn put(&mut self, item: Item) {
        let (name, equipped) = (item.name.clone(), item.equipped);
        match self.0.iter_mut().find(|held| held.name == name) {
            Some(held) => *held = item,
            None => self.0.push(item),
        }
        self.equip(&name, equipped);
    }

    pub fn remove(&mut self, name: &str, count: u32) {
        for item in self.0.iter_mut().filter(|item| item.name == name) {
            item.count = item.count.saturating_sub(count);
        }
        self.0.retain(|item| item.count > 0);
    }

    /// One weapon is in hand at a time, and one suit of armor is worn.
    pub fn equip(&mut self, name: &str, on: bool) {
        let kind = self.get(name).map(|item| mem::discriminant(&item.purpose));
        for item in self.0.iter_mut().filter(|item| Some(mem::discriminant(&item.purpose)) == kind)
        {
            item.equipped = if item.name == name { on } else { item.equipped && !on };
        }
    }

    /// The one in hand, or else the best.
    pub fn weapon(&self) -> Option<&Item> {
        let weapons = self.0.iter().rev().filter(|item| item.might().is_some());
        weapons.max_by_key(|item| (item.equipped, item.might()))
    }

    /// What the armor that is worn adds to defence.
    pub fn worn(&self) -> Option<i32> {
        self.0.iter().find_map(|item| match item.purpose {
            Purpose::Armor(bonus) if item.equipped => Some(bonus),
            _ => None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_weapon_in_hand_comes_before_a_better_one() {
        let mut kit = Kit::default();
        kit.add(Item::new("Staff", Purpose::Score(3)));
        kit.add(Item::new("Lightsaber", Purpose::Score(10)));
        assert_eq!(kit.weapon().unwrap().name, "Lightsaber");
        kit.equip("Staff", true);
        assert_eq!(kit.weapon().unwrap().name, "Staff");
        kit.remove("Staff", 1);
        assert_eq!(kit.weapon().unwrap().name, "Lightsaber");
    }

    #[test]
    fn one_suit_is_worn_at_a_time() {
        let mut kit = Kit::default();
        kit.add(Item::new("Vest", Purpose::Armor(1)));
        kit.add(Item::new("Plate", Purpose::Armor(5)));
        assert_eq!(kit.worn(), Some(1));
        kit.equip("Plate", true);
        assert_eq!(kit.worn(), Some(5));
        kit.equip("Plate", false);
        assert_eq!(kit.worn(), None);
    }
}
