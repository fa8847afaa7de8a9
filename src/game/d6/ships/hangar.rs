//! Adding, changing and removing ships.

use std::sync::Arc;

use itertools::Itertools;

use super::{NewShip, ShipEvent, crewing::Recruit};
use crate::{
    catalog::{
        d6::{blocks::CREW_SKILL, ship_stats},
        names,
    },
    game::{
        Audience, Event, Refusal,
        d6::gear::carried,
        limits::{GROUP_SIZES, MOST_GUNS, MOST_SHIPS, MOST_SHIPS_OF_ONE_PLAYER, within},
        naming::Newcomers,
        npcs::read_side,
        seat::{Members, ids},
        state::*,
        table::{Outcome, Table},
    },
    rules::d6::ship::Craft,
};

const ANY_PILOT: &str = "Standard Human";

impl Table<'_> {
    pub fn add_ships(&mut self, new: &NewShip) -> Outcome {
        let catalog = self.campaign.catalog();
        let model = names::find("kind of ship", &new.kind, catalog.ships.iter())?;
        self.build_ships(new, &model.name, model.value.pilot.as_deref(), model.value.craft.clone())
    }

    /// A ship belongs to whoever plays its pilot, and takes that pilot's side.
    pub fn build_ships(
        &mut self,
        new: &NewShip,
        kind: &str,
        usual_pilot: Option<&str>,
        mut craft: Craft,
    ) -> Outcome {
        let count = within("count", new.count, GROUP_SIZES)?.unwrap_or(1);
        let is_gm = self.seat().is_gm();
        if count > 1 || new.side.is_some() || new.role.is_some() {
            self.seat().require_gm()?;
        }

        let side = new.side.as_deref().map(read_side).transpose()?;
        let is_for_players = side.as_deref() == Some(PLAYERS);
        let pilot = match new.pilot.as_deref() {
            Some(text) => Some(self.recruit(text, count > 1)?),
            None if count > 1 || is_gm && !is_for_players => {
                Some(self.recruit(usual_pilot.unwrap_or(ANY_PILOT), true)?)
            }
            None => {
                let is_ashore = |one: &&Character| {
                    self.campaign.ship_of(one).is_none_or(|ship| ship.craft.is_destroyed())
                };
                let own = self.seat().active().ok().filter(|_| !is_gm).filter(is_ashore);
                own.map(|one| Recruit::Named(vec![one.id]))
            }
        };
        let named = match &pilot {
            Some(Recruit::Named(who)) => Some(self.character(who[0])),
            _ => None,
        };
        named.iter().try_for_each(|one| self.seat().require_control(one))?;
        let owner = named.map_or((!is_gm).then_some(self.caller.user), |one| one.owner);
        let usual_side =
            named.map_or(if owner.is_some() { PLAYERS } else { ENEMY }, |one| &one.side);
        let side = side.unwrap_or_else(|| usual_side.to_owned());

        if matches!(pilot, Some(Recruit::Stock(_))) {
            craft.hands = craft.seats - 1;
        }
        new.stats.iter().try_for_each(|stats| write(stats, &mut craft).map(drop))?;

        let mut added = Vec::new();
        for (name, group) in
            self.seat().new_names(new.name.as_deref(), kind, count, Newcomers::Ships)?
        {
            let id = ShipId(self.mint());
            self.commission(Ship {
                owner,
                role: new.role.unwrap_or_default(),
                side: side.clone(),
                group: group.filter(|_| owner.is_none()),
                ..Ship::new(id, name, kind, self.channel, craft.clone())
            })?;
            added.push(id);
        }
        // A template's ship is a line of gear until it is given a sheet.
        if let Some(holder) = owner.and_then(|user| self.campaign.active_character(user))
            && let Ok(line) = carried(holder, kind, |_| true)
            && names::same(&line.name, kind)
        {
            let (holder, line) = (holder.id, line.name.clone());
            self.take_item(holder, &line, 1)?;
        }
        let pilots = pilot
            .as_ref()
            .map(|pilot| self.man(&added, pilot, Station::Pilot, None))
            .transpose()?;
        for id in pilots.into_iter().flat_map(|(pilots, _)| pilots) {
            let orders = &mut self.character_mut(id).orders;
            orders.react = new.react.or(orders.react);
        }
        if let Some(stock @ Recruit::Stock(_)) = &pilot
            && craft.seats > 2
            && craft.guns.len() > 1
        {
            craft.guns.iter().try_for_each(|gun| {
                self.man(&added, stock, Station::Gunner, Some(&gun.name)).map(drop)
            })?;
        }
        let crews = added
            .iter()
            .flat_map(|&ship| self.campaign.aboard(ship))
            .filter(|one| one.is_stock_crew());
        for (id, skills) in
            ids(crews.collect()).into_iter().cartesian_product(craft.notes.get(CREW_SKILL))
        {
            // A note such as `varies` leaves them as they are.
            self.campaign.catalog().apply_stats(skills, self.sheet_mut(id)).ok();
        }
        let can_join = |&fight: &FightId| owner.is_none() && self.campaign.can_reach(&craft, fight);
        let fight = self.seat().fight().ok().map(|fight| fight.id).filter(can_join);
        fight.iter().cartesian_product(&added).for_each(|(&fight, &ship)| self.launch(fight, ship));

        let pilot = match pilot {
            Some(Recruit::Stock(kind)) => Some(kind.name.clone()),
            Some(Recruit::Named(who)) if !self.character(who[0]).hidden => Some(self.name(who[0])),
            _ => None,
        };
        self.tell_ship(ShipEvent::Added {
            ships: self.ship_names(&added),
            kind: kind.to_owned(),
            pilot,
            craft: self.campaign.is_players_ship(self.ship(added[0])).then(|| Box::new(craft)),
            joined: fight.is_some(),
        });
        Ok(())
    }

    pub fn commission(&mut self, ship: Ship) -> Outcome {
        MOST_SHIPS.check(self.campaign.ships.len() + 1)?;
        let owned =
            self.campaign.fleet().filter(|other| ship.owner.is_some() && other.owner == ship.owner);
        MOST_SHIPS_OF_ONE_PLAYER.check(owned.count() + 1)?;
        self.campaign.ships.insert(ship.id, Arc::new(ship));
        Ok(())
    }

    pub fn set_ship_stats(&mut self, ship: &str, stats: &str) -> Outcome {
        let mut edits = Vec::new();
        for id in self.seat().commanded(ship, Members::All)? {
            let written = write(stats, self.craft_mut(id))?;
            let ship = self.ship(id);
            let to = if self.campaign.is_players_ship(ship) {
                Audience::Channel(self.stage)
            } else {
                Audience::Gms
            };
            edits.push((ship.name.clone(), (to, written, Box::new(ship.craft.clone()))));
        }
        for alike in edits.chunk_by(|a, b| a.1 == b.1) {
            let (to, written, craft) = alike[0].1.clone();
            let ships = alike.iter().map(|(name, _)| name.clone()).collect();
            self.tell_to(to, Event::Ship(ShipEvent::Edited { ships, written, craft }));
        }
        Ok(())
    }

    /// One of a squadron that gets a name of its own leaves the squadron.
    pub fn rename_ship(&mut self, ship: &str, name: &str) -> Outcome {
        let ship = self.seat().one_ship(ship)?;
        self.seat().require_command(ship)?;
        let (id, from) = (ship.id, ship.name.clone());
        // Out of the way first, so that a change of spelling is no clash.
        self.ship_mut(id).name.clear();
        let to = self.seat().free_name(name, None)?;
        let ship = self.ship_mut(id);
        (ship.name, ship.group) = (to.clone(), None);
        self.tell(Event::Renamed { from, to });
        Ok(())
    }

    pub fn remove_ships(&mut self, ship: &str) -> Outcome {
        let ships = self.seat().commanded(ship, Members::All)?;
        let is_known = ships.iter().all(|&id| self.seat().is_ship_known_to_players(self.ship(id)));
        let to = if is_known { Audience::Channel(self.stage) } else { Audience::Gms };
        self.tell_to(to, Event::NpcsRemoved(self.ship_names(&ships)));
        self.scrap(&ships);
        Ok(())
    }

    /// Stock crews go with their ships, and everyone else goes ashore.
    pub fn scrap(&mut self, ships: &[ShipId]) {
        let aboard = ships.iter().flat_map(|&ship| self.campaign.aboard(ship));
        for id in ids(aboard.collect()) {
            if self.character_mut(id).post.take().is_some_and(|post| post.stock) {
                self.campaign.characters.remove(&id);
            }
        }
        self.campaign.ships.retain(|id, _| !ships.contains(id));
    }
}

fn write(stats: &str, craft: &mut Craft) -> Result<Vec<ship_stats::ShipStat>, Refusal> {
    let written = ship_stats::apply(stats, craft)?;
    MOST_GUNS.check(craft.guns.len()).map(|()| written)
}
