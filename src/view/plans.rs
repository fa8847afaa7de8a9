//! Declarations, and the calls and reminders for them.

use itertools::Itertools;

use super::{
    Button, Message, Style, Verb, dice, refusal,
    text::{self, Literal, block, capitalised, names, subject},
};
use crate::{
    game::{Awaited, Declared, Planned, Refusal, state::*},
    rules::{
        d6::{
            Movement,
            ship::{Stance, astrogation::HASTY_ENTRY},
        },
        dice::Difficulty,
    },
};

pub fn declared(plans: &[Declared], ready: bool) -> String {
    let who = plans.iter().map(|plan| plan.who.clone()).collect_vec();
    let at_risk =
        plans.iter().filter(|plan| plan.is_at_risk).map(|plan| plan.who.clone()).collect_vec();
    let warning = (!at_risk.is_empty()).then(|| {
        format!(
            "⚠ {} unasked, and one reaction would leave no dice for that. Declare less, or use `/orders react:never`.",
            subject(&at_risk, "dodges and parries", "dodge and parry")
        )
    });
    block(
        if ready {
            subject(&who, "is ready", "are ready")
        } else {
            subject(&who, "declares", "declare")
        },
        lines(plans).into_iter().chain(warning),
    )
}

/// One character's acts are numbered. Of several, those who do the same share a line.
pub fn lines(plans: &[Declared]) -> Vec<String> {
    if let [only] = plans {
        return match runs(only).as_slice() {
            [one] => vec![capitalised(one)],
            several => several
                .iter()
                .zip(1..)
                .map(|(act, number)| format!("{number}. {}", capitalised(act)))
                .collect(),
        };
    }
    let worded = plans.iter().map(|plan| (runs(plan).join("; "), &plan.who)).collect_vec();
    let line = |acts: &String| {
        let who =
            worded.iter().filter(|(theirs, _)| theirs == acts).map(|(_, who)| who).collect_vec();
        format!("{}: {acts}", names(&who))
    };
    worded.iter().map(|(acts, _)| acts).unique().map(line).collect()
}

/// More than two of the same in a row are told once.
fn runs(Declared { acts, turn, .. }: &Declared) -> Vec<String> {
    let run = |(count, act)| {
        if count > 2 { vec![format!("{count} times: {act}")] } else { vec![act; count] }
    };
    let turn = turn.iter().map(|(turn, subjects)| super::simple::turn(turn, subjects));
    acts.iter().map(planned).chain(turn).dedup_with_count().flat_map(run).collect()
}

fn planned(Planned { act, subjects, pool, trip }: &Planned) -> String {
    let whom = names(subjects);
    let (what, difficulty) = match act {
        Act::Attack { attack, aim, .. } => {
            let verb = match aim {
                _ if act.gun().is_some() => "fire at",
                Aim::One { .. } | Aim::Ship { .. } => "attack",
                Aim::Duel { .. } => "duel with",
                Aim::Area { .. } => "blast",
            };
            let setting = if attack.on_stun { ", on stun" } else { "" };
            let difficulty = Some(&attack.difficulty).filter(|_| !matches!(aim, Aim::Duel { .. }));
            (format!("{verb} {whom} ({}{setting})", Literal(&attack.weapon_name)), difficulty)
        }
        Act::Move(Movement::Walk) => ("walk".to_owned(), None),
        Act::Move(Movement::Run) => ("run (−1D)".to_owned(), None),
        Act::Move(Movement::Sprint) => ("sprint (−2D)".to_owned(), None),
        Act::Move(Movement::SprintOn) => ("sprint on".to_owned(), None),
        Act::Move(Movement::Crawl) => ("crawl (−1D)".to_owned(), None),
        Act::Move(Movement::Prone) => ("drop prone".to_owned(), None),
        Act::Move(Movement::Stand) => ("stand up (−1D)".to_owned(), None),
        Act::Aim => ("aim, for +1D next round".to_owned(), None),
        Act::Nothing => ("only react".to_owned(), None),
        Act::Draw { quick: true, .. } => ("draw from the quick-draw holster".to_owned(), None),
        Act::Draw { quick: false, .. } => ("draw (−1D)".to_owned(), None),
        Act::Reload { weapon, .. } => (format!("reload the {}", Literal(weapon)), None),
        Act::Skill { skill, difficulty, .. } => {
            (format!("use {}", Literal(&skill.name)), difficulty.as_ref())
        }
        Act::Medpac { .. } => (format!("use a medpac on {whom}"), None),
        Act::Rescue { water, .. } => (format!("rescue {whom}"), Some(water)),
        Act::Power(power) => {
            let on = if subjects.is_empty() { String::new() } else { format!(" on {whom}") };
            (format!("use {}{on}", Literal(&power.working.power.name)), None)
        }
        Act::Aboard { task, .. } => aboard(task, subjects),
        Act::Stunt(Stunt::Run) => ("run".to_owned(), None),
        Act::Stunt(Stunt::Push) => ("push the speed".to_owned(), None),
        Act::Stunt(Stunt::Terrain) => ("handle the terrain".to_owned(), None),
        Act::Stunt(Stunt::Ram) => ("force a crash".to_owned(), None),
    };
    let pool = pool.as_ref().map(|pool| {
        let warning = if pool.code().can_be_rolled() { "" } else { " ⚠ no dice left" };
        format!(": {}{warning}", dice::pool(pool))
    });
    let trip = trip.as_ref().map(|trip| {
        format!(", against {HASTY_ENTRY} to get away, then {}", dice::difficulty(trip))
    });
    what + &pool.unwrap_or_default() + &trip.unwrap_or_else(|| dice::against(difficulty))
}

