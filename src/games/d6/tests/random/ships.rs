//! Random dogfights and chases.

use super::*;
use crate::games::d6::ships::{
    ChaseTerms, CrewChange, FireOrder, JumpOrder, RepairOrder, ShipDamage, ShipWork,
};
use crate::games::d6::tests::fleet::*;
use crate::games::tests::random::WEAPONS;

const FLEET: [&str; 9] =
    ["Lumrunner", "Red", "TIE", "TIE 1", "TIE 2", "Frigate", "Bike", "Swoop", "Battery"];
const GUNS: [&str; 4] = ["torpedoes", "ion", "tractor", "laser"];

pub fn add_fleet(game: &mut Bench) {
    let stats = Some("shields 2D, Ion Cannon (damage 5D)");
    game.ships("Stock Light Freighter", "Lumrunner", 1, "Shamus", stats);
    game.play(GM, crew("Lumrunner", "Paulus", Station::Gunner));
    game.ships("Y-Wing", "Red", 1, "Rebel Pilot", None);
    game.ships("TIE/ln", "TIE", 3, "TIE Pilot", None);
    game.ships("Nebulon-B Frigate", "Frigate", 1, "Vengus", None);
    game.play(GM, crew("Frigate", "Sniper", Station::Gunner));
    game.ships("Military Speeder Bike", "Bike", 1, "Stormtrooper 1", None);
    game.ships("Swoop", "Swoop", 1, "Standard Human", None);
    game.ships("Anti-Infantry Battery", "Battery", 1, "Stormtrooper 2", None);
}

impl Fuzzer {
    pub fn opening(&mut self) -> Action {
        match self.rng.random_range(0..6) {
            0 => ShipAction::StartChase(ChaseTerms {
                chaser: "Bike".to_owned(),
                quarry: "Swoop".to_owned(),
                ..self.chase()
            }),
            1 => ShipAction::StartDogfight { ships: some("Lumrunner, TIE"), range: some("short") },
            2 => ShipAction::StartDogfight { ships: some("Bike, Swoop"), range: some("medium") },
            _ => dogfight(&self.pick(&["short", "medium", "long"])),
        }
        .into()
    }

    fn chase(&mut self) -> ChaseTerms {
        let runners = ["Bike", "Swoop", "Lumrunner", "TIE", "Shamus", "Sniper", "Stormtrooper 3"];
        let (range, terrain) = (self.sometimes(&["short"]), self.sometimes(&["5", "15"]));
        let (chaser, quarry) = (self.pick(&runners), self.pick(&runners));
        ChaseTerms { chaser, quarry, range, terrain, ..ChaseTerms::default() }
    }

    pub fn ship_action(&mut self) -> Action {
        let (ship, other) = (self.pick(&FLEET), self.pick(&FLEET));
        let turn = TurnOptions { ready: self.rng.random(), ..TurnOptions::default() };
        match self.rng.random_range(0..40) {
            0..9 => {
                let target = if self.rng.random_ratio(1, 8) { self.pick(&NAMES) } else { other };
                let shots = self.rng.random_ratio(1, 4).then_some(2);
                FireOrder { weapon: self.sometimes(&GUNS), shots, turn, ..fire(&ship, &target) }
                    .into()
            }
            9..15 => steer(&ship, self.any(), self.sometimes(&FLEET).as_deref(), self.rng.random())
                .into(),
            15..19 => Rolling::Auto { from: None, finishes: false }.into(),
            19..25 => NEXT,
            25 | 26 => ShipWork::Jump(JumpOrder { ship, turn, ..JumpOrder::default() }).into(),
            27 => ShipWork::Repair(RepairOrder { ship, turn, ..RepairOrder::default() }).into(),
            28 => ShipWork::Jam { ship: Some(ship), off: false, turn }.into(),
            29 => crew(&ship, &self.pick(&NAMES), self.any()).into(),
            30 | 31 => {
                let dice = self.sometimes(&["4D", "12D"]);
                ShipAction::Damage(ShipDamage { ship, dice, ..ShipDamage::default() }).into()
            }
            32 => ShipAction::Judge { ship: None, pending_deaths: None, spare: self.rng.random() }
                .into(),
            33 => ShipAction::StartChase(self.chase()).into(),
            34 => {
                let turn = TurnOptions { actor: Some(ship), ..turn };
                ShipAction::Stunts { push: self.rng.random(), ram: self.rng.random(), turn }.into()
            }
            35 => {
                let weapon = self.sometimes(&WEAPONS);
                AttackOrder { weapon, ..attack(&self.pick(&NAMES), &ship) }.into()
            }
            _ => {
                let rare = [
                    ShipAction::Remove { ship: ship.clone() },
                    ShipAction::Leave { ship: some(&ship) },
                    ShipAction::Join { ship: some(&ship) },
                    ShipAction::Condition { ship: ship.clone(), level: self.any() },
                    ShipAction::DamageComponent { ship: ship.clone(), component: None },
                    refit(&ship, "no laser"),
                    ShipAction::Crew(CrewChange {
                        ship: ship.clone(),
                        station: None,
                        who: self.sometimes(&NAMES),
                        weapon: None,
                    }),
                    ShipAction::SetRange {
                        ship,
                        target: other,
                        range: self.pick(&["point-blank", "long"]),
                    },
                    ShipAction::NextChase,
                    ShipAction::EndChase,
                ];
                rare.choose(&mut self.rng).unwrap().clone().into()
            }
        }
    }
}

pub fn flaw(campaign: &Campaign) -> Option<&'static str> {
    let is_fighting = |fight: &Fight, id| {
        campaign.ship(id).is_some_and(|ship| ship.fight() == Some(fight.id) && ship.is_in_action())
    };
    campaign.fights.values().filter(|fight| !fight.is_playing()).find_map(|fight| {
        let pairs = &fight.extra.pairs;
        let ranges =
            |[one, other]: [_; 2]| pairs.iter().filter(|pair| pair.joins(one, other)).count();
        let mut ships = pairs.iter().flat_map(|pair| pair.ships);
        first_found([
            (ships.any(|id| !is_fighting(fight, id)), "a range has outlived its ship"),
            (pairs.iter().any(|pair| ranges(pair.ships) > 1), "two ships have two ranges"),
        ])
    })
}

#[test]
fn a_thousand_random_dogfights() {
    let (mut impacts, mut races) = (0, 0);
    fights(Setting::Ships, 0..1000, |played, _| {
        impacts += played.impacts().len();
        races += played.speeds().len();
    });
    assert!(impacts > 1000 && races > 1000, "only {impacts} impacts and {races} races");
}
