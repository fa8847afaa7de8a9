//! `/play`, with nothing else typed. The chances were worked out by counting throws.

use crate::scene::{play_folded, with_shamus};

/// Gives what each line printed.
#[track_caller]
fn tap(parts: &[&str]) -> Vec<String> {
    let script = parts.join("\n");
    let lines = script.lines().filter(|line| !line.trim().starts_with(['=', '~']));
    let mut typed = lines.flat_map(str::split_whitespace).filter(|word| word.starts_with('/'));
    assert!(typed.all(|command| command == "/play"));
    play_folded(&script)
}

fn quick_build(user: &str, template: &str, name: &str) -> String {
    format!(
        "@{user} /play
        !press Quick build
        !pick {template}
        !press Type a name
        !fill Name: {name}
        = {name} joins the campaign"
    )
}

fn set_pace(pace: &str) -> &str {
    match pace {
        "live" => "",
        _ => "@gm /play\n!press Settings\n!pick Pace: post\n= Deadline: 48 hours",
    }
}

fn add_npcs(kind: &str, count: u8) -> String {
    format!("@gm /play\n!press Add NPCs\n!pick {kind}\n!pick {count}")
}

const VEL: &str = "
    @ana /play
    !press Build by menus
    !pick Brash Pilot
    !press Type a name
    !fill Name: Vel
    = Vel: 7D left
    !pick Gunnery
    = Vel: 6D left
    !pick Gunnery
    = gunnery 6D
    ~ Gunnery 7D
    !press Finish for me
    = Roll a skill
    ~ left";

/// Of the 7,776 throws of 5D, 56 make 8 or less, and so miss a 10 even with a pip.
const FIRST_SHOT: &str = "
    @gm !press Start a fight
    @wayne !press Act
    = Stormtrooper (short range · 99.3% to hit · healthy)
    !load Shamus: blaster 6
    !load Stormtrooper: blaster 3
    !pick Stormtrooper";

const LAST_SHOT: &str = "
    !load Shamus: blaster 25
    !load Shamus: damage 15
    !load Stormtrooper: resist 5
    @wayne !press Same again";

const DOGFIGHT: &str = "
    @gm !press End fight
    = The fight ends
    @wayne /play
    !press Launch your Stock Light Freighter
    = with Shamus at the controls
    !press Ship
    !press Rename
    !fill Name: Lumrunner
    @ana /play
    !press Board a ship
    !pick Lumrunner
    !pick Gunner
    = Vel mans the guns of Lumrunner
    @gm /play
    !pick Add ships
    !pick TIE/ln
    !pick 1
    !press Start a dogfight
    = Lumrunner ↔ TIE/ln: long
    @wayne !press Act
    !pick Close with TIE/ln
    !press Ready
    @ana !press Act
    = Fire at
    !load Lumrunner: gunnery 48
    !load TIE/ln: evasion 10
    !load Lumrunner: damage 12
    !load TIE/ln: hull 2
    !load TIE/ln: gunnery 7
    !pick TIE/ln
    @gm !press Auto
    !press Ready";

/// A pip on a 5D skill costs 5 points.
const ADVANCE: &str = "
    @gm !press End fight
    /play
    !pick Award Skill Points
    !pick 7 Skill Points
    @wayne /play
    !press Improve
    = Blaster 5D+1 → 5D+2 (5 Skill Points)
    !pick Blaster
    = Shamus: 2 Skill Points";

fn evening(pace: &str, gunfight: [&str; 2], after_firing: &str) {
    tap(&[
        "!seed 1",
        &quick_build("wayne", "Smuggler", "Shamus"),
        VEL,
        set_pace(pace),
        &add_npcs("Stormtrooper", 1),
        FIRST_SHOT,
        gunfight[0],
        LAST_SHOT,
        gunfight[1],
        DOGFIGHT,
        after_firing,
        "= TIE/ln",
        "= destroy",
        ADVANCE,
    ]);
}

