//! Buttons that mend a mistyped name, and the words that stand for several names.

use std::fs;

use crate::scene::{Folder, play, play_on, with_shamus};

#[test]
fn a_button_finishes_the_command_once_with_its_other_options_even_after_a_restart() {
    with_shamus(
        "/roll blastr+1D difficulty:15
        = Did you mean blaster?
        = [blaster]
        !restart
        !load Shamus: blaster 15
        !press blaster
        = 6D+1
        = succeeds
        ~ (only
        !again
        = out of date
        ~ 6D+1",
    );
}

#[test]
fn each_wrong_entry_of_a_list_is_mended_in_turn() {
    with_shamus(
        "@gm /npc add Thug name:Guard Captain
        /npc add Thug name:Guard Dog
        /npc add Thug name:Hunter count:3
        /wound Guard Captain, guard, Huntr 2-3 level:wounded
        = [Guard Captain] [Guard Dog]
        !press Guard Dog
        = [Hunter]
        !press Hunter
        = Guard Captain, Guard Dog and Hunter 2-3 are wounded",
    );
}

#[test]
fn only_the_name_that_was_looked_up_is_mended() {
    play(
        "/character new Smugler template:Smugler player:@wayne
        = put it in template
        !press Smuggler
        = Smugler joins
        = Smuggler, played by @wayne
        /npc add Thug name:blastr stats:dodge 6D, blastr 5D
        !press blaster
        /sheet blastr
        = blaster 5D
        = dodge 6D",
    );
}

#[test]
fn a_query_is_finished_too_and_only_by_the_latest_buttons() {
    with_shamus(
        "/log who:Shamsu
        !press Shamus
        = Shamus joins
        /sheet Shamsu
        /roll dodeg
        !press Shamus
        = out of date
        !press dodge
        = 4D+1
        /sheet Shamsu
        @gm /sheet Shamsu
        @wayne !press Shamus
        = Status healthy",
    );
}

#[test]
fn a_press_has_the_rights_of_its_own_moment() {
    with_shamus(
        "@gm /campaign gm user:@wayne
        @wayne /wound Shamsu level:wounded
        /campaign gm user:@gm
        @gm /campaign gm user:@wayne remove:True
        @wayne !press Shamus
        = Only a GM",
    );
}

#[test]
fn a_kept_command_goes_with_its_campaign_its_channel_and_its_users_data() {
    for ending in
        ["/campaign new Hoth", "!fault delete channel", "/privacy action:erase\n!press Erase"]
    {
        with_shamus(&format!("@gm /sheet Shamsu\n{ending}\n!press Shamus\n= out of date"));
    }
    let folder = Folder::with(&[]);
    let database = folder.0.path().join("game.db");
    play_on(
        &database,
        "/character new Zebulon template:Smugler player:@wayne
        = [Smuggler]
        @wayne /privacy action:erase
        !press Erase",
    );
    assert!(!String::from_utf8_lossy(&fs::read(database).unwrap()).contains("Zebulon"));
}

/// Shamus, with an NPC of every standing, and some whom no collective should mean.
#[track_caller]
fn in_a_crowd(script: &str) {
    with_shamus(&format!(
        "@james /character new Oldtimer template:Gambler
        /character retire
        !channel backstage
        @gm /npc add Thug name:Vengus
        !channel general
        /npc add Thug name:Friend side:players
        /npc add Thug name:Barkeep side:neutral
        /npc add Thug name:Goon
        /npc add Thug name:Rival side:hutts
        /npc add Thug name:Sniper hidden:True
        /ship add TIE/ln name:Eye
        {script}"
    ));
}

#[test]
fn a_collective_means_those_in_sight_here() {
    in_a_crowd(
        "/wound Players level:incapacitated
        = Shamus is incapacitated
        /wound PARTY level:healthy
        = Shamus and Friend are healthy
        /wound enemy level:healthy
        = Goon and Rival are healthy
        /wound Barkeep, player level:healthy
        = Barkeep and Shamus are healthy
        /wound everyone level:healthy
        = Shamus, Friend, Barkeep, Goon and Rival are healthy
        /wound enemis level:healthy
        !press enemies
        = Goon and Rival are healthy
        /npc reveal all
        = Sniper appears
        /npc remove all
        = Removed Friend, Barkeep, Goon, Rival and Sniper.",
    );
}

#[test]
fn in_a_fight_a_collective_means_those_in_it_unless_they_are_joining() {
    in_a_crowd(
        "/combat start who:Friend, Goon
        /wound all level:healthy
        = Friend and Goon are healthy
        /wound players level:healthy
        = “players” means nobody
        /adventure award 3 who:all
        = Shamus
        ~ Goon
        /combat join who:enemies, players
        = Rival and Shamus join
        ~ Sniper",
    );
}

#[test]
fn a_name_beats_a_collective_and_a_player_learns_no_secret_by_one() {
    with_shamus(
        "@gm /npc add Thug name:Sniper hidden:True
        @wayne /attack enemies
        = means nobody
        !complete /attack e
        ~ enemies
        @gm /npc add Thug name:Party count:2
        /wound party level:healthy
        = Party 1-2 are healthy
        @wayne !complete /attack Shamus, en
        = Shamus, enemies
        !complete /sheet p
        ~ players",
    );
}

#[test]
fn an_attack_on_all_is_a_shot_at_everyone_else() {
    with_shamus(
        "@gm /npc add Thug count:2
        !load Shamus: blaster 5
        !load Shamus: blaster 5
        @wayne /attack all
        = −1D for 2 actions
        = misses Thug 1
        = misses Thug 2",
    );
}

#[test]
fn enemies_of_every_side_spring_an_ambush() {
    in_a_crowd(
        "/combat start surprise:all
        = everyone at once
        /combat start surprise:enemies
        = Shamus, Friend and Barkeep",
    );
}

#[test]
fn collectives_name_ships_too() {
    with_shamus(
        "/ship add stock light freighter name:Lumrunner
        @gm /ship add TIE/ln name:TIE count:2
        /ship add stock light freighter name:Barge side:neutral
        @wayne /ship sheet enemies
        = means nobody
        /ship sheet party
        = Lumrunner
        @gm /dogfight start ships:players, TIE 1
        /dogfight join enemies
        = TIE 2 joins
        /ship remove enemies
        = TIE 1-2
        ~ Barge",
    );
}

#[test]
fn a_listed_item_is_read_in_stats_even_if_a_skill_has_its_name() {
    play(
        "/npc add Standard Human name:Gunman stats:Knife, blaster 5D, Blaster Pistol, Crossbow, Musket, Bowcaster, 3 grenades
        /sheet Gunman
        = blaster 5D
        = Knife (damage
        = Blaster Pistol (damage 4D
        = Crossbow (damage
        = Musket (damage
        = Bowcaster (damage
        = Grenade ×3
        /npc add Standard Human name:Duellist stats:melee parry 6D, lightsaber 4D, Lightsaber
        /sheet Duellist
        = lightsaber 4D
        = Lightsaber (damage 5D
        /npc add Standard Human stats:dodge 4D, blaster
        = I can’t read “blaster”",
    );
}
