//! `/ship jump`: plotting a trip, getting away in haste, and mishaps.

use itertools::Itertools;

use super::{JumpOrder, Misjump, Peril, ShipEvent, ShipRefusal};
use crate::{
    catalog::names::{self, Miss, Word},
    game::{
        Event, Refusal,
        d6::figures,
        limits::{HOURS, within},
        reading,
        state::*,
        table::{Outcome, Table},
    },
    rules::{
        d6::{
            DifficultyLevel, Injury, Skill,
            ship::{
                System,
                astrogation::{HASTY_ENTRY, Mishap, Route, Star, Trip},
            },
        },
        dice::{DieCode, Difficulty, Pool, Roll},
    },
};

impl Table<'_> {
    pub fn jump(&mut self, order: &JumpOrder) -> Outcome {
        let (actor, ship) = self.one_hand(Some(&order.ship), &order.turn)?;
        self.craft(ship)
            .may_jump()
            .map_err(|why| ShipRefusal::Hindered(self.ship_name(ship), why))?;
        let trip = Trip {
            hasty: order.hasty || self.is_engaged(ship),
            instinctive: self.sheet(actor).spirit.has_instinct,
            ..plot(self.ship(ship), order)?
        };
        let jump = Jump { trip, modifier: figures::modifier(order.modifier.as_deref())? };
        self.undertake(actor, ship, Task::Jump(Box::new(jump)), &order.turn)
    }

    /// One roll to get away, and if that is made, another for the trip.
    pub(super) fn enter_hastily(
        &mut self,
        actor: CharacterId,
        ship: ShipId,
        jump: &Jump,
        mut roll: Roll,
        kind: Kind,
    ) -> Vec<Blow> {
        self.improve(actor, &mut roll, HASTY_ENTRY, kind);
        let (enters, pool) = (roll.reaches(HASTY_ENTRY), roll.pool.clone());
        let retry = (!enters && kind == Kind::Round).then(|| (actor, jump.clone()));
        let event = ShipEvent::HastyEntry {
            ship: self.ship_name(ship),
            rolled: self.rolled_aboard(actor, ship, roll),
            difficulty: Difficulty::new(HASTY_ENTRY, ""),
            will_retry: retry.is_some(),
        };
        self.tell_ship(event);
        self.ship_mut(ship).sortie.iter_mut().for_each(|sortie| sortie.jump.clone_from(&retry));
        if !enters {
            return Vec::new();
        }
        let roll = self.roll_skill(actor, pool);
        self.travel(
            actor,
            ship,
            &jump.trip,
            roll,
            if kind == Kind::Single { Kind::Volley } else { kind },
        )
    }

    pub fn give_up_jump(&mut self, astrogator: CharacterId) {
        if let Some(ship) =
            self.campaign.standing_jump(self.character(astrogator)).and_then(|act| act.ship())
        {
            self.ship_mut(ship).sortie.iter_mut().for_each(|sortie| sortie.jump = None);
        }
    }

    pub(super) fn travel(
        &mut self,
        actor: CharacterId,
        id: ShipId,
        trip: &Trip,
        mut roll: Roll,
        kind: Kind,
    ) -> Vec<Blow> {
        let difficulty = trip.difficulty(self.craft(id));
        self.sheet_mut(actor).spirit.has_instinct &= !trip.instinctive;
        self.improve(actor, &mut roll, difficulty.total(), kind);
        let mishap = (!roll.reaches(difficulty.total())).then(|| Box::new(self.misjump(id)));
        let outcome = mishap.as_ref().map(|one| (one.mishap, one.hit));

        let ship = self.ship_mut(id);
        ship.location =
            trip.to.clone().filter(|_| outcome.is_none_or(|(mishap, _)| mishap.arrives()));
        ship.jamming = None;
        ship.sortie.iter_mut().for_each(|sortie| sortie.exit = Some(Exit::Jumped));
        let (ship, rolled) = (self.ship_name(id), self.rolled_aboard(actor, id, roll));
        self.tell(Event::Ship(ShipEvent::Jumped {
            ship,
            trip: trip.clone(),
            rolled,
            difficulty,
            mishap,
        }));

        let Some((mishap, hit)) = outcome else { return Vec::new() };
        let blows = self.aftermath(id, hit);
        if mishap == Mishap::Collision && !self.craft(id).is_destroyed() {
            self.decompress(id);
        }
        blows
    }

    fn misjump(&mut self, id: ShipId) -> Misjump {
        let rolled = self.roll_ship_plainly(id, Pool::new("mishap", DieCode::dice(2)));
        let mishap = Mishap::of(rolled.roll.total());
        let days = (mishap == Mishap::Mynocks)
            .then(|| self.roll_ship_plainly(id, Pool::new("days", DieCode::dice(3))));
        let craft = self.craft_mut(id);
        craft.state.out.extend((mishap == Mishap::DamagingCutOut).then_some(System::Hyperdrive));
        Misjump { mishap, rolled, days, hit: craft.take_damage(mishap.damage()) }
    }

    /// Whoever is too slow into a suit passes out, and the best of the rest has one try for each.
    fn decompress(&mut self, ship: ShipId) {
        let breathing = self.living_aboard(ship).into_iter().filter(|&id| !self.sheet(id).is_droid);
        let mut slow = breathing.collect_vec();
        slow.retain(|&id| !self.survives(id, DifficultyLevel::Easy, Peril::Decompression, None));
        for &id in &slow {
            let Character { sheet, role, .. } = self.character_mut(id);
            sheet.d6_mut().suffer(Injury::Knockout, *role);
            self.recover_outside_fight(id);
        }
        let able = self.campaign.aboard(ship).filter(|one| one.sheet.d6().condition.can_act());
        let skill =
            |one: &&Character| one.sheet.d6().code(&Skill::SURVIVAL).unwrap_or_default().in_pips();
        if let Some(rescuer) = able.max_by_key(skill).map(|one| one.id) {
            slow.retain(|&id| {
                !self.survives(rescuer, DifficultyLevel::Moderate, Peril::Decompression, Some(id))
            });
        }
        self.doom(ship, &slow, Peril::Decompression);
    }
}

