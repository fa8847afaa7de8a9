//! Which ships a user's words name, and which of the crew they speak for.

use itertools::{Either, Itertools};

use super::ShipRefusal;
use crate::{
    catalog::names::Miss,
    game::{
        Refusal, Seat,
        limits::MOST_NAMED,
        naming::{self, is_exact},
        seat::{Members, narrow},
        state::*,
    },
};

/// The entries of a list, which names either characters or ships.
pub type Listed<'a> = Either<Vec<Vec<&'a Character>>, Vec<Vec<&'a Ship>>>;

pub fn ship_ids<'a>(ships: impl IntoIterator<Item = &'a Ship>) -> Vec<ShipId> {
    ships.into_iter().map(|ship| ship.id).collect()
}

impl<'a> Seat<'a> {
    pub fn commands(self, ship: &Ship) -> bool {
        ship.owner == Some(self.caller.user) || self.is_gm()
    }

    pub fn require_command(self, ship: &Ship) -> Result<(), ShipRefusal> {
        if self.commands(ship) { Ok(()) } else { Err(ShipRefusal::NotYours(ship.name.clone())) }
    }

    /// Whether the caller commands it, or has a character aboard.
    pub fn serves_on(self, ship: &Ship) -> bool {
        self.commands(ship) || self.campaign.aboard(ship.id).any(|one| self.owns(one))
    }

