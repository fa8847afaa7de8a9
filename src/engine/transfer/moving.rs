//! A campaign arrives from a file, and fights without a channel wait for one.

use std::sync::Arc;

use itertools::Itertools;

use super::{Archive, TransferEvent, TransferRefusal};
use crate::engine::campaigns::{self, IsTaken};
use crate::engine::limits::{MOST_CHARACTERS, MOST_FIGHTS, MOST_SHIPS};
use crate::engine::state::{Stamped, contradiction};
use crate::engine::{Campaign, Game, Outcome, Tx};
use crate::ids::ChannelId;

/// The newest fight goes on in this channel, and the others wait for channels of their own.
pub fn move_in<G: Game>(
    tx: &mut Tx<G>,
    archive: &Archive<G>,
    name: Option<&str>,
    is_taken: IsTaken,
) -> Outcome {
    for document in archive.documents.iter().cloned() {
        tx.campaign.put(Stamped { document, stamp: tx.entry });
    }
    let (here, Campaign { characters, ships, fights, .. }) = (tx.channel, &mut tx.campaign);
    MOST_CHARACTERS.check(characters.len()).and(MOST_SHIPS.check(ships.len()))?;
    let parked = fights.len().saturating_sub(1);
    MOST_FIGHTS.check(fights.len())?;
    characters.values_mut().for_each(|one| Arc::make_mut(one).home = here);
    ships.values_mut().for_each(|ship| Arc::make_mut(ship).home = here);
    for (fight, nth) in fights.values_mut().rev().zip(0..) {
        Arc::make_mut(fight).channel = if nth == 0 { here } else { ChannelId::parking(nth) };
    }
    contradiction::find(&tx.campaign).map_or(Ok(()), |_| Err(TransferRefusal::Contradicts))?;

    let own = tx.campaign.settings.name.clone();
    let numbered = (2..).map(|nth| format!("{own} {nth}"));
    let free = [own.clone()].into_iter().chain(numbered).find(|name| !is_taken(name));
    tx.settings_mut().gms.clear();
    campaigns::found(tx, name.unwrap_or(&free.unwrap_or(own)), is_taken)?;
    let Campaign { settings, characters, ships, .. } = &tx.campaign;
    tx.tell(TransferEvent::Moved {
        name: settings.name.clone(),
        characters: characters.len(),
        ships: ships.len(),
        entries: archive.log.len(),
        parked,
    });
    Ok(())
}

/// This channel is gone, so its fight waits for another as an imported one does.
pub fn park<G: Game>(tx: &mut Tx<G>) -> Outcome {
    let id = tx.view().fight()?.id;
    let free = (1..).map(ChannelId::parking).find(|&one| tx.campaign.fight_in(one).is_none());
    tx.fight_mut(id).channel = free.unwrap_or(tx.channel);
    Ok(())
}

pub fn resume<G: Game>(tx: &mut Tx<G>) -> Outcome {
    tx.view().require_gm()?;
    let parked = tx.campaign.fights.values().filter(|fight| fight.channel.is_parking());
    let parked = parked.map(|fight| fight.id).collect_vec();
    let (&id, others) = parked.split_last().ok_or(TransferRefusal::NothingParked)?;
    if tx.view().fight().is_ok() {
        return Err(TransferRefusal::FightHere.into());
    }
    tx.fight_mut(id).channel = tx.channel;
    let round = tx.fight(id).round;
    tx.tell(TransferEvent::Resumed { round, parked: others.len() });
    G::ask_again(tx, id);
    Ok(())
}
