//! A solitaire adventure: sections, the ways between them, and the proof that none is a dead end.

use std::collections::{BTreeSet, HashMap, HashSet};

use itertools::{Itertools, chain};
use serde::Deserialize;
use toml::Spanned;

use super::Catalog;
use crate::engine::content::soundness::{self, Flaw, Soundness, require};
use crate::rules::d6::{Range, Sheet};
use crate::rules::dice::DieCode;
use crate::text::names::Named;

const MOST_SECTIONS: usize = 200;
/// Every combination of them is searched.
const MOST_FLAGS: usize = 8;
const MOST_CHOICES: usize = 8;
const MOST_FOES: u8 = 6;
/// Leaves room in a message for what is said under it.
const LONGEST_TEXT: usize = 1200;

pub type Flags = BTreeSet<String>;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Adventure {
    pub name: String,
    #[serde(default)]
    pub about: String,
    pub hero: Hero,
    /// Where a hero goes who can no longer act.
    pub fallen: String,
    /// It starts at the first.
    #[serde(rename = "section")]
    pub sections: Vec<Spanned<Section>>,
}

/// For a reader who brings none.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hero {
    pub name: String,
    pub template: String,
    pub stats: Option<String>,
}

/// One with neither choices nor a fight is an ending.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Section {
    pub id: String,
    pub text: String,
    /// How the same is done at the table.
    pub lesson: Option<String>,
    pub set: Option<String>,
    pub give: Option<String>,
    pub damage: Option<DieCode>,
    #[serde(default)]
    pub heal: bool,
    #[serde(default)]
    pub choices: Vec<Way>,
    pub fight: Option<FightExtra>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Way {
    pub label: String,
    pub to: String,
    pub needs: Option<String>,
    pub unless: Option<String>,
    pub roll: Option<Trial>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trial {
    pub skill: String,
    pub difficulty: Option<u8>,
    /// A stock NPC, who rolls `their_skill` or else the same.
    pub against: Option<String>,
    /// What the story calls them.
    pub name: Option<String>,
    pub their_skill: Option<String>,
    pub actions: Option<u8>,
    pub fail: String,
}

/// A shoot-out, or a dogfight if the hero has a `ship`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FightExtra {
    pub foe: String,
    /// What the story calls them.
    pub name: Option<String>,
    pub count: Option<u8>,
    /// Changes to the foes, or to their pilots.
    pub stats: Option<String>,
    /// The hero is given it, and attacks with it.
    pub weapon: Option<String>,
    pub ship: Option<String>,
    pub range: Option<Range>,
    pub win: String,
    pub lose: Option<String>,
    pub flee: Option<String>,
}

impl Named for Adventure {
    fn name(&self) -> &str {
        &self.name
    }
}

impl Section {
    pub fn is_ending(&self) -> bool {
        self.choices.is_empty() && self.fight.is_none()
    }
}

impl Way {
    pub fn is_open(&self, has: impl Fn(&String) -> bool) -> bool {
        self.needs.iter().all(&has) && !self.unless.iter().any(&has)
    }

    fn check(&self, flags: &[&String], catalog: &Catalog) -> Soundness {
        soundness::name("choices", &self.label)?;
        let are_set = self.needs.iter().chain(&self.unless).all(|flag| flags.contains(&flag));
        require(are_set, "choices", "made of flags that some section sets")?;
        let Some(trial) = &self.roll else { return Ok(()) };
        let Trial { skill, difficulty, against, their_skill, actions, .. } = trial;
        let is_skill =
            |name: &String| catalog.listed_skill(name).is_some_and(|one| one.attribute.is_some());
        require(chain!([skill], their_skill).all(is_skill), "choices", "made of listed skills")?;
        let is_one = difficulty.is_some_and(|number| number > 0) != against.is_some()
            && against.iter().all(|name| catalog.has_npc_kind(name));
        require(is_one, "choices", "rolled either at a `difficulty` or `against` a stock NPC")?;
        let fits = actions.is_none_or(|count| (1..=20).contains(&count) && against.is_none());
        require(fits, "choices", "given 1 to 20 `actions`, and only with a difficulty")
    }
}

impl FightExtra {
    fn check(&self, catalog: &Catalog) -> Soundness {
        let Self { foe, ship, stats, count, weapon, .. } = self;
        let is_ship = |name: &str| catalog.ships.exact(name).is_some();
        let is_known =
            ship.as_ref().map_or(catalog.has_npc_kind(foe), |own| is_ship(own) && is_ship(foe));
        require(is_known, "fight", "against a stock NPC, or between kinds of ship")?;
        let is_weapon =
            |name: &String| catalog.items.exact(name).is_some_and(|one| one.value.weapon.is_some());
        let fits = weapon.iter().all(|name| is_weapon(name) && ship.is_none());
        require(fits, "fight", "given a listed `weapon`, and only on foot")?;
        let average = Sheet::uniform(DieCode::dice(2));
        let is_readable = stats.iter().all(|stats| catalog.read_stats(stats, &average).is_ok());
        require(is_readable, "fight", "given `stats` that can be read")?;
        let fits = count.is_none_or(|count| (1..=MOST_FOES).contains(&count));
        require(fits, "fight", format_args!("against 1 to {MOST_FOES} foes"))
    }
}

