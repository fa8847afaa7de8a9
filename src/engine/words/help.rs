//! `/help`, in the words of a campaign’s game, and `/about`.

use crate::engine::buttons::{ButtonVerb, CHANNELS_CAMPAIGN, Verb};
use crate::text::Message;
use crate::text::message::{Menu, MenuOption};
use crate::text::names::{self, NoMatch};

/// Value, title and text.
pub type Topic = (&'static str, &'static str, &'static str);

pub const CAMPAIGNS: Topic = ("campaigns", "Campaigns", include_str!("campaigns.md"));

pub fn page(topics: &[Topic], wanted: Option<&str>) -> Result<Message, NoMatch> {
    let pages = topics.iter().map(|&(value, title, text)| (value, (title, text)));
    let (_, (title, text)) = names::find("topic", wanted.unwrap_or(topics[0].0), pages)?;
    let options = topics.iter().map(|&(value, title, _)| MenuOption::new(value, title));
    let menu = Menu::new(Verb::Help.of(CHANNELS_CAMPAIGN), "More help", options);
    Ok(Message { menus: vec![menu], ..Message::card(title, text.trim_end()) })
}

pub fn about(invite: &str) -> Message {
    Message::text(format!(
        "**Holotable {}**\nIt keeps the sheets and plays the rules of Star Wars tabletop games. \
         `/help` gets you started, and `/privacy` says what it stores.\n[Add it to a server](<{invite}>)\n\
         An unofficial fan project, not endorsed by Lucasfilm or any publisher.",
        env!("CARGO_PKG_VERSION")
    ))
}
