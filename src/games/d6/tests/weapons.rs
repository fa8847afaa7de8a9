use super::*;
use crate::engine::action::{FightTerms, SettingsChange, SharedAction};
use crate::engine::options::Options;
use crate::games::commands::{AttackOrder, Declaration, Rolling};
use crate::games::d6::state::{Choice, ForceOrder, ReactOrder};
use crate::rules::d6::{DuelEffect, Size, Surroundings};

fn with(weapon: &str, order: AttackOrder) -> AttackOrder {
    AttackOrder { weapon: some(weapon), ..order }
}

fn carried(game: &Bench, who: &str, item: &str) -> u32 {
    game.sheet(who).gear.get(item).map_or(0, |item| item.count)
}

fn damage_codes(played: &Played) -> Vec<String> {
    let code = |announcement: &Announcement<D6>| match &announcement.event {
        Event::Game(D6Event::Hurt(hurt)) => Some(hurt.damage.roll.pool.code().to_string()),
        _ => None,
    };
    played.announcements.iter().filter_map(code).collect()
}

/// Paulus has melee parry 3D, lightsaber 5D and control 3D+1, and always reacts.
fn with_paulus() -> Bench {
    let mut game = Bench::new(1);
    game.player(JAMES, "Paulus", "Failed Jedi", None);
    game.play(GM, set("Paulus", "melee parry 3D, lightsaber 5D, control 3D+1"));
    game.play(GM, orders("Paulus, Shamus", ReactOrder::Always, ForceOrder::Never));
    game
}

#[test]
fn a_grenade_rolls_against_each_victim_by_distance_and_is_used_up() {
    let mut game = Bench::new(1);
    game.play(WAYNE, give("Shamus", "grenade", 1));
    let blast = some("Stormtrooper 2 4m, 3 6m behind a slit, 4 11m");
    let around = Surroundings { enclosed: true, vacuum: false };
    game.load(&[
        ("Shamus", "grenade", 10),
        ("Shamus", "blast", 5),
        ("Stormtrooper 2", "blast", 9),
        ("Stormtrooper 3", "blast", 15),
    ]);
    let played = game.play(
        WAYNE,
        AttackOrder { blast, around, ..with("grenade", attack("Shamus", "Stormtrooper 1")) },
    );
    assert_eq!(
        played.strikes().iter().map(|strike| (strike.2, strike.3)).collect::<Vec<_>>(),
        [(5, true), (10, false), (15, true)]
    );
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
    game.load(&[
        ("Shamus", "dodge", 10),
        ("Stormtrooper 1", "grenade", 3),
        ("Stormtrooper 1", "scatter", 5),
    ]);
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
    assert_eq!(
        damage_codes(&game.play(WAYNE, with("fists", attack("Shamus", "Paulus")))),
        ["8D+1"]
    );
}

#[test]
fn a_reflected_bolt_does_its_blasters_damage_to_whomever_is_named() {
    let mut game = with_paulus();
    game.play(GM, set("Paulus", "sense 6D"));
    game.play(GM, orders("Paulus", ReactOrder::Ask, ForceOrder::Never));
    game.play(GM, AttackOrder { range: some("medium"), ..attack("Stormtrooper 1", "Paulus") });
    game.load(&[("Paulus", "sense", 12), ("Paulus", "sense", 15)]);
    let played = game.play(
        JAMES,
        Rolling::Answer {
            question: None,
            choice: Choice::Reflect,
            actor: None,
            target: some("Stormtrooper 2"),
        },
    );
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
        game.play(
            GM,
            SharedAction::Configure(SettingsChange {
                options: Options::default().with("duels", Some(true)),
                ..SettingsChange::default()
            }),
        );
        game.play(GM, set("Vengus", "lightsaber 4D"));
        game.load(&[("Paulus", "lightsaber", 28), ("Vengus", "lightsaber", 15)]);
        let played = game.play(JAMES, AttackOrder { at_most, ..attack("Paulus", "Vengus") });
        game.play(GM, NEXT);
        assert_eq!(
            (damage_codes(&played).len(), game.sheet("Vengus").turn.off_balance),
            (damage, off_balance)
        );
    }
}

#[test]
fn improvising_size_and_a_repeater_fired_from_the_hip() {
    let on_trooper = || attack("Shamus", "Stormtrooper 1");
    let cases = [
        (AttackOrder { damage: some("STR+2D"), ..with("chair", on_trooper()) }, "3D+1", 5, "5D"),
        (
            AttackOrder {
                skill: some("grenade"),
                damage: some("2D"),
                difficulty: some("12"),
                ..on_trooper()
            },
            "3D+1",
            12,
            "2D",
        ),
        (AttackOrder { size: Some(Size::Large), ..on_trooper() }, "3D+1", 7, "6D"),
        (
            AttackOrder { skill: some("blaster"), ..with("repeating", on_trooper()) },
            "4D+1",
            10,
            "6D",
        ),
    ];
    for (index, (order, code, difficulty, damage)) in cases.into_iter().enumerate() {
        let mut game = Bench::new(1);
        game.play(WAYNE, give("Shamus", "light repeating blaster", 1));
        let skill = ["melee weapon", "grenade", "heavy weapons", "blaster"][index];
        game.load(&[("Shamus", skill, 15)]);
        let played = game.play(WAYNE, order);
        assert_eq!(
            (played.strikes(), damage_codes(&played)),
            (vec![("Shamus", code.to_owned(), difficulty, true)], vec![damage.to_owned()])
        );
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
        game.play(GM, SharedAction::StartFight(FightTerms::default()));
        let weapon = items.get(1).map(|name| name.to_string());
        game.play(
            WAYNE,
            Rolling::Declare(Declaration {
                action: "draw".to_owned(),
                weapon,
                ..Declaration::default()
            }),
        );
        assert_eq!(game.play(WAYNE, attack("Shamus", "Stormtrooper")).strikes()[0].1, code);
    }
}
