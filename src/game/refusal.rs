//! Why an action was not played. A refusal changes nothing.

use super::{
    Unimprovable, Which,
    d6::{career::CareerRefusal, force::PowerRefusal, ships::ShipRefusal},
    limits::Cap,
    simple::SimpleRefusal,
    state::{CampaignId, ChannelId, Contradiction, EntryId, Plea},
};
use crate::{
    catalog::{names::NoMatch, notation::StatsError},
    rules::{
        System,
        d6::{Condition, ForceRefusal, MoveRefusal, Occupation, Sheet, creation::CreationError},
        dice::NotationError,
    },
};

#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    // What was typed.
    UnknownCommand,
    OutsideServer,
    /// The caller has too many commands waiting.
    Flooding,
    /// A box can only be opened at once, and the answer came too late.
    TooSlow,
    /// Discord had given up on it before its turn came.
    Expired,
    /// One of the campaign's stored documents is damaged.
    Unreadable,
    PlayedSince,
    NoMatch(NoMatch),
    Notation(NotationError),
    Stats(StatsError),
    Over(Cap),
    Outside {
        option: &'static str,
        least: i64,
        most: i64,
    },
    BadName,
    NameTaken(String),
    BadRange(String),
    BadDeadline(String),
    BadAddress(String),
    BadDamage(String),
    Harmless,
    NeedsOne(String),
    /// A command with only optional options was given none.
    NothingGiven,
    /// The option has no meaning for this kind of roll or weapon.
    Inapplicable {
        option: &'static str,
        to: String,
    },

    /// The campaign plays a game that has no such option, or with `None` no such command.
    NotInGame(System, Option<&'static str>),

    // Rights.
    GmOnly,
    GmOfOtherOnly(String),
    NotYours(String),
    NotAsked(Vec<String>),
    SecretSheet(String),

    // Characters.
    NoCharacter,
    Creation(CreationError),
    OnlySkills,
    NotAnNpc(String),
    NotAPlayer(String),
    Untrained {
        who: String,
        skill: String,
    },
    Force(String, ForceRefusal),
    Transfer(Box<super::transfer::TransferRefusal>),
    Unsuitable(String),
    NoOddsOfDuel,
    PageTurned,
    MidAdventure(String),
    NotCarried {
        who: String,
        item: String,
    },
    CarriesFewer {
        who: String,
        item: String,
        count: u32,
    },
    NotEquippable(String),
    NoOrneriness(String),

    // Fights.
    NoFight,
    FightOn,
    NotInFight(String),
    Hidden(String),
    AlreadyInFight(String),
    InOtherFight(String, ChannelId),
    Down(String, Condition),
    TurnLost(String),
    OutOfActions {
        who: String,
        actions: u8,
        left: u8,
        plea: Option<Box<Plea>>,
    },
    ActionsFixed {
        who: String,
        actions: u8,
    },
    MoreShotsThanActions,
    OwnOpponent(String),
    AlreadyDead(String),
    OutOfRange {
        weapon: String,
        longest: u32,
    },
    TooFarForMelee(String),
    /// The skill is a reaction.
    NeedsNoDeclaring(String),
    TakesLonger(String),
    NeedsBand(String),
    NoStunSetting(String),
    OnlyStuns(String),
    NotADroid {
        who: String,
        weapon: String,
    },
    Move(String, MoveRefusal),
    Occupied(String, Occupation),
    NeedsWholeRound(String, Occupation),
    NoneLeft {
        who: String,
        item: String,
    },
    Empty {
        who: String,
        weapon: String,
    },
    AmmunitionOff,
    NothingToReload(String),
    NotReloadable(String),

    // Declared rounds.
    NotDeclared,
    RoundInPlay,
    AlreadyReady(String),
    NothingDeclared(String),
    NothingToAuto,
    NothingToAsk,
    AlreadyAsked,
    NoDeadline,

    Ship(ShipRefusal),
    Power(PowerRefusal),
    Career(CareerRefusal),
    Simple(SimpleRefusal),

    // Healing.
    NoCure {
        who: String,
        by: &'static str,
        sheet: Box<Sheet>,
    },
    NoDayOfRest(String),
    NotDrowning(String),

    // Buttons and history.
    Stale,
    NothingAsked,
    NothingToImprove,
    Unimprovable(String, Unimprovable),
    ChangedSinceRoll,
    NothingToKeep,
    NothingToUndo(Which),
    /// The last change is not the last thing done, and so may not be what is meant.
    UndoReachesBack(CampaignId, EntryId, Option<String>),
    NotYourChange,
    RolledDice,
    BuiltOn,
    /// The later entry, unless it removed what this one changed.
    ChangedSince(EntryId, Option<EntryId>),
    Contradicts(Contradiction),
}

macro_rules! refusal_from {
    ($($error:ty => $variant:ident),*) => {$(
        impl From<$error> for Refusal {
            fn from(error: $error) -> Self {
                Self::$variant(error)
            }
        }
    )*};
}

refusal_from! {
    CareerRefusal => Career,
    CreationError => Creation,
    NoMatch => NoMatch,
    NotationError => Notation,
    PowerRefusal => Power,
    ShipRefusal => Ship,
    SimpleRefusal => Simple,
    StatsError => Stats
}
