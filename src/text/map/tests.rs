use itertools::Itertools;
use proptest::prelude::*;

use super::layout::{Layout, RADIUS};
use super::*;

fn token(name: &str, at: &str) -> Token {
    let group = name.split_once(' ').map(|(group, number)| (group.into(), number.parse().unwrap()));
    Token { name: name.to_owned(), group, at: at.parse().unwrap(), ..Token::default() }
}

#[test]
fn like_names_get_labels_of_their_own_and_none_is_a_square() {
    let names = ["Vel", "Vera", "Véla", "张", "🙂", "Thug 1", "Thug 2", "Trooper 1", "R2"];
    let labels = labels::of(&names.map(|name| token(name, "A1")));
    assert_eq!(labels.short[..3], ["Ve", "Vr", "Vl"]);
    assert_eq!(labels.short[5..8], ["1T", "2T", "1R"]);
    assert!(labels.short.iter().all_unique());
    assert!(labels.short.iter().all(|label| label.parse::<Point>().is_err()));
    assert_eq!(labels.legend[5].1, "Thug 1-2");
}

#[test]
fn the_grid_has_each_token_in_its_square() {
    let tokens = vec![token("Vel", "A1"), token("Thug 1", "C2"), token("Thug 2", "11/4")];
    let drawing = Drawing { tokens, ..Drawing::default() };
    let grid = grid::of(&drawing, &labels::of(&drawing.tokens));
    let lines = grid.lines().map(str::trim_end).collect_vec();
    assert_eq!(lines, ["   A   B  C", "1  Ve  .  .", "2  .   .  1,2", "Ve = Vel, 1 = Thug 1-2"]);
}

#[test]
fn sides_and_wounds_differ_in_more_than_colour() {
    let silhouette = |side, wound| {
        let tokens = vec![Token { side, wound, ..token("Vel", "A1") }];
        let picture =
            image::load_from_memory(&Drawing { tokens, ..Drawing::default() }.draw().bytes);
        let grey = picture.unwrap().into_luma8().into_raw();
        grey.into_iter().map(|shade| shade > 120).collect_vec()
    };
    let sides = [Side::Players, Side::Enemy, Side::Other].map(|side| silhouette(side, Wound::None));
    let wounds =
        [Wound::Stunned, Wound::Wounded, Wound::Down].map(|one| silhouette(Side::Players, one));
    for [a, b] in sides.iter().chain(&wounds).array_combinations() {
        assert!(a.iter().zip(b).filter(|(a, b)| a != b).count() > 100);
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn thirty_tokens_never_hide_each_other(
        places in prop::collection::vec((-1.0..1.0, -1.0..1.0), 30),
        spread in prop::sample::select(&[[0.0, 0.0], [9.0, 0.0], [40.0, 40.0], [0.0, 90.0], [3e3, 3e3]][..]),
    ) {
        let at = |(x, y): (f64, f64)| Point::new([x * spread[0], y * spread[1]]);
        let tokens = places.into_iter().map(|place| Token { at: at(place), ..Token::default() });
        let layout = Layout::of(&Drawing { tokens: tokens.collect(), ..Drawing::default() });
        for [a, b] in layout.tokens.iter().array_combinations() {
            prop_assert!((a[0] - b[0]).hypot(a[1] - b[1]) >= 2.0 * RADIUS);
        }
        for (middle, axis) in layout.tokens.iter().cartesian_product([0, 1]) {
            let from_corner = middle[axis] - layout.corner[axis];
            prop_assert!((RADIUS..=layout.size[axis] - RADIUS).contains(&from_corner));
        }
    }
}
