//! Reads `/attack`, `/declare` and the GM's `Auto` into turns.

use itertools::Itertools;

use super::checks::{self, number};
use super::ruleset::{PointsSheet, Ruleset};
use super::turn::{Arm, Attack, Plan, Turn, Turns};
use super::{Character, Fight, HitPointsRefusal, Tx, View, gear, turns};
use crate::engine::fight::{readiness, roster};
use crate::engine::game::{Automatic, GamePlan, GameSheet};
use crate::engine::limits::{MOST_ATTACKS, within};
use crate::engine::state::{Mode, NEUTRAL};
use crate::engine::view::{Members, ids, next_target};
use crate::engine::{Outcome, Refusal};
use crate::games::commands::{AttackOrder, Declaration};
use crate::games::panel::turn::LastAttack;
use crate::ids::{CharacterId, FightId};
use crate::rules::hit_points::{Gauge, Item, Purpose};
use crate::text::names;

pub const FISTS: [&str; 2] = ["Fists", "unarmed"];

pub fn order_attack<R: Ruleset>(tx: &mut Tx<R>, order: &AttackOrder) -> Outcome {
    tx.view().require_known(&[("difficulty", order.difficulty.is_some())])?;
    let turns = read_turns(tx, order)?;
    let hero = turns
        .iter()
        .map(|(id, _)| *id)
        .exactly_one()
        .ok()
        .filter(|&id| tx.character(id).is_player());
    turns::begin_turns(tx, turns, &order.turn)?;
    if let Some((hero, fight)) = hero.and_then(|id| Some((id, tx.character(id).fight?))) {
        tx.character_mut(hero).extra.last_attack =
            Some(Box::new(LastAttack { fight, order: order.clone() }));
    }
    Ok(())
}

/// Attackers are spread over the targets. A blast takes in them all.
pub fn read_turns<R: Ruleset>(tx: &Tx<R>, order: &AttackOrder) -> Result<Turns<R>, Refusal> {
    let view = tx.view();
    view.require_known(&[
        ("range", order.range.is_some()),
        ("shots", order.shots.is_some()),
        ("stun", order.stun.is_some()),
        ("cover", order.cover.is_some()),
        ("size", order.size.is_some()),
        ("blast", order.blast.is_some()),
        ("throw", order.throw.is_some()),
        ("enclosed", order.around.enclosed),
        ("vacuum", order.around.vacuum),
        ("skill", order.skill.is_some()),
        ("at_most", order.at_most.is_some()),
        ("actions", order.turn.actions.is_some()),
        ("floor", order.floor.is_some()),
    ])?;
    // Those who are passed over come last, so that no target is passed over with them.
    let mut attackers = ids(view.controlled(order.turn.actor.as_deref(), Members::Able)?);
    attackers.sort_by_key(|&id| !tx.vitals(id).can_act() || tx.vitals(id).has_acted);
    let listed = view.listed(&order.target, Members::Able)?;
    let is_list = roster::count_targets(&listed, &attackers) > 1;
    let targets = roster::targets(listed, &attackers)?.into_iter().unique().collect_vec();
    MOST_ATTACKS.check(attackers.len().max(targets.len()))?;
    let read = |(&actor, &target): (&CharacterId, &CharacterId)| {
        let turn = read_turn(view, tx.character(actor), order, target, &targets)?;
        if matches!(turn, Turn::Attack(_)) && is_list && attackers.len() == 1 {
            return Err(Refusal::NeedsOne(tx.character(target).name.clone()));
        }
        Ok((actor, turn))
    };
    attackers.iter().zip(targets.iter().cycle()).map(read).collect()
}

pub fn declare<R: Ruleset>(tx: &mut Tx<R>, declaration: &Declaration) -> Outcome {
    let Declaration { action, difficulty, modifier, weapon, to, turn: options } = declaration;
    let view = tx.view();
    view.require_known(&[("weapon", weapon.is_some()), ("to", to.is_some())])?;
    let (class, bonus) =
        (checks::class::<R>(difficulty.as_deref())?, number("modifier", modifier.as_deref())?);
    let known = manoeuvres::<R>(bonus, class.map(|class| class.total()));
    let (name, turn) = names::one_of("action", action, known.into_iter())?;
    let given = difficulty.as_ref().map(|_| "difficulty").or(modifier.as_ref().map(|_| "modifier"));
    if let Some(option) = given.filter(|_| !matches!(turn, Turn::Own(_))) {
        return Err(Refusal::Inapplicable { option, to: format!("“{name}”") });
    }
    let actors = view.controlled(options.actor.as_deref(), Members::Able)?;
    let fight = view.fight()?.id;
    if let Some(outside) = actors.iter().find(|one| one.fight != Some(fight)) {
        return Err(Refusal::NotInFight(outside.name.clone()));
    }
    turns::take_turns(tx, fight, actors.iter().map(|one| (one.id, turn.clone())).collect(), options)
}

/// Accepts what [`auto_turns`] shows, and readies every other NPC too.
pub fn accept_turns<R: Ruleset>(tx: &mut Tx<R>, from: Option<(FightId, u32)>) -> Outcome {
    let fight = tx.view().require_gm().and(tx.view().fight_at(from))?;
    let (id, turns) = (fight.id, auto_turns(tx.view(), fight, Automatic::Npcs));
    let is_other =
        |one: &&Character<R>| !one.is_player() && turns.iter().all(|(id, _)| *id != one.id);
    let (mut others, mode) =
        (ids(tx.campaign.undeclared(fight).filter(is_other).collect()), fight.mode);
    match (turns.is_empty(), others.is_empty()) {
        (true, true) => return Err(Refusal::NothingToAuto),
        (true, false) => {}
        // The button is under the list, which need not be shown again.
        (false, _) if from.is_some() && mode == Mode::Declared => {
            drop(others.splice(..0, auto_plans(tx, id, Automatic::Npcs)))
        }
        (false, _) => turns::take_turns(tx, id, turns, &turns::READY)?,
    }
    readiness::mark_ready(tx, id, &others);
    Ok(())
}

