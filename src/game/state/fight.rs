//! A fight, and the queues of steps in which its attacks wait for answers.

use std::collections::{BTreeSet, VecDeque};

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumString, IntoStaticStr};

use super::{
    Act, Aim, ChannelId, Character, CharacterId, Chase, FightId, Intent, Pair, QuestionId, ShipId,
    Victim,
};
use crate::rules::{
    d6::{Attack, Distance, DuelEffect, Harm, Surroundings},
    dice::Roll,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fight {
    pub id: FightId,
    pub channel: ChannelId,
    pub round: u32,
    pub mode: Mode,
    /// Who has the first segment of the first round to themselves.
    pub ambush: Option<Ambush>,
    pub paused: bool,
    /// Extra actions that wait for the GM's leave.
    pub pleas: Vec<(QuestionId, Plea)>,
    /// For attacks that name none.
    pub range: Distance,
    pub pairs: Vec<Pair>,
    pub chase: Option<Chase>,
    /// Several can wait at once, so that one slow answer holds up only its own attack.
    pub sequences: Vec<Sequence>,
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ambush {
    Side(String),
    Characters(BTreeSet<CharacterId>),
}

/// An action that was refused because the round had none left for it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plea {
    pub fight: FightId,
    pub round: u32,
    pub intents: Vec<Intent>,
}

/// Whose declaration a button stands under. `None` is that of several: the NPCs', if they have any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TurnOf {
    pub fight: FightId,
    pub round: u32,
    pub who: Option<CharacterId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// One action or one hurt, on which a Skill Point can be offered after the result.
    Single,
    Volley,
    Round,
}

/// Something in progress. It is only ever stored while it waits for an answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sequence {
    pub steps: VecDeque<Step>,
    /// What the first step is waiting to know, and what it has been told.
    pub question: Option<Question>,
    pub answers: Vec<(CharacterId, Matter, Choice)>,
    pub kind: Kind,
}

/// Steps hold ids and rolls already made, never sheets, which may change while they wait.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    /// Ranges change, and then the round's other deeds are laid out by segment.
    Speed(Vec<Deed>),
    Segment(u8),
    /// Something that needs no roll.
    Stir(Deed),
    /// The targets of a segment's attacks choose and roll their reactions.
    React(Vec<Deed>),
    /// Everyone in the segment rolls, which also sets their order.
    Roll(Vec<Deed>),
    /// These happen at the same instant, so none of them can stop another.
    Instant(Vec<Attempt>),
    Resolve(Box<Attempt>),
    Catch(Box<Burst>),
    /// A blaster bolt has hit in this segment, and the Force may yet soak it up.
    Absorb(Blow, u8),
    Resist(Blow),
    WinDuel(Victory),
    /// These dodged a blast.
    Dive(Vec<CharacterId>),
    EndRound,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deed {
    pub actor: CharacterId,
    pub segment: u8,
    pub act: Act,
}

/// An explosion that has yet to be rolled against one victim.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Burst {
    pub thrower: CharacterId,
    /// The ship whose gun fired it.
    pub ship: Option<ShipId>,
    pub segment: u8,
    pub attack: Attack,
    pub victim: Victim,
    pub around: Surroundings,
}

/// A deed that has been rolled for, and has yet to take effect.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    pub deed: Deed,
    pub roll: Roll,
    /// The stuns that the roll already allows for.
    pub stuns: u8,
}

/// An exchange of a duel that has been won, and whose result has yet to be taken.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Victory {
    pub winner: CharacterId,
    pub loser: CharacterId,
    pub most: DuelEffect,
    pub has_chosen: bool,
}

/// Damage that has been rolled, and has yet to be resisted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blow {
    pub victim: CharacterId,
    pub harm: Harm,
    /// Whether the damage dice are an NPC's secret.
    pub veiled: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub id: QuestionId,
    pub asks: Vec<Ask>,
}

/// One decision of one character.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ask {
    pub who: CharacterId,
    pub matter: Matter,
    /// The first is the default.
    pub choices: Vec<Choice>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Matter {
    Shots,
    Blows,
    /// Attacks on the ship that the character is aboard.
    Fire,
    Bolt,
    Damage,
    Duel,
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    Display,
    EnumIter,
    EnumString,
    IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "kebab-case")]
pub enum Choice {
    Dodge,
    Parry,
    Deflect,
    Reflect,
    Absorb,
    Evade,
    Shields,
    Both,
    NoReaction,
    Resist,
    ForcePoint,
    Trick,
    Hit,
    OffBalance,
    ForceBack,
}

impl From<DuelEffect> for Choice {
    fn from(effect: DuelEffect) -> Self {
        match effect {
            DuelEffect::Trick => Self::Trick,
            DuelEffect::Hit => Self::Hit,
            DuelEffect::OffBalance => Self::OffBalance,
            DuelEffect::ForceBack => Self::ForceBack,
        }
    }
}

impl Fight {
    pub fn is_playing(&self) -> bool {
        self.sequences.iter().any(|sequence| sequence.kind == Kind::Round)
    }

    pub fn surprises(&self, character: &Character) -> bool {
        match &self.ambush {
            Some(Ambush::Side(side)) => character.side != *side,
            Some(Ambush::Characters(ambushers)) => !ambushers.contains(&character.id),
            None => false,
        }
    }

    pub fn questions(&self) -> impl Iterator<Item = &Question> {
        self.sequences.iter().filter_map(|sequence| sequence.question.as_ref())
    }
}

impl Deed {
    pub fn is_answered_by(&self, other: &Self) -> bool {
        let duels = |one: &Self, with| matches!(one.act, Act::Attack { aim: Aim::Duel { target, .. }, .. } if target == with);
        duels(self, other.actor) && duels(other, self.actor)
    }
}

impl Sequence {
    pub fn new(kind: Kind, steps: impl IntoIterator<Item = Step>) -> Self {
        Self { steps: steps.into_iter().collect(), question: None, answers: Vec::new(), kind }
    }

    /// An answer stands only while it is still one of the choices.
    pub fn answer_to(&self, ask: &Ask) -> Option<Choice> {
        let given =
            self.answers.iter().filter(|(who, matter, _)| (*who, *matter) == (ask.who, ask.matter));
        given.map(|&(.., choice)| choice).find(|choice| ask.choices.contains(choice))
    }
}
