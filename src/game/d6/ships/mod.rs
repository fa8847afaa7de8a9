//! Ships outside the steps of a fight: owning, crewing, damaging, flying and mending them.

mod action;
mod components;
mod crewing;
mod damage;
mod event;
mod finding;
mod hangar;
mod hyperspace;
mod refusal;
mod repairs;
mod sensors;
mod tasks;

pub use action::*;
pub use damage::Impact;
pub use event::*;
pub use finding::ship_ids;
pub use refusal::ShipRefusal;

use crate::game::{
    Event,
    table::{Outcome, Table},
};

impl Table<'_> {
    pub fn perform_for_ships(&mut self, action: &ShipAction) -> Outcome {
        use ShipAction::*;
        match action {
            Add(new) => self.add_ships(new),
            Set { ship, stats } => self.set_ship_stats(ship, stats),
            Rename { ship, name } => self.rename_ship(ship, name),
            Crew(change) => self.crew(change),
            Condition { ship, level } => self.set_ship_condition(ship, *level),
            Damage(damage) => self.damage_ships(damage),
            DamageComponent { ship, component } => {
                self.damage_named_component(ship, component.as_deref())
            }
            Judge { ship, doom, spare } => self.judge(ship.as_deref(), *doom, *spare),
            Remove { ship } => self.remove_ships(ship),

            StartDogfight { ships, range } => {
                self.start_dogfight(ships.as_deref(), range.as_deref())
            }
            Join { ship } => self.join_dogfight(ship.as_deref()),
            Leave { ship } => self.leave_dogfight(ship.as_deref()),
            SetRange { ship, target, range } => self.set_range(ship, target, range),
            Move(order) => self.steer(order),

            StartChase(terms) => self.start_chase(terms),
            Stunts { push, ram, turn } => self.declare_stunts(*push, *ram, turn),
            NextChase => self.next_in_chase(),
            EndChase => self.end_chase(),
        }
    }

    pub fn perform_ship_work(&mut self, work: &ShipWork) -> Outcome {
        match work {
            ShipWork::Fire(order) => self.fire(order),
            ShipWork::Jump(order) => self.jump(order),
            ShipWork::Repair(order) => self.repair(order),
            ShipWork::RepairComponent(order) => self.repair_component(order),
            ShipWork::Scan { ship, difficulty, modifier, turn } => {
                self.scan(ship.as_deref(), difficulty.as_deref(), modifier.as_deref(), turn)
            }
            ShipWork::Jam { ship, off, turn } => self.jam(ship.as_deref(), *off, turn),
        }
    }

    pub fn tell_ship(&mut self, event: ShipEvent) {
        self.tell(Event::Ship(event));
    }
}
