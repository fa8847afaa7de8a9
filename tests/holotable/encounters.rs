//! Prepared encounters, and their odds.

use itertools::{Itertools, iproduct};
use regex::Regex;

use crate::scene::{Folder, play, play_folded, with_shamus};

const BAY: &str = "@gm /encounter new name:Bay 94 text:The doors *slam* shut. party:B1
    /map mark name:Crates at:E2 cover:medium encounter:Bay 94
    /encounter add kind:Stormtrooper name:Sentry count:2 at:Crates
    = Sentry ×2 · Stormtrooper · at Crates, E2, in medium cover
    /encounter add kind:thug name:Boss at:30m
    /encounter add kind:thug name:Sniper hidden:true at:Boss";

fn percent_after(words: &str, printed: &str) -> f64 {
    let found = Regex::new(&format!(r"{words} ([0-9.]+)%")).unwrap().captures(printed).unwrap();
    found[1].parse::<f64>().unwrap() / 100.0
}

#[test]
fn players_know_nothing_of_an_encounter_until_it_starts() {
    with_shamus(&format!(
        "{BAY}
        = (only gm)
        @wayne /log
        ~ Bay
        ~ Sentry
        /map show
        = Nothing is on
        !complete /encounter start name:
        ~ Bay
        !complete /map mark name:X encounter:Bay 94 at:
        ~ Crates
        /encounter list
        = Only a GM
        /encounter odds name:Bay 94
        = Only a GM
        /encounter start name:Bey 94
        = Only a GM
        ~ Bay
        !channel docks
        @gm /encounter start
        = The doors *slam* shut.
        = In it: Shamus, Sentry 1-2 and Boss.
        = Shamus: healthy · B1 (5 m)
        = Sentry 1-2: healthy · E2, medium cover
        ~ Bay 94
        @wayne /log
        ~ Sniper"
    ));
}

#[test]
fn an_encounter_can_be_run_again_and_can_reinforce_a_fight() {
    with_shamus(&format!(
        "{BAY}
        /encounter start name:Bay 94
        /combat end
        !restart
        /encounter start name:Bay 94
        = In it: Shamus, Sentry 1-2 and Boss 2.
        /declare walk to:Crates as:Shamus
        /encounter start name:Bay 94
        = Sentry 3-4 join the fight
        ~ Shamus: healthy · B1
        /undo
        /combat status
        ~ Sentry 3"
    ));
}

#[test]
fn mistakes_are_refused_as_an_encounter_is_written() {
    play(
        "/encounter add kind:thug
        = no encounter of your own yet
        /encounter new name:Bay
        /encounter new name:bay
        = is taken
        /encounter start
        = has nobody in it yet
        /encounter add kind:Stromtrooper
        = [Stormtrooper]
        /encounter add kind:thug stats:blaster 5Q
        = can’t read
        /encounter add kind:TIE/ln at:20m
        = doesn’t apply to a ship
        /encounter add kind:thug count:60
        /encounter add kind:Jawa Trader count:41
        = limit of 100 NPCs and ships
        /encounter odds
        = There is no hero
        /encounter remove name:Bay who:thug
        = Nobody is in it yet
        /encounter remove name:Checkpoint
        = part of a pack
        /encounter remove name:Bay
        /encounter list
        ~ │ Bay
        /undo
        /encounter list
        = │ Bay",
    );
}

#[test]
fn ships_alone_make_a_dogfight_with_the_partys() {
    with_shamus(
        "/ship add kind:X-wing name:Red Five
        @gm !channel space
        /encounter new name:Patrol
        /encounter add kind:TIE/ln role:extra
        /encounter odds
        = The party wins
        /encounter start
        = Dogfight · round 1
        = Red Five to TIE/ln: long",
    );
}

#[test]
fn a_gm_prepares_weighs_and_starts_one_by_tap() {
    play_folded(
        "@wayne /play
        !press Quick build
        !pick Smuggler
        !press Make up
        @gm /play
        !press Encounters
        !press New
        !fill Name: Alley
        !pick Alley
        !pick Add: Crates
        !pick 10 m
        !pick Add NPCs
        !pick Thug
        !pick 1
        !pick Crates
        = Thug · at Crates, C1 (10 m), in medium cover
        = (picture map.png
        !pick Opening text
        !fill Opening text: A bottle breaks.
        !press Odds
        = The party wins
        !press Back
        !press Start here
        = A bottle breaks.
        = A fight begins",
    );
}

#[test]
fn the_built_in_encounters_start() {
    for name in ["Cantina Debt", "Checkpoint", "Landing Bay"] {
        with_shamus(&format!(
            "@gm /encounter start name:{name}\n= A fight begins\n= (picture map.png"
        ));
    }
}

#[test]
fn a_pack_holds_encounters_for_any_game_and_a_fault_names_its_line() {
    let pack = |system: &str, npc: &str| {
        format!(
            "system = \"{system}\"\n[[encounter]]\nname = \"Alley\"\n\n[[encounter.npc]]\n{npc}\n"
        )
    };
    let packs = [
        ("d20.toml", pack("d20", "kind = \"thug\"\ncount = 2\nat = \"c3\"")),
        ("kind.toml", pack("d6", "kind = \"Stromtrooper\"")),
        ("place.toml", pack("d6", "kind = \"thug\"\nat = \"yonder\"")),
    ];
    Folder::with(&packs.each_ref().map(|(name, text)| (*name, text.as_bytes()))).play(
        "@gm /campaign pack file:DIR/kind.toml
        = line 2
        = Did you mean Stormtrooper?
        /campaign pack file:DIR/place.toml
        = line 7
        = a place is a square such as C4
        /campaign new Ours system:d20
        /campaign pack file:DIR/d20.toml
        = 1 × encounter
        @ana /play
        !press Quick build
        !pick Soldier
        !press Make up
        @gm /encounter odds name:Alley
        = The party wins
        /encounter start name:Alley
        = Thug 1 at C3",
    );
}

/// Any hit is mortal, since 20D is at least three times 1D. So the first to reach 10 wins, the
/// higher roll is first, and the hero wins a tie.
#[test]
fn the_odds_of_a_duel_match_its_exact_solution_and_change_nothing() {
    let figures = "strength 1D, blaster 3D, blaster pistol (damage 20D)";
    let printed = with_shamus(&format!(
        "/orders react:never
        @gm /character set who:Shamus stats:{figures}
        /encounter new name:Duel
        /encounter add kind:Standard Human react:never stats:{}
        /log
        /encounter odds
        = From 1000 fights. The margin of error is 3.1 points
        /log",
        figures.replace("3D", "2D+2")
    ));
    let [.., before, odds, after] = &printed[..] else { unreachable!() };
    assert_eq!(before.trim(), after.trim());
    let throws =
        iproduct!(1..=6, 1..=6, 1..=6, 1..=6, 1..=6).map(|(a, b, c, d, e)| (a + b + c, d + e + 2));
    let decided = throws.filter(|&(own, theirs)| own.max(theirs) >= 10).collect_vec();
    let wins =
        decided.iter().filter(|(own, theirs)| own >= theirs).count() as f64 / decided.len() as f64;
    assert!((percent_after("party wins", odds) - wins).abs() < 0.031, "{wins}\n{odds}");
    assert!((percent_after("killed", odds) - (1.0 - wins)).abs() < 0.031, "{wins}\n{odds}");
    assert!(decided.len() > 7776 / 2, "most duels are over in the first round");
    assert!(odds.contains("about 1 round,"), "{odds}");
}
