//! `/ship repair`: the three tries over days, and in a fight the clearing of ionization.

use itertools::Itertools;

use super::{RepairOrder, ShipEvent, ShipRefusal, finding, tasks};
use crate::engine::Outcome;
use crate::engine::view::{Members, ids};
use crate::games::d6::state::{Kind, Task};
use crate::games::d6::{Character, D6Event, D6Refusal, Ship, Tx, figures, rolling};
use crate::ids::{CharacterId, ShipId};
use crate::rules::d6::ship::Repair;
use crate::rules::dice::{Difficulty, Reason, Roll};

/// Of several workers, only the highest roll counts.
pub fn repair(tx: &mut Tx, order: &RepairOrder) -> Outcome {
    let (view, modifier) = (tx.view(), figures::modifier(order.modifier.as_deref())?);
    let ship = finding::one_ship(view, &order.ship)?;
    let actor =
        order.turn.actor.as_deref().or(view.active().is_err().then_some(ship.name.as_str()));
    let workers = finding::controlled_or_crew(view, actor, Members::Able)?;
    workers.iter().try_for_each(|one| may_work_on(tx, ship, one))?;
    let (id, name, workers) = (ship.id, ship.name.clone(), ids(workers));
    if tasks::is_engaged(tx, id) {
        if tx.craft(id).state.ionization() == 0 {
            return Err(ShipRefusal::UnderFire(name).into());
        }
        return tasks::undertake(tx, workers[0], id, Task::Deionize, &order.turn);
    }
    workers.iter().try_for_each(|&one| require_able(tx, one))?;

    let (names, day) = (tx.names(&workers), tx.campaign.settings.day);
    let attempt = tx.craft(id).next_try(&names, day, order.facility);
    let attempt = attempt.map_err(|why| ShipRefusal::Repair(name.clone(), why))?;
    let difficulty = attempt.difficulty();
    let kind = if workers.len() == 1 { Kind::Single } else { Kind::Volley };
    let rolls = workers.iter().map(|&one| {
        let craft = tx.craft(id);
        let pool = craft.repairing(tx.sheet(one).pool(&craft.drive.repair_skill(), None));
        let mut roll = rolling::roll_skill(tx, one, pool.plus(modifier, Reason::Modifier));
        rolling::improve(tx, one, &mut roll, difficulty.total(), kind);
        rolling::rolled(tx, one, roll)
    });
    let rolls = rolls.collect_vec();
    let highest = rolls.iter().map(|rolled| rolled.roll.total()).max().unwrap_or_default();
    tx.craft_mut(id).work(attempt, highest);
    let unfinished = tx.craft(id).state.repair.clone();
    let event = ShipEvent::Repaired { ship: name, rolls, difficulty, unfinished };
    tx.tell_to(tx.witnesses_of(workers), D6Event::Ship(event));
    Ok(())
}

/// A failed try costs the owner, so only they, their crew and the GM may make one.
pub fn may_work_on(tx: &Tx, ship: &Ship, worker: &Character) -> Result<(), ShipRefusal> {
    match finding::require_command(tx.view(), ship) {
        Err(_) if worker.is_aboard(ship.id) => Ok(()),
        Err(_) if tx.campaign.is_players_ship(ship) => {
            Err(ShipRefusal::NotAboard { who: worker.name.clone(), ship: ship.name.clone() })
        }
        other => other,
    }
}

pub fn require_able(tx: &Tx, id: CharacterId) -> Outcome {
    let Character { name, sheet, .. } = tx.character(id);
    if sheet.condition.can_act() {
        Ok(())
    } else {
        Err(D6Refusal::Down(name.clone(), sheet.condition).into())
    }
}

pub fn deionize(tx: &mut Tx, actor: CharacterId, ship: ShipId, mut roll: Roll, kind: Kind) {
    let difficulty = Difficulty::from(Repair::ION_DIFFICULTY);
    rolling::improve(tx, actor, &mut roll, difficulty.total(), kind);
    let state = &mut tx.craft_mut(ship).state;
    if roll.reaches(difficulty.total()) {
        state.negate_ionization();
    }
    let (left, rolled) = (state.ionization(), rolling::rolled(tx, actor, roll));
    let event = ShipEvent::Deionized { ship: tx.ship_name(ship), rolled, difficulty, left };
    tx.tell_to(tx.witnesses(actor), D6Event::Ship(event));
}
