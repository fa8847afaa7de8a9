//! A character of any game, in the words of their own.

use super::{
    d6, simple,
    text::{self, Literal, block},
};
use crate::{
    game::{simple::Standing, state::*},
    rules::{Sheet, System},
};

/// For a reader who may know their figures.
pub fn status(one: &Character) -> String {
    match &one.sheet {
        Sheet::D6(sheet) => d6::sheet::status(sheet.condition),
        sheet => simple::sheet::health(
            &Standing {
                who: String::new(),
                health: sheet.vitals().health,
                system: sheet.system(),
                is_open: true,
            },
            true,
        ),
    }
}

/// The sheet's sections, in the order of reading.
pub fn sections(one: &Character, standing: StandingOrders) -> Vec<String> {
    match &one.sheet {
        Sheet::D6(_) => d6::sheet::sections(one, standing),
        _ => simple::sheet::sections(one),
    }
}

pub fn figures(sheet: &Sheet) -> Vec<String> {
    match sheet {
        Sheet::D6(sheet) => d6::sheet::figures(sheet),
        _ => simple::sheet::figures(sheet),
    }
}

/// What the table sees of a new character.
pub fn introduction(one: &Character) -> String {
    let lines = match &one.sheet {
        Sheet::D6(sheet) => d6::sheet::introduction(sheet),
        Sheet::D20(sheet) if sheet.making.is_some() => Vec::new(),
        sheet => simple::sheet::figures(sheet),
    };
    block(
        format!("{} joins the campaign", Literal(&one.name)),
        [calling(one)].into_iter().chain(lines),
    )
}

/// `Smuggler, played by @wayne`
pub fn calling(one: &Character) -> String {
    match one.owner {
        Some(owner) => format!("{}, played by {}", Literal(&one.kind), text::user(owner)),
        None => format!("{}, {}", Literal(&one.kind), npc_traits(one)),
    }
}

pub fn npc_traits(npc: &Character) -> String {
    let kind = match &npc.sheet {
        Sheet::D6(sheet) if sheet.is_droid => format!("{} droid", npc.role),
        Sheet::D6(sheet) if sheet.spirit.is_villain => format!("{} villain", npc.role),
        Sheet::D6(_) => format!("{} NPC", npc.role),
        _ => "NPC".to_owned(),
    };
    format!("{kind}, side {}{}", Literal(&npc.side), if npc.hidden { ", hidden" } else { "" })
}

pub fn orders(orders: StandingOrders, system: System) -> Vec<String> {
    if system == System::D6 { d6::sheet::orders(orders) } else { vec![reminders(orders)] }
}

pub fn reminders(orders: StandingOrders) -> String {
    format!("Reminders {}", if orders.remind { "on" } else { "off" })
}
