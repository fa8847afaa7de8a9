//! Calling on the dark side, its points, and atoning for them.

use super::ForceEvent;
use crate::{
    catalog::d6::stats::MOST_DARK_SIDE_POINTS,
    game::{
        Event, Refusal,
        seat::{Members, ids},
        state::*,
        table::{Outcome, Table},
    },
    rules::{d6::force::is_consumed, dice::DieCode},
};

impl Table<'_> {
    pub(super) fn call_the_dark_side(&mut self, harmless: bool, actor: Option<&str>) -> Outcome {
        let id = self.seat().one_controlled(actor)?.id;
        self.require_conscious(id)?;
        let who = self.name(id);
        let difficulty = self
            .sheet_mut(id)
            .call_the_dark_side(harmless)
            .map_err(|why| Refusal::Force(who, why))?;
        let roll = self.roll(id, "dark side", self.sheet(id).will());
        let is_answered = roll.reaches(difficulty.total());
        let (is_villain, rolled) = (self.sheet(id).spirit.is_villain, self.rolled(id, roll));
        self.tell_of_the_force([id], ForceEvent::Called { rolled, difficulty, is_villain });
        if is_answered {
            self.sheet_mut(id).take_dark_force_point();
            self.taint(id);
        }
        Ok(())
    }

    pub(super) fn taint_named(&mut self, who: &str) -> Outcome {
        self.seat().require_gm()?;
        ids(self.seat().named(who, Members::All)?).into_iter().for_each(|id| self.taint(id));
        Ok(())
    }

    /// Whoever is consumed is the GM's villain from that moment.
    pub fn taint(&mut self, id: CharacterId) {
        let (to, who) = (self.readers(id), self.name(id));
        let sheet = self.sheet_mut(id);
        sheet.dark_side_points = (sheet.dark_side_points + 1).min(MOST_DARK_SIDE_POINTS);
        let points = sheet.dark_side_points;
        let roll = (!sheet.spirit.is_villain)
            .then(|| self.roll_plainly(id, "corruption", DieCode::dice(1)));
        let consumed = roll.as_ref().is_some_and(|roll| is_consumed(roll.total(), points));
        let rolled = roll.map(|roll| self.rolled(id, roll));
        let (home, character) = (self.stage, self.character_mut(id));
        character.sheet.d6_mut().spirit.is_villain |= consumed;
        let player = character.owner.take_if(|_| consumed);
        if player.is_some() {
            (character.active, character.side, character.home) = (false, ENEMY.to_owned(), home);
            (character.orders, character.proposal) = (Orders::default(), None);
        }
        self.tell_to(
            to,
            Event::Force(ForceEvent::Tainted { who, points, rolled, consumed, player }),
        );
    }

    pub(super) fn atone(&mut self, actor: Option<&str>) -> Outcome {
        let id = self.seat().one_controlled(actor)?.id;
        let who = self.name(id);
        self.sheet_mut(id).atone().map_err(|why| Refusal::Force(who.clone(), why))?;
        let points = self.sheet(id).dark_side_points;
        self.tell_to(self.readers(id), Event::Force(ForceEvent::Atoned { who, points }));
        Ok(())
    }
}
