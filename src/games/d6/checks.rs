//! `/roll`, which happens at once and uses no action. Also `/spendforce`.

use super::fight::wounds;
use super::limits::ACTIONS;
use super::results::Rolled;
use super::ships::repairs;
use super::state::Kind;
use super::{D6Event, D6Refusal, Tx, figures, rolling};
use crate::engine::limits::within;
use crate::engine::{Outcome, Refusal, reading};
use crate::games::commands::{Check, Spending};
use crate::games::rollers;
use crate::ids::CharacterId;
use crate::rules::d6::Skill;
use crate::rules::dice::{
    Dice, DiceSet, DieCode, Difficulty, Expression, Pool, Purpose, Reason, Roll,
};

/// What every kind of `/roll` takes besides its dice.
struct Terms {
    modifier: DieCode,
    difficulty: Option<Difficulty>,
    actions: Option<u8>,
    note: Option<String>,
    secret: bool,
    rushed: bool,
}

/// A code that is on no sheet, and so takes none of a sheet's penalties.
pub fn bare_pool(code: DieCode, actions: Option<u8>, modifier: DieCode) -> Pool {
    let actions = actions.unwrap_or(1);
    Pool::new(Purpose::Unstated, code)
        .less_dice(actions - 1, Reason::ForActions(actions.into()))
        .plus(modifier, Reason::Modifier)
}

pub fn check(tx: &mut Tx, check: &Check) -> Outcome {
    let expression: Expression = check.dice.parse()?;
    let terms = Terms {
        modifier: figures::modifier(check.modifier.as_deref())?,
        difficulty: figures::difficulty(check.difficulty.as_deref())?,
        actions: within("actions", check.actions, ACTIONS)?,
        note: reading::note(check.note.as_deref())?,
        secret: check.secret,
        rushed: check.rushed,
    };
    let is_skill = matches!(expression, Expression::Named { .. });
    if terms.rushed && !(is_skill && terms.difficulty.is_some()) {
        let to = "a roll with no skill or no difficulty".to_owned();
        return Err(Refusal::Inapplicable { option: "rushed", to });
    }
    let rollers = rollers::of(tx.view(), check)?;
    for &roller in &rollers {
        let event = match (&expression, roller) {
            (Expression::Ordinary(dice_set), _) => throw(tx, roller, dice_set.clone(), &terms)?,
            (Expression::Code(code), _) => check_code(tx, roller, *code, &terms),
            (Expression::Named { name, bonus }, Some(id)) => {
                check_skill(tx, id, name, *bonus, &terms)?
            }
            (Expression::Named { .. }, None) => return Err(Refusal::NoCharacter),
        };
        tx.tell_to(rollers::audience(tx, check, roller), event);
    }
    rollers::offer_again(tx, check, &rollers);
    if rollers.len() > 1 {
        tx.scratch.offers.clear();
    }
    Ok(())
}

fn check_skill(
    tx: &mut Tx,
    id: CharacterId,
    skill: &str,
    bonus: DieCode,
    terms: &Terms,
) -> Result<D6Event, Refusal> {
    require_conscious(tx, id)?;
    let skill = skill_of(tx, id, skill)?;
    let pool =
        tx.sheet(id).pool(&skill, terms.actions).plus(bonus + terms.modifier, Reason::Modifier);
    let inapplicable = || Refusal::Inapplicable { option: "rushed", to: skill.name.to_string() };
    let difficulty = match terms.difficulty.clone() {
        Some(usual) if terms.rushed => Some(skill.rushed(usual).ok_or_else(inapplicable)?),
        usual => usual,
    };
    if tx.view().owns(tx.character(id)) {
        tx.campaign.note_skill(tx.caller.user, &skill.name);
    }
    let unrolled = tx.campaign.characters[&id].clone();
    let roll = rolling::roll_skill(tx, id, pool);
    let mut event =
        settle_check(tx, id, &skill, roll, difficulty, terms.note.clone(), Kind::Single);
    // Fatigue, or a Force Point that ran out, would tell the player of the roll.
    if terms.secret
        && unrolled.is_player()
        && !tx.view().owns(&unrolled)
        && tx.scratch.boosts.is_empty()
    {
        tx.campaign.characters.insert(id, unrolled);
        if let D6Event::Checked { setback, .. } = &mut event {
            *setback = None;
        }
    } else if tx.sheet(id).condition.drowning.is_some() {
        wounds::bring_into_fights(tx, &[id]);
    }
    Ok(event)
}

