//! What only a lightsaber does: cutting what it parries, reflecting bolts, and the duel variant.

use strum::IntoEnumIterator;

use super::steps::{Progress, Scene};
use crate::{
    game::{Event, state::*, table::Table},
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
                return vec![Step::Resist(self.hit(parrier, None, attacker, damage, None))];
            }
            (None, None) => {}
        }
        Vec::new()
    }

    /// The bolt is an attack like any other. It goes as far as it came, and does what its blaster would have.
    pub(super) fn reflect(
        &mut self,
        jedi: CharacterId,
        attempt: &Attempt,
        attack: &Attack,
        scene: Scene,
    ) -> Vec<Step> {
        let Deed { actor: firer, segment, .. } = attempt.deed;
        if !(self.sheet(jedi).can_act_now() && self.sheet_mut(jedi).take_reflection(segment)) {
            return Vec::new();
        }
        let chosen = self.character(jedi).plan.reflect_at.and_then(|id| self.combatant(id, scene));
        let target = chosen.filter(|one| !one.hidden).map_or(firer, |one| one.id);
        let range = Difficulty { parts: attack.difficulty.parts[..1].to_vec() };
        let bolt = Attack {
            weapon_name: "reflected bolt".to_owned(),
            difficulty: range,
            ..attack.clone()
        };
        let finishing = !self.sheet(target).condition.can_act();
        let act = Act::Attack {
            attack: Box::new(bolt),
            aim: Aim::One { target, finishing },
            source: Source::Reflected,
        };
        vec![Step::React(vec![Deed { actor: jedi, segment, act }])]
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
        // An attacker who set a limit has chosen already.
        let has_chosen = winner == actor && at_most.is_some();
        effect
            .map(|most| Step::WinDuel(Victory { winner, loser, most, has_chosen }))
            .into_iter()
            .collect()
    }

    /// The winner may take any lesser result. The GM is asked only where a trick needs a word anyway.
    pub(super) fn win_duel(&mut self, victory: &Victory, scene: Scene) -> Progress {
        let &Victory { winner, loser, most, has_chosen } = victory;
        if [winner, loser].iter().any(|&id| self.combatant(id, scene).is_none()) {
            return Ok(Vec::new());
        }
        let is_asked = self.character(winner).is_player()
            || self.orders(winner).react == ReactOrder::Ask
            || most == DuelEffect::Trick;
        let mut effect = most;
        if is_asked && !has_chosen && most > DuelEffect::ForceBack {
            let open = DuelEffect::iter().rev().filter(|&effect| effect <= most);
            let ask = Ask {
                who: winner,
                matter: Matter::Duel,
                choices: open.clone().map(Choice::from).collect(),
            };
            let choice = scene.answer_to(&ask).ok_or_else(|| vec![ask])?;
            effect =
                open.into_iter().find(|&effect| Choice::from(effect) == choice).unwrap_or(most);
            self.tell_of(&[winner], Self::witnesses, |who| Event::Answered { who, choice });
        }
        match (effect, self.lightsaber_damage(winner)) {
            (DuelEffect::OffBalance, _) => self.sheet_mut(loser).turn.staggered = true,
            (DuelEffect::Hit, Some(damage)) => {
                return Ok(vec![Step::Resist(self.hit(winner, None, loser, damage, None))]);
            }
            _ => {}
        }
        Ok(Vec::new())
    }

    fn lightsaber_damage(&self, id: CharacterId) -> Option<Pool> {
        let sheet = self.sheet(id);
        sheet.gear.lightsaber().map(|(item, weapon)| sheet.damage(&item.name, weapon))
    }
}
