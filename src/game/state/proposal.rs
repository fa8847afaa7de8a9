//! What waits for one player's yes: a dark power, or a price that haggling has set.

use serde::{Deserialize, Serialize};

use super::{QuestionId, ShipId};
use crate::{game::d6::force::PowerOrder, rules::d6::Item};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Proposal {
    pub id: QuestionId,
    pub what: Proposed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Proposed {
    Power(PowerOrder),
    Deal(Deal),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deal {
    pub goods: Goods,
    pub name: String,
    pub count: u32,
    pub credits: i64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goods {
    Item(Box<Item>),
    Service,
    NewShip,
    OwnItem,
    OwnShip(ShipId),
}

impl Deal {
    pub fn is_sale(&self) -> bool {
        matches!(self.goods, Goods::OwnItem | Goods::OwnShip(_))
    }
}
