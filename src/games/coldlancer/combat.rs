//! Combat by ratio, and running from it.

use itertools::Itertools;

use super::event::{Bout, ColdlancerEvent};
use super::{Character, Coldlancer, Turn, Tx};
use crate::engine::action::Subject;
use crate::engine::state::PLAYERS;
use crate::engine::{Outcome, Refusal};
use crate::games::commands::TurnOptions;
use crate::games::hit_points::odds::{Chances, Matchup};
use crate::games::hit_points::ruleset::PointsSheet;
use crate::games::hit_points::turn::{Arm, Attack};
use crate::games::hit_points::{health, turns};
use crate::ids::CharacterId;
use crate::rules::coldlancer::Sheet;
use crate::rules::coldlancer::combat::{self, DIE, Sides};
use crate::rules::dice::{Dice, DiceSet, Formula, Reason};

const COMBAT: &str = "combat";

/// The rules have no checks. These add a characteristic to the die, for a GM who wants one.
pub fn formulas(sheet: &Sheet) -> Vec<Formula> {
    let figures = [
        (COMBAT, 0),
        ("Combat Skill", sheet.combat_skill()),
        ("Endurance", sheet.vitals.health.now),
        ("Force", sheet.vitals.force.now),
    ];
    figures
        .map(|(name, figure)| Formula::new(name, DiceSet::die(DIE)).plus(figure, Reason::Unstated))
        .into()
}

/// Gives how many rounds it took.
pub fn bout(tx: &mut Tx, id: CharacterId, attack: &Attack) -> u32 {
    let Attack { target, floor, ref arm, .. } = *attack;
    let sides = sides(tx.character(id), tx.character(target));
    let skills = Sides { player: skill(tx.sheet(id), attack), enemy: combat_skill(tx, target) };
    let bout = match sides.player == id {
        true => fight_rounds(tx, sides, skills, arm, floor, false),
        false => fight_rounds(tx, sides, skills.swapped(), &usual_arm(tx, target), floor, false),
    };
    let other = tx.character_mut(target);
    (other.last_target, other.sheet.vitals_mut().has_acted) = (Some(id), true);
    let rounds = bout.rounds.len() as u32;
    tx.tell_about(&[id, target], ColdlancerEvent::Fought(Box::new(bout)));
    rounds
}

/// A last round against their opponent, or else the best of their foes. `false` if there is none.
pub fn flee(tx: &mut Tx, id: CharacterId) -> bool {
    let one = tx.character(id);
    let foe = tx
        .campaign
        .foes(one)
        .max_by_key(|foe| (Some(foe.id) == one.last_target, combat_skill(tx, foe.id)));
    let Some(foe) = foe.map(|foe| foe.id) else { return false };
    let skills = Sides { player: combat_skill(tx, id), enemy: combat_skill(tx, foe) };
    let bout =
        fight_rounds(tx, Sides { player: id, enemy: foe }, skills, &usual_arm(tx, id), None, true);
    tx.tell_about(&[id, foe], ColdlancerEvent::Fought(Box::new(bout)));
    true
}

fn fight_rounds(
    tx: &mut Tx,
    sides: Sides<CharacterId>,
    skills: Sides,
    arm: &Arm,
    floor: Option<i32>,
    fleeing: bool,
) -> Bout {
    let (who, against) = (tx.name(sides.player), tx.name(sides.enemy));
    let mut endurance = Sides {
        player: tx.sheet(sides.player).vitals.health.now,
        enemy: tx.sheet(sides.enemy).vitals.health.now,
    };
    let table = if fleeing { combat::losses_in_flight } else { combat::losses };
    let mut rounds = Vec::new();
    while rounds.is_empty() || endurance.goes_on(floor) {
        let roll = tx.dice.roll_at(&who, &against, COMBAT, &DiceSet::die(DIE)).plain[0];
        let losses = table(skills.player - skills.enemy, roll);
        endurance = endurance.after(losses);
        rounds.push((roll, losses));
    }
    let hero = tx.sheet_mut(sides.player);
    hero.vitals.health.now = endurance.player;
    hero.rounds_fought = hero.rounds_fought.wrapping_add(rounds.len() as u32);
    tx.sheet_mut(sides.enemy).vitals.health.now = endurance.enemy;
    let after = Sides {
        player: health::standing(tx, sides.player),
        enemy: health::standing(tx, sides.enemy),
    };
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
pub fn fight_on(tx: &mut Tx, id: CharacterId, rounds: u32, fleeing: bool) -> Outcome {
    let one = tx.view().subject(&Subject::Id(id))?;
    let is_current = one.sheet.rounds_fought == rounds;
    let (fight, target) =
        one.fight.zip(one.last_target).filter(|_| is_current).ok_or(Refusal::Stale)?;
    let turn = if fleeing {
        Turn::Flee
    } else {
        Turn::Attack(Attack::usual(&one.sheet.vitals.kit, target))
    };
    turns::take_turns(
        tx,
        fight,
        vec![(id, turn)],
        &TurnOptions { ready: true, ..TurnOptions::default() },
    )
}

fn combat_skill(tx: &Tx, id: CharacterId) -> i32 {
    tx.sheet(id).combat_skill()
}

fn usual_arm(tx: &Tx, id: CharacterId) -> Arm {
    Arm::of(tx.sheet(id).vitals.kit.weapon())
}

/// The table is read from the players' side, whoever attacks.
pub fn sides(attacker: &Character, target: &Character) -> Sides<CharacterId> {
    let claim = |one: &Character| (one.is_player(), one.side == PLAYERS);
    let sides = Sides { player: attacker.id, enemy: target.id };
    if claim(target) > claim(attacker) { sides.swapped() } else { sides }
}

fn skill(sheet: &Sheet, attack: &Attack) -> i32 {
    sheet.combat_skill_with(attack.arm.weapon(&sheet.vitals.kit).as_ref())
        + i32::from(attack.modifier)
}

pub fn chances(matchup: Matchup<Coldlancer>, attack: &Attack) -> Chances {
    let (names, Matchup { one, target, guard, health, is_guess }) = (matchup.names(), matchup);
    let skills = Sides { player: skill(&one.sheet, attack), enemy: guard };
    let endurance = Sides { player: one.sheet.vitals.health.now, enemy: health };
    let floor = attack.floor.unwrap_or(0);
    match sides(one, target).player == one.id {
        true => bout_chances(names, skills, endurance, floor, is_guess),
        false => {
            bout_chances(names.swapped(), skills.swapped(), endurance.swapped(), floor, is_guess)
        }
    }
}

fn bout_chances(
    names: Sides<String>,
    skills: Sides,
    endurance: Sides,
    floor: i32,
    is_guess: bool,
) -> Chances {
    let odds = endurance.odds(skills.player - skills.enemy, Some(floor));
    let endings =
        odds.iter().map(|(end, chance)| (end.ending(), *chance)).into_grouping_map().sum();
    let left = odds.iter().map(|(end, chance)| f64::from(end.player) * chance).sum();
    Chances::Bout {
        names,
        skills,
        endurance,
        floor,
        endings: endings.into_iter().sorted_by_key(|one| one.0).collect(),
        left,
        is_guess,
    }
}
