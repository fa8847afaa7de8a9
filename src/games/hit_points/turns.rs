//! One action each a round: done at once in a free fight, or kept until a declared round is played.

use std::cmp::Reverse;
use std::mem;

use itertools::Itertools;

use super::ruleset::{OwnTurn, PointsSheet, Ruleset};
use super::turn::{Plan, Turn};
use super::{
    Campaign, Character, Declared, Event, Fight, HitPointsEvent, HitPointsRefusal, Obstacle, Tx,
    checks, health,
};
use crate::engine::fight::{roster, rounds};
use crate::engine::game::{GamePlan, GameSheet};
use crate::engine::state::{Mode, NEUTRAL, TurnOf};
use crate::engine::view::ids;
use crate::engine::{Audience, Outcome, secrecy};
use crate::games::commands::TurnOptions;
use crate::ids::{CharacterId, FightId};
use crate::rules::dice::Formula;
use crate::rules::hit_points::Purpose;

/// Whether someone has fallen, and no two sides are left to fight on.
pub fn is_won<R: Ruleset>(campaign: &Campaign<R>, fight: FightId) -> bool {
    let (up, down): (Vec<_>, Vec<_>) =
        campaign.combatants(fight).filter(|one| !one.hidden).partition(|one| one.sheet.can_act());
    !down.is_empty() && up.iter().map(|one| &one.side).filter(|side| *side != NEUTRAL).all_equal()
}

pub fn declared_turn<R: Ruleset>(
    campaign: &Campaign<R>,
    actor: CharacterId,
    turn: &Turn<R>,
) -> Declared<R> {
    let name = |id| Some(campaign.character(id)?.name.clone());
    let subjects = turn.subjects().into_iter().filter_map(name).collect();
    Declared { who: name(actor).unwrap_or_default(), turn: turn.clone(), subjects }
}

/// Doing harm opens a fight. Anything else takes a turn only of someone who is in one.
pub fn begin_turns<R: Ruleset>(
    tx: &mut Tx<R>,
    turns: Vec<(CharacterId, Turn<R>)>,
    options: &TurnOptions,
) -> Outcome {
    let takes_turn = |(id, turn): &(_, _)| {
        !is_healing(tx, *id, turn) || tx.campaign.is_fighting(tx.character(*id))
    };
    if turns.iter().any(takes_turn) {
        let actors = turns.iter().map(|(id, _)| *id).collect_vec();
        roster::require_presence(tx, &actors)?;
        let subjects = turns.iter().flat_map(|(_, turn)| turn.subjects());
        let fight = roster::fight_with(tx, &subjects.chain(actors).collect_vec());
        return take_turns(tx, fight, turns, options);
    }
    for (id, turn) in turns {
        obstacle(tx, id, &turn).map_or(Ok(()), |why| Err(health::hindered(tx, id, why)))?;
        act(tx, id, &turn);
    }
    Ok(())
}

/// Of a group, those who cannot act are passed over, so long as someone can.
pub fn take_turns<R: Ruleset>(
    tx: &mut Tx<R>,
    fight: FightId,
    turns: Vec<(CharacterId, Turn<R>)>,
    options: &TurnOptions,
) -> Outcome {
    tx.view().require_known(&[("actions", options.actions.is_some())])?;
    let mode = tx.fight(fight).mode;
    let (able, idle): (Vec<_>, Vec<_>) =
        turns.into_iter().partition(|(id, turn)| admit_turn(tx, *id, turn, mode).is_ok());
    if let Some((id, turn)) = idle.first().filter(|_| able.is_empty()) {
        return admit_turn(tx, *id, turn, mode);
    }
    match mode {
        Mode::Declared => declare_turns(tx, fight, able, options.ready),
        Mode::Free => {
            // Where a game admits a second turn, that begins a round.
            if able.iter().any(|(id, _)| tx.sheet(*id).vitals().has_acted) {
                end_turns(tx, fight, 1);
            }
            let rounds = act_in_order(tx, fight, able);
            tx.fight_mut(fight).round += rounds - 1;
        }
    }
    tx.tell_of(&idle.iter().map(|(id, _)| *id).collect_vec(), Tx::witnesses, Event::SatOut);
    Ok(())
}

