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
    #[description = "Changes the roll: +2, -1D"] modifier: Option<String>,
    #[description = "Skill uses this round, if more will follow"] actions: Option<i64>,
    #[description = "Who treats them, if not your character"]
    #[rename = "as"]
    #[autocomplete = "controlled"]
    actor: Option<String>,
    #[description = "In a declared round: this is all that you declare"] ready: Option<bool>,
) -> Done {
    act(context, Rolling::Medpac { aid: Aid { who, turn: turn(actions, actor, ready) }, modifier })
        .await
}

/// Heal naturally, by resting
#[poise::command(slash_command)]
async fn rest(
    context: Context<'_>,
    #[description = "Who, if not your character"]
    #[autocomplete = "controlled"]
    who: Option<String>,
) -> Done {
    act(context, GameAction::Rest { who }).await
}

/// Go into a bacta tank until healed; in Coldlancer, use a patch
#[poise::command(slash_command)]
async fn bacta(
    context: Context<'_>,
    #[description = "Who, if not your character"]
    #[autocomplete = "controlled"]
    who: Option<String>,
) -> Done {
    act(context, GameAction::Bacta { who }).await
}

/// Swim out to someone who is drowning
#[poise::command(slash_command)]
async fn rescue(
    context: Context<'_>,
    #[description = "Who is drowning"]
    #[autocomplete = "anyone"]
    who: String,
    #[description = "How rough the water is; easy unless said"]
    #[autocomplete = "difficulties"]
    difficulty: Option<String>,
    #[description = "Skill uses this round; a rescue is two"] actions: Option<i64>,
    #[description = "Who swims, if not your character"]
    #[rename = "as"]
    #[autocomplete = "controlled"]
    actor: Option<String>,
    #[description = "In a declared round: this is all that you declare"] ready: Option<bool>,
) -> Done {
    act(
        context,
        Rolling::Rescue { aid: Aid { who, turn: turn(actions, actor, ready) }, difficulty },
    )
    .await
}
