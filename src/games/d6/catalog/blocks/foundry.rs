//! An actor of Foundry VTT's `od6s` system, printed as a stat block. Its scores count pips.

use itertools::Itertools;
use serde_json::Value;
use strum::IntoEnumIterator;

use crate::rules::d6::{Attribute, Scale};
use crate::rules::dice::DieCode;
use crate::text::names;

const ATTRIBUTES: [(&str, Attribute); 6] = [
    ("agi", Attribute::Dexterity),
    ("kno", Attribute::Knowledge),
    ("mec", Attribute::Mechanical),
    ("per", Attribute::Perception),
    ("str", Attribute::Strength),
    ("tec", Attribute::Technical),
];

/// `None` for other JSON.
pub fn block(actor: &Value) -> Option<String> {
    let lines = match actor["type"].as_str().filter(|_| fields(actor).is_object())? {
        "starship" | "vehicle" => ship(actor),
        _ if fields(actor)["attributes"]["agi"].is_object() => character(actor),
        _ => return None,
    };
    Some(format!("Name: {}\n{}", words(&actor["name"]), lines.join("\n")))
}

/// Foundry 10 renamed them.
fn fields(thing: &Value) -> &Value {
    thing.get("system").unwrap_or(&thing["data"])
}

fn items<'a>(actor: &'a Value, kinds: &'a [&str]) -> impl Iterator<Item = (&'a Value, &'a Value)> {
    let all = actor["items"].as_array().into_iter().flatten();
    all.filter(|item| kinds.iter().any(|kind| is(&item["type"], kind)))
        .map(|item| (item, fields(item)))
}

/// Forms save numbers as text.
fn number(value: &Value) -> i32 {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
    // Bounded, so that no sum of a few can overflow.
    number.unwrap_or(0.0).clamp(-1e8, 1e8) as i32
}

fn is(value: &Value, word: &str) -> bool {
    value.as_str().is_some_and(|text| names::same(text, word))
}

fn dice(pips: i32) -> String {
    let DieCode { dice, pips } = DieCode::from_pips(pips);
    format!("{dice}D+{pips}")
}

/// Without whatever the reader would take for punctuation.
fn words(value: &Value) -> String {
    value.as_str().unwrap_or_default().replace([',', ';', ':', '(', ')', '\n'], " ")
}

fn score(figure: &Value) -> i32 {
    number(&figure["base"]) + number(&figure["mod"])
}

fn character(actor: &Value) -> Vec<String> {
    let own = fields(actor);
    let mut lines = vec![format!("Type: {}", words(&own["chartype"]["content"]))];
    let attributes = ATTRIBUTES.map(|(key, attribute)| (key, Some(attribute)));
    for (key, attribute) in attributes.into_iter().chain([("met", None)]) {
        let base = score(&own["attributes"][key]);
        let heading = attribute.map(|one| format!("{} {}", one.name(), dice(base)));
        lines.push(heading.unwrap_or("Other skills:".to_owned()));
        let skills = items(actor, &["skill", "specialization"]);
        for (skill, figures) in skills.filter(|(_, of)| is(&of["attribute"], key) && score(of) > 0)
        {
            let parent = Some(words(&figures["skill"])).filter(|parent| !parent.is_empty());
            let name = parent.into_iter().chain([words(&skill["name"])]).join(": ");
            lines.push(format!("{name} {}", dice(base + score(figures))));
        }
    }
    let counts = [
        ("Force Points", "fatepoints"),
        ("Character Points", "characterpoints"),
        ("Dark Side Points", "custom1"),
        ("Credits", "credits"),
        ("Move", "move"),
    ];
    let counts = counts.into_iter().filter(|(_, key)| own[key].is_object());
    lines.extend(counts.map(|(label, key)| format!("{label}: {}", number(&own[key]["value"]))));
    lines.push("Equipment:".to_owned());
    lines.extend(items(actor, &["weapon", "armor", "gear"]).map(|(item, figures)| {
        let details = match &item["type"] {
            kind if is(kind, "weapon") => weapon(figures),
            kind if is(kind, "armor") => armour(item, figures),
            _ => String::new(),
        };
        format!("{} ({details}) x{}", words(&item["name"]), number(&figures["quantity"]).max(1))
    }));
    lines
}

fn weapon(figures: &Value) -> String {
    let (damage, range) = (number(&figures["damage"]["score"]), &figures["range"]);
    let skill = format!("skill {}", words(&figures["stats"]["skill"]));
    let bands = ["short", "medium", "long"].map(|band| number(&range[band])).iter().join("/");
    match figures["subtype"].as_str() {
        Some("Melee") if figures["damage"]["str"] != false => {
            format!("STR+{}, {skill}", dice(damage))
        }
        Some("Melee") => format!("damage {}, {skill}", dice(damage)),
        _ if damage == 0 => {
            let blast =
                ["1", "2", "3", "4"].map(|band| number(&figures["blast_radius"][band]["damage"]));
            format!("damage {}, {skill}", blast.iter().map(|dice| format!("{dice}D")).join("/"))
        }
        _ => format!("damage {}, range {bands}, {skill}", dice(damage)),
    }
}

fn armour(item: &Value, figures: &Value) -> String {
    let effects = item["effects"].as_array().into_iter().flatten();
    let changes = effects.filter_map(|effect| effect["changes"].as_array()).flatten();
    let penalty = changes.filter(|change| words(&change["key"]).ends_with("attributes.agi.mod"));
    let penalty = penalty.map(|change| number(&change["value"]).abs()).max().unwrap_or(0);
    let [physical, energy] = ["pr", "er"].map(|key| dice(number(&figures[key])));
    let stowed = if figures["equipped"]["value"] == false { ", stowed" } else { "" };
    format!("+{physical} physical, +{energy} energy, -{} Dexterity{stowed}", dice(penalty))
}

fn ship(actor: &Value) -> Vec<String> {
    let own = fields(actor);
    let scale = |figure: &Value| {
        let pips = number(&figure["score"]);
        let scale = Scale::iter().find(|&scale| DieCode::dice(scale as i32).in_pips() == pips);
        format!("Scale: {}", scale.map_or(dice(pips), |scale| scale.to_string()))
    };
    let speed = if actor["type"] == "starship" { "Space" } else { "Move" };
    let mut lines = vec![
        format!("Type: {}", words(&own["vehicle_type"]["value"])),
        scale(&own["scale"]),
        format!("Crew: {}", number(&own["crew"]["value"]).max(1)),
        format!("{speed}: {}", number(&own["move"]["value"])),
        format!("Maneuverability: {}", dice(number(&own["maneuverability"]["score"]))),
        format!("Hull: {}", dice(number(&own["toughness"]["score"]))),
        format!("Shields: {}", dice(number(&own["shields"]["value"]))),
    ];
    let drive = number(&own["interstellar_drive"]["value"]);
    lines.extend((drive > 0).then(|| format!("Hyperdrive: x{drive}")));
    let pilot = &own["embedded_pilot"]["actor"];
    lines.extend(pilot["name"].is_string().then(|| format!("Pilot: {}", words(&pilot["name"]))));
    for (gun, figures) in items(actor, &["starship-weapon", "vehicle-weapon"]) {
        lines.push(format!("Weapons: {}", gun["name"].as_str().unwrap_or_default()));
        lines.push(format!("Fire Control: {}", dice(number(&figures["fire_control"]["score"]))));
        lines.push(format!("Damage: {}", dice(number(&figures["damage"]["score"]))));
        lines.extend((number(&figures["scale"]["score"]) > 0).then(|| scale(&figures["scale"])));
    }
    lines
}
