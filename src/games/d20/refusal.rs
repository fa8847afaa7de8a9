//! Why the d20 game refuses something, and what to do next.

use crate::engine::refusal::GameRefusal;
use crate::text::{Literal, count, credits, echo};

#[derive(Clone, Debug, PartialEq)]
pub enum D20Refusal {
    HasActed(String),
    NoPrice(String),
    FewCredits { who: String, cost: i64, held: i64 },
    TooRich(String),
    TooManyRanks(i32),
    RanksSettled(String),
    Costs(String, i32),
    Unlearnt(String, String),
}

impl GameRefusal for D20Refusal {
    fn words(&self) -> String {
        use D20Refusal::*;
        let l = |text: &String| Literal(text).to_string();
        match self {
            HasActed(who) => format!(
                "{} has used this round’s action. The GM starts the next round with `/combat next`.",
                l(who)
            ),
            NoPrice(item) => format!(
                "The list has no price for {}. Agree one with the GM, and give it as `price`.",
                echo(item)
            ),
            FewCredits { who, cost, held } => format!(
                "That takes {}, and {} has {held}. `/gear sell` raises more.",
                credits(*cost),
                l(who)
            ),
            TooRich(who) => format!("That is more credits than {}’s sheet can hold.", l(who)),
            TooManyRanks(points) => format!(
                "`skills` takes skill ranks, {points} in all for this class, such as `security 3, stealth 1`."
            ),
            RanksSettled(who) => format!(
                "{} can place skill points once they have a class, and until step 5 is over. `/character set` changes ranks at any time.",
                l(who)
            ),
            Costs(power, cost) => {
                format!("{} costs {}. Leave `points` out.", l(power), count(*cost, "Force Point"))
            }
            Unlearnt(who, power) => format!(
                "{} has not learnt {}. `/sheet` lists their powers, and `/character set` adds one.",
                l(who),
                l(power)
            ),
        }
    }
}
