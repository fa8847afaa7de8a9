//! Turns the text of an option into the figure that it means.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::{
    Refusal,
    limits::{DEADLINES, DIFFICULTIES, LONGEST_NAME, LONGEST_NOTE, within},
    state::Deadline,
};
use crate::{
    catalog::names::{self, Miss, Word},
    rules::{
        d6::{
            DifficultyLevel, Distance, Range,
            hazard::{self, Hazard},
        },
        dice::{DieCode, Difficulty, Pool},
    },
};

pub fn word<T: Word>(kind: &'static str, text: &str) -> Result<T, Refusal> {
    Ok(names::one_of(kind, text, T::words())?.1)
}

pub fn switch(text: &str) -> Option<bool> {
    let words = [("yes", true), ("true", true), ("no", false), ("false", false)];
    names::exact(text, words.into_iter()).map(|(_, on)| on)
}

pub fn modifier(text: Option<&str>) -> Result<DieCode, Refusal> {
    Ok(text.map(str::parse).transpose()?.unwrap_or_default())
}

pub fn difficulty(text: Option<&str>) -> Result<Option<Difficulty>, Refusal> {
    let Some(text) = text.map(str::trim) else { return Ok(None) };
    if !text.trim_start_matches(['-', '−', '+']).bytes().all(|byte| byte.is_ascii_digit()) {
        return Ok(Some(word::<DifficultyLevel>("difficulty", text)?.into()));
    }
    let number = within("difficulty", Some(text.parse().unwrap_or(i64::MAX)), DIFFICULTIES)?;
    Ok(number.map(|number| Difficulty::new(number, "")))
}

pub fn distance(text: &str) -> Result<Distance, Refusal> {
    let bad = || Refusal::BadRange(text.to_owned());
    if text.trim().starts_with(char::is_alphabetic) {
        let abbreviated = names::same(text, "pb").then_some(Range::PointBlank);
        let band = text.trim().to_lowercase();
        let band = abbreviated.or_else(|| word("range", band.trim_end_matches("range")).ok());
        return band.map(Distance::Band).ok_or_else(bad);
    }
    metres(text).map(Distance::Metres).ok_or_else(bad)
}

/// `8`, `8m` or `7.5 metres`.
pub fn metres(text: &str) -> Option<f64> {
    let text = text.trim().to_lowercase();
    let number = text.trim_end_matches(char::is_alphabetic);
    let is_metres =
        ["", "m", "metre", "metres", "meter", "meters"].contains(&&text[number.len()..]);
    number.trim().parse().ok().filter(|metres| is_metres && (0.0..1e9).contains(metres))
}

/// `48h`, `2 days`, a bare number of hours, or `off`.
pub fn deadline(text: &str) -> Result<Deadline, Refusal> {
    let lower = text.trim().to_lowercase();
    let time = match lower.as_str() {
        "off" | "none" | "never" | "0" => return Ok(Deadline::Never),
        "default" => return Ok(Deadline::ByPace),
        hours if hours.bytes().all(|byte| byte.is_ascii_digit()) => {
            humantime::parse_duration(&format!("{hours}h"))
        }
        time => humantime::parse_duration(time),
    };
    let seconds =
        time.ok().map(|time| time.as_secs()).filter(|seconds| DEADLINES.contains(seconds));
    seconds.map(Deadline::Seconds).ok_or_else(|| Refusal::BadDeadline(text.to_owned()))
}

/// A code, a fall such as `fall 10m`, a collision such as `60 kph`, or a hazard by name.
pub fn damage(text: &str) -> Result<Pool, Refusal> {
    static IMPACT: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"(?x) ^(?<before> fall(?:ing|s)? | collision | crash )? [\s:]* (?:of|from|at)? \s* (?<number> [0-9]{1,9}(?:\.[0-9]+)? ) [\s-]*
            (?: (?<speed> kph | km/?h ) | (?<height> m | met(?:re|er)s? ) )? \s* (?<after> fall | collision | crash )? $";
        Regex::new(pattern).expect("a valid pattern")
    });
    let lower = text.trim().to_lowercase();
    if let Some(impact) = IMPACT.captures(&lower) {
        let word = impact
            .name("before")
            .or(impact.name("after"))
            .map(|word| word.as_str().starts_with("fall"));
        let unit = impact.name("height").map(|_| true).or(impact.name("speed").map(|_| false));
        let number: f64 = impact["number"].parse().unwrap_or_default();
        let (name, code) = match word.into_iter().chain(unit).all_equal_value() {
            Ok(true) => (format!("fall of {number} m"), hazard::fall(number)),
            Ok(false) => (format!("collision at {number} kph"), hazard::collision(number)),
            Err(_) => return Err(Refusal::BadDamage(text.to_owned())),
        };
        return Ok(Pool::new(&name, code.ok_or(Refusal::Harmless)?));
    } else if lower.starts_with(char::is_alphabetic) {
        let found = names::find("hazard", &lower, Hazard::words()).map_err(|miss| match miss.why {
            Miss::Unknown => Refusal::BadDamage(text.to_owned()),
            _ => miss.into(),
        });
        return found.map(|(name, hazard)| Pool::new(name, hazard.damage()));
    }
    let code = Some(text.parse::<DieCode>()?).filter(|code| code.can_be_rolled());
    code.map(|code| Pool::new("damage", code)).ok_or_else(|| Refusal::BadDamage(text.to_owned()))
}

