//! A player character or an NPC: a sheet, and its place in the campaign.

use serde::{Deserialize, Serialize};

use super::{
    ChannelId, CharacterId, FightId, Invocation, Orders, Plan, Post, Proposal, ShipId, Station,
    UserId,
};
use crate::{
    catalog::names::Named,
    rules::{Sheet, d6::Role},
};

pub const PLAYERS: &str = "players";
pub const ENEMY: &str = "enemy";
pub const NEUTRAL: &str = "neutral";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Character {
    pub id: CharacterId,
    pub name: String,
    /// The template or stock NPC that the sheet began as.
    pub kind: String,
    /// `None` for an NPC, which every GM plays.
    pub owner: Option<UserId>,
    /// The one that its owner's commands mean.
    pub active: bool,
    pub retired: bool,
    pub role: Role,
    pub side: String,
    pub hidden: bool,
    pub group: Option<Group>,
    /// Where it was added, and so where an NPC joins a new fight.
    pub home: ChannelId,
    pub orders: Orders,
    /// Kept here and not in the fight, so that undoing one character never depends on another.
    pub fight: Option<FightId>,
    #[serde(default, skip_serializing_if = "Plan::is_blank")]
    pub plan: Plan,
    pub last_target: Option<CharacterId>,
    pub post: Option<Post>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub proposal: Option<Box<Proposal>>,
    /// The rest of a power that is spread over rounds, while the sheet is still gathering it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gathering: Option<Box<Invocation>>,
    /// Whoever last inflicted pain on them, and may be keeping it up.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tormentor: Option<CharacterId>,
    /// Who last began to teach them a Force skill.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub teacher: Option<CharacterId>,
    /// The address of a picture, for `/say`.
    pub portrait: Option<String>,
    pub sheet: Sheet,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Group {
    pub name: String,
    pub number: u32,
}

impl Character {
    /// An NPC with no orders, until the caller says otherwise.
    pub fn new(
        id: CharacterId,
        name: String,
        kind: &str,
        home: ChannelId,
        sheet: impl Into<Sheet>,
    ) -> Self {
        Self {
            id,
            name,
            kind: kind.to_owned(),
            owner: None,
            active: false,
            retired: false,
            role: Role::Main,
            side: ENEMY.to_owned(),
            hidden: false,
            group: None,
            home,
            orders: Orders::default(),
            fight: None,
            plan: Plan::default(),
            last_target: None,
            post: None,
            proposal: None,
            gathering: None,
            tormentor: None,
            teacher: None,
            portrait: None,
            sheet: sheet.into(),
        }
    }

    pub fn is_player(&self) -> bool {
        self.owner.is_some()
    }

    pub fn public_name(&self) -> String {
        if self.hidden { "Someone".to_owned() } else { self.name.clone() }
    }

    pub fn is_aboard(&self, ship: ShipId) -> bool {
        self.post.as_ref().is_some_and(|post| post.ship == ship)
    }

    pub fn station(&self) -> Option<Station> {
        self.post.as_ref().map(|post| post.station)
    }

    pub fn is_stock_crew(&self) -> bool {
        self.post.as_ref().is_some_and(|post| post.stock)
    }

    /// Whether a fight that goes on around them takes them in.
    pub fn is_free_to_fight(&self) -> bool {
        self.fight.is_none() && !self.is_stock_crew() && self.sheet.is_at_hand()
    }

    pub fn leave_fight(&mut self) {
        (self.fight, self.plan, self.last_target) = (None, Plan::default(), None);
        self.sheet.end_fight();
    }
}

impl Named for Character {
    fn name(&self) -> &str {
        &self.name
    }
}
