//! The die code, such as `4D+2`.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Neg, Sub};

use serde::{Deserialize, Serialize};

const PIPS_IN_A_DIE: i32 = 3;

/// Dice and pips. Either may be negative, so a code also serves as a modifier.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct DieCode {
    pub dice: i32,
    pub pips: i32,
}

impl DieCode {
    pub const NONE: Self = Self::new(0, 0);

    pub const fn new(dice: i32, pips: i32) -> Self {
        Self { dice, pips }
    }

    pub const fn dice(dice: i32) -> Self {
        Self::new(dice, 0)
    }

    /// The code that `pips` of improvement add up to: three make a die.
    pub const fn from_pips(pips: i32) -> Self {
        Self::new(pips / PIPS_IN_A_DIE, pips % PIPS_IN_A_DIE)
    }

    /// The code's size, for comparing and for counting improvement.
    pub const fn in_pips(self) -> i32 {
        self.dice * PIPS_IN_A_DIE + self.pips
    }

    pub fn doubled(self) -> Self {
        self + self
    }

    /// Subtracts as armour does, breaking a die when the pips run out: 3D less 1 is 2D+2.
    pub fn borrowing(self, amount: Self) -> Self {
        let left = self - amount;
        let broken = -left.pips.min(0).div_euclid(PIPS_IN_A_DIE);
        Self::new(left.dice - broken, left.pips + broken * PIPS_IN_A_DIE)
    }

    /// Below one die there is nothing to roll, and the action fails.
    pub const fn can_be_rolled(self) -> bool {
        self.dice >= 1
    }

    /// Rounded down.
    pub fn average(self) -> i32 {
        7 * self.dice / 2 + self.pips
    }

    pub const fn highest(self) -> i32 {
        self.dice * 6 + self.pips
    }
}

impl Add for DieCode {
    type Output = Self;

    /// Pips never carry in play: 2D+2 plus 1D+2 is 3D+4.
    fn add(self, other: Self) -> Self {
        Self::new(self.dice + other.dice, self.pips + other.pips)
    }
}

impl Neg for DieCode {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(-self.dice, -self.pips)
    }
}

impl Sub for DieCode {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Sum for DieCode {
    fn sum<I: Iterator<Item = Self>>(codes: I) -> Self {
        codes.fold(Self::NONE, Add::add)
    }
}

/// `{}` prints a code (`4D+1`), and `{:+}` a modifier (`+1D`, `−2`).
impl fmt::Display for DieCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = |number: i32| if number < 0 { "−" } else { "+" };
        if self.dice != 0 || self.pips == 0 {
            if self.dice < 0 || f.sign_plus() {
                f.write_str(sign(self.dice))?;
            }
            write!(f, "{}D", self.dice.abs())?;
        }
        if self.pips != 0 {
            write!(f, "{}{}", sign(self.pips), self.pips.abs())?;
        }
        Ok(())
    }
}

impl From<DieCode> for String {
    fn from(code: DieCode) -> Self {
        code.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn code(text: &str) -> DieCode {
        text.parse().unwrap()
    }

    #[test]
    fn pips_do_not_carry_in_play() {
        assert_eq!(code("5D+2").doubled(), DieCode::new(10, 4));
        assert_eq!(code("2D+2") + code("1D+2"), DieCode::new(3, 4));
    }

    #[test]
    fn armour_borrows_from_a_die() {
        for (from, armour, left) in [
            ("3D", "+1", "2D+2"),
            ("4D+1", "+2", "3D+2"),
            ("4D+2", "+2", "4D"),
            ("4D", "1D", "3D"),
            ("4D", "+4", "2D+2"),
            ("6D+4", "+1", "6D+3"),
        ] {
            assert_eq!(code(from).borrowing(code(armour)).to_string(), left);
        }
    }

    #[test]
    fn modifiers_print_with_a_sign() {
        assert_eq!(format!("{:+}", DieCode::dice(1)), "+1D");
        assert_eq!(format!("{:+}", DieCode::new(-1, -2)), "−1D−2");
        assert_eq!(format!("{:+}", DieCode::new(0, 2)), "+2");
    }
}
