//! A ship, vehicle or artillery piece: a craft, and its place in the campaign.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, IntoStaticStr};

use super::{ENEMY, Group};
use crate::engine::Game;
use crate::engine::game::GameCraft;
use crate::ids::{ChannelId, FightId, ShipId, UserId};
use crate::text::names::Named;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Ship<G: Game> {
    pub id: ShipId,
    pub name: String,
    /// The model that the craft began as.
    pub kind: String,
    /// `None` for the GM's.
    pub owner: Option<UserId>,
    pub side: String,
    pub group: Option<Group>,
    /// Where it was added, and so where it joins a new dogfight.
    pub home: ChannelId,
    pub craft: G::Craft,
    #[serde(flatten)]
    pub extra: <G::Craft as GameCraft<G>>::Extra,
}

/// Where a character is aboard a ship.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Post {
    pub ship: ShipId,
    pub station: Station,
    /// A gunner's own weapon. Without one they take any that is free.
    pub gun: Option<String>,
    /// Made for this ship, and removed with it.
    pub stock: bool,
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Display,
    EnumIter,
    IntoStaticStr,
    Serialize,
    Deserialize,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum Station {
    Pilot,
    Copilot,
    Gunner,
    Shields,
    Astrogator,
    Passenger,
}

impl Station {
    pub fn has_one_seat(self) -> bool {
        !matches!(self, Self::Gunner | Self::Passenger)
    }
}

impl<G: Game> Ship<G> {
    /// The GM's, until the caller says otherwise.
    pub fn new(id: ShipId, name: String, kind: &str, home: ChannelId, craft: G::Craft) -> Self {
        Self {
            id,
            name,
            kind: kind.to_owned(),
            owner: None,
            side: ENEMY.to_owned(),
            group: None,
            home,
            extra: Default::default(),
            craft,
        }
    }

    pub fn fight(&self) -> Option<FightId> {
        self.craft.fight(&self.extra)
    }

    pub fn leave_fight(&mut self) {
        self.craft.leave_fight(&mut self.extra);
    }
}

impl<G: Game> Named for Ship<G> {
    fn name(&self) -> &str {
        &self.name
    }
}