#[test]
fn a_whole_evening_live() {
    let round = "
        = Shamus misses Stormtrooper
        = To act: Vel and the GM
        @ana !press Pass
        @gm !press Auto
        !press Finish round
        @wayne !press No reaction
        = Stormtrooper misses Shamus
        = Round 2";
    evening(
        "live",
        [round, "= Shamus hits Stormtrooper: mortally wounded"],
        "@wayne !press No reaction",
    );
}

#[test]
fn a_whole_evening_by_post() {
    let round = "
        = Shamus: healthy · ready
        @ana !press Pass
        @gm !press Auto
        !press Ready
        = Two shots miss
        = Round 2";
    let next = "@ana !press Pass\n@gm !press Same again\n= Shamus mortally wounds Stormtrooper";
    evening("post", [round, next], "");
}

#[test]
fn the_other_games_go_from_creation_to_a_won_fight() {
    let d20 = "!load Hero: attack 27\n!load Hero: damage 16";
    for (game, template, foe, loads) in [
        ("The d20 game", "Jedi Guardian", "Thug", d20),
        ("Lite Coldlancer", "Master", "Thug", "!load Hero: combat 10"),
    ] {
        for pace in ["live", "post"] {
            let rest = if pace == "live" { "" } else { "@gm !press Pass" };
            let printed = tap(&[
                "!seed 3\n/play\n!press Set up as GM\n!press Settings",
                &format!("!pick {game}\n!fill Name: Ours\n= Ours begins"),
                &quick_build("wayne", template, "Hero"),
                "= Hero is ready",
                &format!("@ana /play\n!press Build by menus\n!pick {template}"),
                "!press Make up a name\n= Choose\n!press Finish for me\n= is ready",
                set_pace(pace),
                &add_npcs(foe, 1),
                "!press Start a fight\n@ana !press Pass\n@wayne !press Act",
                loads,
                "!pick Thug",
                rest,
                "@gm !press End fight\n= The fight ends",
                "@wayne /play\n!press Gear\n= Lightsaber",
            ]);
            assert!(printed.iter().any(|one| one.contains("🔴 Thug") || one.contains("💀 Thug")));
        }
    }
}

