//! A page of a solitaire adventure.

use itertools::Itertools;

use super::{
    Button, Style, Verb, account,
    d6::{sheet, ships},
    dice::Reader,
    text::{self, Literal, block},
};
use crate::game::{
    solo::{Move, Page, Tactic},
    state::CampaignId,
};

pub fn blocks(page: &Page) -> Vec<String> {
    let Page { events, title, number, text, hero, foes, ships, moves, .. } = page;
    let mut blocks = account::blocks(&events.iter().collect_vec(), Reader::Gm);
    if let Some((text, lesson)) = text {
        blocks.push(block(
            format!("{}, {number}", Literal(title)),
            text.trim().lines().map(|line| Literal(line.trim()).to_string()),
        ));
        // Only backticks keep their meaning, for the commands that a lesson names.
        blocks.extend(lesson.iter().map(|lesson| {
            format!("💡 {}", lesson.split('`').map(|part| Literal(part).to_string()).join("`"))
        }));
    }
    let people = foes
        .iter()
        .map(|one| format!("{}: {}", Literal(&one.name), sheet::status(one.sheet.d6().condition)));
    let ships = ships.iter().map(|(ship, range)| {
        let range = range.map(|range| format!("{} range", <&str>::from(range)));
        format!(
            "{}: {}",
            Literal(&ship.name),
            ships::sheet::status(&ship.craft).into_iter().chain(range).join(" · ")
        )
    });
    let own = format!(
        "**{}**: {} · {}",
        Literal(&hero.name),
        sheet::status(hero.sheet.d6().condition),
        text::count(hero.sheet.d6().force_points, "Force Point")
    );
    blocks.push(match moves.is_empty() {
        true => {
            "**The end.** `/solo` starts again, and other choices tell another story.".to_owned()
        }
        false => [own].into_iter().chain(people).chain(ships).join("\n"),
    });
    blocks
}

pub fn buttons(page: &Page, campaign: CampaignId) -> Vec<Button> {
    let is_aloft = !page.ships.is_empty();
    let button = |(chosen, label): &(Move, String)| {
        let (label, style) = match chosen {
            Move::Way(_) => (label.as_str(), Style::Main),
            Move::Tactic(Tactic::AttackAndReact) if is_aloft => ("Evade and fire", Style::Main),
            Move::Tactic(Tactic::AttackAndReact) => ("Dodge and attack", Style::Main),
            Move::Tactic(Tactic::Attack) => ("One careful attack", Style::Main),
            Move::Tactic(Tactic::AttackTwice) => ("Two attacks", Style::Main),
            Move::Tactic(Tactic::Flee) => ("Flee", Style::Plain),
            Move::Tactic(Tactic::ForcePoint) => ("Force Point", Style::Plain),
            Move::Tactic(Tactic::Medpac) => ("Medpac", Style::Plain),
        };
        Button::new(Verb::Solo(page.id, *chosen).of(campaign), label, style)
    };
    page.moves.iter().map(button).collect()
}
