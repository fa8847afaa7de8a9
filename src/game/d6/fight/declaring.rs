//! Acts are checked here, and then done at once or kept for the round, as the fight's mode says.

use itertools::Itertools;

use super::weapons::{self, Lack};
use crate::{
    game::{
        Audience, Declared, Event, Planned, Refusal, TurnOptions,
        d6::{force::PowerRefusal, healing::MEDPAC, ships::ShipRefusal},
        limits::{ACTIONS, MOST_ACTS, within},
        state::*,
        table::{Outcome, Table},
    },
    rules::d6::Sheet,
};

impl Table<'_> {
    /// Of a group, those who cannot act are passed over, so long as someone can.
    pub fn commit(
        &mut self,
        fight: FightId,
        intents: Vec<Intent>,
        options: &TurnOptions,
    ) -> Outcome {
        let said = within("actions", options.actions, ACTIONS)?;
        let &Fight { mode, round, .. } = self.fight(fight);
        if self.fight(fight).is_playing() {
            return Err(Refusal::RoundInPlay);
        }
        let (able, idle): (Vec<_>, Vec<_>) =
            intents.into_iter().partition(|one| self.admit(one, mode, said).is_ok());
        if able.is_empty() {
            return self.admit(&idle[0], mode, said).map_err(|refusal| match refusal {
                Refusal::OutOfActions { who, actions, left, plea: None } => {
                    let intents =
                        idle.iter().filter(|one| self.is_possible(one).is_ok()).cloned().collect();
                    Refusal::OutOfActions {
                        who,
                        actions,
                        left,
                        plea: Some(Box::new(Plea { fight, round, intents })),
                    }
                }
                other => other,
            });
        }
        for subject in able.iter().flat_map(|one| &one.acts).flat_map(Act::subjects).collect_vec() {
            self.enter(fight, subject);
        }
        match mode {
            Mode::Free => self.enact(fight, able, said)?,
            Mode::Declared => self.declare_acts(fight, able, said, options.ready),
        }
        self.tell_of(
            &idle.iter().map(|one| one.actor).collect_vec(),
            Self::witnesses,
            Event::SatOut,
        );
        Ok(())
    }

    /// Puts those who will be passed over last, so that no target is passed over with them, and
    /// gives how many come before them. `is_armed` is whether their weapon is fit to use.
    pub(super) fn able_first<T>(
        &self,
        attackers: &mut [T],
        id: impl Fn(&T) -> CharacterId,
        is_armed: impl Fn(&T) -> bool,
    ) -> usize {
        let is_able = |one: &T| {
            let character = self.character(id(one));
            let sheet = self.campaign.braced(character);
            let is_free = character.fight.is_some_and(|fight| self.fight(fight).mode == Mode::Free);
            sheet.can_act_now()
                && sheet.turn.occupation.is_none()
                && !(is_free && sheet.turn.actions_left() == Some(0))
                && is_armed(one)
        };
        if attackers.len() > 1 {
            attackers.sort_by_cached_key(|one| !is_able(one));
            return attackers.partition_point(is_able).max(1);
        }
        1
    }

    fn admit(&self, intent: &Intent, mode: Mode, said: Option<u8>) -> Outcome {
        self.is_possible(intent)?;
        let character = self.character(intent.actor);
        let (who, turn) = (character.name.clone(), self.campaign.braced(character).turn);
        let needed: u8 = intent.acts.iter().map(Act::skill_uses).sum();
        match (mode, turn.actions.zip(turn.actions_left()), said) {
            _ if needed == 0 => Ok(()),
            (Mode::Free, Some((actions, left)), _) if left < needed => {
                Err(Refusal::OutOfActions { who, actions, left, plea: None })
            }
            (Mode::Free, Some((actions, _)), Some(said)) if said != actions => {
                Err(Refusal::ActionsFixed { who, actions })
            }
            (.., Some(said)) if said < turn.actions_used + needed => {
                Err(Refusal::MoreShotsThanActions)
            }
            _ => Ok(()),
        }
    }

    /// Goes through all that is declared and all that is meant, on a copy of the sheet.
    pub fn is_possible(&self, Intent { actor, acts }: &Intent) -> Outcome {
        let character @ Character { name, sheet, plan, .. } = self.character(*actor);
        if !acts.iter().all(|act| act.is_open_to(sheet.d6())) {
            return Err(Refusal::Down(name.clone(), sheet.d6().condition));
        } else if sheet.d6().turn.lost {
            return Err(Refusal::TurnLost(name.clone()));
        }
        MOST_ACTS
            .check(usize::from(sheet.d6().turn.actions_used) + plan.acts.len() + acts.len())?;
        acts.iter().try_for_each(|act| self.campaign.obstacle(character, act, Some(acts)))?;
        let mut sheet = sheet.clone();
        // What was declared earlier may have become impossible since, and then is simply lost.
        plan.acts.iter().for_each(|act| drop(self.rehearse(sheet.d6_mut(), act, name)));
        acts.iter().try_for_each(|act| self.rehearse(sheet.d6_mut(), act, name))
    }

    fn rehearse(&self, sheet: &mut Sheet, act: &Act, who: &str) -> Outcome {
        let (who, settings) = (who.to_owned(), &self.campaign.settings);
        match (sheet.turn.occupation, act.occupation()) {
            (Some(occupation), _) => return Err(Refusal::Occupied(who, occupation)),
            (None, Some(occupation)) if !sheet.turn.is_unspent() => {
                return Err(Refusal::NeedsWholeRound(who, occupation));
            }
            _ => {}
        }
        if let Some((gun, _)) =
            sheet.turn.gun.as_ref().zip(act.gun()).filter(|(used, new)| used != new)
        {
            return Err(ShipRefusal::OneGun { who, gun: gun.clone() }.into());
        }
        let missing =
            |item: &str| Err(Refusal::NoneLeft { who: who.clone(), item: item.to_owned() });
        match act {
            Act::Attack { attack, source: Source::Carried, .. } => {
                match weapons::lack(sheet, &attack.weapon_name, settings) {
                    Some(Lack::Gone) => return missing(&attack.weapon_name),
                    Some(Lack::Empty) => {
                        return Err(Refusal::Empty { who, weapon: attack.weapon_name.clone() });
                    }
                    None => weapons::fire(sheet, attack, settings),
                }
            }
            Act::Move(movement) => {
                sheet.may_move(*movement).map_err(|why| Refusal::Move(who, why))?;
                sheet.complete_move(*movement);
            }
            Act::Reload { weapon, .. } if !weapons::reload(sheet, weapon) => {
                return missing(weapons::POWER_PACK);
            }
            Act::Power(power) if power.working.spread && sheet.turn.has_gathered => {
                return Err(PowerRefusal::OneRollARound(who).into());
            }
            Act::Medpac { .. } if sheet.gear.get(MEDPAC).is_none() => return missing(MEDPAC),
            Act::Medpac { .. } => sheet.gear.remove(MEDPAC, 1),
            _ => {}
        }
        act.set_out(sheet);
        Ok(())
    }

    /// In a free fight only attacks move a character on to the next segment.
    pub(super) fn enact(
        &mut self,
        fight: FightId,
        intents: Vec<Intent>,
        said: Option<u8>,
    ) -> Outcome {
        let mut deeds = Vec::new();
        for Intent { actor, acts } in intents {
            let delay = u8::from(self.fight(fight).surprises(self.character(actor)));
            let sheet = self.sheet_mut(actor);
            brace(sheet, &acts, said);
            for act in acts {
                let segment = sheet.turn.attacks + 1 + delay;
                sheet.turn.attacks += u8::from(matches!(act, Act::Attack { .. }));
                deeds.push(Deed { actor, segment, act });
            }
        }
        let kind = if deeds.len() == 1 { Kind::Single } else { Kind::Volley };
        self.begin(fight, Sequence::new(kind, super::steps::by_segment(deeds, kind)))?;
        self.advance(fight, false);
        Ok(())
    }

    pub(super) fn add_to_plans(&mut self, intents: Vec<Intent>, said: Option<u8>, ready: bool) {
        for Intent { actor, mut acts } in intents {
            let plan = &mut self.character_mut(actor).plan;
            plan.acts.retain(|earlier| !acts.iter().any(|act| act.replaces(earlier)));
            plan.acts.append(&mut acts);
            (plan.actions, plan.ready) = (said.or(plan.actions), ready);
        }
    }

    pub(super) fn declare_acts(
        &mut self,
        fight: FightId,
        intents: Vec<Intent>,
        said: Option<u8>,
        ready: bool,
    ) {
        let actors = intents.iter().map(|one| one.actor).collect_vec();
        self.add_to_plans(intents, said, ready);
        let heard_by = |table: &Self, id| {
            let subjects = table.character(id).plan.acts.iter().flat_map(Act::subjects);
            table.witnesses_of(subjects.chain([id]))
        };
        let round = self.fight(fight).round;
        for to in [Audience::Channel(self.stage), Audience::Gms] {
            let those = actors.iter().copied().filter(|&id| heard_by(self, id) == to).collect_vec();
            let plans = those
                .iter()
                .map(|&id| declared(&self.campaign, self.character(id), to == Audience::Gms))
                .collect_vec();
            if !plans.is_empty() {
                self.involved.extend(&those);
                let who = those.into_iter().exactly_one().ok();
                self.tell_to(
                    to,
                    Event::Declared { plans, ready, turn: TurnOf { fight, round, who } },
                );
            }
        }
    }
}

