//! What has been released must go on working. The files in `tests/released` are never edited.

use std::{fs, path::PathBuf};

use serde_json::Value;

use crate::scene::{Folder, holotable, play_on};

/// The paused round: Shamus has yet to answer a shot, and then Kast's declared attack is played.
const TO_THE_END: &str = "
    @gm /combat status
    = Waiting for Shamus
    !load Shamus: dodge 20
    !load Kast: blaster 12
    @wayne /answer dodge
    = Kast misses Shamus
    = Round 2
    @gm /combat end
    = The fight ends";

fn releases() -> Vec<PathBuf> {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released")).unwrap();
    let all: Vec<_> =
        folder.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()).collect();
    assert!(!all.is_empty());
    all
}

fn commands(arguments: &[&str]) -> String {
    String::from_utf8(holotable().arg("commands").args(arguments).output().unwrap().stdout).unwrap()
}

#[test]
fn a_database_paused_in_a_round_plays_to_its_end() {
    for release in releases() {
        let folder = Folder::with(&[("game.db", &fs::read(release.join("paused.db")).unwrap())]);
        play_on(
            &folder.0.path().join("game.db"),
            &format!(
                "{TO_THE_END}
            /ship sheet Dart
            = Hull
            /lookup Slug Carbine
            = damage 4D+1
            @wayne /solo
            = Karrow Deep, 1
            !channel republic
            /character choose
            = step 4 of 9
            !channel tardos
            /sheet
            = Endurance 28 of 30
            @gm /undo
            @wayne /sheet
            = Endurance 30 of 30"
            ),
        );
    }
}

#[test]
fn exports_open() {
    for release in releases() {
        let folder = release.display();
        play_on(
            &Folder::with(&[]).0.path().join("game.db"),
            &format!(
                "@wayne /character import {folder}/character.json
            = blaster 5D+1
            @gm /campaign import {folder}/campaign.json
            {TO_THE_END}
            /log
            = Shamus"
            ),
        );
    }
}

#[test]
fn the_registration_only_grows() {
    fn assert_kept(old: &Value, new: &Value, path: &str) {
        let list = |of: &Value, key: &str| of[key].as_array().cloned().unwrap_or_default();
        assert_eq!(old["type"], new["type"], "{path} has changed its type");
        assert!(old["required"] == true || new["required"] != true, "{path} has become required");
        let [was, is] = [old, new].map(|one| {
            list(one, "choices")
                .into_iter()
                .map(|choice| choice["value"].clone())
                .collect::<Vec<_>>()
        });
        assert!(
            is.is_empty() || !was.is_empty() && was.iter().all(|value| is.contains(value)),
            "{path} has lost a value"
        );
        let [was, is] = [old, new].map(|one| list(one, "options"));
        for option in &was {
            let path = format!("{path} {}", option["name"]);
            assert_kept(
                option,
                is.iter()
                    .find(|one| one["name"] == option["name"])
                    .unwrap_or_else(|| panic!("{path} is gone")),
                &path,
            );
        }
        let mut added = is.iter().filter(|one| was.iter().all(|old| old["name"] != one["name"]));
        // A plain command that gains a subcommand can no longer be called bare.
        let is_plain = !path.is_empty() && was.iter().all(|one| one["type"].as_u64() > Some(2));
        assert!(added.all(|one| one["required"] != true && (!is_plain || one["type"].as_u64() > Some(2))), "{path} needs something new");
    }
    let top =
        |text: &str| serde_json::json!({"options": serde_json::from_str::<Value>(text).unwrap()});
    for release in releases() {
        assert_kept(
            &top(&fs::read_to_string(release.join("commands.json")).unwrap()),
            &top(&commands(&["--json"])),
            "",
        );
    }
}

#[test]
fn the_command_reference_is_current() {
    assert!(
        commands(&[]) == include_str!("../../docs/commands.md"),
        "run `cargo run -- commands > docs/commands.md`"
    );
}
