//! The words for each event.

use itertools::{Itertools, chain};

use super::{guide, refusals, rolls, sheet};
use crate::engine::event::GearChange;
use crate::engine::words::character;
use crate::engine::words::declarations::{self, Worded};
use crate::engine::words::dice::{self, Reader, check};
use crate::games::d6::solo;
use crate::games::hit_points::catalog::blocks::points;
use crate::games::hit_points::ruleset::{OwnTurn, Ruleset};
use crate::games::hit_points::turn::{Arm, Attack, Turn};
use crate::games::hit_points::{Declared, Edit, HitPointsEvent};
use crate::rules::hit_points::Item;
use crate::text::{self, Literal, block, capitalised, count, names, noted, subject};

pub fn blocks<R: Ruleset>(event: &HitPointsEvent<R>, reader: Reader) -> Vec<String> {
    use HitPointsEvent::*;
    vec![match event {
        Checked { rolled, class, note } => {
            let line = reader.rolled(rolled) + &dice::against(class.as_ref());
            check(&rolled.who, Some(rolled.thrown.total()), class.as_ref(), note.as_deref(), line)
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
        Contested { rolls, winner } => {
            let is_tie = rolls[0].thrown.total() == rolls[1].thrown.total();
            let won = |side: usize| {
                format!(
                    "{} wins{}",
                    Literal(&rolls[side].who),
                    if is_tie { " the tie" } else { "" }
                )
            };
            let lines = rolls
                .iter()
                .map(|rolled| format!("{}: {}", Literal(&rolled.who), reader.rolled(rolled)));
            block(winner.map_or("A tie".to_owned(), won), lines)
        }

        Own(event) => R::block(event, reader),
        Solo(page) => return solo::words::blocks(page),
        Declared { plans, ready, .. } => declarations::declared(&worded(plans), *ready),
        OrdersSet { who, remind } => {
            block(format!("Orders for {}", names(who)), [character::reminders(*remind)])
        }
        Guided(guide) => guide::prompt(guide),
        Finished(one) => block(
            format!("{} is ready", Literal(&one.name)),
            chain!([character::calling(one)], sheet::figures::<R>(&one.sheet)),
        ),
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
        Used { who, item, on } => {
            format!("**{} uses up one {}**{}.", Literal(who), Literal(item), on_whom(on))
        }

        Hurt { by, rolled, victims } => {
            let (lost, who) = (
                rolled.thrown.total().max(0),
                victims.iter().map(|one| one.who.clone()).collect_vec(),
            );
            let headline = match by {
                Some((by, with))
                    if victims.iter().all(|one| one.health.now == 0 && one.scale.is_fatal) =>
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
                    .workings(rolled)
                    .into_iter()
                    .chain(victims.iter().map(|one| reader.standing(one))),
            )
        }
        Healed { rolled, with, gained, patient } => block(
            format!("{} regains {gained} ({})", Literal(&patient.who), Literal(with)),
            reader.workings(rolled).into_iter().chain([reader.standing(patient)]),
        ),
        Stands(standing) => block(reader.standing(standing), []),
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
    }]
}

fn on_whom(who: &Option<String>) -> String {
    who.as_ref().map(|who| format!(" on {}", Literal(who))).unwrap_or_default()
}

fn change(Edit { label, from, to }: &Edit) -> String {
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

pub fn worded<R: Ruleset>(plans: &[Declared<R>]) -> Vec<Worded> {
    plans.iter().map(|one| (one.who.clone(), vec![turn(&one.turn, &one.subjects)])).collect()
}

fn turn<R: Ruleset>(turn: &Turn<R>, subjects: &[String]) -> String {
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
        Turn::Attack(Attack { arm, modifier, .. }) if !R::HAS_BOUTS => {
            format!("attack {whom}{}", armed(arm, *modifier))
        }
        Turn::Attack(Attack { arm, modifier, floor, .. }) => {
            let how_long = floor
                .map_or("for a round".to_owned(), |floor| format!("down to Endurance {floor}"));
            format!("fight {whom} {how_long}{}", armed(arm, *modifier))
        }
        Turn::Remedy { item: with, .. } => {
            format!("use {} on {whom}", Literal(with))
        }
        Turn::Own(own) => own.words(&whom),
    }
}
