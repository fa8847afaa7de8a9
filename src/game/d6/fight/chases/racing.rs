//! A round of a chase: the race, then ramming, then the rolls to keep from crashing.

use itertools::Itertools;

use crate::{
    game::{
        Event, Loss, Rolled,
        d6::ships::{Bearing, Impact, ShipEvent, ShipRefusal},
        state::*,
        table::Table,
    },
    rules::{
        d6::{Defence, Distance, Range, Reaction, hazard},
        dice::{Difficulty, Pool, Roll},
    },
};

impl Table<'_> {
    /// Whoever crashes has yet to resist the damage.
    pub(in crate::game::d6::fight) fn run_chase(
        &mut self,
        moves: &[Deed],
        fight: FightId,
    ) -> Vec<Blow> {
        let Some(mut chase) = self.fight(fight).chase.clone() else { return Vec::new() };
        let can_run = |runner| self.campaign.driver(runner, fight).is_some();
        let stopped = chase.chasers.extract_if(.., |&mut (chaser, _)| !can_run(chaser));
        let stopped =
            stopped.filter_map(|(chaser, _)| self.campaign.runner_name(chaser)).collect_vec();
        let is_caught = !can_run(chase.quarry) && !chase.chasers.is_empty();
        if !stopped.is_empty() {
            self.tell_ship(ShipEvent::DroppedOut(stopped));
        }
        let mut blows = Vec::new();
        if is_caught {
            chase.ending = Some(Ending::Caught);
        } else if !chase.chasers.is_empty() {
            let runners = chase.runners().collect_vec();
            self.gain_ground(&mut chase, moves, fight);
            let crashed = self.crashes(&chase, &runners, moves, fight, &mut blows);
            chase.chasers.retain(|(chaser, _)| !crashed.contains(chaser));
            let has_caught_up = chase.chasers.iter().any(|&(_, range)| range == Range::PointBlank);
            chase.ending = crashed
                .contains(&chase.quarry)
                .then_some(Ending::Crashed)
                .or(has_caught_up.then_some(Ending::Caught));
        }
        chase.ending = chase.ending.or(chase.chasers.is_empty().then_some(Ending::Escaped));
        let nearest = chase.chasers.iter().map(|&(_, range)| range).min();
        let fight = self.fight_mut(fight);
        (fight.range, fight.chase) = (nearest.map_or(fight.range, Distance::Band), Some(chase));
        blows
    }

    /// A vehicle can be drawn alongside, but never caught.
    fn gain_ground(&mut self, chase: &mut Chase, moves: &[Deed], fight: FightId) {
        let nearest = if chase.quarry.ship().is_some() { Range::Short } else { Range::PointBlank };
        let contests =
            chase.chasers.iter().map(|&(chaser, _)| [chaser, chase.quarry]).collect_vec();
        let (speeds, shifts) = self.race(&contests, moves, fight);
        let ranges = chase
            .chasers
            .iter()
            .zip(shifts)
            .map(|(&(_, range), shift)| shift.applied_to(range, nearest))
            .collect_vec();
        let changes = self.campaign.chase_bearings(chase).into_iter().zip(&ranges);
        self.tell_of_speed(
            changes.map(|(was, &now)| Bearing { now, ..was }).collect(),
            speeds,
            Vec::new(),
        );
        chase.chasers = chase
            .chasers
            .iter()
            .zip(ranges)
            .filter_map(|(&(chaser, _), range)| Some((chaser, range?)))
            .collect();
    }

    /// A ramming roll adds to the terrain's difficulty, or on open ground is the difficulty.
    fn crashes(
        &mut self,
        chase: &Chase,
        runners: &[Runner],
        moves: &[Deed],
        fight: FightId,
        blows: &mut Vec<Blow>,
    ) -> Vec<Runner> {
        let drivers = runners
            .iter()
            .filter_map(|&runner| Some((runner, self.campaign.driver(runner, fight)?.id)))
            .collect_vec();
        let deed = |actor, stunt| {
            moves.iter().find(|deed| deed.actor == actor && deed.act == Act::Stunt(stunt))
        };
        let mut rams = Vec::new();
        for &(runner, driver) in &drivers {
            let Some(deed) = deed(driver, Stunt::Ram) else { continue };
            let Some(victim) = self.campaign.rammed_by(chase, runner) else {
                self.tell(Event::DeedLost {
                    who: self.character(driver).public_name(),
                    why: Loss::Ship(ShipRefusal::CannotRam),
                });
                continue;
            };
            let roll = self.roll_deed(deed);
            rams.push((victim, roll.total()));
            let [who, target] =
                [runner, victim].map(|one| self.campaign.runner_name(one).unwrap_or_default());
            let rolled = Rolled { who, ..self.rolled(driver, roll) };
            self.tell_ship(ShipEvent::Rammed { rolled, target });
        }
        let mut crashed = Vec::new();
        for (runner, driver) in drivers {
            let rams = rams.iter().filter(|(victim, _)| *victim == runner).map(|&(_, total)| total);
            let terrain = chase.terrain.clone().unwrap_or(Difficulty::NONE);
            let difficulty = rams.fold(terrain, |sum, ram| sum.plus(ram, "ramming"));
            let mut roll = match (deed(driver, Stunt::Terrain), runner) {
                (Some(deed), _) => self.roll_deed(deed),
                (None, Runner::Driving(ship)) if !difficulty.parts.is_empty() => {
                    self.swerve(driver, ship)
                }
                _ => continue,
            };
            self.improve(driver, &mut roll, difficulty.total(), Kind::Round);
            let crashes = !roll.reaches(difficulty.total());
            let (who, rolled) =
                (self.campaign.runner_name(runner).unwrap_or_default(), self.rolled(driver, roll));
            self.tell_ship(ShipEvent::Swerved { who, rolled, difficulty });
            if crashes {
                blows.extend(self.crash(runner, chase.kph_of(runner)));
                crashed.push(runner);
            }
        }
        crashed
    }

    /// With no terrain roll declared, holding the road is a reaction.
    fn swerve(&mut self, driver: CharacterId, ship: ShipId) -> Roll {
        let defence = Defence::Evade(self.craft(ship).drive);
        let roll = self
            .roll_skill(driver, self.craft(ship).piloted(self.sheet(driver).defence_pool(defence)));
        self.sheet_mut(driver).react(Reaction::new(0, defence, roll.total()));
        roll
    }

    /// The vehicle and everyone in it take the collision's damage.
    fn crash(&mut self, runner: Runner, kph: u32) -> Vec<Blow> {
        let Some(code) = hazard::collision(kph.into()) else { return Vec::new() };
        let pool = Pool::new(&format!("collision at {kph} kph"), code);
        let victims = match runner {
            Runner::Afoot(id) | Runner::Riding { rider: id, .. } => vec![id],
            Runner::Driving(ship) => self.living_aboard(ship),
        };
        let mut blows = victims.into_iter().map(|id| self.blow_on(id, pool.clone())).collect_vec();
        if let Runner::Driving(ship) = runner {
            let damage = Rolled { veiled: false, ..self.roll_ship(ship, "damage", pool) };
            blows.extend(self.withstand(ship, damage, Impact::default()));
        }
        blows
    }
}