/// A character's plan, with the dice that each act will have if nothing comes between.
pub fn declared(campaign: &Campaign, character: &Character, for_gm: bool) -> Declared {
    let mut sheet = campaign.braced(character);
    let is_open = for_gm || character.is_player() || campaign.settings.npc_dice == NpcDice::Shown;
    let planned = campaign.acts_of(character).into_iter().map(|act| {
        let pool = campaign.pool_of(character, &sheet, &act);
        sheet.turn.prepared &= pool.is_none();
        let subjects = act.subjects().into_iter().filter_map(|id| campaign.character(id));
        let subjects = subjects.filter(|one| for_gm || !one.hidden).map(|one| one.name.clone());
        let opponent =
            act.opponent().and_then(|id| campaign.ship(id)).map(|ship| ship.name.clone());
        let trip = match &act {
            Act::Aboard { ship, task: Task::Jump(jump) } => {
                campaign.ship(*ship).map(|ship| jump.trip.difficulty(&ship.craft))
            }
            _ => None,
        };
        Planned {
            act,
            trip,
            subjects: subjects.chain(opponent).collect(),
            pool: pool.filter(|_| is_open),
        }
    });
    let acts = planned.collect_vec();
    // A ship's own dice are still rolled when its crew's run out.
    let is_last_die = |one: &Planned| {
        one.act.ship().is_none() && one.pool.as_ref().is_some_and(|pool| pool.code().dice == 1)
    };
    let reacts = character.standing_orders(campaign.settings.pace).react == ReactOrder::Always;
    let is_at_risk = reacts && acts.iter().any(is_last_die);
    Declared { who: character.name.clone(), acts, is_at_risk, turn: None }
}

/// What `intent` would add to a character's round, without what they have declared already.
pub fn intended(
    campaign: &Campaign,
    Intent { actor, acts }: &Intent,
    for_gm: bool,
) -> Option<Declared> {
    let plan = Plan { acts: acts.clone(), ..Plan::default() };
    Some(declared(campaign, &Character { plan, ..campaign.character(*actor)?.clone() }, for_gm))
}
