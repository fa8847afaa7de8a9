//! One action each a round: done at once in a free fight, or kept until a declared round is played.

use std::{cmp::Reverse, mem};

use itertools::Itertools;

use super::{Obstacle, SimpleEvent, SimpleRefusal};
use crate::{
    game::{
        Audience, Declared, Event, TurnOptions,
        seat::ids,
        state::*,
        table::{Outcome, Table},
    },
    rules::{
        Sheet, System,
        d20::{Ability, Figure},
        dice::{Difficulty, Formula},
        simple::Purpose,
    },
};

impl Campaign {
    /// Whether someone has fallen, and no two sides are left to fight on.
    pub fn is_won(&self, fight: FightId) -> bool {
        let (up, down): (Vec<_>, Vec<_>) =
            self.combatants(fight).filter(|one| !one.hidden).partition(|one| one.sheet.can_act());
        !down.is_empty()
            && up.iter().map(|one| &one.side).filter(|side| *side != NEUTRAL).all_equal()
    }

    pub fn declared_turn(&self, actor: CharacterId, turn: &Turn) -> Declared {
        let name = |id| Some(self.character(id)?.name.clone());
        let subjects = turn.subjects().into_iter().filter_map(name).collect();
        Declared {
            who: name(actor).unwrap_or_default(),
            acts: Vec::new(),
            is_at_risk: false,
            turn: Some((turn.clone(), subjects)),
        }
    }
}

