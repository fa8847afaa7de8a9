//! `/npc`.

use super::options::*;
use super::{Context, Done, act, look_at_page};
use crate::engine::action::{NewNpc, NpcChange, SharedAction};
use crate::engine::options::Options;
use crate::engine::query::{Listing, SharedQuery};
use crate::games::d6::state::ReactOrder;
use crate::rules::d6::Role;
use crate::rules::map::Cover;

/// GM: add and manage NPCs
#[poise::command(
    slash_command,
    subcommands("add", "super::transfer::import_npc", "set", "list", "reveal", "remove")
)]
pub async fn npc(_: Context<'_>) -> Done {
    Ok(())
}

/// GM: add an NPC, or a group of them
#[poise::command(slash_command)]
async fn add(
    context: Context<'_>,
    #[description = "A stock NPC or a template"]
    #[autocomplete = "npc_kinds"]
    kind: String,
    #[description = "What to call them"] name: Option<String>,
    #[description = "More than one makes a numbered group"] count: Option<i64>,
    #[description = "Figures to change: blaster 5D, DL-44 (damage 5D)"] stats: Option<String>,
    #[description = "Supporting drop at a wound, extras at a stun"] role: Option<OneOf<Role>>,
    side: Option<String>,
    #[description = "When they dodge or parry"] react: Option<OneOf<ReactOrder>>,
    #[description = "Keep them from the players until they attack"] hidden: Option<bool>,
    #[description = "Anti-droid weapons affect them, and medicine does not"] droid: Option<bool>,
    #[description = "They are consumed by the dark side"] villain: Option<bool>,
    at: Option<String>,
    #[description = "Their cover, until they move"] cover: Option<OneOf<Cover>>,
) -> Done {
    let (options, cover) = (nature(role, react, [droid, villain]), chosen(cover));
    let npc = NewNpc { kind, name, count, stats, side, hidden: on(hidden), at, cover, options };
    act(context, SharedAction::AddNpc(npc)).await
}

/// The options of a new NPC that only some games have.
pub fn nature(
    role: Option<OneOf<Role>>,
    react: Option<OneOf<ReactOrder>>,
    switches: [Option<bool>; 2],
) -> Options {
    let [droid, villain] = switches.map(|switch| switch.filter(|&on| on));
    Options::default()
        .with_word("role", chosen(role))
        .with_word("react", chosen(react))
        .with("villain", villain)
        .with("droid", droid)
}

/// GM: change an NPC's role or side, or hide them
#[poise::command(slash_command)]
async fn set(
    context: Context<'_>,
    #[description = "A name, a group or a list"]
    #[autocomplete = "npcs"]
    who: String,
    #[description = "Supporting drop at a wound, extras at a stun"] role: Option<OneOf<Role>>,
    side: Option<String>,
    #[description = "Keep them from the players until they attack"] hidden: Option<bool>,
    #[description = "Anti-droid weapons affect them, and medicine does not"] droid: Option<bool>,
    #[description = "They are consumed by the dark side"] villain: Option<bool>,
) -> Done {
    let options = Options::default()
        .with_word("role", chosen(role))
        .with("droid", droid)
        .with("villain", villain);
    act(context, SharedAction::SetNpc { who, change: NpcChange { side, hidden, options } }).await
}

/// GM: list the campaign's NPCs
#[poise::command(slash_command)]
async fn list(context: Context<'_>, page: Option<i64>) -> Done {
    look_at_page(context, SharedQuery::Listing(Listing::Npcs), page).await
}

/// GM: show hidden NPCs to the players
#[poise::command(slash_command)]
async fn reveal(
    context: Context<'_>,
    #[description = "A name, a group or a list"]
    #[autocomplete = "npcs"]
    who: String,
) -> Done {
    let change = NpcChange { hidden: Some(false), ..NpcChange::default() };
    act(context, SharedAction::SetNpc { who, change }).await
}

/// GM: delete NPCs
#[poise::command(slash_command)]
async fn remove(
    context: Context<'_>,
    #[description = "A name, a group or a list"]
    #[autocomplete = "npcs"]
    who: String,
) -> Done {
    act(context, SharedAction::RemoveNpc { who }).await
}
