//! A step of creation with its choices, and an entry of a pack.

use itertools::Itertools;

use crate::{
    catalog::simple::Label,
    game::{simple::Guide, state::*},
    rules::Sheet,
    view::{
        Button, Message, Style, Verb, coldlancer, d20,
        message::MOST_BUTTONS,
        text::{Literal, block, capitalised},
    },
};

fn described(label: &Label) -> Option<String> {
    let figures = Some(&label.figures)
        .filter(|text| !text.is_empty())
        .map(|text| format!("{}.", capitalised(text)));
    let text = [label.about.clone()].into_iter().chain(figures).join(" ");
    (!text.trim().is_empty()).then(|| text.trim().lines().map(Literal).join("\n"))
}

/// The last choice always has a button.
fn shown(guide: &Guide) -> impl Iterator<Item = (usize, &Label)> {
    let last = guide.choices.len() - 1;
    guide.choices.iter().enumerate().filter(move |(nth, _)| *nth < MOST_BUTTONS - 1 || *nth == last)
}

pub fn prompt(guide @ Guide { character, choices, left }: &Guide) -> String {
    let (headline, lead) = match &character.sheet {
        Sheet::D20(sheet) => d20::step(sheet, *left),
        sheet => coldlancer::step(sheet.coldlancer()),
    };
    let lines = shown(guide).filter_map(|(_, label)| {
        Some(format!("- **{}**: {}", Literal(&label.name), described(label)?))
    });
    let tail = match choices.len().saturating_sub(MOST_BUTTONS) {
        0 => "-# `/character choose` comes back here at any time.".to_owned(),
        more => format!("`/character choose` lists {more} more as you type."),
    };
    block(
        format!("{}: {headline}", Literal(&character.name)),
        lead.into_iter().chain(lines).chain([tail]),
    )
}

pub fn buttons(guide: &Guide, campaign: &Campaign) -> Vec<Button> {
    let moment = campaign.moment(guide.character.id);
    let button = |(nth, label): (usize, &Label)| {
        Button::new(
            Verb::Pick(moment, nth).of(campaign.id),
            &capitalised(&label.name),
            Style::Plain,
        )
    };
    shown(guide).map(button).collect()
}

pub fn entry(label: &Label) -> Message {
    let body =
        [format!("{}.", capitalised(label.kind))].into_iter().chain(described(label)).join(" ");
    Message::card(Literal(&label.name).to_string(), body)
}
