//! Reads what a droid is built with: `armour 1D, limbs 3, move 10, weight 100, buzz saw`.

use std::mem::discriminant;

use super::Catalog;
use super::stats::{check_code, clauses};
use crate::engine::content::notation::StatsError;
use crate::rules::d6::Sheet;
use crate::rules::d6::droid::Part;

impl Catalog {
    pub fn read_parts(&self, text: &str, sheet: &Sheet) -> Result<Vec<Part>, StatsError> {
        let mut parts: Vec<Part> = Vec::new();
        for clause in clauses(text)? {
            let lower = clause.to_lowercase();
            let (name, figure) = lower.split_once([' ', ':']).unwrap_or((&lower, ""));
            let number =
                figure.trim().trim_end_matches(char::is_alphabetic).trim_end().parse::<u16>().ok();
            let part = match (name, number.filter(|&number| number < 10_000)) {
                ("armour" | "armor", _) => Part::Armour(check_code(name, figure.parse()?)?),
                ("limbs" | "arms", Some(limbs)) => Part::Limbs(limbs),
                ("move", Some(metres)) => Part::Move(metres),
                ("weight", Some(weight)) => Part::Kilograms(weight),
                _ => Part::Tool(Box::new(self.read_item(&clause, sheet)?)),
            };
            let is_repeat = |earlier: &Part| discriminant(earlier) == discriminant(&part);
            if !matches!(part, Part::Tool(_)) && parts.iter().any(is_repeat) {
                return Err(StatsError::Repeated(name.to_owned()));
            }
            parts.push(part);
        }
        Ok(parts)
    }
}
