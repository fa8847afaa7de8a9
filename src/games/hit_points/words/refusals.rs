//! Why a hit-point game refuses something, and what to do next.

use crate::engine::refusal::GameRefusal;
use crate::games::hit_points::{HitPointsRefusal, Obstacle};
use crate::text::{Literal, count, echo};

impl GameRefusal for HitPointsRefusal {
    fn words(&self) -> String {
        use HitPointsRefusal::*;
        let l = |text: &'_ String| Literal(text).to_string();
        match self {
        Hindered(who, why) => {
            let (cause, advice) = obstacle(who, why);
            format!("{cause}. {advice}")
        }
        BadNumber(option, text) => format!("I can’t use {} as `{option}`. This game takes a plain number there.", echo(text)),
        Overloaded(places) => format!("That would be more than {places} items, and every single one takes a place. `/gear drop` makes room."),
        NothingToChoose(who) => format!("{} has nothing left to choose. `/character set` changes a sheet.", l(who)),
        InFight(who) => format!("{} is in a fight, and that must wait until it is over.", l(who)),
        NoFoe(who) => format!("{} has nobody to flee from. `/combat leave` steps out of the fight.", l(who)),
        Engaged(who) => format!("{} is in the thick of it. `/declare flee` gets them out, or a GM can.", l(who)),
        StepPassed => "The sheet has changed since then. `/character choose` shows the step afresh.".to_owned(),
        NeedsTarget => "Say whom it is meant for, with `target`.".to_owned(),
        NoWoundLevels => "This game counts points, so `level` can only be healthy or dead. `/damage` takes some away.".to_owned(),
    }
    }
}

/// The cause, and what to do about it.
pub fn obstacle(who: &str, obstacle: &Obstacle) -> (String, &'static str) {
    let who = Literal(who);
    match obstacle {
        Obstacle::Down(health) if !health.is_fatal => {
            (format!("{who} is {}", health.fallen()), "Healing or `/heal rest` brings them round.")
        }
        Obstacle::Down(health) => (
            format!("{who} is {}", health.fallen()),
            "A GM can change that, with `/undo` or `/character set`.",
        ),
        Obstacle::TargetOut(target) => {
            let target =
                target.as_deref().map(|name| format!(", {},", Literal(name))).unwrap_or_default();
            (format!("{who}’s target{target} has fallen or gone"), "Name someone else.")
        }
        Obstacle::Lacks(item) => {
            (format!("{who} has no {}", Literal(item)), "`/gear add` can supply one.")
        }
        Obstacle::FewPoints { cost, held } => (
            format!("That takes {}, and {who} has {held}", count(*cost, "Force Point")),
            "`/help force` says how they come back.",
        ),
        Obstacle::Unhurt(patient) => {
            (format!("{} is unhurt", Literal(patient)), "Keep it for when it is needed.")
        }
    }
}
