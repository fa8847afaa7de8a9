//! Playing a declared round, and the turn of any round.

use std::mem;

use itertools::Itertools;

use crate::game::{Audience, Event, d6::ships::ship_ids, seat::ids, state::*, table::Table};

impl Table<'_> {
    pub fn play_acts(&mut self, fight: FightId, hurried: bool) {
        let mut deeds = Vec::new();
        let planned = self.campaign.combatants(fight).map(|one| (one, self.campaign.acts_of(one)));
        let planned = planned.filter(|(one, acts)| !(acts.is_empty() && one.plan.is_blank()));
        for (actor, acts) in planned.map(|(one, acts)| (one.id, acts)).collect_vec() {
            let mut segment = 1 + u8::from(self.fight(fight).surprises(self.character(actor)));
            let Character { sheet, plan, .. } = self.character_mut(actor);
            let Plan { actions, .. } = mem::take(plan);
            brace(sheet.d6_mut(), &acts, actions);
            for act in acts.into_iter().filter(|act| *act != Act::Nothing) {
                let takes = u8::from(act.takes_a_segment());
                deeds.push(Deed { actor, segment, act });
                segment += takes;
            }
        }
        let Fight { round, channel, ref pairs, ref chase, .. } = *self.fight(fight);
        let is_empty = deeds.is_empty() && pairs.is_empty() && chase.is_none();
        self.tell_to(Audience::Channel(channel), Event::RoundPlayed { round, is_empty });
        let steps = [Step::Speed(deeds), Step::EndRound];
        self.fight_mut(fight).sequences.push(Sequence::new(Kind::Round, steps));
        self.advance(fight, hurried);
    }

    pub fn end_acts(&mut self, id: FightId) {
        for one in ids(self.campaign.combatants(id).collect()) {
            let Character { sheet, plan, .. } = self.character_mut(one);
            let sheet = sheet.d6_mut();
            *plan = Plan::default();
            let was_roused = sheet.condition.is_roused();
            sheet.end_round();
            let condition = sheet.condition;
            if let Some(roll) = self.roll_for_death(one) {
                self.tell_to(self.witnesses(one), roll);
            }
            if was_roused && !condition.is_conscious() {
                self.tell_of(&[one], Self::witnesses, Event::Lapsed);
            }
            self.prolong_agony(one);
        }
        self.pass_round_for_the_dying();
        for ship in ship_ids(self.campaign.ships_in(id)) {
            self.craft_mut(ship).end_round();
        }
        let fight = self.fight_mut(id);
        fight.pairs.iter_mut().for_each(|pair| pair.settled = true);
        (fight.round, fight.ambush, fight.pleas) = (fight.round + 1, None, Vec::new());
        if fight.mode == Mode::Free {
            let round = fight.round;
            self.tell(Event::RoundBegan(round));
        }
    }
}
