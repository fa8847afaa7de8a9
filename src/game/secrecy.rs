//! What players may know of: nothing that is hidden, and nothing prepared where they do not play.

use std::collections::HashSet;

use itertools::Itertools;

use super::{Audience, Event, Seat, state::*, table::Table};
use crate::catalog::names::fold;

impl<'a> Seat<'a> {
    /// Whether the players here know of what the GM has put in `home`.
    fn is_open(self, home: ChannelId) -> bool {
        [Some(self.channel), self.parent].contains(&Some(home))
            || self.campaign.attendance.has_players(home)
    }

    pub fn is_known_to_players(self, one: &Character) -> bool {
        one.is_player() || !one.hidden && self.is_open(one.home)
    }

    pub fn is_ship_known_to_players(self, ship: &Ship) -> bool {
        ship.owner.is_some()
            || self.is_open(ship.home)
            || self.campaign.aboard(ship.id).any(Character::is_player)
    }

    /// The characters and ships whose names a newcomer here must leave to them. Any others give
    /// theirs up, since a refusal or a gap in the numbers would tell the players of them.
    pub fn name_holders(self) -> (Vec<&'a Character>, Vec<&'a Ship>) {
        // Until players have been here, nothing says which channel is for preparing.
        let has_players = self.campaign.attendance.has_players(self.channel);
        let is_busy = |fight: Option<FightId>| self.is_gm() && (fight.is_some() || !has_players);
        let holds =
            |one: &&Character| self.is_known_to_players(one) || !one.hidden && is_busy(one.fight);
        let ship_holds =
            |ship: &&Ship| self.is_ship_known_to_players(ship) || is_busy(ship.fight());
        (
            self.campaign.cast().filter(holds).collect(),
            self.campaign.fleet().filter(ship_holds).collect(),
        )
    }
}

impl Table<'_> {
    /// Members of a group take its lowest numbers as they appear, so that no gap tells of the rest.
    pub fn reveal(&mut self, who: &[CharacterId]) {
        let hidden = who.iter().copied().unique().filter(|&id| self.character(id).hidden);
        let number = |id: &CharacterId| self.character(*id).group.as_ref().map(|its| its.number);
        for id in hidden.sorted_by_key(number).collect_vec() {
            if let Some(other) = self.hidden_before(self.character(id)) {
                let [own, theirs] = [id, other].map(|id| self.character(id).clone());
                self.give_name(id, theirs.name, theirs.group);
                self.give_name(other, own.name, own.group);
            }
            self.character_mut(id).hidden = false;
        }
        self.involved.extend(who);
    }

    /// The first of their group who comes after all those in sight, and before them.
    fn hidden_before(&self, one: &Character) -> Option<CharacterId> {
        let own = one.group.as_ref().filter(|_| !one.is_stock_crew())?;
        let members = self.campaign.cast().filter_map(|other| {
            Some((other.group.as_ref().filter(|its| its.name == own.name)?.number, other))
        });
        let (hidden, seen): (Vec<_>, Vec<_>) = members.partition(|(_, other)| other.hidden);
        let last_seen = seen.iter().map(|(number, _)| *number).max().unwrap_or(0);
        let between =
            hidden.into_iter().filter(|(number, _)| (last_seen + 1..own.number).contains(number));
        between.min_by_key(|(number, _)| *number).map(|(_, other)| other.id)
    }

    fn give_name(&mut self, id: CharacterId, to: String, group: Option<Group>) {
        let character = self.character_mut(id);
        character.group = group;
        let from = std::mem::replace(&mut character.name, to.clone());
        self.tell_to(Audience::Gms, Event::Renamed { from, to });
    }

    /// A secret gives up its name to anything that the players know by it, and takes the next number.
    pub fn renumber_secrets(&mut self) {
        let seat = self.seat();
        let (known, secret): (Vec<_>, Vec<_>) =
            self.campaign.cast().partition(|one| seat.is_known_to_players(one));
        let (known_ships, secret_ships): (Vec<_>, Vec<_>) =
            self.campaign.fleet().partition(|ship| seat.is_ship_known_to_players(ship));
        let known =
            known.iter().map(|one| &one.name).chain(known_ships.iter().map(|one| &one.name));
        let known: HashSet<_> = known.map(|name| fold(name)).collect();
        let is_known = |name: &str| known.contains(&fold(name));
        let people =
            secret.iter().filter(|one| is_known(&one.name)).map(|one| one.id).collect_vec();
        let ships =
            secret_ships.iter().filter(|one| is_known(&one.name)).map(|one| one.id).collect_vec();

        for id in people {
            let Character { name, group, .. } = self.character(id);
            let (name, group) = self.campaign.next_name(name, group.as_ref());
            self.give_name(id, name, group);
        }
        for id in ships {
            let Ship { name: from, group, .. } = self.ship(id).clone();
            let (to, group) = self.campaign.next_name(&from, group.as_ref());
            let ship = self.ship_mut(id);
            (ship.name, ship.group) = (to.clone(), group);
            self.tell_to(Audience::Gms, Event::Renamed { from, to });
        }
    }

    fn has_named(&self, id: CharacterId) -> bool {
        self.involved.contains(&id) && !self.withheld.contains(&id)
    }

    /// What was prepared elsewhere belongs to the channel in which it turns up.
    pub fn settle_secrets(&mut self, before: &Campaign) {
        let is_public = self.told.iter().any(|told| told.to == Audience::Channel(self.channel));
        let Campaign { attendance, fights, .. } = &self.campaign;
        let new_home = |home, fight: Option<FightId>, is_named: bool| {
            let stage = fight.map(|id| fights[&id].channel).filter(|channel| !channel.is_parking());
            let stage = stage.or((is_named && is_public).then_some(self.channel))?;
            (stage != home && !attendance.has_players(home)).then_some(stage)
        };
        let npcs = self.campaign.cast().filter(|one| !one.is_player() && !one.hidden);
        let people = npcs.filter_map(|one| {
            Some((one.id, new_home(one.home, one.fight, self.has_named(one.id))?))
        });
        let ships = self.campaign.fleet();
        let ships =
            ships.filter_map(|ship| Some((ship.id, new_home(ship.home, ship.fight(), false)?)));
        let (people, ships) = (people.collect_vec(), ships.collect_vec());
        people.into_iter().for_each(|(id, home)| self.character_mut(id).home = home);
        ships.into_iter().for_each(|(id, home)| self.ship_mut(id).home = home);

        if self.campaign.has_new_names(before) {
            self.renumber_secrets();
        }
    }
}

impl Campaign {
    /// For a file, in which no channel keeps anything apart.
    pub fn is_prepared_apart(&self, one: &Character) -> bool {
        !one.is_player()
            && one.fight.is_none()
            && self.attendance.has_any_players()
            && !self.attendance.has_players(one.home)
    }

    fn has_new_names(&self, before: &Self) -> bool {
        let is_new = |one: &Character| {
            before.character(one.id).is_none_or(|was| was.retired || was.name != one.name)
        };
        let is_new_ship =
            |ship: &Ship| before.ship(ship.id).is_none_or(|was| was.name != ship.name);
        self.cast().any(is_new) || self.fleet().any(is_new_ship)
    }
}
