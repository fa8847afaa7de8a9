//! The GM's `Auto`.

use std::collections::HashMap;

use itertools::Itertools;

use super::attack::plan_attack;
use super::declaring::{self, intended};
use super::distance::{self, Origin};
use super::dogfight::tactics;
use super::weapons::Armed;
use super::{lightsabers, plan};
use crate::engine::fight::readiness;
use crate::engine::game::Automatic;
use crate::engine::state::{Mode, NEUTRAL, Station};
use crate::engine::view::next_target;
use crate::engine::{Outcome, Refusal};
use crate::games::commands::AttackOrder;
use crate::games::d6::fight::ground;
use crate::games::d6::results::Planned;
use crate::games::d6::state::act::commit_to_acts;
use crate::games::d6::state::{Act, Aim, Intent, crews};
use crate::games::d6::{Campaign, Character, Fight, Ship, Tx};
use crate::ids::{CharacterId, FightId};
use crate::rules::d6::ship::Fitting;
use crate::rules::d6::{Attack, Distance, Range, Weapon};

/// Accepts what [`proposals`] shows, and readies every other NPC too.
pub fn accept(tx: &mut Tx, from: Option<(FightId, u32)>) -> Outcome {
    tx.view().require_gm()?;
    let fight @ &Fight { id, mode, .. } = tx.view().fight_at(from)?;
    if fight.is_playing() {
        return Err(Refusal::RoundInPlay);
    }
    let intents = auto_intents(tx, id, Automatic::Npcs);
    let awaited = tx.campaign.undeclared(fight).filter(|one| !one.is_player());
    let mut awaited = awaited.map(|one| one.id).collect_vec();
    match mode {
        _ if intents.is_empty() && awaited.is_empty() => return Err(Refusal::NothingToAuto),
        Mode::Free => return declaring::enact(tx, id, intents, None),
        // The button is under the list, which need not be shown again.
        Mode::Declared if from.is_some() => declaring::add_to_plans(tx, intents, None, false),
        Mode::Declared => {
            awaited.retain(|&id| intents.iter().all(|one| one.actor != id));
            declaring::declare_acts(tx, id, intents, None, true);
        }
    }
    readiness::mark_ready(tx, id, &awaited);
    Ok(())
}

/// Declares for them unannounced, and gives those for whom it found something.
pub fn auto_acts(tx: &mut Tx, fight: FightId, who: Automatic) -> Vec<CharacterId> {
    let intents = auto_intents(tx, fight, who);
    let actors = intents.iter().map(|one| one.actor).collect();
    declaring::add_to_plans(tx, intents, None, true);
    actors
}

fn auto_intents(tx: &Tx, fight: FightId, who: Automatic) -> Vec<Intent> {
    let mut intents = proposals(&tx.campaign, tx.fight(fight), who);
    intents.retain(|one| declaring::is_possible(tx, one).is_ok());
    intents
}

/// One attack that could hit for each NPC that has none: on its last target, or else spread
/// over its foes.
pub fn proposals(campaign: &Campaign, fight: &Fight, who: Automatic) -> Vec<Intent> {
    let in_view = campaign.combatants(fight.id).filter(|one| !one.hidden && one.side != NEUTRAL);
    let is_idle = |one: &&Character| {
        let is_business =
            |act: &Act| act.skill_uses() > 0 || act.occupation().is_some() || *act == Act::Nothing;
        who.plays(one)
            && crews::awaits_acts(campaign, one)
            && one.sheet.turn.actions_used == 0
            && one.sheet.turn.occupation.is_none()
            && !one.plan.acts.iter().any(is_business)
    };

    let is_afoot = |one: &&Character| crews::ship_flown_by(campaign, one).is_none();

    let (mut spread, mut intents) = (0, Vec::new());
    for npc in in_view.clone().filter(is_idle) {
        let is_foe = |one: &&Character| one.side != npc.side && one.sheet.condition.can_act();
        let foes = in_view.clone().filter(is_afoot).filter(is_foe).collect_vec();
        let acts =
            match crews::ship_flown_by(campaign, npc) {
                Some(ship) => {
                    let mut acts = match npc.station() {
                        Some(Station::Passenger) => {
                            shot_from(campaign, npc, ship, fight).into_iter().collect()
                        }
                        _ => {
                            let target = next_target(npc, foes, &mut spread);
                            tactics::best_sortie(campaign, npc, ship, fight, target, &intents)
                        }
                    };
                    acts.retain(|act| !act.is_attack() || could_hit(campaign, npc, &[], act));
                    acts
                }
                None => ground::best_acts(campaign, npc, &foes, fight, &mut spread).unwrap_or_else(
                    || best_attack(campaign, npc, foes, fight, &mut spread).into_iter().collect(),
                ),
            };
        let intent = Intent { actor: npc.id, acts };
        if !intent.acts.is_empty() && !stalls(campaign, npc, &intent) {
            intents.push(intent);
        }
    }
    intents
}