/// A `route` gives the standard time, and frees the trip from the gazetteer's systems.
fn plot(ship: &Ship, order: &JumpOrder) -> Result<Trip, Refusal> {
    let route = order.route.as_deref().map(route_hours).transpose()?;
    let place = |text: &String| match names::find("system", text, Star::words()) {
        Ok((name, star)) if route.is_none() || names::same(name, text) => {
            Ok((name.to_owned(), Some(star)))
        }
        _ if route.is_some() => reading::name(text).map(|name| (name, None)),
        Err(miss) if miss.why != Miss::Unknown => Err(miss.into()),
        _ => Err(ShipRefusal::UnknownSystem(text.clone()).into()),
    };
    let to = order.to.as_ref().map(place).transpose()?;
    let last_known = ship.location.as_ref().filter(|_| to.is_some());
    let uncharted = |name: &String| {
        ShipRefusal::Uncharted { ship: ship.name.clone(), place: name.clone() }.into()
    };
    let from = order
        .from
        .as_ref()
        .map(place)
        .or(last_known.map(|name| place(name).map_err(|_| uncharted(name))))
        .transpose()?;
    let standard = match (route, &from, &to) {
        (_, Some((from, _)), Some((to, _))) if from == to => {
            return Err(ShipRefusal::AlreadyThere(to.clone()).into());
        }
        (None, Some((_, Some(from))), Some((_, Some(to)))) => from.hours_to(*to),
        (None, Some(_), None) => return Err(ShipRefusal::NoDestination.into()),
        _ => route,
    };
    let (hours, detour) =
        (within("hours", order.hours, HOURS)?, within("detour", order.detour, HOURS)?);
    if standard.is_none() && hours.or(detour).is_some() {
        return Err(ShipRefusal::NoStandardTime.into());
    }
    Ok(Trip {
        from: from.map(|(name, _)| name),
        to: to.map(|(name, _)| name),
        standard_hours: standard
            .map(|hours| ship.craft.hours_for(hours + detour.unwrap_or_default())),
        hours,
        ..Trip::default()
    })
}

/// A kind of route, or the GM's own figure in hours.
fn route_hours(text: &str) -> Result<u32, Refusal> {
    let figure = text.trim().trim_end_matches(char::is_alphabetic).trim_end();
    let unit = text.trim()[figure.len()..].trim().to_lowercase();
    match figure
        .parse()
        .ok()
        .filter(|_| ["", "h", "hr", "hrs", "hour", "hours"].contains(&unit.as_str()))
    {
        Some(hours) => within("route", Some(hours), HOURS).map(Option::unwrap_or_default),
        None => {
            reading::word::<Route>("route", &text.to_lowercase().replace("travelled", "traveled"))
                .map(Route::hours)
        }
    }
}