/// Declares for them unannounced, and gives those for whom it found something.
pub fn auto_plans<R: Ruleset>(tx: &mut Tx<R>, fight: FightId, who: Automatic) -> Vec<CharacterId> {
    let turns = auto_turns(tx.view(), tx.fight(fight), who);
    let declare = |(id, turn)| {
        tx.character_mut(id).plan = Plan { turn: Some(turn), ready: true };
        id
    };
    turns.into_iter().map(declare).collect()
}

/// Whoever a `target` option names, if it was given.
pub fn named<R: Ruleset>(tx: &Tx<R>, text: Option<&str>) -> Result<Option<CharacterId>, Refusal> {
    text.map(|text| Ok(tx.view().one(text)?.id)).transpose()
}

/// Whoever was named, or else the one foe who can be meant.
pub fn victim_of<R: Ruleset>(
    tx: &Tx<R>,
    id: CharacterId,
    named: Option<&str>,
) -> Result<CharacterId, Refusal> {
    let (view, one) = (tx.view(), tx.character(id));
    if let Some(text) = named {
        return Ok(roster::targets(vec![vec![view.one(text)?]], &[id])?[0]);
    }
    let is_near = |other: &&Character<R>| {
        if one.fight.is_some() { other.fight == one.fight } else { other.home == tx.channel }
    };
    let is_foe =
        |other: &&Character<R>| !other.hidden && other.side != one.side && other.sheet.can_act();
    let mut foes =
        tx.campaign.unretired().filter(is_near).filter(is_foe).map(|other| other.id).collect_vec();
    if let Some(last) = one.last_target.filter(|last| foes.contains(last)) {
        foes = vec![last];
    }
    foes.into_iter().exactly_one().map_err(|_| HitPointsRefusal::NeedsTarget.into())
}

fn read_turn<R: Ruleset>(
    view: View<R>,
    one: &Character<R>,
    order: &AttackOrder,
    target: CharacterId,
    all: &[CharacterId],
) -> Result<Turn<R>, Refusal> {
    let weapon = match order.weapon.as_deref() {
        None => one.sheet.vitals().kit.weapon().cloned(),
        Some(text) if FISTS.iter().any(|word| names::same(word, text)) => None,
        Some(text) => Some(gear::carried(view.campaign, one, text)?),
    };
    let damage = order.damage.as_deref().map(str::parse).transpose()?;
    let (modifier, floor) = (
        number("modifier", order.modifier.as_deref())?,
        within("floor", order.floor, Gauge::RANGE)?,
    );
    let inapplicable = |option, to: &str| Err(Refusal::Inapplicable { option, to: to.to_owned() });
    match weapon {
        Some(Item { name: item, purpose: Purpose::Blast(usual), .. }) => match (modifier, floor) {
            (0, None) => {
                Ok(Turn::Throw { item, damage: damage.unwrap_or(usual), victims: all.to_vec() })
            }
            (0, Some(_)) => inapplicable("floor", &item),
            _ => inapplicable("modifier", &item),
        },
        Some(item) if item.might().is_none() => Err(Refusal::Unsuitable(item.name)),
        _ if damage.is_some() && !R::ROLLS_DAMAGE => {
            inapplicable("damage", "anything but an explosive")
        }
        _ => {
            let arm = damage.map_or(Arm::of(weapon.as_ref()), Arm::Improvised);
            Ok(Turn::Attack(Attack { target, arm, modifier, floor }))
        }
    }
}

/// One attack for each NPC in sight that has nothing to do yet.
pub fn auto_turns<R: Ruleset>(view: View<R>, fight: &Fight<R>, who: Automatic) -> Turns<R> {
    let all = view.campaign.combatants(fight.id);
    let is_engaged = |npc: &Character<R>| {
        all.clone().any(|one| one.plan.turn.as_ref().and_then(Turn::opponent) == Some(npc.id))
    };
    let is_idle = |one: &&Character<R>| {
        let vitals = one.sheet.vitals();
        who.plays(one)
            && !one.hidden
            && one.side != NEUTRAL
            && vitals.can_act()
            && !vitals.has_acted
            && one.plan.is_blank()
            && !is_engaged(one)
    };
    let mut spread = 0;
    let attack = |npc: &Character<R>| {
        let foes = view.campaign.foes(npc).filter(|foe| npc.sheet.can_hit(&foe.sheet));
        let target = next_target(npc, foes.collect(), &mut spread)?;
        Some((npc.id, Turn::Attack(Attack::usual(&npc.sheet.vitals().kit, target))))
    };
    all.clone().filter(is_idle).filter_map(attack).collect()
}

/// What `/declare` takes.
pub fn manoeuvres<R: Ruleset>(modifier: i16, class: Option<i32>) -> Vec<(&'static str, Turn<R>)> {
    let own =
        R::declarations(modifier, class).into_iter().map(|(name, own)| (name, Turn::Own(own)));
    [("flee", Turn::Flee), ("nothing", Turn::Pass)].into_iter().chain(own).collect()
}
