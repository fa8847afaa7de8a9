//! What a user can ask for. Names and figures are still text: only the campaign can read them.

use serde::{Deserialize, Serialize};

use super::{
    Which,
    d6::{
        career::{CareerAction, UpgradeOrder},
        force::{ForceAction, PowerOrder},
        ships::{ShipAction, ShipWork},
    },
    state::*,
};
use crate::rules::{
    System,
    d6::{Cover, DuelEffect, Role, Size, Surroundings, Throw, WoundLevel, procedure::Cheat},
};

/// Who asks, where and when.
#[derive(Clone, Debug)]
pub struct Request {
    pub caller: Caller,
    pub place: Place,
    /// A button knows its campaign, even if its channel has since been bound to another.
    pub campaign: Option<CampaignId>,
    pub now: Time,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Caller {
    pub user: UserId,
    pub name: String,
    pub roles: Vec<RoleId>,
    pub manages_server: bool,
}

impl Request {
    /// What a timer asks in the name of nobody.
    pub fn of_the_clock(campaign: CampaignId, channel: ChannelId, now: Time) -> Self {
        let caller = Caller {
            user: UserId::NOBODY,
            name: String::new(),
            roles: Vec::new(),
            manages_server: false,
        };
        Self { caller, place: Place { channel, parent: None }, campaign: Some(campaign), now }
    }
}

/// Something that goes in the log, and may change the campaign.
#[derive(Clone, Debug)]
pub enum Action {
    Rolling(Rolling),
    /// Buys one more die for the `offer`th roll that the entry offered one on.
    SkillPoint {
        roll: Which,
        offer: Option<usize>,
    },
    SpendForce(Spending),
    Orders {
        orders: OrdersChange,
        actor: Option<String>,
    },
    Say {
        text: String,
        actor: Option<String>,
    },

    NewCharacter(NewCharacter),
    StartingSkills {
        skills: String,
        who: Subject,
    },
    SetStats {
        stats: String,
        who: Option<String>,
    },
    UseCharacter {
        name: String,
    },
    Rename {
        name: String,
        who: Option<String>,
    },
    Retire {
        who: Option<String>,
    },
    Portrait {
        address: Option<String>,
        who: Option<String>,
    },

    AddGear {
        item: String,
        count: Option<i64>,
        who: Option<String>,
    },
    DropGear {
        item: String,
        count: Option<i64>,
        who: Option<String>,
    },
    Equip {
        item: String,
        off: bool,
        who: Option<String>,
    },
    CountShots {
        item: String,
        shots: Option<i64>,
        who: Option<String>,
    },

    Give(Gift),
    Rest {
        who: Option<String>,
    },
    Bacta {
        who: Option<String>,
    },
    PassDays {
        days: Option<i64>,
    },

    AddNpc(NewNpc),
    SetNpc {
        who: String,
        change: NpcChange,
    },
    RemoveNpc {
        who: String,
    },
    Wound {
        who: String,
        level: WoundLevel,
    },

    Ship(ShipAction),
    Force(ForceAction),
    Career(CareerAction),

    StartFight(FightTerms),
    SetFight {
        range: Option<String>,
        mode: Option<Mode>,
    },
    Ready(Whose),
    Clear(Whose),
    /// Asks the GM for the action that was last refused to the caller here.
    Plead,
    Pause,
    /// The clock, and not a user, says that a timer is due.
    Tick(FightId),
    Join {
        who: Option<String>,
    },
    Leave {
        who: Option<String>,
    },
    /// A button names the round that it was drawn in, so that a double press ends only one.
    NextRound {
        from: Option<(FightId, u32)>,
    },
    EndFight,
    /// Discord, and not a user, says that the channel has been deleted.
    Park,
    /// Takes all that is a user's out of the campaign, for good.
    Withdraw(UserId),
    /// Brings back the NPCs that the entry retired.
    Keep(Which),

