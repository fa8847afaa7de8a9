use super::*;
use crate::rules::d6::{DuelEffect, Size, Surroundings};

fn with(weapon: &str, order: AttackOrder) -> AttackOrder {
    AttackOrder { weapon: some(weapon), ..order }
}

fn carried(game: &Bench, who: &str, item: &str) -> u32 {
    game.sheet(who).gear.get(item).map_or(0, |item| item.count)
}

fn damage_codes(played: &Played) -> Vec<String> {
    played.hurts().map(|hurt| code(&hurt.damage)).collect()
}

/// Paulus has melee parry 3D, lightsaber 5D and control 3D+1, and always reacts.
fn with_paulus() -> Bench {
    let mut game = Bench::new(1);
    game.player(JAMES, "Paulus", "Failed Jedi", None);
    game.play(GM, set("Paulus", "melee parry 3D, lightsaber 5D, control 3D+1"));
    game.play(GM, reacts("Paulus, Shamus", ReactOrder::Always));
    game
}

#[test]
fn a_grenade_rolls_against_each_victim_by_distance_and_is_used_up() {
    let mut game = Bench::new(1);
    game.play(WAYNE, give("Shamus", "grenade", 1));
    let blast = some("Stormtrooper 2 4m, 3 6m behind a slit, 4 11m");
    let around = Surroundings { enclosed: true, vacuum: false };
    game.rolls("Shamus", &[("grenade", 10), ("blast", 5)]);
    game.load(&[("Stormtrooper 2", "blast", 9), ("Stormtrooper 3", "blast", 15)]);
    let throw = with("grenade", attack("Shamus", "Stormtrooper 1"));
    let played = game.play(WAYNE, AttackOrder { blast, around, ..throw });
    let rolls = played.strikes().into_iter().map(|(.., difficulty, hit)| (difficulty, hit));
    assert_eq!(rolls.collect_vec(), [(5, true), (10, false), (15, true)]);
    assert_eq!(damage_codes(&played), ["6D", "2D"]);
    assert_eq!(carried(&game, "Shamus", "Grenade"), 0);
}

#[test]
fn a_scatter_adds_to_each_distance_and_a_dodger_ends_prone() {
    let mut game = with_paulus();
    game.play(GM, give("Stormtrooper 1", "grenade", 1));
    let twice =
        AttackOrder { shots: Some(2), ..with("grenade", attack("Stormtrooper 1", "Shamus")) };
    assert!(matches!(game.reason::<D6Refusal>(GM, twice), D6Refusal::NoneLeft { .. }));
    game.load(&[("Shamus", "dodge", 10)]);
    game.rolls("Stormtrooper 1", &[("grenade", 3), ("scatter", 5)]);
    let played = game.play(GM, with("grenade", attack("Stormtrooper 1", "Shamus")));
    assert_eq!(played.strikes(), [("The blast", "4D".to_owned(), 15 + 10, false)]);
    assert!(game.sheet("Shamus").condition.prone);
}

#[test]
fn a_lightsaber_parry_destroys_a_club_and_cuts_a_brawler() {
    let mut game = with_paulus();
    game.play(WAYNE, give("Shamus", "club", 1));
    game.load(&[("Paulus", "melee parry", 8), ("Shamus", "melee weapon", 9)]);
    game.play(WAYNE, with("club", attack("Shamus", "Paulus")));
    assert_eq!(carried(&game, "Shamus", "Club"), 0);
    game.play(GM, NEXT);
    game.load(&[("Paulus", "melee parry", 8), ("Shamus", "brawling", 9)]);
    let played = game.play(WAYNE, with("fists", attack("Shamus", "Paulus")));
    assert_eq!(damage_codes(&played), ["8D+1"]);
}

