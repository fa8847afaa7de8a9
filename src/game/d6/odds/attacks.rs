//! The odds of an attack, from the pools that `fight` would roll for it.

use std::collections::BTreeMap;

use super::{Fate, Prospect, Shot};
use crate::{
    game::{
        AttackOrder, Refusal, Supposed,
        d6::{
            figures,
            ships::{FireOrder, ShipRefusal, ship_ids},
        },
        limits::{ACTIONS, within},
        seat::Members,
        state::*,
        table::Table,
    },
    rules::{
        d6::{
            Attack, Blast, Injury, Range, Reaction, Scale, Surroundings, Trait, WoundLevel,
            ship::{Craft, DamageLevel},
        },
        dice::{Difficulty, Odds, Pool},
    },
};

/// One attack, with whatever the user supposes of its target.
struct Case<'a> {
    fight: FightId,
    deed: &'a Deed,
    attack: &'a Attack,
    pool: &'a Pool,
    reaction: Option<Pool>,
    resist: Option<Pool>,
}

/// All that stands between an attack and its result.
struct Defences {
    difficulty: Difficulty,
    reactions: Vec<Pool>,
    /// The sum of the reactions that add to the difficulty.
    added: Odds,
}

impl Defences {
    fn new(difficulty: Difficulty) -> Self {
        Self { difficulty, reactions: Vec::new(), added: Odds::certain(0) }
    }

    fn add(&mut self, pool: Pool, wild: bool) {
        self.added = self.added.plus(&Odds::of(pool.code(), wild));
        self.reactions.push(pool);
    }

    /// A reaction that stands already earns dice only against a larger weapon than it was made for.
    fn stand(&mut self, made: Reaction, attack: &Attack, own: Scale) {
        self.difficulty = made.added_to(self.difficulty.clone());
        let lead = attack.weapon.scale.lead_over(made.scale.max(own));
        if lead.can_be_rolled() {
            self.add(Pool::new("scale", lead), false);
        }
    }

    fn goal(&self) -> Odds {
        self.added.plus(&Odds::certain(self.difficulty.total()))
    }
}

/// The defences, the damage and resistance as shown, and the chance of each fate that is no miss.
type Foreseen = (Defences, [Pool; 2], Vec<(Fate, f64)>);

