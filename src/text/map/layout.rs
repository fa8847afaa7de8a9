//! Where on the picture everything goes. Tokens make room for each other, and for marks' names.

use std::f32::consts::TAU;

use itertools::{Itertools, chain};

use super::labels::ascii;
use super::{Drawing, Target};
use crate::rules::map::{Point, SQUARE};
use crate::text::canvas::{Font, Xy};

/// A phone shows it at about half this size.
pub const WIDTH: f32 = 600.0;
/// Of a token.
pub const RADIUS: f32 = 20.0;
/// Between the middles of two tokens.
const PITCH: f32 = 2.0 * RADIUS + 7.0;
/// Room for the numbers at the side, and for the letters on top.
const MARGIN: Xy = [36.0, 32.0];
const TALLEST: f32 = 620.0;
const LARGEST_SQUARE: f32 = 80.0;
const LONGEST_NAME: usize = 14;
const METRES: f32 = SQUARE as f32;

pub struct Layout {
    /// The top left corner of the ground, and its size.
    pub corner: Xy,
    pub size: Xy,
    /// The middle of square A1.
    origin: Xy,
    /// The size of a square.
    pub square: Xy,
    pub tokens: Vec<Xy>,
    /// The marks' names, each with its middle.
    pub names: Vec<(String, Xy)>,
}

impl Layout {
    pub fn of(drawing: &Drawing) -> Self {
        if drawing.headings.is_empty() { Self::of_map(drawing) } else { Self::of_chart(drawing) }
    }

    pub fn pixel(&self, point: Point) -> Xy {
        self.in_squares(point.metres().map(|metres| metres as f32 / METRES))
    }

    pub fn in_squares(&self, squares: Xy) -> Xy {
        [0, 1].map(|axis| self.origin[axis] + squares[axis] * self.square[axis])
    }

    /// The first and the last column, or row, that can be seen.
    pub fn span(&self, axis: usize) -> [i32; 2] {
        let edges = [self.corner[axis], self.corner[axis] + self.size[axis]];
        edges.map(|edge| ((edge - self.origin[axis]) / self.square[axis]).round() as i32)
    }

    fn of_map(drawing: &Drawing) -> Self {
        let [low, high] = bounds(drawing);
        let border = if drawing.background.is_some() { 4.0 } else { RADIUS };
        let width = WIDTH - MARGIN[0] - 4.0;
        // A crowd needs room to spread, however near each other they stand.
        let crowd = (drawing.tokens.len() + 2 * drawing.marks.len()) as f32 * PITCH * PITCH;
        let fit = |axis: usize, room: f32| (room - 2.0 * border) / (high[axis] - low[axis]);
        let square = fit(0, width).min(fit(1, TALLEST)).min(LARGEST_SQUARE);
        let needed = (high[1] - low[1]) * square + 2.0 * border;
        let size = [width, needed.max(4.0 * PITCH).max(2.5 * crowd / width).min(TALLEST).round()];
        let middle = |axis: usize| (low[axis] + high[axis]) / 2.0 * square;
        let origin = [0, 1].map(|axis| MARGIN[axis] + size[axis] / 2.0 - middle(axis));
        let (tokens, names) = Default::default();
        let mut layout = Self { corner: MARGIN, size, origin, square: [square; 2], tokens, names };
        drawing.marks.iter().for_each(|mark| layout.add_name(&mark.name, mark.at));
        drawing.tokens.iter().for_each(|token| layout.add_token(token.at));
        layout
    }

    /// Tokens stand two abreast in their cells, since a neighbouring cell means something else.
    fn of_chart(Drawing { tokens, headings, .. }: &Drawing) -> Self {
        let cells = tokens.iter().counts_by(|token| token.at);
        let deepest = cells.values().max().unwrap_or(&1).div_ceil(2);
        let rows = cells.keys().map(|at| at.square()[1] + 1).max().unwrap_or(1);
        let square = [WIDTH / headings.len() as f32, deepest as f32 * PITCH + RADIUS];
        let corner = [0.0, MARGIN[1]];
        let origin = [0, 1].map(|axis| corner[axis] + square[axis] / 2.0);
        let size = [WIDTH, square[1] * rows as f32];
        let layout = Self { corner, size, origin, square, tokens: Vec::new(), names: Vec::new() };
        let places = tokens.iter().enumerate().map(|(at, token)| {
            let nth = tokens[..at].iter().filter(|other| other.at == token.at).count();
            let ([x, y], count) = (layout.pixel(token.at), cells[&token.at]);
            let from_middle = |nth: usize, of: usize| PITCH * (nth as f32 - (of - 1) as f32 / 2.0);
            [x + from_middle(nth % 2, count.min(2)), y + from_middle(nth / 2, count.div_ceil(2))]
        });
        Self { tokens: places.collect(), ..layout }
    }

