//! What happened, as data. The view puts it into words.

use std::sync::Arc;

use itertools::Itertools;

use super::{
    NpcChange,
    d6::{career::CareerEvent, force::ForceEvent, results::*, ships::ShipEvent},
    state::*,
};
use crate::rules::{
    System,
    d6::{
        Condition, Distance, DuelEffect, Item, Span, Winner, WoundLevel,
        procedure::{Contest, Finding},
    },
    dice::{DieCode, Difficulty, Faces, Handful},
};

#[derive(Clone, Debug)]
pub struct Told {
    pub event: Event,
    pub to: Audience,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Channel(ChannelId),
    /// The caller now, and the GMs in the log.
    Caller,
    Gms,
}

#[derive(Clone, Debug)]
pub enum Event {
    /// `setback` is the roller's condition, if failing has made it worse.
    Checked {
        rolled: Rolled,
        difficulty: Option<Difficulty>,
        note: Option<String>,
        setback: Option<Condition>,
        finding: Option<Finding>,
    },
    Thrown {
        who: String,
        handful: Handful,
        faces: Faces,
        /// The campaign has the Wild Die, and these look like a code that would.
        lacks_wild_die: bool,
        difficulty: Option<Difficulty>,
        note: Option<String>,
    },
    Contested {
        first: Rolled,
        second: Rolled,
        winner: Winner,
        contest: Option<Contest>,
    },
    Simple(super::simple::SimpleEvent),
    Solo(Box<super::solo::Page>),
    Transfer(super::transfer::TransferEvent),
    /// The winner and the loser: all that the table learns of a cheat that nobody saw.
    OutGambled([String; 2]),
    /// `left` is withheld for an NPC.
    ForcePointSpent {
        who: String,
        reason: Option<String>,
        left: Option<u32>,
        in_fight: bool,
    },
    SkillPointSpent {
        who: String,
        left: Option<u32>,
    },
    OrdersSet {
        who: Vec<String>,
        orders: StandingOrders,
        system: System,
    },

    Created(Arc<Character>),
    Edited {
        who: Vec<String>,
        figures: Vec<Figure>,
        starting_dice: DieCode,
    },
    Activated {
        who: String,
        player: UserId,
    },
    Renamed {
        from: String,
        to: String,
    },
    Retired(String),
    PortraitSet {
        who: String,
        removed: bool,
    },
    Spoke {
        who: String,
        portrait: Option<String>,
        text: String,
    },
    GearChanged {
        who: Vec<String>,
        item: Item,
        change: GearChange,
    },

    Gave {
        who: String,
        to: String,
        item: Option<(String, u32)>,
        credits: Option<i64>,
    },
    NpcsAdded {
        who: Vec<String>,
        hidden: bool,
        joined: bool,
    },
    NpcsSet {
        who: Vec<String>,
        change: NpcChange,
    },
    Revealed(Vec<String>),
    NpcsRemoved(Vec<String>),
    WoundSet {
        who: Vec<String>,
        condition: Condition,
    },

    FightOpened {
        combatants: Vec<String>,
        surprised: Vec<String>,
        /// Heroes who have not played in this thread.
        absent: Vec<String>,
    },
    FightSet {
        range: Option<Distance>,
        mode: Mode,
    },
    Joined(Vec<String>),
    Left(Vec<String>),
    RoundBegan(u32),
    FightEnded {
        rounds: u32,
        retired: Vec<String>,
        dying: Vec<String>,
        was_waiting: bool,
    },
    Kept(Vec<String>),

    Declared {
        plans: Vec<Declared>,
        ready: bool,
        turn: TurnOf,
    },
    Readied {
        who: Vec<String>,
        only_reacts: bool,
    },
    Cleared(Vec<String>),
    Pleaded {
        id: QuestionId,
        plans: Vec<Declared>,
    },
    /// A declared round opens for declarations.
    Called {
        round: u32,
        awaited: Awaited,
        deadline: Option<Time>,
    },
    Reminder {
        round: u32,
        awaited: Awaited,
        deadline: Time,
    },
    GmAwaited(Vec<UserId>),
    DeadlinePassed,
    /// Nothing was declared for them by the deadline.
    Undeclared {
        who: Vec<String>,
        is_automatic: bool,
    },
    /// Its deadline found nothing declared at all.
    RoundLapsed(u32),
    Paused {
        paused: bool,
        deadline: Option<Time>,
    },
    RoundPlayed {
        round: u32,
        is_empty: bool,
    },
    SegmentBegan(u8),

    Stirred {
        who: String,
        what: Stir,
        rolled: Option<Rolled>,
    },
    /// `clear` are those named who end up outside the blast.
    Launched {
        rolled: Rolled,
        weapon: String,
        difficulty: Difficulty,
        scatter: Option<Scatter>,
        clear: Vec<String>,
    },
    /// A lightsaber's parry went through a weapon, or else through the attacker.
    Cut {
        by: String,
        who: String,
        weapon: Option<String>,
    },
    /// The higher roll comes first.
    Duelled {
        sides: [Rolled; 2],
        effect: Option<DuelEffect>,
    },

    Treated {
        rolled: Rolled,
        patient: String,
        difficulty: Difficulty,
        after: Condition,
    },
    Rescued {
        who: String,
        victim: String,
        rolls: Vec<(Rolled, Difficulty)>,
        saved: bool,
        drowning: bool,
    },
    Rested {
        who: String,
        rolls: Vec<Rolled>,
        before: WoundLevel,
        after: WoundLevel,
        days_left: u32,
    },
    Immersed {
        rolled: Rolled,
        span: Span,
    },
    DaysPassed {
        days: u32,
        day: u32,
        resting: Vec<String>,
    },
    LeftBacta(Vec<String>),

    /// Members of a group who had no action left for its attack.
    SatOut(Vec<String>),
    Asked(Inquiry),
    Answered {
        who: Vec<String>,
        choice: Choice,
    },
    Reacted(Rolled),
    Struck(Strike),
    DeedLost {
        who: String,
        why: Loss,
    },
    Hurt(Hurt),
    /// The Force holds them conscious no longer.
    Lapsed(Vec<String>),
    DeathRoll {
        rolled: Rolled,
        rounds: u8,
        died: bool,
    },

    Ship(ShipEvent),
    Force(ForceEvent),
    Career(CareerEvent),

    CampaignBound {
        name: String,
        system: System,
        is_new: bool,
    },
    GmsNamed(Vec<Gm>),
    Configured(Arc<Settings>),
    /// With the first line of the entry, as the view wrote it then.
    Undone(Option<String>),
}

#[derive(Clone, Copy, Debug)]
pub enum GearChange {
    Added(u32),
    Dropped(u32),
    Equipped,
    Stowed,
    Counted(Option<u32>),
}

#[derive(Clone, Debug)]
pub struct Declared {
    pub who: String,
    pub acts: Vec<Planned>,
    /// A reaction that their orders make unasked would leave an act with no dice.
    pub is_at_risk: bool,
    /// With the names of those whom it is done to.
    pub turn: Option<(Turn, Vec<String>)>,
}

#[derive(Clone, Debug, Default)]
pub struct Awaited {
    pub players: Vec<UserId>,
    /// If a GM is awaited, those who can be pinged for it.
    pub gms: Option<Vec<UserId>>,
}

impl Awaited {
    pub fn users(&self) -> impl Iterator<Item = UserId> {
        self.players.iter().chain(self.gms.iter().flatten()).copied().unique()
    }
}
