//! Chases on foot, on beasts and in vehicles: a declared fight with a race in its speed segment.

mod racing;
mod starting;

use crate::game::{d6::ships::Bearing, state::*};

impl Campaign {
    fn runner_name(&self, runner: Runner) -> Option<String> {
        match runner {
            Runner::Afoot(id) | Runner::Riding { rider: id, .. } => {
                self.character(id).map(Character::public_name)
            }
            Runner::Driving(id) => self.ship(id).map(|ship| ship.name.clone()),
        }
    }

    pub(super) fn chase_bearings(&self, chase: &Chase) -> Vec<Bearing> {
        let bearing = |&(chaser, range)| {
            let (from, to) = (self.runner_name(chase.quarry)?, self.runner_name(chaser)?);
            Some(Bearing { from, to, was: Some(range), now: Some(range) })
        };
        chase.chasers.iter().filter_map(bearing).collect()
    }
}
