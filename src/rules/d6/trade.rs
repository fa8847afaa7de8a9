//! What things cost: availability, licences, the black market and haggling.

use std::fmt;
use std::str::FromStr;

use serde::Deserialize;

pub const BLACK_MARKET_FACTOR: i64 = 3;

/// A code such as `2,R`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Availability {
    /// From 1, sold everywhere, to 4, rare anywhere.
    pub rarity: u8,
    pub restriction: Option<Restriction>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Restriction {
    Fee,
    Licence,
    Illegal,
}

impl Default for Availability {
    fn default() -> Self {
        Self { rarity: 1, restriction: None }
    }
}

impl Availability {
    /// The usual fee or licence for goods at this price.
    pub fn permit(self, price: i64) -> i64 {
        match self.restriction {
            Some(Restriction::Fee) => percent(price, 5),
            Some(Restriction::Licence) => percent(price, 10),
            Some(Restriction::Illegal) | None => 0,
        }
    }
}

/// The price agreed, as a percentage of the usual one.
pub fn haggled(buyer: i32, seller: i32) -> i64 {
    match (buyer.max(1), seller.max(1)) {
        (buyer, seller) if buyer >= 3 * seller => 50,
        (buyer, seller) if buyer >= 2 * seller => 75,
        (buyer, seller) if buyer > seller => 90,
        (buyer, seller) if seller >= 3 * buyer => 200,
        (buyer, seller) if seller >= 2 * buyer => 150,
        (buyer, seller) if seller > buyer => 110,
        _ => 100,
    }
}

/// To the nearest credit.
pub fn percent(credits: i64, share: i64) -> i64 {
    credits.saturating_mul(share).saturating_add(50) / 100
}

impl FromStr for Availability {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let unreadable = || format!("{text:?} is no availability, such as \"2\" or \"2,R\"");
        let (rarity, letter) = text.split_once(',').unwrap_or((text, ""));
        let restriction = match letter.trim().to_uppercase().as_str() {
            "" => None,
            "F" => Some(Restriction::Fee),
            "R" | "F/R" => Some(Restriction::Licence),
            "X" => Some(Restriction::Illegal),
            _ => return Err(unreadable()),
        };
        let rarity = rarity.trim().parse().ok().filter(|rarity| (1..=4).contains(rarity));
        Ok(Self { rarity: rarity.ok_or_else(unreadable)?, restriction })
    }
}

impl TryFrom<String> for Availability {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl fmt::Display for Availability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.rarity {
            1 => "sold everywhere",
            2 => "sold in cities",
            3 => "sold where it is made",
            _ => "rare",
        })?;
        f.write_str(match self.restriction {
            None => "",
            Some(Restriction::Fee) => ", with a permit",
            Some(Restriction::Licence) => ", under licence",
            Some(Restriction::Illegal) => ", illegal",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comlink_of_100_against_a_shopkeepers_10() {
        let prices =
            [30, 29, 20, 19, 11, 10, 9, 6, 5, 4, 3].map(|roll| percent(100, haggled(roll, 10)));
        assert_eq!(prices, [50, 75, 75, 90, 90, 100, 110, 110, 150, 150, 200]);
    }

    #[test]
    fn fees_are_a_twentieth_and_licences_a_tenth() {
        let permits = ["1", "2,F", "2, r", "3,F/R", "2,X"]
            .map(|code| code.parse::<Availability>().unwrap().permit(500));
        assert_eq!(permits, [0, 25, 50, 50, 0]);
        assert!(["", "5", "2,Q"].iter().all(|code| code.parse::<Availability>().is_err()));
    }
}
