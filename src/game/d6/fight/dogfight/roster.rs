//! Opening a dogfight, and ships joining and leaving it.

use itertools::Itertools;

use crate::{
    game::{
        Event, Refusal,
        d6::{
            figures,
            ships::{ShipEvent, ShipRefusal, ship_ids},
        },
        seat::{Members, ids},
        state::*,
        table::{Outcome, Table},
    },
    rules::d6::{Distance, Range, ship::Craft},
};

/// Ships have no ranges in metres.
pub fn band(text: &str) -> Result<Range, Refusal> {
    match figures::distance(text) {
        Ok(Distance::Band(band)) => Ok(band),
        _ => Err(ShipRefusal::NeedsBand.into()),
    }
}

impl Table<'_> {
    pub fn start_dogfight(&mut self, ships: Option<&str>, range: Option<&str>) -> Outcome {
        self.seat().require_gm()?;
        if self.seat().fight().is_ok() {
            return Err(Refusal::FightOn);
        }
        let range = range.map_or(Ok(Range::Long), band)?;
        let is_here = |ship: &&Ship| {
            ship.home == self.channel && ship.sortie.is_none() && !ship.craft.is_destroyed()
        };
        let (ships, grounded) = match ships {
            Some(text) => (ship_ids(self.seat().ships(text, Members::Able)?), Vec::new()),
            None => {
                let here = self.campaign.fleet().filter(is_here);
                let is_in_space = has_foes(here.clone().filter(|ship| ship.craft.is_starship()));
                let (aloft, grounded): (Vec<_>, Vec<_>) =
                    here.partition(|ship| ship.craft.is_starship() || !is_in_space);
                (ship_ids(aloft), grounded.iter().map(|ship| ship.name.clone()).collect())
            }
        };
        if ships.is_empty() {
            return Err(ShipRefusal::NoShipsHere.into());
        }
        let id = self.open_fight(&[]);
        let fight = self.fight_mut(id);
        (fight.mode, fight.range) = (Mode::Declared, Distance::Band(range));
        ships.iter().try_for_each(|&ship| self.draw_in(id, ship))?;
        let unmanned =
            ships.iter().filter(|&&ship| self.campaign.crew(self.ship(ship)).next().is_none());
        let unmanned = unmanned.map(|&ship| self.ship_name(ship)).collect();
        self.tell_ship(ShipEvent::DogfightOpened {
            ships: self.ship_names(&ships),
            unmanned,
            grounded,
        });
        Ok(())
    }

    /// Brings in a ship that is in no fight yet.
    pub fn draw_in(&mut self, fight: FightId, id: ShipId) -> Outcome {
        self.require_here(id)?;
        let Ship { name, craft, sortie, .. } = self.ship(id);
        if craft.is_destroyed() {
            craft.may_act().map_err(|why| ShipRefusal::Hindered(name.clone(), why))?;
        } else if sortie.is_none() {
            // Only the GM knows whether the fight has come down into the air.
            if !self.seat().is_gm() && !self.campaign.can_reach(craft, fight) {
                return Err(ShipRefusal::Grounded(name.clone()).into());
            }
            self.launch(fight, id);
        }
        Ok(())
    }

    pub fn require_here(&self, id: ShipId) -> Outcome {
        let channel = self.ship(id).fight().map_or(self.channel, |fight| self.fight(fight).channel);
        if channel == self.channel {
            Ok(())
        } else {
            Err(Refusal::InOtherFight(self.ship_name(id), channel))
        }
    }

    /// Everyone aboard comes with it.
    pub fn launch(&mut self, fight: FightId, ship: ShipId) {
        self.ship_mut(ship).sortie = Some(Sortie::new(fight));
        self.living_aboard(ship).into_iter().for_each(|id| self.enter(fight, id));
    }

    /// Only a GM brings back a ship that has got away.
    pub fn join_dogfight(&mut self, ship: Option<&str>) -> Outcome {
        let (fight, mut ships) = self.own_or_named(ship)?;
        let first = self.ship_name(ships[0]);
        ships.retain(|&id| self.ship(id).fight() != Some(fight) || self.ship(id).exit().is_some());
        if ships.is_empty() {
            return Err(Refusal::AlreadyInFight(first));
        }
        for &id in &ships {
            self.draw_in(fight, id)?;
            if self.ship(id).exit().is_some() {
                self.seat().require_gm()?;
                self.launch(fight, id);
                self.fight_mut(fight).pairs.retain(|pair| pair.other(id).is_none());
            }
        }
        self.tell(Event::Joined(self.ship_names(&ships)));
        Ok(())
    }

    pub fn leave_dogfight(&mut self, ship: Option<&str>) -> Outcome {
        let (fight, mut ships) = self.own_or_named(ship)?;
        let first = self.ship_name(ships[0]);
        ships.retain(|&id| self.ship(id).fight() == Some(fight));
        if ships.is_empty() {
            return Err(ShipRefusal::NotInFight(first).into());
        }
        let is_engaged = |id: &&ShipId| {
            self.fight(fight).opponents(**id).next().is_some() || self.fight(fight).is_chasing(**id)
        };
        if let Some(&id) = ships.iter().find(is_engaged).filter(|_| !self.seat().is_gm()) {
            return Err(ShipRefusal::Engaged(self.ship_name(id)).into());
        }
        for &id in &ships {
            self.ship_mut(id).leave_fight();
            let crew = self.campaign.aboard(id).filter(|one| one.fight == Some(fight));
            ids(crew.collect()).into_iter().for_each(|one| self.character_mut(one).leave_fight());
        }
        self.tell(Event::Left(self.ship_names(&ships)));
        Ok(())
    }

    fn own_or_named(&self, ship: Option<&str>) -> Result<(FightId, Vec<ShipId>), Refusal> {
        let seat = self.seat();
        let fight = seat.fight().map_err(|_| ShipRefusal::NoDogfight)?.id;
        let ships = match ship {
            Some(text) => seat.ships(text, Members::All)?,
            None => vec![seat.own_ship()?],
        };
        let is_flown =
            |ship: &Ship| self.campaign.manning(ship, Station::FLYING).any(|one| seat.owns(one));
        ships
            .iter()
            .filter(|ship| !is_flown(ship))
            .try_for_each(|ship| seat.require_command(ship))?;
        Ok((fight, ship_ids(ships)))
    }
}

