//! Who fights whom. Each dogfight is one ship against one or more, so a battle is a set of stars.

use std::{cmp::Reverse, collections::HashMap};

use itertools::Itertools;

use super::roster::band;
use crate::{
    game::{
        Audience, Event, Refusal,
        d6::ships::{Bearing, ShipEvent, ShipRefusal, ship_ids},
        seat::Members,
        state::*,
        table::{Outcome, Table},
    },
    rules::d6::{Distance, Range},
};

impl Table<'_> {
    /// Between rounds, every ship that has no opponent finds one.
    pub fn match_opponents(&mut self) {
        let fights = self.campaign.fights.values().filter(|fight| !fight.is_playing());
        let matched = fights.map(|fight| (fight.id, self.campaign.matched(fight)));
        let changed = matched.filter(|(id, pairs)| self.fight(*id).pairs != *pairs).collect_vec();
        for (id, pairs) in changed {
            self.fight_mut(id).pairs = pairs;
        }
    }

    pub fn tell_of_new_pairs(&mut self, before: &Campaign) {
        for fight in self.campaign.fights.clone().into_values() {
            let was = before.fights.get(&fight.id);
            let is_new = |&([a, b], _): &([ShipId; 2], _)| {
                was.is_none_or(|was| was.range_between(a, b).is_none())
            };
            if fight.ranges().any(|pair| is_new(&pair)) && !fight.is_playing() {
                let event = ShipEvent::Ranges(bearings(&self.campaign, &fight));
                self.tell_to(Audience::Channel(fight.channel), Event::Ship(event));
            }
        }
    }

    /// Pairs `ship` with `target`, unless it is bound to another. `forced` is the GM's word.
    pub(super) fn engage(
        &mut self,
        fight: FightId,
        actor: CharacterId,
        [ship, target]: [ShipId; 2],
        forced: bool,
    ) {
        let is_declared = |pair: &Pair| {
            let plans = self.campaign.combatants(fight).map(|one| (one.id, &one.plan.acts));
            let mut acts = plans.flat_map(|(id, acts)| {
                acts.iter().filter(move |act| id != actor || !act.is_for_speed())
            });
            acts.any(|act| names(act, pair))
        };
        let current = self.fight(fight);
        let mut own = current.pairs.iter().filter(|pair| pair.other(ship).is_some());
        let is_bound = own.any(|pair| match pair.range {
            Some(_) => pair.settled || is_declared(pair),
            None => pair.joins(ship, target),
        });
        let is_possible =
            ship != target && self.ship(ship).is_in_action() && self.ship(target).is_in_action();
        if is_possible && current.range_between(ship, target).is_none() && (forced || !is_bound) {
            let pair = current.new_pair([ship, target]);
            let pairs = &mut self.fight_mut(fight).pairs;
            pairs.retain(|old| {
                old.other(ship).is_none() || old.range.is_none() && !old.joins(ship, target)
            });
            pairs.push(pair);
        }
    }

    pub fn set_range(&mut self, ship: &str, target: &str, range: &str) -> Outcome {
        self.seat().require_gm()?;
        let fight = self.seat().fight().map_err(|_| ShipRefusal::NoDogfight)?;
        if fight.is_playing() {
            return Err(Refusal::RoundInPlay);
        }
        let (fight, range) = (fight.id, Some(band(range)?));
        let (ships, target) =
            (ship_ids(self.seat().ships(ship, Members::Able)?), self.seat().one_ship(target)?.id);
        for &id in ships.iter().chain([&target]) {
            self.draw_in(fight, id)?;
            self.campaign.in_action(id, Some(fight))?;
            if self.fight(fight).is_chasing(id) {
                return Err(ShipRefusal::InChase(self.ship_name(id)).into());
            }
        }
        if ships.contains(&target) {
            return Err(Refusal::OwnOpponent(self.ship_name(target)));
        }
        let is_new = |&ship: &ShipId| self.fight(fight).range_between(ship, target).is_none();
        let (newcomers, pairs) =
            (ships.iter().copied().filter(is_new).collect_vec(), &mut self.fight_mut(fight).pairs);
        pairs.retain(|pair| !ships.iter().any(|&ship| pair.joins(ship, target)));
        pairs.retain(|pair| {
            pair.range.is_none() || !pair.ships.iter().any(|ship| newcomers.contains(ship))
        });
        pairs.extend(ships.iter().map(|&ship| Pair {
            ships: [ship, target],
            range,
            settled: true,
        }));
        if newcomers.is_empty() {
            self.tell_ship(ShipEvent::Ranges(bearings(&self.campaign, self.fight(fight))));
        }
        Ok(())
    }
}

