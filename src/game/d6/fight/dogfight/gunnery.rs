//! An attack on a ship takes effect: it misses, damages, or takes hold.

use crate::{
    game::{
        Rolled, Strike,
        d6::{
            fight::steps::Scene,
            ships::{Impact, ShipEvent, ship_ids},
        },
        state::*,
        table::Table,
    },
    rules::{
        d6::{Attack, Trait, ship::Stance},
        dice::{Pool, Roll},
    },
};

impl Table<'_> {
    pub(in crate::game::d6::fight) fn strike_ship(
        &mut self,
        attempt: &Attempt,
        target: ShipId,
        attack: &Attack,
        shielding: Option<&Shielding>,
        scene: Scene,
    ) -> Vec<Step> {
        let (deed @ &Deed { actor, segment, .. }, mut roll) = (&attempt.deed, attempt.roll.clone());
        let scale = self.craft(target).scale;
        let evasion = |table: &Self| {
            table.campaign.evasion(target, attack, segment).filter(|_| attack.weapon.is_ranged())
        };
        let more = self.roll_for_scale(evasion(self), attack, scale);
        let is_outrunning =
            attack.weapon.has(Trait::Missile) && self.craft(target).may_move().is_ok();
        let speed = is_outrunning.then(|| self.roll_own_speed(target));
        // Each side's Skill Points may call for more from the other.
        let difficulty = loop {
            let difficulty = evasion(self)
                .into_iter()
                .fold(attack.difficulty.clone(), |sum, (_, evasion)| evasion.added_to(sum))
                .plus(more.as_ref().map_or(0, Roll::total), "scale")
                .plus(speed.as_ref().map_or(0, |speed| speed.roll.total()), "speed");
            self.improve(actor, &mut roll, difficulty.total(), scene.kind());
            let gap = roll.total() + 1 - difficulty.total();
            let evader = evasion(self).filter(|_| roll.was_made());
            if !evader.is_some_and(|(pilot, evasion)| {
                self.improve_reaction(pilot, Some(evasion), gap, scene.kind())
            }) {
                break difficulty;
            }
        };
        let shields = shielding
            .map(|one| (self.rolled_by(target, one.roll.clone()), Some(one.difficulty.clone())));
        let others = more.map(|more| self.rolled_by(target, more)).into_iter().chain(speed);
        let defences = others.map(|rolled| (rolled, None)).chain(shields).collect();
        let strike = Strike {
            defences,
            ..self.strike_of(deed, attack, roll, self.ship_name(target), difficulty)
        };
        if !self.tell_of_strike(strike) {
            return Vec::new();
        }

        let pool = self.damage_pool(deed, attack, scale);
        if let Some(holder) = deed.act.ship().filter(|_| attack.weapon.has(Trait::Tractor)) {
            self.tug(holder, target, pool, false);
            return Vec::new();
        }
        let damage = self.roll_with(actor, deed.act.ship(), None, "damage", pool);
        let impact = Impact {
            scale: attack.weapon.scale,
            shielded: shielding.is_some_and(|one| one.roll.reaches(one.difficulty.total())),
            ion: attack.weapon.has(Trait::Ion),
        };
        let damage = self.rolled(actor, damage);
        self.withstand(target, damage, impact).into_iter().map(Step::Resist).collect()
    }

    /// Not a skill use, so no pilot has a part in it.
    fn roll_own_speed(&mut self, ship: ShipId) -> Rolled {
        let craft = self.craft(ship);
        let pool = craft.speed_pool(None, false);
        self.roll_ship(
            ship,
            "speed",
            if craft.may_move().is_ok() { pool } else { pool.emptied("disabled") },
        )
    }

    /// A tractor beam against its target's speed. A tie holds.
    fn tug(&mut self, holder: ShipId, target: ShipId, strength: Pool, again: bool) {
        let (beam, speed) =
            (self.roll_ship(holder, "damage", strength.clone()), self.roll_own_speed(target));
        let held = beam.roll.reaches(speed.roll.total());
        if let Some(sortie) = self.ship_mut(target).sortie.as_mut().filter(|_| held || again) {
            sortie.held_by = held.then_some((holder, strength));
        }
        self.tell_ship(ShipEvent::Tractor { beam, speed, held, again });
    }

    /// A held ship that flees spends the speed segment trying to break free.
    pub(super) fn strain_against_tractors(&mut self, fight: FightId) {
        for id in ship_ids(self.campaign.ships_in(fight)) {
            let ship = self.ship(id);
            let Some(Sortie { stance, held_by: Some((holder, strength)), .. }) =
                ship.sortie.clone()
            else {
                continue;
            };
            if self.campaign.holder_of(ship).is_none() {
                self.ship_mut(id).sortie.iter_mut().for_each(|sortie| sortie.held_by = None);
            } else if stance == Some(Stance::Flee) && self.can_fly(ship) {
                self.tug(holder, id, strength, true);
            }
        }
    }
}
