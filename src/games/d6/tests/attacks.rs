use super::*;
use crate::rules::d6::Role;

#[test]
fn three_shots_each_lose_two_dice() {
    let mut game = Bench::new(1);
    game.load(&[("Shamus", "blaster", 4); 3]);
    let played =
        game.play(WAYNE, AttackOrder { shots: Some(3), ..attack("Shamus", "Stormtrooper") });
    assert_eq!(played.strikes(), vec![("Shamus", "3D+1".to_owned(), 10, false); 3]);
    let refusal = game.reason(WAYNE, attack("Shamus", "Stormtrooper"));
    assert!(matches!(refusal, D6Refusal::OutOfActions { actions: 3, left: 0, .. }));
}

#[test]
fn six_shots_leave_no_dice() {
    let mut game = Bench::new(1);
    let played =
        game.play(WAYNE, AttackOrder { shots: Some(6), ..attack("Shamus", "Stormtrooper") });
    assert_eq!(played.strikes().iter().map(|(.., hit)| *hit).collect_vec(), [false; 6]);
    assert!(!played.change.unwrap().rolled_dice);
}

#[test]
fn one_dodge_meets_a_whole_volley() {
    let mut game = Bench::new(1);
    game.play(GM, attack("Stormtrooper", "Shamus"));
    assert_eq!(game.awaited(), [("Shamus", AskKind::Shots)]);
    game.load(&[("Shamus", "dodge", 11)]);
    let played = game.play(WAYNE, answer(Choice::Dodge));
    assert_eq!(played.strikes().iter().map(|strike| strike.2).collect_vec(), [21; 4]);
    assert_eq!(game.sheet("Shamus").turn.reactions.len(), 1);
}

#[test]
fn a_dodge_covers_later_attacks_in_its_segment_only() {
    let mut game = Bench::new(1);
    game.play(WAYNE, reacts("Shamus", ReactOrder::Always));
    game.load(&[("Shamus", "dodge", 20)]);
    game.play(GM, attack("Stormtrooper 1", "Shamus"));
    game.load(&[("Shamus", "dodge", 15)]);
    let played =
        game.play(GM, AttackOrder { shots: Some(2), ..attack("Stormtrooper 2", "Shamus") });
    assert_eq!(played.strikes().iter().map(|strike| strike.2).collect_vec(), [30, 25]);
}

#[test]
fn shots_at_someone_already_down_are_lost_unless_aimed_there() {
    let mut game = Bench::new(1);
    game.play(WAYNE, reacts("Shamus", ReactOrder::Never));
    game.load(&[("Stormtrooper 1", "blaster", 12), ("Stormtrooper 2", "blaster", 15)]);
    game.load(&[("Stormtrooper 2", "damage", 20), ("Shamus", "resist", 10)]);
    assert_eq!(game.play(GM, attack("Stormtrooper 1-2", "Shamus")).strikes().len(), 1);
    assert_eq!(game.level("Shamus"), WoundLevel::Incapacitated);

    game.rolls("Stormtrooper 3", &[("blaster", 15), ("damage", 10)]);
    game.load(&[("Shamus", "resist", 10)]);
    game.play(GM, attack("Stormtrooper 3", "Shamus"));
    assert_eq!(game.level("Shamus"), WoundLevel::MortallyWounded);
}

#[test]
fn roles_decide_how_much_it_takes() {
    // Against a resistance of 12, damage of 7 stuns and damage of 12 wounds.
    for (role, damage, still_up) in [
        (Role::Main, 12, true),
        (Role::Supporting, 12, false),
        (Role::Supporting, 7, true),
        (Role::Extra, 7, false),
    ] {
        let mut game = Bench::new(1);
        let options = Options::default().with_word("role", Some(role));
        game.play(GM, change_npc("Stormtrooper", NpcChange { options, ..NpcChange::default() }));
        game.rolls("Shamus", &[("blaster", 20), ("damage", damage)]);
        game.load(&[("Stormtrooper 1", "resist", 12)]);
        game.play(WAYNE, attack("Shamus", "Stormtrooper 1"));
        let condition = game.sheet("Stormtrooper 1").condition;
        assert_eq!(condition.can_act(), still_up, "{role} at {damage}");
    }
}

#[test]
fn a_stun_lasts_this_round_and_the_next() {
    let mut game = Bench::new(1);
    game.play(GM, wound("Shamus", WoundLevel::Stunned));
    let levels = [(); 2].map(|()| {
        game.play(GM, NEXT);
        game.level("Shamus")
    });
    assert_eq!(levels, [WoundLevel::Stunned, WoundLevel::Healthy]);
}

#[test]
fn the_mortally_wounded_die_on_less_than_the_count_of_rounds() {
    let mut game = Bench::new(1);
    game.play(GM, wound("Shamus", WoundLevel::MortallyWounded));
    let levels = [2, 2, 3, 3].map(|roll| {
        game.load(&[("Shamus", "death", roll)]);
        game.play(GM, NEXT);
        game.level("Shamus") == WoundLevel::Dead
    });
    assert_eq!(levels, [false, false, false, true]);
}

#[test]
fn dire_orders_ask_from_a_one_in_ten_chance_of_a_mortal_wound() {
    // 3D roll 6 or less 20 times in 216, and 7 or less 35 times.
    for (total, asks) in [(20, false), (21, true)] {
        let mut game = Bench::new(1);
        game.play(WAYNE, orders("Shamus", ReactOrder::Never, ForceOrder::Dire));
        game.load(&[("Shamus", "damage", total)]);
        game.play(GM, damage("Shamus", "5D"));
        assert_eq!(!game.awaited().is_empty(), asks);
    }
}

#[test]
fn the_next_round_reacts_for_the_silent_and_spends_nothing() {
    let mut game = Bench::new(1);
    game.play(GM, attack("Stormtrooper 1", "Shamus"));
    game.load(&[("Shamus", "dodge", 5)]);
    game.rolls("Stormtrooper 1", &[("blaster", 18), ("damage", 12)]);
    game.load(&[("Shamus", "resist", 10)]);
    game.play(GM, NEXT);
    assert_eq!((game.level("Shamus"), game.sheet("Shamus").force_points), (WoundLevel::Wounded, 1));
}

#[test]
fn a_question_goes_when_either_party_does() {
    let removals = [
        SharedAction::Retire { who: some("Shamus") },
        SharedAction::RemoveNpc { who: "Stormtrooper 1".to_owned() },
    ];
    for removal in removals {
        let mut game = Bench::new(1);
        game.play(GM, attack("Stormtrooper 1", "Shamus"));
        assert!(game.play(GM, removal).strikes().is_empty());
        assert!(game.campaign.fights.values().all(|fight| fight.extra.sequences.is_empty()));
    }
}

#[test]
fn a_force_point_in_a_fight_lasts_to_the_end_of_the_round_in_which_it_is_rolled() {
    let mut game = Bench::new(1);
    game.play(GM, start_fight(None));
    game.play(WAYNE, GameAction::SpendForce(Spending::default()));
    let mut codes = Vec::new();
    for _ in 0..2 {
        game.play(GM, NEXT);
        codes.push(game.play(WAYNE, attack("Shamus", "Stormtrooper")).strikes()[0].1.clone());
    }
    assert_eq!(codes, ["10D+2", "5D+1"]);
}
