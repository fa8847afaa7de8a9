//! Plays actions on a guild in memory, as the runner would.

mod attacks;
mod chases;
mod dogfights;
mod fleet;
mod history;
mod naming;
mod odds;
mod powers;
pub mod random;
mod rounds;
mod simple;
mod solo;
mod weapons;

use std::sync::Arc;

use super::{state::*, *};
use crate::{
    catalog::names,
    rules::{
        System,
        d6::{Sheet, WoundLevel},
        dice::{Loaded, Random},
    },
};

const GM: UserId = UserId(1);
const WAYNE: UserId = UserId(2);
const JAMES: UserId = UserId(3);
const HERE: ChannelId = ChannelId(10);
const NEXT: Action = Action::NextRound { from: None };
const UNDO: Action = Action::Undo(Which::LastChange);
const SKILL_POINT: Action = Action::SkillPoint { roll: Which::LastRoll, offer: None };

struct Game {
    guild: Guild,
    dice: Loaded,
    changes: Vec<(EntryId, Change)>,
    plea: Option<Plea>,
    now: Time,
}

fn request(user: UserId, now: Time) -> Request {
    let caller = Caller {
        user,
        name: format!("user {user}"),
        roles: Vec::new(),
        manages_server: user == GM,
    };
    Request { caller, place: Place { channel: HERE, parent: None }, campaign: None, now }
}

fn some(text: &str) -> Option<String> {
    Some(text.to_owned())
}

fn attack(actor: &str, target: &str) -> AttackOrder {
    AttackOrder { turn: turn(actor), target: target.to_owned(), ..AttackOrder::default() }
}

fn turn(actor: &str) -> TurnOptions {
    TurnOptions { actor: some(actor), ..TurnOptions::default() }
}

fn orders(who: &str, react: ReactOrder, force: ForceOrder) -> Action {
    let orders = OrdersChange { react: Some(react), force: Some(force), ..OrdersChange::default() };
    Action::Orders { orders, actor: some(who) }
}

fn declare(actor: &str, action: &str) -> Rolling {
    Rolling::Declare(Declaration {
        action: action.to_owned(),
        turn: turn(actor),
        ..Declaration::default()
    })
}

fn give(who: &str, item: &str, count: i64) -> Action {
    Action::AddGear { item: item.to_owned(), count: Some(count), who: some(who) }
}

fn answer(choice: Choice) -> Rolling {
    Rolling::Answer { question: None, choice, actor: None, target: None }
}

fn wound(who: &str, level: WoundLevel) -> Action {
    Action::Wound { who: who.to_owned(), level }
}

fn set(who: &str, stats: &str) -> Action {
    Action::SetStats { stats: stats.to_owned(), who: some(who) }
}

impl From<Rolling> for Action {
    fn from(rolling: Rolling) -> Self {
        Self::Rolling(rolling)
    }
}

impl From<AttackOrder> for Action {
    fn from(order: AttackOrder) -> Self {
        Rolling::Attack(Box::new(order)).into()
    }
}

impl Game {
    fn empty(seed: u64) -> Self {
        let dice = Loaded::new(Random::seeded(seed), names::fold);
        Self { guild: Guild::default(), dice, changes: Vec::new(), plea: None, now: Time(0) }
    }

    fn of(system: System, seed: u64) -> Self {
        let mut game = Self::empty(seed);
        let campaign = game.guild.campaigns.values_mut().map(Arc::make_mut).next().unwrap();
        let settings = Arc::new(Settings { system, ..Settings::default() });
        campaign.put(Stamped { document: Document::Settings(settings), stamp: EntryId(0) });
        game
    }

    /// Wayne's Shamus (blaster 5D+1, dodge 4D+1, Strength 3D), and four stormtroopers.
    fn new(seed: u64) -> Self {
        let mut game = Self::empty(seed);
        game.player(WAYNE, "Shamus", "Smuggler", some("blaster 5D+1, dodge 4D+1"));
        game.npcs("Stormtrooper", None, 4);
        game
    }

    fn player(&mut self, user: UserId, name: &str, template: &str, skills: Option<String>) {
        let new = NewCharacter {
            name: name.to_owned(),
            template: some(template),
            skills,
            ..NewCharacter::default()
        };
        self.play(user, Action::NewCharacter(new));
    }

