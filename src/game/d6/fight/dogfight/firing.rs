//! Reads `/dogfight fire` into acts: who fires which of a ship's weapons at what.

use itertools::{Either, Itertools};

use super::roster::band;
use crate::{
    game::{
        AttackOrder, Refusal,
        d6::{
            figures,
            ships::{FireOrder, ShipRefusal, ship_ids},
        },
        limits::{ACTIONS, MOST_ATTACKS, within},
        state::*,
        table::{Outcome, Table},
    },
    rules::{
        d6::{
            Attack, Distance, Range,
            ship::{Craft, Drive, Gun, GunKind},
        },
        dice::DieCode,
    },
};

pub(super) fn shot(craft: &Craft, gun: &Gun, range: Range, modifier: DieCode) -> Box<Attack> {
    let (weapon_name, weapon) = (gun.name.clone(), craft.weapon(gun));
    Box::new(Attack {
        weapon_name,
        weapon,
        difficulty: range.difficulty(),
        range,
        on_stun: false,
        modifier,
    })
}

/// A person is too small to see beyond short range, except for artillery.
pub(super) fn range_to_people(craft: &Craft, fight: &Fight) -> Range {
    match fight.range {
        Distance::Band(band) if craft.drive == Drive::Fixed => band,
        Distance::Band(band) => band.min(Range::Short),
        Distance::Metres(_) => Range::Short,
    }
}

