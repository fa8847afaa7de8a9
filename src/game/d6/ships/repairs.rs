//! `/ship repair`: the three tries over days, and in a fight the clearing of ionization.

use itertools::Itertools;

use super::{RepairOrder, ShipEvent, ShipRefusal};
use crate::{
    game::{
        Event, Refusal,
        d6::figures,
        seat::{Members, ids},
        state::*,
        table::{Outcome, Table},
    },
    rules::{
        d6::ship::Repair,
        dice::{Difficulty, Roll},
    },
};

impl Table<'_> {
    /// Of several workers, only the highest roll counts.
    pub fn repair(&mut self, order: &RepairOrder) -> Outcome {
        let (seat, modifier) = (self.seat(), figures::modifier(order.modifier.as_deref())?);
        let ship = seat.one_ship(&order.ship)?;
        let actor =
            order.turn.actor.as_deref().or(seat.active().is_err().then_some(ship.name.as_str()));
        let workers = seat.controlled_or_crew(actor, Members::Able)?;
        workers.iter().try_for_each(|one| self.may_work_on(ship, one))?;
        let (id, name, workers) = (ship.id, ship.name.clone(), ids(workers));
        if self.is_engaged(id) {
            if self.craft(id).state.ionization() == 0 {
                return Err(ShipRefusal::UnderFire(name).into());
            }
            return self.undertake(workers[0], id, Task::Deionize, &order.turn);
        }
        workers.iter().try_for_each(|&one| self.require_able(one))?;

        let (names, day) = (self.names(&workers), self.campaign.settings.day);
        let attempt = self.craft(id).next_try(&names, day, order.facility);
        let attempt = attempt.map_err(|why| ShipRefusal::Repair(name.clone(), why))?;
        let difficulty = attempt.difficulty();
        let kind = if workers.len() == 1 { Kind::Single } else { Kind::Volley };
        let rolls = workers.iter().map(|&one| {
            let craft = self.craft(id);
            let pool = craft.repairing(self.sheet(one).pool(&craft.drive.repair_skill(), None));
            let mut roll = self.roll_skill(one, pool.plus(modifier, "modifier"));
            self.improve(one, &mut roll, difficulty.total(), kind);
            self.rolled(one, roll)
        });
        let rolls = rolls.collect_vec();
        let highest = rolls.iter().map(|rolled| rolled.roll.total()).max().unwrap_or_default();
        self.craft_mut(id).work(attempt, highest);
        let unfinished = self.craft(id).state.repair.clone();
        let event = ShipEvent::Repaired { ship: name, rolls, difficulty, unfinished };
        self.tell_to(self.witnesses_of(workers), Event::Ship(event));
        Ok(())
    }

    /// A failed try costs the owner, so only they, their crew and the GM may make one.
    pub fn may_work_on(&self, ship: &Ship, worker: &Character) -> Result<(), ShipRefusal> {
        match self.seat().require_command(ship) {
            Err(_) if worker.is_aboard(ship.id) => Ok(()),
            Err(_) if self.campaign.is_players_ship(ship) => {
                Err(ShipRefusal::NotAboard { who: worker.name.clone(), ship: ship.name.clone() })
            }
            other => other,
        }
    }

    pub fn require_able(&self, id: CharacterId) -> Outcome {
        let Character { name, sheet, .. } = self.character(id);
        if sheet.d6().condition.can_act() {
            Ok(())
        } else {
            Err(Refusal::Down(name.clone(), sheet.d6().condition))
        }
    }

    pub(super) fn deionize(
        &mut self,
        actor: CharacterId,
        ship: ShipId,
        mut roll: Roll,
        kind: Kind,
    ) {
        let difficulty = Difficulty::from(Repair::ION_DIFFICULTY);
        self.improve(actor, &mut roll, difficulty.total(), kind);
        let state = &mut self.craft_mut(ship).state;
        if roll.reaches(difficulty.total()) {
            state.negate_ionization();
        }
        let (left, rolled) = (state.ionization(), self.rolled(actor, roll));
        let event = ShipEvent::Deionized { ship: self.ship_name(ship), rolled, difficulty, left };
        self.tell_to(self.witnesses(actor), Event::Ship(event));
    }
}
