//! Com-scan, and jamming it.

use super::{ShipEvent, ShipRefusal};
use crate::{
    game::{
        Event, Refusal, TurnOptions,
        d6::figures,
        state::*,
        table::{Outcome, Table},
    },
    rules::dice::{Difficulty, Roll},
};

impl Table<'_> {
    pub fn scan(
        &mut self,
        ship: Option<&str>,
        difficulty: Option<&str>,
        modifier: Option<&str>,
        turn: &TurnOptions,
    ) -> Outcome {
        let task = Task::Scan {
            difficulty: figures::difficulty(difficulty)?,
            modifier: figures::modifier(modifier)?,
        };
        let (actor, ship) = self.one_hand(ship, turn)?;
        self.undertake(actor, ship, task, turn)
    }

    pub fn jam(&mut self, ship: Option<&str>, off: bool, turn: &TurnOptions) -> Outcome {
        let (actor, ship) = self.one_hand(ship, turn)?;
        if !off {
            return self.undertake(actor, ship, Task::Jam, turn);
        }
        self.ship_mut(ship).jamming = None;
        self.tell_ship(ShipEvent::Jamming { ship: self.ship_name(ship), rolled: None });
        Ok(())
    }

    pub(super) fn one_hand(
        &self,
        ship: Option<&str>,
        turn: &TurnOptions,
    ) -> Result<(CharacterId, ShipId), Refusal> {
        match self.seat().hands(ship, turn.actor.as_deref(), Station::PLOTTING)?[..] {
            [(_, first), (_, second), ..] if first != second => {
                Err(ShipRefusal::NeedsOne(self.ship_name(first)).into())
            }
            [(first, _), _, ..] => Err(Refusal::NeedsOne(self.character(first).name.clone())),
            ref only => Ok(only[0]),
        }
    }

    /// The strongest jamming of another side counts: in the same fight, or else in the same channel.
    pub(super) fn read_sensors(
        &mut self,
        actor: CharacterId,
        id: ShipId,
        mut roll: Roll,
        difficulty: Option<Difficulty>,
        kind: Kind,
    ) {
        let ship = self.ship(id);
        let is_near = |other: &&Ship| {
            other.fight() == ship.fight() && (ship.sortie.is_some() || other.home == self.channel)
        };
        let jammers = self.campaign.fleet().filter(is_near).filter(|other| other.side != ship.side);
        let working =
            jammers.filter(|other| other.exit().is_none() && other.craft.may_scan().is_ok());
        let jamming = working.filter_map(|other| other.jamming).max().unwrap_or_default();
        let difficulty = difficulty.map(|difficulty| difficulty.plus(jamming, "jamming"));
        self.improve(actor, &mut roll, difficulty.as_ref().map_or(0, Difficulty::total), kind);
        let event = ShipEvent::Scanned { rolled: self.rolled(actor, roll), difficulty, jamming };
        self.tell_to(self.witnesses(actor), Event::Ship(event));
    }

    pub(super) fn start_jamming(&mut self, actor: CharacterId, ship: ShipId, roll: Roll) {
        self.involved.insert(actor);
        self.ship_mut(ship).jamming = Some(roll.total().max(0));
        self.tell_ship(ShipEvent::Jamming {
            ship: self.ship_name(ship),
            rolled: Some(self.rolled_by(ship, roll)),
        });
    }
}
