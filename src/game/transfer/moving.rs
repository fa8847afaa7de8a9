//! A campaign arrives from a file, and fights without a channel wait for one.

use std::sync::Arc;

use itertools::Itertools;

use super::{Archive, TransferEvent, TransferRefusal};
use crate::{
    catalog::names,
    game::{
        Event,
        limits::{MOST_CHARACTERS, MOST_FIGHTS, MOST_SHIPS},
        state::*,
        table::{Outcome, Table},
    },
};

impl Table<'_> {
    /// The newest fight goes on in this channel, and the others wait for channels of their own.
    pub(super) fn move_in(
        &mut self,
        guild: &Guild,
        archive: &Archive,
        name: Option<&str>,
    ) -> Outcome {
        for document in archive.documents.iter().cloned() {
            self.campaign.put(Stamped { document, stamp: self.entry });
        }
        let (here, Campaign { characters, ships, fights, .. }) = (self.channel, &mut self.campaign);
        MOST_CHARACTERS.check(characters.len()).and(MOST_SHIPS.check(ships.len()))?;
        let parked = fights.len().saturating_sub(1);
        MOST_FIGHTS.check(fights.len())?;
        characters.values_mut().for_each(|one| Arc::make_mut(one).home = here);
        ships.values_mut().for_each(|ship| Arc::make_mut(ship).home = here);
        for (fight, nth) in fights.values_mut().rev().zip(0..) {
            Arc::make_mut(fight).channel = if nth == 0 { here } else { ChannelId::parking(nth) };
        }
        self.campaign.contradiction().map_or(Ok(()), |_| Err(TransferRefusal::Contradicts))?;

        let own = self.campaign.settings.name.clone();
        let is_free = |name: &String| {
            guild.campaigns.values().all(|other| !names::same(&other.settings.name, name))
        };
        let free =
            [own.clone()].into_iter().chain((2..).map(|nth| format!("{own} {nth}"))).find(is_free);
        self.settings_mut().gms.clear();
        self.found_campaign(guild, name.unwrap_or(&free.unwrap_or(own)))?;
        let Campaign { settings, characters, ships, .. } = &self.campaign;
        self.tell(Event::Transfer(TransferEvent::Moved {
            name: settings.name.clone(),
            characters: characters.len(),
            ships: ships.len(),
            entries: archive.log.len(),
            parked,
        }));
        Ok(())
    }

    /// This channel is gone, so its fight waits for another as an imported one does.
    pub fn park(&mut self) -> Outcome {
        let id = self.seat().fight()?.id;
        let free = (1..).map(ChannelId::parking).find(|&one| self.campaign.fight_in(one).is_none());
        self.fight_mut(id).channel = free.unwrap_or(self.channel);
        Ok(())
    }

    pub(super) fn resume(&mut self) -> Outcome {
        self.seat().require_gm()?;
        let parked = self.campaign.fights.values().filter(|fight| fight.channel.is_parking());
        let parked = parked.map(|fight| fight.id).collect_vec();
        let (&id, others) = parked.split_last().ok_or(TransferRefusal::NothingParked)?;
        if self.seat().fight().is_ok() {
            return Err(TransferRefusal::FightHere.into());
        }
        self.fight_mut(id).channel = self.channel;
        let round = self.fight(id).round;
        self.tell(Event::Transfer(TransferEvent::Resumed { round, parked: others.len() }));
        self.repeat_questions(id);
        Ok(())
    }
}
