//! What only a lightsaber does: cutting what it parries, reflecting bolts, and the duel variant.

use super::steps::Scene;
use crate::{
    game::{Event, Strike, state::*, table::Table},
    rules::{
        d6::{Attack, DuelEffect, Skill, Trait},
        dice::{Difficulty, Pool},
    },
};

impl Campaign {
    /// Where the variant is in use, two with lightsabers duel.
    pub(super) fn aim_at(
        &self,
        target: CharacterId,
        attack: &Attack,
        at_most: Option<DuelEffect>,
    ) -> Aim {
        let sheet = &self.characters[&target].sheet;
        let is_up = sheet.d6().condition.can_act();
        if self.settings.duels
            && is_up
            && attack.weapon.has(Trait::Lightsaber)
            && sheet.d6().gear.lightsaber().is_some()
        {
            Aim::Duel { target, at_most }
        } else {
            Aim::One { target, finishing: !is_up }
        }
    }
}

impl Table<'_> {
    /// A parried weapon is destroyed, and a parried brawler is wounded instead.
    pub(super) fn cut(
        &mut self,
        parrier: CharacterId,
        attempt: &Attempt,
        attack: &Attack,
    ) -> Vec<Step> {
        let attacker = attempt.deed.actor;
        let weapon = (!attack.weapon.is_brawling()).then(|| attack.weapon_name.clone());
        let event =
            Event::Cut { by: self.name(parrier), who: self.name(attacker), weapon: weapon.clone() };
        self.tell(event);
        match (weapon, self.lightsaber_damage(parrier)) {
            (Some(weapon), _) => self.sheet_mut(attacker).gear.remove(&weapon, 1),
            (None, Some(damage)) => {
                return vec![Step::Resist(self.hit(parrier, None, attacker, damage, false))];
            }
            (None, None) => {}
        }
        Vec::new()
    }

    /// The bolt goes as far as it came, and does what its blaster would have.
    pub(super) fn reflect(
        &mut self,
        jedi: CharacterId,
        attempt: &Attempt,
        attack: &Attack,
        scene: Scene,
    ) -> Vec<Step> {
        let Deed { actor: firer, segment, .. } = attempt.deed;
        let is_able = self.sheet(jedi).can_act_now();
        let Some(pool) = is_able.then(|| self.sheet_mut(jedi).take_reflection(segment)).flatten()
        else {
            return Vec::new();
        };
        let chosen = self.character(jedi).plan.reflect_at.and_then(|id| self.combatant(id, scene));
        let target = chosen.filter(|one| !one.hidden).map_or(firer, |one| one.id);
        let range = Difficulty { parts: attack.difficulty.parts[..1].to_vec() };
        let bolt = Attack { difficulty: range, ..attack.clone() };
        let roll = self.roll(jedi, &pool.name.clone(), pool);
        let (name, difficulty) =
            (self.name(target), bolt.difficulty_in(segment, self.sheet(target)));
        let strike = self.strike_of(
            &Deed { actor: jedi, ..attempt.deed.clone() },
            &bolt,
            roll,
            name,
            difficulty,
        );
        if self.tell_of_strike(Strike { weapon: "reflected bolt".to_owned(), ..strike }) {
            let damage = Pool::new("damage", attack.weapon.damage.code);
            let blow = self.hit(jedi, None, target, damage, attack.on_stun);
            return vec![self.landing(blow, attack, segment)];
        }
        Vec::new()
    }

    pub(super) fn duel(
        &mut self,
        attempt: &Attempt,
        foe: CharacterId,
        attack: &Attack,
        at_most: Option<DuelEffect>,
        scene: Scene,
    ) -> Vec<Step> {
        let actor = attempt.deed.actor;
        let sheet = self.sheet(foe);
        let is_ready = sheet.can_act_now() && sheet.gear.lightsaber().is_some();
        if !is_ready
            || attempt.deed.segment == 1 && self.fight(scene.fight).surprises(self.character(foe))
        {
            return self.strike(attempt, foe, attack, scene);
        }
        let theirs = self.roll_skill(foe, sheet.pool(&Skill::LIGHTSABER, None));
        let mut sides = [(actor, attempt.roll.clone()), (foe, theirs)];
        self.improve_contest(&mut sides, 0, scene.kind());

        let earned = DuelEffect::of(sides[0].1.total().abs_diff(sides[1].1.total()));
        sides.sort_by_key(|(_, roll)| -roll.total());
        let (winner, loser) = (sides[0].0, sides[1].0);
        let effect = earned.map(|earned| {
            at_most.filter(|_| winner == actor).map_or(earned, |most| most.min(earned))
        });
        let sides = sides.map(|(id, roll)| self.rolled(id, roll));
        self.tell(Event::Duelled { sides, effect });
        match (effect, self.lightsaber_damage(winner)) {
            (Some(DuelEffect::OffBalance), _) => self.sheet_mut(loser).turn.staggered = true,
            (Some(DuelEffect::Hit), Some(damage)) => {
                return vec![Step::Resist(self.hit(winner, None, loser, damage, false))];
            }
            _ => {}
        }
        Vec::new()
    }

    fn lightsaber_damage(&self, id: CharacterId) -> Option<Pool> {
        let sheet = self.sheet(id);
        sheet.gear.lightsaber().map(|(item, weapon)| sheet.damage(&item.name, weapon))
    }
}
