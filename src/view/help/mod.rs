//! `/help`, in the words of a campaign’s game, and `/about`.

use super::{Menu, Message, Press, Verb};
use crate::{catalog::names, rules::System};

/// Value, title and text. The first is where a newcomer lands.
type Topic = (&'static str, &'static str, &'static str);

const CAMPAIGNS: Topic = ("campaigns", "Campaigns", include_str!("campaigns.md"));
const D6: &[Topic] = &[
    ("start", "Your first fight", include_str!("d6/start.md")),
    ("characters", "Characters and gear", include_str!("d6/characters.md")),
    ("rolling", "Rolls and points", include_str!("d6/rolling.md")),
    ("fighting", "Fighting", include_str!("d6/fighting.md")),
    ("post", "Playing by post", include_str!("d6/post.md")),
    ("healing", "Wounds and healing", include_str!("d6/healing.md")),
    ("force", "The Force", include_str!("d6/force.md")),
    ("money", "Advancement and money", include_str!("d6/money.md")),
    ("ships", "Ships and travel", include_str!("d6/ships.md")),
    ("dogfights", "Dogfights and chases", include_str!("d6/dogfights.md")),
    ("gm", "Running a fight", include_str!("d6/gm.md")),
    CAMPAIGNS,
    ("library", "Imports, look-up and odds", include_str!("d6/library.md")),
    ("homebrew", "Your own content", include_str!("d6/homebrew.md")),
];

const D20: &[Topic] = &[
    ("start", "Your first fight", include_str!("d20/start.md")),
    ("characters", "Characters and gear", include_str!("d20/characters.md")),
    ("rolling", "Checks", include_str!("d20/rolling.md")),
    ("fighting", "Fighting and healing", include_str!("d20/fighting.md")),
    ("force", "The Force", include_str!("d20/force.md")),
    ("gm", "Running the game", include_str!("d20/gm.md")),
    CAMPAIGNS,
    ("homebrew", "Your own content", include_str!("d20/homebrew.md")),
];
const COLDLANCER: &[Topic] = &[
    ("start", "Your first fight", include_str!("coldlancer/start.md")),
    ("characters", "Characters and gear", include_str!("coldlancer/characters.md")),
    ("fighting", "Combat", include_str!("coldlancer/fighting.md")),
    ("force", "The Force", include_str!("coldlancer/force.md")),
    ("gm", "Running the game", include_str!("coldlancer/gm.md")),
    CAMPAIGNS,
    ("homebrew", "Your own content", include_str!("coldlancer/homebrew.md")),
];

fn all(system: System) -> &'static [Topic] {
    match system {
        System::D6 => D6,
        System::D20 => D20,
        System::Coldlancer => COLDLANCER,
    }
}

pub fn topics(system: System) -> impl Iterator<Item = (&'static str, &'static str)> + Clone {
    all(system).iter().map(|&(value, title, _)| (value, title))
}

pub fn help(topic: Option<&str>, system: System) -> Result<Message, names::NoMatch> {
    let pages = all(system).iter().map(|&(value, title, text)| (value, (title, text)));
    let (_, (title, text)) = names::find("topic", topic.unwrap_or(all(system)[0].0), pages)?;
    let id = Verb::Help.of(Press::CHANNELS_CAMPAIGN).to_string();
    let menu = Menu { id, placeholder: "More help", options: topics(system).collect() };
    Ok(Message { menu: Some(menu), ..Message::card(title, text.trim_end()) })
}

pub fn about(invite: &str) -> Message {
    Message::text(format!(
        "**Holotable {}**\nIt keeps the sheets and plays the rules of Star Wars tabletop games. \
         `/help` gets you started, and `/privacy` says what it stores.\n[Add it to a server](<{invite}>)\n\
         An unofficial fan project, not endorsed by Lucasfilm or any publisher.",
        env!("CARGO_PKG_VERSION")
    ))
}
