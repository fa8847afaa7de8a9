//! `Roll again`, what `/undo` says, and `Redo`.

use crate::scene::{play, with_shamus};

#[test]
fn a_roll_is_made_again_for_its_roller_or_else_for_whoever_presses() {
    with_shamus(
        "@ann /character new Vel template:Outlaw
        @wayne /roll blaster difficulty:moderate modifier:+1 actions:2 note:the lock: again
        = [Roll again]
        !restart
        !load Shamus: blaster 15
        !press Roll again
        = Shamus succeeds
        = Blaster 5D+1
        = for 2 actions
        = the lock: again
        !load Vel: blaster 14
        @ann !press Roll again
        = Vel fails
        = Blaster 4D
        @gm !press Roll again
        = Vel
        @bo !press Roll again
        = (only bo)
        ~ Vel
        /roll 2d10
        !press Roll again
        = bo
        = 2d10
        @gm /npc add stormtrooper count:2
        /roll search as:Stormtrooper
        !press Roll again
        = Stormtrooper 1
        = Stormtrooper 2
        /npc remove Stormtrooper
        !press Roll again
        = out of date
        /npc add thug
        @wayne /attack Thug
        ~ Roll again",
    );
}

#[test]
fn the_other_games_roll_again_too() {
    for game in ["d20", "coldlancer"] {
        play(&format!(
            "/campaign new Other system:{game}
            @ann /roll 1d10 difficulty:6
            !load ann: dice 7
            !press Roll again
            = ann succeeds
            = [Roll again]"
        ));
    }
}

#[test]
fn a_skill_point_leaves_a_roll_that_can_be_made_again() {
    with_shamus(
        "@gm /character set stats:skill points 1 who:Shamus
        !load Shamus: blaster 14
        @wayne /roll blaster difficulty:15
        = [Skill Point] [Roll again]
        !press Skill Point
        = Shamus succeeds
        !load Shamus: blaster 14
        !press Roll again
        = Shamus fails",
    );
}

#[test]
fn the_button_tells_no_secret() {
    let printed = with_shamus(
        "/roll con secret:true
        !press Roll again
        = (only wayne)
        @gm /npc add thug
        /npc add thug name:Sniper hidden:true
        !ids
        /roll search as:Thug
        /roll search as:Sniper, Thug
        /campaign settings npc_dice:hidden
        /roll 7D as:Thug
        ~ 7D",
    );
    let public_id = |printed: &str| {
        let public = printed.rsplit_once("Thug").unwrap().1;
        public.split_whitespace().find(|word| word.contains(":again:")).unwrap().to_owned()
    };
    assert_eq!(public_id(&printed[6]), public_id(&printed[7]));
}

#[test]
fn what_is_too_long_for_an_id_is_left_out() {
    let note = "long ".repeat(30);
    with_shamus(&format!(
        "/roll blaster note:{note}
        !press Roll again
        = Blaster 5D+1
        ~ long
        @gm /npc add stormtrooper count:20
        /roll search as:Stormtrooper
        ~ Roll again"
    ));
}

/// Damage of 12 against a Strength roll of 12 wounds.
const WOUND: &str = "@gm /npc add thug
    !load Thug: damage 12
    !load Thug: resist 12
    /damage Thug dice:4D
    = wounded";

#[test]
fn redo_puts_back_what_undo_took_and_can_be_undone() {
    with_shamus(&format!(
        "{WOUND}
        /undo
        = Thug: healthy
        @wayne !press Redo
        = only a GM can redo
        !restart
        @gm !press Redo
        = Redid a change
        = Thug: wounded
        !again
        = out of date
        /log entry:3
        ~ undone
        /undo
        = Thug: healthy
        /log entry:3
        = undone
        /undo
        = Thug: gone
        !press Redo
        = Thug: back
        !press Redo
        = Thug: wounded"
    ));
}

#[test]
fn redo_is_stale_once_built_on_and_is_otherwise_the_last_change() {
    with_shamus(&format!(
        "{WOUND}
        /undo
        /npc add stormtrooper
        !press Redo
        = Thug: wounded
        /undo
        = Thug: healthy
        /wound Thug level:stunned
        !press Redo
        = out of date"
    ));
}

#[test]
fn a_player_redoes_only_what_they_undid_themselves() {
    with_shamus(
        "/character set stats:credits 5
        /undo
        = Shamus: Credits 2000
        @ann !press Redo
        = only a GM can redo
        @wayne !press Redo
        = Shamus: Credits 5
        @gm /undo
        @wayne !press Redo
        = only a GM can redo",
    );
}

#[test]
fn undo_names_the_round_and_keeps_secrets() {
    with_shamus(
        "@gm /npc add thug name:Sniper hidden:true
        /undo
        = (only gm)
        = Sniper: gone
        !press Redo
        = (only gm)
        = Sniper: back
        /npc add stormtrooper
        /combat start
        /combat next
        /undo
        = It is round 1.
        ~ Sniper
        @wayne /log
        ~ Sniper",
    );
}