impl Table<'_> {
    pub(super) fn foresee_attack(
        &mut self,
        supposed: &Supposed,
    ) -> Result<(Prospect, Option<CharacterId>), Refusal> {
        let (fight, intents) = self.read_any_attack(&supposed.order)?;
        // Someone who has declared an attack is asking about that one, and not about one more.
        for Intent { actor, acts } in &intents {
            let (plan, mut left) = (&mut self.character_mut(*actor).plan, acts.len());
            plan.acts.retain(|act| {
                let is_replaced = act.is_attack() && left > 0;
                left -= usize::from(is_replaced);
                !is_replaced
            });
        }
        let of = intents.iter().map(|intent| intent.acts.len()).sum();
        let intent @ Intent { actor, acts } = intents.first().ok_or(Refusal::NothingGiven)?;
        self.is_possible(intent)?;
        let mut sheet = self.campaign.braced(self.character(*actor));
        brace(&mut sheet, acts, within("actions", supposed.order.turn.actions, ACTIONS)?);
        let segment =
            sheet.turn.attacks + 1 + u8::from(self.fight(fight).surprises(self.character(*actor)));
        *self.sheet_mut(*actor) = sheet;
        let deed = Deed {
            actor: *actor,
            segment,
            act: acts.first().ok_or(Refusal::NothingGiven)?.clone(),
        };
        let pool = self.campaign.pool_of(self.character(*actor), self.sheet(*actor), &deed.act);
        let (Act::Attack { attack, aim, .. }, Some(pool)) = (&deed.act, pool) else {
            return Err(Refusal::NothingGiven);
        };

        let read = |text: &Option<String>, name| {
            text.as_deref()
                .map(|text| figures::damage(text).map(|pool| Pool::new(name, pool.code())))
                .transpose()
        };
        let (reaction, resist) =
            (read(&supposed.reaction, "reaction")?, read(&supposed.resist, "resistance")?);
        let case = Case { fight, deed: &deed, attack, pool: &pool, reaction, resist };
        let person = |id| (self.character(id).name.clone(), !self.seat().knows(self.character(id)));
        let ((target, is_guess), (defences, [damage, resistance], mut fates)) = match aim {
            Aim::One { target, .. } => (person(*target), self.foresee_strike(&case, *target)),
            Aim::Area { victims, around } => {
                let victim = victims.first().ok_or(Refusal::NothingGiven)?;
                (
                    person(victim.who),
                    self.foresee_blast(&case, victim, *around).ok_or(Refusal::NothingGiven)?,
                )
            }
            Aim::Ship { ship, .. } => (
                (self.ship_name(*ship), !self.seat().may_read(self.ship(*ship))),
                self.foresee_shot(&case, *ship),
            ),
            Aim::Duel { .. } => return Err(Refusal::NoOddsOfDuel),
        };
        fates.push((
            Fate::Missed,
            (1.0 - fates.iter().map(|(_, chance)| chance).sum::<f64>()).max(0.0),
        ));
        let mut summed = BTreeMap::new();
        fates.into_iter().for_each(|(fate, chance)| *summed.entry(fate).or_default() += chance);
        let shot = Shot {
            who: self.character(*actor).name.clone(),
            target,
            weapon: attack.weapon_name.clone(),
            of,
            pool,
            difficulty: defences.difficulty,
            reactions: defences.reactions,
            damage,
            resistance,
            is_guess,
            fates: summed.into_iter().collect(),
        };
        Ok((Prospect::Attack(Box::new(shot)), Some(*actor)))
    }

    /// Someone aboard a ship means its guns, unless the order makes sense for a weapon of their own.
    fn read_any_attack(&mut self, order: &AttackOrder) -> Result<(FightId, Vec<Intent>), Refusal> {
        let (before, AttackOrder { target, weapon, shots, modifier, range, blast, turn, .. }) =
            (self.campaign.clone(), order.clone());
        let seat = self.seat();
        let ships = seat.ships(&target, Members::Able).map(ship_ids).unwrap_or_default();
        let hands = seat.hands(None, turn.actor.as_deref(), Station::FIRING).unwrap_or_default();
        let is_for_guns =
            !hands.is_empty() && !ships.is_empty() && weapon.is_none() && order.damage.is_none();
        let refusal = match self.read_attack(order) {
            Ok(read) if !is_for_guns => return Ok(read),
            Err(refusal) if hands.is_empty() => return Err(refusal),
            other => other.err().filter(|_| !is_for_guns),
        };
        self.campaign = before;
        let fight = self.fight_with(&[]);
        hands
            .iter()
            .map(|&(_, ship)| ship)
            .chain(ships)
            .try_for_each(|ship| self.draw_in(fight, ship))?;
        self.match_opponents();
        let fire = FireOrder { target, weapon, shots, ship: None, modifier, range, blast, turn };
        self.read_fire(&fire).map_err(|own| {
            refusal.filter(|first| *first != ShipRefusal::UseGuns.into()).unwrap_or(own)
        })
    }

    fn may_react(&self, case: &Case, id: CharacterId) -> bool {
        let is_surprised =
            case.deed.segment == 1 && self.fight(case.fight).surprises(self.character(id));
        self.orders(id).react != ReactOrder::Never && !is_surprised
    }

    fn defences_of(&self, case: &Case, id: CharacterId, difficulty: Difficulty) -> Defences {
        let (sheet, weapon) = (self.campaign.braced(self.character(id)), &case.attack.weapon);
        let (mut defences, wild) = (Defences::new(difficulty), self.campaign.settings.wild_die);
        let best = sheet
            .defences(weapon)
            .first()
            .filter(|_| self.may_react(case, id))
            .map(|&one| sheet.defence_pool(one));
        match (sheet.reaction_to(weapon, case.deed.segment), case.reaction.clone().or(best)) {
            (Some(made), _) => defences.stand(made, case.attack, sheet.scale),
            (None, Some(pool)) => {
                defences.add(pool.plus(weapon.scale.lead_over(sheet.scale), "scale"), wild)
            }
            (None, None) => {}
        }
        defences
    }

    fn resistance(&self, case: &Case, id: CharacterId) -> Pool {
        let (sheet, scale) = (self.sheet(id), case.attack.weapon.scale);
        let supposed =
            case.resist.clone().map(|pool| pool.plus(sheet.scale.lead_over(scale), "scale"));
        supposed.unwrap_or_else(|| sheet.resistance(scale))
    }

    /// What a hit that has `chance` of landing does to a person.
    fn injuries(
        &self,
        case: &Case,
        id: CharacterId,
        damage: &Pool,
        chance: f64,
    ) -> Vec<(Fate, f64)> {
        let Character { sheet, role, .. } = self.character(id);
        let injury = |damage, resistance| Injury::of(damage, resistance, case.attack.on_stun);
        let injuries = self.odds(damage).against(&self.odds(&self.resistance(case, id)), injury);
        let fate = |injury| match sheet.d6().condition_after(injury, *role) {
            after if matches!(injury, Injury::Wound(_)) => {
                Fate::Wounded(after.level().max(WoundLevel::Wounded))
            }
            after if after == sheet.d6().condition => Fate::Unharmed,
            after if after.is_knocked_out() => Fate::KnockedOut,
            _ => Fate::Stunned,
        };
        injuries.into_iter().map(|(injury, share)| (fate(injury), chance * share)).collect()
    }

    fn foresee_strike(&self, case: &Case, target: CharacterId) -> Foreseen {
        let difficulty =
            case.attack.difficulty_against(&self.campaign.braced(self.character(target)));
        let defences = self.defences_of(case, target, difficulty);
        let damage = self.damage_pool(case.deed, case.attack, self.sheet(target).scale);
        let fates =
            self.injuries(case, target, &damage, self.chance_to_reach(case.pool, &defences.goal()));
        (defences, [damage, self.resistance(case, target)], fates)
    }

    /// The throw lands or scatters, and then the blast rolls to reach the victim.
    fn foresee_blast(
        &self,
        case: &Case,
        victim: &Victim,
        around: Surroundings,
    ) -> Option<Foreseen> {
        let Attack { weapon, difficulty, .. } = case.attack;
        let blast = weapon.blast.as_ref()?;
        let lands = self.chance_to_reach(case.pool, &Odds::certain(difficulty.total()));
        let strays = if case.pool.code().can_be_rolled() { 1.0 - lands } else { 0.0 };
        let mut bands = BTreeMap::new();
        let scatter = Odds::of(Blast::SCATTER, false);
        for (astray, chance) in
            scatter.totals().map(|(metres, share)| (metres, strays * share)).chain([(0, lands)])
        {
            let band = blast.radius.band(victim.metres + f64::from(astray));
            band.into_iter().for_each(|band| *bands.entry(band).or_insert(0.0) += chance);
        }
        let damage_at = |band| {
            blast
                .damage_at(band, around, victim.shelter)
                .plus(weapon.scale.lead_over(self.sheet(victim.who).scale), "scale")
        };
        let is_shell = case.deed.act.gun().is_some();
        let fates = bands.iter().flat_map(|(&band, chance)| {
            let goal = self.defences_of(case, victim.who, band.difficulty()).goal();
            let catches = if is_shell { 1.0 } else { Odds::of(Blast::DICE, false).reaches(&goal) };
            self.injuries(case, victim.who, &damage_at(band), chance * catches)
        });
        let shown = [
            damage_at(bands.keys().next().copied().unwrap_or(Range::Long)),
            self.resistance(case, victim.who),
        ];
        let mut defences = Defences {
            difficulty: difficulty.clone(),
            ..self.defences_of(case, victim.who, Difficulty::NONE)
        };
        defences.reactions.retain(|_| !is_shell);
        Some((defences, shown, fates.collect()))
    }

    fn foresee_shot(&self, case: &Case, target: ShipId) -> Foreseen {
        let (ship @ Ship { craft, role, .. }, attack @ Attack { weapon, .. }) =
            (self.ship(target), case.attack);
        let (mut defences, wild) =
            (Defences::new(attack.difficulty.clone()), self.campaign.settings.wild_die);
        let made =
            self.campaign.evasion(target, attack, case.deed.segment).filter(|_| weapon.is_ranged());
        let evader = self
            .campaign
            .evader(ship, weapon.scale)
            .filter(|(id, _)| made.is_none() && weapon.is_ranged() && self.may_react(case, *id));
        let supposed = case
            .reaction
            .clone()
            .map(|pool| pool.plus(weapon.scale.lead_over(craft.scale), "scale"));
        match (made, supposed.or(evader.as_ref().map(|(_, pool)| pool.clone()))) {
            (Some((_, made)), _) => defences.stand(made, attack, craft.scale),
            (None, Some(pool)) => defences.add(pool, wild),
            (None, None) => {}
        }
        let speed = Some(craft.speed_pool(None, false)).filter(|_| craft.may_move().is_ok());
        speed
            .iter()
            .filter(|_| weapon.has(Trait::Missile))
            .for_each(|speed| defences.add(speed.clone(), wild));
        let hits = self.chance_to_reach(case.pool, &defences.goal());
        let damage = self.damage_pool(case.deed, attack, craft.scale);
        if weapon.has(Trait::Tractor) {
            let speed =
                case.resist.clone().or(speed).unwrap_or(Pool::new("speed", Default::default()));
            let holds = self.chance_to_reach(&damage, &self.odds(&speed));
            return (
                defences,
                [damage, speed],
                vec![(Fate::Held, hits * holds), (Fate::Unharmed, hits * (1.0 - holds))],
            );
        }

        let operator = self.campaign.shield_operator(ship).filter(|(id, _)| {
            weapon.is_ranged() && !weapon.passes_shields() && self.may_react(case, *id)
        });
        // A pilot who evades and then works the shields has one reaction more.
        let shields = operator.map(|(id, pool)| {
            pool.less_dice(evader.is_some_and(|(pilot, _)| pilot == id), "evading")
        });
        let goal = Odds::certain(Craft::shield_difficulty(attack.range).total());
        let raised = shields.as_ref().map_or(0.0, |pool| self.chance_to_reach(pool, &goal));
        defences.reactions.extend(shields);
        let hull = |shielded| match &case.resist {
            Some(pool) => {
                Craft { hull: pool.code(), ..craft.clone() }.hull_pool(shielded, weapon.scale)
            }
            None => craft.hull_pool(shielded, weapon.scale),
        };
        let fate = |result, shielded| match (result, weapon.has(Trait::Ion)) {
            (DamageLevel::Undamaged, _) => Fate::Unharmed,
            (_, true) => Fate::Ionized,
            _ => Fate::Damaged(craft.clone().suffer(result, shielded, *role).after),
        };
        let fates =
            [(true, raised), (false, 1.0 - raised)].into_iter().flat_map(|(shielded, chance)| {
                let results =
                    self.odds(&damage).against(&self.odds(&hull(shielded)), DamageLevel::of);
                results
                    .into_iter()
                    .map(move |(result, share)| (fate(result, shielded), hits * chance * share))
            });
        let fates = fates.collect();
        (defences, [damage, hull(false)], fates)
    }
}
