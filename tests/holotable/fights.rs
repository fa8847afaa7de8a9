//! Free fights: `/attack`, its questions, and the GM's tools.

use crate::scene::with_shamus;

#[test]
fn from_range_to_wound_in_one_command() {
    with_shamus(
        "
        @gm /npc add stormtrooper
        @wayne /attack stormtrooper range:51m
        = beyond the Heavy Blaster Pistol’s long range of 50 m
        !load Stormtrooper: dodge 6
        !load Shamus: blaster 23
        !load Shamus: damage 16
        !load Stormtrooper: resist 10
        /attack stormtrooper range:8m cover:medium
        = Shamus hits Stormtrooper: wounded
        = against 15 medium range + 2 medium cover + 6 dodge = 23
        = Strength 2D +1D armour → 3D
        = Stormtrooper: wounded, prone
        = (pinned)
        @gm /attack Shamus as:Stormtrooper
        = was wounded this round
        !press Next round
        !load Shamus: blaster 12
        !load Shamus: damage 16
        !load Stormtrooper: resist 10
        /orders react:never as:Stormtrooper
        @wayne /attack stormtrooper
        = 10 short range + 2 prone = 12
        = wounded on top of an earlier wound, so incapacitated
        ",
    );
}

#[test]
fn a_blaster_on_stun() {
    with_shamus(
        "
        @gm /npc add Standard Human name:Guard stats:strength 3D react:never
        !load Shamus: blaster 12
        !load Shamus: damage 12
        !load Guard: resist 12
        @wayne /attack Guard stun:true actions:2
        = Shamus hits Guard: stunned ×2 (Heavy Blaster Pistol, on stun)
        !load Shamus: blaster 12
        !load Shamus: damage 7
        !load Guard: resist 12
        /attack Guard stun:false
        = −1D stun setting
        = stunned, and now unconscious
        @gm /sheet Guard
        = Status unconscious
        /combat next
        @wayne /attack Guard weapon:fists stun:true
        = no stun setting on Fists
        ",
    );
}

#[test]
fn fists_can_be_parried_by_hand_and_a_club_only_with_a_weapon() {
    with_shamus(
        "
        /orders force:never
        @gm /npc add Standard Human name:Brute count:3 stats:melee weapon 3D
        /gear add club who:Brute 2-3
        /attack Shamus as:Brute 1
        = @wayne: Parry (3D+1) or No reaction?
        !load Shamus: brawling parry 9
        @wayne /answer parry
        = Brute 1 misses Shamus (Fists)
        = 5 hand to hand + 9 parry = 14
        !load Brute 2: melee weapon 3
        @gm /attack Shamus as:Brute 2
        = Brute 2 misses Shamus (Club)
        @wayne /gear add knife
        @gm /attack Shamus as:Brute 3
        !load Shamus: melee parry 13
        !load Brute 3: melee weapon 17
        @wayne !press Parry
        = Melee parry 3D+1 −1D for 2 reactions → 2D+1
        ",
    );
}

#[test]
fn a_force_point_against_damage_across_a_restart() {
    with_shamus(
        "
        !load Shamus: damage 20
        @gm /damage Shamus dice:5D
        = (pings wayne)
        = Chance of a mortal wound: 9.3%
        = Resist (3D) or Force Point (6D)?
        !restart
        !load Shamus: resist 21
        @wayne !press Force Point
        = Shamus: no effect
        /sheet
        = Status healthy
        = Force Points 0
        ",
    );
}

#[test]
fn a_volley_asks_each_target_once() {
    with_shamus(
        "
        @james /character new Jill template:Kid
        @gm /npc add stormtrooper count:4
        /attack Shamus, Jill as:Stormtrooper range:long
        = Stormtrooper 1 and Stormtrooper 3 attack Shamus
        = (pings wayne) (pings james)
        @james !press No reaction
        = Waiting for Shamus
        ~ pings
        !again
        = That question is for Shamus
        @gm !press Dodge
        = Stormtrooper 4 misses Jill
        = Stormtrooper 1 misses Shamus
        /attack Shamus as:Stormtrooper
        = has used this round’s action
        ",
    );
}

#[test]
fn a_hidden_npc_appears_nowhere_until_revealed() {
    with_shamus(
        "
        @gm /combat start
        /npc add Enforcer name:Sniper hidden:true
        = (only gm)
        ~ (edited)
        /combat join Sniper
        = (only gm)
        ~ (edited)
        /roll hide as:Sniper
        = (only gm)
        /wound Sniper level:mortally wounded
        = (only gm)
        /combat next
        /combat status
        = Sniper: mortally wounded, 1 round dying · hidden
        @wayne /combat status
        ~ Sniper
        /log
        ~ Sniper
        !complete /attack sn
        ~ Sniper
        /npc list
        = Only a GM
        @gm /npc reveal Sniper
        = Sniper appears
        ~ (only gm)
        ",
    );
}

#[test]
fn hidden_dice_show_players_only_the_totals() {
    with_shamus(
        "
        @gm /campaign settings npc_dice:hidden
        /npc add Standard Human name:Guard stats:search 7D
        !load Guard: search 20
        /roll search as:Guard
        = Search 20
        ~ 7D
        /log
        = Search 7D
        @wayne /log
        ~ Search 7D
        ",
    );
}

