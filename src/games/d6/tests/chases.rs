//! The rulebook's chases.

use super::fleet::*;
use super::*;
use crate::games::d6::ships::ChaseTerms;
use crate::games::d6::state::Act;

fn chase(chaser: &str, quarry: &str, range: &str) -> ChaseTerms {
    let (chaser, quarry) = (chaser.to_owned(), quarry.to_owned());
    ChaseTerms { chaser, quarry, range: some(range), ..ChaseTerms::default() }
}

fn stunts(actor: &str, ram: bool) -> ShipAction {
    ShipAction::Stunts { push: true, ram, turn: turn(actor) }
}

/// Two bikes of speed 2D, ridden with 3D+2 by Shamus and with 3D by a trooper.
fn in_the_canyon(terms: ChaseTerms) -> Bench {
    let mut game = Bench::aloft(1);
    game.npcs("Standard Human", Some("Trooper"), 1);
    game.play(GM, set("Trooper", "repulsorlift operation 3D"));
    game.ships("Civilian Speeder Bike", "Own", 1, "Shamus", Some("speed 2D"));
    game.ships("Civilian Speeder Bike", "Other", 1, "Trooper", Some("speed 2D"));
    game.play(GM, ShipAction::StartChase(terms));
    game
}

#[test]
fn the_comlink_thief_gains_ground_and_then_gets_away() {
    let mut game = Bench::aloft(1);
    game.npcs("Standard Human", Some("Thief"), 1);
    game.play(GM, set("Thief", "dexterity 2D+2, speed 2D"));
    game.play(GM, ShipAction::StartChase(chase("Shamus", "Thief", "medium")));
    for goes_on in [true, false] {
        game.load(&[("Shamus", "dexterity", 10), ("Thief", "dexterity", 15)]);
        assert_eq!(game.play(WAYNE, ShipAction::NextChase).speeds(), ["Shamus 3D+1", "Thief 4D+2"]);
        assert_eq!(game.campaign.fight_in(HERE).is_some(), goes_on);
    }
}

#[test]
fn shamus_pulls_away_from_the_troopers_bike() {
    let mut game = in_the_canyon(chase("Other", "Own", "short"));
    game.play(WAYNE, stunts("Shamus", false));
    game.play(GM, stunts("Trooper", false));
    game.load(&[("Other", "speed", 18), ("Own", "speed", 23)]);
    assert_eq!(game.play(GM, NEXT).speeds(), ["Other 5D", "Own 5D+2"]);
    assert_eq!(game.range("Own", "Other"), Some(Range::Medium));
}

#[test]
fn two_who_ram_each_other_in_a_canyon_both_crash() {
    let mut game =
        in_the_canyon(ChaseTerms { terrain: some("very easy"), ..chase("Other", "Own", "short") });
    game.play(WAYNE, stunts("Shamus", true));
    game.play(GM, stunts("Trooper", true));
    let skill = "repulsorlift operation";
    game.load(&[("Other", "speed", 13), ("Own", "speed", 10)]);
    game.load(&[("Trooper", skill, 4), ("Shamus", skill, 7)]);
    let played = game.play(GM, NEXT);
    assert_eq!(played.speeds(), ["Other 3D", "Own 3D+2"]);
    let swerves = played.of_ships().filter_map(|event| match event {
        ShipEvent::Swerved { rolled, difficulty, .. } => {
            Some(format!("{} against {}", code(rolled), difficulty.total()))
        }
        _ => None,
    });
    assert_eq!(swerves.collect_vec(), ["1D against 12", "1D+2 against 9"]);
    assert_eq!((played.impacts().len(), &game.fight().extra.chase), (2, &None));
}

#[test]
fn a_vehicle_doubles_its_speed_against_a_runners_one_die() {
    let mut game = in_the_canyon(chase("Other", "Shamus", "long"));
    assert_eq!(game.play(GM, NEXT).speeds(), ["Other 4D", "Shamus 1D"]);
}

#[test]
fn a_rider_who_pushes_rolls_riding_in_place_of_the_beasts_dexterity() {
    let mut game = Bench::new(1);
    game.npcs("Standard Human", Some("Beast"), 1);
    game.play(GM, set("Beast", "dexterity 2D, speed 3D"));
    let terms =
        ChaseTerms { quarry_mount: some("Beast"), ..chase("Stormtrooper 1", "Shamus", "short") };
    game.play(GM, ShipAction::StartChase(terms));
    game.load(&[("Stormtrooper 1", "dexterity", 4)]);
    assert_eq!(game.play(GM, NEXT).speeds()[1], "Shamus 5D");
    game.play(WAYNE, stunts("Shamus", false));
    assert_eq!(game.play(GM, NEXT).speeds()[1], "Shamus 6D+2");
}

#[test]
fn auto_fires_for_chasers_who_are_busy_with_the_terrain() {
    let mut game =
        in_the_canyon(ChaseTerms { terrain: some("5"), ..chase("Other", "Own", "short") });
    game.play(GM, refit("Other", "Laser (fire control 3D, damage 3D)"));
    game.play(GM, Rolling::Auto { from: None, finishes: false });
    let trooper = game.one("Trooper");
    assert_eq!(trooper.plan.acts.iter().filter_map(Act::gun).collect_vec(), ["Laser"]);
}
