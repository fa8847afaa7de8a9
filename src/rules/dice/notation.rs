//! Reads dice as people type them: `4D+1`, `4 d + 1`, `2d10−3`, `blaster+1D`.

use std::str::FromStr;
use std::sync::LazyLock;

use regex::Regex;

use super::{DiceSet, DieCode};

/// Twice the dice of a Force Point spent by the best in the galaxy, with room to spare.
const MOST_DICE: i32 = 100;
const MOST_SIDES: u16 = 1000;
const MOST_PIPS: i32 = 1000;

const MINUS_SIGNS: [char; 6] = ['−', '–', '—', '‐', '‑', '－'];

static TERM: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^\s*([+-])?\s*([0-9]+)?\s*(?:([dD])([0-9]+|%)?)?\s*").expect("a valid pattern")
});

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotationError {
    #[error("I can't read “{0}” as dice. Write them like 4D+1, −1D or +2.")]
    Unreadable(String),
    #[error("That is too many dice. The most is {MOST_DICE}D.")]
    TooManyDice,
    #[error("That adds or takes away too much. The most is {MOST_PIPS}.")]
    TooManyPips,
    #[error("A die has 2 to {MOST_SIDES} sides.")]
    Sides,
    #[error("Only six-sided dice fit here. Write them like 4D+1.")]
    NotSixSided,
    #[error("Ordinary dice can be added, but not subtracted.")]
    Subtracted,
    #[error("There is no die to roll in “{0}”. Try 4D+1 or 2d10.")]
    NoDice(String),
}

/// Whatever `/roll` can be given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expression {
    Code(DieCode),
    Ordinary(DiceSet),
    /// A skill or attribute, still to be looked up.
    Named {
        name: String,
        bonus: DieCode,
    },
}

impl FromStr for Expression {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let text = text.trim();
        match Terms::read(text) {
            Ok(terms) => terms.into_expression(text),
            Err(NotationError::Unreadable(_)) if text.starts_with(char::is_alphabetic) => {
                named(text)
            }
            Err(error) => Err(error),
        }
    }
}

/// Splits `com-scan-1D` at the first sign that a number follows.
fn named(text: &str) -> Result<Expression, NotationError> {
    let is_sign = |c: char| matches!(c, '+' | '-') || MINUS_SIGNS.contains(&c);
    let bonus_starts = text.match_indices(is_sign).find(|(at, sign)| {
        let after = text[at + sign.len()..].trim_start();
        *sign == "+" || after.is_empty() || after.starts_with(|c: char| c.is_ascii_digit())
    });
    let (name, bonus) = match bonus_starts {
        Some((at, _)) => (&text[..at], text[at..].parse()?),
        None => (text, DieCode::NONE),
    };
    Ok(Expression::Named { name: name.trim().to_owned(), bonus })
}

impl FromStr for DieCode {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let terms = Terms::read(text)?;
        let mut code = terms.code;
        for (count, sides) in terms.ordinary {
            if sides != 6 {
                return Err(NotationError::NotSixSided);
            }
            code.dice += count;
        }
        Ok(code)
    }
}

/// Ordinary dice, a code of six-sided ones, or a fixed amount.
impl FromStr for DiceSet {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let terms = Terms::read(text)?;
        if terms.ordinary.is_empty() && terms.code.dice == 0 {
            return Ok(Self::fixed(terms.code.pips));
        }
        terms.into_dice_set(text)
    }
}

impl TryFrom<String> for DieCode {
    type Error = NotationError;

    fn try_from(text: String) -> Result<Self, NotationError> {
        text.parse()
    }
}

/// A sum of `4D`, `2d10` and `3`.
#[derive(Default)]
struct Terms {
    code: DieCode,
    /// Count and sides.
    ordinary: Vec<(i32, u16)>,
}

impl Terms {
    fn read(text: &str) -> Result<Self, NotationError> {
        let unreadable = || NotationError::Unreadable(text.trim().to_owned());
        let plain = text.replace(MINUS_SIGNS, "-").replace('＋', "+");
        let mut terms = Self::default();
        let (mut rest, mut dice, mut first) = (plain.as_str(), 0, true);
        while first || !rest.is_empty() {
            let term = TERM.captures(rest).ok_or_else(unreadable)?;
            let [sign, number, die, sides] = [1, 2, 3, 4].map(|n| term.get(n).map(|m| m.as_str()));
            if (sign.is_none() && !first) || (number.is_none() && sides.is_none()) {
                return Err(unreadable());
            }
            let sign = if sign == Some("-") { -1 } else { 1 };
            // Digits that overflow are past every limit, so they saturate.
            let size = number.map_or(1, |digits| digits.parse().unwrap_or(i32::MAX));
            if die.is_none() {
                terms.code.pips = terms.code.pips.saturating_add(sign * size);
                if !(-MOST_PIPS..=MOST_PIPS).contains(&terms.code.pips) {
                    return Err(NotationError::TooManyPips);
                }
            } else {
                dice = size.saturating_add(dice);
                if dice > MOST_DICE {
                    return Err(NotationError::TooManyDice);
                }
                match sides {
                    None => terms.code.dice += sign * size,
                    Some(sides) => terms.ordinary.push((sign * size, read_sides(sides)?)),
                }
            }
            (rest, first) = (&rest[term[0].len()..], false);
        }
        Ok(terms)
    }

