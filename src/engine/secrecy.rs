//! What players may know of: nothing that is hidden, and nothing prepared where they do not play.

use std::collections::HashSet;

use itertools::Itertools;

use super::state::Group;
use super::{Audience, Campaign, Character, Event, Game, Ship, Tx, View, naming};
use crate::ids::{CharacterId, FightId};
use crate::text::names::fold;

/// The characters and ships whose names a newcomer here must leave to them. Any others give
/// theirs up, since a refusal or a gap in the numbers would tell the players of them.
pub fn name_holders<'a, G: Game>(view: View<'a, G>) -> (Vec<&'a Character<G>>, Vec<&'a Ship<G>>) {
    // Until players have been here, nothing says which channel is for preparing.
    let has_players = view.campaign.attendance.has_players(view.channel);
    let is_busy = |fight: Option<FightId>| view.is_gm() && (fight.is_some() || !has_players);
    let holds =
        |one: &&Character<G>| view.is_known_to_players(one) || !one.hidden && is_busy(one.fight);
    let ship_holds = |ship: &&Ship<G>| view.is_ship_known_to_players(ship) || is_busy(ship.fight());
    (
        view.campaign.unretired().filter(holds).collect(),
        view.campaign.fleet().filter(ship_holds).collect(),
    )
}

/// Members of a group take its lowest numbers as they appear, so that no gap tells of the rest.
pub fn reveal<G: Game>(tx: &mut Tx<G>, who: &[CharacterId]) {
    let hidden = who.iter().copied().unique().filter(|&id| tx.character(id).hidden);
    let number = |id: &CharacterId| tx.character(*id).group.as_ref().map(|its| its.number);
    for id in hidden.sorted_by_key(number).collect_vec() {
        if let Some(other) = hidden_before(tx, tx.character(id)) {
            let [own, theirs] = [id, other].map(|id| tx.character(id).clone());
            give_name(tx, id, theirs.name, theirs.group);
            give_name(tx, other, own.name, own.group);
        }
        tx.character_mut(id).hidden = false;
    }
    tx.involved.extend(who);
}

/// The first of their group who comes after all those in sight, and before them.
fn hidden_before<G: Game>(tx: &Tx<G>, one: &Character<G>) -> Option<CharacterId> {
    let own = one.group.as_ref().filter(|_| !one.is_stock_crew())?;
    let members = tx.campaign.unretired().filter_map(|other| {
        Some((other.group.as_ref().filter(|its| its.name == own.name)?.number, other))
    });
    let (hidden, seen): (Vec<_>, Vec<_>) = members.partition(|(_, other)| other.hidden);
    let last_seen = seen.iter().map(|(number, _)| *number).max().unwrap_or(0);
    let between =
        hidden.into_iter().filter(|(number, _)| (last_seen + 1..own.number).contains(number));
    between.min_by_key(|(number, _)| *number).map(|(_, other)| other.id)
}

fn give_name<G: Game>(tx: &mut Tx<G>, id: CharacterId, to: String, group: Option<Group>) {
    let character = tx.character_mut(id);
    character.group = group;
    let from = std::mem::replace(&mut character.name, to.clone());
    tx.tell_to(Audience::Gms, Event::Renamed { from, to });
}

/// A secret gives up its name to anything that the players know by it, and takes the next number.
pub fn renumber_secrets<G: Game>(tx: &mut Tx<G>) {
    let view = tx.view();
    let (known, secret): (Vec<_>, Vec<_>) =
        tx.campaign.unretired().partition(|one| view.is_known_to_players(one));
    let (known_ships, secret_ships): (Vec<_>, Vec<_>) =
        tx.campaign.fleet().partition(|ship| view.is_ship_known_to_players(ship));
    let known = known.iter().map(|one| &one.name).chain(known_ships.iter().map(|one| &one.name));
    let known: HashSet<_> = known.map(|name| fold(name)).collect();
    let is_known = |name: &str| known.contains(&fold(name));
    let people = secret.iter().filter(|one| is_known(&one.name)).map(|one| one.id).collect_vec();
    let ships =
        secret_ships.iter().filter(|one| is_known(&one.name)).map(|one| one.id).collect_vec();

    for id in people {
        let Character { name, group, .. } = tx.character(id);
        let (name, group) = naming::next_name(&tx.campaign, name, group.as_ref());
        give_name(tx, id, name, group);
    }
    for id in ships {
        let Ship { name: from, group, .. } = tx.ship(id).clone();
        let (to, group) = naming::next_name(&tx.campaign, &from, group.as_ref());
        let ship = tx.ship_mut(id);
        (ship.name, ship.group) = (to.clone(), group);
        tx.tell_to(Audience::Gms, Event::Renamed { from, to });
    }
}

/// What was prepared elsewhere belongs to the channel in which it turns up.
pub fn settle_secrets<G: Game>(tx: &mut Tx<G>, before: &Campaign<G>) {
    let is_public = tx.announcements.iter().any(|one| one.to == Audience::Channel(tx.channel));
    let Campaign { attendance, fights, .. } = &tx.campaign;
    let new_home = |home, fight: Option<FightId>, is_named: bool| {
        let stage = fight.map(|id| fights[&id].channel).filter(|channel| !channel.is_parking());
        let stage = stage.or((is_named && is_public).then_some(tx.channel))?;
        (stage != home && !attendance.has_players(home)).then_some(stage)
    };
    let is_named = |id| tx.involved.contains(&id) && !tx.withheld.contains(&id);
    let npcs = tx.campaign.unretired().filter(|one| !one.is_player() && !one.hidden);
    let people =
        npcs.filter_map(|one| Some((one.id, new_home(one.home, one.fight, is_named(one.id))?)));
    let ships = tx.campaign.fleet();
    let ships = ships.filter_map(|ship| Some((ship.id, new_home(ship.home, ship.fight(), false)?)));
    let (people, ships) = (people.collect_vec(), ships.collect_vec());
    people.into_iter().for_each(|(id, home)| tx.character_mut(id).home = home);
    ships.into_iter().for_each(|(id, home)| tx.ship_mut(id).home = home);

    if has_new_names(&tx.campaign, before) {
        renumber_secrets(tx);
    }
}

/// For a file, in which no channel keeps anything apart.
pub fn is_prepared_apart<G: Game>(campaign: &Campaign<G>, one: &Character<G>) -> bool {
    !one.is_player()
        && one.fight.is_none()
        && campaign.attendance.has_any_players()
        && !campaign.attendance.has_players(one.home)
}

fn has_new_names<G: Game>(campaign: &Campaign<G>, before: &Campaign<G>) -> bool {
    let is_new = |one: &Character<G>| {
        before.character(one.id).is_none_or(|was| was.retired || was.name != one.name)
    };
    let is_new_ship = |ship: &Ship<G>| before.ship(ship.id).is_none_or(|was| was.name != ship.name);
    campaign.unretired().any(is_new) || campaign.fleet().any(is_new_ship)
}
