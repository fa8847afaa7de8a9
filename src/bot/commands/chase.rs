//! `/chase`.

use super::options::*;
use super::{Context, Done, act};
use crate::games::d6::ships::{ChaseTerms, ShipAction};

/// Chases on foot, on beasts and in vehicles
#[poise::command(slash_command, subcommands("start", "stunts", "next", "end"))]
pub async fn chase(_: Context<'_>) -> Done {
    Ok(())
}

/// GM: start a chase
#[poise::command(slash_command)]
async fn start(
    context: Context<'_>,
    #[description = "Who gives chase: people or vehicles, a group or a list"]
    #[autocomplete = "targets"]
    chaser: String,
    #[description = "The person or vehicle that flees"]
    #[autocomplete = "targets"]
    quarry: String,
    #[description = "Medium unless said"] range: Option<String>,
    #[description = "What everyone must roll each round so as not to crash"]
    #[autocomplete = "difficulties"]
    terrain: Option<String>,
    #[description = "The speed of a crash"] kph: Option<i64>,
    #[description = "The beasts that the chasers ride"]
    #[autocomplete = "npcs"]
    chaser_mount: Option<String>,
    #[description = "The beast that the quarry rides"]
    #[autocomplete = "npcs"]
    quarry_mount: Option<String>,
) -> Done {
    let terms = ChaseTerms { chaser, quarry, range, terrain, kph, chaser_mount, quarry_mount };
    act(context, ShipAction::StartChase(terms)).await
}

/// Push your beast or vehicle this round, or force a rival to crash
#[poise::command(slash_command, rename = "move")]
async fn stunts(
    context: Context<'_>,
    #[description = "Add your own skill to the speed roll, as an action"] push: Option<bool>,
    #[description = "Try to make the vehicle alongside crash, as an action"] ram: Option<bool>,
    ready: Option<bool>,
    actions: Option<i64>,
    #[description = "Who rides or drives, if not your character"] r#as: Option<String>,
) -> Done {
    let (push, ram) = (on(push), on(ram));
    act(context, ShipAction::Stunts { push, ram, turn: turn(actions, r#as, ready) }).await
}

/// Run the next round of the chase
#[poise::command(slash_command)]
async fn next(context: Context<'_>) -> Done {
    act(context, ShipAction::NextChase).await
}

/// GM: call off the chase
#[poise::command(slash_command)]
async fn end(context: Context<'_>) -> Done {
    act(context, ShipAction::EndChase).await
}
