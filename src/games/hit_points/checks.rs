//! `/roll` and `/opposed`.

use super::ruleset::{PointsSheet, Ruleset};
use super::{Character, HitPointsEvent, HitPointsRefusal, NamedRoll, Tx, health};
use crate::engine::limits::{DIFFICULTIES, within};
use crate::engine::{Outcome, Refusal, reading};
use crate::games::commands::{Check, Opposed};
use crate::games::rollers;
use crate::ids::CharacterId;
use crate::rules::dice::{DiceSet, Difficulty, Expression, Formula, Reason};
use crate::text::names;

/// Each is met by the other, unless the command says otherwise.
const OPPOSITES: [&str; 2] = ["stealth", "awareness"];

/// A whole number such as `+2`.
pub fn number(option: &'static str, text: Option<&str>) -> Result<i16, Refusal> {
    let Some(text) = text else { return Ok(0) };
    let fixed = text.parse::<DiceSet>().ok().filter(|amount| amount.dice.is_empty());
    let number = fixed.and_then(|amount| amount.bonus.try_into().ok());
    number.ok_or_else(|| HitPointsRefusal::BadNumber(option, text.to_owned()).into())
}

/// Dice that come from a sheet have a name.
pub fn formula<R: Ruleset>(
    text: &str,
    modifier: Option<&str>,
    roller: Option<&Character<R>>,
) -> Result<Formula, Refusal> {
    let formula = match text.parse()? {
        Expression::Named { name, bonus } => {
            let all = roller.ok_or(Refusal::NoCharacter)?.sheet.formulas();
            let (_, formula) =
                names::one_of("roll", &name, all.iter().map(|one| (one.name.as_str(), one)))?;
            let bonus = match bonus.dice {
                0 => bonus.pips,
                _ => number("modifier", Some(&bonus.to_string()))?.into(),
            };
            formula.clone().plus(bonus, Reason::Modifier)
        }
        _ => Formula::new("", text.parse()?),
    };
    Ok(formula.plus(number("modifier", modifier)?.into(), Reason::Modifier))
}

/// A number, which may have `DC` before it, or the game’s word for one.
pub fn class<R: Ruleset>(text: Option<&str>) -> Result<Option<Difficulty>, Refusal> {
    let Some(text) = text.map(|text| text.trim().to_lowercase()) else { return Ok(None) };
    let (text, tasks) = (text.trim_start_matches("dc"), R::tasks());
    if !tasks.is_empty() && text.starts_with(char::is_alphabetic) {
        let (name, task) = names::one_of("difficulty", text, tasks.into_iter())?;
        return Ok(Some(Difficulty::new(task, Reason::named(name))));
    }
    let class = within("difficulty", Some(number("difficulty", Some(text))?.into()), DIFFICULTIES)?;
    Ok(class.map(|class| Difficulty::new(class, Reason::Unstated)))
}

pub fn roll_formula<R: Ruleset>(tx: &mut Tx<R>, id: CharacterId, formula: Formula) -> NamedRoll {
    let who = tx.name(id);
    NamedRoll { thrown: formula.throw(&who, &mut tx.dice), who, hides_dice: tx.hides_dice(id) }
}

pub fn check<R: Ruleset>(tx: &mut Tx<R>, check: &Check) -> Outcome {
    tx.view().require_known(&[("actions", check.actions.is_some()), ("rushed", check.rushed)])?;
    let (class, note) =
        (class::<R>(check.difficulty.as_deref())?, reading::note(check.note.as_deref())?);
    let rollers = rollers::of(tx.view(), check)?;
    for &roller in &rollers {
        let formula =
            formula(&check.dice, check.modifier.as_deref(), roller.map(|id| tx.character(id)))?;
        let event = match roller {
            Some(id) => {
                if !formula.name.is_empty() && !tx.view().is_gm() {
                    health::require_up(tx, id)?;
                }
                if !formula.name.is_empty() && tx.view().owns(tx.character(id)) {
                    tx.campaign.note_skill(tx.caller.user, &formula.name);
                }
                checked(tx, id, formula, class.clone(), note.clone())
            }
            None => {
                let who = tx.caller.name.clone();
                let rolled =
                    NamedRoll { thrown: formula.throw(&who, &mut tx.dice), who, hides_dice: false };
                HitPointsEvent::Checked { rolled, class: class.clone(), note: note.clone() }
            }
        };
        tx.tell_to(rollers::audience(tx, check, roller), event);
    }
    rollers::offer_again(tx, check, &rollers);
    Ok(())
}

pub fn checked<R: Ruleset>(
    tx: &mut Tx<R>,
    id: CharacterId,
    formula: Formula,
    class: Option<Difficulty>,
    note: Option<String>,
) -> HitPointsEvent<R> {
    match class {
        Some(class) if !formula.name.is_empty() && R::is_automatic(&formula, &class) => {
            let formula = Some(formula).filter(|_| !tx.hides_dice(id));
            HitPointsEvent::Automatic { who: tx.name(id), formula, class, note }
        }
        class => HitPointsEvent::Checked { rolled: roll_formula(tx, id, formula), class, note },
    }
}

/// A player wins a tie with an NPC.
pub fn opposed<R: Ruleset>(tx: &mut Tx<R>, opposed: &Opposed) -> Outcome {
    let view = tx.view();
    view.require_known(&[
        ("difficulty", opposed.difficulty.is_some()),
        ("cheat", opposed.cheat.is_some()),
    ])?;
    let (first, second) =
        (view.one_controlled(opposed.actor.as_deref())?, view.one(&opposed.against)?);
    if first.id == second.id {
        return Err(Refusal::OwnOpponent(first.name.clone()));
    } else if !view.is_gm() {
        health::require_up(tx, first.id)?;
    }
    let own = formula(&opposed.skill, opposed.modifier.as_deref(), Some(first))?;
    let opposite = OPPOSITES.iter().position(|&skill| names::same(skill, &own.name));
    let usual = match opposite {
        Some(at) => OPPOSITES[1 - at],
        None if own.name.is_empty() => opposed.skill.as_str(),
        None => own.name.as_str(),
    };
    let their_skill = opposed.their_skill.as_deref().unwrap_or(usual);
    let theirs = formula(their_skill, opposed.their_modifier.as_deref(), Some(second))?;

    let (parties, are_players) = ([first.id, second.id], [first.is_player(), second.is_player()]);
    let rolls = [roll_formula(tx, parties[0], own), roll_formula(tx, parties[1], theirs)];
    let [one, other] = [0, 1].map(|side| (rolls[side].thrown.total(), are_players[side]));
    let winner = (one != other).then_some(usize::from(other > one));
    tx.tell_about(&parties, HitPointsEvent::Contested { rolls, winner });
    Ok(())
}
