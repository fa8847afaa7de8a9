//! Getting hurt: resisting a damage roll, and the GM's `/damage` and `/wound`.

use itertools::Itertools;

use super::steps::{Progress, Scene};
use crate::{
    game::{
        Event, Hurt, Refusal, Rolled,
        d6::figures,
        seat::{Members, ids},
        state::*,
        table::{Outcome, Table},
    },
    rules::d6::{Harm, Injury, WoundLevel},
};

impl Table<'_> {
    pub fn wound(&mut self, who: &str, level: WoundLevel) -> Outcome {
        self.seat().require_gm()?;
        let who = ids(self.seat().named(who, Members::Able)?);
        self.set_wounds(&who, level);
        if level != WoundLevel::Healthy {
            self.bring_into_fights(&who);
        }
        Ok(())
    }

    pub fn set_wounds(&mut self, who: &[CharacterId], level: WoundLevel) {
        let kept = who.iter().map(|&id| (id, self.kept_up(id))).collect_vec();
        who.iter().for_each(|&id| self.sheet_mut(id).set_wound(level));
        self.tell_of_conditions(who);
        kept.into_iter().for_each(|(id, powers)| self.tell_of_lapses(id, powers));
    }

    pub fn tell_of_conditions(&mut self, who: &[CharacterId]) {
        for alike in who
            .iter()
            .map(|&id| (id, self.sheet(id).condition))
            .collect_vec()
            .chunk_by(|a, b| a.1 == b.1)
        {
            let set = |who| Event::WoundSet { who, condition: alike[0].1 };
            self.tell_of(&alike.iter().map(|(id, _)| *id).collect_vec(), Self::witnesses, set);
        }
    }

    pub fn damage(&mut self, who: &str, dice: &str, on_stun: bool) -> Outcome {
        self.seat().require_gm()?;
        let victims = ids(self.seat().named(who, Members::Able)?);
        let pool = figures::damage(dice)?;
        self.bring_into_fights(&victims);
        let unseen = victims.iter().copied().filter(|&id| self.character(id).fight.is_none());
        for victim in unseen.collect_vec() {
            let mut blow = self.blow_on(victim, pool.clone());
            blow.harm.on_stun = on_stun;
            self.take_blows(&[blow]);
        }
        for (fight, victims) in self.by_fight(&victims) {
            let mut steps = Vec::new();
            for &victim in &victims {
                if self.sheet(victim).condition.level() == WoundLevel::Dead {
                    return Err(Refusal::AlreadyDead(self.name(victim)));
                }
                let mut blow = self.blow_on(victim, pool.clone());
                blow.harm.on_stun = on_stun;
                steps.push(Step::Resist(blow));
            }
            let kind = if victims.len() == 1 { Kind::Single } else { Kind::Volley };
            self.begin(fight, Sequence::new(kind, steps))?;
        }
        Ok(())
    }

    /// Stuns and death rolls count in rounds, so the hurt need a fight to be in. One that opened
    /// for the hidden would tell of them.
    pub fn bring_into_fights(&mut self, who: &[CharacterId]) {
        let is_outside = |one: &Character| one.fight.is_none() && !one.hidden;
        let outside =
            who.iter().copied().filter(|&id| is_outside(self.character(id))).collect_vec();
        if !outside.is_empty() {
            self.fight_with(&outside);
        }
    }

    fn by_fight(&self, who: &[CharacterId]) -> Vec<(FightId, Vec<CharacterId>)> {
        let fighting = who.iter().filter_map(|&id| Some((self.character(id).fight?, id)));
        fighting.into_group_map().into_iter().sorted().collect()
    }

    pub(super) fn resist(&mut self, blow: &Blow, scene: Scene) -> Progress {
        let &Blow { victim, ref harm, .. } = blow;
        if self.combatant(victim, scene).is_none() {
            return Ok(Vec::new());
        }
        if self.is_worth_a_force_point(victim, harm) {
            let ask = Ask {
                who: victim,
                matter: Matter::Damage,
                choices: vec![Choice::Resist, Choice::ForcePoint],
            };
            if scene.answer_to(&ask).ok_or_else(|| vec![ask])? == Choice::ForcePoint {
                self.spend_force_point(victim, Some("to resist damage".to_owned()))
                    .expect("the point was there to offer");
            }
        }
        self.take_blow(blow, scene.kind());
        Ok(Vec::new())
    }

    /// Resists a blow with no question asked.
    pub fn take_blow(&mut self, &Blow { victim, ref harm, veiled }: &Blow, kind: Kind) {
        let mut resistance = self.roll(victim, "resist", self.sheet(victim).resistance(harm.scale));
        while let Some(gap) =
            harm.gap_to_lesser_injury(resistance.total()).filter(|_| resistance.was_made())
            && let Some(die) =
                self.skill_point_for(victim, "resist", resistance.bought.len(), gap, kind)
        {
            resistance.bought.push(die);
        }
        let (injury, kept) = (harm.injury(resistance.total()), self.kept_up(victim));
        let Character { role, sheet, .. } = self.character_mut(victim);
        let before = sheet.d6().condition;
        sheet.d6_mut().suffer(injury, *role);
        let after = sheet.d6().condition;
        let resistance = self.rolled(victim, resistance);
        let damage = Rolled { who: resistance.who.clone(), roll: harm.damage.clone(), veiled };
        self.tell_to(
            self.witnesses(victim),
            Event::Hurt(Hurt { damage, resistance, injury, before, after }),
        );
        self.tell_of_lapses(victim, kept);
    }

    fn is_worth_a_force_point(&self, id: CharacterId, harm: &Harm) -> bool {
        let Character { sheet, role, .. } = self.character(id);
        let code = sheet.d6().resistance(harm.scale).code();
        let could_help = sheet.d6().condition.can_act()
            && sheet.d6().may_spend_force_point().is_ok()
            && harm.injury(code.dice + code.pips) != Injury::None;
        could_help
            && match self.orders(id).force {
                ForceOrder::Ask => true,
                ForceOrder::Dire => {
                    harm.chance_of_mortal_wound(sheet.d6(), *role, self.campaign.settings.wild_die)
                        >= ForceOrder::DIRE
                }
                ForceOrder::Never => false,
            }
    }
}
