//! A map: first described, which is cheap and can be compared, and then drawn.

mod grid;
mod labels;
mod layout;
mod painting;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::message::{File, LONGEST_ALT, shortened};
use super::picture::Picture;
use crate::rules::map::Point;

pub const FILE_NAME: &str = "map.png";
/// The key under which the PNG holds the same map in letters.
pub const GRID: &str = "Grid";
/// More would hide each other.
pub const MOST_TOKENS: usize = 100;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Drawing {
    /// The same in words.
    pub alt: String,
    pub tokens: Vec<Token>,
    pub marks: Vec<Landmark>,
    /// With its width in metres. Its top left corner is that of square A1.
    pub background: Option<(Arc<Picture>, u32)>,
    /// If there are any, it is no map but a chart, with these over its columns.
    pub headings: Vec<&'static str>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Token {
    pub name: String,
    /// Its group's name, and its number in it.
    pub group: Option<(String, u32)>,
    pub side: Side,
    pub wound: Wound,
    pub is_hidden: bool,
    pub at: Point,
    pub came_from: Option<Point>,
    pub shots: Vec<Target>,
}

/// Each has a shape as well as a colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Side {
    #[default]
    Players,
    Enemy,
    Other,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wound {
    #[default]
    None,
    Stunned,
    Wounded,
    Down,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// By its place among the tokens.
    Token(usize),
    Ground(Point),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Landmark {
    pub name: String,
    pub at: Point,
    pub gives_cover: bool,
}

impl Drawing {
    pub fn draw(&self) -> File {
        let labels = labels::of(&self.tokens);
        let bytes = painting::paint(self, &labels).png(Some((GRID, grid::of(self, &labels))));
        File { name: FILE_NAME.to_owned(), bytes, alt: Some(shortened(&self.alt, LONGEST_ALT)) }
    }
}
