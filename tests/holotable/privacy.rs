//! Taking data away: by a user, by a GM, and after a server has removed the bot.

use std::fs;

use crate::scene::{Folder, run, with_shamus};

#[test]
fn a_user_exports_and_erases_only_their_own() {
    with_shamus(
        "/ship add X-wing name:Dart
        /say Keep this between us
        @james /character new Paulus template:Failed Jedi
        /roll dex secret:true note:private matter
        @gm /npc add Thug
        /combat start
        @wayne /privacy
        = 30 days
        !press Export my data
        = Keep this between us
        = Dart
        ~ Paulus
        ~ private matter
        /privacy action:erase
        = can’t be undone
        /sheet
        = Smuggler
        !press Erase for good
        = erased
        = Paulus: healthy
        ~ Shamus: healthy
        !restart
        /privacy action:export
        = \"campaigns\":[]
        @gm /log
        = Paulus joins
        ~ Keep this between us
        ~ wayne
        /undo entry:8
        = can’t be undone
        /ship list
        = No ships",
    );
}

#[test]
fn what_is_erased_is_gone_from_the_file() {
    let folder = Folder::with(&[]);
    let database = folder.0.path().join("game.db");
    let script = "@wayne /character new Zebulon template:Smuggler\n/say Quixotic\n/privacy action:erase\n!press Erase";
    assert!(run(&["--database", database.to_str().unwrap()], script).status.success());
    let bytes = String::from_utf8_lossy(&fs::read(database).unwrap()).into_owned();
    assert!(
        bytes.contains("CREATE TABLE") && !bytes.contains("Zebulon") && !bytes.contains("Quixotic")
    );
}

#[test]
fn a_campaign_is_deleted_only_once_its_gm_confirms() {
    with_shamus(
        "@gm /campaign new Hoth
        /npc add Thug
        /combat start
        @wayne /campaign delete
        = Only a GM
        @gm /campaign delete
        = Delete Hoth?
        /roll 2D
        !press Delete
        = nothing was deleted
        /campaign delete
        !press Delete
        = Hoth is deleted
        = Fight over
        /character list
        = Shamus
        !restart
        /campaign new Endor
        !again
        = out of date
        /campaign use Default
        /campaign delete
        !press Delete
        !again
        = nothing was deleted
        !restart
        /character list
        = No characters
        /log
        = Nothing is in the log
        /campaign use Endor
        = now plays",
    );
}

#[test]
fn a_servers_data_outlasts_an_outage_and_goes_thirty_days_after_a_removal() {
    with_shamus(
        "!guild other
        /character new Paulus template:Failed Jedi
        !fault unavailable
        !guild home
        !fault removed
        !wait 29d
        /sheet
        = Smuggler
        !wait 2d
        /sheet
        = Smuggler
        !fault removed
        !restart
        !wait 30d
        /sheet
        = no active character
        !restart
        /log
        = Nothing is in the log
        !guild other
        /sheet
        = Failed Jedi",
    );
}

#[test]
fn the_fight_of_a_deleted_channel_goes_on_in_another() {
    with_shamus(
        "@gm !channel hangar
        /npc add Thug
        /combat start
        /combat next
        !fault delete channel
        !channel general
        /combat resume
        = The fight goes on here, in round 2
        = Thug: healthy",
    );
}

#[test]
fn a_round_that_an_erasure_sets_off_stays_in_the_log() {
    with_shamus(
        "@james /character new Paulus template:Failed Jedi
        @gm /combat start mode:declared
        @james /declare walk ready:true
        @wayne /privacy action:erase
        !press Erase
        = Round 1 is played
        @james /log
        = Round 1 is played",
    );
}
