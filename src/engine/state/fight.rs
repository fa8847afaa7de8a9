//! A fight: where it is, and how far it has got.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, IntoStaticStr};

use crate::engine::Game;
use crate::engine::game::GameFight;
use crate::ids::{ChannelId, CharacterId, FightId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Fight<G: Game> {
    pub id: FightId,
    pub channel: ChannelId,
    pub round: u32,
    pub mode: Mode,
    pub paused: bool,
    /// The free round that the GM is done with, and that ends once the players have acted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub finishing: Option<u32>,
    #[serde(flatten)]
    pub extra: G::FightExtra,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter, IntoStaticStr, Serialize, Deserialize,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum Mode {
    /// Actions happen at once.
    Free,
    /// Everyone declares, and then the round is played by segment.
    Declared,
}

/// Whose declaration a button stands under. `None` is that of several: the NPCs', if they have any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TurnOf {
    pub fight: FightId,
    pub round: u32,
    pub who: Option<CharacterId>,
}

impl<G: Game> Fight<G> {
    pub fn is_playing(&self) -> bool {
        self.extra.is_playing()
    }

    pub fn takes_declarations(&self) -> bool {
        self.mode == Mode::Declared && !self.is_playing()
    }
}