#[test]
fn a_reflected_bolt_does_its_blasters_damage_to_whomever_is_named() {
    let mut game = with_paulus();
    game.play(GM, set("Paulus", "sense 6D"));
    game.play(GM, reacts("Paulus", ReactOrder::Ask));
    game.play(GM, AttackOrder { range: some("medium"), ..attack("Stormtrooper 1", "Paulus") });
    game.load(&[("Paulus", "sense", 12), ("Paulus", "sense", 15)]);
    let (choice, target) = (Choice::Reflect, some("Stormtrooper 2"));
    let played = game.play(JAMES, Rolling::Answer { question: None, choice, actor: None, target });
    assert_eq!(
        played.strikes(),
        [("Stormtrooper 1", "3D".to_owned(), 27, false), ("Paulus", "5D".to_owned(), 15, true)]
    );
    assert!(
        matches!(&played.announcements.last().unwrap().event, Event::Game(D6Event::Hurt(hurt)) if hurt.resistance.who == "Stormtrooper 2")
    );
    assert_eq!(damage_codes(&played), ["5D"]);
}

#[test]
fn a_duel_goes_by_the_margin_unless_the_winner_holds_back() {
    for (at_most, damage, off_balance) in
        [(Some(DuelEffect::Hit), 1, false), (Some(DuelEffect::OffBalance), 0, true)]
    {
        let mut game = with_paulus();
        game.npcs("Failed Jedi", Some("Vengus"), 1);
        game.play(GM, switch("duels", true));
        game.play(GM, set("Vengus", "lightsaber 4D"));
        game.load(&[("Paulus", "lightsaber", 28), ("Vengus", "lightsaber", 15)]);
        let played = game.play(JAMES, AttackOrder { at_most, ..attack("Paulus", "Vengus") });
        game.play(GM, NEXT);
        assert_eq!(played.hurts().count(), damage);
        assert_eq!(game.sheet("Vengus").turn.off_balance, off_balance);
    }
}

#[test]
fn improvising_size_and_a_repeater_fired_from_the_hip() {
    let on_trooper = || attack("Shamus", "Stormtrooper 1");
    let chair = AttackOrder { damage: some("STR+2D"), ..with("chair", on_trooper()) };
    let thrown = AttackOrder {
        skill: some("grenade"),
        damage: some("2D"),
        difficulty: some("12"),
        ..on_trooper()
    };
    let at_large = AttackOrder { size: Some(Size::Large), ..on_trooper() };
    let from_the_hip = AttackOrder { skill: some("blaster"), ..with("repeating", on_trooper()) };
    for (order, skill, code, difficulty, damage) in [
        (chair, "melee weapon", "3D+1", 5, "5D"),
        (thrown, "grenade", "3D+1", 12, "2D"),
        (at_large, "heavy weapons", "3D+1", 7, "6D"),
        (from_the_hip, "blaster", "4D+1", 10, "6D"),
    ] {
        let mut game = Bench::new(1);
        game.play(WAYNE, give("Shamus", "light repeating blaster", 1));
        game.load(&[("Shamus", skill, 15)]);
        let played = game.play(WAYNE, order);
        assert_eq!(played.strikes(), [("Shamus", code.to_owned(), difficulty, true)]);
        assert_eq!(damage_codes(&played), [damage]);
    }
}

#[test]
fn only_a_sidearm_in_a_quick_draw_holster_is_drawn_for_free() {
    for (items, code) in [
        (vec![], "4D+1"),
        (vec!["quick-draw holster"], "5D+1"),
        (vec!["quick-draw holster", "blaster rifle"], "4D+1"),
    ] {
        let mut game = Bench::new(1);
        items.iter().for_each(|item| drop(game.play(WAYNE, give("Shamus", item, 1))));
        game.play(GM, start_fight(None));
        let weapon = items.get(1).map(|name| name.to_string());
        let draw = Declaration { action: "draw".to_owned(), weapon, ..Declaration::default() };
        game.play(WAYNE, Rolling::Declare(draw));
        assert_eq!(game.play(WAYNE, attack("Shamus", "Stormtrooper")).strikes()[0].1, code);
    }
}
