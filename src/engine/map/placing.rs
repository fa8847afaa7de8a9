//! `/map place`, which costs nobody a turn.

use itertools::Itertools;

use super::{MapEvent, spots};
use crate::engine::fight::roster;
use crate::engine::state::Position;
use crate::engine::view::{Members, ids};
use crate::engine::{Event, Game, Outcome, Refusal, Tx, map};
use crate::ids::CharacterId;
use crate::rules::map::Cover;
use crate::text::names;

/// The place that takes someone off the map.
pub const OFF: &str = "off";

pub fn place<G: Game>(
    tx: &mut Tx<G>,
    who: Option<&str>,
    at: Option<&str>,
    cover: Option<Cover>,
) -> Outcome {
    let view = tx.view();
    view.require_known(&[("cover", cover.is_some())])?;
    let who = ids(view.controlled(who, Members::Able)?);
    who.iter().try_for_each(|&id| roster::require_presence(tx, &[id]))?;
    if at.is_none() && cover.is_none() {
        return Err(Refusal::NothingGiven);
    } else if !view.is_gm() && view.fight().is_ok_and(|fight| fight.is_playing()) {
        return Err(Refusal::RoundInPlay);
    } else if at.is_some_and(|at| names::same(at, OFF)) {
        who.iter().for_each(|&id| tx.character_mut(id).position = Position::default());
        tx.tell_of(&who, Tx::known_to, |who| Event::Map(MapEvent::TakenOff(who)));
        return Ok(());
    }
    let at = at.map(|text| spots::read(view, text, None)).transpose()?.map(|(_, point)| point);
    bring_here(tx, &who);
    for &id in &who {
        let position = &mut tx.character_mut(id).position;
        if at.is_some() {
            *position = Position { at, ..Position::default() };
        }
        position.cover = cover;
    }
    let location = at.map(|at| map::location(&tx.campaign, tx.channel, at));
    let cover = map::cover_of(&tx.campaign, tx.character(who[0]));
    let placed = |who| Event::Map(MapEvent::Placed { who, at: location.clone(), cover });
    tx.tell_of(&who, Tx::witnesses, placed);
    Ok(())
}

/// Into this channel's fight, if it has one and they are not hidden.
fn bring_here<G: Game>(tx: &mut Tx<G>, who: &[CharacterId]) {
    let outside = who.iter().copied().filter(|&id| tx.character(id).fight.is_none()).collect_vec();
    for id in outside {
        tx.character_mut(id).home = tx.channel;
        if let Some(fight) = tx.view().fight_id().filter(|_| !tx.character(id).hidden) {
            roster::enter(tx, fight, id);
            tx.tell_of(&[id], Tx::witnesses, Event::Joined);
        }
    }
}