    Simple(super::simple::SimpleAction),
    Solo(super::solo::SoloAction),
    Transfer(super::transfer::TransferAction),
    NewCampaign {
        name: String,
        system: System,
    },
    UseCampaign {
        name: String,
    },
    NameGms {
        gms: Vec<Gm>,
        remove: bool,
    },
    Configure(SettingsChange),
    Undo(Which),
}

/// A command names its character, or means the caller's own. A button carries an id.
#[derive(Clone, Debug)]
pub enum Subject {
    Named(Option<String>),
    Id(CharacterId),
}

/// The actions that a Skill Point can play again, which is why they are stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rolling {
    Check(Check),
    Opposed(Opposed),
    Attack(Box<AttackOrder>),
    Damage {
        who: String,
        dice: String,
        stun: bool,
    },
    Answer {
        question: Option<QuestionId>,
        choice: Choice,
        actor: Option<String>,
        target: Option<String>,
    },
    Declare(Declaration),
    Ship(Box<ShipWork>),
    Power(Box<PowerOrder>),
    Trade(TradeOrder),
    Upgrade(UpgradeOrder),
    /// A button names its proposal, and a command its character.
    Agree {
        proposal: Option<QuestionId>,
        who: Option<String>,
    },
    Medpac {
        aid: Aid,
        modifier: Option<String>,
    },
    Rescue {
        aid: Aid,
        difficulty: Option<String>,
    },
    Auto {
        from: Option<(FightId, u32)>,
    },
    Allow {
        plea: Option<QuestionId>,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Check {
    pub dice: String,
    pub difficulty: Option<String>,
    pub modifier: Option<String>,
    pub actions: Option<i64>,
    pub actor: Option<String>,
    pub secret: bool,
    pub rushed: bool,
    pub note: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Opposed {
    pub skill: String,
    pub against: String,
    pub their_skill: Option<String>,
    pub modifier: Option<String>,
    pub their_modifier: Option<String>,
    pub difficulty: Option<String>,
    pub cheat: Option<Cheat>,
    pub actor: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct AttackOrder {
    pub target: String,
    pub weapon: Option<String>,
    pub range: Option<String>,
    pub shots: Option<i64>,
    pub stun: Option<bool>,
    pub cover: Option<Cover>,
    pub size: Option<Size>,
    pub modifier: Option<String>,
    pub blast: Option<String>,
    pub throw: Option<Throw>,
    pub around: Surroundings,
    pub skill: Option<String>,
    pub damage: Option<String>,
    pub difficulty: Option<String>,
    pub at_most: Option<DuelEffect>,
    /// The Endurance down to which to fight on.
    pub floor: Option<i64>,
    pub turn: TurnOptions,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Declaration {
    pub action: String,
    pub difficulty: Option<String>,
    pub modifier: Option<String>,
    pub weapon: Option<String>,
    pub turn: TurnOptions,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Aid {
    pub who: String,
    pub turn: TurnOptions,
}

#[derive(Clone, Debug, Default)]
pub struct Spending {
    pub reason: Option<String>,
    pub power: Option<String>,
    pub points: Option<i64>,
    pub target: Option<String>,
    pub turn: TurnOptions,
}

#[derive(Clone, Debug, Default)]
pub struct Gift {
    pub to: String,
    pub item: Option<String>,
    pub count: Option<i64>,
    pub credits: Option<i64>,
    pub who: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TradeOrder {
    pub selling: bool,
    pub item: String,
    pub count: Option<i64>,
    /// Of one, in place of the list's.
    pub price: Option<i64>,
    pub haggle: Option<String>,
    pub black_market: bool,
    pub licence: bool,
    pub used: bool,
    pub who: Option<String>,
}

/// What every action in a fight takes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TurnOptions {
    pub actions: Option<i64>,
    pub actor: Option<String>,
    pub ready: bool,
}

/// Whose declaration is meant: by a command's `as`, or by the message that a button is under.
#[derive(Clone, Debug)]
pub enum Whose {
    Named(Option<String>),
    Shown(TurnOf),
}

impl Whose {
    pub fn round(&self) -> Option<(FightId, u32)> {
        match self {
            Self::Named(_) => None,
            Self::Shown(turn) => Some((turn.fight, turn.round)),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct OrdersChange {
    pub react: Option<ReactOrder>,
    pub force: Option<ForceOrder>,
    pub skill_points: Option<i64>,
    pub remind: Option<bool>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct NpcChange {
    pub role: Option<Role>,
    pub side: Option<String>,
    pub hidden: Option<bool>,
    pub droid: Option<bool>,
    pub villain: Option<bool>,
}

#[derive(Clone, Debug, Default)]
pub struct NewCharacter {
    pub name: String,
    pub template: Option<String>,
    pub species: Option<String>,
    /// For a droid.
    pub parts: Option<String>,
    pub skills: Option<String>,
    pub player: Option<UserId>,
}

#[derive(Clone, Debug, Default)]
pub struct NewNpc {
    pub kind: String,
    pub name: Option<String>,
    pub count: Option<i64>,
    pub stats: Option<String>,
    pub role: Option<Role>,
    pub side: Option<String>,
    pub react: Option<ReactOrder>,
    pub hidden: bool,
    pub droid: bool,
    pub villain: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SettingsChange {
    pub name: Option<String>,
    pub pace: Option<Pace>,
    pub wild_die: Option<bool>,
    pub npc_dice: Option<NpcDice>,
    pub deadline: Option<String>,
    pub ammunition: Option<bool>,
    pub duels: Option<bool>,
    pub components: Option<bool>,
    pub learned_powers: Option<bool>,
    pub healing_rate: Option<i64>,
    pub lightning_rate: Option<i64>,
}

#[derive(Clone, Debug, Default)]
pub struct FightTerms {
    pub mode: Option<Mode>,
    pub surprise: Option<String>,
    pub who: Option<String>,
    pub range: Option<String>,
}
