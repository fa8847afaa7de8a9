//! What stands in the way of an act with a ship. The same checks serve when it is declared and done.

use crate::{
    game::{d6::ships::ShipRefusal, state::*},
    rules::d6::{
        Range,
        ship::{Drive, Fitting, Gun, Hindrance, Shift, Stance},
    },
};

type Check = Result<(), ShipRefusal>;

fn hindered(ship: &Ship) -> impl Fn(Hindrance) -> ShipRefusal {
    |why| ShipRefusal::Hindered(ship.name.clone(), why)
}

impl Campaign {
    /// `declaring` is all that is being declared with `act`, or `None` when its moment has come.
    pub fn obstacle(&self, actor: &Character, act: &Act, declaring: Option<&[Act]>) -> Check {
        let Some(fight) = actor.fight.and_then(|id| self.fights.get(&id)) else { return Ok(()) };
        if matches!(act, Act::Attack { .. }) {
            self.require_open_air(actor, act)?;
        }
        let ship = act.ship().map(|id| self.crewed_by(id, actor)).transpose()?;
        let opponent = match act {
            // A course stands even if the ship that it was set for has gone.
            Act::Aboard { .. } if declaring.is_none() => None,
            _ => act.opponent().map(|id| self.in_action(id, actor.fight)).transpose()?,
        };
        let range = ship
            .zip(opponent)
            .map(|(ship, target)| range_between(fight, ship, target))
            .transpose()?;
        match (act, ship) {
            (Act::Attack { attack, .. }, Some(ship)) => {
                let gun = ship.craft.gun(&attack.weapon_name);
                let gun = gun
                    .ok_or_else(|| hindered(ship)(Hindrance::GunOut(attack.weapon_name.clone())))?;
                self.may_man(actor, ship, gun)?;
                let Some(new) = declaring else {
                    return ship.craft.may_fire(gun, 1, attack.range).map_err(hindered(ship));
                };
                let planned = self.aboard(ship.id).flat_map(|one| &one.plan.acts).chain(new);
                let shots = planned.filter(|act| act.gun() == Some(&gun.name)).count() as u32;
                let hoped = opponent
                    .zip(range)
                    .and_then(|(target, range)| self.hoped_range(ship, target, range, new));
                ship.craft
                    .may_fire(gun, shots, hoped.unwrap_or(attack.range))
                    .map_err(hindered(ship))
            }
            (Act::Aboard { task: Task::Steer { stance, .. }, .. }, Some(ship)) => {
                require_controls(actor, ship)?;
                if fight.mode == Mode::Free {
                    return Err(ShipRefusal::NeedsDeclared);
                } else if fight.is_chasing(ship.id) {
                    return Err(ShipRefusal::InChase(ship.name.clone()));
                }
                if *stance == Stance::Hold {
                    Ok(())
                } else {
                    ship.craft.may_move().map_err(hindered(ship))
                }
            }
            (Act::Aboard { task, .. }, Some(ship)) => {
                self.obstacle_to_task(ship, task)?;
                let what = match task {
                    Task::Jump(_) => "plotting a jump",
                    Task::Deionize => "clearing the ionization",
                    _ => return Ok(()),
                };
                declaring.map_or(Ok(()), |_| self.require_sole(actor, ship, act, what))
            }
            (Act::Stunt(stunt), _) => self.obstacle_to_stunt(actor, *stunt, declaring.is_some()),
            _ => Ok(()),
        }
    }

    /// A hull stands between those inside it and everyone else.
    fn require_open_air(&self, actor: &Character, act: &Act) -> Check {
        let hull = |one: &Character| {
            let ship =
                if one.is_stock_crew() { self.ship_of(one) } else { self.ship_flown_by(one) };
            ship.filter(|ship| {
                !ship.craft.fittings.contains(&Fitting::Open) && !ship.craft.is_destroyed()
            })
        };
        let enclosed = |one: &Character, ship: &Ship| {
            Err(ShipRefusal::Enclosed { who: one.public_name(), ship: ship.name.clone() })
        };
        let targets =
            act.subjects().into_iter().filter_map(|id| self.character(id)).collect::<Vec<_>>();
        let is_within = |ship: &Ship| act.gun().is_none() && actor.is_aboard(ship.id);
        if let Some((target, ship)) =
            targets.iter().find_map(|one| Some((one, hull(one).filter(|ship| !is_within(ship))?)))
        {
            return enclosed(target, ship);
        }
        match hull(actor).filter(|_| act.gun().is_none()) {
            Some(ship)
                if targets.is_empty() || targets.iter().any(|one| !one.is_aboard(ship.id)) =>
            {
                enclosed(actor, ship)
            }
            _ => Ok(()),
        }
    }