    fn into_expression(self, text: &str) -> Result<Expression, NotationError> {
        if !self.ordinary.is_empty() {
            self.into_dice_set(text).map(Expression::Ordinary)
        } else if self.code.can_be_rolled() {
            Ok(Expression::Code(self.code))
        } else {
            Err(NotationError::NoDice(text.to_owned()))
        }
    }

    fn into_dice_set(mut self, text: &str) -> Result<DiceSet, NotationError> {
        self.ordinary.push((self.code.dice, 6));
        self.ordinary.retain(|(count, _)| *count != 0);
        let dice =
            self.ordinary.iter().map(|&(count, sides)| Some((count.try_into().ok()?, sides)));
        let dice = dice.collect::<Option<Vec<_>>>().ok_or(NotationError::Subtracted)?;
        if dice.is_empty() {
            return Err(NotationError::NoDice(text.to_owned()));
        }
        Ok(DiceSet { dice, bonus: self.code.pips, wild: false })
    }
}

fn read_sides(text: &str) -> Result<u16, NotationError> {
    let sides = if text == "%" { Some(100) } else { text.parse().ok() };
    sides.filter(|sides| (2..=MOST_SIDES).contains(sides)).ok_or(NotationError::Sides)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::{NotationError::*, *};

    #[track_caller]
    fn check(text: &str, expected: Result<Expression, NotationError>) {
        assert_eq!(text.parse(), expected, "{text}");
    }

    #[test]
    fn codes_read_as_people_type_them() {
        for text in ["4D+2", "4d+2", " 4 D + 2 ", "4D\u{a0}+2", "3D+1+1D+1", "5D+2–1D", "4D＋2"]
        {
            check(text, Ok(Expression::Code(DieCode::new(4, 2))));
        }
        check("4D−1", Ok(Expression::Code(DieCode::new(4, -1))));
    }

    #[test]
    fn ordinary_dice_name_their_sides() {
        let ordinary = |dice: &[(u16, u16)], bonus| {
            Ok(Expression::Ordinary(DiceSet { dice: dice.to_vec(), bonus, wild: false }))
        };
        check("2d10+3", ordinary(&[(2, 10)], 3));
        check("d20 - 1", ordinary(&[(1, 20)], -1));
        check("d%", ordinary(&[(1, 100)], 0));
        check("1d8+2D", ordinary(&[(1, 8), (2, 6)], 0));
        check("1d20-1d4", Err(Subtracted));
    }

    #[test]
    fn a_name_may_carry_a_bonus() {
        let named = |name: &str, dice, pips| {
            Ok(Expression::Named { name: name.into(), bonus: DieCode::new(dice, pips) })
        };
        check("dodge", named("dodge", 0, 0));
        check("blaster+1D+1", named("blaster", 1, 1));
        check("com-scan − 1d", named("com-scan", -1, 0));
        check("dex+1d6", named("dex", 1, 0));
        check("blaster+1d8", Err(NotSixSided));
        check("blaster+", Err(Unreadable("+".into())));
    }

    #[test]
    fn nothing_is_ignored() {
        for text in ["4D+2 bantha", "4D 2", "4D+", "4D++2", "", "4D*2", "1.5D"] {
            check(text, Err(Unreadable(text.into())));
        }
        for text in ["7", "0D", "1D-2D", "0d6"] {
            check(text, Err(NoDice(text.into())));
        }
    }

    #[test]
    fn limits_hold_on_both_sides() {
        check("100D+1000", Ok(Expression::Code(DieCode::new(100, 1000))));
        check("101D", Err(TooManyDice));
        check("60D+41d6", Err(TooManyDice));
        check("9999999D", Err(TooManyDice));
        check("99999999999999999999D", Err(TooManyDice));
        check("3D+1001", Err(TooManyPips));
        check("3D-5-99999999999999999999", Err(TooManyPips));
        assert!("d1000".parse::<Expression>().is_ok());
        check("d1001", Err(Sides));
        check("d1", Err(Sides));
    }

    proptest! {
        #[test]
        fn a_printed_code_reads_back(dice in -100..=100, pips in -1000..=1000) {
            let code = DieCode::new(dice, pips);
            prop_assert_eq!(code.to_string().parse(), Ok(code));
            prop_assert_eq!(format!("{code:+}").parse(), Ok(code));
        }

        #[test]
        fn any_text_is_refused_or_within_the_limits(text in "[0-9dD+−% a-]{0,14}") {
            if let Ok(Expression::Code(code)) = text.parse() {
                prop_assert!((1..=MOST_DICE).contains(&code.dice) && code.pips.abs() <= MOST_PIPS);
            }
        }
    }
}
