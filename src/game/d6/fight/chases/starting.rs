//! Starting a chase, declaring in one, and ending it.

use itertools::{Either, Itertools};

use crate::{
    game::{
        Refusal, TurnOptions,
        d6::{
            fight::dogfight::band,
            figures,
            ships::{ChaseTerms, ShipEvent, ShipRefusal},
        },
        limits::{SPEEDS, within},
        seat::{Members, ids},
        state::*,
        table::{Outcome, Table},
    },
    rules::d6::{Distance, Range},
};

impl Table<'_> {
    /// It breaks out in this channel's fight, or else opens one for those in it alone.
    pub fn start_chase(&mut self, terms: &ChaseTerms) -> Outcome {
        self.seat().require_gm()?;
        let range = terms.range.as_deref().map_or(Ok(Range::Medium), band)?.max(Range::Short);
        let chasers = self.runners(&terms.chaser, terms.chaser_mount.as_deref())?;
        let quarries = self.runners(&terms.quarry, terms.quarry_mount.as_deref())?;
        let (quarry, name) =
            (quarries[0], self.campaign.runner_name(quarries[0]).unwrap_or_default());
        if quarries.len() > 1 {
            return Err(Refusal::NeedsOne(name));
        } else if chasers.contains(&quarry) {
            return Err(Refusal::OwnOpponent(name));
        }
        let (id, before) = match self.seat().fight() {
            Ok(fight) if fight.chase.is_some() => return Err(ShipRefusal::ChaseOn.into()),
            Ok(fight) if fight.is_playing() => return Err(Refusal::RoundInPlay),
            Ok(fight) => (fight.id, Some(fight.mode)),
            Err(_) => (self.open_fight(&[]), None),
        };
        let chase = Chase {
            quarry,
            chasers: chasers.into_iter().map(|chaser| (chaser, range)).collect(),
            terrain: figures::difficulty(terms.terrain.as_deref())?,
            kph: within("kph", terms.kph, SPEEDS)?,
            before,
            ending: None,
        };
        chase.runners().try_for_each(|runner| self.line_up(id, runner))?;
        let bearings = self.campaign.chase_bearings(&chase);
        let kph = chase.kph_of(quarry);
        self.tell_ship(ShipEvent::ChaseBegan { bearings, terrain: chase.terrain.clone(), kph });

        let fight = self.fight_mut(id);
        fight.pairs.retain(|pair| {
            !chase.runners().any(|runner| pair.ships.map(Runner::Driving).contains(&runner))
        });
        (fight.mode, fight.range, fight.chase) =
            (Mode::Declared, Distance::Band(range), Some(chase));
        fight.pleas.clear();
        Ok(())
    }

    fn runners(&self, text: &str, mounts: Option<&str>) -> Result<Vec<Runner>, Refusal> {
        let seat = self.seat();
        let mounts = mounts.map(|text| seat.named(text, Members::Able).map(ids)).transpose()?;
        let runners = match (seat.characters_or_ships(text)?, mounts) {
            (Either::Right(ships), None) => {
                ships.concat().iter().map(|ship| Runner::Driving(ship.id)).collect()
            }
            (Either::Left(people), None) => {
                people.concat().iter().map(|one| Runner::Afoot(one.id)).collect()
            }
            (Either::Left(people), Some(beasts)) => {
                let riders = ids(people.concat());
                if riders.len() > beasts.len() || riders.iter().any(|rider| beasts.contains(rider))
                {
                    return Err(ShipRefusal::NeedsMounts.into());
                }
                riders
                    .into_iter()
                    .zip(beasts)
                    .map(|(rider, beast)| Runner::Riding { rider, beast })
                    .collect_vec()
            }
            (Either::Right(_), Some(_)) => return Err(ShipRefusal::NeedsMounts.into()),
        };
        Ok(runners.into_iter().unique().collect())
    }

    /// Nobody runs a chase unseen, and only the GM may say when they are seen.
    fn line_up(&mut self, fight: FightId, runner: Runner) -> Outcome {
        match runner {
            Runner::Driving(ship) => {
                self.draw_in(fight, ship)?;
                self.craft(ship)
                    .may_move()
                    .map_err(|why| ShipRefusal::Hindered(self.ship_name(ship), why))?;
            }
            Runner::Afoot(id) | Runner::Riding { rider: id, .. } => {
                let beast = if let Runner::Riding { beast, .. } = runner { beast } else { id };
                if let Some(one) =
                    [id, beast].map(|id| self.character(id)).iter().find(|one| one.hidden)
                {
                    return Err(Refusal::Hidden(one.name.clone()));
                }
                self.require_presence(&[id])?;
                self.enter(fight, id);
            }
        }
        let name = self.campaign.runner_name(runner).unwrap_or_default();
        self.campaign.driver(runner, fight).map(drop).ok_or(ShipRefusal::CannotRun(name).into())
    }

    /// `/chase move`.
    pub fn declare_stunts(&mut self, push: bool, ram: bool, turn: &TurnOptions) -> Outcome {
        let fight = self.chase_here()?.id;
        let named = self.seat().controlled_or_crew(turn.actor.as_deref(), Members::Able)?;
        let drivers = named
            .iter()
            .filter(|one| one.fight == Some(fight) && self.campaign.chase_of(one).is_some());
        let stunts = [push.then_some(Stunt::Push), ram.then_some(Stunt::Ram)].into_iter().flatten();
        let acts = stunts.map(Act::Stunt).collect_vec();
        let intents = drivers.map(|one| Intent { actor: one.id, acts: acts.clone() }).collect_vec();
        match (intents.is_empty(), acts.is_empty()) {
            (true, _) => Err(ShipRefusal::NotInChase(named[0].name.clone()).into()),
            (_, true) => Err(Refusal::NothingGiven),
            _ => self.commit(fight, intents, turn),
        }
    }

    /// A player in the chase plays its round too, once no other player is awaited.
    pub fn next_in_chase(&mut self) -> Outcome {
        let (seat, fight) = (self.seat(), self.chase_here()?);
        if seat.is_gm() {
            return self.next_round(None);
        } else if fight.is_playing() {
            return Err(Refusal::RoundInPlay);
        }
        let combatants = self.campaign.combatants(fight.id);
        let own = combatants
            .filter(|one| seat.owns(one) && self.campaign.chase_of(one).is_some())
            .collect_vec();
        if own.is_empty() {
            return Err(ShipRefusal::NotInChase(seat.active()?.name.clone()).into());
        }
        let waits = self.campaign.undeclared(fight).any(|one| one.is_player() && !seat.owns(one));
        let (id, own) = (fight.id, ids(own));
        if waits {
            self.mark_ready(id, &own)
        } else {
            self.play_round(id, false)
        }
        Ok(())
    }

    pub fn end_chase(&mut self) -> Outcome {
        self.seat().require_gm()?;
        let fight = self.chase_here()?;
        if fight.is_playing() && fight.chase.as_ref().is_some_and(|chase| chase.before.is_some()) {
            return Err(Refusal::RoundInPlay);
        }
        self.wind_up(fight.id);
        Ok(())
    }

    fn chase_here(&self) -> Result<&Fight, ShipRefusal> {
        self.seat().fight().ok().filter(|fight| fight.chase.is_some()).ok_or(ShipRefusal::NoChase)
    }

    /// Ends each chase that is decided, once its last round is played out.
    pub fn wind_up_chases(&mut self) {
        let is_over = |fight: &Fight| {
            fight.sequences.is_empty()
                && fight.chase.as_ref().is_some_and(|chase| chase.ending.is_some())
        };
        let over =
            self.campaign.fights.values().filter(|fight| is_over(fight)).map(|fight| fight.id);
        over.collect_vec().into_iter().for_each(|id| self.wind_up(id));
    }

    /// A fight that was only a chase ends with it, unless the quarry is caught or anyone is dying.
    fn wind_up(&mut self, id: FightId) {
        let Some(Chase { quarry, before, ending, .. }) = self.fight_mut(id).chase.take() else {
            return;
        };
        let stage = std::mem::replace(&mut self.stage, self.campaign.fights[&id].channel);
        let is_dying = self
            .campaign
            .combatants(id)
            .any(|one| one.sheet.d6().condition.rounds_dying().is_some());
        let goes_on =
            before.is_some() || is_dying || ending.is_some_and(|ending| ending != Ending::Escaped);
        self.tell_ship(ShipEvent::ChaseEnded {
            quarry: self.campaign.runner_name(quarry),
            ending,
            goes_on,
        });
        if goes_on {
            let mode = before.unwrap_or(self.campaign.settings.usual_mode());
            self.fight_mut(id).mode = mode;
            let planners = self.campaign.combatants(id).filter(|one| !one.plan.is_blank());
            ids(planners.collect())
                .into_iter()
                .for_each(|one| self.character_mut(one).plan = Plan::default());
            let ship = quarry.ship().filter(|&ship| {
                ending == Some(Ending::Escaped) && self.campaign.ship(ship).is_some()
            });
            if let Some(sortie) = ship.and_then(|ship| self.ship_mut(ship).sortie.as_mut()) {
                sortie.exit = Some(Exit::Escaped);
            }
        } else {
            self.close_fight(id);
        }
        self.stage = stage;
    }
}
