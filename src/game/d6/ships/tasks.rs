//! A crew's tasks: an action in the ship's fight, or else done at once.

use crate::{
    game::{
        TurnOptions,
        limits::{ACTIONS, within},
        state::*,
        table::{Outcome, Table},
    },
    rules::dice::Roll,
};

impl Table<'_> {
    /// Whether it is in a fight that has anyone left to threaten it.
    pub(super) fn is_engaged(&self, id: ShipId) -> bool {
        let ship = self.ship(id);
        let fight = ship.fight().filter(|_| ship.is_in_action());
        fight.is_some_and(|fight| !self.campaign.is_decided(self.fight(fight)))
    }

    pub(super) fn undertake(
        &mut self,
        actor: CharacterId,
        ship: ShipId,
        task: Task,
        turn: &TurnOptions,
    ) -> Outcome {
        if let Some(fight) = self.ship(ship).fight().filter(|_| self.is_engaged(ship)) {
            self.require_here(ship)?;
            self.enter(fight, actor);
            return self.commit(
                fight,
                vec![Intent { actor, acts: vec![Act::Aboard { ship, task }] }],
                turn,
            );
        }
        self.require_able(actor)?;
        self.campaign.obstacle_to_task(self.ship(ship), &task)?;
        let mut sheet = self.sheet(actor).clone();
        sheet.turn.actions = within("actions", turn.actions, ACTIONS)?.or(sheet.turn.actions);
        let Some(pool) = task.pool(&sheet, self.craft(ship)) else { return Ok(()) };
        let roll = self.roll_skill(actor, pool);
        let blows = self.carry_out(actor, ship, &task, roll, Kind::Single);
        self.take_blows(&blows);
        Ok(())
    }

    /// Whoever is hit as a result has yet to resist.
    pub fn carry_out(
        &mut self,
        actor: CharacterId,
        ship: ShipId,
        task: &Task,
        roll: Roll,
        kind: Kind,
    ) -> Vec<Blow> {
        match task {
            Task::Jump(jump) if self.is_engaged(ship) => {
                return self.enter_hastily(actor, ship, jump, roll, kind);
            }
            Task::Jump(jump) => return self.travel(actor, ship, &jump.trip, roll, kind),
            Task::Deionize => self.deionize(actor, ship, roll, kind),
            Task::Scan { difficulty, .. } => {
                self.read_sensors(actor, ship, roll, difficulty.clone(), kind)
            }
            Task::Jam => self.start_jamming(actor, ship, roll),
            Task::Steer { .. } => {}
        }
        Vec::new()
    }
}
