//! A sheet, and the phrases for its parts.

use itertools::{Itertools, chain};

use crate::{
    catalog::simple::blocks::{self, points},
    game::{Board, simple::Standing, state::*},
    rules::{
        Sheet, System,
        coldlancer::PLACES,
        simple::{Gauge, Item},
    },
    view::{character, coldlancer, d20, dice::Reader, text::Literal},
};

pub fn health_name(system: System) -> &'static str {
    if system == System::D20 { "Hit Points" } else { "Endurance" }
}

pub fn fallen(system: System) -> &'static str {
    if system == System::D20 { "down" } else { "dead" }
}

fn condition(Gauge { now, most }: Gauge, system: System) -> (char, &'static str) {
    match now {
        0 if system == System::D20 => ('🔴', fallen(system)),
        0 => ('💀', fallen(system)),
        _ if now == most => ('🟢', "unhurt"),
        _ if 2 * now > most => ('🟡', "hurt"),
        _ => ('🟠', "badly hurt"),
    }
}

/// `Endurance 28 of 30`, or only `hurt` where the figures are secret.
pub fn health(&Standing { health, system, is_open, .. }: &Standing, for_gm: bool) -> String {
    let (_, word) = condition(health, system);
    match health.now {
        _ if !is_open && !for_gm => word.to_owned(),
        0 => format!("{word}, {} {}", health_name(system), points(health)),
        _ => format!("{} {}", health_name(system), points(health)),
    }
}

impl Reader {
    pub fn standing(self, standing: &Standing) -> String {
        format!("{}: {}", Literal(&standing.who), health(standing, self == Self::Gm))
    }
}

pub fn on_tracker(one: &Character, board: &Board) -> (char, String) {
    let (vitals, standing) = (one.sheet.vitals(), Standing::of(one, board.settings));
    let is_up = vitals.can_act();
    let skill = match &one.sheet {
        Sheet::Coldlancer(sheet) if is_up && (standing.is_open || board.for_gm) => {
            Some(format!("Combat Skill {}", sheet.combat_skill()))
        }
        _ => None,
    };
    let parts = chain!(
        [health(&standing, board.for_gm)],
        skill,
        (is_up && one.is_player() && vitals.force.most > 0)
            .then(|| format!("Force {}", vitals.force.now)),
        one.hidden.then(|| "hidden".to_owned()),
        (is_up && one.plan.ready).then(|| "ready".to_owned()),
        (is_up && vitals.has_acted && standing.system == System::D20)
            .then(|| "has acted".to_owned()),
    );
    (condition(vitals.health, standing.system).0, parts.collect_vec().join(" · "))
}

pub fn sections(one: &Character) -> Vec<String> {
    let (_, status) = condition(one.sheet.vitals().health, one.sheet.system());
    let mut sections = figures(&one.sheet);
    sections[0].insert_str(0, &format!("{}\n**Status** {status}\n", character::calling(one)));
    let is_unfinished = match &one.sheet {
        Sheet::D20(sheet) => sheet.making.is_some(),
        sheet => one.is_player() && sheet.coldlancer().stage().is_some(),
    };
    sections
        .extend(is_unfinished.then(|| "There is more to choose: `/character choose`.".to_owned()));
    sections
}

pub fn figures(sheet: &Sheet) -> Vec<String> {
    let vitals = sheet.vitals();
    let force =
        (vitals.force.most > 0).then(|| format!("**Force Points** {}", points(vitals.force)));
    let head =
        chain!([format!("**{}** {}", health_name(sheet.system()), points(vitals.health))], force)
            .join(" · ");
    let (mut sections, has_belt) = match sheet {
        Sheet::D20(sheet) => (d20::figures(sheet), false),
        _ => (vec![coldlancer::figures(sheet.coldlancer())], sheet.coldlancer().rank.is_some()),
    };
    sections[0].insert_str(0, &(head + "\n"));
    let places = if has_belt {
        format!(" ({} of {PLACES} places)", vitals.kit.places())
    } else {
        String::new()
    };
    let gear = vitals.kit.items().iter().map(item).join(", ");
    sections.extend((!gear.is_empty()).then(|| format!("**Gear**{places} {gear}")));
    sections
}

pub fn item(item: &Item) -> String {
    Literal(&blocks::item(item)).to_string()
}

/// `**Powers** Agility, Perception`, unless there are none.
pub fn listed<'a>(label: &str, names: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let names = names.into_iter().map(Literal).join(", ");
    (!names.is_empty()).then(|| format!("**{label}** {names}"))
}
