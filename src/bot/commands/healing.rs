//! `/heal`.

use super::options::*;
use super::{Context, Done, act};
use crate::games::commands::{Aid, GameAction, Rolling};

/// Treat wounds with a medpac, rest or bacta
#[poise::command(slash_command, subcommands("medpac", "rest", "bacta", "rescue"))]
pub async fn heal(_: Context<'_>) -> Done {
    Ok(())
}

/// Use one of your medpacs on someone
#[poise::command(slash_command)]
async fn medpac(
    context: Context<'_>,
    #[description = "The patient"]
    #[autocomplete = "anyone"]
    who: String,
    modifier: Option<String>,
    actions: Option<i64>,
    #[description = "Who treats them, if not your character"] r#as: Option<String>,
    ready: Option<bool>,
) -> Done {
    let aid = Aid { who, turn: turn(actions, r#as, ready) };
    act(context, Rolling::Medpac { aid, modifier }).await
}

/// Heal naturally, by resting
#[poise::command(slash_command)]
async fn rest(context: Context<'_>, who: Option<String>) -> Done {
    act(context, GameAction::Rest { who }).await
}

/// Go into a bacta tank until healed; in Coldlancer, use a patch
#[poise::command(slash_command)]
async fn bacta(context: Context<'_>, who: Option<String>) -> Done {
    act(context, GameAction::Bacta { who }).await
}

/// Swim out to someone who is drowning
#[poise::command(slash_command)]
async fn rescue(
    context: Context<'_>,
    #[description = "Who is drowning"]
    #[autocomplete = "anyone"]
    who: String,
    #[description = "How rough the water is; easy unless said"] difficulty: Option<String>,
    #[description = "Skill uses this round; a rescue is two"] actions: Option<i64>,
    #[description = "Who swims, if not your character"] r#as: Option<String>,
    ready: Option<bool>,
) -> Done {
    let aid = Aid { who, turn: turn(actions, r#as, ready) };
    act(context, Rolling::Rescue { aid, difficulty }).await
}
