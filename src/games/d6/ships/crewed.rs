//! A ship with its crew, as one reader may see them.

use itertools::Itertools;

use crate::games::d6::state::crews;
use crate::games::d6::{Campaign, Character, Ship};

/// A ship, with those aboard whom the reader may know of.
pub struct Crewed<'a> {
    pub ship: &'a Ship,
    pub crew: Vec<&'a Character>,
    pub held_by: Option<&'a Ship>,
}

impl<'a> Crewed<'a> {
    pub fn new(campaign: &'a Campaign, ship: &'a Ship, for_gm: bool) -> Self {
        let crew = campaign.aboard(ship.id).filter(|one| for_gm || !one.hidden);
        Self {
            ship,
            crew: crew.sorted_by_key(|one| one.station()).collect(),
            held_by: crews::holder_of(campaign, ship),
        }
    }
}
