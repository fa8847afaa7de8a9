//! A sheet as a stat block in the books' layout, which reads back to the same figures.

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
            let is_plain = self
                .read_character(&format!("Name: {text}\nDEX 1D"))
                .is_ok_and(|block| block.name.as_deref() == Some(text));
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
        match read.is_ok_and(|block| {
            block.figures.gear.items().get(1..) == Some(std::slice::from_ref(item))
        }) {
            true => plain,
            false => format!("- \"{}\"{}", item.name, self.details(STAND_IN, item, sheet)),
        }
    }

    /// `name` is the one that the reader will see.
    fn details(&self, name: &str, item: &Item, sheet: &Sheet) -> String {
        let mut details = Vec::new();
        if let Some(armour) = item.armour {
            details.extend(sheet.notes.get(&item.name).cloned());
            details.push(format!("{:+} energy", armour.protection));
            details.extend(
                (armour.penalty != DieCode::NONE)
                    .then(|| format!("{:+} Dexterity", -armour.penalty)),
            );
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
        let mut details = vec![format!(
            "damage {damage}{}",
            if weapon.has(Trait::StunOnly) { " stun" } else { "" }
        )];
        let implied = |details: &[String]| {
            self.found_item(&format!("{name} ({})", details.join(", ")), true)?.item.weapon
        };
        let build = |one: &Weapon| {
            (
                one.traits.clone(),
                one.blast.as_ref().map(|blast| blast.radius),
                one.magazine,
                one.scale,
                one.is_ranged(),
            )
        };
        if implied(&details).is_none_or(|implied| build(&implied) != build(weapon)) {
            let alike = self.items.iter().filter(|entry| {
                entry.value.weapon.as_ref().is_some_and(|other| build(other) == build(weapon))
            });
            let like = alike.min_by_key(|entry| {
                entry.value.weapon.as_ref().map(|other| other.reach != weapon.reach)
            });
            details.extend(like.map(|entry| format!("like {}", entry.name)));
        }
        let implied = implied(&details);
        if implied.as_ref().is_none_or(|implied| implied.reach != weapon.reach) {
            details.extend(match weapon.reach {
                Reach::Ranged(ranges) => Some(ranges.map_or("any range".to_owned(), |ranges| {
                    format!("range {}", ranges.0.iter().join("/"))
                })),
                Reach::HandToHand { difficulty } => Some(format!("difficulty {difficulty}")),
            });
        }
        details.extend(
            implied
                .is_none_or(|implied| implied.skill != weapon.skill)
                .then(|| format!("skill {}", weapon.skill.name)),
        );
        details
    }
}
