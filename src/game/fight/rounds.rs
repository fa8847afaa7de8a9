//! Playing a declared round, and the turn of any round.

use itertools::Itertools;

use crate::{
    game::{
        Event,
        state::*,
        table::{Outcome, Table},
    },
    rules::System,
};

impl Table<'_> {
    pub fn next_round(&mut self, from: Option<(FightId, u32)>) -> Outcome {
        self.seat().require_gm()?;
        let is_d6 = self.campaign.system() == System::D6;
        if is_d6
            && from.is_none()
            && self.seat().fight().is_err()
            && self.pass_round_for_the_dying()
        {
            return Ok(());
        }
        let fight = self.seat().fight_at(from)?;
        let (id, mode, was_playing) = (fight.id, fight.mode, fight.is_playing());
        self.advance(id, true);
        match mode {
            Mode::Free if is_d6 => self.end_acts(id),
            Mode::Free => {
                self.end_turns(id, 1);
                self.tell(Event::RoundBegan(self.fight(id).round));
            }
            Mode::Declared if was_playing => {}
            Mode::Declared => self.play_round(id, false),
        }
        Ok(())
    }

    pub fn play_round(&mut self, fight: FightId, hurried: bool) {
        match self.campaign.system() {
            System::D6 => self.play_acts(fight, hurried),
            _ => self.play_turns(fight),
        }
    }

    /// Plays each declared round in which nobody is awaited any more.
    pub fn play_ready_rounds(&mut self) {
        let is_ready = |fight: &&Fight| {
            let mut combatants = self.campaign.combatants(fight.id);
            fight.mode == Mode::Declared
                && fight.sequences.is_empty()
                && combatants.clone().any(|one| one.plan.ready)
                && !combatants.any(|one| self.campaign.awaits(one))
        };
        let ready =
            self.campaign.fights.values().map(AsRef::as_ref).filter(is_ready).map(|fight| fight.id);
        for id in ready.collect_vec() {
            self.play_round(id, false);
        }
    }
}