impl Table<'_> {
    /// Doing harm opens a fight. Anything else takes a turn only of someone who is in one.
    pub fn set_about(&mut self, turns: Vec<(CharacterId, Turn)>, options: &TurnOptions) -> Outcome {
        let takes_turn = |(id, turn): &(_, _)| {
            !self.is_healing(*id, turn) || self.campaign.is_fighting(self.character(*id))
        };
        if turns.iter().any(takes_turn) {
            let actors = turns.iter().map(|(id, _)| *id).collect_vec();
            self.require_presence(&actors)?;
            let subjects = turns.iter().flat_map(|(_, turn)| turn.subjects());
            let fight = self.fight_with(&subjects.chain(actors).collect_vec());
            return self.take_turns(fight, turns, options);
        }
        for (id, turn) in turns {
            self.obstacle(id, &turn).map_or(Ok(()), |why| Err(self.hindered(id, why)))?;
            self.act(id, &turn);
        }
        Ok(())
    }

    /// Of a group, those who cannot act are passed over, so long as someone can.
    pub fn take_turns(
        &mut self,
        fight: FightId,
        turns: Vec<(CharacterId, Turn)>,
        options: &TurnOptions,
    ) -> Outcome {
        self.seat().lacks(&[("actions", options.actions.is_some())])?;
        let mode = self.fight(fight).mode;
        let (able, idle): (Vec<_>, Vec<_>) =
            turns.into_iter().partition(|(id, turn)| self.admit_turn(*id, turn, mode).is_ok());
        if let Some((id, turn)) = idle.first().filter(|_| able.is_empty()) {
            return self.admit_turn(*id, turn, mode);
        }
        match mode {
            Mode::Declared => self.declare_turns(fight, able, options.ready),
            Mode::Free => {
                // Nobody waits for anybody in Coldlancer, so a second turn simply begins a round.
                if able.iter().any(|(id, _)| self.vitals(*id).has_acted) {
                    self.end_turns(fight, 1);
                }
                let rounds = self.act_in_order(fight, able);
                self.fight_mut(fight).round += rounds - 1;
            }
        }
        self.tell_of(&idle.iter().map(|(id, _)| *id).collect_vec(), Self::witnesses, Event::SatOut);
        Ok(())
    }

    fn admit_turn(&self, id: CharacterId, turn: &Turn, mode: Mode) -> Outcome {
        let name = |id| self.character(id).name.clone();
        self.obstacle(id, turn).map_or(Ok(()), |why| Err(self.hindered(id, why)))?;
        let refusal = match *turn {
            _ if mode == Mode::Free
                && self.vitals(id).has_acted
                && self.campaign.system() == System::D20 =>
            {
                SimpleRefusal::HasActed(name(id))
            }
            Turn::Flee if !self.campaign.is_fighting(self.character(id)) => {
                SimpleRefusal::NoFoe(name(id))
            }
            Turn::Bout { target, floor: Some(floor), .. } => match self.sides(id, target).player {
                hero if self.vitals(hero).health.now <= floor => {
                    SimpleRefusal::AtFloor(name(hero), self.vitals(hero).health.now)
                }
                _ => return Ok(()),
            },
            _ => return Ok(()),
        };
        Err(refusal.into())
    }

    fn is_healing(&self, id: CharacterId, turn: &Turn) -> bool {
        match turn {
            Turn::Power { power, .. } => {
                self.known_power(id, power).is_some_and(|power| power.heals.is_some())
            }
            _ => matches!(turn, Turn::Remedy { .. }),
        }
    }

    fn obstacle(&self, id: CharacterId, turn: &Turn) -> Option<Obstacle> {
        let (fight, vitals) = (self.character(id).fight, self.vitals(id));
        if !vitals.can_act() {
            return Some(Obstacle::Down(self.campaign.system()));
        } else if let Some(item) = turn.item().filter(|item| vitals.kit.get(item).is_none()) {
            return Some(Obstacle::Lacks(item.to_owned()));
        } else if let Turn::Power { power, .. } = turn {
            let Some(known) = self.known_power(id, power) else {
                return Some(Obstacle::Lacks(power.clone()));
            };
            if let Some(obstacle) = self.obstacle_to_spending(id, known.cost) {
                return Some(obstacle);
            }
        }
        let subjects = turn.subjects();
        let out = Obstacle::TargetOut(
            subjects
                .first()
                .and_then(|&id| self.campaign.character(id))
                .map(Character::public_name),
        );
        let mut present = subjects.iter().filter_map(|&id| self.campaign.character(id));
        match subjects[..] {
            [] => None,
            _ if self.is_healing(id, turn) => {
                present.next().map_or(Some(out), |patient| self.obstacle_to_healing(patient.id))
            }
            _ => (!present.any(|one| one.fight == fight && one.sheet.can_act())).then_some(out),
        }
    }

    /// A later declaration takes the place of an earlier one.
    fn declare_turns(&mut self, fight: FightId, turns: Vec<(CharacterId, Turn)>, ready: bool) {
        let round = self.fight(fight).round;
        let heard_by = |(id, turn): &(CharacterId, Turn)| {
            self.witnesses_of(turn.subjects().into_iter().chain([*id]))
        };
        let (secret, open): (Vec<_>, Vec<_>) =
            turns.into_iter().partition(|one| heard_by(one) == Audience::Gms);
        for (to, turns) in [(Audience::Channel(self.stage), open), (Audience::Gms, secret)] {
            let plans =
                turns.iter().map(|(id, turn)| self.campaign.declared_turn(*id, turn)).collect_vec();
            let who = turns.iter().map(|(id, _)| *id).exactly_one().ok();
            let changed = turns
                .iter()
                .map(|(id, _)| *id)
                .filter(|&id| self.character(id).plan.has_acts())
                .collect_vec();
            if !changed.is_empty() {
                let changed = SimpleEvent::ChangedMind(self.names(&changed));
                self.tell_to(to, Event::Simple(changed));
            }
            for (id, turn) in turns {
                self.involved.insert(id);
                self.character_mut(id).plan = Plan { turn: Some(turn), ready, ..Plan::default() };
            }
            if !plans.is_empty() {
                self.tell_to(
                    to,
                    Event::Declared { plans, ready, turn: TurnOf { fight, round, who } },
                );
            }
        }
    }

    /// The highest Dexterity acts first, and among equals the players.
    pub fn play_turns(&mut self, fight: FightId) {
        let speed = |one: &Character| match &one.sheet {
            Sheet::D20(sheet) => sheet.get(Figure::Score(Ability::Dexterity)),
            _ => 0,
        };
        let order = self
            .campaign
            .combatants(fight)
            .sorted_by_key(|one| Reverse((speed(one), one.is_player())));
        let turns = order
            .filter_map(|one| {
                Some((one.id, one.plan.turn.clone().filter(|turn| *turn != Turn::Pass)?))
            })
            .collect_vec();
        let Fight { round, channel, .. } = *self.fight(fight);
        let stage = mem::replace(&mut self.stage, channel);
        self.tell(Event::RoundPlayed { round, is_empty: turns.is_empty() });
        let rounds = self.act_in_order(fight, turns);
        self.end_turns(fight, rounds);
        self.stage = stage;
    }

    /// Gives the most rounds that any of the turns took.
    fn act_in_order(&mut self, fight: FightId, turns: Vec<(CharacterId, Turn)>) -> u32 {
        let (mut rounds, mut pairs) = (1, Vec::new());
        for (id, turn) in turns {
            // Two who set on each other fight one bout.
            if matches!(turn, Turn::Bout { target, .. } if pairs.contains(&(target, id))) {
                continue;
            }
            if let Some(obstacle) = self.obstacle(id, &turn) {
                let wasted = SimpleEvent::Wasted(self.name(id), obstacle);
                self.tell_simple(&[id], wasted);
                continue;
            }
            pairs.extend(matches!(turn, Turn::Bout { .. }).then(|| (id, turn.subjects()[0])));
            rounds = rounds.max(self.act(id, &turn));
            self.vitals_mut(id).has_acted = self.character(id).fight == Some(fight);
        }
        rounds
    }

    /// Nothing stands in its way. Gives how many rounds it took.
    fn act(&mut self, id: CharacterId, turn: &Turn) -> u32 {
        if let Some(&target) = turn.subjects().first().filter(|_| !self.is_healing(id, turn)) {
            self.reveal(&[id]);
            self.character_mut(id).last_target = Some(target);
        }
        match turn {
            Turn::Pass => {
                let passed = SimpleEvent::Passed(self.name(id));
                self.tell_simple(&[id], passed);
            }
            Turn::Flee => self.flee(id),
            Turn::Throw { item, damage, victims } => {
                let fight = self.character(id).fight;
                let is_there = |&id: &CharacterId| {
                    self.campaign
                        .character(id)
                        .is_some_and(|one| one.fight == fight && one.sheet.can_act())
                };
                let victims = victims.iter().copied().filter(is_there).collect_vec();
                self.reveal(&victims);
                self.vitals_mut(id).kit.remove(item, 1);
                let cast = self.cast(id, Formula::new("damage", damage.clone()));
                self.hurt(Some((id, item)), cast, &victims);
            }
            Turn::Bout { target, arm, modifier, floor } => {
                return self.bout(id, *target, arm, *modifier, *floor);
            }
            Turn::Strike { target, arm, modifier } => self.strike_with(id, *target, arm, *modifier),
            Turn::Remedy { item, patient } => {
                if let Some(Purpose::Remedy(amount)) =
                    self.vitals(id).kit.get(item).map(|item| item.purpose.clone())
                {
                    self.vitals_mut(id).kit.remove(item, 1);
                    self.heal(id, item, amount, *patient);
                }
            }
            Turn::Power { power, target } => self.wield(id, power, *target),
            Turn::Check { check, modifier, class } => {
                let formula = self
                    .character(id)
                    .sheet
                    .d20()
                    .check(*check)
                    .plus((*modifier).into(), "modifier");
                let checked =
                    self.checked(id, formula, class.map(|class| Difficulty::new(class, "")), None);
                self.tell_simple(&[id], checked);
            }
        }
        1
    }

    /// A bystander may simply walk away, but whoever has traded blows must flee.
    pub fn require_disengaged(&self, id: CharacterId) -> Outcome {
        let (one, vitals) = (self.character(id), self.vitals(id));
        let has_fought = one.last_target.is_some() || vitals.has_acted || !vitals.can_act();
        let is_engaged =
            self.campaign.foes(one).any(|foe| has_fought || foe.last_target == Some(id));
        if is_engaged { Err(SimpleRefusal::Engaged(one.name.clone()).into()) } else { Ok(()) }
    }

    fn flee(&mut self, id: CharacterId) {
        let is_hero =
            self.campaign.system() == System::Coldlancer && self.character(id).side == PLAYERS;
        if !(is_hero && self.run_the_gauntlet(id)) {
            let fled = SimpleEvent::Fled(self.name(id));
            self.tell_simple(&[id], fled);
        }
        if self.vitals(id).can_act() {
            self.character_mut(id).leave_fight();
        }
    }

    pub fn end_turns(&mut self, fight: FightId, rounds: u32) {
        let is_marked = |one: &&Character| one.sheet.vitals().has_acted || !one.plan.is_blank();
        for id in ids(self.campaign.combatants(fight).filter(is_marked).collect()) {
            (self.character_mut(id).plan, self.vitals_mut(id).has_acted) = (Plan::default(), false);
        }
        self.fight_mut(fight).round += rounds;
    }

    pub fn settle_turns(&mut self, before: &Campaign) {
        self.play_ready_rounds();
        let fights = self
            .campaign
            .fights
            .values()
            .filter(|fight| self.campaign.is_won(fight.id) && !before.is_won(fight.id));
        for channel in fights.map(|fight| fight.channel).collect_vec() {
            self.tell_to(Audience::Channel(channel), Event::Simple(SimpleEvent::Won));
        }
    }
}