fn admit_turn<R: Ruleset>(tx: &Tx<R>, id: CharacterId, turn: &Turn<R>, mode: Mode) -> Outcome {
    obstacle(tx, id, turn).map_or(Ok(()), |why| Err(health::hindered(tx, id, why)))?;
    R::admit(tx, id, turn, mode)?;
    let one = tx.character(id);
    if *turn == Turn::Flee && !tx.campaign.is_fighting(one) {
        return Err(HitPointsRefusal::NoFoe(one.name.clone()).into());
    }
    Ok(())
}

fn is_healing<R: Ruleset>(tx: &Tx<R>, id: CharacterId, turn: &Turn<R>) -> bool {
    match turn {
        Turn::Own(own) => own.is_healing(tx.sheet(id)),
        _ => matches!(turn, Turn::Remedy { .. }),
    }
}

fn obstacle<R: Ruleset>(tx: &Tx<R>, id: CharacterId, turn: &Turn<R>) -> Option<Obstacle> {
    let (fight, vitals) = (tx.character(id).fight, tx.sheet(id).vitals());
    if !vitals.can_act() {
        return Some(Obstacle::Down(R::HEALTH));
    } else if let Some(item) = turn.item().filter(|item| vitals.kit.get(item).is_none()) {
        return Some(Obstacle::Lacks(item.to_owned()));
    } else if let Turn::Own(own) = turn
        && let Some(obstacle) = own.obstacle(tx.sheet(id))
    {
        return Some(obstacle);
    }
    let subjects = turn.subjects();
    let out = Obstacle::TargetOut(
        subjects.first().and_then(|&id| tx.campaign.character(id)).map(Character::public_name),
    );
    let mut present = subjects.iter().filter_map(|&id| tx.campaign.character(id));
    match subjects[..] {
        [] => None,
        _ if is_healing(tx, id, turn) => {
            present.next().map_or(Some(out), |patient| health::obstacle_to_healing(tx, patient.id))
        }
        _ => (!present.any(|one| one.fight == fight && one.sheet.can_act())).then_some(out),
    }
}

/// A later declaration takes the place of an earlier one.
fn declare_turns<R: Ruleset>(
    tx: &mut Tx<R>,
    fight: FightId,
    turns: Vec<(CharacterId, Turn<R>)>,
    ready: bool,
) {
    let round = tx.fight(fight).round;
    let heard_by = |(id, turn): &(CharacterId, Turn<R>)| {
        tx.witnesses_of(turn.subjects().into_iter().chain([*id]))
    };
    let (secret, open): (Vec<_>, Vec<_>) =
        turns.into_iter().partition(|one| heard_by(one) == Audience::Gms);
    for (to, turns) in [(Audience::Channel(tx.output_channel), open), (Audience::Gms, secret)] {
        let plans =
            turns.iter().map(|(id, turn)| declared_turn(&tx.campaign, *id, turn)).collect_vec();
        let who = turns.iter().map(|(id, _)| *id).exactly_one().ok();
        let changed = turns
            .iter()
            .map(|(id, _)| *id)
            .filter(|&id| tx.character(id).plan.has_acts())
            .collect_vec();
        if !changed.is_empty() {
            let changed = HitPointsEvent::ChangedMind(tx.names(&changed));
            tx.tell_to(to, changed);
        }
        for (id, turn) in turns {
            tx.involved.insert(id);
            tx.character_mut(id).plan = Plan { turn: Some(turn), ready };
        }
        if !plans.is_empty() {
            tx.tell_to(
                to,
                HitPointsEvent::Declared { plans, ready, turn: TurnOf { fight, round, who } },
            );
        }
    }
}

/// The fastest acts first, and among equals the players.
pub fn play_turns<R: Ruleset>(tx: &mut Tx<R>, fight: FightId) {
    let order = tx
        .campaign
        .combatants(fight)
        .sorted_by_key(|one| Reverse((one.sheet.speed(), one.is_player())));
    let turns = order
        .filter_map(|one| Some((one.id, one.plan.turn.clone().filter(|turn| *turn != Turn::Pass)?)))
        .collect_vec();
    let Fight { round, channel, .. } = *tx.fight(fight);
    let earlier = mem::replace(&mut tx.output_channel, channel);
    tx.tell(Event::RoundPlayed { round, is_empty: turns.is_empty() });
    let rounds = act_in_order(tx, fight, turns);
    end_turns(tx, fight, rounds);
    tx.output_channel = earlier;
}

