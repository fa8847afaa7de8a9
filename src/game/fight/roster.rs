//! Opening and ending a fight, and joining and leaving it.

use std::sync::Arc;

use itertools::Itertools;

use crate::{
    game::{
        Event, FightTerms, Refusal,
        d6::{
            figures,
            ships::{ShipRefusal, ship_ids},
        },
        npcs::read_side,
        seat::{Members, ids},
        simple::SimpleRefusal,
        state::*,
        table::{Outcome, Table},
    },
    rules::{
        System,
        d6::{Distance, Range},
    },
};

impl Table<'_> {
    pub fn start_fight(&mut self, terms: &FightTerms) -> Outcome {
        self.seat().require_gm()?;
        if self.seat().fight().is_ok() {
            return Err(Refusal::FightOn);
        }
        self.seat().only_in(
            System::D6,
            &[("range", terms.range.is_some()), ("surprise", terms.surprise.is_some())],
        )?;
        let range = terms.range.as_deref().map(figures::distance).transpose()?;
        let mut who = match &terms.who {
            Some(who) => ids(self.seat().named(who, Members::InSight)?),
            None => self.bystanders(),
        };
        let ambush = terms.surprise.as_deref().map(|text| self.read_ambush(text)).transpose()?;
        match &ambush {
            Some(Ambush::Characters(ambushers)) => who.extend(ambushers),
            Some(Ambush::Side(side)) if terms.who.is_none() => {
                who.extend(self.at_hand().filter(|one| one.side == *side).map(|one| one.id))
            }
            _ => {}
        }
        let id = self.open_fight(&who);
        let fight = self.fight_mut(id);
        (fight.range, fight.mode, fight.ambush) =
            (range.unwrap_or(fight.range), terms.mode.unwrap_or(fight.mode), ambush);

        let seen = self.campaign.combatants(id).filter(|one| !one.hidden);
        let surprised = seen
            .clone()
            .filter(|one| self.fight(id).surprises(one))
            .map(|one| one.name.clone())
            .collect();
        let is_absent = |one: &&Character| one.active && one.is_free_to_fight();
        let absent = self.campaign.cast().filter(is_absent).filter(|_| terms.who.is_none());
        self.tell(Event::FightOpened {
            absent: absent.map(|one| one.name.clone()).collect(),
            combatants: seen.map(|one| one.name.clone()).collect(),
            surprised,
        });
        Ok(())
    }

    /// A side, or else some characters.
    fn read_ambush(&self, text: &str) -> Result<Ambush, Refusal> {
        let is_side = |side: &String| {
            [PLAYERS, ENEMY].contains(&side.as_str())
                || self.campaign.cast().any(|one| one.side == *side)
        };
        match read_side(text).ok().filter(is_side) {
            Some(side) => Ok(Ambush::Side(side)),
            None => Ok(Ambush::Characters(
                ids(self.seat().named(text, Members::All)?).into_iter().collect(),
            )),
        }
    }

    /// Those whom a fight here takes in unasked. The hidden may be meant for later.
    fn bystanders(&self) -> Vec<CharacterId> {
        ids(self.at_hand().filter(|one| !one.hidden).collect())
    }

    /// The NPCs added here and the active characters. A thread has only those who have played in it.
    fn at_hand(&self) -> impl Iterator<Item = &Character> {
        let is_here = |one: &&Character| match one.owner {
            Some(player) => {
                one.active
                    && (self.parent.is_none() || self.campaign.attendance.has(self.channel, player))
            }
            None => one.home == self.channel,
        };
        self.campaign.cast().filter(|one| one.is_free_to_fight()).filter(is_here)
    }

    pub fn open_fight(&mut self, who: &[CharacterId]) -> FightId {
        let id = FightId(self.origin.0);
        let fight = Fight {
            id,
            channel: self.channel,
            round: 1,
            mode: self.campaign.settings.usual_mode(),
            range: Distance::Band(Range::Short),
            ambush: None,
            pairs: Vec::new(),
            chase: None,
            paused: false,
            pleas: Vec::new(),
            sequences: Vec::new(),
        };
        self.campaign.fights.insert(id, Arc::new(fight));
        who.iter().for_each(|&one| self.enter(id, one));
        id
    }

    /// This channel's fight, opened if need be, with all of `parties` in it.
    pub fn fight_with(&mut self, parties: &[CharacterId]) -> FightId {
        let id = match self.seat().fight() {
            Ok(fight) => fight.id,
            Err(_) => self.open_fight(&self.bystanders()),
        };
        parties.iter().for_each(|&one| self.enter(id, one));
        id
    }

    /// Whatever they had declared in another fight is dropped.
    pub fn enter(&mut self, fight: FightId, id: CharacterId) {
        if self.character(id).fight != Some(fight) {
            let character = self.character_mut(id);
            (character.fight, character.plan) = (Some(fight), Plan::default());
        }
    }

    /// Those who are all busy in other fights cannot start or join one here by attacking.
    pub fn require_presence(&self, parties: &[CharacterId]) -> Outcome {
        let elsewhere = |&id: &CharacterId| {
            let character = self.character(id);
            let channel = self.fight(character.fight?).channel;
            (channel != self.channel)
                .then(|| Refusal::InOtherFight(character.name.clone(), channel))
        };
        let absences: Option<Vec<_>> = parties.iter().map(elsewhere).collect();
        absences.and_then(|all| all.into_iter().next()).map_or(Ok(()), Err)
    }

    /// The first of each entry, then the second of each, so that a short volley reaches every entry.
    pub fn targets(
        &self,
        listed: Vec<Vec<&Character>>,
        attackers: &[CharacterId],
    ) -> Result<Vec<CharacterId>, Refusal> {
        let ranked = listed.into_iter().flat_map(|entry| entry.into_iter().enumerate());
        let (own, others): (Vec<_>, Vec<_>) = ranked
            .sorted_by_key(|(rank, _)| *rank)
            .map(|(_, one)| one)
            .partition(|one| attackers.contains(&one.id));
        if let Some(dead) = others.iter().find(|one| one.sheet.is_finished()) {
            let is_d20 = self.campaign.system() == System::D20;
            let name = dead.name.clone();
            return Err(if is_d20 {
                SimpleRefusal::AlreadyDown(name).into()
            } else {
                Refusal::AlreadyDead(name)
            });
        }
        match own.first() {
            Some(own) if others.is_empty() => Err(Refusal::OwnOpponent(own.name.clone())),
            _ => Ok(ids(others)),
        }
    }

    /// A change of mode drops whatever has been declared.
    pub fn set_fight(&mut self, range: Option<&str>, mode: Option<Mode>) -> Outcome {
        self.seat().require_gm()?;
        let fight = self.seat().fight()?;
        self.seat().only_in(System::D6, &[("range", range.is_some())])?;
        let (id, new_mode) = (fight.id, mode.filter(|&mode| mode != fight.mode));
        if range.is_none() && mode.is_none() {
            return Err(Refusal::NothingGiven);
        } else if new_mode.is_some() && fight.is_playing() {
            return Err(Refusal::RoundInPlay);
        } else if new_mode.is_some() && fight.chase.is_some() {
            return Err(ShipRefusal::ChaseOn.into());
        }
        let (range, mode) =
            (range.map_or(Ok(fight.range), figures::distance)?, mode.unwrap_or(fight.mode));
        let planners =
            self.campaign.combatants(id).filter(|one| new_mode.is_some() && !one.plan.is_blank());
        let planners = ids(planners.collect());
        planners.iter().for_each(|&one| self.character_mut(one).plan = Plan::default());
        let fight = self.fight_mut(id);
        (fight.range, fight.mode) = (range, mode);
        fight.pleas.retain(|_| new_mode.is_none());
        let range = (self.campaign.system() == System::D6).then_some(range);
        self.tell(Event::FightSet { range, mode });
        self.tell_of(&planners, Self::witnesses, Event::Cleared);
        Ok(())
    }

    pub fn join(&mut self, who: Option<&str>) -> Outcome {
        let (fight, inside, outside) = self.inside_and_outside(who, Members::InSight)?;
        if outside.is_empty() {
            return Err(Refusal::AlreadyInFight(self.name(inside[0])));
        }
        outside.iter().for_each(|&id| self.enter(fight, id));
        self.tell_of(&outside, Self::witnesses, Event::Joined);
        Ok(())
    }

    pub fn leave(&mut self, who: Option<&str>) -> Outcome {
        let (_, inside, outside) = self.inside_and_outside(who, Members::All)?;
        if inside.is_empty() {
            return Err(Refusal::NotInFight(self.name(outside[0])));
        }
        if self.campaign.system() != System::D6 && !self.seat().is_gm() {
            inside.iter().try_for_each(|&id| self.require_disengaged(id))?;
        }
        inside.iter().for_each(|&id| self.character_mut(id).leave_fight());
        self.tell_of(&inside, Self::witnesses, Event::Left);
        Ok(())
    }

    fn inside_and_outside(
        &self,
        who: Option<&str>,
        members: Members,
    ) -> Result<(FightId, Vec<CharacterId>, Vec<CharacterId>), Refusal> {
        let fight = self.seat().fight()?.id;
        let named = self.seat().controlled(who, members)?;
        let (inside, outside) = named.into_iter().partition(|one| one.fight == Some(fight));
        Ok((fight, ids(inside), ids(outside)))
    }

    /// Whatever was still waiting for an answer never happens.
    pub fn end_fight(&mut self) -> Outcome {
        self.seat().require_gm()?;
        self.close_fight(self.seat().fight()?.id);
        Ok(())
    }

    pub fn close_fight(&mut self, id: FightId) {
        let fight = self.fight(id);
        let is_unplayed = fight.mode == Mode::Declared && !fight.is_playing() && fight.round > 1;
        let rounds = fight.round - u32::from(is_unplayed);
        let is_seen = |ask: &Ask| self.campaign.character(ask.who).is_some_and(|one| !one.hidden);
        let was_waiting = fight.questions().flat_map(|question| &question.asks).any(is_seen);
        let (wrecks, ships): (Vec<_>, Vec<_>) = self.campaign.ships_in(id).partition(|ship| {
            let has_player =
                ship.owner.is_some() || self.campaign.aboard(ship.id).any(Character::is_player);
            !has_player && (ship.group.is_some() || ship.craft.is_destroyed())
        });
        let (wrecks, ships) = (ship_ids(wrecks), ship_ids(ships));
        let mut retired = self.ship_names(&wrecks);
        self.scrap(&wrecks);
        ships.into_iter().for_each(|ship| self.ship_mut(ship).leave_fight());

        let combatants = self.campaign.combatants(id).collect_vec();
        let is_spent = |one: &&Character| {
            let is_extra = one.group.is_some() && self.campaign.ship_of(one).is_none();
            !one.is_player() && !one.hidden && (is_extra || one.sheet.is_finished())
        };
        let (spent, staying): (Vec<_>, Vec<_>) = combatants.into_iter().partition(is_spent);

        let is_dying = |one: &&&Character| !one.hidden && one.sheet.is_dying();
        let dying = staying.iter().filter(is_dying).map(|one| one.name.clone()).collect();
        let [spent, staying] = [spent, staying].map(ids);
        retired.extend(self.names(&spent));
        self.tell(Event::FightEnded { rounds, retired, dying, was_waiting });
        staying.iter().for_each(|&id| self.character_mut(id).leave_fight());
        self.campaign.characters.retain(|id, _| !spent.contains(id));
        self.campaign.fights.remove(&id);
    }
}
