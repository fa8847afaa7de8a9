//! `/solo`.

use super::options::*;
use super::{Context, Done, act};
use crate::games::commands::GameAction;
use crate::games::d6::solo::SoloAction;

/// Play an adventure on your own, in private, and learn the game
#[poise::command(slash_command)]
pub async fn solo(
    context: Context<'_>,
    #[description = "Which, if your GM has added more"]
    #[autocomplete = "adventures"]
    adventure: Option<String>,
    #[description = "Play its own hero, and not a copy of your character"] ready_made: Option<bool>,
    #[description = "Give up the one that you are in, and start afresh"] restart: Option<bool>,
) -> Done {
    act(context, GameAction::Solo(SoloAction::Open { adventure, ready_made, restart: on(restart) }))
        .await
}