impl Fight {
    /// A ship that comes late to a dogfight comes from long range.
    fn new_pair(&self, ships: [ShipId; 2]) -> Pair {
        let range = match self.range {
            _ if self.round > 1 && self.mode == Mode::Declared => Range::Long,
            Distance::Band(band) => band,
            Distance::Metres(_) => Range::Short,
        };
        Pair { ships, range: Some(range), settled: false }
    }
}

impl Campaign {
    fn matched(&self, fight: &Fight) -> Vec<Pair> {
        let ships = self.ships_in(fight.id).filter(|ship| ship.is_in_action()).collect_vec();
        let mut pairs = fight.pairs.clone();
        pairs.retain(|pair| pair.ships.iter().all(|&id| ships.iter().any(|ship| ship.id == id)));
        if ships.len() < 2 || fight.chase.is_some() {
            return pairs;
        }
        let acts = self.combatants(fight.id).flat_map(|one| &one.plan.acts);
        let acts = acts.filter(|act| act.opponent().is_some()).collect_vec();
        let is_free = |pair: &Pair| !acts.iter().any(|act| names(act, pair));
        split(&mut pairs, is_free);
        while let Some(newcomer) = next_pair(&ships, &pairs, is_free) {
            pairs.push(fight.new_pair(newcomer));
            split(&mut pairs, is_free);
        }
        pairs
    }
}

fn names(act: &Act, pair: &Pair) -> bool {
    act.ship().zip(act.opponent()).is_some_and(|(ship, opponent)| pair.joins(ship, opponent))
}

fn opponent_counts(pairs: &[Pair]) -> HashMap<ShipId, usize> {
    pairs.iter().filter(|pair| pair.range.is_some()).flat_map(|pair| pair.ships).counts()
}

/// A lone ship takes another lone one, or else relieves the most outnumbered, or else evens the odds.
fn next_pair(
    ships: &[&Ship],
    pairs: &[Pair],
    is_free: impl Fn(&Pair) -> bool,
) -> Option<[ShipId; 2]> {
    let counts = opponent_counts(pairs);
    let count = |id| counts.get(&id).copied().unwrap_or_default();
    let mut relieves = HashMap::new();
    for pair @ Pair { ships: [a, b], .. } in pairs.iter().filter(|pair| pair.range.is_some()) {
        let (one, many) = if count(*a) < count(*b) { (*a, *b) } else { (*b, *a) };
        relieves.extend((count(many) > 1 && is_free(pair)).then_some((one, count(many))));
    }
    ships.iter().filter(|ship| count(ship.id) == 0).find_map(|ship| {
        let outrun = pairs.iter().filter_map(|pair| pair.other(ship.id)).collect_vec();
        if !outrun.is_empty() && ship.craft.may_move().is_err() {
            return None;
        }
        let foes =
            ships.iter().filter(|foe| ship.is_hostile_to(&foe.side) && !outrun.contains(&foe.id));
        let foe = foes
            .min_by_key(|foe| (count(foe.id) > 0, Reverse(relieves.get(&foe.id)), count(foe.id)))?;
        Some([ship.id, foe.id])
    })
}

/// Two who each have another opponent part, once nothing is declared between them.
fn split(pairs: &mut Vec<Pair>, is_free: impl Fn(&Pair) -> bool) {
    loop {
        let counts = opponent_counts(pairs);
        let is_spare =
            |pair: &Pair| pair.range.is_some() && pair.ships.iter().all(|id| counts[id] > 1);
        match pairs.iter().position(|pair| is_spare(pair) && is_free(pair)) {
            Some(at) => drop(pairs.remove(at)),
            None => return,
        }
    }
}

/// Every range in a fight, seen from whoever has the most opponents.
pub fn bearings(campaign: &Campaign, fight: &Fight) -> Vec<Bearing> {
    let ranges = fight.ranges().map(|(ships, range)| (ships, Some(range), Some(range)));
    let chased = fight.chase.iter().flat_map(|chase| campaign.chase_bearings(chase));
    campaign.bearings_of(fight, ranges).into_iter().chain(chased).collect()
}

impl Campaign {
    /// Each pair with its range before and after.
    pub(super) fn bearings_of(
        &self,
        fight: &Fight,
        pairs: impl Iterator<Item = ([ShipId; 2], Option<Range>, Option<Range>)>,
    ) -> Vec<Bearing> {
        let counts = opponent_counts(&fight.pairs);
        let named = pairs.filter_map(|([a, b], was, now)| {
            let mut ships = [self.ship(a)?, self.ship(b)?];
            ships
                .sort_by_key(|ship| (Reverse(counts.get(&ship.id)), ship.side != PLAYERS, ship.id));
            Some((ships, was, now))
        });
        let sorted = named.sorted_by_key(|(ships, ..)| ships.map(|ship| ship.id));
        sorted
            .map(|([from, to], was, now)| Bearing {
                from: from.name.clone(),
                to: to.name.clone(),
                was,
                now,
            })
            .collect()
    }
}
