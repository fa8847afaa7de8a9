//! The simple games' content, notation and odds.

use super::*;
use crate::{
    catalog::{Library, simple::blocks},
    game::simple::{Chances, SimpleAction},
    rules::{
        coldlancer::combat::Ending,
        d20::{Ability, Figure, Skill},
    },
};
use strum::IntoEnumIterator;

impl Game {
    fn one(&self, name: &str) -> &Character {
        self.campaign().cast().find(|one| one.name == name).unwrap()
    }

    fn chances(&self, order: AttackOrder) -> Chances {
        let (request, supposed) =
            (request(GM, self.now), Supposed { order, ..Supposed::default() });
        Seat::at(&self.guild, &request).unwrap().chances_of_attack(&supposed).unwrap()
    }
}

/// Whether `hits` of `tries` is within four standard deviations of `chance`.
fn is_near(hits: usize, tries: u64, chance: f64) -> bool {
    let tries = tries as f64;
    (hits as f64 - tries * chance).abs() < 4.0 * (tries * chance * (1.0 - chance)).sqrt()
}

#[test]
fn every_race_and_class_makes_a_whole_character() {
    let library = Library::built_in(System::D20);
    let pairs = itertools::iproduct!(&library.d20().races, &library.d20().classes);
    for ((race, class), seed) in pairs.zip(0..) {
        let mut game = Game::of(System::D20, seed);
        let (species, template) = (some(&race.label.name), some(&class.label.name));
        game.play(
            WAYNE,
            Action::NewCharacter(NewCharacter {
                name: "Hero".to_owned(),
                species,
                template,
                ..NewCharacter::default()
            }),
        );
        game.play(WAYNE, SimpleAction::Choose { choices: "finish".to_owned(), who: None });
        let whole = &game.one("Hero").sheet;
        let sheet = whole.d20();
        let ranks: i32 = Skill::iter().map(|skill| sheet.get(Figure::Ranks(skill))).sum();
        assert_eq!((ranks, sheet.powers.len()), (class.value.skill_points, class.value.powers));
        assert!(
            sheet.making.is_none() && sheet.ship.is_some() && sheet.vitals.kit.weapon().is_some()
        );
        assert!(
            sheet.credits <= 800 && Ability::iter().all(|one| sheet.get(Figure::Score(one)) <= 24)
        );

        let block = blocks::read(&blocks::write("Hero", "Kind", whole), &library, true).unwrap();
        assert_eq!(
            (blocks::entries(&block.figures), block.remarks),
            (blocks::entries(whole), vec![])
        );
    }
}

#[test]
fn every_stock_npc_reads_back_from_its_block() {
    for library in [System::D20, System::Coldlancer].map(Library::built_in) {
        let kinds = library.labels().into_iter().filter_map(|label| library.npc(&label.name).ok());
        let kinds: Vec<_> = kinds.collect();
        assert!(kinds.len() > 10);
        for (kind, sheet) in kinds {
            let block =
                blocks::read(&blocks::write(&kind, &kind, &sheet), &library, false).unwrap();
            assert_eq!(blocks::entries(&block.figures), blocks::entries(&sheet));
            assert_eq!(Library::check(&sheet), Ok(()));
        }
    }
}

#[test]
fn figures_read_the_same_however_they_are_typed() {
    let read = |system, text: &str| {
        let library = Library::built_in(system);
        let (_, mut sheet) = library.npc("Thug").unwrap();
        library.apply_stats(text, &mut sheet, true).map(|()| blocks::entries(&sheet))
    };
    for text in
        ["COMBAT SKILL: 18  ENDURANCE: 33", "cs 18; ep 33", "Endurance 33/33\r\nCombat-Skill = 18."]
    {
        assert_eq!(
            read(System::Coldlancer, text),
            read(System::Coldlancer, "combat skill 18, endurance 33"),
            "{text}"
        );
    }
    for text in [
        "Dex 14 (+2), Attack +4, HP 50, Armour +4",
        "armor: 4; dexterity=14; hit points 50 of 50; attack bonus 4",
    ] {
        assert_eq!(
            read(System::D20, text),
            read(System::D20, "dexterity 14, attack bonus 4, hit points 50, armor 4"),
            "{text}"
        );
    }
    for text in [
        "",
        "blaster 5D",
        "hit points 1000",
        "hit points 9/8",
        "dex 12, dex 14",
        "Axe (score 2)",
        "strength 3D",
        "ex 12",
    ] {
        assert!(read(System::D20, text).is_err(), "{text}");
    }
}

#[test]
fn fights_are_won_as_often_as_the_odds_say() {
    let mut table = Game::of(System::Coldlancer, 0);
    table.player(WAYNE, "Lite", "Initiate", None);
    table.npcs("Dark Jedi", None, 1);
    let order = AttackOrder { floor: Some(6), ..attack("Lite", "Dark Jedi") };
    let Chances::Bout { endings, .. } = table.chances(order.clone()) else { panic!() };
    let wins = (0..2000).filter(|&seed| {
        let mut game = Game { guild: table.guild.clone(), ..Game::empty(seed) };
        game.play(WAYNE, order.clone());
        game.one("Lite").sheet.can_act() && !game.one("Dark Jedi").sheet.can_act()
    });
    assert!(endings[0].0 == Ending::Won && is_near(wins.count(), 2000, endings[0].1));
}

#[test]
fn a_d20_attack_fells_as_often_as_counted_by_hand() {
    let mut game = Game::of(System::D20, 0);
    game.npcs("Sith Trooper", None, 1);
    game.npcs("Thug", None, 1);
    // +2 reaches defence 10 on 13 faces, and 1d8 reaches 6 hit points on 3.
    let Chances::Attack { hits, fells, .. } = game.chances(attack("Sith", "Thug")) else {
        panic!()
    };
    assert!((hits - 13.0 / 20.0).abs() < 1e-12 && (fells - 13.0 / 20.0 * 3.0 / 8.0).abs() < 1e-12);
}
