//! Autocomplete, which offers a user only what they may know of and use.

use itertools::Itertools;

use super::{
    Seat, campaigns,
    d6::{
        creation::{CUSTOM, DROID},
        fight::{FISTS, Manoeuvre},
    },
    naming::Member,
    reading,
    seat::Members,
    state::*,
};
use crate::{
    catalog::{
        d6::Profile,
        names::{self, Entry, Named, Word},
    },
    rules::{
        d6::{
            DifficultyLevel, Item, Range,
            force::{Proximity, Relationship},
            hazard::Hazard,
            ship::{
                Component, Site,
                astrogation::{Route, Star},
            },
        },
        dice::Expression,
    },
};

/// The kinds of thing that an option can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Anyone,
    Controlled,
    Sheet,
    Playable,
    Npc,
    Skill,
    Declaration,
    Damage,
    Ambush,
    Weapon,
    Carried,
    Item,
    Template,
    NpcKind,
    Side,
    Difficulty,
    Range,
    Campaign,
    /// A character or a ship.
    Target,
    /// The same, with ships first.
    ShipTarget,
    Ship,
    /// A ship that the user commands or serves on.
    OwnShip,
    ShipKind,
    Crew,
    Gun,
    Star,
    Route,
    Component,
    Site,
    Species,
    Power,
    KeptUp,
    Case,
    Proximity,
    Relationship,
    Improvable,
    Ware,
    Possession,
    Creditor,
    Trader,
    Pack,
    Entry,
    Adventure,
}

pub struct Typing<'a> {
    pub field: Field,
    pub text: &'a str,
    /// The command's `as` or `who`, if it is filled in.
    pub actor: Option<&'a str>,
    pub ship: Option<&'a str>,
    pub power: Option<&'a str>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suggestion {
    pub value: String,
    pub hint: Option<String>,
}

