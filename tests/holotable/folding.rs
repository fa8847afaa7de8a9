//! Less to read: cards, folded accounts and their `Details`, and the buttons that lead on.

use crate::scene::{SHAMUS, play, play_folded, run};

/// Shamus, Kast and three stormtroopers who never dodge, with the GM typing.
fn squad(pace: &str, script: &str) -> String {
    format!(
        "{SHAMUS}/orders react:never force:never
        @bo /character new Kast template:Smuggler skills:blaster 5D+1
        /orders react:never force:never
        @gm /campaign settings pace:{pace}
        /npc add stormtrooper count:3 react:never
        {script}"
    )
}

/// Short range takes a 10. Damage wounds at the Strength roll, and incapacitates at twice that.
const ROUND: &str = "/combat start
    = [Act] [Pass] [Auto]
    ~ standing
    @wayne /attack Stormtrooper 1 ready:true
    @bo /attack Stormtrooper 2 ready:true
    @gm /attack Kast as:Stormtrooper 1-3
    !load Stormtrooper 3: blaster 18
    !load Stormtrooper 3: damage 12
    !load Kast: resist 10
    !load Shamus: blaster 17
    !load Shamus: damage 20
    !load Stormtrooper 1: resist 10
    !load Kast: blaster 12
    !load Stormtrooper 1: blaster 5
    !load Stormtrooper 2: blaster 4
    /combat ready";