/// Whether it would cost someone in a chase their last die for running or steering.
fn stalls(campaign: &Campaign, npc: &Character, intent: &Intent) -> bool {
    let is_stalled = |one: &Planned| {
        matches!(one.act, Act::Stunt(_))
            && one.pool.as_ref().is_some_and(|pool| !pool.code().can_be_rolled())
    };
    crews::chase_of(campaign, npc).is_some()
        && intended(campaign, intent, true).is_some_and(|plan| plan.acts.iter().any(is_stalled))
}

/// On the dice alone, if the target does not react. Ships may yet close by a step.
pub fn could_hit(campaign: &Campaign, npc: &Character, before: &[Act], act: &Act) -> bool {
    let Act::Attack { attack, aim, .. } = act else { return false };
    let mut sheet = crews::sheet_for_round(campaign, npc);
    commit_to_acts(&mut sheet, before, None);
    commit_to_acts(&mut sheet, std::slice::from_ref(act), None);
    let needed = match aim {
        Aim::One { target, .. } => attack.difficulty_against(&campaign.characters[target].sheet),
        Aim::Ship { .. } if attack.range == Range::Long => Range::Medium.difficulty(),
        Aim::Ship { .. } => attack.range.min(Range::Short).difficulty(),
        Aim::Duel { .. } | Aim::Area { .. } => return true,
    };
    plan::dice(campaign, npc, &sheet, act).is_some_and(|code| code.highest() >= needed.total())
}

/// Whoever has a gun that can hit shoots, unless the fight is at arm's length.
fn best_attack(
    campaign: &Campaign,
    npc: &Character,
    foes: Vec<&Character>,
    fight: &Fight,
    spread: &mut usize,
) -> Option<Act> {
    let range = distance::between(fight, Origin::Hand(None), None);
    let sheet = &npc.sheet;
    let is_close = range == Distance::Band(Range::PointBlank);
    let gun = sheet.best_weapon(|weapon| is_close || weapon.is_ranged());
    let blade = sheet.best_weapon(|weapon: &Weapon| !weapon.is_ranged());
    let weapons = gun.map(Some).into_iter().chain(range.allows_melee().then_some(blade));
    weapons.map(|weapon| Armed::with(weapon.map(|(item, _)| item))).find_map(|armed| {
        let attack = usable(campaign, npc, &armed, range)?;
        let aim = |target| lightsabers::aim_for(campaign, target, &attack, None);
        let on = |target| Act::attack(attack.clone(), aim(target), armed.source);
        // Those who stand alike are alike to hit, and a crowd has few ways to stand.
        let mut verdicts = HashMap::new();
        let is_open = |foe: &&Character| {
            let sheet = &foe.sheet;
            let stance = (attack.difficulty_against(sheet).total(), sheet.scale as u8);
            *verdicts.entry(stance).or_insert_with(|| could_hit(campaign, npc, &[], &on(foe.id)))
        };
        next_target(npc, foes.iter().copied().filter(is_open).collect(), spread).map(on)
    })
}

/// A passenger in the open fires at the nearest opponent.
fn shot_from(campaign: &Campaign, npc: &Character, ship: &Ship, fight: &Fight) -> Option<Act> {
    let opponents =
        fight.extra.opponents(ship.id).filter(|_| ship.craft.fittings.contains(&Fitting::Open));
    let (target, _) = opponents.min_by_key(|&(_, range)| range)?;
    let range = distance::between(fight, Origin::Hand(Some(ship)), Some(target));
    let armed = Armed::with(Some(npc.sheet.best_weapon(Weapon::is_ranged)?.0));
    let attack = usable(campaign, npc, &armed, range).filter(|attack| !attack.on_stun)?;
    Some(Act::attack(attack, Aim::ship(target), armed.source))
}

pub fn usable(
    campaign: &Campaign,
    npc: &Character,
    armed: &Armed,
    range: Distance,
) -> Option<Attack> {
    let sheet = crews::sheet_for_round(campaign, npc);
    let attack = plan_attack(&sheet, armed, &AttackOrder::default(), range).ok()?;
    armed.is_loaded(&sheet, &campaign.settings).then_some(attack)
}
