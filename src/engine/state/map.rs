//! A channel's map, and where on it a character is.

use serde::{Deserialize, Serialize};

use crate::ids::{CharacterId, PictureId};
use crate::rules::map::{Cover, Point, SQUARE};
use crate::text::names::{self, Named};

/// It can be made before a fight, and ends with one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Map {
    pub marks: Vec<Mark>,
    pub background: Option<Background>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mark {
    pub name: String,
    pub at: Point,
    pub cover: Option<Cover>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Background {
    /// A document of its own, so that undo does not keep a copy for every change of a mark.
    pub picture: PictureId,
    /// In metres.
    pub width: u32,
}

/// On the map of their fight, or else of their home.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Position {
    pub at: Option<Point>,
    /// It wins over a mark's, and is left behind by a move.
    pub cover: Option<Cover>,
    pub trace: Trace,
}

/// What the map shows of the last round in which they moved or attacked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Trace {
    pub round: u32,
    pub from: Option<Point>,
    pub shots: Vec<Spot>,
}

/// A fixed point, or wherever someone is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Spot {
    Point(Point),
    Character(CharacterId),
}

impl Map {
    /// The nearest mark, if `point` is within half a square of one.
    pub fn mark_at(&self, point: Point) -> Option<&Mark> {
        let gap = |mark: &Mark| mark.at.exact_distance(point);
        let near = self.marks.iter().filter(|mark| gap(mark) <= f64::from(SQUARE) / 2.0);
        near.min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }

    /// It takes the place of any that has its name.
    pub fn put(&mut self, mark: Mark) {
        match self.marks.iter_mut().find(|old| names::same(&old.name, &mark.name)) {
            Some(old) => *old = mark,
            None => self.marks.push(mark),
        }
    }
}

impl Position {
    pub fn is_blank(&self) -> bool {
        *self == Self::default()
    }

    pub fn trace_in(&mut self, round: u32) -> &mut Trace {
        if self.trace.round != round {
            self.trace = Trace { round, ..Trace::default() };
        }
        &mut self.trace
    }
}

impl Named for Mark {
    fn name(&self) -> &str {
        &self.name
    }
}
