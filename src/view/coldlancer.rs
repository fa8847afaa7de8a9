//! The words of Lite Coldlancer: its sheet, its choices, its combat and its powers.

use itertools::{Itertools, chain};

use super::{
    dice::Reader,
    simple::{
        rolls::signed,
        sheet::{self, listed},
    },
    text::{Literal, block, count, lot},
};
use crate::{
    game::{simple::Bout, state::*},
    rules::coldlancer::{
        PLACES, Power, PowerRefusal, Sheet, Stage,
        combat::{Ending, KILL, Sides},
    },
};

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
    let rank = one.sheet.coldlancer().rank.map_or("", Into::into);
    let hint = one.is_player().then(|| "`/character choose` picks the new power.".to_owned());
    block(
        format!("{} is now a {rank}", Literal(&one.name)),
        chain!(sheet::figures(&one.sheet).into_iter().take(1), hint),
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

pub fn refusal(why: PowerRefusal) -> String {
    match why {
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
