//! Lite Coldlancer's buttons. Their ids outlive releases, so none may change.

use std::fmt;
use std::mem::discriminant;

use super::event::ColdlancerEvent;
use super::ruleset::ColdlancerAction;
use super::{Character, Coldlancer, Event, Played};
use crate::engine::buttons::{ButtonVerb, read};
use crate::engine::game::GameSheet;
use crate::games::hit_points::HitPointsEvent;
use crate::games::request::Pressed;
use crate::ids::CharacterId;
use crate::text::{Button, Style};

/// Each holds what its hero's sheet said when it was drawn, so that a double press counts once.
#[derive(Clone, Copy, Debug)]
pub enum ColdlancerVerb {
    /// With the rounds fought.
    FightOn(CharacterId, u32),
    Flee(CharacterId, u32),
    /// With the Force points.
    QuietPost(CharacterId, i32),
}

impl ButtonVerb for ColdlancerVerb {}

impl fmt::Display for ColdlancerVerb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::FightOn(who, rounds) => write!(f, "fight-on:{who}:{rounds}"),
            Self::Flee(who, rounds) => write!(f, "flee:{who}:{rounds}"),
            Self::QuietPost(who, points) => write!(f, "quiet:{who}:{points}"),
        }
    }
}

pub fn pressed(parts: &[&str]) -> Option<Pressed> {
    Some(Pressed::once(ColdlancerAction::Press(match *parts {
        ["fight-on", who, rounds] => ColdlancerVerb::FightOn(read(who)?, read(rounds)?),
        ["flee", who, rounds] => ColdlancerVerb::Flee(read(who)?, read(rounds)?),
        ["quiet", who, points] => ColdlancerVerb::QuietPost(read(who)?, read(points)?),
        _ => return None,
    })))
}

pub fn under(event: &HitPointsEvent<Coldlancer>, played: &Played) -> Vec<Button> {
    let campaign = &played.campaign;
    let is_like = |other: &Event| match (event, other) {
        (HitPointsEvent::Own(own), Event::Game(HitPointsEvent::Own(other))) => {
            discriminant(own) == discriminant(other)
        }
        (_, Event::Game(other)) => discriminant(event) == discriminant(other),
        _ => false,
    };
    let is_alone = played.announcements.iter().filter(|one| is_like(&one.event)).count() == 1;
    let button = |verb: ColdlancerVerb, label: &str, hero: &Character, style| {
        let label = if is_alone { label.to_owned() } else { format!("{label}: {}", hero.name) };
        Button::new(verb.of(campaign.id), &label, style)
    };
    let hero = |id| campaign.character(id).filter(|one| one.is_player() && one.sheet.can_act());
    let quiet_post = |id| {
        let Some(one) = hero(id).filter(|one| !campaign.is_fighting(one)) else { return vec![] };
        let force = one.sheet.vitals.force;
        let post =
            button(ColdlancerVerb::QuietPost(id, force.now), "Quiet post", one, Style::Plain);
        if force.is_full() { vec![] } else { vec![post] }
    };
    match event {
        HitPointsEvent::Spent(spent) => quiet_post(spent.user),
        HitPointsEvent::Own(ColdlancerEvent::Recovered { hero, .. }) => quiet_post(*hero),
        HitPointsEvent::Own(ColdlancerEvent::Fought(bout)) => {
            let is_on =
                |one: &&Character| campaign.foes(one).any(|foe| Some(foe.id) == one.last_target);
            let both = |one: &Character| {
                let rounds = one.sheet.rounds_fought;
                [
                    button(ColdlancerVerb::FightOn(one.id, rounds), "Fight on", one, Style::Main),
                    button(ColdlancerVerb::Flee(one.id, rounds), "Flee", one, Style::Plain),
                ]
            };
            hero(bout.hero).filter(is_on).into_iter().flat_map(both).collect()
        }
        _ => Vec::new(),
    }
}
