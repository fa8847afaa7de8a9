//! `/inbox`, and the notice that a channel cannot be posted to.

use itertools::Itertools;

use super::{
    Message,
    d6::questions,
    text::{self, Literal, block, count},
};
use crate::game::{Duty, Waiting, state::ChannelId};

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
        Duty::Declare(who) => {
            let names = text::names(&who.iter().map(|one| &one.name).collect_vec());
            if who.iter().all(|one| one.plan.has_acts()) {
                format!("{names}: declared, but not yet `/combat ready`")
            } else {
                let is_crew = who.iter().all(|one| one.post.is_some());
                let commands = if is_crew {
                    "`/dogfight move` or `/dogfight fire`"
                } else {
                    "`/attack` or `/declare`"
                };
                format!("{names}: declare, with {commands}")
            }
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

pub fn undeliverable(channels: &[ChannelId]) -> Message {
    Message::text(format!(
        "⚠ I could not post in {}. Check that it is not locked, that AutoMod lets me be, and that I may view \
         it, embed links and send messages there (in a thread, Send Messages in Threads). Nothing is lost: `/log` has the results.",
        text::and(channels.iter().copied().map(text::channel))
    ))
}