    pub fn obstacle_to_task(&self, ship: &Ship, task: &Task) -> Check {
        match task {
            Task::Jump(_) => {
                ship.craft.may_jump().map_err(hindered(ship)).and(self.require_free(ship))
            }
            Task::Scan { .. } | Task::Jam => ship.craft.may_scan().map_err(hindered(ship)),
            Task::Deionize if ship.craft.state.ionization() == 0 => {
                Err(ShipRefusal::NotIonized(ship.name.clone()))
            }
            Task::Deionize | Task::Steer { .. } => Ok(()),
        }
    }

    fn obstacle_to_stunt(&self, actor: &Character, stunt: Stunt, is_declaring: bool) -> Check {
        let who = || actor.name.clone();
        match (stunt, self.chase_of(actor)) {
            (Stunt::Push, Some((_, Runner::Afoot(_)))) => Err(ShipRefusal::NothingToPush(who())),
            (Stunt::Ram, Some((chase, runner))) => {
                self.rammed_by(chase, runner).map(drop).ok_or(ShipRefusal::CannotRam)
            }
            (_, Some(_)) => Ok(()),
            (Stunt::Push, None) => {
                let ship =
                    self.ship_flown_by(actor).ok_or_else(|| ShipRefusal::NoShip(Some(who())))?;
                self.crewed_by(ship.id, actor)?;
                require_controls(actor, ship)?;
                ship.craft.may_move().map_err(hindered(ship))?;
                if let Some(by) = self.holder_of(ship) {
                    return Err(ShipRefusal::NoPushInBeam(by.name.clone()));
                }
                if ship.craft.state.has_ionized_controls() {
                    return Err(ShipRefusal::Ionized(ship.name.clone()));
                }
                if is_declaring {
                    self.require_sole(actor, ship, &Act::Stunt(stunt), "pushing the speed")
                } else {
                    Ok(())
                }
            }
            (_, None) => Err(ShipRefusal::NotInChase(who())),
        }
    }

    /// The first vehicle alongside. Starships never crash so.
    pub(in crate::game::d6::fight) fn rammed_by(
        &self,
        chase: &Chase,
        runner: Runner,
    ) -> Option<Runner> {
        let is_vehicle = |runner: Runner| {
            runner
                .ship()
                .and_then(|id| self.ship(id))
                .is_some_and(|ship| ship.craft.drive != Drive::Starship)
        };
        let mut alongside =
            chase.rivals(runner).filter(|&(_, range)| range <= Range::Short && is_vehicle(runner));
        alongside.find(|&(rival, _)| is_vehicle(rival)).map(|(rival, _)| rival)
    }

    /// For what only one of a crew can do in a round.
    fn require_sole(&self, actor: &Character, ship: &Ship, act: &Act, what: &'static str) -> Check {
        let does_it = |one: &&Character| {
            self.acts_of(one).iter().any(|theirs| *theirs != Act::Nothing && act.replaces(theirs))
        };
        match self.crew(ship).filter(|one| one.id != actor.id).find(does_it) {
            Some(other) => Err(ShipRefusal::AlreadyDoing { who: other.public_name(), what }),
            None => Ok(()),
        }
    }

    fn require_free(&self, ship: &Ship) -> Check {
        self.holder_of(ship).map_or(Ok(()), |by| {
            Err(ShipRefusal::Held { ship: ship.name.clone(), by: by.name.clone() })
        })
    }

    pub(super) fn in_action(
        &self,
        id: ShipId,
        fight: Option<FightId>,
    ) -> Result<&Ship, ShipRefusal> {
        let ship = self.ship(id).ok_or(ShipRefusal::Gone(None))?;
        match ship {
            _ if ship.craft.is_destroyed() => Err(hindered(ship)(Hindrance::Destroyed)),
            _ if ship.fight() != fight => Err(ShipRefusal::NotInFight(ship.name.clone())),
            _ if ship.exit().is_some() => Err(ShipRefusal::Gone(Some(ship.name.clone()))),
            _ => Ok(ship),
        }
    }

