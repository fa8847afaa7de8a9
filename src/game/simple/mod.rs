//! What the two simple games share at the table: the d20 game and Lite Coldlancer.

mod characters;
mod checks;
mod event;
mod gear;
pub(super) mod guide;
mod health;
mod odds;
mod orders;
mod suggest;
mod turns;

pub use characters::check_size;
pub use event::*;
pub use guide::Guide;
pub use odds::Chances;

use super::{
    Action, Event, Refusal, Rolling, TurnOptions,
    state::*,
    table::{Outcome, Table},
};
use crate::rules::{System, coldlancer::PowerRefusal};

/// What only a simple game has.
#[derive(Clone, Debug)]
pub enum SimpleAction {
    /// One or more of the choices of creation, by name.
    Choose {
        choices: String,
        who: Option<String>,
    },
    /// The `nth` choice, under a guide.
    Pick(Moment, usize),
    Use {
        item: String,
        target: Option<String>,
        turn: TurnOptions,
    },
    /// With the rounds fought when the button was drawn, so that a double press fights one.
    FightOn(CharacterId, u32),
    Flee(CharacterId, u32),
    Quiet {
        who: Option<String>,
        posts: Option<i64>,
    },
    /// With the Force points that the button was drawn beside, so that a double press gives one.
    QuietPost(CharacterId, i32),
    Meal {
        who: Option<String>,
    },
    Promote {
        who: String,
    },
}

/// A character as a button found them. The button is stale once they or the packs have changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    pub who: CharacterId,
    pub stamp: EntryId,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SimpleRefusal {
    Hindered(String, Obstacle),
    HasActed(String),
    AlreadyDown(String),
    BadNumber(&'static str, String),
    Overloaded,
    NoPrice(String),
    FewCredits { who: String, cost: i64, held: i64 },
    TooRich(String),
    NothingToChoose(String),
    TooManyRanks(i32),
    RanksSettled(String),
    InFight(String),
    NoFoe(String),
    Engaged(String),
    StepPassed,
    Costs(String, i32),
    NeedsTarget,
    AtFloor(String, i32),
    Power(PowerRefusal),
    Unlearnt(String, String),
    Rested(String),
    NoHigherRank(String),
    NoWoundLevels,
    NoHeroes,
}

/// What stops an action, whether it is being asked for or was declared earlier.
#[derive(Clone, Debug, PartialEq)]
pub enum Obstacle {
    Down(System),
    TargetOut(Option<String>),
    Lacks(String),
    FewPoints { cost: i32, held: i32 },
    Unhurt(String),
}

impl From<SimpleAction> for Action {
    fn from(action: SimpleAction) -> Self {
        Self::Simple(action)
    }
}

impl From<PowerRefusal> for Refusal {
    fn from(why: PowerRefusal) -> Self {
        SimpleRefusal::Power(why).into()
    }
}

impl Campaign {
    pub fn moment(&self, who: CharacterId) -> Moment {
        let stamp = self.stamp(Key::Character(who)).max(self.stamp(Key::Packs));
        Moment { who, stamp: stamp.unwrap_or(EntryId(0)) }
    }
}

impl Table<'_> {
    pub fn perform_simple(&mut self, action: &Action) -> Outcome {
        use Action::*;
        let is_d20 = self.campaign.system() == System::D20;
        match action {
            Rolling(rolling) => self.perform_simple_rolling(rolling),
            Simple(action) => self.perform_own(action),
            NewCharacter(new) => self.begin_character(new),
            StartingSkills { skills, who } if is_d20 => self.place_ranks(skills, who),
            SetStats { stats, who } => self.set_figures(stats, who.as_deref()),
            SpendForce(spending) if is_d20 => self.spend_from_pool(spending),
            SpendForce(spending) => self.spend_on_power(spending),
            AddGear { item, count, who } => self.add_to_kit(item, *count, who.as_deref()),
            DropGear { item, count, who } => self.drop_from_kit(item, *count, who.as_deref()),
            Equip { item, off, who } => self.equip_from_kit(item, *off, who.as_deref()),
            Give(gift) => self.hand_over(gift),
            Wound { who, level } => self.set_health(who, *level),
            Rest { who } if is_d20 => self.sleep(who.as_deref()),
            Bacta { who } if !is_d20 => self
                .use_a_remedy(None, &TurnOptions { actor: who.clone(), ..TurnOptions::default() }),
            PassDays { days } => self
                .turn_calendar(*days)
                .map(|(days, day)| self.tell(Event::DaysPassed { days, day, resting: Vec::new() })),
            _ => Err(self.seat().no_such_command()),
        }
    }

    fn perform_simple_rolling(&mut self, rolling: &Rolling) -> Outcome {
        match rolling {
            Rolling::Check(check) => self.simple_check(check),
            Rolling::Opposed(opposed) => self.simple_contest(opposed),
            Rolling::Attack(order) => self.order_attack(order),
            Rolling::Declare(declaration) => self.order_other(declaration),
            Rolling::Auto { from } => self.accept_turns(*from),
            Rolling::Damage { who, dice, stun } => {
                self.seat().lacks(&[("stun", *stun)]).and_then(|()| self.inflict(who, dice))
            }
            Rolling::Medpac { aid, modifier } => {
                self.seat().lacks(&[("modifier", modifier.is_some())])?;
                self.use_a_remedy(Some(&aid.who), &aid.turn)
            }
            Rolling::Trade(order) if self.campaign.system() == System::D20 => self.shop(order),
            _ => Err(self.seat().no_such_command()),
        }
    }

    fn perform_own(&mut self, action: &SimpleAction) -> Outcome {
        use SimpleAction::*;
        match action {
            Choose { choices, who } => self.choose(choices, who.as_deref()),
            Pick(moment, nth) => self.pick(self.at(*moment)?, *nth),
            Use { item, target, turn } => self.use_item(item, target.as_deref(), turn),
            _ if self.campaign.system() != System::Coldlancer => Err(self.seat().no_such_command()),
            FightOn(who, rounds) => self.fight_on(*who, *rounds, false),
            Flee(who, rounds) => self.fight_on(*who, *rounds, true),
            Quiet { who, posts } => self.quiet_posts(who.as_deref(), *posts),
            QuietPost(who, points) => self.quiet_post(*who, *points),
            Meal { who } => self.meal(who.as_deref()),
            Promote { who } => self.promote(who),
        }
    }

    fn at(&self, moment: Moment) -> Result<CharacterId, Refusal> {
        let id = self.seat().subject(&super::Subject::Id(moment.who))?.id;
        if self.campaign.moment(id) == moment {
            Ok(id)
        } else {
            Err(SimpleRefusal::StepPassed.into())
        }
    }

    pub fn tell_simple(&mut self, parties: &[CharacterId], event: SimpleEvent) {
        self.tell_to(self.witnesses_of(parties.iter().copied()), Event::Simple(event));
    }
}
