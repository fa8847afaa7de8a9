//! The speed segment: courses are set, and the range of each pair changes.

use std::cmp::Reverse;

use itertools::{Itertools, izip};

use crate::{
    game::{
        Refusal,
        d6::{
            fight::steps::{Scene, by_segment},
            ships::{Bearing, MoveOrder, ShipEvent, ShipRefusal, ship_ids},
        },
        seat::Members,
        state::*,
        table::{Outcome, Table},
    },
    rules::{
        d6::ship::{Shift, Stance},
        dice::{Pool, Roll},
    },
};

/// The speed rolls of a round. One roll serves against every rival that it has the same dice for.
#[derive(Default)]
pub struct Speeds(Vec<(Runner, Pool, Roll)>);

impl Table<'_> {
    /// `/dogfight move`. A squadron spreads over its targets.
    pub fn steer(&mut self, order: &MoveOrder) -> Outcome {
        let fight = self.seat().fight().map_err(|_| ShipRefusal::NoDogfight)?.id;
        let hands = self.seat().hands(
            order.ship.as_deref(),
            order.turn.actor.as_deref(),
            Station::FLYING,
        )?;
        let targets = order
            .target
            .as_deref()
            .map_or(Ok(Vec::new()), |text| self.seat().ships(text, Members::Able))?;
        let targets = ship_ids(targets);
        if order.push && order.stance == Stance::Hold {
            return Err(ShipRefusal::PushNeedsCourse.into());
        }
        let mut intents = Vec::new();
        for (nth, &(actor, ship)) in hands.iter().enumerate() {
            self.draw_in(fight, ship)?;
            self.enter(fight, actor);
            let target = self
                .choose_targets(fight, (actor, ship), &targets, nth, self.seat().is_gm())?
                .first()
                .copied();
            let steer = Act::Aboard { ship, task: Task::Steer { stance: order.stance, target } };
            let acts = [steer].into_iter().chain(order.push.then_some(Act::Stunt(Stunt::Push)));
            intents.push(Intent { actor, acts: acts.collect() });
        }
        self.commit(fight, intents, &order.turn)
    }

    /// Those of `named` that a ship is fighting, nearest first, or else the `nth`, which it takes on if it can.
    pub(super) fn choose_targets(
        &mut self,
        fight: FightId,
        (actor, ship): (CharacterId, ShipId),
        named: &[ShipId],
        nth: usize,
        forced: bool,
    ) -> Result<Vec<ShipId>, Refusal> {
        if named == [ship] {
            return Err(Refusal::OwnOpponent(self.ship_name(ship)));
        }
        let others = || named.iter().copied().filter(|&id| id != ship);
        let ranges =
            others().filter_map(|id| Some((self.fight(fight).range_between(ship, id)?, id)));
        let fought = ranges.sorted_by_key(|(range, _)| *range).map(|(_, id)| id).collect_vec();
        let Some(target) = others().cycle().nth(nth).filter(|_| fought.is_empty()) else {
            return Ok(fought);
        };
        self.draw_in(fight, target)?;
        self.engage(fight, actor, [ship, target], forced);
        Ok(vec![target])
    }

    pub(in crate::game::d6::fight) fn speed_segment(
        &mut self,
        deeds: &[Deed],
        scene: Scene,
    ) -> Vec<Step> {
        let (mut moves, mut rest): (Vec<_>, Vec<_>) =
            deeds.iter().cloned().partition(|deed| deed.act.is_for_speed());
        moves.retain(|deed| self.still_stands(deed, scene));
        let ranges = |table: &Self, deeds: &[Deed]| {
            let range = |Deed { actor, act, .. }: &Deed| {
                table.campaign.range_from_aboard(table.campaign.character(*actor)?, act.opponent()?)
            };
            deeds.iter().map(range).collect_vec()
        };
        let before = ranges(self, &rest);
        self.set_courses(&moves);
        self.change_ranges(&moves, scene.fight);
        let crashes = self.run_chase(&moves, scene.fight);
        let after = ranges(self, &rest);
        for (Deed { act, .. }, was, now) in izip!(&mut rest, before, after) {
            let (Act::Attack { attack, source, .. }, Some(now)) = (act, now) else { continue };
            // A passenger's shot follows the range too, unless it was given one of its own.
            let first = attack.difficulty.parts.first();
            let follows = was.is_some_and(|was| first == was.difficulty().parts.first());
            if follows || first.is_some() && matches!(source, Source::Mounted(_)) {
                attack.range = now;
                attack.difficulty.parts.splice(..1, now.difficulty().parts);
            }
        }
        crashes.into_iter().map(Step::Resist).chain(by_segment(rest, Kind::Round)).collect()
    }

    /// The pilot has the last word.
    fn set_courses(&mut self, moves: &[Deed]) {
        for deed in moves.iter().sorted_by_key(|deed| Reverse(self.character(deed.actor).station()))
        {
            if let Act::Aboard { ship, task: Task::Steer { stance, target } } = deed.act
                && let Some(sortie) = &mut self.ship_mut(ship).sortie
            {
                (sortie.stance, sortie.target) = (Some(stance), target.or(sortie.target));
            }
        }
    }

    fn change_ranges(&mut self, moves: &[Deed], fight: FightId) {
        let is_live = |id: &ShipId| self.campaign.in_action(*id, Some(fight)).is_ok();
        let pairs =
            self.fight(fight).ranges().filter(|(ships, _)| ships.iter().all(is_live)).collect_vec();
        let stances = pairs
            .iter()
            .map(|&([a, b], _)| [self.stance_to(a, b), self.stance_to(b, a)])
            .collect_vec();
        let fleeing =
            pairs.iter().zip(&stances).flat_map(|((ships, _), stances)| ships.iter().zip(stances));
        let fleeing = fleeing
            .filter(|(_, stance)| **stance == Stance::Flee)
            .map(|(&id, _)| id)
            .unique()
            .collect_vec();

        // Each contest as the chaser and then the quarry.
        let contest = |ships: [ShipId; 2], stances: [Stance; 2]| {
            let [chaser, quarry] =
                if stances[0] == Stance::Close { ships } else { [ships[1], ships[0]] };
            [chaser, quarry].map(Runner::Driving)
        };
        let contested =
            pairs.iter().zip(&stances).filter(|(_, stances)| Shift::agreed(**stances).is_none());
        let contests =
            contested.map(|((ships, _), stances)| contest(*ships, *stances)).collect_vec();
        let (speeds, shifts) = self.race(&contests, moves, fight);
        let mut shifts = shifts.into_iter();
        let changes = pairs.iter().zip(&stances).map(|(&(ships, range), &stances)| {
            let shift = Shift::agreed(stances).or_else(|| shifts.next()).unwrap_or(Shift::None);
            (
                ships,
                Some(range),
                shift.applied_to(range, self.campaign.nearest(ships.map(|id| self.ship(id)))),
            )
        });
        let changes = changes.collect_vec();
        let told =
            changes.iter().copied().filter(|(_, was, now)| was != now || !contests.is_empty());
        let told = self.campaign.bearings_of(self.fight(fight), told);

        for ([a, b], _, now) in changes {
            self.fight_mut(fight)
                .pairs
                .iter_mut()
                .filter(|pair| pair.joins(a, b))
                .for_each(|pair| pair.range = now);
        }
        let escaped = fleeing
            .into_iter()
            .filter(|&id| self.fight(fight).opponents(id).next().is_none())
            .collect_vec();
        for &id in &escaped {
            self.ship_mut(id)
                .sortie
                .iter_mut()
                .for_each(|sortie| sortie.exit = Some(Exit::Escaped));
        }
        if !told.is_empty() {
            self.tell_of_speed(told, speeds, self.ship_names(&escaped));
        }
        self.strain_against_tractors(fight);
    }

    /// A ship closes with one opponent only, and one that nobody can fly does nothing.
    fn stance_to(&self, id: ShipId, opponent: ShipId) -> Stance {
        let ship = self.ship(id);
        let Some(Sortie { fight, stance: Some(stance), target, .. }) = ship.sortie else {
            return Stance::Hold;
        };
        let opponents = self.fight(fight).opponents(id);
        let pursued =
            opponents.min_by_key(|&(one, range)| (Some(one) != target, range)).map(|(one, _)| one);
        match stance {
            _ if !self.can_fly(ship) || self.campaign.holder_of(ship).is_some() => Stance::Hold,
            Stance::Close if pursued != Some(opponent) => Stance::Hold,
            _ => stance,
        }
    }

    pub(super) fn can_fly(&self, ship: &Ship) -> bool {
        ship.craft.may_move().is_ok()
            && !ship.craft.state.has_ionized_controls()
            && self.campaign.manning(ship, Station::FLYING).next().is_some()
    }

    /// Rolls each chaser against its quarry, and gives what each contest does to the range.
    pub(in crate::game::d6::fight) fn race(
        &mut self,
        contests: &[[Runner; 2]],
        moves: &[Deed],
        fight: FightId,
    ) -> (Speeds, Vec<Shift>) {
        let mut speeds = Speeds::default();
        let mut roll = |runner, rival| self.roll_speed(runner, rival, moves, fight, &mut speeds);
        let rolls = contests
            .iter()
            .map(|&[chaser, quarry]| [roll(chaser, quarry), roll(quarry, chaser)])
            .collect_vec();
        for [own, theirs] in
            rolls.iter().flat_map(|&[chaser, quarry]| [[chaser, quarry], [quarry, chaser]])
        {
            let goal = speeds.0[theirs].2.total() + 1;
            let (runner, _, roll) = &mut speeds.0[own];
            if let Some(striver) = self.striver(*runner, moves, fight) {
                self.improve(striver, roll, goal, Kind::Round);
            }
        }
        let total = |at: usize| speeds.0[at].2.total();
        let shifts = rolls
            .into_iter()
            .map(|[chaser, quarry]| Shift::rolled(total(chaser), total(quarry)))
            .collect();
        (speeds, shifts)
    }

    /// Whoever puts a skill of their own into a runner's speed.
    fn striver(&self, runner: Runner, moves: &[Deed], fight: FightId) -> Option<CharacterId> {
        let strives =
            moves.iter().filter(|deed| matches!(deed.act, Act::Stunt(Stunt::Push | Stunt::Run)));
        let driver = self.campaign.driver(runner, fight).map(|one| one.id);
        strives.map(|deed| deed.actor).find(|&actor| match runner {
            Runner::Driving(ship) => self.character(actor).is_aboard(ship),
            _ => Some(actor) == driver,
        })
    }

    /// Where the roll is in `speeds`.
    fn roll_speed(
        &mut self,
        runner: Runner,
        rival: Runner,
        moves: &[Deed],
        fight: FightId,
        speeds: &mut Speeds,
    ) -> usize {
        let striver = self.striver(runner, moves, fight);
        let roller = striver
            .or(self.campaign.driver(runner, fight).map(|one| one.id))
            .expect("a racer has a driver");
        let pool = self.campaign.speed_of(runner, self.sheet(roller), striver.is_some(), rival);
        let pool = pool.expect("a racer is in the campaign");
        speeds.0.iter().position(|(its, dice, _)| (*its, dice) == (runner, &pool)).unwrap_or_else(
            || {
                let roll = match runner {
                    Runner::Driving(ship) => {
                        self.roll_with(roller, Some(ship), None, "speed", pool.clone())
                    }
                    Runner::Riding { beast, .. } if striver.is_none() => {
                        self.roll_skill(beast, pool.clone())
                    }
                    _ => self.roll_skill(roller, pool.clone()),
                };
                speeds.0.push((runner, pool, roll));
                speeds.0.len() - 1
            },
        )
    }

    pub(in crate::game::d6::fight) fn tell_of_speed(
        &mut self,
        changes: Vec<Bearing>,
        speeds: Speeds,
        escaped: Vec<String>,
    ) {
        let rolls = speeds.0.into_iter().map(|(runner, _, roll)| match runner {
            Runner::Driving(ship) => self.rolled_by(ship, roll),
            Runner::Afoot(id) | Runner::Riding { rider: id, .. } => self.rolled(id, roll),
        });
        let rolls = rolls.collect();
        self.tell_ship(ShipEvent::Speed { changes, rolls, escaped });
    }
}
