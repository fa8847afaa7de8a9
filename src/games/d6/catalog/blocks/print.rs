//! A sheet as a stat block in the books' layout, which reads back to the same figures.

use std::slice::from_ref;

use itertools::Itertools;
use strum::IntoEnumIterator;

use super::character::is_named_a_droid;
use super::quoting::STAND_IN;
use crate::games::d6::catalog::Catalog;
use crate::games::d6::catalog::stats::Counter;
use crate::rules::d6::{Attribute, Item, Reach, Sheet, Skill, Trait, Weapon};
use crate::rules::dice::DieCode;

impl Catalog {
    pub fn stat_block(&self, name: &str, kind: &str, sheet: &Sheet) -> String {
        let field = |label: &str, text: &str| {
            let read = self.read_character(&format!("Name: {text}\nDEX 1D"));
            let is_plain = read.is_ok_and(|block| block.name.as_deref() == Some(text));
            if is_plain { format!("{label}: {text}") } else { format!("{label}: \"{text}\"") }
        };
        let mut lines = vec![field("Name", name), field("Type", kind)];
        if sheet.is_droid != (is_named_a_droid(name) || is_named_a_droid(kind)) {
            lines.push(format!("Droid: {}", if sheet.is_droid { "yes" } else { "no" }));
        }
        lines.extend((!sheet.scale.is_character()).then(|| format!("Scale: {}", sheet.scale)));
        for attribute in Attribute::iter().map(Some).chain([None]) {
            let skills = sheet.skills().filter(|(skill, _)| skill.attribute == attribute);
            let (plain, odd): (Vec<_>, Vec<_>) =
                skills.partition(|(skill, _)| self.reads_back(skill));
            let plain =
                plain.iter().map(|(skill, code)| format!("{} {code}", skill.name)).join(", ");
            let under = attribute.map_or("special", Attribute::name);
            let odd =
                odd.iter().map(|(skill, code)| format!("- \"{}\" ({under}) {code}", skill.name));
            let skills = [plain].into_iter().filter(|line| !line.is_empty()).chain(odd).join("\n");
            lines.push(match attribute {
                Some(one) => {
                    format!("{} {}\n{skills}", one.name().to_uppercase(), sheet.attribute(one))
                }
                None if skills.is_empty() => continue,
                None => format!("Other skills:\n{skills}"),
            });
        }
        lines.extend(Counter::iter().map(|counter| format!("{counter}: {}", counter.get(sheet))));
        lines
            .extend(sheet.debts.iter().map(|(creditor, sum)| format!("Owes: {sum} to {creditor}")));
        lines.extend(sheet.notes.get("Move").map(|pace| format!("Move: {pace}")));
        lines.extend((!sheet.gear.items().is_empty()).then(|| "Equipment:".to_owned()));
        lines.extend(sheet.gear.items().iter().map(|item| self.item_line(item, sheet)));
        lines.iter().map(|line| line.trim_end()).join("\n") + "\n"
    }

    /// Whether its name alone, under its attribute, would be read as this skill and nothing else.
    fn reads_back(&self, skill: &Skill) -> bool {
        let under =
            skill.attribute.map_or("Other skills:".to_owned(), |one| format!("{} 2D", one.name()));
        let mut expected = Sheet::uniform(DieCode::dice(2));
        expected.set(skill, DieCode::dice(3));
        let read =
            self.read_character(&format!("All stats 2D\nDEX 2D\n{under}\n{} 3D", skill.name));
        read.is_ok_and(|block| block.figures == expected)
    }

    /// The name is in quotes if it would not read back without.
    fn item_line(&self, item: &Item, sheet: &Sheet) -> String {
        let plain = format!("- {}{}", item.name, self.details(&item.name, item, sheet));
        let read = self.read_character(&format!("DEX 1D\nEquipment:\n- Placeholder\n{plain}"));
        if read.is_ok_and(|block| block.figures.gear.items().get(1..) == Some(from_ref(item))) {
            return plain;
        }
        format!("- \"{}\"{}", item.name, self.details(STAND_IN, item, sheet))
    }

    /// `name` is the one that the reader will see.
    fn details(&self, name: &str, item: &Item, sheet: &Sheet) -> String {
        let mut details = Vec::new();
        if let Some(armour) = item.armour {
            details.extend(sheet.notes.get(&item.name).cloned());
            details.push(format!("{:+} energy", armour.protection));
            if armour.penalty != DieCode::NONE {
                details.push(format!("{:+} Dexterity", -armour.penalty));
            }
            details.extend((!item.equipped).then(|| "stowed".to_owned()));
        }
        details.extend(item.bonus.iter().map(|(skill, bonus)| format!("{bonus:+} to {skill}")));
        if let Some(weapon) = &item.weapon {
            details.extend(self.weapon_details(name, weapon));
            details.extend((item.equipped && item.armour.is_none()).then(|| "in hand".to_owned()));
        }
        let details =
            if details.is_empty() { String::new() } else { format!(" ({})", details.join(", ")) };
        let count = if item.count > 1 { format!(" x{}", item.count) } else { String::new() };
        details + &count
    }

    /// Its damage, and only as much more as the name and the damage would not imply.
    fn weapon_details(&self, name: &str, weapon: &Weapon) -> Vec<String> {
        let bands = weapon.blast.as_ref().filter(|blast| blast.damage[0] == weapon.damage.code);
        let damage = bands.map_or(weapon.damage.to_string(), |blast| blast.damage.iter().join("/"));
        let stun = if weapon.has(Trait::StunOnly) { " stun" } else { "" };
        let mut details = vec![format!("damage {damage}{stun}")];
        let implied = |details: &[String]| {
            self.found_item(&format!("{name} ({})", details.join(", ")), true)?.item.weapon
        };
        let build = |one: &Weapon| {
            let radius = one.blast.as_ref().map(|blast| blast.radius);
            (one.traits.clone(), radius, one.magazine, one.scale, one.is_ranged())
        };
        if implied(&details).is_none_or(|implied| build(&implied) != build(weapon)) {
            let all =
                self.items.iter().filter_map(|one| Some((&one.name, one.value.weapon.as_ref()?)));
            let alike = all.filter(|(_, other)| build(other) == build(weapon));
            let like = alike.min_by_key(|(_, other)| other.reach != weapon.reach);
            details.extend(like.map(|(name, _)| format!("like {name}")));
        }
        let implied = implied(&details);
        if implied.as_ref().is_none_or(|implied| implied.reach != weapon.reach) {
            details.push(match weapon.reach {
                Reach::Ranged(None) => "any range".to_owned(),
                Reach::Ranged(Some(ranges)) => format!("range {}", ranges.0.iter().join("/")),
                Reach::HandToHand { difficulty } => format!("difficulty {difficulty}"),
            });
        }
        if implied.is_none_or(|implied| implied.skill != weapon.skill) {
            details.push(format!("skill {}", weapon.skill.name));
        }
        details
    }
}