    fn npcs(&mut self, kind: &str, name: Option<&str>, count: i64) {
        let new = NewNpc {
            kind: kind.to_owned(),
            name: name.map(str::to_owned),
            count: Some(count),
            ..NewNpc::default()
        };
        self.play(GM, Action::AddNpc(new));
    }

    fn load(&mut self, loads: &[(&str, &str, i32)]) {
        loads.iter().for_each(|&(who, what, total)| self.dice.load(who, what, total, 0));
    }

    fn attempt(&mut self, user: UserId, action: impl Into<Action>) -> Result<Played, Refusal> {
        let action = action.into();
        let memory = match action.recall() {
            Some(Recall::Change(which)) => Memory { change: self.recall(which), plea: None },
            _ => Memory { change: None, plea: self.plea.clone() },
        };
        let played = play(&self.guild, &request(user, self.now), &action, &memory, &mut self.dice);
        if let Err(Refusal::OutOfActions { plea, .. }) = &played {
            self.plea = plea.as_deref().cloned();
        }
        let played = played?;
        self.guild = played.guild.clone();
        self.changes.retain(|(entry, _)| Some(*entry) != played.undone);
        self.changes.extend(played.change.clone().map(|change| (played.entry, change)));
        Ok(played)
    }

    /// Every load must be used by the time an action has left no question open.
    #[track_caller]
    fn play(&mut self, user: UserId, action: impl Into<Action>) -> Played {
        let played = self.attempt(user, action).unwrap();
        assert_eq!(self.dice.take_fault(), None);
        if self.awaited().is_empty() {
            assert_eq!(self.dice.unused(), None);
        }
        played
    }

    #[track_caller]
    fn refusal(&mut self, user: UserId, action: impl Into<Action>) -> Refusal {
        self.attempt(user, action).unwrap_err()
    }

    fn recall(&self, which: Which) -> Option<Recalled> {
        let (entry, change) = self.changes.iter().rfind(|(entry, change)| match which {
            Which::Entry(wanted) => *entry == wanted,
            Which::Numbered(wanted) => entry.0 == wanted,
            Which::LastChange => !change.images.is_empty(),
            Which::LastRoll => change.is_roll(),
        })?;
        let mut later =
            self.changes.iter().filter(|(its, later)| its > entry && !later.images.is_empty());
        let is_users_last = later.all(|(_, later)| later.user != change.user);
        Some(Recalled {
            entry: *entry,
            change: change.clone(),
            summary: None,
            is_public: true,
            is_followed: false,
            is_users_last,
        })
    }

    fn campaign(&self) -> &Campaign {
        &self.guild.campaigns[&CampaignId(1)]
    }

    /// The campaign without what undo leaves alone.
    fn documents(&self) -> Campaign {
        Campaign {
            last_entry: EntryId(0),
            timers: Default::default(),
            attendance: Default::default(),
            ..self.campaign().clone()
        }
    }

    fn fight(&self) -> &Fight {
        self.campaign().fight_in(HERE).unwrap()
    }

    #[track_caller]
    fn sheet(&self, name: &str) -> &Sheet {
        self.campaign().cast().find(|one| one.name == name).unwrap().sheet.d6()
    }

    #[track_caller]
    fn level(&self, name: &str) -> WoundLevel {
        self.sheet(name).condition.level()
    }

    fn awaited(&self) -> Vec<(&str, Matter)> {
        let asks = self
            .campaign()
            .fights
            .values()
            .flat_map(|fight| fight.questions())
            .flat_map(|asked| &asked.asks);
        asks.map(|ask| (self.campaign().characters[&ask.who].name.as_str(), ask.matter)).collect()
    }
}

impl Played {
    /// Attacker, final code, difficulty and whether it hit, in the order resolved.
    fn strikes(&self) -> Vec<(&str, String, i32, bool)> {
        let strikes = self.told.iter().filter_map(|told| match &told.event {
            Event::Struck(strike) => Some(strike),
            _ => None,
        });
        let code = |strike: &Strike| strike.rolled.roll.pool.code().to_string();
        strikes
            .map(|one| (one.rolled.who.as_str(), code(one), one.difficulty.total(), one.hit))
            .collect()
    }
}
