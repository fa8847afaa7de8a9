//! Chances, in figures and as a chart.

use itertools::{Itertools, chain};

use super::rolls::{self, signed};
use crate::games::hit_points::odds::Chances;
use crate::rules::coldlancer::combat::{Ending, Sides};
use crate::text::chart::{self, percent};
use crate::text::{Literal, Message};

const GUESS: &str = "Where their figures are secret, these are stand-ins. Give your guesses: `difficulty` for how hard they are to fight, and `resist` for the points they have left.";

pub fn chances(chances: &Chances) -> Message {
    let row = |label: &str, chance: f64| (label.to_owned(), vec![chance]);
    match chances {
        Chances::Roll { formula, mean, goals, asked } => {
            let headline = match goals.first().filter(|_| *asked) {
                Some((goal, chance)) => format!("{} to reach {goal}", percent(*chance)),
                None => "The chance to reach each difficulty".to_owned(),
            };
            let rows = goals
                .iter()
                .sorted_by_key(|one| one.0)
                .map(|(goal, chance)| row(&goal.to_string(), *chance));
            let note = format!("{}, which averages {mean:.1}.", rolls::formula(formula));
            chart::message("Chance to reach", &headline, &rows.collect_vec(), "", &[note])
        }
        Chances::Attack { names, attack, damage, health, hits, fells, is_guess } => {
            let headline = format!(
                "{} hits {}: {}",
                Literal(&names.player),
                Literal(&names.enemy),
                percent(*hits)
            );
            let rows = [
                row("missed", 1.0 - hits),
                row("still standing", hits - fells),
                row("falls", *fells),
            ];
            let notes = chain!(
                attack.iter().map(|(attack, defence)| format!(
                    "{}, against defence {defence}",
                    rolls::formula(attack)
                )),
                [format!("{}, against {health} points left", rolls::formula(damage))],
                is_guess.then(|| GUESS.to_owned()),
            );
            chart::message("How the attack ends", &headline, &rows, "", &notes.collect_vec())
        }
        Chances::Bout { names, skills, endurance, floor, endings, left, is_guess } => {
            let wins = endings.iter().filter(|one| one.0 == Ending::Won).map(|one| one.1).sum();
            let Sides { player, enemy } = names;
            let headline =
                format!("{} beats {}: {}", Literal(player), Literal(enemy), percent(wins));
            let rows = endings.iter().map(|&(ending, chance)| match ending {
                Ending::Won => row("wins", chance),
                Ending::Undecided => row("stops at the floor", chance),
                Ending::BothDead => row("both die", chance),
                Ending::Lost => row("dies", chance),
            });
            let how_long = if *floor == 0 {
                "to the end".to_owned()
            } else {
                format!("down to Endurance {floor}")
            };
            let notes = chain!(
                [
                    format!(
                        "Combat Skill {} against {}: ratio {}",
                        skills.player,
                        skills.enemy,
                        signed(skills.player - skills.enemy)
                    ),
                    format!(
                        "Endurance {} against {}, fought {how_long}.",
                        endurance.player, endurance.enemy
                    ),
                    format!("On average {} is left with {left:.1}.", Literal(player)),
                ],
                is_guess.then(|| GUESS.to_owned()),
            );
            chart::message(
                "How the fight ends",
                &headline,
                &rows.collect_vec(),
                "",
                &notes.collect_vec(),
            )
        }
    }
}