    fn crewed_by(&self, id: ShipId, actor: &Character) -> Result<&Ship, ShipRefusal> {
        let ship = self.in_action(id, actor.fight)?;
        let ashore = || ShipRefusal::NotAboard { who: actor.name.clone(), ship: ship.name.clone() };
        Some(ship).filter(|_| actor.is_aboard(id)).ok_or_else(ashore)
    }

    /// A gunner keeps to their own weapon. Any mount that is left over goes to whoever takes it first.
    pub(super) fn may_man(&self, actor: &Character, ship: &Ship, gun: &Gun) -> Check {
        let (who, name) = (actor.name.clone(), Some(gun.name.as_str()));
        let own_gun = |one: &'_ Character| one.post.as_ref().and_then(|post| post.gun.clone());
        match own_gun(actor).filter(|own| ship.craft.gun(own).is_some()) {
            _ if !actor.station().is_some_and(|station| Station::FIRING.contains(&station)) => {
                return Err(ShipRefusal::NotAtGuns { who, ship: ship.name.clone() });
            }
            Some(own) if own != gun.name => return Err(ShipRefusal::OwnGun { who, gun: own }),
            Some(_) => return Ok(()),
            None => {}
        }
        let is_at_it = |one: &&Character| {
            own_gun(one).as_deref() == name
                || one.sheet.d6().turn.gun.as_deref() == name
                || one.plan.acts.iter().any(|act| act.gun() == name)
        };
        let mut others = self.crew(ship).filter(|one| one.id != actor.id).filter(is_at_it);
        // The cockpit gets only what the gunners leave over.
        let mounts: usize = ship.craft.guns.iter().map(|gun| gun.mounts as usize).sum();
        let last_gunner = self
            .manning(ship, &[Station::Gunner])
            .nth(mounts - 1)
            .filter(|_| actor.station() != Some(Station::Gunner));
        match others.nth(gun.mounts as usize - 1).or(last_gunner) {
            Some(other) => {
                Err(ShipRefusal::MannedBy { gun: gun.name.clone(), who: other.public_name() })
            }
            None => Ok(()),
        }
    }

    /// One step nearer, if either ship is closing.
    fn hoped_range(&self, ship: &Ship, target: &Ship, range: Range, new: &[Act]) -> Option<Range> {
        let stance = |act: &Act| match act {
            Act::Aboard { task: Task::Steer { stance, .. }, .. } => Some(*stance),
            _ => None,
        };
        let closes = |ship: &Ship, new: &[Act]| {
            let planned = self.manning(ship, Station::FLYING).flat_map(|one| &one.plan.acts);
            let standing = ship.sortie.as_ref().and_then(|sortie| sortie.stance);
            new.iter().chain(planned).find_map(stance).or(standing) == Some(Stance::Close)
        };
        let is_closing = closes(ship, new) || closes(target, &[]);
        Shift::Nearer.applied_to(range, self.nearest([ship, target])).filter(|_| is_closing)
    }

    /// Only a ship that cannot move lets another come to point-blank range.
    pub(super) fn nearest(&self, ships: [&Ship; 2]) -> Range {
        let is_still =
            |ship: &Ship| ship.craft.may_move().is_err() || self.holder_of(ship).is_some();
        if ships.into_iter().any(is_still) { Range::PointBlank } else { Range::Short }
    }
}

fn range_between(fight: &Fight, ship: &Ship, target: &Ship) -> Result<Range, ShipRefusal> {
    fight.range_between(ship.id, target.id).ok_or_else(|| {
        if ship.side == target.side {
            return ShipRefusal::Friendly(target.name.clone());
        }
        let has_met = fight.pairs.iter().any(|pair| pair.joins(ship.id, target.id));
        let (ship, target) = (ship.name.clone(), target.name.clone());
        if has_met {
            ShipRefusal::Outrun { ship, target }
        } else {
            ShipRefusal::OtherDogfight { ship, target }
        }
    })
}

fn require_controls(actor: &Character, ship: &Ship) -> Check {
    match actor.station() {
        Some(Station::Pilot | Station::Copilot) => Ok(()),
        _ => Err(ShipRefusal::NotAtControls { who: actor.name.clone(), ship: ship.name.clone() }),
    }
}
