//! Why a simple game refuses something, and what to do next.

use super::sheet;
use crate::{
    game::simple::{Obstacle, SimpleRefusal},
    rules::{System, coldlancer::PLACES},
    view::{
        coldlancer,
        text::{Literal, count, credits, echo},
    },
};

pub fn refusal(why: &SimpleRefusal) -> String {
    use SimpleRefusal::*;
    let l = |text: &'_ String| Literal(text).to_string();
    match why {
        Hindered(who, why) => {
            let (cause, advice) = obstacle(who, why);
            format!("{cause}. {advice}")
        }
        HasActed(who) => format!("{} has used this round’s action. The GM starts the next round with `/combat next`.", l(who)),
        AlreadyDown(who) => format!("{} is already down. Name someone else.", l(who)),
        BadNumber(option, text) => format!("I can’t use {} as `{option}`. This game takes a plain number there.", echo(text)),
        Overloaded => format!("That would be more than {PLACES} items, and every single one takes a place. `/gear drop` makes room."),
        NoPrice(item) => format!("The list has no price for {}. Agree one with the GM, and give it as `price`.", echo(item)),
        FewCredits { who, cost, held } => format!("That takes {}, and {} has {held}. `/gear sell` raises more.", credits(*cost), l(who)),
        TooRich(who) => format!("That is more credits than {}’s sheet can hold.", l(who)),
        NothingToChoose(who) => format!("{} has nothing left to choose. `/character set` changes a sheet.", l(who)),
        TooManyRanks(points) => format!("`skills` takes skill ranks, {points} in all for this class, such as `security 3, stealth 1`."),
        RanksSettled(who) => format!("{} can place skill points once they have a class, and until step 5 is over. `/character set` changes ranks at any time.", l(who)),
        InFight(who) => format!("{} is in a fight, and that must wait until it is over.", l(who)),
        NoFoe(who) => format!("{} has nobody to flee from. `/combat leave` steps out of the fight.", l(who)),
        Engaged(who) => format!("{} is in the thick of it. `/declare flee` gets them out, or a GM can.", l(who)),
        StepPassed => "The sheet has changed since then. `/character choose` shows the step afresh.".to_owned(),
        Costs(power, cost) => format!("{} costs {}. Leave `points` out.", l(power), count(*cost, "Force Point")),
        NeedsTarget => "Say whom it is meant for, with `target`.".to_owned(),
        AtFloor(who, endurance) => format!("{} is at Endurance {endurance} already. Give a lower `floor`, or none for a single round.", l(who)),
        Power(why) => coldlancer::refusal(*why),
        Unlearnt(who, power) => format!("{} has not learnt {}. `/sheet` lists their powers, and `/character set` adds one.", l(who), l(power)),
        Rested(who) => format!("{} has all their Force Points, so there are none to recover.", l(who)),
        NoHigherRank(who) => format!("There is no higher rank for {}. `/character set` gives any rank.", l(who)),
        NoWoundLevels => "This game counts points, so `level` can only be healthy or dead. `/damage` takes some away.".to_owned(),
        NoHeroes => "No player has a living, active character. Name someone with `who`.".to_owned(),
    }
}

/// The cause, and what to do about it.
pub fn obstacle(who: &str, obstacle: &Obstacle) -> (String, &'static str) {
    let who = Literal(who);
    match obstacle {
        Obstacle::Down(system @ System::D20) => (
            format!("{who} is {}", sheet::fallen(*system)),
            "Healing or `/heal rest` brings them round.",
        ),
        Obstacle::Down(system) => (
            format!("{who} is {}", sheet::fallen(*system)),
            "A GM can change that, with `/undo` or `/character set`.",
        ),
        Obstacle::TargetOut(target) => {
            let target =
                target.as_deref().map(|name| format!(", {},", Literal(name))).unwrap_or_default();
            (format!("{who}’s target{target} has fallen or gone"), "Name someone else.")
        }
        Obstacle::Lacks(item) => {
            (format!("{who} has no {}", Literal(item)), "`/gear add` can supply one.")
        }
        Obstacle::FewPoints { cost, held } => (
            format!("That takes {}, and {who} has {held}", count(*cost, "Force Point")),
            "`/help force` says how they come back.",
        ),
        Obstacle::Unhurt(patient) => {
            (format!("{} is unhurt", Literal(patient)), "Keep it for when it is needed.")
        }
    }
}