fn aboard<'a>(task: &'a Task, opponent: &[String]) -> (String, Option<&'a Difficulty>) {
    let what = match task {
        Task::Steer { stance: Stance::Close, .. } if !opponent.is_empty() => {
            format!("close with {}", names(opponent))
        }
        Task::Steer { stance: Stance::Hold, .. } => "hold the range".to_owned(),
        Task::Steer { stance, .. } => stance.to_string(),
        Task::Jump(jump) => match &jump.trip.to {
            Some(to) => format!("plot a hasty jump to {}", Literal(to)),
            None => "plot a hasty jump".to_owned(),
        },
        Task::Deionize => "clear ionization".to_owned(),
        Task::Scan { difficulty, .. } => return ("scan".to_owned(), difficulty.as_ref()),
        Task::Jam => "jam".to_owned(),
    };
    (what, None)
}

pub fn buttons(turn: TurnOf, ready: bool, campaign: CampaignId) -> Vec<Button> {
    let ready = (!ready).then(|| Button::new(Verb::Ready(turn).of(campaign), "Ready", Style::Main));
    ready
        .into_iter()
        .chain([Button::new(Verb::Clear(turn).of(campaign), "Clear", Style::Plain)])
        .collect()
}

pub fn mentions(users: &[UserId]) -> String {
    users.iter().copied().map(text::user).join(" ")
}

pub fn call(round: u32, awaited: &Awaited, deadline: Option<Time>) -> String {
    let players = mentions(&awaited.users().collect_vec());
    let by = deadline.map(|deadline| format!(" by {}", text::time(deadline))).unwrap_or_default();
    let call = format!("{players} Declare your actions{by}.");
    block(format!("Round {round}"), [call.trim_start().to_owned()])
}

pub fn reminder(round: u32, awaited: &Awaited, deadline: Time) -> String {
    let gms = awaited.gms.iter().map(|gms| match gms[..] {
        [] => "the GM".to_owned(),
        _ => format!("the GM ({})", mentions(gms)),
    });
    let who = awaited.players.iter().map(|&player| text::user(player)).chain(gms);
    block(
        format!("Reminder: round {round} is waiting"),
        [format!("For {}, until {}.", text::and(who), text::time(deadline))],
    )
}

/// The GM's private preview.
pub fn auto(
    fight: &Fight,
    plans: &[Declared],
    awaits_npcs: bool,
    campaign: CampaignId,
) -> Vec<Message> {
    let then = match fight.mode {
        _ if plans.is_empty() && (fight.mode == Mode::Free || !awaits_npcs) => {
            return vec![refusal(&Refusal::NothingToAuto)];
        }
        Mode::Free => "**Ready** rolls these attacks.",
        Mode::Declared if plans.is_empty() => {
            "No NPC has an attack to make that could hit. **Ready** marks them all ready."
        }
        Mode::Declared => {
            "**Ready** declares these, and marks every NPC ready. To change one, declare for it first."
        }
    };
    let title = if plans.len() == 1 {
        format!("Auto: {}", Literal(&plans[0].who))
    } else {
        "Auto".to_owned()
    };
    let mut messages = Message::split(&[block(title, lines(plans)), then.to_owned()]);
    let accept =
        Button::new(Verb::AcceptAuto(fight.id, fight.round).of(campaign), "Ready", Style::Main);
    messages.last_mut().into_iter().for_each(|last| last.buttons.push(accept.clone()));
    messages
}
