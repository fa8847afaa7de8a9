use super::*;
use crate::engine::view::Members;

fn named(game: &Bench, user: UserId, text: &str) -> Result<String, Refusal> {
    let request = request(user, game.now);
    let found = View::new(&game.campaign, &request).named(text, Members::Able)?;
    Ok(found.iter().map(|one| one.name.as_str()).join("|"))
}

#[test]
fn names_groups_and_lists() {
    let mut game = Bench::new(1);
    game.npcs("Thug", Some("Hunter"), 13);
    game.npcs("Thug", Some("Jodo Kast"), 1);
    game.npcs("Thug", Some("Zo, the Twi'lek"), 1);
    game.play(GM, wound("Stormtrooper 2", WoundLevel::Incapacitated));
    for (text, expected) in [
        ("hunter 1-3, kast", "Hunter 1|Hunter 2|Hunter 3|Jodo Kast"),
        ("Hunter 13", "Hunter 13"),
        ("hunter 1, 3; 12–20", "Hunter 1|Hunter 3|Hunter 12|Hunter 13"),
        ("stormtroopers", "Stormtrooper 1|Stormtrooper 3|Stormtrooper 4"),
        ("trooper 2,", "Stormtrooper 2"),
        ("zo, the twi’lek", "Zo, the Twi'lek"),
        ("SHAMUS, shamus", "Shamus"),
    ] {
        assert_eq!(named(&game, WAYNE, text).as_deref(), Ok(expected), "{text}");
    }
    for text in ["Hunter 14", "Hunter 20-30", "s", ",", ""] {
        assert!(matches!(named(&game, WAYNE, text), Err(Refusal::NoMatch(_))), "{text}");
    }
}

#[test]
fn later_members_continue_the_numbers() {
    let mut game = Bench::new(1);
    game.npcs("stormtrooper", None, 1);
    game.play(GM, SharedAction::RemoveNpc { who: "Stormtrooper 1-3".to_owned() });
    game.npcs("Thug", Some("STORMTROOPER"), 1);
    let members = named(&game, GM, "Stormtrooper").unwrap();
    assert_eq!(members, "Stormtrooper 4|Stormtrooper 5|Stormtrooper 6");
}

#[test]
fn a_hidden_npc_is_not_even_a_near_miss_to_a_player() {
    let mut game = Bench::new(1);
    game.play(GM, hidden_sniper());
    let Err(Refusal::NoMatch(miss)) = named(&game, WAYNE, "Sniper") else { panic!("no miss") };
    assert!(!miss.nearest.contains(&"Sniper".to_owned()));
    game.play(GM, attack("Sniper", "Shamus"));
    assert_eq!(named(&game, WAYNE, "Sniper").as_deref(), Ok("Sniper"));
}

#[test]
fn a_campaign_holds_five_hundred() {
    let mut game = Bench::new(1);
    [100, 100, 100, 100, 95].into_iter().for_each(|count| game.npcs("Thug", None, count));
    let one_more = SharedAction::AddNpc(NewNpc { kind: "Thug".to_owned(), ..NewNpc::default() });
    assert_eq!(game.refusal(GM, one_more), Refusal::Over(limits::MOST_CHARACTERS));
}
