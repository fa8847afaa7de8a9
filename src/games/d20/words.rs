//! The words of the d20 game: its sheet, its steps of creation and its attacks.

use itertools::{Itertools, chain};
use strum::IntoEnumIterator;

use super::event::{D20Event, Strike};
use crate::engine::words::dice::{self, Reader};
use crate::games::hit_points::NamedRoll;
use crate::games::hit_points::words::rolls::signed;
use crate::games::hit_points::words::sheet::listed;
use crate::rules::d20::creation::{CREDITS_A_PIP, POOR_SCORE, Stage, kept};
use crate::rules::d20::{Ability, Check, Figure, LEAST_DAMAGE, Sheet, Skill};
use crate::text::{self, Literal, block, capitalised, count, subject};

pub fn figures(sheet: &Sheet) -> Vec<String> {
    let head = format!(
        "**Attack Bonus** {} · **Defence** {} · **Armor** {}\n**Level** {} · **Credits** {}",
        signed(sheet.get(Figure::AttackBonus)),
        sheet.defence().total(),
        sheet.get(Figure::Armor),
        sheet.get(Figure::Level),
        sheet.credits,
    );
    let ability = |ability: Ability| {
        format!(
            "**{}** {} ({})",
            capitalised(ability.into()),
            sheet.get(Figure::Score(ability)),
            signed(sheet.modifier(ability))
        )
    };
    let abilities = Ability::iter()
        .map(ability)
        .collect_vec()
        .chunks(2)
        .map(|pair| pair.join(" · "))
        .join("\n");
    let skill = |skill: Skill| {
        format!(
            "{} {} ({})",
            <&str>::from(skill),
            sheet.get(Figure::Ranks(skill)),
            signed(sheet.check(Check::Skill(skill)).bonus())
        )
    };
    let skills =
        Skill::iter().filter(|&skill| sheet.get(Figure::Ranks(skill)) > 0).map(skill).collect_vec();
    let lists = [
        listed("Skills", skills.iter().map(String::as_str)),
        listed("Powers", sheet.powers.iter().map(|power| power.name.as_str())),
        listed("Feats", sheet.feats.iter().map(String::as_str)),
        listed("Forms", chain!(&sheet.saber_form, &sheet.force_form).map(String::as_str)),
        listed("Ship", sheet.ship.as_deref()),
    ];
    vec![head, chain!([abilities], lists.into_iter().flatten()).join("\n")]
}

/// A headline, and what the chooser needs to know.
pub fn step(sheet: &Sheet, left: usize) -> (String, Vec<String>) {
    let Some(making) = &sheet.making else { return Default::default() };
    let scores = making.scores.iter().join(" ");
    let (what, lead) = match making.stage {
        Stage::Reroll => (
            "scores",
            format!(
                "None of {scores} is over {POOR_SCORE}, so you may roll again, and keep either set."
            ),
        ),
        Stage::EitherSet => ("scores", "Which set do you keep?".to_owned()),
        Stage::Race => (
            "race",
            format!(
                "Your scores are {scores}. A race gets the starting gear of a class that it favors."
            ),
        ),
        Stage::Class => ("class", format!("Your scores are {scores}.")),
        Stage::Scores => (
            "abilities",
            format!(
                "Left to place: {scores}. Which ability gets the **{}**? Your class’s best come first.",
                making.scores.first().unwrap_or(&0)
            ),
        ),
        Stage::Skills => {
            let ranks =
                Skill::iter().map(|skill| (<&str>::from(skill), sheet.get(Figure::Ranks(skill))));
            let ranks = ranks
                .filter(|(_, ranks)| *ranks > 0)
                .map(|(skill, ranks)| format!("{skill} {ranks}"))
                .join(", ");
            let so_far = if ranks.is_empty() { ranks } else { format!(" So far: {ranks}.") };
            (
                "skills",
                format!(
                    "{} to spend, one with each press, or all at once, as in `/character skills stealth 2, repair 1`.{so_far}",
                    count(left as i64, "point")
                ),
            )
        }
        Stage::Powers => (
            "Force powers",
            format!("Choose {left}{}.", if sheet.powers.is_empty() { "" } else { " more" }),
        ),
        Stage::Feat => ("first feat", String::new()),
        Stage::SaberForm => ("saber form", String::new()),
        Stage::ForceForm | Stage::Specifics => ("Force form", String::new()),
        Stage::Equipment => {
            let gear = sheet
                .vitals
                .kit
                .items()
                .iter()
                .map(|item| text::lot(&item.name, item.count))
                .collect_vec();
            (
                "equipment",
                format!(
                    "You have {}. Each press buys one.",
                    text::and(chain!(gear, [text::credits(sheet.credits)]))
                ),
            )
        }
        Stage::Ship => ("starter ship", String::new()),
        Stage::Name => ("name", "Keep it, or change it first with `/character rename`.".to_owned()),
    };
    (
        format!("step {} of 9, {what}", making.stage.step()),
        Some(lead).filter(|lead| !lead.is_empty()).into_iter().collect(),
    )
}

pub fn scores(who: &str, rolls: &[i32]) -> String {
    let lowest = rolls.iter().min().unwrap_or(&0);
    block(
        format!("{}’s scores: {}", Literal(who), kept(rolls).iter().format(" ")),
        [format!("{}d20: {}, without the {lowest}", rolls.len(), rolls.iter().format(" "))],
    )
}

pub fn specifics([hit_points, force_points, credits]: &[NamedRoll; 3], reader: Reader) -> String {
    let sum = CREDITS_A_PIP * i64::from(credits.thrown.total());
    block(
        format!("{} rolls for step 6, and for credits", Literal(&credits.who)),
        [
            reader.rolled(hit_points),
            reader.rolled(force_points),
            format!("{} × {CREDITS_A_PIP} = {sum}", reader.rolled(credits)),
            "What a feat or a form adds comes on top.".to_owned(),
        ],
    )
}

pub fn strike(
    Strike { rolled, with, target, defence, hides_defence, damage }: &Strike,
    reader: Reader,
) -> String {
    let (who, whom) = (Literal(&rolled.who), Literal(&target.who));
    let result = match damage {
        Some(damage) => {
            format!("{who} hits {whom} for {}", damage.thrown.total().max(LEAST_DAMAGE))
        }
        None => format!("{who} misses {whom}"),
    };
    let against = if *hides_defence && reader != Reader::Gm {
        String::new()
    } else {
        dice::against(Some(defence))
    };
    let harm = damage.iter().flat_map(|damage| [reader.rolled(damage), reader.standing(target)]);
    chain!([format!("**{result}** ({})", Literal(with)), reader.rolled(rolled) + &against], harm)
        .join("\n")
}

pub fn block_of(event: &D20Event, reader: Reader) -> String {
    use D20Event::*;
    match event {
        ScoresRolled { who, rolls } => scores(who, rolls),
        SpecificsRolled(rolls) => specifics(rolls, reader),
        Traded { who, item, selling, credits, left } => block(
            format!(
                "{} {} {} for {}",
                Literal(who),
                if *selling { "sells" } else { "buys" },
                text::lot(&item.name, item.count),
                text::credits(*credits)
            ),
            [format!("{} left.", text::credits(*left))],
        ),
        Struck(struck) => strike(struck, reader),
        Rested(who) => block(
            subject(who, "rests", "rest"),
            ["All hit points and Force points are back.".to_owned()],
        ),
    }
}
