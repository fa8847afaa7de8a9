//! `/solo`, from its first page to an ending.

use crate::scene::{Folder, play, with_shamus};

#[test]
fn an_adventure_is_private_resumable_and_leaves_the_sheet_alone() {
    with_shamus(
        "/solo
        = (only wayne)
        = Shamus: healthy · 1 Force Point
        !press Force Point
        = 0 Force Points
        !load Shamus: security 8
        !press Pick the lock
        = ×2 Force Point
        = The drawers are on the floor
        !again
        = That page has turned
        !wait 72h
        !restart
        /solo ready_made:true
        = in the middle of
        /solo
        = The drawers are on the floor
        /sheet
        = Force Points 1
        ~ Medpac
        @gm /log
        ~ Karrow
        @wayne /solo ready_made:true restart:true
        = Tace Ondry: healthy",
    );
}

#[test]
fn a_gms_own_adventure_plays_a_fight_by_the_rules() {
    let page = include_str!("../../docs/solo.md");
    let pack = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&pack, page.split("```toml\n").nth(1).unwrap().split("```").next().unwrap())
        .unwrap();
    play(&format!(
        "/campaign pack file:{}
        = 1 × adventure
        @ann /solo toll
        !load Io: con 3
        !load Thug: con 9
        !press Talk
        = Thug 2: healthy
        !load Io: blaster 24
        !press Two attacks
        = Blaster 5D −1D for 2 actions",
        pack.path().display()
    ));
}

#[test]
fn the_story_keeps_its_paragraphs_and_its_names() {
    play(
        "/solo
        = read it.
        !press Ask in the canteen
        !press Play Pell
        = Pell
        ~ Merchant",
    );
    assert!(play("/solo")[0].contains("read it.\n\n  The woman"));
}

#[test]
fn no_reaction_is_told_after_the_last_foe_has_gone() {
    let pack = r#"[[adventure]]
        name = "Escort"
        hero = { name = "Io", template = "Smuggler", stats = "gunnery 6D" }
        fallen = "end"
        section = [
            { id = "sky", text = "A TIE.", fight = { ship = "X-Wing", foe = "TIE/ln", win = "end" } },
            { id = "end", text = "Stars." },
        ]"#;
    Folder::with(&[("escort.toml", pack.as_bytes())]).play(
        "@gm /campaign pack file:DIR/escort.toml
        /solo Escort
        !load X-Wing: gunnery 48
        !load X-Wing: damage 30
        !press Evade
        = TIE/ln: destroyed
        ~ reacts",
    );
}
