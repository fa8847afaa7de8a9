//! Lite Coldlancer at the table.

pub mod buttons;
pub mod catalog;
pub mod combat;
pub mod creation;
pub mod event;
pub mod powers;
pub mod refusal;
pub mod ruleset;
pub mod story;
pub mod words;

use super::hit_points;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Coldlancer;

pub type Character = hit_points::Character<Coldlancer>;
pub type Event = hit_points::Event<Coldlancer>;
pub type Turn = hit_points::turn::Turn<Coldlancer>;
pub type Played = hit_points::Played<Coldlancer>;
pub type Tx<'a> = hit_points::Tx<'a, Coldlancer>;