impl Seat<'_> {
    pub fn suggest(self, guild: &Guild, typing: &Typing, most: usize) -> Vec<Suggestion> {
        let catalog = &self.campaign.catalog();
        let text = typing.text;
        let actor = || self.controlled(typing.actor, Members::All).ok().map(|who| &who[0].sheet);
        let carried = || actor().into_iter().flat_map(|sheet| sheet.gear.items());
        let ship = || {
            let named = typing
                .ship
                .and_then(|text| self.ships(text, Members::Able).ok())
                .map(|ships| ships[0]);
            named.or(self.own_ship().ok()).filter(|ship| self.may_read(ship))
        };
        let item =
            |item: &Item| item.weapon.as_ref().map(|weapon| format!("damage {}", weapon.damage));
        let about = |kind: &&Entry<Profile>| Some(kind.value.about.clone());
        let plain = |words: Vec<&str>| {
            offer(text, words.into_iter().map(|word| (word, ())), most, |_| None)
        };

        match typing.field {
            Field::Anyone => self.characters(text, most, true, |_| true),
            Field::Controlled => self.characters(text, most, true, |one| self.controls(one)),
            Field::Sheet => {
                self.characters(text, most, false, |one| one.is_player() || self.is_gm())
            }
            Field::Entry => offer(text, self.headings(catalog).into_iter(), most, |one| {
                Some(one.kind().to_owned())
            }),
            Field::Adventure => {
                offer(text, catalog.adventures.iter(), most, |one| Some(one.about.clone()))
            }
            Field::Pack => plain(
                self.campaign
                    .packs
                    .files()
                    .iter()
                    .filter(|_| self.is_gm())
                    .map(|file| file.name.as_str())
                    .collect(),
            ),
            Field::Npc => self.characters(text, most, true, |one| !one.is_player() && self.is_gm()),
            Field::Playable => {
                let all = self.campaign.characters.values().map(AsRef::as_ref);
                let own = all.filter(|one: &&Character| one.is_player() && self.controls(one));
                offer(text, own, most, |one| one.retired.then(|| "retired".to_owned()))
            }
            // A code, or a skill with a bonus, is complete as typed.
            Field::Skill if is_more_than_a_name(text) => {
                vec![Suggestion { value: text.to_owned(), hint: None }]
            }
            Field::Skill => {
                let sheet = actor();
                let custom = sheet.map_or_else(Vec::new, |sheet| catalog.custom_skills(sheet));
                let trained = sheet
                    .iter()
                    .flat_map(|sheet| sheet.skills())
                    .map(|(skill, _)| skill.name)
                    .collect_vec();
                let usable = custom.iter().chain(&catalog.skills);
                let usable = usable
                    .filter(|skill| sheet.is_none_or(|sheet| sheet.code(&skill.value).is_some()));
                let skills = usable.sorted_by_key(|skill| !trained.contains(&skill.value.name));
                offer(text, skills, most, |skill| Some(sheet?.code(&skill.value)?.to_string()))
            }
            Field::Declaration => {
                let manoeuvres = plain(Manoeuvre::words().map(|(word, _)| word).collect());
                let is_likely = |one: &Suggestion| one.value.starts_with(&text.to_lowercase());
                let (likely, unlikely): (Vec<_>, Vec<_>) =
                    manoeuvres.into_iter().partition(is_likely);
                let skills = self.suggest(guild, &Typing { field: Field::Skill, ..*typing }, most);
                likely.into_iter().chain(skills).chain(unlikely).take(most).collect()
            }
            Field::Damage
                if reading::damage(text).is_ok() && text.contains(|c: char| c.is_ascii_digit()) =>
            {
                plain(vec![text])
            }
            Field::Damage => {
                let examples = [("fall 10m", None), ("collision 50 kph", None)];
                let hazards =
                    Hazard::words().map(|(name, hazard)| (name, Some(hazard.damage().to_string())));
                offer(text, examples.into_iter().chain(hazards), most, |one| one.1.clone())
            }
            Field::Ambush => {
                let sides = self.suggest(guild, &Typing { field: Field::Side, ..*typing }, most);
                sides
                    .into_iter()
                    .chain(self.characters(text, most, true, |_| true))
                    .take(most)
                    .collect()
            }
            Field::Weapon => {
                let weapons = carried()
                    .filter(|one| one.weapon.is_some())
                    .map(|one| (one.name.as_str(), item(one)));
                offer(text, weapons.chain([(FISTS, None)]).collect_vec().into_iter(), most, |one| {
                    one.1.clone()
                })
            }
            Field::Carried => plain(carried().map(|one| one.name.as_str()).collect()),
            Field::Item => offer(text, catalog.items.iter(), most, |one| item(&one.value)),
            Field::Template => {
                let mut templates = offer(text, catalog.templates.iter(), most, about);
                templates.extend(offer(
                    text,
                    [(CUSTOM, ()), (DROID, ())].into_iter(),
                    most - templates.len(),
                    |_| None,
                ));
                templates
            }
            Field::NpcKind if self.is_gm() => offer(text, catalog.npc_kinds(), most, about),
            Field::Side if self.is_gm() => {
                let sides = self.visible().map(|one| one.side.as_str());
                plain([ENEMY, PLAYERS, NEUTRAL].into_iter().chain(sides).unique().collect())
            }
            Field::NpcKind | Field::Side => Vec::new(),
            Field::Difficulty => {
                offer(text, DifficultyLevel::words(), most, |one| Some((one.1 as i32).to_string()))
            }
            Field::Range => offer(text, Range::words(), most, |one| {
                Some(one.1.difficulty().total().to_string())
            }),
            Field::Target => {
                let people = self.characters(text, most, true, |one| !one.is_stock_crew());
                people.into_iter().chain(self.ship_names(text, most, |_| true)).take(most).collect()
            }
            Field::ShipTarget => {
                let people = self
                    .characters(text, most, true, |one| self.campaign.ship_flown_by(one).is_none());
                let own =
                    self.own_ship().ok().filter(|_| typing.ship.is_none()).map(|ship| ship.id);
                self.ship_names(text, most, |ship| Some(ship.id) != own)
                    .into_iter()
                    .chain(people)
                    .take(most)
                    .collect()
            }
            Field::Ship => self.ship_names(text, most, |ship| self.may_read(ship)),
            Field::OwnShip => self.ship_names(text, most, |ship| self.serves_on(ship)),
            Field::ShipKind => {
                offer(text, catalog.ships.iter(), most, |kind| Some(kind.value.about.clone()))
            }
            Field::Crew => {
                let stock = self.suggest(guild, &Typing { field: Field::NpcKind, ..*typing }, most);
                let people = self.characters(text, most, true, |one| {
                    !one.is_stock_crew() && (one.is_player() || self.is_gm())
                });
                people.into_iter().chain(stock).take(most).collect()
            }
            Field::Gun => {
                let guns = ship().into_iter().flat_map(|ship| &ship.craft.guns);
                offer(text, guns, most, |gun| Some(format!("damage {}", gun.damage)))
            }
            Field::Star => offer(text, Star::words(), most, |_| None),
            Field::Route => {
                offer(text, Route::words(), most, |one| Some(format!("{} hours", one.1.hours())))
            }
            Field::Component => {
                let grade = |component| ship().and_then(|ship| ship.craft.grade(component));
                let all = Component::words().sorted_by_key(|one| grade(one.1).is_none());
                offer(text, all, most, |one| grade(one.1).map(|grade| grade.to_string()))
            }
            Field::Site => offer(text, Site::words(), most, |_| None),
            Field::Species => offer(text, catalog.species.iter(), most, |one| {
                Some(one.value.average.value.about.clone())
            }),
            Field::Power => {
                let usable = catalog.powers.iter().filter(|power| {
                    actor().is_none_or(|sheet| power.missing_skill(sheet).is_none())
                });
                offer(text, usable.collect_vec().into_iter(), most, |power| {
                    Some(power.about.clone())
                })
            }
            Field::KeptUp => plain(
                actor()
                    .iter()
                    .flat_map(|sheet| &sheet.spirit.kept_up)
                    .map(|kept| kept.power.as_str())
                    .unique()
                    .collect(),
            ),
            Field::Case => {
                let power = typing
                    .power
                    .and_then(|text| names::find("power", text, catalog.powers.iter()).ok());
                offer(text, power.into_iter().flat_map(|power| &power.cases), most, |_| None)
            }
            Field::Proximity => {
                offer(text, Proximity::words(), most, |one| Some(format!("+{}", one.1.modifier())))
            }
            Field::Relationship => {
                offer(text, Relationship::words(), most, |one| Some(format!("+{}", one.1 as i32)))
            }
            Field::Improvable => {
                let Some(sheet) = actor() else { return Vec::new() };
                let custom = catalog.custom_skills(sheet);
                let skills = custom
                    .iter()
                    .chain(&catalog.skills)
                    .filter(|skill| skill.value.as_attribute().is_none());
                let skills = skills.sorted_by_key(|skill| {
                    sheet.skills().all(|(trained, _)| trained != skill.value)
                });
                offer(text, skills, most, |skill| {
                    let advance = sheet.advance(&skill.value, 1, None).ok()?;
                    Some(format!("{} for {} Skill Points", advance.to, advance.skill_points))
                })
            }
            Field::Ware => {
                offer(text, catalog.wares.iter(), most, |Entry { value: ware, .. }| {
                    let price = ware
                        .price
                        .or(ware.used_price)
                        .map_or("no price".to_owned(), |price| format!("{price} credits"));
                    Some(format!("{price}, {}", ware.availability))
                })
            }
            Field::Possession => {
                let ships = self
                    .campaign
                    .fleet()
                    .filter(|ship| self.serves_on(ship))
                    .map(|ship| ship.name.as_str());
                plain(carried().map(|one| one.name.as_str()).chain(ships).collect())
            }
            Field::Creditor => {
                let debts = actor()
                    .into_iter()
                    .flat_map(|sheet| &sheet.debts)
                    .map(|(name, owed)| (name.as_str(), owed));
                offer(text, debts, most, |one| Some(format!("{} owed", one.1)))
            }
            Field::Trader => {
                let people = self.characters(text, most, false, |one| !self.owns(one));
                plain(vec!["yes", "3D", "5D"]).into_iter().chain(people).take(most).collect()
            }
            Field::Campaign => plain(
                campaigns::usable(guild, self).map(|one| one.settings.name.as_str()).collect(),
            ),
        }
    }

    /// Those in this fight come first.
    fn characters(
        self,
        text: &str,
        most: usize,
        lists: bool,
        wanted: impl Fn(&Character) -> bool,
    ) -> Vec<Suggestion> {
        let here = self.fight().ok().map(|fight| fight.id);
        let all = self.visible().filter(|one| wanted(one));
        let all = all.sorted_by_key(|one| {
            (one.fight != here, !one.sheet.condition.can_act(), self.owns(one))
        });
        members(text, all.as_slice(), most, lists, |one| one.sheet.condition.level().to_string())
    }

    /// Players are not offered the GM's ships until those are in a fight.
    fn ship_names(
        self,
        text: &str,
        most: usize,
        wanted: impl Fn(&Ship) -> bool,
    ) -> Vec<Suggestion> {
        let fight = self.fight().ok();
        let own = self.own_ship().ok().map(|ship| ship.id);
        let range = |ship: &Ship| fight?.range_between(own?, ship.id);
        let all = self
            .campaign
            .fleet()
            .filter(|ship| wanted(ship) && (ship.sortie.is_some() || self.may_read(ship)));
        let all = all.sorted_by_key(|ship| {
            (
                range(ship).is_none(),
                ship.fight() != fight.map(|fight| fight.id),
                ship.craft.is_destroyed(),
            )
        });
        members(text, all.as_slice(), most, true, |ship| match range(ship) {
            Some(range) => format!("{range}, {}", ship.craft.state.level),
            None => ship.craft.state.level.to_string(),
        })
    }
}

