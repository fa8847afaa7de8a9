//! `/odds`, counted exactly. A player's are worked out on stand-ins for an NPC's secret figures.

use itertools::Itertools;
use strum::IntoEnumIterator;

use super::checks::{formula, number};
use crate::{
    game::{Check, Refusal, Seat, Supposed, limits::within, state::*, table::Table},
    rules::{
        System,
        coldlancer::combat::{Ending, Sides},
        d20::{self, Task},
        dice::{Formula, NoDice},
        simple::Gauge,
    },
};

/// Defence or Combat Skill, and health.
const D20_STAND_IN: (i32, i32) = (12, 10);
const COLDLANCER_STAND_IN: (i32, i32) = (18, 30);

#[derive(Debug)]
pub enum Chances {
    /// The chance to reach each goal, of which the first may have been `asked` for.
    Roll { formula: Formula, mean: f64, goals: Vec<(i32, f64)>, asked: bool },
    /// `attack` has its defence, and is `None` for a blast, which needs no roll.
    Attack {
        names: Sides<String>,
        attack: Option<(Formula, i32)>,
        damage: Formula,
        health: i32,
        hits: f64,
        fells: f64,
        is_guess: bool,
    },
    /// `left` is the player's average Endurance afterwards.
    Bout {
        names: Sides<String>,
        skills: Sides,
        endurance: Sides,
        floor: i32,
        endings: Vec<(Ending, f64)>,
        left: f64,
        is_guess: bool,
    },
}

impl Seat<'_> {
    pub fn chances_of_roll(self, check: &Check) -> Result<Chances, Refusal> {
        self.lacks(&[("actions", check.actions.is_some())])?;
        let roller = match self.one_controlled(check.actor.as_deref()) {
            Err(Refusal::NoCharacter) => None,
            roller => Some(roller?),
        };
        let formula = formula(&check.dice, check.modifier.as_deref(), roller)?;
        let (asked, odds) =
            (self.class(check.difficulty.as_deref())?.map(|class| class.total()), formula.odds());
        let is_check = self.campaign.system() == System::D20 && !formula.name.is_empty();
        let usual =
            if is_check { Task::iter().map(|task| task as i32).collect() } else { odds.spread() };
        let goals = asked
            .into_iter()
            .chain(usual)
            .unique()
            .map(|goal| (goal, odds.chance(|total| total >= goal)));
        Ok(Chances::Roll {
            goals: goals.collect(),
            mean: odds.mean(),
            formula,
            asked: asked.is_some(),
        })
    }

    /// `difficulty` is a guess at the target's defence or Combat Skill, and `resist` at their health.
    pub fn chances_of_attack(
        self,
        Supposed { order, reaction, resist }: &Supposed,
    ) -> Result<Chances, Refusal> {
        self.lacks(&[("reaction", reaction.is_some())])?;
        let mut dice = NoDice;
        let table = Table::new(self, Time(0), &mut dice, Vec::new());
        let (actor, turn) = table.read_turns(order)?.remove(0);
        let (one, target) = (table.character(actor), table.character(turn.subjects()[0]));
        table.require_up(actor)?;

        let is_d20 = self.campaign.system() == System::D20;
        let is_shown = self.campaign.settings.npc_dice == NpcDice::Shown && target.fight.is_some();
        let knows_guard = self.is_gm() || target.is_player() || is_shown;
        let knows_health = self.is_gm() || target.is_player() || is_shown && !is_d20;
        let own = if is_d20 {
            target.sheet.d20().defence().total()
        } else {
            target.sheet.coldlancer().combat_skill()
        };
        let stand_in = if is_d20 { D20_STAND_IN } else { COLDLANCER_STAND_IN };
        let usual = (
            if knows_guard { own } else { stand_in.0 },
            if knows_health { target.sheet.vitals().health.now } else { stand_in.1 },
        );
        let guard = self.class(order.difficulty.as_deref())?.map_or(usual.0, |class| class.total());
        let guessed = resist
            .as_deref()
            .map(|text| number("resist", Some(text)).map(i64::from))
            .transpose()?;
        let health = within("resist", guessed, 1..=Gauge::HIGHEST)?.unwrap_or(usual.1);
        let (names, is_guess) = (
            Sides { player: one.name.clone(), enemy: target.name.clone() },
            !knows_guard && order.difficulty.is_none() || !knows_health && resist.is_none(),
        );

        let (attack, damage) = match turn {
            Turn::Throw { damage, .. } => (None, Formula::new("damage", damage)),
            Turn::Strike { arm, modifier, .. } => {
                let sheet = one.sheet.d20();
                let attack = sheet.check(d20::Check::Attack).plus(modifier.into(), "modifier");
                (Some((attack, guard)), sheet.damage(arm.weapon(one).as_ref()))
            }
            Turn::Bout { arm, modifier, floor, .. } => {
                let skill = one.sheet.coldlancer().combat_skill_with(arm.weapon(one).as_ref())
                    + i32::from(modifier);
                let skills = Sides { player: skill, enemy: guard };
                let endurance = Sides { player: one.sheet.vitals().health.now, enemy: health };
                return Ok(match table.sides(actor, target.id).player == actor {
                    true => bout(names, skills, endurance, floor.unwrap_or(0), is_guess),
                    false => bout(
                        names.swapped(),
                        skills.swapped(),
                        endurance.swapped(),
                        floor.unwrap_or(0),
                        is_guess,
                    ),
                });
            }
            _ => unreachable!("an attack is read as one of those"),
        };
        let hits = attack
            .as_ref()
            .map_or(1.0, |(attack, defence)| attack.odds().chance(|total| total >= *defence));
        let least = if attack.is_some() { d20::LEAST_DAMAGE } else { 0 };
        let fells = hits * damage.odds().chance(|total| total.max(least) >= health);
        Ok(Chances::Attack { names, attack, damage, health, hits, fells, is_guess })
    }
}

fn bout(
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
