//! Reads `/attack`, `/declare` and the GM's `Auto` into turns.

use itertools::Itertools;

use super::{SimpleRefusal, checks::number};
use crate::{
    catalog::names,
    game::{
        AttackOrder, Declaration, Refusal, Seat, TurnOptions,
        limits::{MOST_ATTACKS, POINTS, within},
        seat::{Members, ids, next_target},
        state::*,
        table::{Outcome, Table},
    },
    rules::{
        Sheet, System,
        d20::Check,
        simple::{Item, Purpose},
    },
};

pub(super) const FISTS: [&str; 2] = ["Fists", "unarmed"];
pub(super) const MANOEUVRES: [(&str, Turn); 2] = [("flee", Turn::Flee), ("nothing", Turn::Pass)];

impl Arm {
    pub fn of(weapon: Option<&Item>) -> Self {
        weapon.map_or(Self::Fists, |item| Self::Carried(item.name.clone()))
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Fists => FISTS[0],
            Self::Carried(name) => name,
            Self::Improvised(_) => "Improvised",
        }
    }

    pub fn weapon(&self, one: &Character) -> Option<Item> {
        match self {
            Self::Fists => None,
            Self::Carried(name) => one.sheet.vitals().kit.get(name).cloned(),
            Self::Improvised(damage) => Some(Item::new(
                self.name(),
                Purpose::Weapon { damage: damage.clone(), melee: false },
            )),
        }
    }
}

impl Table<'_> {
    pub(super) fn order_attack(&mut self, order: &AttackOrder) -> Outcome {
        self.seat().lacks(&[("difficulty", order.difficulty.is_some())])?;
        let turns = self.read_turns(order)?;
        self.set_about(turns, &order.turn)
    }

    /// Attackers are spread over the targets. A blast takes in them all.
    pub(super) fn read_turns(
        &self,
        order: &AttackOrder,
    ) -> Result<Vec<(CharacterId, Turn)>, Refusal> {
        let seat = self.seat();
        seat.lacks(&[
            ("range", order.range.is_some()),
            ("shots", order.shots.is_some()),
            ("stun", order.stun.is_some()),
            ("cover", order.cover.is_some()),
            ("size", order.size.is_some()),
            ("blast", order.blast.is_some()),
            ("throw", order.throw.is_some()),
            ("enclosed", order.around.enclosed),
            ("vacuum", order.around.vacuum),
            ("skill", order.skill.is_some()),
            ("at_most", order.at_most.is_some()),
            ("actions", order.turn.actions.is_some()),
        ])?;
        seat.only_in(System::Coldlancer, &[("floor", order.floor.is_some())])?;
        // Those who are passed over come last, so that no target is passed over with them.
        let mut attackers = ids(seat.controlled(order.turn.actor.as_deref(), Members::Able)?);
        attackers.sort_by_key(|&id| !self.vitals(id).can_act() || self.vitals(id).has_acted);
        let listed = seat.listed(&order.target, Members::Able)?;
        let is_list = listed.len() > 1;
        let targets = self.targets(listed, &attackers)?.into_iter().unique().collect_vec();
        MOST_ATTACKS.check(attackers.len().max(targets.len()))?;
        let read = |(&actor, &target): (&CharacterId, &CharacterId)| match seat.read_turn(
            self.character(actor),
            order,
            target,
            &targets,
        )? {
            Turn::Strike { .. } | Turn::Bout { .. } if is_list && attackers.len() == 1 => {
                Err(Refusal::NeedsOne(self.character(target).name.clone()))
            }
            turn => Ok((actor, turn)),
        };
        attackers.iter().zip(targets.iter().cycle()).map(read).collect()
    }

    pub(super) fn order_other(&mut self, declaration: &Declaration) -> Outcome {
        let Declaration { action, difficulty, modifier, weapon, turn: options } = declaration;
        let seat = self.seat();
        seat.lacks(&[("weapon", weapon.is_some())])?;
        let (class, bonus) =
            (seat.class(difficulty.as_deref())?, number("modifier", modifier.as_deref())?);
        let checks = Check::all().filter(|_| seat.campaign.system() == System::D20);
        let checks = checks.filter(|(_, check)| *check != Check::Attack).map(|(name, check)| {
            (
                name,
                Turn::Check {
                    check,
                    modifier: bonus,
                    class: class.as_ref().map(|class| class.total()),
                },
            )
        });
        let (name, turn) = names::one_of("action", action, MANOEUVRES.into_iter().chain(checks))?;
        let given = [("difficulty", difficulty), ("modifier", modifier)]
            .into_iter()
            .find(|(_, text)| text.is_some());
        if let Some((option, _)) = given.filter(|_| !matches!(turn, Turn::Check { .. })) {
            return Err(Refusal::Inapplicable { option, to: format!("“{name}”") });
        }
        let actors = seat.controlled(options.actor.as_deref(), Members::Able)?;
        let fight = seat.fight()?.id;
        if let Some(outside) = actors.iter().find(|one| one.fight != Some(fight)) {
            return Err(Refusal::NotInFight(outside.name.clone()));
        }
        self.take_turns(fight, actors.iter().map(|one| (one.id, turn.clone())).collect(), options)
    }

    /// Accepts what [`Seat::auto_turns`] shows, and readies every other NPC too.
    pub(super) fn accept_turns(&mut self, from: Option<(FightId, u32)>) -> Outcome {
        let fight = self.seat().require_gm().and(self.seat().fight_at(from))?;
        let (id, turns) = (fight.id, self.seat().auto_turns(fight));
        let is_other =
            |one: &&Character| !one.is_player() && turns.iter().all(|(id, _)| *id != one.id);
        let (mut others, mode) =
            (ids(self.campaign.undeclared(fight).filter(is_other).collect()), fight.mode);
        match (turns.is_empty(), others.is_empty()) {
            (true, true) => return Err(Refusal::NothingToAuto),
            (true, false) => {}
            // The button is under the list, which need not be shown again.
            (false, _) if from.is_some() && mode == Mode::Declared => {
                drop(others.splice(..0, self.auto_plans(id)))
            }
            (false, _) => {
                self.take_turns(id, turns, &TurnOptions { ready: true, ..TurnOptions::default() })?
            }
        }
        self.mark_ready(id, &others);
        Ok(())
    }

    /// Declares for the NPCs unannounced, and gives those for whom it found something.
    pub fn auto_plans(&mut self, fight: FightId) -> Vec<CharacterId> {
        let turns = self.seat().auto_turns(self.fight(fight));
        let declare = |(id, turn)| {
            self.character_mut(id).plan = Plan { turn: Some(turn), ready: true, ..Plan::default() };
            id
        };
        turns.into_iter().map(declare).collect()
    }

    /// Whoever was named, or else the one foe who can be meant.
    pub fn victim_of(&self, id: CharacterId, named: Option<&str>) -> Result<CharacterId, Refusal> {
        let (seat, one) = (self.seat(), self.character(id));
        if let Some(text) = named {
            return Ok(self.targets(vec![vec![seat.one(text)?]], &[id])?[0]);
        }
        let is_near = |other: &&Character| {
            if one.fight.is_some() { other.fight == one.fight } else { other.home == self.channel }
        };
        let is_foe =
            |other: &&Character| !other.hidden && other.side != one.side && other.sheet.can_act();
        let mut foes =
            self.campaign.cast().filter(is_near).filter(is_foe).map(|other| other.id).collect_vec();
        if let Some(last) = one.last_target.filter(|last| foes.contains(last)) {
            foes = vec![last];
        }
        foes.into_iter().exactly_one().map_err(|_| SimpleRefusal::NeedsTarget.into())
    }
}

