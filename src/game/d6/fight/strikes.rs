//! An attack on one target takes effect: it hits or misses, and a hit rolls its damage.

use std::mem;

use super::steps::Scene;
use crate::{
    game::{Event, Strike, state::*, table::Table},
    rules::{
        d6::{Attack, Harm, Reaction, Scale, Skill, Trait},
        dice::{Difficulty, Pool, Roll},
    },
};

impl Table<'_> {
    pub(super) fn strike(
        &mut self,
        attempt: &Attempt,
        target: CharacterId,
        attack: &Attack,
        scene: Scene,
    ) -> Vec<Step> {
        let (deed @ &Deed { actor, segment, .. }, mut roll) = (&attempt.deed, attempt.roll.clone());
        let dodge = self.sheet(target).reaction_to(&attack.weapon, segment);
        let more = self.roll_for_scale(
            dodge.map(|dodge| (target, dodge)),
            attack,
            self.sheet(target).scale,
        );

        // Each side's Skill Points may call for more from the other.
        let difficulty = loop {
            let difficulty = attack.difficulty_in(segment, self.sheet(target));
            let difficulty = difficulty.plus(more.as_ref().map_or(0, Roll::total), "scale");
            self.improve(actor, &mut roll, difficulty.total(), scene.kind());
            let margin = roll.total() - difficulty.total();
            let dodge = self.sheet(target).reaction_to(&attack.weapon, segment);
            if !roll.was_made() || !self.improve_reaction(target, dodge, margin + 1, scene.kind()) {
                break difficulty;
            }
        };
        let defences = more.map(|more| (self.rolled(target, more), None)).into_iter().collect();
        let target_name = self.name(target);
        let strike = Strike {
            defences,
            ..self.strike_of(deed, attack, roll.clone(), target_name, difficulty)
        };
        if self.tell_of_strike(strike) {
            if attack.weapon.has(Trait::Touch) {
                self.sheet_mut(actor).turn.has_touched = true;
                return Vec::new();
            }
            let damage = self.damage_pool(deed, attack, self.sheet(target).scale);
            let blow = self.hit(actor, deed.act.ship(), target, damage, Some(attack));
            return vec![self.landing(blow, attack, segment)];
        }
        if attack.is_cut_short(roll.total(), segment, self.sheet(target)) {
            return self.cut(target, attempt, attack);
        }
        if roll.was_made() && attack.weapon.is_blaster() {
            self.reflect(target, attempt, attack, scene)
        } else {
            Vec::new()
        }
    }

    /// A ship's shot goes under the ship's name, with a gunner who has a name of their own.
    pub(super) fn strike_of(
        &mut self,
        deed: &Deed,
        attack: &Attack,
        roll: Roll,
        target: String,
        difficulty: Difficulty,
    ) -> Strike {
        let hit = roll.reaches(difficulty.total());
        let (mut rolled, mut weapon) = (self.rolled(deed.actor, roll), attack.weapon_name.clone());
        if let Some(ship) = deed.act.ship() {
            let gunner = mem::replace(&mut rolled.who, self.ship_name(ship));
            if !self.character(deed.actor).is_stock_crew() {
                weapon = format!("{gunner}, {weapon}");
            }
        }
        Strike {
            rolled,
            target,
            weapon,
            on_stun: attack.on_stun,
            difficulty,
            hit,
            defences: Vec::new(),
        }
    }

    /// Whether it hit.
    pub(super) fn tell_of_strike(&mut self, strike: Strike) -> bool {
        let hit = strike.hit;
        self.tell(Event::Struck(strike));
        hit
    }

    pub fn damage_pool(&self, deed: &Deed, attack: &Attack, target: Scale) -> Pool {
        let Attack { weapon_name, weapon, range, .. } = attack;
        let pool = match deed.act.ship().and_then(|ship| self.craft(ship).gun(weapon_name)) {
            Some(gun) => gun.damage_pool(*range),
            None => self.sheet(deed.actor).damage(weapon_name, weapon),
        };
        pool.plus(weapon.scale.lead_over(target), "scale")
    }

    /// With no `attack`, it is a lightsaber's plain cut.
    pub(super) fn hit(
        &mut self,
        actor: CharacterId,
        ship: Option<ShipId>,
        victim: CharacterId,
        damage: Pool,
        attack: Option<&Attack>,
    ) -> Blow {
        let (on_stun, scale) =
            attack.map(|one| (one.on_stun, one.weapon.scale)).unwrap_or_default();
        let harm =
            Harm { damage: self.roll_with(actor, ship, None, "damage", damage), on_stun, scale };
        Blow { victim, harm, veiled: self.is_veiled(actor) }
    }

    pub(super) fn landing(&self, blow: Blow, attack: &Attack, segment: u8) -> Step {
        let may_absorb =
            attack.weapon.is_blaster() && self.sheet(blow.victim).code(&Skill::CONTROL).is_some();
        if may_absorb { Step::Absorb(blow, segment) } else { Step::Resist(blow) }
    }

    /// The dice that a reaction earns against a weapon larger than the one it was rolled for.
    pub(super) fn roll_for_scale(
        &mut self,
        reaction: Option<(CharacterId, Reaction)>,
        attack: &Attack,
        own: Scale,
    ) -> Option<Roll> {
        let (id, reaction) = reaction?;
        let lead = attack.weapon.scale.lead_over(reaction.scale.max(own));
        lead.can_be_rolled().then(|| self.roll_plainly(id, "scale", lead))
    }

    /// Offers a Skill Point on a reaction that is `gap` short, or spends one. Whether it spent one.
    pub(super) fn improve_reaction(
        &mut self,
        id: CharacterId,
        reaction: Option<Reaction>,
        gap: i32,
        kind: Kind,
    ) -> bool {
        let Some(reaction) = reaction else { return false };
        let die = self.skill_point_for(
            id,
            &reaction.defence.skill().name,
            reaction.bought.0.into(),
            gap,
            kind,
        );
        die.inspect(|&die| self.sheet_mut(id).improve_reaction(reaction, die)).is_some()
    }
}