impl Adventure {
    pub fn section(&self, id: &str) -> Option<(usize, &Section)> {
        (1..).zip(self.all()).find(|(_, section)| section.id == id)
    }

    pub fn all(&self) -> impl Iterator<Item = &Section> {
        self.sections.iter().map(Spanned::get_ref)
    }

    /// Each with the field that names it.
    fn exits<'a>(
        &'a self,
        section: &'a Section,
        is_open: impl Fn(&Way) -> bool,
    ) -> Vec<(&'static str, &'a String)> {
        let ways = section.choices.iter().filter(|way| is_open(way));
        let ways = ways.flat_map(|way| chain!([&way.to], way.roll.iter().map(|roll| &roll.fail)));
        let fight = section.fight.iter().flat_map(|fight| {
            chain!([&fight.win, fight.lose.as_ref().unwrap_or(&self.fallen)], &fight.flee)
        });
        let fall = section.damage.map(|_| ("damage", &self.fallen));
        chain!(ways.map(|id| ("choices", id)), fight.map(|id| ("fight", id)), fall).collect()
    }

    /// With the start of the section at fault, if it is one.
    pub(super) fn check(&self, catalog: &Catalog) -> Result<(), (Option<usize>, Flaw)> {
        let flags = self.all().filter_map(|section| section.set.as_ref()).unique().collect_vec();
        self.check_whole(&flags, catalog).map_err(|flaw| (None, flaw))?;
        let at = |nth: usize| move |flaw| (Some(self.sections[nth].span().start), flaw);
        for nth in 0..self.sections.len() {
            self.check_section(nth, &flags, catalog).map_err(at(nth))?;
        }
        self.check_paths(&flags).map_err(|(nth, flaw)| at(nth)(flaw))
    }

    fn check_whole(&self, flags: &[&String], catalog: &Catalog) -> Soundness {
        soundness::text("about", &self.about).and(soundness::name("hero", &self.hero.name))?;
        let has_hero = catalog.hero(&self.hero).is_some();
        require(has_hero, "hero", "given a template, and stats that can be read")?;
        let is_safe = |one: &Section| one.damage.is_none() && (one.heal || one.is_ending());
        let can_fall = self.section(&self.fallen).is_some_and(|(_, one)| is_safe(one));
        require(can_fall, "fallen", "the id of an ending, or of a section that heals")?;
        let fits = self.sections.len() <= MOST_SECTIONS;
        require(fits, "section", format_args!("given at most {MOST_SECTIONS} times"))?;
        require(flags.len() <= MOST_FLAGS, "set", format_args!("one of at most {MOST_FLAGS} flags"))
    }

    fn check_section(&self, nth: usize, flags: &[&String], catalog: &Catalog) -> Soundness {
        let section = self.sections[nth].get_ref();
        let Section { id, text, lesson, give, damage, choices, fight, .. } = section;
        soundness::name("id", id)?;
        soundness::text("lesson", lesson.as_deref().unwrap_or_default())?;
        let is_first = self.section(id).is_some_and(|(number, _)| number == nth + 1);
        require(is_first, "id", "different from the others")?;
        let fits = (1..=LONGEST_TEXT).contains(&text.chars().count());
        require(fits, "text", format_args!("1 to {LONGEST_TEXT} characters"))?;
        let is_item = give.iter().all(|name| catalog.items.exact(name).is_some());
        require(is_item, "give", "the name of an item")?;
        let fits = damage.is_none_or(|code| code.can_be_rolled() && code.dice <= 30);
        require(fits, "damage", "from 1D to 30D")?;
        let fits = choices.len() <= MOST_CHOICES && (choices.is_empty() || fight.is_none());
        require(fits, "choices", format_args!("at most {MOST_CHOICES}, and left out of a fight"))?;
        let rolls = choices.iter().filter_map(|way| way.roll.as_ref()?.name.as_ref());
        let mut people = rolls.chain(fight.iter().filter_map(|fight| fight.name.as_ref()));
        people.try_for_each(|name| soundness::name("name", name))?;
        for (field, id) in self.exits(section, |_| true) {
            require(self.section(id).is_some(), field, "made of ids that sections have")?;
        }
        choices.iter().try_for_each(|way| way.check(flags, catalog))?;
        fight.iter().try_for_each(|fight| fight.check(catalog))
    }

    /// Walks every section under every set of flags that a reader can bring to it.
    fn check_paths(&self, flags: &[&String]) -> Result<(), (usize, Flaw)> {
        let sections = self.all().collect_vec();
        let index: HashMap<_, _> =
            sections.iter().zip(0..).map(|(section, nth)| (&section.id, nth)).collect();
        let bit = |flag: &String| {
            flags.iter().position(|other| *other == flag).map_or(0, |nth| 1_u32 << nth)
        };
        let enter = |nth: usize, held: u32| (nth, held | sections[nth].set.as_ref().map_or(0, bit));
        let is_open = |way: &Way, held: u32| way.is_open(|flag| held & bit(flag) != 0);

        let mut sources = HashMap::from([(enter(0, 0), Vec::new())]);
        let mut open = vec![enter(0, 0)];
        while let Some(state @ (nth, held)) = open.pop() {
            for (_, id) in self.exits(sections[nth], |way| is_open(way, held)) {
                let next = enter(index[id], held);
                open.extend((!sources.contains_key(&next)).then_some(next));
                sources.entry(next).or_default().push(state);
            }
        }
        let mut open =
            sources.keys().copied().filter(|&(nth, _)| sections[nth].is_ending()).collect_vec();
        let mut can_end: HashSet<_> = open.iter().copied().collect();
        while let Some(state) = open.pop() {
            open.extend(sources[&state].iter().filter(|&&source| can_end.insert(source)));
        }
        let reached: HashSet<_> = sources.keys().map(|(nth, _)| *nth).collect();
        let has_no_way = |&(nth, held): &(usize, u32)| {
            let ways = &sections[nth].choices;
            !ways.is_empty() && !ways.iter().any(|way| is_open(way, held))
        };
        let stuck: HashSet<_> = sources
            .keys()
            .filter(|state| !can_end.contains(state) || has_no_way(state))
            .map(|(nth, _)| *nth)
            .collect();
        (0..sections.len()).try_for_each(|nth| {
            let is_reached = reached.contains(&nth) || sections[nth].id == self.fallen;
            let rule = "able to lead to an ending, whatever flags a reader has";
            require(is_reached, "id", "that of a section that a reader can reach")
                .and(require(!stuck.contains(&nth), "choices", rule))
                .map_err(|flaw| (nth, flaw))
        })
    }
}