    fn listed_ships(self, text: &str, members: Members) -> Result<Vec<Vec<&'a Ship>>, Refusal> {
        let mut entries = naming::listed(text, self.visible_ships())?;
        let here = self.fight().ok().map(|fight| fight.id);
        for entry in entries.iter_mut().filter(|_| members == Members::Able) {
            narrow(entry, |ship| self.is_ship_known_to_players(ship));
            narrow(entry, |ship| ship.fight() == here);
            narrow(entry, |ship| ship.exit().is_none() && !ship.craft.is_destroyed());
        }
        Ok(entries)
    }

    /// Every ship in a list such as `TIE 1-3, Slave I`, each once. Never empty.
    pub fn ships(self, text: &str, members: Members) -> Result<Vec<&'a Ship>, Refusal> {
        let named =
            self.listed_ships(text, members)?.concat().into_iter().unique_by(|ship| ship.id);
        let named = named.collect_vec();
        MOST_NAMED.check(named.len()).map(|()| named)
    }

    pub fn commanded(self, text: &str, members: Members) -> Result<Vec<ShipId>, Refusal> {
        let ships = self.ships(text, members)?;
        ships.iter().try_for_each(|ship| self.require_command(ship))?;
        Ok(ship_ids(ships))
    }

    pub fn one_ship(self, text: &str) -> Result<&'a Ship, Refusal> {
        let named = self.ships(text, Members::Able)?;
        match named[..] {
            [only] => Ok(only),
            _ => Err(ShipRefusal::NeedsOne(named[0].name.clone()).into()),
        }
    }

    /// The ship that the caller's own character is aboard.
    pub fn own_ship(self) -> Result<&'a Ship, ShipRefusal> {
        let character = self.active().map_err(|_| ShipRefusal::NoShip(None))?;
        self.campaign
            .ship_of(character)
            .ok_or_else(|| ShipRefusal::NoShip(Some(character.name.clone())))
    }

    /// Characters, unless the text is a ship's very name or fits only ships.
    pub fn characters_or_ships(self, text: &str) -> Result<Listed<'a>, Refusal> {
        self.either(text, Members::Able, is_exact(text, self.visible_ships()))
    }

    pub fn ships_or_characters(self, text: &str) -> Result<Listed<'a>, Refusal> {
        self.either(text, Members::Able, !is_exact(text, self.visible()))
    }

    fn either(
        self,
        text: &str,
        members: Members,
        ships_first: bool,
    ) -> Result<Listed<'a>, Refusal> {
        let mut tries = [
            self.listed(text, members).map(Either::Left),
            self.listed_ships(text, members).map(Either::Right),
        ];
        tries.rotate_left(ships_first.into());
        let is_far = |refusal: &Refusal| matches!(refusal, Refusal::NoMatch(miss) if miss.why == Miss::Unknown);
        match tries {
            [Ok(found), _] => Ok(found),
            [Err(Refusal::NoMatch(miss)), _] if miss.why == Miss::Ambiguous => Err(miss.into()),
            [_, Ok(found)] => Ok(found),
            [Err(first), Err(second)] => {
                Err(if is_far(&first) && !is_far(&second) { second } else { first })
            }
        }
    }

    /// As [`Self::controlled`], but a ship's name stands for those of its crew whom the caller plays.
    pub fn controlled_or_crew(
        self,
        text: Option<&str>,
        members: Members,
    ) -> Result<Vec<&'a Character>, Refusal> {
        let listed =
            text.map(|text| self.either(text, members, is_exact(text, self.visible_ships())));
        let Some(Either::Right(ships)) = listed.transpose()? else {
            return self.controlled(text, members);
        };
        let ships = ships.concat();
        let aboard = ships.iter().flat_map(|ship| self.campaign.aboard(ship.id));
        let mut crew =
            aboard.filter(|one| self.controls(one)).unique_by(|one| one.id).collect_vec();
        narrow(&mut crew, |one| !one.is_player() || self.owns(one));
        if crew.is_empty() { Err(self.nobody_on(ships[0]).into()) } else { Ok(crew) }
    }

    /// Who acts on each ship that an order is for: those named, or the caller's own character, or
    /// else the first whom the caller controls at one of `stations`.
    pub fn hands(
        self,
        ship: Option<&str>,
        actor: Option<&str>,
        stations: &'a [Station],
    ) -> Result<Vec<(CharacterId, ShipId)>, Refusal> {
        self.hands_where(ship, actor, stations, |_, _| true)
    }

    /// Among those whom the caller controls, it prefers one who `suits`.
    pub fn hands_where(
        self,
        ship: Option<&str>,
        actor: Option<&str>,
        stations: &'a [Station],
        suits: impl Fn(&Character, &Ship) -> bool,
    ) -> Result<Vec<(CharacterId, ShipId)>, Refusal> {
        let names_ships =
            |text: &&str| matches!(self.characters_or_ships(text), Ok(Either::Right(_)));
        let (ship, actor) = match actor.filter(names_ships) {
            Some(ships) => (Some(ships), None),
            None => (ship, actor),
        };
        let ships = match ship {
            Some(text) => Some(self.ships(text, Members::Able)?),
            None if actor.is_none() => Some(vec![self.own_ship()?]),
            None => None,
        };
        if let (Some(ships), None) = (&ships, actor) {
            let hands = ships.iter().filter_map(|ship| {
                let own = self.active().ok().filter(|one| one.is_aboard(ship.id));
                let mut crew = self
                    .campaign
                    .manning(ship, stations)
                    .filter(|one| self.controls(one))
                    .collect_vec();
                narrow(&mut crew, |one| suits(one, ship));
                narrow(&mut crew, |one| !one.is_player());
                narrow(&mut crew, |one| !one.plan.ready);
                Some((own.or(crew.first().copied())?.id, ship.id))
            });
            let hands = hands.collect_vec();
            return if hands.is_empty() { Err(self.nobody_on(ships[0]).into()) } else { Ok(hands) };
        }
        let with_ship = |one: &Character| match (self.campaign.ship_of(one), &ships) {
            (Some(own), None) => Ok((one.id, own.id)),
            (Some(own), Some(named)) if named.iter().any(|ship| ship.id == own.id) => {
                Ok((one.id, own.id))
            }
            (_, Some(named)) => {
                Err(ShipRefusal::NotAboard { who: one.name.clone(), ship: named[0].name.clone() }
                    .into())
            }
            (None, None) => Err(ShipRefusal::NoShip(Some(one.name.clone())).into()),
        };
        self.controlled(actor, Members::Able)?.into_iter().map(with_ship).collect()
    }

    fn nobody_on(self, ship: &Ship) -> ShipRefusal {
        let name = ship.name.clone();
        match (ship.craft.may_act(), self.active()) {
            (Err(why), _) if ship.craft.is_destroyed() => ShipRefusal::Hindered(name, why),
            _ if self.is_gm() => ShipRefusal::NoCrew(name),
            (_, Ok(own)) if self.campaign.is_players_ship(ship) => {
                ShipRefusal::NotAboard { who: own.name.clone(), ship: name }
            }
            _ => ShipRefusal::NotYours(name),
        }
    }
}
