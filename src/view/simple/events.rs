//! The words for each event, and the buttons under it.

use itertools::{Itertools, chain};

use super::{guide, refusals, rolls, sheet};
use crate::{
    catalog::simple::blocks::points,
    game::{Event, GearChange, Played, simple::*, state::*},
    rules::{System, coldlancer::HUNGER, simple::Item},
    view::{
        Button, Style, Verb, character, coldlancer, d20,
        dice::{self, Reader, check},
        text::{self, Literal, block, capitalised, count, names, noted, subject},
    },
};

pub fn block_of(event: &SimpleEvent, reader: Reader) -> String {
    use SimpleEvent::*;
    match event {
        Checked { cast, class, note } => {
            let line = reader.cast(cast) + &dice::against(class.as_ref());
            check(&cast.who, Some(cast.thrown.total()), class.as_ref(), note.as_deref(), line)
        }
        Automatic { who, formula, class, note } => {
            let sum = formula.as_ref().map_or("Their bonus".to_owned(), |formula| {
                format!(
                    "{} {} = {}",
                    rolls::name(formula),
                    rolls::bonuses(formula).join(" "),
                    formula.bonus()
                )
            });
            format!(
                "**{} succeeds automatically**{}\n{sum} reaches {} with no roll.",
                Literal(who),
                noted(note.as_deref()),
                dice::difficulty(class)
            )
        }
        Contested { casts, winner } => {
            let is_tie = casts[0].thrown.total() == casts[1].thrown.total();
            let won = |side: usize| {
                format!(
                    "{} wins{}",
                    Literal(&casts[side].who),
                    if is_tie { " the tie" } else { "" }
                )
            };
            let lines =
                casts.iter().map(|cast| format!("{}: {}", Literal(&cast.who), reader.cast(cast)));
            block(winner.map_or("A tie".to_owned(), won), lines)
        }

        Guided(guide) => guide::prompt(guide),
        ScoresRolled { who, rolls } => d20::scores(who, rolls),
        SpecificsRolled(casts) => d20::specifics(casts, reader),
        Finished(one) => block(
            format!("{} is ready", Literal(&one.name)),
            chain!([character::calling(one)], sheet::figures(&one.sheet)),
        ),
        Promoted(one) => coldlancer::promotion(one),
        Edited { who, changes, is_early } => block(
            names(who),
            changes
                .iter()
                .map(change)
                .pad_using(1, |_| "The sheet says that already.".to_owned())
                .chain(is_early.then(|| {
                    "-# The steps of creation still to come set scores, points and credits anew."
                        .to_owned()
                })),
        ),

        GearChanged { who, item, change } => gear(who, item, *change),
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
        Used { who, item, on } => {
            format!("**{} uses up one {}**{}.", Literal(who), Literal(item), on_whom(on))
        }

        Struck(strike) => d20::strike(strike, reader),
        Fought(bout) => coldlancer::bout(bout, reader),
        Hurt { by, cast, victims } => {
            let (lost, who) = (
                cast.thrown.total().max(0),
                victims.iter().map(|one| one.who.clone()).collect_vec(),
            );
            let headline = match by {
                Some((by, with))
                    if victims
                        .iter()
                        .all(|one| one.health.now == 0 && one.system == System::Coldlancer) =>
                {
                    format!("{}’s {} kills {}", Literal(by), Literal(with), names(&who))
                }
                Some((by, with)) => {
                    format!("{}’s {} hits {} for {lost}", Literal(by), Literal(with), names(&who))
                }
                None => format!("{} {lost} damage", subject(&who, "takes", "take")),
            };
            block(
                headline,
                reader
                    .workings(cast)
                    .into_iter()
                    .chain(victims.iter().map(|one| reader.standing(one))),
            )
        }
        Healed { cast, with, gained, patient } => block(
            format!("{} regains {gained} ({})", Literal(&patient.who), Literal(with)),
            reader.workings(cast).into_iter().chain([reader.standing(patient)]),
        ),
        Stands(standing) => block(reader.standing(standing), []),
        Rested(who) => block(
            subject(who, "rests", "rest"),
            ["All hit points and Force points are back.".to_owned()],
        ),
        ChangedMind(who) => format!(
            "{} the action declared earlier, as there is one a round.",
            subject(who, "drops", "drop")
        ),
        Passed(who) => format!("{} does nothing this round.", Literal(who)),
        Fled(who) => block(format!("{} flees the fight", Literal(who)), []),
        Wasted(who, why) => format!("{}, so the action is lost.", refusals::obstacle(who, why).0),
        Won => "One side is left standing. The GM closes the fight with `/combat end`.".to_owned(),

        Spent(spent) => {
            let (who, cost, on) =
                (Literal(&spent.who), count(spent.points, "Force Point"), on_whom(&spent.on));
            let headline = match &spent.power {
                Some(power) => format!("{who} uses {}{on}, for {cost}", Literal(power)),
                None => format!("{who} spends {cost}{on}"),
            };
            block(
                headline + &noted(spent.reason.as_deref()),
                spent.left.map(|left| format!("Force Points {}", points(left))),
            )
        }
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

fn on_whom(who: &Option<String>) -> String {
    who.as_ref().map(|who| format!(" on {}", Literal(who))).unwrap_or_default()
}

fn change(Change { label, from, to }: &Change) -> String {
    let (label, [from, to]) =
        (capitalised(label), [from, to].map(|value| value.as_deref().map(Literal)));
    match (from, to) {
        (Some(from), Some(to)) => format!("{label} {to} (was {from})"),
        (None, Some(to)) => format!("{label} {to}"),
        (from, None) => format!("{label} {} removed", from.unwrap_or(Literal(""))),
    }
}

fn gear(who: &[String], item: &Item, change: GearChange) -> String {
    let (one, many) = match change {
        GearChange::Added(_) => {
            return format!("{} {}.", subject(who, "gets", "get"), sheet::item(item));
        }
        GearChange::Dropped(count) => {
            return format!("{} {}.", subject(who, "drops", "drop"), text::lot(&item.name, count));
        }
        GearChange::Equipped if item.is_armor() => ("puts on", "put on"),
        GearChange::Equipped => ("readies", "ready"),
        _ if item.is_armor() => ("takes off", "take off"),
        _ => ("puts away", "put away"),
    };
    format!("{} {}.", subject(who, one, many), Literal(&item.name))
}

/// A declaration.
pub fn turn(turn: &Turn, subjects: &[String]) -> String {
    let whom = names(subjects);
    let armed = |arm: &Arm, modifier: i16| {
        let modifier = (modifier != 0).then(|| rolls::signed(modifier.into()));
        let weapon = (*arm != Arm::Fists).then(|| Literal(arm.name()).to_string());
        let notes = chain!(weapon, modifier).join(", ");
        if notes.is_empty() { notes } else { format!(" ({notes})") }
    };
    match turn {
        Turn::Pass => "do nothing".to_owned(),
        Turn::Flee => "flee".to_owned(),
        Turn::Throw { item, .. } => format!("throw one {} at {whom}", Literal(item)),
        Turn::Strike { arm, modifier, .. } => format!("attack {whom}{}", armed(arm, *modifier)),
        Turn::Bout { arm, modifier, floor, .. } => {
            let how_long = floor
                .map_or("for a round".to_owned(), |floor| format!("down to Endurance {floor}"));
            format!("fight {whom} {how_long}{}", armed(arm, *modifier))
        }
        Turn::Remedy { item: with, .. } | Turn::Power { power: with, .. } => {
            format!("use {} on {whom}", Literal(with))
        }
        Turn::Check { check, class, .. } => format!(
            "use {}{}",
            check.name(),
            class.map(|class| format!(", against {class}")).unwrap_or_default()
        ),
    }
}

pub fn buttons(event: &SimpleEvent, played: &Played) -> Vec<Button> {
    let campaign = &played.guild.campaigns[&played.campaign];
    let is_like = |other: &Event| matches!(other, Event::Simple(other) if std::mem::discriminant(other) == std::mem::discriminant(event));
    let is_alone = played.told.iter().filter(|told| is_like(&told.event)).count() == 1;
    let button = |verb: Verb, label: &str, hero: &Character, style| {
        let label = if is_alone { label.to_owned() } else { format!("{label}: {}", hero.name) };
        Button::new(verb.of(campaign.id), &label, style)
    };
    let hero = |id| {
        campaign.character(id).filter(|one| {
            one.is_player() && one.sheet.can_act() && one.sheet.system() == System::Coldlancer
        })
    };
    let quiet_post = |id| {
        let force = hero(id)
            .map(|one| (one, one.sheet.vitals().force))
            .filter(|(one, force)| !force.is_full() && !campaign.is_fighting(one));
        force
            .map(|(one, force)| {
                button(Verb::QuietPost(id, force.now), "Quiet post", one, Style::Plain)
            })
            .into_iter()
            .collect()
    };
    match event {
        SimpleEvent::Guided(guide) => guide::buttons(guide, campaign),
        SimpleEvent::Spent(spent) => quiet_post(spent.user),
        SimpleEvent::Recovered { hero, .. } => quiet_post(*hero),
        SimpleEvent::Fought(bout) => {
            let is_on =
                |one: &&Character| campaign.foes(one).any(|foe| Some(foe.id) == one.last_target);
            let both = |one: &Character| {
                let rounds = one.sheet.coldlancer().rounds_fought;
                [
                    button(Verb::FightOn(one.id, rounds), "Fight on", one, Style::Main),
                    button(Verb::Flee(one.id, rounds), "Flee", one, Style::Plain),
                ]
            };
            hero(bout.hero).filter(is_on).into_iter().flat_map(both).collect()
        }
        _ => Vec::new(),
    }
}