fn could_hit(npc: &Character, foe: &Character) -> bool {
    match (&npc.sheet, &foe.sheet) {
        (Sheet::D20(own), Sheet::D20(theirs)) => own.could_hit(theirs),
        _ => true,
    }
}

impl Seat<'_> {
    fn read_turn(
        self,
        one: &Character,
        order: &AttackOrder,
        target: CharacterId,
        all: &[CharacterId],
    ) -> Result<Turn, Refusal> {
        let weapon = match order.weapon.as_deref() {
            None => one.sheet.vitals().kit.weapon().cloned(),
            Some(text) if FISTS.iter().any(|word| names::same(word, text)) => None,
            Some(text) => Some(self.campaign.carried(one, text)?),
        };
        let damage = order.damage.as_deref().map(str::parse).transpose()?;
        let (modifier, floor) =
            (number("modifier", order.modifier.as_deref())?, within("floor", order.floor, POINTS)?);
        match weapon {
            Some(Item { name, purpose: Purpose::Blast(usual), .. }) => {
                match [("modifier", modifier != 0), ("floor", floor.is_some())]
                    .into_iter()
                    .find(|one| one.1)
                {
                    Some((option, _)) => Err(Refusal::Inapplicable { option, to: name }),
                    None => Ok(Turn::Throw {
                        item: name,
                        damage: damage.unwrap_or(usual),
                        victims: all.to_vec(),
                    }),
                }
            }
            Some(item) if item.might().is_none() => Err(Refusal::Unsuitable(item.name)),
            _ if damage.is_some() && self.campaign.system() == System::Coldlancer => {
                Err(Refusal::Inapplicable {
                    option: "damage",
                    to: "anything but an explosive".to_owned(),
                })
            }
            _ => Ok(self.attack_on(
                target,
                damage.map_or(Arm::of(weapon.as_ref()), Arm::Improvised),
                modifier,
                floor,
            )),
        }
    }

    fn attack_on(self, target: CharacterId, arm: Arm, modifier: i16, floor: Option<i32>) -> Turn {
        match self.campaign.system() {
            System::D20 => Turn::Strike { target, arm, modifier },
            _ => Turn::Bout { target, arm, modifier, floor },
        }
    }

    /// One attack for each NPC in sight that has nothing to do yet.
    pub fn auto_turns(self, fight: &Fight) -> Vec<(CharacterId, Turn)> {
        let all = self.campaign.combatants(fight.id);
        let is_engaged = |npc: &Character| {
            all.clone().any(
                |one| matches!(one.plan.turn, Some(Turn::Bout { target, .. }) if target == npc.id),
            )
        };
        let is_idle = |one: &&Character| {
            let vitals = one.sheet.vitals();
            !one.is_player()
                && !one.hidden
                && one.side != NEUTRAL
                && vitals.can_act()
                && !vitals.has_acted
                && one.plan.is_blank()
                && !is_engaged(one)
        };
        let mut spread = 0;
        let attack = |npc: &Character| {
            let target = next_target(
                npc,
                self.campaign.foes(npc).filter(|foe| could_hit(npc, foe)).collect(),
                &mut spread,
            )?;
            Some((
                npc.id,
                self.attack_on(target, Arm::of(npc.sheet.vitals().kit.weapon()), 0, None),
            ))
        };
        all.clone().filter(is_idle).filter_map(attack).collect()
    }
}