#[test]
fn starting_joining_leaving_and_ending() {
    with_shamus(
        "
        /combat status
        = no fight in this channel
        @gm /npc add stormtrooper count:2
        /npc add Thug side:players role:supporting
        /combat start who:Stormtrooper, Thug range:long
        = Round 1 · long range
        ~ Shamus
        /combat start
        = already has a fight
        /combat set range:12m
        = Round 1 · 12 m
        @wayne /combat join
        = Shamus joins the fight
        /combat leave Thug
        = isn’t yours
        /combat leave
        = Shamus leaves the fight
        @gm /npc set Thug side:Hutts
        = Hutts
        /wound Thug level:dead
        /combat end
        = Retired: Stormtrooper 1-2 and Thug
        = (unpinned)
        /npc list
        = No NPCs yet
        !press Keep
        /combat keep
        = no just-retired NPCs
        /npc remove Stormtrooper 2
        /npc list
        = Stormtrooper 1 (Stormtrooper
        = Thug (Thug; supporting NPC, side hutts): dead
        ",
    );
}

#[test]
fn undo_reopens_a_question_and_marks_the_log() {
    with_shamus(
        "
        @gm /npc add stormtrooper
        /attack Shamus as:Stormtrooper range:long
        @wayne !press No reaction
        = misses
        @gm /undo
        = Undid a change
        = [Dodge] [No reaction]
        /log
        = 4 just now #general · undone
        /undo entry:2
        = Entry 3 has built on entry 2
        /undo
        = Fight over
        ",
    );
}

#[test]
fn the_log_turns_pages() {
    let rolls: String = (1..=12).map(|n| format!("/roll 2D note:roll {n}.\n")).collect();
    with_shamus(&format!(
        "{rolls}/log\n= roll 3.\n~ roll 2.\n!press Older\n= roll 2.\n~ roll 3.\n!press Newest\n= roll 12.\n/log entry:2\n= roll 1."
    ));
}

#[test]
fn an_exact_name_beats_a_range() {
    with_shamus(
        "@gm /npc add Thug name:Raider count:5
        /npc add Thug name:R2-4
        /npc remove R2-4
        /npc list
        = Raider 1-5
        ~ R2-4",
    );
}

#[test]
fn undo_asks_before_reaching_past_what_changed_nothing() {
    with_shamus(
        "/say Punch it.
        /undo
        = Nothing was undone
        = Shamus joins the campaign
        /sheet
        = Smuggler
        !press Undo that
        /sheet
        = no active character",
    );
}

#[test]
fn npcs_hidden_for_later_outlast_a_fight_and_a_chase() {
    with_shamus(
        "@gm /npc add stormtrooper name:Ambusher count:3 hidden:true
        /combat start
        /chase start chaser:Ambusher 1 quarry:Shamus
        = Ambusher 1 is hidden
        /combat end
        /npc list
        = Ambusher 1-3",
    );
}

#[test]
fn a_blade_gives_way_to_a_gun_at_range() {
    with_shamus(
        "/orders react:never force:never
        @gm /npc add Zardra
        /odds attack Shamus as:Zardra range:medium
        = Blaster Pistol
        /odds attack Shamus as:Zardra range:point-blank
        = Force Pike
        /npc add Standard Human name:Brawler
        /attack Shamus as:Brawler range:long
        = can’t reach so far
        /attack Shamus as:Zardra weapon:fists range:long
        = can’t reach so far",
    );
}

#[test]
fn the_dying_roll_on_after_the_fight() {
    with_shamus(
        "@gm /wound Shamus level:mortally wounded
        /combat next
        /combat next
        !load Shamus: death 3
        /combat end
        = still dying
        /combat next
        /sheet Shamus
        = mortally wounded
        /adventure day
        /sheet Shamus
        = Status dead",
    );
}

#[test]
fn a_huge_creature_has_its_scale() {
    // Capital scale is 12D above a person's, on a Strength of 5D.
    with_shamus(
        "@gm /npc add Space Slug react:never
        /odds attack Space Slug as:Shamus
        = 17D",
    );
}

#[test]
fn a_warhead_is_used_up_and_a_launcher_is_not() {
    with_shamus(
        "/gear add proton torpedo
        /gear add grenade launcher
        @gm /npc add Thug count:2 react:never
        !load Shamus: heavy weapons 19
        @wayne /attack Thug 1 weapon:grenade launcher range:long
        @gm /wound Thug 1 level:healthy
        /combat next
        @wayne /attack Thug 2 weapon:proton torpedo
        /sheet
        = Grenade Launcher
        ~ Torpedo",
    );
}

#[test]
fn nothing_is_dropped_in_silence() {
    with_shamus(
        "@gm /combat start mode:declared
        @wayne /declare walk
        @gm /combat set mode:free
        = Shamus has declared nothing now
        /damage Shamus dice:10D
        /combat end
        = never happens",
    );
}

#[test]
fn a_crash_has_a_limit() {
    with_shamus(
        "@gm /damage Shamus dice:collision 10,000 kph
        = 9999",
    );
}
