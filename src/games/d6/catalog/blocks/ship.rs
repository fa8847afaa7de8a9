//! The figures of a ship or a vehicle. Each is put into the short notation, which checks it.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use itertools::{Itertools, chain};
use regex::Regex;

use super::clean::{self, Line};
use super::error::BlockError;
use super::{ANY_CODE, CODE, Remarks, code, excerpt, number, title};
use crate::engine::content::block::Block;
use crate::engine::content::notation::{LONGEST_NAME, pattern};
use crate::games::d6::catalog::ship_stats::{self, ShipStat};
use crate::rules::d6::Scale;
use crate::rules::d6::ship::{Code, Craft, Drive};
use crate::rules::dice::DieCode;
use crate::text::names::{self, Word};

/// Far more than a craft can carry, so that the rest need not be read.
const MOST_GUNS: usize = 50;

/// The note that a stock crew takes its skills from.
pub const CREW_SKILL: &str = "Crew skill";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Field {
    Name(&'static str),
    Code(Code),
    /// A value that the notation takes under this name.
    Setting(&'static str),
    /// A weapon's own, once the weapons have begun.
    Either(&'static str),
    Gun(&'static str),
    Note(&'static str),
    Weapons,
    Ignored,
}

/// A longer label comes before the shorter one that it starts with.
const LABELS: [(&str, Field); 31] = [
    (r"(?:ship\s)?name", Field::Name("name")),
    ("craft|model", Field::Name("craft")),
    ("type", Field::Name("type")),
    (r"crew\sskills?", Field::Note(CREW_SKILL)),
    (
        r"hyperdrive\sbackup|back-?up\shyperdrive|hyperspace\sbackup",
        Field::Note("Hyperdrive backup"),
    ),
    (r"hyper(?:drive|space)(?:\s(?:multiplier|rating|class))?", Field::Setting("hyperdrive")),
    (r"nav(?:igation|i|\.)?[\s-]?computer", Field::Setting("nav computer")),
    (r"(?:sublight\s)?speed(?:\scode)?|sublight", Field::Code(Code::Speed)),
    (r"man(?:eu|oeu|ue|u)ve?r(?:ability)?", Field::Code(Code::Maneuverability)),
    (r"hull(?:\s(?:code|strength|rating))?|body(?:\sstrength)?", Field::Code(Code::Hull)),
    (r"back-?up\sshields", Field::Code(Code::BackupShields)),
    (r"shields?(?:\s(?:code|rating))?|rating", Field::Code(Code::Shields)),
    ("sensors?", Field::Code(Code::Sensors)),
    (r"fire\scontrol|fc", Field::Gun("fire control")),
    (r"(?:combined\s)?damage|dmg", Field::Gun("damage")),
    (r"fire\srate|rate\sof\sfire", Field::Gun("fire rate")),
    (r"blast\sradius", Field::Gun("blast radius")),
    ("ammo|ammunition", Field::Gun("ammunition")),
    (r"fire\sarcs?|(?:space|atmospher(?:e|ic))\srange|range", Field::Gun("")),
    ("scale", Field::Either("scale")),
    ("crew", Field::Either("crew")),
    ("space", Field::Note("Space")),
    ("move", Field::Note("Move")),
    ("passive", Field::Note("Passive sensors")),
    ("scan", Field::Note("Scan sensors")),
    ("search", Field::Note("Search sensors")),
    ("focus", Field::Note("Focus sensors")),
    ("pilot", Field::Note("Pilot")),
    ("gunners", Field::Note("Gunners")),
    ("weapons?|armament", Field::Weapons),
    (
        r"skill|length|passengers|cargo(?:\scapacity)?|consumables|cost|atmosphere|cover|altitude(?:\srange)?|source|era|affiliation|availability|skeleton|capsule|description|notes?|(?:\w+\s)?complement|starfighters",
        Field::Ignored,
    ),
];

/// A label counts with a colon after it, or a figure.
static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    let labels = LABELS.iter().map(|(words, _)| format!("({words})")).join("|");
    pattern(&format!(
        r"(?i)\b(?:{labels})\b(?:\s?(?<colon>[:=])|$|\s(?<figure>[x×+]?\s?[0-9]|yes\b|no(?:ne)?\b))"
    ))
});
static LEADING_CODES: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(r"^\+?(?<codes>{CODE}(?:\s?/\s?{CODE})*|0\b|(?i:none|n/a))(?<flaw>[+-]\S)?"))
});
static CODE_THEN_LABEL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(r"(?i)([(,;]\s?)({CODE})\s(damage|fire control)(\s?[),;.]|$)"))
});
static WEAPON: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)cannon|laser|blaster|torpedo|missile|launcher|tractor|batter|gun\b|guns\b|turret|bomb|projector",
    )
});
static LOAD: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)\(([0-9]+) (?:carried|missiles|torpedoes|bombs|rounds|shots)"));
static LINKED: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)link|as one"));