/// Gives the most rounds that any of the turns took.
fn act_in_order<R: Ruleset>(
    tx: &mut Tx<R>,
    fight: FightId,
    turns: Vec<(CharacterId, Turn<R>)>,
) -> u32 {
    let (mut rounds, mut pairs) = (1, Vec::new());
    for (id, turn) in turns {
        // Two who set on each other fight one bout.
        if turn.opponent().is_some_and(|other| pairs.contains(&(other, id))) {
            continue;
        }
        if let Some(obstacle) = obstacle(tx, id, &turn) {
            let wasted = HitPointsEvent::Wasted(tx.name(id), obstacle);
            tx.tell_about(&[id], wasted);
            continue;
        }
        pairs.extend(turn.opponent().map(|other| (id, other)));
        rounds = rounds.max(act(tx, id, &turn));
        tx.sheet_mut(id).vitals_mut().has_acted = tx.character(id).fight == Some(fight);
    }
    rounds
}

/// Nothing stands in its way. Gives how many rounds it took.
fn act<R: Ruleset>(tx: &mut Tx<R>, id: CharacterId, turn: &Turn<R>) -> u32 {
    if let Some(&target) = turn.subjects().first().filter(|_| !is_healing(tx, id, turn)) {
        secrecy::reveal(tx, &[id]);
        tx.character_mut(id).last_target = Some(target);
    }
    match turn {
        Turn::Pass => {
            let passed = HitPointsEvent::Passed(tx.name(id));
            tx.tell_about(&[id], passed);
        }
        Turn::Flee => flee(tx, id),
        Turn::Throw { item, damage, victims } => {
            let fight = tx.character(id).fight;
            let is_there = |&id: &CharacterId| {
                tx.campaign
                    .character(id)
                    .is_some_and(|one| one.fight == fight && one.sheet.can_act())
            };
            let victims = victims.iter().copied().filter(is_there).collect_vec();
            secrecy::reveal(tx, &victims);
            tx.sheet_mut(id).vitals_mut().kit.remove(item, 1);
            let rolled = checks::roll_formula(tx, id, Formula::new("damage", damage.clone()));
            health::hurt(tx, Some((id, item)), rolled, &victims);
        }
        Turn::Attack(attack) => return R::attack(tx, id, attack),
        Turn::Remedy { item, patient } => {
            if let Some(Purpose::Remedy(amount)) =
                tx.sheet(id).vitals().kit.get(item).map(|item| item.purpose.clone())
            {
                tx.sheet_mut(id).vitals_mut().kit.remove(item, 1);
                health::heal(tx, id, item, amount, *patient);
            }
        }
        Turn::Own(own) => own.play(tx, id),
    }
    1
}

fn flee<R: Ruleset>(tx: &mut Tx<R>, id: CharacterId) {
    if !R::flee(tx, id) {
        let fled = HitPointsEvent::Fled(tx.name(id));
        tx.tell_about(&[id], fled);
    }
    if tx.sheet(id).vitals().can_act() {
        tx.character_mut(id).leave_fight();
    }
}

pub fn end_turns<R: Ruleset>(tx: &mut Tx<R>, fight: FightId, rounds: u32) {
    let is_marked = |one: &&Character<R>| one.sheet.vitals().has_acted || !one.plan.is_blank();
    for id in ids(tx.campaign.combatants(fight).filter(is_marked).collect()) {
        (tx.character_mut(id).plan, tx.sheet_mut(id).vitals_mut().has_acted) =
            (Plan::default(), false);
    }
    tx.fight_mut(fight).round += rounds;
}

pub fn settle_turns<R: Ruleset>(tx: &mut Tx<R>, before: &Campaign<R>) {
    rounds::play_ready_rounds(tx);
    let fights = tx
        .campaign
        .fights
        .values()
        .filter(|fight| is_won(&tx.campaign, fight.id) && !is_won(before, fight.id));
    for channel in fights.map(|fight| fight.channel).collect_vec() {
        tx.tell_to(Audience::Channel(channel), HitPointsEvent::Won);
    }
}

/// A bystander may simply walk away, but whoever has traded blows must flee.
pub fn require_disengaged<R: Ruleset>(campaign: &Campaign<R>, one: &Character<R>) -> Outcome {
    let vitals = one.sheet.vitals();
    let has_fought = one.last_target.is_some() || vitals.has_acted || !vitals.can_act();
    let is_engaged = campaign.foes(one).any(|foe| has_fought || foe.last_target == Some(one.id));
    if is_engaged { Err(HitPointsRefusal::Engaged(one.name.clone()).into()) } else { Ok(()) }
}
