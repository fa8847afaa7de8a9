//! `/encounter`.

use super::options::{OneOf, chosen, encounters, on, prepared_places, recipe_kinds, recipes};
use super::{Context, Done, act, look_at_page, npc, serve};
use crate::bot::operation::Operation;
use crate::engine::action::NewNpc;
use crate::engine::encounters::EncounterAction;
use crate::engine::query::{Listing, SharedQuery};
use crate::games::d6::state::ReactOrder;
use crate::rules::d6::Role;
use crate::rules::map::Cover;

/// GM: prepare a fight in private
#[poise::command(slash_command, subcommands("new", "add", "list", "odds", "start", "remove"))]
pub async fn encounter(_: Context<'_>) -> Done {
    Ok(())
}

/// GM: begin an encounter, or change its text or the party's place
#[poise::command(slash_command)]
async fn new(
    context: Context<'_>,
    #[description = "What to call it. Players never see this"] name: String,
    #[description = "What the players read as it starts"] text: Option<String>,
    #[description = "Where the party starts, if not at A1"] party: Option<String>,
) -> Done {
    act(context, EncounterAction::New { name, text, party }).await
}

/// GM: add NPCs or ships to an encounter
#[poise::command(slash_command)]
async fn add(
    context: Context<'_>,
    #[description = "A stock NPC, a template or a model of ship"]
    #[autocomplete = "recipe_kinds"]
    kind: String,
    #[description = "What to call them"] name: Option<String>,
    count: Option<i64>,
    #[autocomplete = "prepared_places"] at: Option<String>,
    #[description = "Their cover, until they move"] cover: Option<OneOf<Cover>>,
    #[description = "Which, if not your newest"] encounter: Option<String>,
    #[description = "Figures to change: blaster 5D"] stats: Option<String>,
    #[description = "Supporting drop at a wound, extras at a stun"] role: Option<OneOf<Role>>,
    side: Option<String>,
    #[description = "When they dodge or parry"] react: Option<OneOf<ReactOrder>>,
    #[description = "They stay hidden when it starts"] hidden: Option<bool>,
    #[description = "They are droids"] droid: Option<bool>,
    #[description = "They are consumed by the dark side"] villain: Option<bool>,
) -> Done {
    let (options, cover) = (npc::nature(role, react, [droid, villain]), chosen(cover));
    let npc = NewNpc { kind, name, count, stats, side, hidden: on(hidden), at, cover, options };
    act(context, EncounterAction::Add { npc: Box::new(npc), encounter }).await
}

/// GM: list your encounters, and those in packs
#[poise::command(slash_command)]
async fn list(context: Context<'_>, page: Option<i64>) -> Done {
    look_at_page(context, SharedQuery::Listing(Listing::Encounters), page).await
}

/// GM: see how the party would fare, from a thousand trial fights
#[poise::command(slash_command)]
async fn odds(
    context: Context<'_>,
    #[description = "Which, if not your newest"]
    #[autocomplete = "encounters"]
    name: Option<String>,
) -> Done {
    serve(context, Operation::EncounterOdds(name)).await
}

/// GM: start an encounter here, or add it to the fight that is on
#[poise::command(slash_command)]
async fn start(
    context: Context<'_>,
    #[description = "Which, if not your newest"]
    #[autocomplete = "encounters"]
    name: Option<String>,
) -> Done {
    act(context, EncounterAction::Start(name)).await
}

/// GM: delete an encounter, or some of its NPCs
#[poise::command(slash_command)]
async fn remove(
    context: Context<'_>,
    #[description = "Which"]
    #[autocomplete = "encounters"]
    name: String,
    #[description = "Only these NPCs or ships"]
    #[autocomplete = "recipes"]
    who: Option<String>,
) -> Done {
    act(context, EncounterAction::Remove { name, who }).await
}
