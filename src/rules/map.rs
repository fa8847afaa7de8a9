//! Points on level ground, as squares and as metres.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};
use strum::{EnumIter, IntoStaticStr};

/// The side of a square, in metres.
pub const SQUARE: i32 = 5;
/// In metres from A1, either way.
pub const FARTHEST: i32 = 3000;
const PER_METRE: f64 = 10.0;

/// In tenths of a metre from the middle of square A1. Letters run along `x`, and numbers down `y`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Point {
    x: i32,
    y: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadPoint {
    #[error("a place is a square such as C4, or metres such as 20m")]
    Unreadable,
    #[error("the map ends {FARTHEST} m from A1")]
    TooFar,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, EnumIter, IntoStaticStr, Serialize, Deserialize,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum Cover {
    /// In the open, whatever the map says.
    None,
    Light,
    Medium,
    Heavy,
    /// The firer shoots from an opening.
    Aperture,
    Doorway,
    Window,
    Slit,
}

impl Point {
    /// Whatever lies beyond the map is at its edge.
    pub fn new([x, y]: [f64; 2]) -> Self {
        let limit = f64::from(FARTHEST);
        let [x, y] = [x, y].map(|metres| (metres.clamp(-limit, limit) * PER_METRE).round() as i32);
        Self { x, y }
    }

    pub fn of_square(square: [i32; 2]) -> Self {
        Self::new(square.map(|nth| f64::from(nth * SQUARE)))
    }

    pub fn metres(self) -> [f64; 2] {
        [self.x, self.y].map(|tenths| f64::from(tenths) / PER_METRE)
    }

    /// Its column and row, counting from nought.
    pub fn square(self) -> [i32; 2] {
        self.metres().map(|metres| (metres / f64::from(SQUARE)).round() as i32)
    }

    /// `None` to the left of column A, and above row 1.
    pub fn square_name(self) -> Option<String> {
        let [column, row] = self.square();
        column_name(column).filter(|_| row >= 0).map(|column| format!("{column}{}", row + 1))
    }

    pub fn exact_distance(self, to: Self) -> f64 {
        f64::from(to.x - self.x).hypot(f64::from(to.y - self.y)) / PER_METRE
    }

    /// In whole metres, as the tables of ranges are.
    pub fn distance(self, to: Self) -> f64 {
        self.exact_distance(to).round()
    }

    /// In radians, clockwise from the direction of the letters, which is also that to itself.
    pub fn heading(self, to: Self) -> f64 {
        f64::from(to.y - self.y).atan2(f64::from(to.x - self.x))
    }

    pub fn moved(self, heading: f64, metres: f64) -> Self {
        let [x, y] = self.metres();
        Self::new([x + metres * heading.cos(), y + metres * heading.sin()])
    }
}

/// `A` to `Z`, and then `AA`.
pub fn column_name(column: i32) -> Option<String> {
    let letter = |nth: i32| char::from(b'A' + (nth % 26) as u8);
    let first = (column >= 26).then(|| letter(column / 26 - 1));
    (column >= 0).then(|| first.into_iter().chain([letter(column)]).collect())
}

/// `C4`, `20m` along row 1, or `12.5/7` for metres along and down.
impl FromStr for Point {
    type Err = BadPoint;

    fn from_str(text: &str) -> Result<Self, BadPoint> {
        static PLACE: LazyLock<Regex> = LazyLock::new(|| {
            let number = r"-?[0-9]+(?:\.[0-9]+|,[0-9]{1,2})?";
            let metres = r"\s*(?:m|met(?:re|er)s?)?\s*";
            let square = r"(?<column>[a-z]{1,2})\s*(?<row>0*[1-9][0-9]*)";
            Regex::new(&format!(
                "^(?:{square}|(?<x>{number}){metres}(?:/ *(?<y>{number}){metres})?)$"
            ))
            .expect("a valid pattern")
        });
        let text = text.trim().to_lowercase().replace(['−', '–'], "-");
        let place = PLACE.captures(&text).ok_or(BadPoint::Unreadable)?;
        let number =
            |name| place.name(name).and_then(|text| text.as_str().replace(',', ".").parse().ok());
        let metres: [f64; 2] = match place.name("column").zip(number("row")) {
            Some((letters, row)) => {
                let digits = letters.as_str().bytes().map(|letter| f64::from(letter - b'a' + 1));
                let column = digits.fold(0.0, |sum, digit| 26.0 * sum + digit);
                [column, row].map(|nth| (nth - 1.0) * f64::from(SQUARE))
            }
            None => ["x", "y"].map(|name| number(name).unwrap_or_default()),
        };
        let is_near = metres.iter().all(|metres| metres.abs() <= f64::from(FARTHEST));
        if is_near { Ok(Self::new(metres)) } else { Err(BadPoint::TooFar) }
    }
}

/// To the metre on row 1, and elsewhere to the square.
impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y] = self.metres().map(|metres| metres.round() as i32);
        match (self.square_name(), y) {
            (Some(square), 0) => write!(f, "{square} ({x} m)"),
            (Some(square), _) => f.write_str(&square),
            (None, 0) => write!(f, "{x} m"),
            (None, _) => write!(f, "{x}/{y} m"),
        }
    }
}

impl TryFrom<String> for Point {
    type Error = BadPoint;

    fn try_from(text: String) -> Result<Self, BadPoint> {
        text.parse()
    }
}

/// Exactly, in a form that reads back.
impl From<Point> for String {
    fn from(point: Point) -> Self {
        let [x, y] = point.metres();
        let square = point.square_name().filter(|_| Point::of_square(point.square()) == point);
        square.unwrap_or_else(|| format!("{x}/{y}"))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn at(text: &str) -> Point {
        text.parse().unwrap()
    }

    #[test]
    fn a_place_is_read_however_it_is_typed() {
        for text in ["E1", " e 1 ", "20", "20m", "20 Metres", "20,0 m", "20.0/0", "20m / 0m"] {
            assert_eq!(at(text).metres(), [20.0, 0.0], "{text}");
        }
        assert_eq!(at("C4").metres(), [10.0, 15.0]);
        assert_eq!(at("AA2").metres(), [130.0, 5.0]);
        assert_eq!(at("−7,5m").metres(), [-7.5, 0.0]);
        for text in ["", "A0", "ABC1", "20 feet", "1,000m", "NaN", "4C"] {
            assert_eq!(text.parse::<Point>(), Err(BadPoint::Unreadable), "{text}");
        }
        for text in ["3001m", "A602", "ZZ1", &"9".repeat(400)] {
            assert_eq!(text.parse::<Point>(), Err(BadPoint::TooFar), "{text}");
        }
    }

    #[test]
    fn a_move_keeps_its_heading() {
        // Three squares by four is five, and a fifth of that is 3 m by 4.
        let (from, to) = (at("A1"), at("D5"));
        assert_eq!(from.distance(to), 25.0);
        assert_eq!(from.moved(from.heading(to), 5.0).metres(), [3.0, 4.0]);
    }

    proptest! {
        #[test]
        fn any_point_is_stored_exactly(x in -30_000..=30_000, y in -30_000..=30_000, is_square: bool) {
            let point = if is_square { Point::of_square([x / 50, y / 50]) } else { Point { x, y } };
            prop_assert_eq!(String::from(point).parse(), Ok(point));
        }
    }
}
