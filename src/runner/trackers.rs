//! Which trackers an action has put out of date.

use std::{collections::BTreeSet, sync::Arc};

use crate::{
    game::{Played, state::*},
    view,
};

pub fn changed_trackers(before: &Guild, played: &Played) -> Vec<(FightId, ChannelId)> {
    let founded = Arc::new(Campaign::new(played.campaign));
    let before = before.campaigns.get(&played.campaign).unwrap_or(&founded);
    let after = &played.guild.campaigns[&played.campaign];
    let touched = [before, after].into_iter().flat_map(|campaign| {
        let fights = played.changed.iter().filter_map(|key| match *key {
            Key::Settings | Key::Packs | Key::Draft(_) | Key::Solo(_) => None,
            Key::Character(id) => campaign.character(id)?.fight,
            Key::Fight(id) => Some(id),
            Key::Ship(id) => campaign.ship(id)?.fight(),
        });
        fights.filter_map(|id| Some((id, campaign.fights.get(&id)?.channel)))
    });
    let differs = |&(id, channel): &(FightId, ChannelId)| {
        let has_moved = before.fights.get(&id).is_some_and(|fight| fight.channel != channel);
        !channel.is_parking()
            && (has_moved || view::tracker::of(before, id) != view::tracker::of(after, id))
    };
    touched
        .chain(played.retimed.iter().copied())
        .collect::<BTreeSet<_>>()
        .into_iter()
        .filter(differs)
        .collect()
}
