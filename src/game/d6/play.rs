//! The actions that the D6 game has its own way of playing.

use crate::game::{
    Action, Memory, Rolling,
    state::*,
    table::{Outcome, Table},
};

impl Table<'_> {
    pub fn perform_d6(&mut self, action: &Action, memory: &Memory) -> Outcome {
        use Action::*;
        match action {
            Rolling(rolling) => self.perform_rolling(rolling),

            SpendForce(spending) => self.spend_force(spending),
            NewCharacter(new) => self.new_character(new),
            StartingSkills { skills, who } => self.starting_skills(skills, who),
            SetStats { stats, who } => self.set_stats(stats, who.as_deref()),
            AddGear { item, count, who } => self.add_gear(item, *count, who.as_deref()),
            DropGear { item, count, who } => self.drop_gear(item, *count, who.as_deref()),
            Equip { item, off, who } => self.equip(item, *off, who.as_deref()),
            CountShots { item, shots, who } => self.count_shots(item, *shots, who.as_deref()),
            Rest { who } => self.rest(who.as_deref()),
            Bacta { who } => self.bacta(who.as_deref()),
            PassDays { days } => self.pass_days(*days),
            Wound { who, level } => self.wound(who, *level),
            Ship(action) => self.perform_for_ships(action),
            Force(action) => self.perform_for_the_force(action),
            Give(gift) => self.give(gift),
            Career(action) => self.perform_for_a_career(action),
            Plead => self.plead(memory.plea.as_ref()),
            _ => Err(self.seat().no_such_command()),
        }
    }

    pub fn perform_rolling(&mut self, rolling: &Rolling) -> Outcome {
        match rolling {
            Rolling::Check(check) => self.check(check),
            Rolling::Opposed(opposed) => self.opposed(opposed),
            Rolling::Attack(order) => self.attack(order),
            Rolling::Damage { who, dice, stun } => self.damage(who, dice, *stun),
            Rolling::Answer { question, choice, actor, target } => {
                self.answer(*question, *choice, actor.as_deref(), target.as_deref())
            }
            Rolling::Declare(declaration) => self.declare(declaration),
            Rolling::Ship(work) => self.perform_ship_work(work),
            Rolling::Power(order) => self.use_power(order),
            Rolling::Trade(order) => self.trade(order),
            Rolling::Upgrade(order) => self.upgrade(order),
            Rolling::Agree { proposal, who } => self.agree(*proposal, who.as_deref()),
            Rolling::Medpac { aid, modifier } => self.medpac(aid, modifier.as_deref()),
            Rolling::Rescue { aid, difficulty } => self.rescue(aid, difficulty.as_deref()),
            Rolling::Auto { from } => self.auto(*from),
            Rolling::Allow { plea } => self.allow(*plea),
        }
    }

    pub fn settle_steps(&mut self, before: &Campaign) {
        self.advance_fights();
        self.match_opponents();
        self.play_ready_rounds();
        self.wind_up_chases();
        self.match_opponents();
        self.tell_of_new_pairs(before);
        self.tell_of_boost();
        for id in self.involved.clone() {
            let idle = self.campaign.character(id).filter(|one| one.fight.is_none());
            if idle.is_some_and(|one| one.sheet.d6().has_turn_to_end()) {
                self.sheet_mut(id).end_turn();
            }
        }
    }
}