impl Table<'_> {
    pub fn fire(&mut self, order: &FireOrder) -> Outcome {
        // Between ships, the range is the dogfight's to say.
        if order.range.is_some() && self.seat().ships_or_characters(&order.target)?.is_right() {
            return Err(Refusal::Inapplicable {
                option: "range",
                to: "a shot at a ship".to_owned(),
            });
        }
        let (fight, intents) = self.read_fire(order)?;
        self.commit(fight, intents, &order.turn)
    }

    pub fn read_fire(&mut self, order: &FireOrder) -> Result<(FightId, Vec<Intent>), Refusal> {
        let seat = self.seat();
        let mans_it = |one: &Character, ship: &Ship| {
            self.gun_for(one, ship, order.weapon.as_deref(), Range::Short)
                .is_ok_and(|gun| self.campaign.may_man(one, ship, gun).is_ok())
        };
        let hands = seat.hands_where(
            order.ship.as_deref(),
            order.turn.actor.as_deref(),
            Station::FIRING,
            mans_it,
        );
        let mut hands = hands.map_err(|refusal| match (refusal, &order.weapon) {
            (Refusal::Ship(ShipRefusal::NoCrew(ship)), gun) => {
                ShipRefusal::Unmanned { ship, gun: gun.clone() }.into()
            }
            (other, _) => other,
        })?;
        let gunners = hands.iter().map(|&(actor, _)| actor).collect_vec();
        let (entries, targets) = match seat.ships_or_characters(&order.target)? {
            Either::Left(people) => (people.len(), Either::Left(self.targets(people, &gunners)?)),
            Either::Right(ships) => (ships.len(), Either::Right(ship_ids(ships.concat()))),
        };
        hands.iter().try_for_each(|&(_, ship)| self.require_here(ship))?;
        if targets.is_right() {
            self.seat().fight().map_err(|_| ShipRefusal::NoDogfight)?;
        }
        let fight = self.fight_with(&gunners);
        // One gunner who names several targets means a shot for each.
        let implied = (hands.len() == 1).then_some(entries as i64);
        let shots = usize::from(within("shots", order.shots.or(implied), ACTIONS)?.unwrap_or(1));
        MOST_ATTACKS.check(hands.len() * shots)?;

        let can_fire = |&(actor, ship): &(CharacterId, ShipId)| {
            let gun = self.gun_for(
                self.character(actor),
                self.ship(ship),
                order.weapon.as_deref(),
                Range::Short,
            );
            gun.is_ok_and(|gun| self.craft(ship).may_fire(gun, 1, Range::PointBlank).is_ok())
        };
        let able = self.able_first(&mut hands, |&(actor, _)| actor, can_fire);
        let mut intents = Vec::new();
        for (nth, &(actor, ship)) in hands.iter().enumerate() {
            self.draw_in(fight, ship)?;
            let acts = match &targets {
                Either::Right(ships) => {
                    let ships = self.choose_targets(fight, (actor, ship), ships, nth, false)?;
                    let aims = ships.into_iter().cycle().take(shots);
                    aims.map(|target| self.shot_at_ship(fight, (actor, ship), target, order))
                        .try_collect()?
                }
                Either::Left(people) => {
                    let aims = people.iter().cycle().skip(nth).step_by(able).take(shots);
                    aims.map(|&target| self.shot_at_people(fight, (actor, ship), target, order))
                        .try_collect()?
                }
            };
            intents.push(Intent { actor, acts });
        }
        Ok((fight, intents))
    }

    fn shot_at_ship(
        &self,
        fight: FightId,
        (actor, ship): (CharacterId, ShipId),
        target: ShipId,
        order: &FireOrder,
    ) -> Result<Act, Refusal> {
        if order.blast.is_some() {
            return Err(Refusal::Inapplicable {
                option: "blast",
                to: "a shot at a ship".to_owned(),
            });
        }
        let between = self.fight(fight).range_between(ship, target).unwrap_or(Range::Long);
        let range = order.range.as_deref().map_or(Ok(between), band)?;
        let gun =
            self.gun_for(self.character(actor), self.ship(ship), order.weapon.as_deref(), range)?;
        let attack =
            shot(self.craft(ship), gun, range, figures::modifier(order.modifier.as_deref())?);
        Ok(Act::Attack {
            attack,
            aim: Aim::Ship { ship: target, shielding: None },
            source: Source::Mounted(ship),
        })
    }

    fn shot_at_people(
        &self,
        fight: FightId,
        (actor, ship): (CharacterId, ShipId),
        target: CharacterId,
        order: &FireOrder,
    ) -> Result<Act, Refusal> {
        let craft = self.craft(ship);
        let range =
            order.range.as_deref().map_or(Ok(range_to_people(craft, self.fight(fight))), band)?;
        let gun =
            self.gun_for(self.character(actor), self.ship(ship), order.weapon.as_deref(), range)?;
        if range > Range::Short && craft.drive != Drive::Fixed {
            return Err(ShipRefusal::TooSmallToSee.into());
        } else if gun.kind == GunKind::Tractor {
            return Err(ShipRefusal::OnlyForShips(gun.name.clone()).into());
        }
        let attack = shot(craft, gun, range, figures::modifier(order.modifier.as_deref())?);
        let as_attack = AttackOrder { blast: order.blast.clone(), ..AttackOrder::default() };
        let aim = match attack.weapon.blast {
            Some(_) => self.area(&as_attack, &[target])?,
            None => self.aim_at(target, &attack, &as_attack)?,
        };
        Ok(Act::Attack { attack, aim, source: Source::Mounted(ship) })
    }

    /// The weapon named, or else the best. If none can fire, the one whose refusal says most.
    fn gun_for<'a>(
        &'a self,
        actor: &Character,
        ship: &'a Ship,
        named: Option<&str>,
        range: Range,
    ) -> Result<&'a Gun, Refusal> {
        let own = actor.post.as_ref().and_then(|post| post.gun.as_deref());
        let in_use =
            actor.plan.acts.iter().find_map(Act::gun).or(actor.sheet.d6().turn.gun.as_deref());
        let gun = match named {
            Some(text) => ship.craft.gun(&self.gun_named(ship, text)?),
            None => own.or(in_use).and_then(|name| ship.craft.gun(name)),
        };
        let best = || self.campaign.usable_guns(actor, ship, range).next();
        gun.or_else(best)
            .or(ship.craft.guns.first())
            .ok_or_else(|| ShipRefusal::Unarmed(ship.name.clone()).into())
    }
}

impl Campaign {
    /// The best first. Warheads, ion guns and tractor beams come after any energy weapon.
    pub(super) fn usable_guns<'a>(
        &self,
        actor: &Character,
        ship: &'a Ship,
        range: Range,
    ) -> impl Iterator<Item = &'a Gun> + use<'a> {
        let craft = &ship.craft;
        let is_usable = |gun: &&Gun| {
            craft.may_fire(gun, 1, range).is_ok() && self.may_man(actor, ship, gun).is_ok()
        };
        craft.guns.iter().filter(is_usable).sorted_by_key(|gun| {
            let power = gun.damage.in_pips() + 3 * gun.scale.unwrap_or(craft.scale) as i32;
            (gun.kind != GunKind::Energy, -power)
        })
    }
}