#[test]
fn a_newcomer_attacks_within_five_taps() {
    tap(&["
        @wayne /play
        !press Quick build
        !pick Smuggler
        !press Make up a name
        !press Practice fight
        !load Training Droid: resist 3
        !press One careful attack
        = hits Training Droid"]);
}

#[test]
fn quick_build_spends_every_templates_dice() {
    let menu = tap(&["@wayne /play\n!press Quick build"]).pop().unwrap();
    let rows = menu.lines().filter_map(|row| row.strip_prefix("    ")?.split_once(" ("));
    let builds = rows.enumerate().map(|(nth, (template, _))| {
        let build = quick_build(&format!("user{nth}"), template, &format!("Hero {nth}"));
        build + "\n= Skills:\n~ left"
    });
    let builds: Vec<_> = builds.collect();
    assert_eq!(builds.len(), 24);
    tap(&[&builds.join("\n")]);
}

#[test]
fn the_gm_plays_eight_npcs_with_two_taps_and_may_change_any_line() {
    tap(&[
        &quick_build("wayne", "Smuggler", "Shamus"),
        set_pace("post"),
        &add_npcs("Stormtrooper", 8),
        "!press Start a fight
        !press Auto
        = Stormtrooper 1-8: attack Shamus
        !press Ready
        = Stormtrooper 1-8: healthy · ready
        !pick Stormtrooper 8
        !press Change
        !pick Stormtrooper 8
        !pick Aim
        = Stormtrooper 8: aim",
    ]);
}

/// Of the 1,296 throws of 4D, 70 make 8 or less.
#[test]
fn each_choice_shows_what_it_does_to_the_dice_and_declares_quietly() {
    let printed = with_shamus(
        "@gm /npc add stormtrooper count:2
        /combat start mode:declared
        @wayne /play
        = Run (10 m, and 2 harder to shoot · blaster 5D+1 → 4D+1)
        = Two attacks (4D+1 to hit with each, 5D damage)
        = blaster 5D+1 → 10D+2
        !pick Two attacks
        = Stormtrooper 2 (short range · 94.6% to hit
        !pick Stormtrooper 2
        !pick Stormtrooper 1
        = 1. Attack Stormtrooper 2
        = 2. Attack Stormtrooper 1",
    );
    let mut messages = printed.last().unwrap().trim().split("\n\n");
    assert!(messages.all(|one| one.lines().next().unwrap().contains("(edited)")));
}

#[test]
fn a_chance_to_hit_tells_nothing_of_an_npcs_dodge() {
    with_shamus(
        "@gm /npc add thug name:Quick stats:dodge 9D
        /npc add thug name:Slow stats:dodge 2D
        /npc add thug name:Lurker hidden:true
        /combat start
        @wayne /play
        = Quick (short range · 99.3% to hit
        = Slow (short range · 99.3% to hit
        ~ Lurker",
    );
}

#[test]
fn a_stale_panel_does_nothing_and_says_why() {
    with_shamus(
        "@gm /npc add stormtrooper count:2
        /combat start mode:declared
        @wayne /play
        !restart
        @gm /npc remove Stormtrooper 2
        @wayne !pick Stormtrooper 2
        = that choice is gone
        @gm /combat next
        @wayne !pick Stormtrooper 1
        = That was for round 1, which is over
        = Shamus · round 2
        @gm /combat end
        @wayne !pick Stormtrooper 1
        = a fight that is over
        = Shamus: 3D left
        /character new Kast template:Wookiee
        !press Finish for me
        = a character whom you are not playing now
        = Kast: 7D left",
    );
}

#[test]
fn a_gms_panel_stops_working_with_the_role() {
    with_shamus(
        "@gm /npc add thug name:Lurker hidden:true
        /play
        !pick Lurker
        /campaign gm user:wayne
        !press Reveal
        = that choice is gone
        ~ Lurker",
    );
}

#[test]
fn the_gm_wounds_heals_hides_and_removes_by_tap() {
    tap(&[
        &quick_build("wayne", "Smuggler", "Shamus"),
        &add_npcs("Thug", 2),
        "!pick Thug 2
        !pick Wounded
        = Thug 2 wounded
        !press Heal
        = Thug 2 healthy
        !press Hide
        = enemy, hidden
        !press Reveal
        = Thug 2 appears
        !press Remove
        = Thug 1: healthy
        ~ Thug 2: healthy
        !press Undo
        = Thug 1-2: healthy",
    ]);
}

#[test]
fn a_chase_is_run_by_tap() {
    tap(&[
        &quick_build("wayne", "Smuggler", "Shamus"),
        &add_npcs("Thug", 1),
        "!pick Start a chase
        !pick Thug
        !pick Shamus
        @wayne !press Act
        ~ Sprint
        !load Shamus: dexterity 19
        !load Thug: dexterity 4
        !press Run the round
        = medium → short",
    ]);
}

#[test]
fn a_sheet_rolls_its_skills_and_the_latest_comes_first() {
    let printed = with_shamus(
        "/character set stats:search 3D+1
        /character portrait https://example.com/shamus.png
        /sheet
        = https://example.com/shamus.png
        !load Shamus: search 11
        !pick Search
        = Shamus rolls 11
        /sheet",
    );
    let first = printed.last().unwrap().split("[Roll a skill ▾]").nth(1).unwrap();
    assert!(first.trim_start().starts_with("Search (3D+1)"), "{first}");
}

#[test]
fn a_round_that_the_gm_cuts_short_names_those_who_lose_their_turn() {
    with_shamus(
        "@gm /npc add Thug
        /combat start mode:declared
        !press Next round
        = Shamus and Thug have declared nothing",
    );
}

#[test]
fn nobody_is_offered_a_dogfight_on_foot_or_starting_dice_that_are_spent() {
    with_shamus(
        "/ship add kind:X-wing
        @ana /play
        !press Build by menus
        !pick Smuggler
        !press Make up
        !press Finish for me
        !press Add skills
        = no starting dice left
        @gm /ship add kind:TIE/ln
        /dogfight start
        @ana /play
        = [Board
        ~ Join the fight
        @wayne /play
        = Doubles your dice this round · gunnery",
    );
}
