//! The welcome card, and the practice fight that it offers.

use regex::Regex;

use crate::random::Console;
use crate::scene::{play, with_shamus};

const BUTTONS: &str = "[Make a character] [Practice fight] [Solo adventure] [Set up as GM]";

#[test]
fn help_opens_on_the_card_in_every_game() {
    play(&format!(
        "/help
        = /play
        = 4D+2
        = {BUTTONS}
        !pick Fighting
        ~ [Make a character]
        /campaign new Second system:d20
        /help
        = twenty-sided
        = {BUTTONS}
        /campaign new Third system:coldlancer
        /help
        = ten-sided
        = {BUTTONS}"
    ));
}

#[test]
fn a_server_gets_the_card_once_for_each_joining() {
    play(&format!(
        "!fault reconnect
        ~ Welcome
        !join
        = Welcome
        = {BUTTONS}
        ~ More help
        !fault reconnect
        ~ Welcome
        !restart
        ~ Welcome
        !fault reconnect
        ~ Welcome
        !fault removed
        !wait 1m
        !join
        = Welcome
        !guild library
        !join quietly
        ~ Welcome"
    ));
}

#[test]
fn the_card_outlasts_an_outage_and_a_refusal_troubles_nobody() {
    play(
        "!fault outage 1
        !join
        ~ Welcome
        !wait 1m
        = Welcome
        !guild strict
        !fault no sending
        !join
        ~ Welcome
        /roll 2D
        ~ could not post",
    );
}

#[test]
fn the_practice_fight_resumes_and_blocks_nothing() {
    with_shamus(
        "/solo Practice Fight
        = Training Droid: healthy
        = [One careful attack]
        !press Force Point
        /solo Practice Fight
        = 0 Force Points
        /solo
        = Karrow Deep is a hole
        !press Ask in the canteen
        /solo Karrow
        = Two hundred miners
        /solo Practice Fight
        = in the middle of
        /solo Practice Fight restart:true
        !load Shamus: blaster 6
        !load Shamus: damage 12
        !load Training Droid: resist 12
        !load Training Droid: blaster 2
        !press One careful attack
        = You win
        = [Play on]",
    );
}

/// Of so many practice fights, by someone who always presses the first button.
fn wins(console: &mut Console, fights: usize) -> usize {
    let wins = |_: &usize| {
        console.type_in("/solo Practice Fight");
        let mut pages = (0..50).map(|_| console.type_in("!press Dodge and attack"));
        pages.find(|page| page.contains("[Play on]")).unwrap().contains("You win")
    };
    (0..fights).filter(wins).count()
}

#[test]
fn a_newcomer_usually_wins_the_practice_fight() {
    let mut console = Console::open(None);
    console.type_in("!seed 1");
    let won = wins(&mut console, 50);
    println!("The ready-made hero wins {won} of 50");
    assert!(won >= 40);

    let name = Regex::new(r#"(?m)^name = "(.*)""#).unwrap();
    for template in name.captures_iter(include_str!("../../assets/d6/templates.toml")) {
        let template = &template[1];
        // With no dice put into any skill, which is the worst that a newcomer can do.
        let made = console.type_in(&format!("/character new A {template} template:{template}"));
        assert!(made.contains("joins the campaign"), "{made}");
        let won = wins(&mut console, 20);
        println!("{template} wins {won} of 20");
        assert!(won > 10, "{template}");
    }
}
