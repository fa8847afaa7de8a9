//! `/privacy` and `/campaign delete`.

use super::Words;
use crate::engine::Campaign;
use crate::engine::buttons::{ButtonVerb, CHANNELS_CAMPAIGN, Verb};
use crate::text::message::File;
use crate::text::{Button, Literal, Message, Style, block, count};

fn button(verb: Verb, label: &str, style: Style) -> Button {
    Button::new(verb.of(CHANNELS_CAMPAIGN), label, style)
}

pub fn notice() -> Message {
    Message {
        buttons: vec![
            button(Verb::OwnData, "Export my data", Style::Plain),
            button(Verb::AskToErase, "Erase my data", Style::Plain),
        ],
        ..Message::card("Privacy", include_str!("privacy.md").trim_end())
    }
}

pub fn own_data(json: String, is_whole: bool) -> Message {
    let cut = if is_whole {
        ""
    } else {
        " There was no room for your oldest log entries, which `/log download:True` has."
    };
    Message {
        file: Some(File { name: "my-data.json".to_owned(), bytes: json.into_bytes(), alt: None }),
        ..Message::text(format!(
            "Your characters, ships, adventures and log entries in this server.{cut}"
        ))
    }
}

pub fn erasure() -> Message {
    let lines = [
        "Your characters, ships and solo adventures go from every campaign in this server, and so does every log entry that you made. You stop being a named GM.",
        "Messages already posted stay, as do others’ log entries about your characters. This can’t be undone.",
    ];
    Message {
        buttons: vec![button(Verb::Erase, "Erase for good", Style::Danger)],
        ..Message::text(block("Erase your data here?", lines.map(str::to_owned)))
    }
}

pub fn erased() -> Message {
    Message::text("Your data in this server is erased.")
}

pub fn deletion<G: Words>(campaign: &Campaign<G>) -> Message {
    let lines = [
        format!(
            "It has {} and {}. Its fights, packs and log go too.",
            count(campaign.characters.len() as i64, "character"),
            count(campaign.ships.len() as i64, "ship")
        ),
        "This can’t be undone. `/campaign export` saves a copy first.".to_owned(),
    ];
    Message {
        buttons: vec![Button::new(
            Verb::Delete(campaign.last_entry).of(campaign.id),
            "Delete for good",
            Style::Danger,
        )],
        ..Message::text(block(format!("Delete {}?", Literal(&campaign.settings.name)), lines))
    }
}

pub fn deleted(name: &str) -> Message {
    Message::text(block(
        format!("{} is deleted", Literal(name)),
        ["Its channels now play the server’s default campaign.".to_owned()],
    ))
}