/// A name on one line, with something in it that can be typed to find it again.
pub fn name(text: &str) -> Result<String, Refusal> {
    let name = one_line(text);
    let fits = name.chars().count() <= LONGEST_NAME && !names::fold(&name).is_empty();
    if fits { Ok(name) } else { Err(Refusal::BadName) }
}

pub fn note(text: Option<&str>) -> Result<Option<String>, Refusal> {
    let note = text.map(one_line).filter(|note| !note.is_empty());
    LONGEST_NOTE.check(note.as_ref().map_or(0, |note| note.chars().count()))?;
    Ok(note)
}

fn one_line(text: &str) -> String {
    text.split(|c: char| c.is_whitespace() || c.is_control())
        .filter(|word| !word.is_empty())
        .join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_as_people_type_them() {
        for text in ["8", "8m", "8 M", " 8.0 meters "] {
            assert_eq!(distance(text), Ok(Distance::Metres(8.0)));
        }
        for text in ["point blank", "Point-Blank range", "pb"] {
            assert_eq!(distance(text), Ok(Distance::Band(Range::PointBlank)));
        }
        for text in ["8 feet", "-1", "nan", "1e99", "", "far"] {
            assert_eq!(distance(text), Err(Refusal::BadRange(text.to_owned())));
        }
    }

    #[test]
    fn difficulties_by_word_and_number() {
        let total = |text| difficulty(Some(text)).ok().flatten().map(|found| found.total());
        let texts =
            ["very easy", "Easy", "mod", "difficult", "very-difficult", "heroic", "17", "1000"];
        assert_eq!(texts.map(total), [5, 10, 15, 20, 30, 31, 17, 1000].map(Some));
        assert_eq!(
            ["0", "1001", "-5", "99999999999999999999", "very", "15 or so"].map(total),
            [None; 6]
        );
    }

    #[test]
    fn falls_collisions_and_hazards() {
        let code = |text| damage(text).map(|pool| pool.code().to_string());
        for text in [
            "4D",
            "fall 10m",
            "10 m fall",
            "Fall of 7 metres",
            "12m",
            "fall 10",
            "collision 20",
            "15 km/h",
            "food poisoning",
        ] {
            assert_eq!(code(text).as_deref(), Ok("4D"), "{text}");
        }
        assert_eq!(
            ["poison", "acid", "cold", "power line"].map(|text| code(text).unwrap()),
            ["9D", "2D+1", "1D", "9D"]
        );
        assert_eq!(code("fall 2m"), Err(Refusal::Harmless));
        assert!(
            ["10", "fall 10 kph", "electricity", "fall", "+2", "bantha"]
                .into_iter()
                .all(|text| code(text).is_err())
        );
    }

    #[test]
    fn deadlines_at_and_past_their_limits() {
        let seconds = ["48h", "2 Days", "48", "1m", "30d"].map(|text| deadline(text).ok());
        assert_eq!(
            seconds,
            [172_800, 172_800, 172_800, 60, 2_592_000]
                .map(|seconds| Some(Deadline::Seconds(seconds)))
        );
        assert!(
            ["59s", "30d 1s", "soon", "99999999999999999999", ""]
                .into_iter()
                .all(|text| deadline(text).is_err())
        );
    }

    #[test]
    fn names_at_and_past_their_limit() {
        assert_eq!(name(" Han \n Solo ").as_deref(), Ok("Han Solo"));
        assert!(name(&"é".repeat(LONGEST_NAME)).is_ok());
        assert_eq!(name(&"é".repeat(LONGEST_NAME + 1)), Err(Refusal::BadName));
        assert_eq!(name("***"), Err(Refusal::BadName));
    }
}
