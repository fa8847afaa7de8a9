//! Absorbing a blaster bolt: a reaction that comes after the damage roll.

use super::steps::{Progress, Scene};
use crate::{
    catalog::d6::Catalog,
    game::{Event, Rolled, d6::force::ForceEvent, state::*, table::Table},
    rules::{
        d6::{
            Defence, Reaction, Sheet,
            force::{Effect, Power, Working},
        },
        dice::Difficulty,
    },
};

impl Campaign {
    /// The power, if it is one that `sheet` has yet to learn.
    fn unlearned_absorbing(&self, sheet: &Sheet) -> Option<&'static Power> {
        let power = Catalog::built_in().powers.iter().find(|power| power.effect == Effect::Absorb);
        power.filter(|power| self.settings.learned_powers && !power.is_learned_by(sheet))
    }

    pub(super) fn absorbing_difficulty(&self, sheet: &Sheet, blow: &Blow) -> Difficulty {
        Working::bolt_difficulty(
            blow.harm.damage.total(),
            self.unlearned_absorbing(sheet).is_some(),
        )
    }
}

impl Table<'_> {
    /// One roll stands against every bolt of its segment.
    pub(super) fn absorb(&mut self, blow: &Blow, segment: u8, scene: Scene) -> Progress {
        let (id, resist) = (blow.victim, vec![Step::Resist(blow.clone())]);
        let Some(victim @ Character { sheet, .. }) = self.combatant(id, scene) else {
            return Ok(resist);
        };
        let difficulty = self.campaign.absorbing_difficulty(sheet.d6(), blow);
        let damage = Rolled {
            who: victim.name.clone(),
            roll: blow.harm.damage.clone(),
            veiled: blow.veiled,
        };
        let (total, rolled) = match sheet.d6().absorption_in(segment) {
            Some(made) => (made.total, None),
            None => {
                let pool = sheet.d6().defence_pool(Defence::Absorb);
                let is_surprised = segment == 1 && self.fight(scene.fight).surprises(victim);
                let has_hope = pool.code().can_be_rolled()
                    && self.could_reach(pool.code().highest(), &difficulty);
                let ask = Ask {
                    who: id,
                    matter: Matter::Bolt,
                    choices: vec![Choice::Absorb, Choice::NoReaction],
                };
                let choice = match self.orders(id).react {
                    _ if !sheet.d6().can_act_now() || is_surprised || !has_hope => {
                        Choice::NoReaction
                    }
                    ReactOrder::Ask => scene.answer_to(&ask).ok_or_else(|| vec![ask])?,
                    ReactOrder::Always => Choice::Absorb,
                    ReactOrder::Never => Choice::NoReaction,
                };
                if choice != Choice::Absorb {
                    return Ok(resist);
                }
                let mut roll = self.roll_skill(id, pool);
                self.improve(id, &mut roll, difficulty.total(), scene.kind());
                self.sheet_mut(id).react(Reaction::new(segment, Defence::Absorb, roll.total()));
                (roll.total(), Some(self.rolled(id, roll)))
            }
        };
        let absorbed = total >= difficulty.total();
        let learned = self.campaign.unlearned_absorbing(self.sheet(id)).filter(|_| absorbed);
        self.sheet_mut(id).spirit.learned.extend(learned.map(|power| power.name.clone()));
        self.tell(Event::Force(ForceEvent::Absorbed { rolled, total, damage, difficulty }));
        Ok(if absorbed { Vec::new() } else { resist })
    }
}