    /// Over its mark if there is room, and otherwise under it, or farther off.
    fn add_name(&mut self, name: &str, at: Point) {
        let name: String = ascii(name).chars().take(LONGEST_NAME).collect();
        let ([x, y], size) = (self.pixel(at), Font::Small.size(name.len()));
        let gap = (self.square[1] / 2.0).clamp(RADIUS + 4.0, 28.0) + size[1] / 2.0;
        let tries =
            (0..4).flat_map(|nth| [-1.0, 1.0].map(|side| side * (gap + nth as f32 * size[1])));
        let mut tries = tries.map(|down| self.inside([x, y + down], size));
        let first = self.inside([x, y - gap], size);
        let is_over_mark = |middle: &Xy| (middle[1] - y).abs() < gap - 1.0;
        let free = tries.find(|middle| !is_over_mark(middle) && !self.covers_a_name(*middle, size));
        self.names.push((name, free.unwrap_or(first)));
    }

    /// On the nearest free place, looking outward in rings.
    fn add_token(&mut self, at: Point) {
        let ([x, y], size) = (self.pixel(at), [PITCH - 2.0; 2]);
        let ring = |nth: u8| {
            let (radius, count) = (f32::from(nth) * PITCH / 2.0, (8 * u16::from(nth)).max(1));
            // Up and down first, which leaves a distance along the line true.
            let angles =
                (0..count).map(move |step| TAU * (0.25 + f32::from(step) / f32::from(count)));
            let angles = angles.sorted_by(|a, b| a.cos().abs().total_cmp(&b.cos().abs()));
            angles.map(move |angle| [x + radius * angle.cos(), y + radius * angle.sin()])
        };
        let mut tries = (0..24).flat_map(ring).map(|middle| self.inside(middle, size));
        let free = tries.find(|&middle| {
            self.tokens.iter().all(|&other| !overlap((middle, size), (other, size)))
                && !self.covers_a_name(middle, size)
        });
        self.tokens.push(free.unwrap_or([x, y]));
    }

    fn inside(&self, middle: Xy, size: Xy) -> Xy {
        [0, 1].map(|axis| {
            let least = self.corner[axis] + size[axis] / 2.0;
            middle[axis].min(least + self.size[axis] - size[axis]).max(least)
        })
    }

    fn covers_a_name(&self, middle: Xy, size: Xy) -> bool {
        let mut names = self.names.iter().map(|(name, at)| (*at, Font::Small.size(name.len())));
        names.any(|name| overlap((middle, size), name))
    }
}

/// Of two rectangles, each given by its middle and its size.
fn overlap(a: (Xy, Xy), b: (Xy, Xy)) -> bool {
    (0..2).all(|axis| (a.0[axis] - b.0[axis]).abs() < (a.1[axis] + b.1[axis]) / 2.0)
}

/// The two corners of all that there is to see, in squares.
fn bounds(Drawing { tokens, marks, background, .. }: &Drawing) -> [Xy; 2] {
    let impacts = tokens.iter().flat_map(|token| &token.shots).filter_map(|shot| match shot {
        Target::Ground(point) => Some(*point),
        Target::Token(_) => None,
    });
    let stood = tokens.iter().flat_map(|token| chain!([token.at], token.came_from));
    let points = chain!(stood, impacts, marks.iter().map(|mark| mark.at));
    let squares = points.map(|point| point.metres().map(|metres| metres as f32 / METRES));
    let picture = background.iter().filter_map(|(picture, metres)| {
        let ([width, height], across) = (picture.size()?, *metres as f32 / METRES);
        Some([[-0.5; 2], [across - 0.5, across * height as f32 / width as f32 - 0.5]])
    });
    let corners = squares.map(|[x, y]| [[x - 0.5, y - 0.5], [x + 0.5, y + 0.5]]).chain(picture);
    let widened = |[low, high]: [Xy; 2], [from, to]: [Xy; 2]| {
        [[0, 1].map(|axis| low[axis].min(from[axis])), [0, 1].map(|axis| high[axis].max(to[axis]))]
    };
    corners.reduce(widened).unwrap_or([[-0.5; 2], [0.5; 2]])
}
