//! What matters of each event: who hurt whom, and how each roll came out.

use super::{events, sheet};
use crate::engine::words::dice::{self, Reader};
use crate::engine::words::folding::{Gist, verdict};
use crate::games::hit_points::ruleset::Ruleset;
use crate::games::hit_points::{HitPointsEvent, Obstacle, Standing};
use crate::text::Literal;
use crate::text::message::Colour;

pub fn of<R: Ruleset>(event: &HitPointsEvent<R>, reader: Reader) -> Vec<Gist> {
    use HitPointsEvent::*;
    let block = || events::blocks(event, reader).join("\n");
    vec![match event {
        Checked { rolled, class, .. } => {
            Gist::Roll(dice::colour(Some(rolled.thrown.total()), class.as_ref()), block())
        }
        Contested { winner, .. } => Gist::Roll(verdict(winner.is_some()), block()),
        Automatic { .. } | Healed { .. } => Gist::Roll(verdict(true), block()),
        Hurt { by, rolled, victims } => {
            let by = by.as_ref().map(|(by, with)| format!("{}’s {}", Literal(by), Literal(with)));
            let lost = rolled.thrown.total().max(0);
            return victims.iter().map(|one| blow(by.as_deref(), one, lost)).collect();
        }
        Fled(_) => Gist::Effect(Colour::Blue, block()),
        // Of the fallen, that needs no saying.
        Wasted(_, Obstacle::Down(_)) => return Vec::new(),
        Own(own) => return R::gists(own, reader),
        _ => Gist::Note(block()),
    }]
}

/// `by` is already escaped.
pub fn blow(by: Option<&str>, victim: &Standing, lost: i32) -> Gist {
    let who = Literal(&victim.who);
    let line = match by {
        Some(by) => format!("{by} hits {who} for {lost}"),
        None => format!("{who} takes {lost} damage"),
    };
    let fall = (victim.health.now == 0).then(|| format!(": {}", victim.scale.fallen()));
    Gist::Roll(colour(victim), line + &fall.unwrap_or_default())
}

pub fn colour(one: &Standing) -> Colour {
    sheet::condition(one.health, one.scale).0
}
