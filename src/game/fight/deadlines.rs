//! The clock: calling for declarations, one reminder, and what is done unasked at the deadline.

use itertools::Itertools;

use crate::{
    game::{
        Audience, Awaited, Board, Event, Refusal,
        d6::ships::ShipEvent,
        state::*,
        table::{Outcome, Table},
    },
    rules::System,
};

impl Campaign {
    fn awaits_ruling(&self, fight: &Fight) -> bool {
        !fight.pleas.is_empty() || self.ships_in(fight.id).any(|ship| ship.doom.is_some())
    }

    /// Whether a GM must answer, or is all that a round with someone ready still waits for.
    fn hangs_on_gm(&self, fight: &Fight) -> bool {
        let mut asks = fight.questions().flat_map(|question| &question.asks);
        let is_last =
            self.undeclared(fight).map(Character::is_player).all_equal_value() == Ok(false);
        self.awaits_ruling(fight)
            || asks.any(|ask| self.character(ask.who).is_some_and(|one| !one.is_player()))
            || is_last && self.combatants(fight.id).any(|one| one.is_player() && one.plan.ready)
    }
}

impl Table<'_> {
    /// Stops the clock, or starts it again.
    pub fn pause(&mut self) -> Outcome {
        self.seat().require_gm()?;
        let &Fight { id, paused, .. } = self.seat().fight()?;
        if !paused && self.campaign.settings.period().is_none() {
            return Err(Refusal::NoDeadline);
        }
        self.fight_mut(id).paused = !paused;
        let resumed = self
            .campaign
            .timers
            .get(&id)
            .and_then(|timer| timer.paused(!paused, self.now).running());
        self.tell(Event::Paused { paused: !paused, deadline: resumed });
        Ok(())
    }

    /// Whatever fell due while the bot was down comes to one tick, for the latest of it.
    pub fn tick(&mut self, id: FightId) -> Outcome {
        let timer = self
            .campaign
            .timers
            .get_mut(&id)
            .filter(|timer| timer.due().is_some_and(|due| due <= self.now));
        let timer = timer.ok_or(Refusal::Stale)?;
        timer.reminded = true;
        let deadline = timer.deadline;
        if deadline > self.now {
            self.remind(id, deadline);
            return Ok(());
        }
        self.campaign.timers.remove(&id);
        let has_plans = |table: &Self| {
            table.campaign.combatants(id).any(|one| one.plan.has_acts() || one.plan.ready)
        };
        let fight = self.fight(id);
        if has_plans(self) || !fight.sequences.is_empty() {
            self.tell(Event::DeadlinePassed);
            self.advance(id, true);
        } else if self.campaign.undeclared(fight).next().is_some() {
            self.tell(Event::RoundLapsed(fight.round));
        }
        if has_plans(self) {
            self.stand_in_for_gm(id);
            self.play_round(id, true);
        }
        Ok(())
    }

    /// NPCs do not lose their turn because the GM is away, and nobody loses theirs in silence.
    fn stand_in_for_gm(&mut self, id: FightId) {
        let acting = match self.campaign.system() {
            System::D6 => self.auto_acts(id),
            _ => self.auto_plans(id),
        };
        let idle = self.campaign.undeclared(self.fight(id)).filter(|one| !one.plan.has_acts());
        let idle = idle.map(|one| one.id).collect_vec();
        self.tell_of(&acting, Self::witnesses, |who| Event::Undeclared { who, is_automatic: true });
        self.tell_of(&idle, Self::witnesses, |who| Event::Undeclared { who, is_automatic: false });
    }

    fn remind(&mut self, id: FightId, deadline: Time) {
        let fight = self.fight(id);
        let awaited = self.awaited_in(fight);
        if awaited.gms.is_some() || !awaited.players.is_empty() {
            self.tell(Event::Reminder { round: fight.round, awaited, deadline });
            // Fresh buttons, since those in an archived thread may not respond.
            self.repeat_questions(id);
        }
    }

    pub fn repeat_questions(&mut self, id: FightId) {
        let inquiries = Board::new(&self.campaign, self.fight(id), false).inquiries;
        inquiries.into_iter().for_each(|inquiry| self.tell(Event::Asked(inquiry)));
    }

    /// Leaves out players who have asked not to be reminded.
    fn awaited_in(&self, fight: &Fight) -> Awaited {
        let awaited = self.campaign.awaited(fight).collect_vec();
        let players =
            awaited.iter().filter(|one| self.orders(one.id).remind).filter_map(|one| one.owner);
        let npcs = awaited.iter().filter(|one| !one.is_player()).collect_vec();
        let is_reminded = npcs.is_empty() || npcs.iter().any(|one| self.orders(one.id).remind);
        let gms = || if is_reminded { self.gms_of(fight) } else { Vec::new() };
        Awaited {
            players: players.unique().collect(),
            gms: (!npcs.is_empty() || self.campaign.awaits_ruling(fight)).then(gms),
        }
    }

    fn gms_of(&self, fight: &Fight) -> Vec<UserId> {
        self.campaign.attendance.gms(fight.channel, &self.campaign.settings)
    }

    /// By post, says so when someone else's action leaves a fight to the GM.
    pub fn call_for_gm(&mut self, before: &Campaign) {
        if self.campaign.settings.pace != Pace::Post || self.seat().is_gm() {
            return;
        }
        for fight in self.campaign.fights.clone().into_values() {
            let did = before.fights.get(&fight.id).is_some_and(|was| before.hangs_on_gm(was));
            let gms = self.awaited_in(&fight).gms.unwrap_or_default();
            if !did && !gms.is_empty() && self.campaign.hangs_on_gm(&fight) {
                self.tell_to(Audience::Channel(fight.channel), Event::GmAwaited(gms));
            }
        }
    }

    /// Each round gets a full period. After a lapse, so does whatever next needs an answer.
    pub fn wind_timers(&mut self, before: &Campaign) {
        let Campaign { fights, timers, settings, .. } = &self.campaign;
        let Some(period) = settings.period() else { return self.campaign.timers.clear() };
        let wound =
            fights.values().filter(|fight| !fight.channel.is_parking()).filter_map(|fight| {
                let current = timers
                    .get(&fight.id)
                    .filter(|timer| (timer.round, timer.period) == (fight.round, period));
                let is_new = before
                    .fights
                    .get(&fight.id)
                    .is_none_or(|was| (was.round, was.channel) != (fight.round, fight.channel))
                    || before.settings.period() != Some(period);
                let is_pending = !fight.sequences.is_empty()
                    || self.campaign.combatants(fight.id).any(|one| !one.plan.is_blank());
                let timer =
                    current
                        .copied()
                        .or((is_new || is_pending)
                            .then(|| Timer::start(fight.round, period, self.now)))?;
                Some((fight.id, timer.paused(fight.paused, self.now)))
            });
        self.campaign.timers = wound.collect();
    }

    pub fn call_for_declarations(&mut self, before: &Campaign) {
        for fight in self.campaign.fights.clone().into_values() {
            let is_same = before
                .fights
                .get(&fight.id)
                .is_some_and(|was| (was.round, was.mode) == (fight.round, fight.mode));
            let is_d6 = self.campaign.system() == System::D6;
            if fight.mode == Mode::Free
                || fight.is_playing()
                || is_same
                || !is_d6 && self.campaign.undeclared(&fight).next().is_none()
            {
                continue;
            } else if is_d6 && self.campaign.is_decided(&fight) {
                self.tell_to(Audience::Channel(fight.channel), Event::Ship(ShipEvent::Decided));
            } else {
                let mut awaited = self.awaited_in(&fight);
                // At a live table everyone is already looking.
                if self.campaign.settings.pace == Pace::Live {
                    awaited = Awaited::default();
                }
                // A GM who has just opened the round knows of it.
                awaited.gms.iter_mut().for_each(|gms| gms.retain(|&gm| gm != self.caller.user));
                let deadline = self.campaign.deadline(fight.id);
                self.tell_to(
                    Audience::Channel(fight.channel),
                    Event::Called { round: fight.round, awaited, deadline },
                );
            }
        }
    }
}
