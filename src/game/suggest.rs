//! Autocomplete, which offers a user only what they may know of and use.

use itertools::Itertools;

use super::{Seat, campaigns, naming::Member, state::*};
use crate::{
    catalog::names::{self, Named},
    rules::{Sheet, System, dice::Expression},
};

/// The kinds of thing that an option can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(test, derive(strum::EnumIter))]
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
    /// What the step of creation in hand offers.
    Choice,
    /// A power that `/spendforce` takes.
    Spending,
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
        let text = typing.text;
        let plain = |words| plain(text, words, most);
        match typing.field {
            Field::Anyone => self.characters(text, most, true, |_| true),
            Field::Controlled => self.characters(text, most, true, |one| self.controls(one)),
            Field::Sheet => {
                self.characters(text, most, false, |one| one.is_player() || self.is_gm())
            }
            Field::Adventure => {
                offer(text, self.campaign.catalog().adventures.iter(), most, |one| {
                    Some(one.about.clone())
                })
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
            Field::Ambush => {
                let sides = self.suggest(guild, &Typing { field: Field::Side, ..*typing }, most);
                sides
                    .into_iter()
                    .chain(self.characters(text, most, true, |_| true))
                    .take(most)
                    .collect()
            }
            Field::Side if self.is_gm() => {
                let sides = self.visible().map(|one| one.side.as_str());
                plain([ENEMY, PLAYERS, NEUTRAL].into_iter().chain(sides).unique().collect())
            }
            Field::Campaign => plain(
                campaigns::usable(guild, self).map(|one| one.settings.name.as_str()).collect(),
            ),
            _ if self.campaign.system() == System::D6 => self.suggest_d6(guild, typing, most),
            _ => self.suggest_simple(typing, most),
        }
    }

    /// Those in this fight come first.
    pub fn characters(
        self,
        text: &str,
        most: usize,
        lists: bool,
        wanted: impl Fn(&Character) -> bool,
    ) -> Vec<Suggestion> {
        let here = self.fight().ok().map(|fight| fight.id);
        let all = self.visible().filter(|one| wanted(one));
        let all =
            all.sorted_by_key(|one| (one.fight != here, !one.sheet.can_act(), self.owns(one)));
        members(text, all.as_slice(), most, lists, |one| match &one.sheet {
            Sheet::D6(sheet) => sheet.condition.level().to_string(),
            sheet if sheet.can_act() => one.kind.clone(),
            _ => "down".to_owned(),
        })
    }
}

/// In a list, only the last entry is completed.
pub fn members<T: Member>(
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

pub fn is_more_than_a_name(text: &str) -> bool {
    text.parse()
        .is_ok_and(|dice| !matches!(dice, Expression::Named { name, .. } if name == text.trim()))
}

pub fn offer<T: Named>(
    text: &str,
    candidates: impl Iterator<Item = T> + Clone,
    most: usize,
    hint: impl Fn(&T) -> Option<String>,
) -> Vec<Suggestion> {
    let found = names::complete(text, candidates).into_iter().take(most);
    found.map(|one| Suggestion { value: one.name().to_owned(), hint: hint(&one) }).collect()
}

pub fn plain(text: &str, words: Vec<&str>, most: usize) -> Vec<Suggestion> {
    offer(text, words.into_iter().map(|word| (word, ())), most, |_| None)
}
