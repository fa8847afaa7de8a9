//! Death rolls, which go on until the dying are treated or dead, with or without a fight.

use crate::{
    game::{Event, seat::ids, state::*, table::Table},
    rules::{d6::WoundLevel, dice::DieCode},
};

impl Table<'_> {
    /// For a round that has just ended. `None` unless they are dying.
    pub(super) fn roll_for_death(&mut self, id: CharacterId) -> Option<Event> {
        let rounds = self.sheet(id).rounds_dying()?;
        let roll = self.roll_plainly(id, "death", DieCode::dice(2));
        let condition = &mut self.sheet_mut(id).condition;
        condition.roll_for_death(roll.total());
        let died = condition.level() == WoundLevel::Dead;
        Some(Event::DeathRoll { rolled: self.rolled(id, roll), rounds, died })
    }

    /// A round passes for those who lie dying in no fight. Gives whether there are any.
    pub fn pass_round_for_the_dying(&mut self) -> bool {
        let is_near = |one: &&Character| one.is_player() || !one.hidden && one.home == self.stage;
        let outside =
            self.campaign.cast().filter(|one| one.fight.is_none() && one.sheet.is_dying());
        let dying = ids(outside.filter(is_near).collect());
        for &id in &dying {
            self.sheet_mut(id).end_round();
            self.roll_for_death(id).into_iter().for_each(|event| self.tell(event));
        }
        !dying.is_empty()
    }

    /// Nobody outlasts thirteen rounds. Only the roll that kills is told.
    pub(super) fn leave_the_dying_untreated(&mut self) {
        for id in ids(self.campaign.cast().filter(|one| one.sheet.is_dying()).collect()) {
            let rolls = std::iter::from_fn(|| {
                self.sheet(id).rounds_dying()?;
                self.sheet_mut(id).end_round();
                self.roll_for_death(id)
            });
            if let Some(last) = rolls.last() {
                self.tell_to(self.acquainted(id), last);
            }
        }
    }
}
