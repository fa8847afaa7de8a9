//! Campaigns, their GMs, threads and servers.

use crate::scene::{play, with_shamus};

#[test]
fn a_thread_follows_its_channel_until_it_is_bound() {
    with_shamus(
        "
        !thread docks
        /sheet
        = Shamus
        @gm /campaign new Rebels
        @wayne /sheet
        = no active character
        !channel general
        /sheet
        = Shamus
        !channel other
        @gm /campaign new rebels
        = is taken
        !complete /campaign use r
        = Rebels
        /campaign use rebels
        !restart
        !thread cantina
        /campaign settings
        = Rebels
        !guild elsewhere
        /campaign use Rebels
        = I know no campaign
        @wayne /sheet
        = no active character
        ",
    );
}

#[test]
fn naming_a_gm_ends_the_rule_of_manage_server() {
    play(
        "
        /campaign gm user:wayne role:referees
        /npc add Thug
        = Only a GM
        @wayne /npc add Thug
        = Thug arrives
        @james /npc list
        = Only a GM
        !role referees
        /npc list
        = Thug
        @gm /campaign gm user:wayne role:referees remove:true
        @wayne /campaign gm
        = whoever has Manage Server
        ",
    );
}

#[test]
fn each_thread_has_its_own_fight() {
    with_shamus(
        "
        @ann /character new Kast template:Bounty Hunter
        !thread docks
        @wayne /say Who goes there?
        @gm /npc add Thug
        /combat start
        = Kast has not played here
        = In it: Shamus and Thug
        !thread roof
        /npc add Stormtrooper
        /combat start
        = In it: Stormtrooper.
        @wayne /attack Thug
        = Shamus is fighting in #docks
        ",
    );
}

#[test]
fn a_button_keeps_to_its_own_campaign() {
    with_shamus(
        "
        @gm /npc add stormtrooper
        /attack Shamus as:Stormtrooper range:long
        /campaign new Another
        @wayne !press No reaction
        = Stormtrooper misses Shamus
        ",
    );
}

#[test]
fn every_gm_command_refuses_a_player() {
    let commands = "/npc add Thug|/npc set Thug role:extra|/npc list|/npc reveal Thug|/npc remove Thug|\
        /wound Thug level:dead|/damage Thug dice:9D|/combat start|/combat set long|/combat next|/combat end|\
        /combat keep|/combat auto|/combat auto ready:true|!press Auto|/combat allow|/combat pause|\
        /adventure day|/gear ammo blaster|!press Next round|/campaign new Mine|/campaign use Default|/campaign gm user:wayne|\
        /campaign settings|/campaign settings wild_die:true";
    let refused: String =
        commands.split('|').map(|line| format!("{line}\n= (only wayne)\n= Only a GM\n")).collect();
    with_shamus(&format!(
        "@gm /npc add Thug\n/combat start\n@wayne !complete /npc remove\n~ Thug\n{refused}"
    ));
}
