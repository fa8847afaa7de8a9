//! Declarations, and the calls and reminders for them.

use itertools::Itertools;

use super::Words;
use crate::engine::Campaign;
use crate::engine::buttons::{ButtonVerb, Verb};
use crate::engine::event::Awaited;
use crate::engine::state::TurnOf;
use crate::ids::{Time, UserId};
use crate::text::{self, Button, Style, block, capitalised, names, subject};

/// Who has declared, and each of their acts in the game's words.
pub type Worded = (String, Vec<String>);

pub fn declared(plans: &[Worded], ready: bool) -> String {
    let who = plans.iter().map(|(who, _)| who.clone()).collect_vec();
    let (one, many) = if ready { ("is ready", "are ready") } else { ("declares", "declare") };
    block(subject(&who, one, many), lines(plans))
}

/// `Ready` and `Clear`, while the round still takes declarations.
pub fn buttons<G: Words>(turn: TurnOf, ready: bool, campaign: &Campaign<G>) -> Vec<Button> {
    let fight = campaign.fights.get(&turn.fight);
    let is_open = fight.is_some_and(|fight| fight.round == turn.round && !fight.is_playing());
    let ready = (!ready).then(|| Verb::Ready(turn).button(campaign.id, "Ready", Style::Main));
    let clear = Verb::Clear(turn).button(campaign.id, "Clear", Style::Plain);
    ready.into_iter().chain([clear]).filter(|_| is_open).collect()
}

/// More than two of the same in a row are told once.
fn runs((_, acts): &Worded) -> Vec<String> {
    let run = |(count, act): (usize, &String)| {
        if count > 2 { vec![format!("{count} times: {act}")] } else { vec![act.clone(); count] }
    };
    acts.iter().dedup_with_count().flat_map(run).collect()
}

/// One character's acts are numbered. Of several, those who do the same share a line.
pub fn lines(plans: &[Worded]) -> Vec<String> {
    if let [only] = plans {
        let acts = runs(only).iter().map(|act| capitalised(act)).collect_vec();
        let numbered = |(act, number)| format!("{number}. {act}");
        return if acts.len() == 1 { acts } else { acts.iter().zip(1..).map(numbered).collect() };
    }
    let worded = plans.iter().map(|plan| (runs(plan).join("; "), &plan.0)).collect_vec();
    let line = |acts: &String| {
        let who =
            worded.iter().filter(|(theirs, _)| theirs == acts).map(|(_, who)| who).collect_vec();
        format!("{}: {acts}", names(&who))
    };
    worded.iter().map(|(acts, _)| acts).unique().map(line).collect()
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
    let line = format!("For {}, until {}.", text::and(who), text::time(deadline));
    block(format!("Reminder: round {round} is waiting"), [line])
}
