//! An attack on one target takes effect: it hits or misses, and a hit rolls its damage.

use std::mem;

use super::steps::Situation;
use super::{lightsabers, plan};
use crate::games::d6::results::Strike;
use crate::games::d6::state::{Activity, Attempt, Blow, Kind, Step};
use crate::games::d6::{D6Event, Tx, rolling};
use crate::ids::{CharacterId, ShipId};
use crate::rules::d6::{Attack, Harm, Reaction, Scale, Skill, Trait};
use crate::rules::dice::{Difficulty, Pool, Reason, Roll};

pub fn strike(
    tx: &mut Tx,
    attempt: &Attempt,
    target: CharacterId,
    attack: &Attack,
    situation: Situation,
) -> Vec<Step> {
    let (activity @ &Activity { actor, segment, .. }, mut roll) =
        (&attempt.activity, attempt.roll.clone());
    let dodge = tx.sheet(target).reaction_to(&attack.weapon, segment);
    let more =
        roll_for_scale(tx, dodge.map(|dodge| (target, dodge)), attack, tx.sheet(target).scale);

    // Each side's Skill Points may call for more from the other.
    let difficulty = loop {
        let difficulty = attack.difficulty_in(segment, tx.sheet(target));
        let difficulty = difficulty.plus(more.as_ref().map_or(0, Roll::total), Reason::Scale);
        rolling::improve(tx, actor, &mut roll, difficulty.total(), situation.kind());
        let margin = roll.total() - difficulty.total();
        let dodge = tx.sheet(target).reaction_to(&attack.weapon, segment);
        if !roll.was_made() || !improve_reaction(tx, target, dodge, margin + 1, situation.kind()) {
            break difficulty;
        }
    };
    let defences = more.map(|more| (rolling::rolled(tx, target, more), None)).into_iter().collect();
    let target_name = tx.name(target);
    let strike = Strike {
        defences,
        ..strike_of(tx, activity, attack, roll.clone(), target_name, difficulty)
    };
    if tell_of_strike(tx, strike) {
        if attack.weapon.has(Trait::Touch) {
            tx.sheet_mut(actor).turn.has_touched = true;
            return Vec::new();
        }
        let damage = plan::damage_pool(&tx.campaign, activity, attack, tx.sheet(target).scale);
        let blow = hit(tx, actor, activity.act.ship(), target, damage, Some(attack));
        return vec![landing(tx, blow, attack, segment)];
    }
    if attack.is_cut_short(roll.total(), segment, tx.sheet(target)) {
        return lightsabers::cut(tx, target, attempt, attack);
    }
    if roll.was_made() && attack.weapon.is_blaster() {
        lightsabers::reflect(tx, target, attempt, attack, situation)
    } else {
        Vec::new()
    }
}

/// A ship's shot goes under the ship's name, with a gunner who has a name of their own.
pub fn strike_of(
    tx: &mut Tx,
    activity: &Activity,
    attack: &Attack,
    roll: Roll,
    target: String,
    difficulty: Difficulty,
) -> Strike {
    let hit = roll.reaches(difficulty.total());
    let (mut rolled, mut weapon) =
        (rolling::rolled(tx, activity.actor, roll), attack.weapon_name.clone());
    if let Some(ship) = activity.act.ship() {
        let gunner = mem::replace(&mut rolled.who, tx.ship_name(ship));
        if !tx.character(activity.actor).is_stock_crew() {
            weapon = format!("{gunner}, {weapon}");
        }
    }
    Strike {
        rolled,
        target,
        weapon,
        on_stun: attack.on_stun,
        difficulty,
        hit,
        defences: Vec::new(),
    }
}

/// Whether it hit.
pub fn tell_of_strike(tx: &mut Tx, strike: Strike) -> bool {
    let hit = strike.hit;
    tx.tell(D6Event::Struck(strike));
    hit
}

/// With no `attack`, it is a lightsaber's plain cut.
pub fn hit(
    tx: &mut Tx,
    actor: CharacterId,
    ship: Option<ShipId>,
    victim: CharacterId,
    damage: Pool,
    attack: Option<&Attack>,
) -> Blow {
    let (on_stun, scale) = attack.map(|one| (one.on_stun, one.weapon.scale)).unwrap_or_default();
    let harm = Harm {
        damage: rolling::roll_with(tx, actor, ship, None, "damage", damage),
        on_stun,
        scale,
    };
    Blow { victim, harm, hides_dice: tx.hides_dice(actor) }
}

pub fn landing(tx: &Tx, blow: Blow, attack: &Attack, segment: u8) -> Step {
    let may_absorb =
        attack.weapon.is_blaster() && tx.sheet(blow.victim).code(&Skill::CONTROL).is_some();
    if may_absorb { Step::Absorb(blow, segment) } else { Step::Resist(blow) }
}

pub fn roll_for_scale(
    tx: &mut Tx,
    reaction: Option<(CharacterId, Reaction)>,
    attack: &Attack,
    own: Scale,
) -> Option<Roll> {
    let (id, reaction) = reaction?;
    plan::further_dice(reaction, attack, own)
        .map(|lead| rolling::roll_plainly(tx, id, "scale", lead))
}

/// Offers a Skill Point on a reaction that is `gap` short, or spends one. Whether it spent one.
pub fn improve_reaction(
    tx: &mut Tx,
    id: CharacterId,
    reaction: Option<Reaction>,
    gap: i32,
    kind: Kind,
) -> bool {
    let Some(reaction) = reaction else { return false };
    let die = rolling::skill_point_for(
        tx,
        id,
        &reaction.defence.skill().name,
        reaction.bought.0.into(),
        gap,
        kind,
    );
    die.inspect(|&die| tx.sheet_mut(id).improve_reaction(reaction, die)).is_some()
}
