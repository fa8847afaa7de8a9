//! Combat by ratio, and running from it.

use crate::{
    game::{
        Refusal, Subject, TurnOptions,
        simple::{Bout, SimpleEvent},
        state::*,
        table::{Outcome, Table},
    },
    rules::{
        coldlancer::{
            Sheet,
            combat::{self, DIE, Sides},
        },
        dice::{Dice, Formula, Handful},
    },
};

const COMBAT: &str = "combat";

/// The rules have no checks. These add a characteristic to the die, for a GM who wants one.
pub fn formulas(sheet: &Sheet) -> Vec<Formula> {
    let figures = [
        (COMBAT, 0),
        ("Combat Skill", sheet.combat_skill()),
        ("Endurance", sheet.vitals.health.now),
        ("Force", sheet.vitals.force.now),
    ];
    figures.map(|(name, figure)| Formula::new(name, Handful::die(DIE)).plus(figure, "")).into()
}

impl Table<'_> {
    /// The table is read from the players' side, whoever attacks.
    pub fn sides(&self, attacker: CharacterId, target: CharacterId) -> Sides<CharacterId> {
        let claim = |id| (self.character(id).is_player(), self.character(id).side == PLAYERS);
        let sides = Sides { player: attacker, enemy: target };
        if claim(target) > claim(attacker) { sides.swapped() } else { sides }
    }

    /// Gives how many rounds it took.
    pub fn bout(
        &mut self,
        id: CharacterId,
        target: CharacterId,
        arm: &Arm,
        modifier: i16,
        floor: Option<i32>,
    ) -> u32 {
        let (one, sides) = (self.character(id), self.sides(id, target));
        let own = one.sheet.coldlancer().combat_skill_with(arm.weapon(one).as_ref())
            + i32::from(modifier);
        let skills = Sides { player: own, enemy: self.combat_skill(target) };
        let bout = match sides.player == id {
            true => self.exchange(sides, skills, arm, floor, false),
            false => self.exchange(sides, skills.swapped(), &self.usual_arm(target), floor, false),
        };
        let other = self.character_mut(target);
        (other.last_target, other.sheet.vitals_mut().has_acted) = (Some(id), true);
        let rounds = bout.rounds.len() as u32;
        self.tell_simple(&[id, target], SimpleEvent::Fought(Box::new(bout)));
        rounds
    }

    /// A last round against their opponent, or else the best of their foes. `false` if there is none.
    pub fn run_the_gauntlet(&mut self, id: CharacterId) -> bool {
        let one = self.character(id);
        let foe = self
            .campaign
            .foes(one)
            .max_by_key(|foe| (Some(foe.id) == one.last_target, self.combat_skill(foe.id)));
        let Some(foe) = foe.map(|foe| foe.id) else { return false };
        let skills = Sides { player: self.combat_skill(id), enemy: self.combat_skill(foe) };
        let bout = self.exchange(
            Sides { player: id, enemy: foe },
            skills,
            &self.usual_arm(id),
            None,
            true,
        );
        self.tell_simple(&[id, foe], SimpleEvent::Fought(Box::new(bout)));
        true
    }

    fn exchange(
        &mut self,
        sides: Sides<CharacterId>,
        skills: Sides,
        arm: &Arm,
        floor: Option<i32>,
        fleeing: bool,
    ) -> Bout {
        let (who, against) = (self.name(sides.player), self.name(sides.enemy));
        let mut endurance = Sides {
            player: self.vitals(sides.player).health.now,
            enemy: self.vitals(sides.enemy).health.now,
        };
        let table = if fleeing { combat::losses_in_flight } else { combat::losses };
        let mut rounds = Vec::new();
        while rounds.is_empty() || endurance.goes_on(floor) {
            let roll = self.dice.roll_at(&who, &against, COMBAT, &Handful::die(DIE)).plain[0];
            let losses = table(skills.player - skills.enemy, roll);
            endurance = endurance.after(losses);
            rounds.push((roll, losses));
        }
        let hero = self.character_mut(sides.player).sheet.coldlancer_mut();
        hero.vitals.health.now = endurance.player;
        hero.rounds_fought = hero.rounds_fought.wrapping_add(rounds.len() as u32);
        self.vitals_mut(sides.enemy).health.now = endurance.enemy;
        let after =
            Sides { player: self.standing(sides.player), enemy: self.standing(sides.enemy) };
        Bout {
            hero: sides.player,
            weapon: arm.name().to_owned(),
            skills,
            rounds,
            after,
            floor,
            fleeing,
        }
    }

    /// The buttons under a round: another against the same opponent, or flight.
    pub fn fight_on(&mut self, id: CharacterId, rounds: u32, fleeing: bool) -> Outcome {
        let one = self.seat().subject(&Subject::Id(id))?;
        let is_current = one.sheet.coldlancer().rounds_fought == rounds;
        let (fight, target) =
            one.fight.zip(one.last_target).filter(|_| is_current).ok_or(Refusal::Stale)?;
        let turn = if fleeing {
            Turn::Flee
        } else {
            Turn::Bout { target, arm: self.usual_arm(id), modifier: 0, floor: None }
        };
        self.take_turns(
            fight,
            vec![(id, turn)],
            &TurnOptions { ready: true, ..TurnOptions::default() },
        )
    }

    fn combat_skill(&self, id: CharacterId) -> i32 {
        self.character(id).sheet.coldlancer().combat_skill()
    }

    fn usual_arm(&self, id: CharacterId) -> Arm {
        Arm::of(self.vitals(id).kit.weapon())
    }
}