#[test]
fn a_round_is_a_line_for_each_thing_that_mattered_and_then_the_next() {
    let printed = play_folded(&squad("post", ROUND)).pop().unwrap();
    let message = printed.split("(edited)").next().unwrap();
    let lines: Vec<_> = message.trim().lines().map(str::trim).collect();
    let expected = [
        "(pings wayne) (pings bo)",
        "⚔ Round 1 is played",
        "🟠 Stormtrooper 3 wounds Kast, who loses an action",
        "🔴 Shamus incapacitates Stormtrooper 1",
        "⚪ Stormtrooper 2 misses Kast",
        "",
        "Round 2 · closes in 2days",
        "Shamus: healthy",
        "Kast: wounded, prone",
        "Stormtrooper: 2 of 3 standing",
        "@wayne @bo",
        "[Act] [Same again] [Pass] [Details] [Auto]",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn details_are_private_and_last_as_long_as_the_log() {
    let script = format!(
        "{ROUND}
        !restart
        @james !press Details
        = (only james)
        = Stormtrooper 3 hits Kast: wounded
        = = 18, against 10 short range
        ~ standing
        ~ -#
        /log download:true
        = against 10 short range
        ~ -#
        @gm /undo
        @james !again
        = This has been undone
        @gm /campaign delete
        !press Delete
        @james !press Details
        = no longer has the details"
    );
    play_folded(&squad("post", &script));
}

#[test]
fn details_keep_hidden_dice_from_players() {
    play(&squad(
        "live",
        "/campaign settings npc_dice:hidden
        !load Stormtrooper 1: blaster 9
        !load Stormtrooper 2: blaster 8
        !load Stormtrooper 3: blaster 7
        /attack Kast as:Stormtrooper 1-3
        = Three shots miss.
        = (details)
        = Blaster 9, against 10
        ~ 3D
        !press Details
        = → 3D
        @wayne !again
        = Blaster 9, against 10
        ~ 3D",
    ));
}

#[test]
fn a_secret_is_folded_for_the_gm_alone() {
    play(
        "/npc add thug count:2 hidden:true
        /damage Thug dice:3D
        = (only gm)
        = [Details]
        = (details)
        = Damage 3D
        !press Details
        = Damage 3D
        @wayne !again
        ~ Thug",
    );
}

#[test]
fn one_attack_is_a_card_and_a_free_fight_shows_who_has_yet_to_act() {
    play_folded(&squad(
        "live",
        "/combat start
        = [Act]
        = To act: Shamus, Kast and the GM
        = [Act] [Auto] [Next round]
        !load Shamus: blaster 9
        @wayne /attack Stormtrooper 1
        = │ Shamus misses Stormtrooper 1
        = │ Blaster 5D+1
        = To act: Kast and the GM
        ~ Details
        @gm /npc add thug name:Lurker hidden:true
        /combat join Lurker
        /combat next
        = Shamus, Kast: healthy
        = Stormtrooper: 3 of 3 standing
        = [Act] [Same again] [Pass] [Auto]
        ~ Lurker
        /wound Stormtrooper level:dead
        /combat next
        = Stormtrooper: 0 of 3 standing
        = [Act] [End fight]
        ~ Same again",
    ));
}

#[test]
fn an_answer_takes_away_only_the_buttons_that_it_has_used_up() {
    let script = squad(
        "post",
        "@bo /orders react:ask
        @gm /combat start
        /attack Kast as:Stormtrooper 2
        /combat ready
        @wayne /combat ready
        @bo /combat ready
        !load Stormtrooper 2: blaster 3
        !press No reaction
        !press Dodge",
    );
    let output = run(
        &[],
        &script.lines().map(str::trim).collect::<Vec<_>>().join(
            "
",
        ),
    );
    let [printed, error] =
        [output.stdout, output.stderr].map(|all| String::from_utf8(all).unwrap());
    assert!(printed.contains("[Dodge] [No reaction] [Details]"), "{printed}");
    assert!(printed.contains("⚪ Stormtrooper 2 misses Kast"), "{printed}");
    assert!(error.contains("sees no button “Dodge”"), "{error}");
}

#[test]
fn reminders_and_the_call_for_the_gm_open_the_panel() {
    play_folded(&squad(
        "post",
        "/combat start
        !wait 47h
        = Reminder
        = [Act]
        @wayne /combat ready
        @bo /combat ready
        = waiting for the GM
        = [Act]",
    ));
}

#[test]
fn a_dogfight_tells_of_ships_and_ranges() {
    play_folded(&format!(
        "{SHAMUS}/ship add stock light freighter name:Lumrunner
        @gm /ship add TIE/ln name:TIE react:never
        /dogfight start range:short
        = [Act]
        /dogfight next
        = 🟢 Lumrunner: undamaged
        = Lumrunner ↔ TIE: short
        @wayne /dogfight fire TIE ready:true
        !load Lumrunner: gunnery 15
        !load Lumrunner: damage 20
        !load TIE: hull 2
        @gm /dogfight next
        = 🔴 Lumrunner destroys TIE
        = [Act] [End fight] [Details]
        ~ Gunnery"
    ));
}

#[test]
fn the_d20_game_folds_a_round() {
    play_folded(
        "/campaign new Republic system:d20
        @wayne /character new Carth
        /character set dexterity 14, attack bonus 4, hit points 20, Blaster Pistol
        @gm /npc add Sith Trooper stats:hit points 3
        /combat start mode:declared
        @wayne /attack Sith Trooper ready:true
        !load Carth: attack 23
        !load Carth: damage 3
        @gm /combat next
        = 🔴 Carth hits Sith Trooper for 3
        = [Act] [End fight] [Details]
        ~ 1d20",
    );
}

#[test]
fn coldlancer_folds_a_bout_of_several_rounds() {
    // At a ratio of +2, a 5 deals 8 and takes 2.
    play_folded(
        "/campaign new Tardos system:coldlancer
        @wayne /character new Lite
        @gm /npc add Tusken Raiders
        !load Lite: combat 5
        !load Lite: combat 5
        @wayne /attack Tusken Raiders floor:26
        = 🟡 Lite deals 16 to Tusken Raiders and takes 4 in 2 rounds
        = 🟡 Lite: Endurance 26 of 30
        = [Act] [Fight on] [Flee] [Details]
        ~ Rolls 5
        !load Lite: combat 5
        !press Fight on
        = │ Rolls 5: deals 8, takes 2
        !press Details
        = in 2 rounds",
    );
}