/// A weapon's name as printed, and its details in the notation's words.
type Mount = (String, BTreeMap<&'static str, String>);

#[derive(Default)]
struct Reader {
    title: Option<String>,
    names: BTreeMap<&'static str, String>,
    /// In the notation, each with the text that it came from.
    figures: Vec<(String, String)>,
    notes: BTreeMap<String, String>,
    guns: Vec<Mount>,
    /// Words that will name a weapon, if a weapon's figures follow.
    heading: Option<String>,
    is_armed: bool,
    remarks: Remarks,
}

pub fn read_ship(text: &str) -> Result<Block<Craft>, BlockError> {
    let lines = clean::lines(text)?;
    let mut craft = Craft::bare();
    let (mut reader, written) = Reader::read(&lines).write_on(&mut craft);
    let says = |word: &str| lines.iter().any(|line| line.text.to_lowercase().contains(word));
    let has = |code| written.contains(&ShipStat::Code(code));
    if !has(Code::Hull) && !has(Code::Maneuverability) {
        return Err(if says("dex") { BlockError::IsCharacter } else { BlockError::NoFigures });
    }
    let is_spacefaring =
        says("hyperdrive") || says("sublight") || craft.notes.contains_key("Space");
    if !written.contains(&ShipStat::Scale) {
        craft.scale = if is_spacefaring { Scale::Starfighter } else { Scale::Speeder };
        reader.remarks.missing("scale", craft.scale);
    }
    craft.drive = match craft.scale {
        _ if is_spacefaring || craft.scale >= Scale::Starfighter => Drive::Starship,
        _ if says("repulsor") => Drive::Repulsorlift,
        _ if says("ground vehicle") || says("wheeled") => Drive::Ground,
        _ if says("walker") => Drive::Walker,
        _ => Drive::Repulsorlift,
    };
    let gunners =
        craft.notes.get("Gunners").and_then(|text| number(text.split([' ', ',']).next()?));
    craft.seats = craft.seats.saturating_add(gunners.unwrap_or(0)).min(ship_stats::MOST_CREW);
    for code in [Code::Speed, Code::Maneuverability, Code::Hull] {
        if !has(code) {
            reader.remarks.missing(code, craft.code(code));
        }
    }
    let field = |key| reader.names.get(key).and_then(|value| title(value));
    let kind = field("craft").or(field("type"));
    let name = field("name").or(reader.title).or(kind.clone());
    Ok(Block { name, kind, figures: craft, remarks: reader.remarks.0 })
}

/// For a `stats` option, which has no preview: `None` unless nothing is left in doubt.
pub fn write_ship(text: &str, craft: &mut Craft) -> Option<Vec<ShipStat>> {
    let (mut copy, lines) = (craft.clone(), clean::lines(text).ok()?);
    let (reader, written) = Reader::read(&lines).write_on(&mut copy);
    let is_block = written.contains(&ShipStat::Code(Code::Hull)) && written.len() >= 3;
    // On its own, `speed 4` is a slip for `speed 4D`.
    let has_notes = !reader.notes.is_empty() && !reader.notes.contains_key("Speed");
    let is_plain = reader.title.is_none() && reader.heading.is_none() && has_notes;
    (reader.remarks.0.is_empty() && (is_block || is_plain)).then(|| {
        *craft = copy;
        written
    })
}

pub fn is_ship(lines: &[Line]) -> bool {
    Reader::read(lines).figures.iter().any(|(figure, _)| figure.starts_with("hull"))
}

/// Whether a label after these words is the end of a skill's name.
fn is_in_skill(before: &str) -> bool {
    let last = before.trim_end().rsplit(' ').next().unwrap_or_default();
    ["ship", "starship", "missile", "heavy"].iter().any(|word| last.eq_ignore_ascii_case(word))
}

/// With the text that follows them.
fn leading_codes(value: &str) -> Option<(Vec<DieCode>, &str)> {
    let found = LEADING_CODES.captures(value).filter(|found| found.name("flaw").is_none())?;
    let codes = ANY_CODE.find_iter(&found["codes"]).map(|one| code(one.as_str()));
    let codes = codes.pad_using(1, |_| Some(DieCode::NONE)).collect::<Option<_>>()?;
    Some((codes, &value[found[0].len()..]))
}

impl Reader {
    fn read(lines: &[Line]) -> Self {
        let mut reader = Self::default();
        for line in lines {
            let text = CODE_THEN_LABEL.replace_all(&line.text, "$1$3: $2$4");
            let (mut field, mut from, mut label) = (None, 0, 0);
            for found in LABEL.captures_iter(&text) {
                let matched = |(group, &(_, field))| Some((found.get(group)?, field));
                let Some((words, next)) = (1..).zip(&LABELS).find_map(matched) else { continue };
                // The crew's skills have shields and sensors of their own.
                let is_listed = text[..words.start()].trim_end().ends_with([',', ';', '.']);
                let is_aside = field == Some(Field::Note(CREW_SKILL))
                    || field == Some(Field::Ignored) && !is_listed;
                let is_bare =
                    found.name("colon").is_none() && (is_aside || found.name("figure").is_none());
                if words.start() > 0 && (is_bare || is_in_skill(&text[..words.start()])) {
                    continue;
                }
                reader.take(field, &text[from..words.start()], &text[label..words.start()]);
                (field, label) = (Some(next), words.start());
                from = found.name("colon").unwrap_or(words).end();
            }
            reader.take(field, &text[from..], &text[label..]);
        }
        reader
    }

    /// `whole` is the label and its value, for a remark.
    fn take(&mut self, field: Option<Field>, value: &str, whole: &str) {
        let value = value.trim_matches([' ', ',', ';', '.']);
        let first = value.split([' ', ',', ';', '(', ')']).next().unwrap_or_default();
        match field {
            None => self.words(value),
            Some(Field::Weapons) => {
                self.is_armed = true;
                self.words(value);
            }
            Some(Field::Ignored) => self.remarks.pass_over(whole),
            Some(_) if value.is_empty() => {}
            Some(Field::Name(key)) => {
                self.names.entry(key).or_insert_with(|| value.to_owned());
            }
            Some(Field::Note(name)) => self.note(name, value),
            Some(Field::Code(Code::Speed)) if !LEADING_CODES.is_match(value) => {
                self.note("Speed", value)
            }
            Some(Field::Code(code)) => match leading_codes(value) {
                Some((codes, rest)) if codes.len() == 1 => {
                    self.figures.push((format!("{code} {}", codes[0]), whole.to_owned()));
                    self.words(rest);
                }
                _ => self.remarks.unplaced(whole),
            },
            Some(Field::Setting(name)) => {
                let value = value.to_lowercase().replace("x ", "x").replace("class ", "");
                let value = value.trim_start_matches('(').replace(')', "");
                let word = match value.split([' ', ',', ';', '(']).next().unwrap_or_default() {
                    "y" | "limited" | "uses" => "yes",
                    "n" | "n/a" => "no",
                    word => word,
                };
                self.figures.push((format!("{name} {word}"), whole.to_owned()));
            }
            Some(Field::Either(name)) => {
                let scale = Scale::words()
                    .find(|(word, _)| names::fold(value).starts_with(&names::fold(word)));
                let count = number(first).map(|count| count.to_string());
                let value = scale.map_or(count.as_deref().unwrap_or(first), |(word, _)| word);
                let is_stated = self.figures.iter().any(|(figure, _)| figure.starts_with(name));
                let is_gun = self.heading.as_ref().is_some_and(|words| WEAPON.is_match(words))
                    || !self.guns.is_empty();
                if name == "crew" && !value.parse::<u32>().is_ok_and(|crew| crew > 0) {
                    self.remarks.pass_over(whole);
                } else if is_gun && (is_stated || self.is_armed) {
                    self.detail(name, value, whole);
                } else {
                    self.figures.push((format!("{name} {value}"), whole.to_owned()));
                }
            }
            Some(Field::Gun(name @ ("damage" | "fire control"))) => match leading_codes(value) {
                Some((codes, rest)) => {
                    self.detail(name, &codes.iter().join("/"), whole);
                    self.words(rest);
                }
                None => self.remarks.unplaced(whole),
            },
            Some(Field::Gun(name @ "ammunition")) if value.contains("each") => {
                self.detail(name, &format!("{first} each"), whole)
            }
            Some(Field::Gun(name)) => self.detail(name, first, whole),
        }
    }

    fn note(&mut self, name: &str, value: &str) {
        self.notes.entry(name.to_owned()).or_insert_with(|| excerpt(value, 3 * LONGEST_NAME));
    }

    /// Words with no label are the craft's name at the top, and a weapon's further down.
    fn words(&mut self, text: &str) {
        let text = text
            .trim_start_matches([' ', ',', ';', '.', ')'])
            .trim_end_matches(['(', ':', ' ', ';']);
        let is_begun = !self.figures.is_empty() || !self.names.is_empty();
        if !is_begun && !self.is_armed && self.title.is_none() {
            self.title = title(text);
        } else if let Ok(damage) = ANY_CODE.find_iter(text).exactly_one()
            && WEAPON.is_match(&text[..damage.start()])
        {
            self.heading =
                Some(text[..damage.start()].trim_end_matches(['(', ':', ' ']).to_owned());
            return self.detail("damage", damage.as_str(), text);
        } else if title(text).is_some()
            && (self.heading.is_none() && (self.guns.is_empty() || self.is_armed)
                || WEAPON.is_match(text))
        {
            self.heading = Some(text.to_owned());
        }
        self.remarks.pass_over(text);
    }

    fn detail(&mut self, name: &'static str, value: &str, whole: &str) {
        if let Some(heading) = self.heading.take().filter(|_| self.guns.len() < MOST_GUNS) {
            self.guns.push((heading, BTreeMap::new()));
        }
        match self.guns.last_mut().filter(|(_, details)| !details.contains_key(name)) {
            _ if name.is_empty() => {}
            Some((_, details)) => drop(details.insert(name, value.to_owned())),
            None => self.remarks.pass_over(whole),
        }
    }

    fn write_on(mut self, craft: &mut Craft) -> (Self, Vec<ShipStat>) {
        let mut written = Vec::new();
        for (figure, whole) in &self.figures {
            let mut copy = craft.clone();
            match ship_stats::apply_notation(figure, &mut copy) {
                Ok(stats) if !written.contains(&stats[0]) => {
                    *craft = copy;
                    written.extend(stats);
                }
                _ if copy == *craft
                    && !written.is_empty()
                    && ship_stats::apply_notation(figure, &mut copy).is_ok() => {}
                _ => self.remarks.unplaced(whole),
            }
        }
        for (heading, details) in &self.guns {
            match fit(heading, details, &written, craft, &mut self.remarks) {
                Some(gun) => written.push(gun),
                None => {
                    self.remarks.unplaced(&format!("{heading} {}", details.values().join(", ")))
                }
            }
        }
        written.extend(self.notes.keys().cloned().map(ShipStat::Note));
        craft.notes.extend(self.notes.clone());
        (self, written)
    }
}

fn fit(
    heading: &str,
    details: &BTreeMap<&str, String>,
    written: &[ShipStat],
    craft: &mut Craft,
    remarks: &mut Remarks,
) -> Option<ShipStat> {
    let tubes = heading.split_once(' ').and_then(|(first, _)| number(first));
    let count = tubes.filter(|_| !LINKED.is_match(heading));
    let mut details = details.clone();
    let scale = Scale::words()
        .find(|(word, _)| names::fold(heading).contains(&(names::fold(word) + "scale")));
    let load = LOAD.captures(heading).map(|load| ("ammunition", load[1].to_owned()));
    let scale = scale.map(|(word, _)| ("scale", word.to_owned()));
    let mounts = count.map(|count| ("mounts", count.to_string()));
    for (name, value) in chain!(scale, load, mounts) {
        details.entry(name).or_insert(value);
    }
    if let Some(shots) = details.get_mut("ammunition")
        && let Some(each) = shots.strip_suffix(" each").and_then(number)
    {
        *shots = each.saturating_mul(tubes.unwrap_or(1)).to_string();
    }
    let heading =
        heading.split_once(' ').filter(|_| count.is_some()).map_or(heading, |(_, name)| name);
    let base = excerpt(&title(heading)?.replace([',', ';', ')'], " "), LONGEST_NAME - 3);
    let is_free = |name: &String| {
        !written.iter().any(|stat| matches!(stat, ShipStat::Gun(other) if names::same(other, name)))
    };
    let name = chain!([base.clone()], (2..).map(|nth| format!("{base} {nth}"))).find(is_free)?;
    let bands = details.get("damage")?.split('/').collect_vec();
    let fitted =
        ship_stats::apply_notation(&format!("{name} (damage {})", bands[0]), craft).ok()?.pop()?;
    for (detail, value) in details.iter().filter(|(name, _)| **name != "damage") {
        if ship_stats::apply_notation(&format!("{name} ({detail} {value})"), craft).is_err() {
            remarks.unplaced(&format!("{name}: {detail} {value}"));
        }
    }
    let gun = craft.guns.iter_mut().find(|gun| names::same(&gun.name, &name))?;
    gun.damage_by_range = bands.iter().filter_map(|band| code(band)).collect_array();
    if bands.len() > 1 && gun.damage_by_range.is_none() {
        remarks.unplaced(&format!("{name}: damage {}", bands.join("/")));
    }
    Some(fitted)
}