fn has_foes<'a>(ships: impl Iterator<Item = &'a Ship>) -> bool {
    !ships.map(|ship| &ship.side).filter(|side| *side != NEUTRAL).all_equal()
}

impl Campaign {
    /// A fight among starships alone is taken to be in space, where no vehicle can follow.
    pub fn can_reach(&self, craft: &Craft, fight: FightId) -> bool {
        craft.is_starship()
            || !has_foes(self.ships_in(fight))
            || self.combatants(fight).any(|one| self.ship_flown_by(one).is_none())
            || self.ships_in(fight).any(|ship| !ship.craft.is_starship())
    }
    /// Whether a fight among ships alone has run out of opponents.
    pub fn is_decided(&self, fight: &Fight) -> bool {
        let mut ships = self.ships_in(fight.id);
        let is_afoot = |one: &Character| {
            one.sheet.d6().condition.can_act() && self.ship_flown_by(one).is_none()
        };
        let afoot = self.combatants(fight.id).filter(|one| is_afoot(one));
        let sides = afoot
            .map(|one| &one.side)
            .chain(ships.clone().filter(|ship| ship.is_in_action()).map(|ship| &ship.side));
        let has_one_side = sides.filter(|side| *side != NEUTRAL).all_equal();
        let has_only_outrun = !fight.pairs.is_empty() && !self.combatants(fight.id).any(is_afoot);
        fight.ranges().next().is_none()
            && fight.chase.is_none()
            && (has_only_outrun || has_one_side && ships.any(|ship| !ship.is_in_action()))
    }
}
