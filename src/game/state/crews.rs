//! Who is aboard what, and what their places ask of them each round.

use std::sync::Arc;

use super::*;
use crate::rules::d6::{Movement, Range, Sheet, Skill, ship::Fitting};

impl Campaign {
    /// Every ship, oldest first.
    pub fn fleet(&self) -> impl Iterator<Item = &Ship> + Clone {
        self.ships.values().map(Arc::as_ref)
    }

    pub fn ship(&self, id: ShipId) -> Option<&Ship> {
        self.ships.get(&id).map(Arc::as_ref)
    }

    pub fn ships_in(&self, fight: FightId) -> impl Iterator<Item = &Ship> + Clone {
        self.fleet().filter(move |ship| ship.fight() == Some(fight))
    }

    pub fn ship_of(&self, character: &Character) -> Option<&Ship> {
        self.ship(character.post.as_ref()?.ship)
    }

    /// A character's ship, if the two are in the same fight.
    pub fn ship_flown_by(&self, character: &Character) -> Option<&Ship> {
        self.ship_of(character)
            .filter(|ship| ship.sortie.is_some() && ship.fight() == character.fight)
    }

    /// How far a character's own ship is from one of its opponents.
    pub fn range_from_aboard(&self, character: &Character, target: ShipId) -> Option<Range> {
        self.fights.get(&character.fight?)?.range_between(self.ship_flown_by(character)?.id, target)
    }

    pub fn aboard(&self, ship: ShipId) -> impl Iterator<Item = &Character> + Clone {
        self.cast().filter(move |one| one.is_aboard(ship))
    }

    /// Those aboard who can work the ship now.
    pub fn crew(&self, ship: &Ship) -> impl Iterator<Item = &Character> + Clone + use<'_> {
        let fight = ship.fight();
        let is_here = move |one: &Character| fight.is_none() || one.fight == fight;
        self.aboard(ship.id).filter(move |one| one.sheet.d6().can_act_now() && is_here(one))
    }

    /// The crew at `stations`, in that order.
    pub fn manning<'a>(
        &'a self,
        ship: &Ship,
        stations: &'a [Station],
    ) -> impl Iterator<Item = &'a Character> + use<'a> {
        let crew = self.crew(ship);
        stations
            .iter()
            .flat_map(move |&at| crew.clone().filter(move |one| one.station() == Some(at)))
    }

    /// Whether its figures are open to the players.
    pub fn is_players_ship(&self, ship: &Ship) -> bool {
        ship.owner.is_some()
            || ship.side == PLAYERS
            || self.aboard(ship.id).any(Character::is_player)
    }

    /// A tractor beam lets go when its ship can no longer work it, or is out of reach.
    pub fn holder_of(&self, ship: &Ship) -> Option<&Ship> {
        let Sortie { fight, held_by, .. } = ship.sortie.as_ref()?;
        let holder = self.ship(held_by.as_ref()?.0)?;
        self.fights.get(fight)?.range_between(ship.id, holder.id)?;
        (holder.is_in_action() && holder.craft.may_act().is_ok()).then_some(holder)
    }

    /// Whoever rolls for a runner in a chase, if anyone can.
    pub fn driver(&self, runner: Runner, fight: FightId) -> Option<&Character> {
        let is_up = |one: &&Character| one.sheet.d6().condition.can_act();
        let driver = match runner {
            Runner::Afoot(id) => self.character(id),
            Runner::Riding { rider, beast } => {
                self.character(beast).filter(is_up).and(self.character(rider))
            }
            Runner::Driving(id) => {
                let ship = self
                    .ship(id)
                    .filter(|ship| ship.is_in_action() && ship.craft.may_move().is_ok())?;
                self.manning(ship, Station::FLYING).next()
            }
        };
        driver.filter(is_up).filter(|one| one.fight == Some(fight))
    }

    /// The chase that a character is running, riding or driving in.
    pub fn chase_of(&self, character: &Character) -> Option<(&Chase, Runner)> {
        let fight = self.fights.get(&character.fight?)?;
        let chase = fight.chase.as_ref()?;
        let is_theirs = |&runner: &Runner| {
            runner.ship().is_none_or(|ship| character.is_aboard(ship))
                && self.driver(runner, fight.id).is_some_and(|driver| driver.id == character.id)
        };
        chase.runners().find(is_theirs).map(|runner| (chase, runner))
    }

    /// What a character goes on doing each declared round without saying so again.
    fn standing_acts(&self, character: &Character) -> Vec<Act> {
        let mut acts = Vec::new();
        match self.chase_of(character) {
            Some((_, Runner::Afoot(_))) if character.sheet.d6().condition.prone => {
                let is_moving = character.plan.acts.iter().any(|act| matches!(act, Act::Move(_)));
                acts.extend((!is_moving).then_some(Act::Move(Movement::Stand)));
            }
            Some((chase, runner)) => {
                acts.extend(matches!(runner, Runner::Afoot(_)).then_some(Act::Stunt(Stunt::Run)));
                acts.extend(chase.terrain.as_ref().map(|_| Act::Stunt(Stunt::Terrain)));
            }
            None => {}
        }
        acts.extend(self.standing_jump(character));
        acts.retain(|standing| !character.plan.acts.iter().any(|act| act.replaces(standing)));
        acts
    }

    pub fn standing_jump(&self, character: &Character) -> Option<Act> {
        let ship = self.ship_flown_by(character).filter(|ship| ship.is_in_action())?;
        let Sortie { fight, jump, .. } = ship.sortie.as_ref()?;
        let (astrogator, jump) = jump.as_ref()?;
        (*astrogator == character.id && self.fights.get(fight)?.mode == Mode::Declared)
            .then(|| Act::Aboard { ship: ship.id, task: Task::Jump(Box::new(jump.clone())) })
    }

    /// All that a character will do when the declared round is played.
    pub fn acts_of(&self, character: &Character) -> Vec<Act> {
        [self.standing_acts(character).as_slice(), &character.plan.acts].concat()
    }

    /// The sheet as it will stand once the declared round begins.
    pub fn braced(&self, character: &Character) -> Sheet {
        let mut sheet = character.sheet.d6().clone();
        brace(&mut sheet, &self.acts_of(character), character.plan.actions);
        sheet
    }

    /// A round waits for no crew with nothing to say.
    pub(super) fn awaits_acts(&self, character: &Character) -> bool {
        let is_carried_along = |ship: &Ship| match character.station() {
            _ if !ship.is_in_action() => true,
            Some(Station::Shields) => true,
            Some(Station::Passenger) => !ship.craft.fittings.contains(&Fitting::Open),
            Some(Station::Astrogator) => self.standing_jump(character).is_some(),
            _ => false,
        };
        let (sheet, plan) = (character.sheet.d6(), &character.plan);
        let is_idle =
            plan.acts.is_empty() && self.ship_flown_by(character).is_some_and(is_carried_along);
        let may_rally = character.is_player()
            && sheet.condition.is_reeling()
            && sheet.code(&Skill::CONTROL).is_some();
        let is_rallying = sheet.condition.is_roused() && sheet.code(&Skill::CONTROL).is_some();
        (sheet.condition.can_act() || may_rally || is_rallying)
            && !sheet.turn.lost
            && !plan.ready
            && !is_idle
    }
}
