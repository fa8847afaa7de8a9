//! The Force in play: the dark side, and the use of powers.

pub mod action;
pub mod dark_side;
pub mod event;
pub mod invoking;
pub mod words;
pub mod working;

pub use action::{ForceAction, PowerOrder, PowerRefusal};
pub use event::{ForceEvent, Trial, Upshot, Used};

use super::{D6Event, Tx};
use crate::engine::Outcome;
use crate::ids::CharacterId;

pub fn perform(tx: &mut Tx, action: &ForceAction) -> Outcome {
    match action {
        ForceAction::Call { harmless, actor } => {
            dark_side::call_the_dark_side(tx, *harmless, actor.as_deref())
        }
        ForceAction::Taint { who } => dark_side::taint_named(tx, who),
        ForceAction::Atone { actor } => dark_side::atone(tx, actor.as_deref()),
        ForceAction::Drop { power, actor } => {
            working::drop_powers(tx, power.as_deref(), actor.as_deref())
        }
        ForceAction::Teach { power, who } => working::teach(tx, power, who),
    }
}

fn tell_of_the_force(tx: &mut Tx, parties: &[CharacterId], event: ForceEvent) {
    tx.tell_about(parties, D6Event::Force(event));
}
