//! Why Lite Coldlancer refuses something, and what to do next.

use crate::engine::refusal::GameRefusal;
use crate::rules::coldlancer::{Power, PowerRefusal};
use crate::text::Literal;

#[derive(Clone, Debug, PartialEq)]
pub enum ColdlancerRefusal {
    AtFloor(String, i32),
    Rested(String),
    NoHigherRank(String),
    NoHeroes,
}

impl GameRefusal for ColdlancerRefusal {
    fn words(&self) -> String {
        use ColdlancerRefusal::*;
        let l = |text: &String| Literal(text).to_string();
        match self {
            AtFloor(who, endurance) => format!(
                "{} is at Endurance {endurance} already. Give a lower `floor`, or none for a single round.",
                l(who)
            ),
            Rested(who) => {
                format!("{} has all their Force Points, so there are none to recover.", l(who))
            }
            NoHigherRank(who) => {
                format!("There is no higher rank for {}. `/character set` gives any rank.", l(who))
            }
            NoHeroes => {
                "No player has a living, active character. Name someone with `who`.".to_owned()
            }
        }
    }
}

impl GameRefusal for PowerRefusal {
    fn words(&self) -> String {
        match *self {
            PowerRefusal::OtherSide(power) => format!(
                "{power} belongs to the {}, and the other side can’t use it. Choose another power.",
                power.side().map_or("", Into::into)
            ),
            PowerRefusal::NoRoom(power, room) => format!(
                "Their rank allows {room} powers, and {power} would be one too many. A new rank brings another."
            ),
            PowerRefusal::Points(power @ Power::SithChoking) => {
                format!("{power} takes at least 1 point.")
            }
            PowerRefusal::Points(power) => format!(
                "{power} takes from {} to {} points at a time.",
                power.points().start(),
                power.points().end()
            ),
            PowerRefusal::ChokingInFight => {
                "Sith Choking needs concentration, so it can’t be used in a fight. Sith Lightning can."
                    .to_owned()
            }
            PowerRefusal::ChokingJedi => {
                "Sith Choking has no effect on a Jedi. No points were spent.".to_owned()
            }
            PowerRefusal::ChokingMachine => {
                "Sith Choking has no effect on a machine. No points were spent.".to_owned()
            }
        }
    }
}
