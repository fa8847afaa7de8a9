//! `/dogfight`.

use super::options::*;
use super::{Context, Done, act, look_at_page};
use crate::engine::action::SharedAction;
use crate::engine::query::SharedQuery;
use crate::games::d6::ships::{FireOrder, MoveOrder, ShipAction, ShipWork};
use crate::rules::d6::ship::Stance;

/// Fight with ships and vehicles
#[poise::command(
    slash_command,
    subcommands("start", "steer", "fire", "status", "join", "leave", "range", "next", "end")
)]
pub async fn dogfight(_: Context<'_>) -> Done {
    Ok(())
}

/// GM: open a dogfight and pin its tracker
#[poise::command(slash_command)]
async fn start(
    context: Context<'_>,
    #[description = "Which ships, if not all that were added here"]
    #[autocomplete = "ships"]
    ships: Option<String>,
    #[description = "Long unless said"]
    #[autocomplete = "ranges"]
    range: Option<String>,
) -> Done {
    act(context, ShipAction::StartDogfight { ships, range }).await
}

/// Set your ship's course, which lasts until you change it
#[poise::command(slash_command, rename = "move")]
async fn steer(
    context: Context<'_>,
    #[description = "Close in, flee, or hold the range"] stance: OneOf<Stance>,
    #[description = "The ship to take on"]
    #[autocomplete = "ship_targets"]
    target: Option<String>,
    #[description = "Add your piloting to this round's speed roll, as an action"] push: Option<
        bool,
    >,
    #[description = "In a declared round: this is all that you declare"] ready: Option<bool>,
    #[description = "Which ship, if not the one you are on"]
    #[autocomplete = "own_ships"]
    ship: Option<String>,
    #[description = "Skill uses this round, if more will follow"] actions: Option<i64>,
    #[description = "Who flies, if not your character"]
    #[rename = "as"]
    #[autocomplete = "controlled"]
    actor: Option<String>,
) -> Done {
    let (push, turn) = (on(push), turn(actions, actor, ready));
    act(context, ShipAction::Move(MoveOrder { stance: stance.0, target, push, ship, turn })).await
}

/// Fire one of your ship's weapons
#[poise::command(slash_command)]
async fn fire(
    context: Context<'_>,
    #[description = "A ship, a squadron, a person, or a list"]
    #[autocomplete = "ship_targets"]
    target: String,
    #[description = "Which, if not your own or the best"]
    #[autocomplete = "guns"]
    weapon: Option<String>,
    #[description = "In a declared round: this is all that you declare"] ready: Option<bool>,
    #[description = "How many shots; each after the first costs 1D"] shots: Option<i64>,
    #[description = "Which ship, if not the one you are on"]
    #[autocomplete = "own_ships"]
    ship: Option<String>,
    #[description = "Changes the roll: +2, -1D"] modifier: Option<String>,
    #[description = "Against people: how far they are"]
    #[autocomplete = "ranges"]
    range: Option<String>,
    #[description = "Artillery against people: who else is near, such as Kast 5m"]
    #[autocomplete = "anyone"]
    blast: Option<String>,
    #[description = "Skill uses this round, if more will follow"] actions: Option<i64>,
    #[description = "Who fires, if not your character"]
    #[rename = "as"]
    #[autocomplete = "controlled"]
    actor: Option<String>,
) -> Done {
    let turn = turn(actions, actor, ready);
    act(
        context,
        ShipWork::Fire(FireOrder { target, weapon, shots, ship, modifier, range, blast, turn }),
    )
    .await
}

/// See the ranges, each ship's damage, and who is awaited
#[poise::command(slash_command)]
async fn status(
    context: Context<'_>,
    #[description = "Which page, if there are several"] page: Option<i64>,
) -> Done {
    look_at_page(context, SharedQuery::Status, page).await
}

/// Bring a ship into the fight
#[poise::command(slash_command)]
async fn join(
    context: Context<'_>,
    #[description = "Which ship, if not the one you are on"]
    #[autocomplete = "own_ships"]
    ship: Option<String>,
) -> Done {
    act(context, ShipAction::Join { ship }).await
}

/// Take a ship out of the fight
#[poise::command(slash_command)]
async fn leave(
    context: Context<'_>,
    #[description = "Which ship, if not the one you are on"]
    #[autocomplete = "own_ships"]
    ship: Option<String>,
) -> Done {
    act(context, ShipAction::Leave { ship }).await
}

/// GM: pair ships, or set the range between them
#[poise::command(slash_command)]
async fn range(
    context: Context<'_>,
    #[description = "A ship, a squadron or a list"]
    #[autocomplete = "ships"]
    ship: String,
    #[description = "Their opponent"]
    #[autocomplete = "ships"]
    target: String,
    #[description = "The range"]
    #[autocomplete = "ranges"]
    range: String,
) -> Done {
    act(context, ShipAction::SetRange { ship, target, range }).await
}

/// GM: play the round now, without waiting for anyone
#[poise::command(slash_command)]
async fn next(context: Context<'_>) -> Done {
    act(context, SharedAction::NextRound { from: None }).await
}

/// GM: end the fight, and retire its squadrons and wrecks
#[poise::command(slash_command)]
async fn end(context: Context<'_>) -> Done {
    act(context, SharedAction::EndFight).await
}
