//! `/inbox`, and the notices of what a channel refuses the bot.

use itertools::Itertools;

use super::{
    Message,
    d6::questions,
    text::{self, Literal, block, count},
};
use crate::game::{
    Duty, Next, Waiting,
    state::{ChannelId, Problem},
};

pub fn inbox(all: &[Waiting]) -> Vec<Message> {
    if all.is_empty() {
        return vec![Message::text("Nothing in this server is waiting for you.")];
    }
    let blocks = all.iter().map(|Waiting { campaign, fight, duties }| {
        let title = format!("{}, round {}", Literal(&campaign.settings.name), fight.round);
        let due =
            campaign.deadline(fight.id).map(|deadline| format!(", until {}", text::time(deadline)));
        let place = format!("In {}{}", text::channel(fight.channel), due.unwrap_or_default());
        block(title, [place].into_iter().chain(duties.iter().map(duty)))
    });
    Message::split(&blocks.collect_vec())
}

fn duty(duty: &Duty) -> String {
    match duty {
        Duty::Declare(who, next) => {
            let what = match next {
                Next::Ready => "declared, but not yet `/combat ready`",
                Next::Act => "declare, with `/attack` or `/declare`",
                Next::Chase => "go on with `/chase next`, after any `/chase move` or `/attack`",
                Next::Fly => "declare, with `/dogfight move` or `/dogfight fire`",
                Next::Fire => "declare, with `/dogfight fire`, or else `/combat ready`",
                Next::Plot => "declare, with `/ship jump`, or else `/combat ready`",
            };
            format!("{}: {what}", text::names(&who.iter().map(|one| &one.name).collect_vec()))
        }
        Duty::Confirm(ship) => {
            format!("{}: deaths aboard to confirm or spare, with the buttons", Literal(&ship.name))
        }
        Duty::Answer(who, ask) => {
            let choices = text::or(ask.choices.iter().copied().map(questions::label));
            format!("{}: {choices}, with the buttons or `/answer`", Literal(&who.name))
        }
        Duty::Allow(pleas) => {
            format!("{} to judge, with `/combat allow`", count(*pleas as i64, "extra action"))
        }
    }
}

pub fn notices(problems: &[(Problem, ChannelId)]) -> Vec<Message> {
    let problems = problems.iter().copied().into_group_map().into_iter().sorted();
    let words = problems.map(|(problem, channels)| {
        let channels = text::and(channels.into_iter().map(text::channel));
        match problem {
            Problem::Posting => format!(
                "⚠ I could not post in {channels}. Check that it is not locked, that AutoMod lets me be, and that I may view \
                 it, embed links and send messages there (in a thread, Send Messages in Threads). Nothing is lost: `/log` has the results."
            ),
            Problem::Pinning => format!(
                "⚠ I could not pin the tracker in {channels}. Give me Pin Messages there, or pin it yourself. `/combat status` shows it at any time."
            ),
            Problem::PrivateThread => format!(
                "⚠ I am not in the private thread {channels}, so I can answer commands there but post no tracker, reminder or round. Mention me in it to add me."
            ),
        }
    });
    Message::split(&words.collect_vec())
}
