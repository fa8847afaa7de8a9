//! The Force in play: the dark side, and the use of powers.

mod action;
mod dark_side;
mod event;
mod invoking;
mod working;

pub use action::*;
pub use event::*;

use crate::game::{
    Event,
    state::CharacterId,
    table::{Outcome, Table},
};

impl Table<'_> {
    pub fn perform_for_the_force(&mut self, action: &ForceAction) -> Outcome {
        match action {
            ForceAction::Call { harmless, actor } => {
                self.call_the_dark_side(*harmless, actor.as_deref())
            }
            ForceAction::Taint { who } => self.taint_named(who),
            ForceAction::Atone { actor } => self.atone(actor.as_deref()),
            ForceAction::Drop { power, actor } => {
                self.drop_powers(power.as_deref(), actor.as_deref())
            }
            ForceAction::Teach { power, who } => self.teach(power, who),
        }
    }

    fn tell_of_the_force(
        &mut self,
        parties: impl IntoIterator<Item = CharacterId>,
        event: ForceEvent,
    ) {
        self.tell_to(self.witnesses_of(parties), Event::Force(event));
    }
}