/// In a list, only the last entry is completed.
fn members<T: Member>(
    text: &str,
    all: &[&T],
    most: usize,
    lists: bool,
    hint: impl Fn(&T) -> String,
) -> Vec<Suggestion> {
    let (settled, last) = text.rsplit_once(',').filter(|_| lists).unwrap_or(("", text));
    let groups = all.iter().filter(|_| lists).filter_map(|one| Some(one.group()?.name.as_str()));
    let groups = groups.unique().map(|name| (name, None));
    let candidates = groups.chain(all.iter().map(|&one| (one.name(), Some(one)))).collect_vec();
    let mut found = offer(last, candidates.into_iter(), most, |(_, one)| {
        Some(one.map_or("group".to_owned(), &hint))
    });
    if !settled.is_empty() {
        found.iter_mut().for_each(|one| one.value = format!("{settled}, {}", one.value));
    }
    found
}

fn is_more_than_a_name(text: &str) -> bool {
    text.parse()
        .is_ok_and(|dice| !matches!(dice, Expression::Named { name, .. } if name == text.trim()))
}

fn offer<T: Named>(
    text: &str,
    candidates: impl Iterator<Item = T> + Clone,
    most: usize,
    hint: impl Fn(&T) -> Option<String>,
) -> Vec<Suggestion> {
    let found = names::complete(text, candidates).into_iter().take(most);
    found.map(|one| Suggestion { value: one.name().to_owned(), hint: hint(&one) }).collect()
}