impl Catalog {
    pub fn hero(&self, hero: &Hero) -> Option<Sheet> {
        let mut sheet = self.templates.exact(&hero.template)?.value.sheet.clone();
        if let Some(stats) = &hero.stats {
            self.apply_stats(stats, &mut sheet).ok()?;
        }
        Some(sheet)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::content::pack::fault::Problem;

    const MAZE: &str = r#"[[adventure]]
name = "Maze"
hero = { name = "Io", template = "Kid" }
fallen = "out"
[[adventure.section]]
id = "hall"
text = "A hall."
choices = [{ label = "Key", to = "key" }, { label = "Door", to = "door", needs = "key" }]
[[adventure.section]]
id = "key"
text = "A key."
set = "key"
choices = [{ label = "Back", to = "hall" }]
[[adventure.section]]
id = "door"
text = "A door."
choices = [{ label = "Open", to = "out", needs = "key" }]
[[adventure.section]]
id = "out"
text = "Daylight."
"#;

    fn fault(from: &str, to: &str) -> Option<(usize, String)> {
        let error =
            Catalog::clone(Catalog::built_in()).add_pack(&MAZE.replacen(from, to, 1)).err()?;
        let Problem::Unsound(rule) = error.problem else { panic!("{error:?}") };
        Some((error.line, rule.rsplit(' ').next()?.to_owned()))
    }

    #[test]
    fn a_lost_section_and_a_dead_end_are_found_through_the_flags() {
        assert_eq!(fault("", ""), None);
        let locked = r#"to = "door", needs = "key""#;
        assert_eq!(fault(locked, r#"to = "out""#), Some((15, "reach".into())));
        assert_eq!(fault(locked, r#"to = "door""#), Some((17, "has".into())));
        assert_eq!(fault(r#"to = "hall""#, r#"to = "hal""#), Some((13, "have".into())));
    }

    #[test]
    fn every_section_of_ours_is_reached_and_leads_to_an_ending() {
        let adventure = &Catalog::built_in().adventures[0];
        assert!(adventure.sections.len() >= 40);
        assert!(adventure.all().filter(|one| one.is_ending()).count() >= 4);
        let lessons = adventure.all().filter_map(|one| one.lesson.as_deref()).join(" ");
        for command in [
            "/roll",
            "actions:2",
            "/opposed",
            "/attack",
            "/orders",
            "/heal medpac",
            "/spendforce",
            "/dogfight",
        ] {
            assert!(lessons.contains(command), "{command}");
        }
    }
}
