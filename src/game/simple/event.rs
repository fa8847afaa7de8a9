//! What happens in the simple games.

use std::sync::Arc;

use super::{Guide, Obstacle};
use crate::{
    game::{GearChange, state::*},
    rules::{
        System,
        coldlancer::{Power, combat::Sides},
        dice::{Difficulty, Formula, Thrown},
        simple::{Gauge, Item},
    },
};

#[derive(Clone, Debug)]
pub enum SimpleEvent {
    Checked {
        cast: Cast,
        class: Option<Difficulty>,
        note: Option<String>,
    },
    /// `formula` is withheld where an NPC's dice are.
    Automatic {
        who: String,
        formula: Option<Formula>,
        class: Difficulty,
        note: Option<String>,
    },
    /// `winner` counts from nought.
    Contested {
        casts: [Cast; 2],
        winner: Option<usize>,
    },

    Guided(Guide),
    ScoresRolled {
        who: String,
        rolls: Vec<i32>,
    },
    /// Hit points, Force points, and the die for credits.
    SpecificsRolled(Box<[Cast; 3]>),
    Finished(Arc<Character>),
    Promoted(Arc<Character>),
    Edited {
        who: Vec<String>,
        changes: Vec<Change>,
        /// Steps of creation are still to come.
        is_early: bool,
    },

    GearChanged {
        who: Vec<String>,
        item: Item,
        change: GearChange,
    },
    Traded {
        who: String,
        item: Item,
        selling: bool,
        credits: i64,
        left: i64,
    },
    Used {
        who: String,
        item: String,
        on: Option<String>,
    },

    Struck(Box<Strike>),
    Fought(Box<Bout>),
    /// `by` is who did it, and with what.
    Hurt {
        by: Option<(String, String)>,
        cast: Cast,
        victims: Vec<Standing>,
    },
    Healed {
        cast: Cast,
        with: String,
        gained: i32,
        patient: Standing,
    },
    Stands(Standing),
    Rested(Vec<String>),
    Passed(String),
    ChangedMind(Vec<String>),
    Fled(String),
    Wasted(String, Obstacle),
    Won,

    Spent(Box<Spent>),
    Learnt {
        who: String,
        power: Power,
    },
    Recovered {
        hero: CharacterId,
        who: String,
        gained: i32,
        force: Gauge,
    },
    Ate {
        who: String,
        left: u32,
    },
    Starved(Standing),
}

#[derive(Clone, Debug)]
pub struct Cast {
    pub who: String,
    pub thrown: Thrown,
    /// Only GMs may see more than the total.
    pub veiled: bool,
}

/// Someone's health.
#[derive(Clone, Debug)]
pub struct Standing {
    pub who: String,
    pub health: Gauge,
    pub system: System,
    /// Whether players may know the figures.
    pub is_open: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub label: &'static str,
    pub from: Option<String>,
    pub to: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Strike {
    pub cast: Cast,
    pub with: String,
    pub target: Standing,
    pub defence: Difficulty,
    pub veils_defence: bool,
    /// `None` for a miss.
    pub damage: Option<Cast>,
}

/// One or more rounds of Coldlancer's combat.
#[derive(Clone, Debug)]
pub struct Bout {
    /// The one who rolls.
    pub hero: CharacterId,
    pub weapon: String,
    pub skills: Sides,
    /// Each roll, and what the table takes for it.
    pub rounds: Vec<(u16, Sides)>,
    pub after: Sides<Standing>,
    pub floor: Option<i32>,
    pub fleeing: bool,
}

#[derive(Clone, Debug)]
pub struct Spent {
    pub user: CharacterId,
    pub who: String,
    pub points: i32,
    pub power: Option<String>,
    pub on: Option<String>,
    pub reason: Option<String>,
    /// Withheld for an NPC.
    pub left: Option<Gauge>,
}

impl Standing {
    /// Coldlancer's enemies fight with their figures on the table, unless the GM hides their dice.
    pub fn of(one: &Character, settings: &Settings) -> Self {
        let is_told = settings.system == System::Coldlancer && settings.npc_dice == NpcDice::Shown;
        Self {
            who: one.name.clone(),
            health: one.sheet.vitals().health,
            system: settings.system,
            is_open: one.is_player() || is_told,
        }
    }
}
