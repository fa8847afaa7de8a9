//! The console's own language.

use crate::scene::{SHAMUS, assert_replays, play, run};

#[test]
fn a_line_that_cannot_be_carried_out_is_named() {
    for (script, complaint) in [
        ("# first\n/rol 4D", "line 2: there is no /rol; try /roll"),
        ("/roll", "line 1: that needs dice"),
        ("/roll 4D dificulty:5", "did you mean difficulty?"),
        ("/npc", "/npc goes on with one of: add"),
        ("/wound who:x level:sore", "level is one of: healthy"),
        ("!press Dodge", "gm sees no button “Dodge”"),
        ("hello", "a line starts with"),
        ("!load gm: dice 25\n/roll 4D", "line 1: gm's dice roll of 4d6 cannot total 25"),
        ("\n!load gm: dodge 12\n/roll 4D", "line 2: gm never rolled the loaded dodge"),
    ] {
        let output = run(&[], script);
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && said.contains(complaint), "{script}: {said}");
    }
}

#[test]
fn a_script_saved_on_windows_plays_the_same() {
    let clean = "!load gm: dice 14\n/roll 4D note:a note\n";
    let saved = "\u{feff}!load gm: dice 14\r\n\r\n/roll 4D note:a note\r\n";
    let [saved, clean] = [saved, clean].map(|script| run(&[], script));
    assert!(saved.status.success() && clean.status.success());
    assert_eq!(saved.stdout, clean.stdout);
}

#[test]
fn a_database_keeps_the_game_between_runs() {
    let folder = tempfile::tempdir().unwrap();
    let database = folder.path().join("game.db");
    let arguments = ["--database", database.to_str().unwrap()];
    assert!(run(&arguments, SHAMUS).status.success());
    let second = String::from_utf8(run(&arguments, "/sheet Shamus").stdout).unwrap();
    assert!(second.contains("Smuggler, played by @wayne"), "{second}");
}

#[test]
fn help_leads_to_its_other_topics() {
    play("/help\n!pick fighting\n= Resist\n/help gm\n= /combat next\n/about\n= Holotable 0.");
}

#[test]
fn the_readme_transcript_is_real() {
    assert_replays(include_str!("../../README.md"));
}
