//! The D6 game, played in memory.

pub mod attacks;
pub mod chases;
pub mod dogfights;
pub mod fleet;
pub mod history;
pub mod naming;
pub mod odds;
pub mod powers;
pub mod random;
pub mod rounds;
pub mod solo;
pub mod weapons;

use super::results::Strike;
use super::state::{AskKind, ForceOrder, ReactOrder};
use super::{Campaign, Character, D6, D6Event, D6Refusal, Event, Fight, Played, View};
use crate::engine::*;
use crate::games::commands::{Declaration, GameAction, OrdersChange, Rolling};
use crate::games::request::Action;
use crate::games::tests::{self, *};
use crate::rules::d6::{Sheet, WoundLevel};
use crate::text::names;

fn orders(who: &str, react: ReactOrder, force: ForceOrder) -> Action {
    let orders = OrdersChange { react: Some(react), force: Some(force), ..OrdersChange::default() };
    GameAction::Orders { orders, actor: some(who) }.into()
}

fn declare(actor: &str, action: &str) -> Rolling {
    Rolling::Declare(Declaration {
        action: action.to_owned(),
        turn: turn(actor),
        ..Declaration::default()
    })
}

type Bench = tests::Bench<D6>;

impl Bench {
    /// Wayne's Shamus (blaster 5D+1, dodge 4D+1, Strength 3D), and four stormtroopers.
    fn new(seed: u64) -> Self {
        let mut game = Self::empty(seed);
        game.player(WAYNE, "Shamus", "Smuggler", some("blaster 5D+1, dodge 4D+1"));
        game.npcs("Stormtrooper", None, 4);
        game
    }

    #[track_caller]
    fn sheet(&self, name: &str) -> &Sheet {
        &self.one(name).sheet
    }

    #[track_caller]
    fn level(&self, name: &str) -> WoundLevel {
        self.sheet(name).condition.level()
    }

    fn awaited(&self) -> Vec<(&str, AskKind)> {
        let asks = self
            .campaign
            .fights
            .values()
            .flat_map(|fight| fight.encounter.questions())
            .flat_map(|asked| &asked.asks);
        asks.map(|ask| (self.campaign.characters[&ask.who].name.as_str(), ask.kind)).collect()
    }
}

impl Played {
    fn offers(&self) -> usize {
        self.change
            .iter()
            .flat_map(|change| &change.replay.retry)
            .map(|retry| retry.offers.len())
            .sum()
    }

    /// Attacker, final code, difficulty and whether it hit, in the order resolved.
    fn strikes(&self) -> Vec<(&str, String, i32, bool)> {
        let strikes =
            self.announcements.iter().filter_map(|announcement| match &announcement.event {
                Event::Game(D6Event::Struck(strike)) => Some(strike),
                _ => None,
            });
        let code = |strike: &Strike| strike.rolled.roll.pool.code().to_string();
        strikes
            .map(|one| (one.rolled.who.as_str(), code(one), one.difficulty.total(), one.hit))
            .collect()
    }
}
