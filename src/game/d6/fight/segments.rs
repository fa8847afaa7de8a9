//! A segment's deeds: rolled together, then taking effect in the order of their rolls.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{steps::Scene, weapons};
use crate::{
    game::{
        Event, Loss, Refusal,
        d6::{force::PowerRefusal, healing::MEDPAC},
        state::*,
        table::Table,
    },
    rules::{
        d6::{Attack, initiative, ship::Gun},
        dice::Roll,
    },
};

impl Table<'_> {
    pub(super) fn roll_segment(&mut self, deeds: &[Deed], scene: Scene) -> Vec<Step> {
        let is_alone = deeds.iter().map(|deed| deed.actor).all_equal();
        let (mut steps, mut ranked) = (Vec::new(), Vec::<(_, Attempt)>::new());
        for deed in deeds {
            // Two who go for each other fight one exchange.
            if ranked.iter().any(|(_, earlier)| earlier.deed.is_answered_by(deed))
                || !self.still_stands(deed, scene)
            {
                continue;
            } else if is_alone && !deed.act.is_rolled() {
                steps.push(Step::Stir(deed.clone()));
                continue;
            }
            let roll = self.roll_deed(deed);
            let actor = self.character(deed.actor);
            let rank = initiative::rank(&roll, actor.is_player());
            ranked.push((
                rank,
                Attempt { deed: deed.clone(), roll, stuns: actor.sheet.d6().condition.stuns() },
            ));
        }
        ranked.sort_by_key(|(rank, _)| Reverse(*rank));
        let instants = ranked.into_iter().chunk_by(|(rank, _)| *rank);
        steps.extend(
            instants
                .into_iter()
                .map(|(_, equals)| Step::Instant(equals.map(|(_, one)| one).collect())),
        );
        steps
    }

    pub(super) fn roll_deed(&mut self, Deed { actor, act, .. }: &Deed) -> Roll {
        let character @ Character { sheet, .. } = self.character(*actor);
        let pool = self
            .campaign
            .pool_of(character, sheet.d6(), act)
            .unwrap_or_else(|| sheet.d6().movement_pool());
        self.sheet_mut(*actor).turn.prepared &= act.skill_uses() == 0;
        match act.gun() {
            Some(_) => self.roll_with(*actor, act.ship(), None, "gunnery", pool),
            None => self.roll_skill(*actor, pool),
        }
    }

    pub(super) fn reach_instant(&mut self, attempts: &[Attempt], scene: Scene) -> Vec<Step> {
        let mut steps = Vec::new();
        for attempt in attempts {
            if self.still_stands(&attempt.deed, scene) {
                let mut attempt = attempt.clone();
                let stuns = self.sheet(attempt.deed.actor).condition.stuns();
                attempt.roll.lose_dice(stuns.saturating_sub(attempt.stuns), "stunned");
                steps.push(Step::Resolve(Box::new(attempt)));
            }
        }
        steps
    }

    /// Being hurt at this same instant stops nobody, but having been removed since does.
    pub(super) fn resolve(&mut self, attempt: &Attempt, scene: Scene) -> Vec<Step> {
        let Attempt { deed: deed @ Deed { actor, act, .. }, roll, .. } = attempt;
        let is_here = |id| self.combatant(id, scene).is_some();
        let subjects = act.subjects();
        let is_gone = |ship| self.campaign.ship(ship).is_none();
        if !is_here(*actor)
            || !(subjects.is_empty() || subjects.iter().copied().any(is_here))
            || act.ship().into_iter().chain(act.opponent()).any(is_gone)
        {
            return Vec::new();
        }
        match act {
            Act::Attack { attack, aim, source } => {
                self.character_mut(*actor).last_target = subjects.first().copied();
                if roll.was_made() {
                    self.use_ammunition(*actor, attack, *source);
                }
                return match aim {
                    Aim::Ship { ship, shielding } => {
                        self.strike_ship(attempt, *ship, attack, shielding.as_deref(), scene)
                    }
                    Aim::One { target, .. } => self.strike(attempt, *target, attack, scene),
                    Aim::Duel { target, at_most } => {
                        self.duel(attempt, *target, attack, *at_most, scene)
                    }
                    Aim::Area { victims, around } => {
                        self.throw_explosive(attempt, attack, victims, *around, scene)
                    }
                };
            }
            Act::Skill { skill, difficulty, .. } => {
                let is_unsaid = skill.is_slow() && difficulty.is_none();
                let event = self.settle_check(
                    *actor,
                    skill,
                    roll.clone(),
                    difficulty.clone(),
                    is_unsaid.then(|| "rushed, so the difficulty is doubled".to_owned()),
                    scene.kind(),
                );
                self.tell_to(self.witnesses(*actor), event);
            }
            Act::Medpac { patient, .. } => {
                self.apply_medpac(*actor, *patient, roll.clone(), scene.kind())
            }
            Act::Rescue { victim, water } => {
                self.attempt_rescue(*actor, *victim, roll.clone(), water)
            }
            Act::Power(power) => self.work_power(*actor, power, Some(roll.clone()), scene.kind()),
            Act::Aboard { ship, task } => {
                let blows = self.carry_out(*actor, *ship, task, roll.clone(), scene.kind());
                return blows.into_iter().map(Step::Resist).collect();
            }
            _ => self.stir(deed, Some(roll)),
        }
        Vec::new()
    }

    fn use_ammunition(&mut self, actor: CharacterId, attack: &Attack, source: Source) {
        let settings = self.campaign.settings.clone();
        match source {
            Source::Improvised | Source::Reflected => {}
            Source::Carried => weapons::fire(self.sheet_mut(actor), attack, &settings),
            Source::Mounted(ship) => {
                self.craft_mut(ship).gun_mut(&attack.weapon_name).into_iter().for_each(Gun::fire)
            }
        }
    }

    pub(super) fn loss(&self, Deed { actor, act, .. }: &Deed, scene: Scene) -> Option<Loss> {
        let Some(character) = self
            .combatant(*actor, scene)
            .filter(|one| act.is_open_to(one.sheet.d6()) && !one.sheet.d6().turn.lost)
        else {
            return Some(Loss::ActorDown);
        };
        if let Err(obstacle) = self.campaign.obstacle(character, act, None) {
            return Some(Loss::Ship(obstacle));
        }
        if let Act::Power(power) = act {
            match self.campaign.may_work(character, power) {
                Err(Refusal::Power(why)) => return Some(Loss::Power(why)),
                Err(_) => return Some(Loss::Lacks("Force Point".to_owned())),
                Ok(()) if power.needs_touch && !character.sheet.d6().turn.has_touched => {
                    return Some(Loss::Power(PowerRefusal::NeedsTouch));
                }
                Ok(()) => {}
            }
        }
        let sheet = &character.sheet;
        if let Act::Attack { attack, source: Source::Carried, .. } = act
            && weapons::lack(sheet.d6(), &attack.weapon_name, &self.campaign.settings).is_some()
        {
            return Some(Loss::Lacks(attack.weapon_name.clone()));
        }
        let subjects = act.subjects();
        let Some(subject) = subjects.iter().find_map(|&id| self.combatant(id, scene)) else {
            let is_floored = matches!(act, Act::Move(movement) if movement.needs_feet() && sheet.d6().condition.prone);
            return (!subjects.is_empty())
                .then_some(Loss::TargetOut(None))
                .or(is_floored.then_some(Loss::Prone));
        };
        let (name, theirs) = (subject.name.clone(), &subject.sheet);
        match act {
            Act::Attack { aim: Aim::One { finishing: false, .. } | Aim::Duel { .. }, .. }
                if !theirs.d6().condition.can_act() =>
            {
                Some(Loss::TargetOut(Some(name)))
            }
            Act::Medpac { .. } if sheet.d6().gear.get(MEDPAC).is_none() => {
                Some(Loss::Lacks(MEDPAC.to_owned()))
            }
            Act::Medpac { .. } if theirs.d6().medpac_difficulty().is_none() => {
                Some(Loss::Needless(name))
            }
            Act::Rescue { .. } if theirs.d6().condition.drowning.is_none() => {
                Some(Loss::Needless(name))
            }
            _ => None,
        }
    }

    /// Whether a deed can still be done. If not, the table is told why.
    pub(super) fn still_stands(&mut self, deed: &Deed, scene: Scene) -> bool {
        let Some(why) = self.loss(deed, scene) else { return true };
        if self.campaign.character(deed.actor).is_some() {
            let who = self.name(deed.actor);
            self.tell_to(
                self.witnesses_of(deed.act.subjects().into_iter().chain([deed.actor])),
                Event::DeedLost { who, why },
            );
        }
        false
    }
}
