//! The picture of a dogfight or a chase: a row for each who is engaged, with their opponents in
//! columns by range.

use itertools::{Itertools, chain};

use crate::engine::words::map;
use crate::engine::words::tracker::Board;
use crate::games::d6::fight::dogfight::pairing;
use crate::games::d6::{D6, Ship};
use crate::rules::d6::Range;
use crate::rules::d6::ship::DamageLevel;
use crate::rules::map::Point;
use crate::text::map::{Drawing, MOST_TOKENS, Token, Wound};
use crate::text::names::Word;

pub fn chart(board @ Board { campaign, fight, .. }: Board<D6>) -> Option<Drawing> {
    let token = |name: &str, square| {
        let ship = campaign.ships_in(fight.id).find(|ship| ship.name == name).map(of_ship);
        let person =
            || board.combatants().find(|one| one.name == name).map(|one| map::token(campaign, one));
        Some(Token { at: Point::of_square(square), ..ship.or_else(person)? })
    };
    let bearings = pairing::bearings(campaign, fight);
    let ranges = bearings.iter().filter_map(|one| Some((&one.from, &one.to, one.now?)));
    let ranges = ranges.take(MOST_TOKENS / 2).collect_vec();
    let rows = ranges.iter().map(|&(from, ..)| from).unique().zip(0..).flat_map(|(own, row)| {
        let opponents = ranges.iter().filter(move |(from, ..)| *from == own);
        let opponents = opponents.map(move |&(_, to, range)| (to, [range as i32 + 1, row]));
        chain!([(own, [0, row])], opponents)
    });
    let tokens = rows.filter_map(|(name, square)| token(name, square)).collect_vec();
    let words = ranges.iter().map(|(from, to, range)| format!("{from} to {to}: {range}"));
    (!tokens.is_empty()).then(|| Drawing {
        alt: format!("Ranges. {}", words.format("; ")),
        tokens,
        headings: chain!(["from"], Range::words().map(|(word, _)| word)).collect(),
        ..Drawing::default()
    })
}

fn of_ship(Ship { name, group, side, craft, .. }: &Ship) -> Token {
    Token {
        name: name.clone(),
        group: group.clone().map(|group| (group.name, group.number)),
        side: map::side(side),
        wound: match craft.state.level {
            DamageLevel::Undamaged => Wound::None,
            DamageLevel::Light | DamageLevel::Heavy | DamageLevel::Severe => Wound::Wounded,
            DamageLevel::DeadInSpace | DamageLevel::Destroyed => Wound::Down,
        },
        ..Token::default()
    }
}
