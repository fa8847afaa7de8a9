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
            let goals = goals.iter().sorted_by_key(|(goal, _)| goal);
            let rows = goals.map(|(goal, chance)| row(&goal.to_string(), *chance));
            let note = format!("{}, which averages {mean:.1}.", rolls::formula(formula));
            chart::message("Chance to reach", &headline, &rows.collect_vec(), "", &[note])
        }
        Chances::Attack { names, attack, damage, health, hits, fells, is_guess } => {
            let (who, whom) = (Literal(&names.player), Literal(&names.enemy));
            let headline = format!("{who} hits {whom}: {}", percent(*hits));
            let rows = [
                row("missed", 1.0 - hits),
                row("still standing", hits - fells),
                row("falls", *fells),
            ];
            let to_hit = attack.as_ref().map(|(attack, defence)| (rolls::formula(attack), defence));
            let notes = chain!(
                to_hit.map(|(attack, defence)| format!("{attack}, against defence {defence}")),
                [format!("{}, against {health} points left", rolls::formula(damage))],
                is_guess.then(|| GUESS.to_owned()),
            );
            chart::message("How the attack ends", &headline, &rows, "", &notes.collect_vec())
        }
        Chances::Bout { names, skills, endurance, floor, endings, left, is_guess } => {
            let wins = endings.iter().filter(|one| one.0 == Ending::Won).map(|one| one.1).sum();
            let (hero, foe) = (Literal(&names.player), Literal(&names.enemy));
            let headline = format!("{hero} beats {foe}: {}", percent(wins));
            let rows = endings.iter().map(|&(ending, chance)| match ending {
                Ending::Won => row("wins", chance),
                Ending::Undecided => row("stops at the floor", chance),
                Ending::BothDead => row("both die", chance),
                Ending::Lost => row("dies", chance),
            });
            let how_long = match floor {
                0 => "to the end".to_owned(),
                _ => format!("down to Endurance {floor}"),
            };
            let Sides { player, enemy } = endurance;
            let mut notes = vec![
                ratio(*skills),
                format!("Endurance {player} against {enemy}, fought {how_long}."),
                format!("On average {hero} is left with {left:.1}."),
            ];
            notes.extend(is_guess.then(|| GUESS.to_owned()));
            chart::message("How the fight ends", &headline, &rows.collect_vec(), "", &notes)
        }
    }
}

pub fn ratio(Sides { player, enemy }: Sides) -> String {
    format!("Combat Skill {player} against {enemy}: ratio {}", signed(player - enemy))
}
