//! Positions, cover, moves and grenades on the map, and its picture.
//!
//! Short, medium and long range end at 7, 25 and 50 m for Shamus's heavy pistol, at 30, 100 and
//! 300 m for a blaster rifle, and at 7, 20 and 40 m for a grenade.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgb, RgbImage};

use crate::scene::{Folder, play, with_shamus};

/// Shamus is at A1, and asks nothing before he is hit.
#[track_caller]
fn on_the_map(script: &str) -> Vec<String> {
    with_shamus(&format!("/orders react:never force:never\n/map place at:A1\n{script}"))
}

const GUARD: &str = "@gm /npc add kind:Standard Human name:Guard react:never";

fn picture(width: u32, height: u32, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let red = RgbImage::from_pixel(width, height, Rgb([255, 0, 0]));
    DynamicImage::from(red).write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[test]
fn each_weapon_finds_its_own_band_and_what_is_typed_wins() {
    on_the_map(&format!(
        "{GUARD} at:20m cover:medium stats:blaster rifle
        = At E1 (20 m), in medium cover
        @wayne /odds attack target:Guard
        = 15 medium range + 2 medium cover = 17
        /odds attack target:Guard cover:none
        ~ cover
        /odds attack target:Guard range:short cover:heavy
        = 10 short range + 5 heavy cover = 15
        @gm /odds attack target:Shamus as:Guard
        = 10 short range
        /map place who:Guard at:K1
        /odds attack target:Guard as:Shamus
        = 20 long range
        ~ cover
        /map place who:Guard at:51m
        /attack target:Guard as:Shamus
        = Guard is 51 m from Shamus, and that reaches only 50 m
        = [Walk toward Guard]
        /map place who:Shamus at:off
        /odds attack target:Guard as:Shamus
        = 10 short range"
    ));
}

#[test]
fn a_marks_cover_goes_to_whoever_stands_there() {
    on_the_map(&format!(
        "{GUARD}
        /map mark name:Crates at:C4 cover:heavy
        /map place who:Guard at:crates
        = Guard is at Crates, C4, in heavy cover
        /odds attack target:Guard as:Shamus
        = 15 medium range + 5 heavy cover
        /combat start
        /declare walk to:away as:Guard
        /odds attack target:Guard as:Shamus
        ~ cover
        /map place who:Guard at:Crats
        = [Crates]
        /map mark name:Crates remove:true
        /map place who:Guard at:the moon
        = Give a square such as C4
        /map place who:Guard at:9000m
        = ends 3000 m from A1"
    ));
}

#[test]
fn moves_go_as_far_as_the_book_allows() {
    on_the_map(&format!(
        "{GUARD} at:40m
        /combat start
        @wayne /declare walk to:Guard
        = Shamus walks 5 m, to B1 (5 m)
        /declare run to:Guard
        = has had this round’s move
        @gm /combat next
        @wayne /declare run to:toward guard
        = Shamus runs 10 m, to D1 (15 m)
        @gm /combat next
        !load Shamus: dexterity 12
        @wayne /declare sprint to:Guard
        = sprints 12 m further, to H1 (37 m)
        @gm /combat next
        @wayne /declare run to:Guard
        = runs 2 m, to I1 (39 m)
        @gm /combat next
        @wayne /declare crawl to:away from Guard
        = crawls 2 m, to H1 (37 m)
        /declare aim to:Guard
        = to doesn’t apply"
    ));
}

#[test]
fn hand_to_hand_needs_a_walk_and_the_refusal_offers_the_move() {
    on_the_map(&format!(
        "{GUARD} at:15m
        /combat start
        @wayne /attack target:Guard weapon:fists
        = [Run toward Guard]
        !press Run
        = runs 10 m
        !load Shamus: brawling 4
        /attack target:Guard weapon:fists
        = Brawling 4D −1D running → 3D"
    ));
}

#[test]
fn a_shot_is_measured_at_its_moment() {
    on_the_map(&format!(
        "{GUARD} at:22m
        /combat start mode:declared
        @wayne /attack target:Guard shots:2 ready:true
        = against 15 medium range
        !load Shamus: blaster 14
        !load Shamus: blaster 14
        !load Guard: dexterity 2
        @gm /declare run to:away as:Guard ready:true
        = 15 medium range + 2 running = 17
        = 20 long range + 2 running = 22
        @wayne /declare walk to:Guard
        /attack target:Guard weapon:fists
        = Guard is 27 m from Shamus
        ~ [Sprint"
    ));
}

#[test]
fn a_blow_is_lost_on_someone_who_has_run_off() {
    on_the_map(&format!(
        "{GUARD} at:4m
        /combat start mode:declared
        @wayne /attack target:Guard weapon:fists ready:true
        !load Shamus: brawling 5
        !load Guard: dexterity 12
        @gm /declare run to:away as:Guard ready:true
        = Shamus loses an action: the target is out of reach"
    ));
}

/// Direction 2 is 60° to the right of the throw, so 12 m from 20 m is 26 m along and 10.4 m down.
#[test]
fn a_grenade_scatters_in_a_real_direction_and_finds_even_the_hidden() {
    on_the_map(&format!(
        "/gear add grenade
        {GUARD} at:20m
        /npc add kind:Standard Human name:Sniper hidden:true at:F3
        /orders as:Sniper react:ask
        !load Shamus: grenade 5
        !load Shamus: direction 2
        !load Shamus: scatter 12
        @wayne /attack target:Guard weapon:grenade
        = against 15 medium range
        = scatters 12 m long and right, at F3
        = Guard is outside the blast
        = [Dodge]
        !restart
        !load Sniper: dodge 7
        !load Sniper: blast 11
        @gm !press Dodge
        = The blast misses Sniper (1 m)
        = 5 point-blank + 7 dodge = 12
        = prone"
    ));
}

#[test]
fn a_grenade_near_friends_waits_to_be_confirmed() {
    on_the_map(&format!(
        "/gear add grenade count:2
        {GUARD} at:8m
        /map mark name:Ramp at:A8
        @wayne /attack target:Guard weapon:grenade
        = Shamus would be in the blast
        ~ explodes
        !load Shamus: grenade 19
        !load Guard: blast 4
        !load Shamus: blast 4
        !press Confirm
        = The blast misses Guard (0 m)
        = The blast misses Shamus (8 m)
        !again
        = out of date
        @gm /combat next
        @wayne /attack target:B3 weapon:fists
        = Only an explosive
        !load Shamus: grenade 19
        !load Shamus: direction 1
        !load Shamus: scatter 5
        /attack target:Ramp
        = against 20 long range
        = at A9"
    ));
}

#[test]
fn two_rounds_with_three_squads_a_charge_and_a_grenade_need_no_figures() {
    on_the_map(
        "/gear add grenade
        @ana /character new name:Kast template:Wookiee
        /orders react:never force:never
        /map place at:A2
        @gm /npc add kind:Stormtrooper name:Near count:2 at:C3
        /npc add kind:Stormtrooper name:Middle count:2 at:35m cover:light
        /npc add kind:Stormtrooper name:Far count:2 at:150m
        /combat start mode:declared
        @ana /declare run to:Near
        /attack target:Near 1 weapon:fists ready:true
        = Run toward Near 1
        @wayne /attack target:Middle 1 ready:true
        = 20 long range + 1 light cover = 21
        @gm /attack target:Shamus as:Near, Middle, Far
        = 10 short range
        = 15 medium range
        = 20 long range
        !load Near 1: blaster 3
        !load Near 2: blaster 3
        !load Middle 1: blaster 3
        !load Middle 2: blaster 3
        !load Far 1: blaster 3
        !load Far 2: blaster 3
        !load Shamus: blaster 6
        /combat ready
        = Kast runs 10 m
        = 5 hand to hand
        @ana /declare nothing ready:true
        @wayne /attack target:Middle weapon:grenade ready:true
        = Blast Middle 1-2 (Grenade): Grenade 3D+1, against 20 long range
        !load Shamus: grenade 19
        !load Shamus: direction 4
        !load Shamus: scatter 3
        !load Middle 1: blast 4
        !load Middle 2: blast 4
        @gm /combat next
        = The blast misses Middle 2 (3 m)
        = Round 3",
    );
}

#[test]
fn auto_shoots_whom_it_can_hit_and_brawlers_close_in() {
    on_the_map(
        "@ana /character new name:Vel template:Smuggler
        /map place at:200m
        @gm /npc add kind:Stormtrooper count:2 at:10m
        /npc add kind:Gamorrean Guard name:Near at:14m
        /npc add kind:Gamorrean Guard name:Far at:A9
        /combat start mode:declared
        /combat auto
        = Stormtrooper 1-2: attack Shamus
        = Near: run toward Shamus; attack Shamus
        = Far: run toward Shamus
        ~ attack Vel",
    );
}

#[test]
fn the_panel_moves_by_menu_and_shows_the_new_chance() {
    // 5D+1 reaches 15 in 6,594 throws of 7,776, and 4D+1 reaches 10 in 1,226 of 1,296.
    on_the_map(&format!(
        "{GUARD} at:16m
        /play
        !press Map
        !pick Add: Wall
        !pick 10 m
        = Wall at C1 (10 m), heavy cover
        /combat start
        @wayne /play
        = Guard (16 m · medium range · 84.8% to hit
        !press Move
        = Toward Guard (B1 (5 m) · 84.8% to hit Guard)
        = To Wall (C1 (10 m) · heavy cover · 94.6% to hit Guard)
        !pick Away from Guard
        = Shamus walks 5 m, to -5 m
        = Guard (21 m
        ~ [Move]"
    ));
}

#[test]
fn undo_restarts_and_exports_keep_the_map_and_a_fights_end_clears_it() {
    Folder::with(&[("bay.png", &picture(40, 20, ImageFormat::Png))]).play(&format!(
        "/map place at:B2 cover:light
        {GUARD} at:20m
        /map mark name:Ramp at:C4
        /map background file:DIR/bay.png width:40
        /combat start
        /declare run to:Ramp as:Shamus
        /undo
        !restart
        /combat status
        = Shamus: healthy · B2, light cover
        !channel later
        /map mark name:Well at:A1
        /campaign export
        !save DIR/ours.json
        !guild other
        /campaign import file:DIR/ours.json
        /map show
        = Shamus at B2; Guard at E1 (20 m); Ramp at C4
        /map background width:50
        = 50 m wide
        /encounter list
        = Map 1
        /combat end
        /map show
        = Nothing is on this channel’s map
        /undo
        /map show
        = Ramp at C4"
    ));
}

#[test]
fn players_place_only_their_own_and_see_nothing_hidden() {
    on_the_map(&format!(
        "{GUARD} at:20m
        /combat start
        /npc add kind:Thug name:Sniper hidden:true at:Z9
        ~ (edited)
        /map place who:Sniper at:Z8
        = (only gm)
        ~ (edited)
        /map show
        = Sniper at Z8
        @wayne /map show
        ~ Sniper
        ~ Z
        !complete /declare run to:
        = Guard
        ~ Sniper
        /declare run to:Sniper
        = I can’t find “Sniper” on the map
        /map place who:Guard at:1m
        = isn’t yours
        /map mark name:Wall at:A1 cover:heavy
        = Only a GM"
    ));
}

#[test]
fn the_tracker_gets_a_new_picture_only_when_it_would_differ() {
    on_the_map(&format!(
        "{GUARD} at:20m
        /combat start mode:declared
        = (picture map.png
        @wayne /attack target:Guard
        = (edited)
        ~ (picture
        @gm /wound who:Guard level:wounded
        = Guard at E1 (20 m), hurt"
    ));
}

#[test]
fn a_dogfight_and_a_chase_get_a_picture_of_their_ranges() {
    with_shamus(
        "/ship add kind:X-wing name:Red Five
        @gm /ship add kind:TIE/ln count:2
        /dogfight start range:medium
        = Ranges. Red Five to TIE/ln 1: medium; Red Five to TIE/ln 2: medium
        /combat end
        /npc add thug
        /chase start chaser:Thug quarry:Shamus range:short
        = Ranges. Shamus to Thug: short",
    );
}

#[test]
fn a_background_lies_under_the_map_in_any_of_three_formats() {
    let [png, jpeg, webp] = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP]
        .map(|format| picture(64, 48, format));
    let folder = Folder::with(&[("a.png", &png), ("b.jpg", &jpeg), ("misnamed.png", &webp)]);
    for name in ["a.png", "b.jpg", "misnamed.png"] {
        folder.play(&format!("@gm /map background file:DIR/{name} width:30 m\n= 30 m wide\n/map show\n!save DIR/map.png"));
        let map = image::open(folder.0.path().join("map.png")).unwrap().into_rgb8();
        let reddish = map.pixels().filter(|Rgb([red, green, _])| *red > 150 && *green < 40).count();
        assert!(reddish > map.pixels().len() / 2, "{name}");
    }
}

#[test]
fn a_bad_background_is_refused_before_it_is_decoded() {
    // Only a header, which promises ten thousand pixels by ten thousand.
    let mut huge = Vec::new();
    let mut writer = png::Encoder::new(&mut huge, 10_000, 10_000).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &[0]).unwrap();
    drop(writer);
    let whole = picture(64, 48, ImageFormat::Png);
    let files = [
        ("huge.png", &huge[..]),
        ("cut.png", &whole[..60]),
        ("text.png", b"hello"),
        ("big.png", &vec![0; (10 << 20) + 1]),
    ];
    Folder::with(&files).play(
        "/map background file:DIR/huge.png
        = Only a GM
        @gm /map background file:DIR/huge.png
        = 10000 by 10000, and the limit is 32 million pixels
        /map background file:DIR/cut.png
        = Attach a whole PNG, JPEG or WebP
        /map background file:DIR/text.png
        = Attach a whole PNG, JPEG or WebP
        /map background file:DIR/big.png
        = 10 MiB
        /map background width:20
        = has no background",
    );
}

#[test]
fn a_game_without_ranges_has_the_picture_but_no_cover() {
    play(
        "/campaign new Ours system:d20
        /npc add thug at:C3
        /map show
        = Thug at C3
        /map place who:Thug cover:light
        = has no cover",
    );
}

#[test]
fn the_end_of_a_fight_takes_the_hidden_off_the_map_too() {
    on_the_map(
        "@gm /npc add kind:Thug name:Lurker hidden:true at:C3
        /combat start
        /combat end
        /map show
        = Nothing is on this channel’s map",
    );
}

#[test]
fn auto_strikes_whom_it_charges() {
    on_the_map(
        "@ana /character new name:Vel template:Smuggler
        /map place at:1m
        @gm /npc add kind:Gamorrean Guard count:2 at:14m
        /combat start mode:declared
        /combat auto
        = Gamorrean Guard 1-2: run toward Vel; attack Vel",
    );
}
