//! Everything in a server that is waiting for one user.

use itertools::Itertools;

use super::{Caller, state::*};
use crate::rules::System;

pub struct Waiting<'a> {
    pub campaign: &'a Campaign,
    pub fight: &'a Fight,
    pub duties: Vec<Duty<'a>>,
}

pub enum Duty<'a> {
    Declare(Vec<&'a Character>, Next),
    Answer(&'a Character, &'a Ask),
    Allow(usize),
    /// Deaths aboard it.
    Confirm(&'a Ship),
}

/// The kind of thing that is left for someone to say.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Next {
    Ready,
    Act,
    Chase,
    Fly,
    Fire,
    Plot,
}

fn next(campaign: &Campaign, one: &Character) -> Next {
    match campaign.ship_flown_by(one).and(one.station()) {
        _ if one.plan.has_acts() => Next::Ready,
        _ if one.sheet.system() == System::D6 && campaign.chase_of(one).is_some() => Next::Chase,
        Some(Station::Pilot | Station::Copilot) => Next::Fly,
        Some(Station::Gunner) => Next::Fire,
        Some(Station::Astrogator) => Next::Plot,
        Some(Station::Shields | Station::Passenger) | None => Next::Act,
    }
}

/// The nearest deadline first. NPCs wait for every GM.
pub fn inbox<'a>(guild: &'a Guild, caller: &Caller) -> Vec<Waiting<'a>> {
    let all = guild.campaigns.values().flat_map(|campaign| {
        campaign.fights.values().map(move |fight| Waiting {
            campaign,
            fight,
            duties: duties(campaign, fight, caller),
        })
    });
    let deadline = |one: &Waiting| one.campaign.deadline(one.fight.id).unwrap_or(Time(u64::MAX));
    all.filter(|one| !one.duties.is_empty()).sorted_by_key(deadline).collect()
}

fn duties<'a>(campaign: &'a Campaign, fight: &'a Fight, caller: &Caller) -> Vec<Duty<'a>> {
    let is_gm = caller.is_gm_of(campaign);
    let is_mine = |one: &&Character| one.owner.map_or(is_gm, |owner| owner == caller.user);
    let asks = fight.questions().flat_map(|question| &question.asks);
    let answers = asks
        .filter_map(|ask| Some(Duty::Answer(campaign.character(ask.who).filter(is_mine)?, ask)));
    let undeclared = campaign.undeclared(fight).filter(is_mine).collect_vec();
    let alike = undeclared.into_iter().chunk_by(|one| next(campaign, one));
    let declare = alike.into_iter().map(|(next, who)| Duty::Declare(who.collect(), next));
    let doomed = campaign.ships_in(fight.id).filter(|ship| is_gm && ship.doom.is_some());
    let allow = (is_gm && !fight.pleas.is_empty()).then_some(Duty::Allow(fight.pleas.len()));
    answers.chain(declare).chain(allow).chain(doomed.map(Duty::Confirm)).collect()
}
