//! Playing a declared round, and the turn of any round.

use itertools::Itertools;

use crate::engine::game::{GameEncounter, GamePlan};
use crate::engine::state::Mode;
use crate::engine::{Fight, Game, Outcome, Tx};
use crate::ids::FightId;

pub fn next_round<G: Game>(tx: &mut Tx<G>, from: Option<(FightId, u32)>) -> Outcome {
    tx.view().require_gm()?;
    if from.is_none() && tx.view().fight().is_err() && G::pass_round(tx) {
        return Ok(());
    }
    let fight = tx.view().fight_at(from)?;
    let (id, mode, was_playing) = (fight.id, fight.mode, fight.is_playing());
    G::hurry(tx, id);
    match mode {
        Mode::Free => G::end_round(tx, id),
        Mode::Declared if was_playing => {}
        Mode::Declared => G::play_round(tx, id, false),
    }
    Ok(())
}

/// Plays each declared round in which nobody is awaited any more.
pub fn play_ready_rounds<G: Game>(tx: &mut Tx<G>) {
    let is_ready = |fight: &&Fight<G>| {
        let mut combatants = tx.campaign.combatants(fight.id);
        fight.mode == Mode::Declared
            && fight.encounter.waiting() == 0
            && combatants.clone().any(|one| one.plan.is_ready())
            && !combatants.any(|one| G::awaits(&tx.campaign, one))
    };
    let ready =
        tx.campaign.fights.values().map(AsRef::as_ref).filter(is_ready).map(|fight| fight.id);
    for id in ready.collect_vec() {
        G::play_round(tx, id, false);
    }
}
