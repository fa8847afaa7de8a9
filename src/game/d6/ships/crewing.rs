//! Putting characters and stock crews at a ship's stations.

use std::iter;

use super::{CrewChange, ShipEvent, ShipRefusal, ship_ids};
use crate::{
    catalog::{
        d6::Profile,
        names::{self, Entry},
    },
    game::{
        Event, Refusal,
        naming::is_exact,
        seat::{Members, ids},
        state::*,
        table::{Outcome, Table},
    },
};

pub(super) enum Recruit {
    Named(Vec<CharacterId>),
    /// A kind of NPC, of which each ship gets one.
    Stock(Box<Entry<Profile>>),
}

impl Table<'_> {
    /// A character in the campaign, or else a stock NPC, which is all that a squadron can take.
    pub(super) fn recruit(&self, text: &str, for_squadron: bool) -> Result<Recruit, Refusal> {
        let catalog = self.campaign.catalog();
        let (seat, kinds) = (self.seat(), catalog.npc_kinds());
        let stock = || {
            names::find("character or stock NPC", text, kinds.clone())
                .map(|kind| Recruit::Stock(Box::new(kind.clone())))
        };
        let named = seat.named(text, Members::All).map(|who| Recruit::Named(ids(who)));
        let is_one = seat.visible().any(|one| names::same(&one.name, text));
        let is_kind = names::exact(text, kinds.clone()).is_some();
        match named {
            named if !seat.is_gm() => named,
            Ok(_) if for_squadron && !is_kind && is_exact(text, seat.visible()) => {
                Err(ShipRefusal::OneSeat.into())
            }
            Ok(named) if !for_squadron && (is_one || !is_kind) => Ok(named),
            Err(Refusal::NoMatch(miss)) if !for_squadron && !miss.nearest.is_empty() => {
                stock().map_err(|_| miss.into())
            }
            _ => Ok(stock()?),
        }
    }

    pub fn crew(&mut self, change: &CrewChange) -> Outcome {
        let ships = ship_ids(self.seat().ships(&change.ship, Members::All)?);
        let ship = self.ship(ships[0]);
        if change.weapon.is_some() && change.station != Some(Station::Gunner) {
            return Err(Refusal::Inapplicable { option: "weapon", to: "that station".to_owned() });
        }
        let recruit = match change.who.as_deref() {
            Some(text) if change.station.is_some() => self.recruit(text, ships.len() > 1)?,
            Some(text) => Recruit::Named(ids(self.seat().named(text, Members::All)?)),
            None if ships.len() > 1 => return Err(ShipRefusal::NeedsOne(ship.name.clone()).into()),
            None => Recruit::Named(vec![self.seat().active()?.id]),
        };
        if let Recruit::Named(who) = &recruit {
            who.iter()
                .try_for_each(|&id| self.may_post(self.character(id), ship, change.station))?;
        }
        let gun = change.weapon.as_deref().map(|text| self.gun_named(ship, text)).transpose()?;
        let (who, relieved) = match (change.station, recruit) {
            (Some(station), recruit) => self.man(&ships, &recruit, station, gun.as_deref())?,
            (None, Recruit::Named(who)) => {
                who.iter().for_each(|&id| self.character_mut(id).post = None);
                (who, Vec::new())
            }
            (None, Recruit::Stock(_)) => return Err(Refusal::NothingGiven),
        };
        let to = self.witnesses_of(who.iter().chain(&relieved).copied());
        let (who, ships, relieved) =
            (self.names(&who), self.ship_names(&ships), self.names(&relieved));
        self.tell_to(
            to,
            Event::Ship(ShipEvent::Crewed { who, ships, station: change.station, gun, relieved }),
        );
        Ok(())
    }

    /// Players board one another's ships freely. Only an owner moves or replaces those aboard.
    fn may_post(&self, who: &Character, ship: &Ship, station: Option<Station>) -> Outcome {
        let seat = self.seat();
        let (is_aboard, commands) = (who.is_aboard(ship.id), seat.commands(ship));
        if !(is_aboard && commands) {
            seat.require_control(who)?;
        }
        let Some(station) = station else {
            let ashore = ShipRefusal::NotAboard { who: who.name.clone(), ship: ship.name.clone() };
            return if is_aboard { Ok(()) } else { Err(ashore.into()) };
        };
        if !self.campaign.is_players_ship(ship) {
            seat.require_command(ship)?;
        }
        let is_in_the_way =
            |other: &&Character| other.station() == Some(station) && !seat.controls(other);
        match self.campaign.aboard(ship.id).find(is_in_the_way) {
            Some(other) if station.has_one_seat() && !commands && other.id != who.id => {
                Err(ShipRefusal::StationTaken { who: other.public_name(), ship: ship.name.clone() }
                    .into())
            }
            _ => Ok(()),
        }
    }

    pub fn gun_named(&self, ship: &Ship, text: &str) -> Result<String, Refusal> {
        if ship.craft.guns.is_empty() {
            return Err(ShipRefusal::Unarmed(ship.name.clone()).into());
        }
        Ok(names::one_of("weapon aboard", text, ship.craft.guns.iter())?.name.clone())
    }

    /// Who took the station, and whom they relieved. A stock crew that is relieved is gone.
    pub(super) fn man(
        &mut self,
        ships: &[ShipId],
        recruit: &Recruit,
        station: Station,
        gun: Option<&str>,
    ) -> Result<(Vec<CharacterId>, Vec<CharacterId>), Refusal> {
        let (mut posted, mut relieved) = (Vec::new(), Vec::new());
        for &ship in ships {
            let Ship { name, craft, .. } = self.ship(ship);
            if station == Station::Copilot && craft.seats < 2 {
                return Err(ShipRefusal::NoCopilot(name.clone()).into());
            } else if craft.is_destroyed() {
                craft.may_act().map_err(|why| ShipRefusal::Hindered(name.clone(), why))?;
            }
            let who = match recruit {
                Recruit::Named(who) if who.len() > 1 && station.has_one_seat() => {
                    return Err(Refusal::NeedsOne(self.name(who[0])));
                }
                Recruit::Named(who) => who.clone(),
                Recruit::Stock(kind) => vec![self.enlist(ship, kind, station)?],
            };
            let seated = self
                .campaign
                .aboard(ship)
                .filter(|one| station.has_one_seat() && one.station() == Some(station));
            for id in ids(seated.filter(|one| !who.contains(&one.id)).collect()) {
                if self.character(id).is_stock_crew() {
                    self.campaign.characters.remove(&id);
                    continue;
                }
                self.character_mut(id)
                    .post
                    .iter_mut()
                    .for_each(|post| post.station = Station::Passenger);
                relieved.push(id);
            }
            for &id in &who {
                let character = self.character_mut(id);
                let stays_stock = character.is_aboard(ship) && character.is_stock_crew();
                let stock = stays_stock || matches!(recruit, Recruit::Stock(_));
                character.post = Some(Post { ship, station, gun: gun.map(str::to_owned), stock });
                self.ship(ship).fight().into_iter().for_each(|fight| self.enter(fight, id));
            }
            posted.extend(who);
        }
        Ok((posted, relieved))
    }

    /// `TIE 3` gets `TIE pilot 3`, so that a squadron's pilots are a group too.
    fn enlist(
        &mut self,
        ship: ShipId,
        kind: &Entry<Profile>,
        station: Station,
    ) -> Result<CharacterId, Refusal> {
        let id = CharacterId(self.mint());
        let Ship { name, group, side, role, home, .. } = self.ship(ship);
        let titles =
            iter::once(station.to_string()).chain((2..).map(|nth| format!("{station} #{nth}")));
        let mut names = titles.map(|title| match group {
            Some(Group { name, number }) => {
                let name = format!("{name} {title}");
                (format!("{name} {number}"), Some(Group { name, number: *number }))
            }
            None => (format!("{name} {title}"), None),
        });
        let (holders, ships) = self.seat().name_holders();
        let is_free = |name: &str| {
            !is_exact(name, holders.iter().copied()) && !is_exact(name, ships.iter().copied())
        };
        let (name, group) = names.find(|(name, _)| is_free(name)).expect("the numbers never end");
        let character = Character::new(id, name, &kind.name, *home, kind.value.sheet.clone());
        self.enrol(Character { group, side: side.clone(), role: *role, ..character }).map(|()| id)
    }
}
