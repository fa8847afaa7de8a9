//! The content of the d20 game, all of which comes from packs.

mod pack;
mod stats;

use std::sync::{Arc, LazyLock};

use itertools::chain;
use strum::IntoEnumIterator;

use super::Entries;
use super::simple::{Label, Listed, Stock, labels};
use crate::rules::{
    System,
    d20::{Ability, Figure, Power, Sheet, Skill, creation::Class},
};
pub use stats::{check, entries};

const PACK: &str = include_str!("../../../assets/d20/starter.toml");

static RULES: LazyLock<Vec<Label>> = LazyLock::new(|| {
    let skills = Skill::iter().map(|skill| {
        Label::new(
            "skill",
            skill.into(),
            &format!(
                "A d20, plus its ranks and the modifier of {}.",
                <&str>::from(skill.ability())
            ),
        )
    });
    let abilities = Ability::iter().map(|ability| {
        Label::new(
            "ability",
            ability.into(),
            "Its modifier is half of what the score is above 10, rounded down.",
        )
    });
    let defence = Label::new(
        "rule",
        "Defence",
        "10, plus armor and the Dexterity modifier. An attack that reaches it hits.",
    );
    chain!(
        skills,
        abilities,
        [Label { aliases: stats::DEFENCE.map(str::to_owned).into(), ..defence }]
    )
    .collect()
});

/// What a race, a feat or a form adds to a new sheet.
pub type Bonus = Vec<(Figure, i32)>;

#[derive(Clone)]
pub struct Catalog {
    pub stock: Stock,
    pub classes: Entries<Listed<Class>>,
    pub races: Entries<Listed<Race>>,
    pub powers: Entries<Listed<Power>>,
    pub feats: Entries<Listed<Bonus>>,
    pub saber_forms: Entries<Listed<Bonus>>,
    pub force_forms: Entries<Listed<Bonus>>,
    pub ships: Entries<Listed<()>>,
    pub npcs: Entries<Listed<Sheet>>,
}

#[derive(Clone, Debug)]
pub struct Race {
    pub bonus: Bonus,
    /// The classes whose starting packages it gets.
    pub favors: Vec<String>,
}

impl Catalog {
    pub fn built_in() -> &'static Arc<Self> {
        static BUILT_IN: LazyLock<Arc<Catalog>> = LazyLock::new(|| {
            let mut catalog = Catalog::bare();
            catalog.add_pack(PACK).expect("the built-in pack is tested");
            Arc::new(catalog)
        });
        &BUILT_IN
    }

    fn bare() -> Self {
        Self {
            stock: Stock::new(System::D20),
            classes: Entries::default(),
            races: Entries::default(),
            powers: Entries::default(),
            feats: Entries::default(),
            saber_forms: Entries::default(),
            force_forms: Entries::default(),
            ships: Entries::default(),
            npcs: Entries::default(),
        }
    }

    pub fn npc_kinds(&self) -> impl Iterator<Item = Listed<Sheet>> {
        let stock = |Listed { label, value }: &Listed<Class>| Listed {
            label: label.clone(),
            value: value.stock(&label.name),
        };
        self.npcs.iter().cloned().chain(self.classes.iter().map(stock))
    }

    pub fn labels(&self) -> impl Iterator<Item = &Label> {
        chain!(
            labels(&self.classes),
            labels(&self.races),
            labels(&self.powers),
            labels(&self.feats),
            labels(&self.saber_forms),
            labels(&self.force_forms),
            labels(&self.stock.wares),
            labels(&self.ships),
            labels(&self.npcs),
            RULES.iter(),
        )
    }
}