/// Holds a skill roll against its difficulty, with whatever follows from failing.
pub fn settle_check(
    tx: &mut Tx,
    id: CharacterId,
    skill: &Skill,
    mut roll: Roll,
    difficulty: Option<Difficulty>,
    note: Option<String>,
    kind: Kind,
) -> D6Event {
    rolling::improve(tx, id, &mut roll, difficulty.as_ref().map_or(0, Difficulty::total), kind);
    if difficulty.is_none() && kind == Kind::Single {
        // With no difficulty given any extra die may matter, which is for a player to judge.
        let one_more = roll.total() + 1;
        rolling::improve(tx, id, &mut roll, one_more, kind);
    }
    let before = tx.sheet(id).condition;
    if difficulty.as_ref().is_some_and(|difficulty| !roll.reaches(difficulty.total())) {
        tx.sheet_mut(id).fail_at(skill);
    }
    let setback = Some(tx.sheet(id).condition).filter(|after| *after != before);
    let finding = skill.finding(roll.total(), difficulty.as_ref());
    D6Event::Checked { rolled: rolling::rolled(tx, id, roll), difficulty, note, setback, finding }
}

/// A bare code is rolled as typed: no wound or Force Point touches it.
fn check_code(tx: &mut Tx, roller: Option<CharacterId>, code: DieCode, terms: &Terms) -> D6Event {
    let pool = bare_pool(code, terms.actions, terms.modifier);
    let rolled = if let Some(id) = roller {
        let roll = rolling::roll(tx, id, "dice", pool);
        rolling::rolled(tx, id, roll)
    } else {
        let who = tx.caller.name.clone();
        let roll = Roll::new(pool, tx.campaign.settings.rules.wild_die, &who, "dice", &mut tx.dice);
        Rolled { who, roll, hides_dice: false }
    };
    let (difficulty, note) = (terms.difficulty.clone(), terms.note.clone());
    D6Event::Checked { rolled, difficulty, note, setback: None, finding: None }
}

fn throw(
    tx: &mut Tx,
    roller: Option<CharacterId>,
    mut dice_set: DiceSet,
    terms: &Terms,
) -> Result<D6Event, Refusal> {
    let inapplicable = |option| Refusal::Inapplicable { option, to: dice_set.to_string() };
    if terms.actions.is_some() {
        return Err(inapplicable("actions"));
    }
    let more_dice = u16::try_from(terms.modifier.dice).map_err(|_| inapplicable("modifier"))?;
    dice_set.dice.extend((more_dice > 0).then_some((more_dice, 6)));
    dice_set.bonus += terms.modifier.pips;
    let who = roller.map_or(tx.caller.name.clone(), |id| tx.name(id));
    let faces = tx.dice.roll(&who, "dice", &dice_set);
    Ok(D6Event::Thrown {
        lacks_wild_die: tx.campaign.settings.rules.wild_die && dice_set.is_all_sixes(),
        who,
        dice_set,
        faces,
        difficulty: terms.difficulty.clone(),
        note: terms.note.clone(),
    })
}

/// A skill that this character can roll, if only by its attribute.
pub fn skill_of(tx: &Tx, id: CharacterId, text: &str) -> Result<Skill, Refusal> {
    let character = tx.character(id);
    if text == Skill::ORNERINESS.name && character.sheet.code(&Skill::ORNERINESS).is_none() {
        return Err(D6Refusal::NoOrneriness(character.name.clone()).into());
    }
    let found = tx.campaign.catalog().skill(text, &character.sheet);
    let skill = found.map_err(|mut miss| {
        // The nearest names would show an NPC's own skills to a player.
        miss.nearest.retain(|_| character.is_player() || tx.view().is_gm());
        miss
    })?;
    if character.sheet.code(&skill).is_none() {
        let (who, skill) = (character.name.clone(), skill.name.into_owned());
        return Err(D6Refusal::Untrained { who, skill }.into());
    }
    Ok(skill)
}

/// A GM may roll for anyone, since the GM judges what the unconscious can do.
pub fn require_conscious(tx: &Tx, id: CharacterId) -> Outcome {
    if tx.view().is_gm() { Ok(()) } else { repairs::require_able(tx, id) }
}

pub fn spend_force(
    tx: &mut Tx,
    Spending { reason, power, points, target, turn }: &Spending,
) -> Outcome {
    tx.view().require_known(&[
        ("power", power.is_some()),
        ("points", points.is_some()),
        ("target", target.is_some()),
        ("ready", turn.ready),
    ])?;
    let reason = reading::note(reason.as_deref())?;
    let id = tx.view().one_controlled(turn.actor.as_deref())?.id;
    require_conscious(tx, id)?;
    spend_force_point(tx, id, reason)
}

pub fn spend_force_point(tx: &mut Tx, id: CharacterId, reason: Option<String>) -> Outcome {
    let who = tx.name(id);
    tx.sheet_mut(id)
        .spend_force_point(reason.clone())
        .map_err(|why| D6Refusal::Force(who.clone(), why))?;
    let character = tx.character(id);
    let left = character.is_player().then_some(character.sheet.force_points);
    let event = D6Event::ForcePointSpent { who, reason, left, in_fight: character.fight.is_some() };
    tx.tell_to(tx.witnesses(id), event);
    Ok(())
}
