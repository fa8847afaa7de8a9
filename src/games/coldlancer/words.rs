//! The words of Lite Coldlancer: its sheet, its choices, its combat and its powers.

use itertools::{Itertools, chain};

use super::event::{Bout, ColdlancerEvent};
use super::{Character, Coldlancer};
use crate::engine::words::dice::Reader;
use crate::games::hit_points::catalog::blocks::points;
use crate::games::hit_points::words::rolls::signed;
use crate::games::hit_points::words::sheet::{self, listed};
use crate::rules::coldlancer::combat::{Ending, KILL, Sides};
use crate::rules::coldlancer::{HUNGER, PLACES, Sheet, Stage};
use crate::text::{Literal, block, count, lot};

pub fn figures(sheet: &Sheet) -> String {
    let weapon = sheet
        .vitals
        .kit
        .weapon()
        .map(|weapon| format!(" with {}, {} unarmed", Literal(&weapon.name), sheet.own_skill));
    let natures = [(sheet.is_jedi, "Jedi"), (sheet.is_machine, "machine")]
        .into_iter()
        .filter(|one| one.0)
        .map(|one| one.1);
    let standing = [
        listed("Rank", sheet.rank.map(Into::into)),
        listed("Alignment", sheet.alignment.map(Into::into)),
        listed("Nature", natures),
    ];
    let lines = [
        Some(format!("**Combat Skill** {}{}", sheet.combat_skill(), weapon.unwrap_or_default())),
        Some(standing.into_iter().flatten().join(" · ")).filter(|line| !line.is_empty()),
        listed("Powers", sheet.powers.iter().map(|&power| power.into())),
    ];
    lines.into_iter().flatten().join("\n")
}

/// A headline, and what the chooser needs to know.
pub fn step(sheet: &Sheet) -> (String, Vec<String>) {
    match sheet.stage() {
        Some(Stage::Powers(left)) => (
            format!("{} to choose", count(left as i64, "power")),
            listed("So far", sheet.powers.iter().map(|&power| power.into())).into_iter().collect(),
        ),
        Some(Stage::Equipment(left)) => (
            format!("{} of equipment left", count(left, "pick")),
            vec![format!(
                "You carry {} of at most {PLACES} things: {}.",
                sheet.vitals.kit.places(),
                sheet
                    .vitals
                    .kit
                    .items()
                    .iter()
                    .map(|item| lot(&item.name, item.count))
                    .format(", ")
            )],
        ),
        Some(Stage::Alignment) | None => ("choose a side".to_owned(), Vec::new()),
    }
}

pub fn promotion(one: &Character) -> String {
    let rank = one.sheet.rank.map_or("", Into::into);
    let hint = one.is_player().then(|| "`/character choose` picks the new power.".to_owned());
    block(
        format!("{} is now a {rank}", Literal(&one.name)),
        chain!(sheet::figures::<Coldlancer>(&one.sheet).into_iter().take(1), hint),
    )
}

pub fn bout(
    Bout { weapon, skills, rounds, after, floor, fleeing, .. }: &Bout,
    reader: Reader,
) -> String {
    let (hero, foe) = (Literal(&after.player.who), Literal(&after.enemy.who));
    let total =
        |side: fn(&Sides) -> i32| rounds.iter().map(|(_, losses)| side(losses)).sum::<i32>();
    let (dealt, taken) = (total(|losses| losses.enemy), total(|losses| losses.player));
    let ending = Sides { player: after.player.health.now, enemy: after.enemy.health.now }.ending();
    let result = match ending {
        Ending::Lost if *fleeing => format!("{foe} kills {hero}, who was fleeing"),
        Ending::Undecided if *fleeing => format!("{hero} flees from {foe}, and takes {taken}"),
        Ending::Undecided => format!("{hero} deals {dealt} to {foe} and takes {taken}"),
        Ending::Won => format!("{hero} kills {foe}"),
        Ending::Lost => format!("{foe} kills {hero}"),
        Ending::BothDead => format!("{hero} and {foe} kill each other"),
    };
    let span =
        if rounds.len() > 1 { format!(" in {} rounds", rounds.len()) } else { String::new() };
    let ratio = (after.enemy.is_open || reader == Reader::Gm).then(|| {
        format!(
            "Combat Skill {} against {}: ratio {}",
            skills.player,
            skills.enemy,
            signed(skills.player - skills.enemy)
        )
    });
    let round = |&(roll, Sides { player, enemy }): &(u16, Sides)| match (player, enemy) {
        (KILL, _) => format!("Rolls {roll}: killed outright"),
        (_, KILL) => format!("Rolls {roll}: kills outright"),
        _ if *fleeing => format!("Rolls {roll}: takes {player}"),
        _ => format!("Rolls {roll}: deals {enemy}, takes {player}"),
    };
    let stop = floor
        .filter(|_| ending == Ending::Undecided)
        .map(|floor| format!("That is at or below the floor of {floor}."));
    let lines = chain!(
        [format!("**{result}{span}** ({})", Literal(weapon))],
        ratio,
        rounds.iter().map(round),
        [reader.standing(&after.enemy), reader.standing(&after.player)],
        stop,
    );
    lines.collect_vec().join("\n")
}

pub fn block_of(event: &ColdlancerEvent, reader: Reader) -> String {
    use ColdlancerEvent::*;
    match event {
        Promoted(one) => promotion(one),
        Fought(fought) => bout(fought, reader),
        Learnt { who, power } => {
            format!("{} had a power still to choose, and takes {power}.", Literal(who))
        }
        Recovered { who, gained, force, .. } => block(
            format!("{} recovers {}", Literal(who), count(*gained, "Force Point")),
            [format!("Force Points {}", points(*force))],
        ),
        Ate { who, left } => format!("**{} eats a meal**, and has {left} left.", Literal(who)),
        Starved(one) => block(
            format!("{} has no meal, and loses {HUNGER} Endurance", Literal(&one.who)),
            [reader.standing(one)],
        ),
    }
}
