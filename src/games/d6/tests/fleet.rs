//! Short ways to give orders to ships, and to read what came of them.

use super::*;
use crate::games::d6::Ship;
use crate::games::d6::ships::{
    CrewChange, Damaged, FireOrder, JumpOrder, MoveOrder, NewShip, ShipWork,
};
use crate::rules::d6::ship::{Craft, Stance};

pub fn steer(ship: &str, stance: Stance, target: Option<&str>, push: bool) -> ShipAction {
    let (ship, target) = (some(ship), target.map(str::to_owned));
    ShipAction::Move(MoveOrder { stance, target, push, ship, ..MoveOrder::default() })
}

pub fn fire(ship: &str, target: &str) -> FireOrder {
    FireOrder { ship: some(ship), target: target.to_owned(), ..FireOrder::default() }
}

pub fn crew(ship: &str, who: &str, station: Station) -> ShipAction {
    let (ship, station) = (ship.to_owned(), Some(station));
    ShipAction::Crew(CrewChange { ship, station, who: some(who), weapon: None })
}

pub fn jump(ship: &str) -> ShipWork {
    ShipWork::Jump(JumpOrder { ship: ship.to_owned(), ..JumpOrder::default() })
}

pub fn refit(ship: &str, stats: &str) -> ShipAction {
    ShipAction::Set { ship: ship.to_owned(), stats: stats.to_owned() }
}

pub fn dogfight(range: &str) -> ShipAction {
    ShipAction::StartDogfight { ships: None, range: some(range) }
}

impl From<FireOrder> for Action {
    fn from(order: FireOrder) -> Self {
        ShipWork::Fire(order).into()
    }
}

impl Bench {
    /// The rulebook's Lumrunner, with Wayne's Shamus (piloting 5D+2, gunnery 4D+1) at the controls.
    pub fn aloft(seed: u64) -> Self {
        let mut game = Self::empty(seed);
        game.player(WAYNE, "Shamus", "Smuggler", some("starship piloting 5D+2, gunnery 4D+1"));
        game.play(GM, reacts("Shamus", ReactOrder::Never));
        let stats = "speed 4D, maneuverability 2D, hull 6D, shields 3D, no laser, Blasters (fire control 3D, damage 6D)";
        game.ships("Stock Light Freighter", "Lumrunner", 1, "Shamus", Some(stats));
        game
    }

    /// Stock pilots start with orders not to react.
    pub fn ships(&mut self, kind: &str, name: &str, count: i64, pilot: &str, stats: Option<&str>) {
        let new = NewShip {
            kind: kind.to_owned(),
            name: some(name),
            count: Some(count),
            pilot: some(pilot),
            stats: stats.map(str::to_owned),
            react: Some(ReactOrder::Never),
            ..NewShip::default()
        };
        self.play(GM, ShipAction::Add(new));
    }

    /// Speed 5D, maneuverability 2D and hull 2D, flown with 2D in everything.
    pub fn ties(&mut self, count: i64) {
        self.ships("TIE/ln", "TIE", count, "Standard Human", None);
    }

    #[track_caller]
    pub fn ship(&self, name: &str) -> &Ship {
        self.campaign.fleet().find(|ship| ship.name == name).unwrap()
    }

    pub fn craft(&self, name: &str) -> &Craft {
        &self.ship(name).craft
    }

    pub fn range(&self, one: &str, other: &str) -> Option<Range> {
        self.fight().extra.range_between(self.ship(one).id, self.ship(other).id)
    }
}

impl Played {
    pub fn of_ships(&self) -> impl Iterator<Item = &ShipEvent> {
        self.of_the_game().filter_map(|event| match event {
            D6Event::Ship(event) => Some(event),
            _ => None,
        })
    }

    /// Each speed roll, as `who code`.
    pub fn speeds(&self) -> Vec<String> {
        let rolls = self.of_ships().flat_map(|event| match event {
            ShipEvent::Speed { rolls, .. } => rolls.as_slice(),
            _ => &[],
        });
        rolls.map(|rolled| format!("{} {}", rolled.who, code(rolled))).collect()
    }

    /// The codes of damage and of hull, for each hit.
    pub fn impacts(&self) -> Vec<[String; 2]> {
        let impact = |event: &ShipEvent| match event {
            ShipEvent::Damaged(Damaged { damage, hull, .. }) => Some([damage, hull].map(code)),
            _ => None,
        };
        self.of_ships().filter_map(impact).collect()
    }

    pub fn reactions(&self) -> Vec<String> {
        let reaction = |event: &D6Event| match event {
            D6Event::Reacted(rolled) => Some(code(rolled)),
            _ => None,
        };
        self.of_the_game().filter_map(reaction).collect()
    }

    pub fn has_jumped_against(&self, total: i32) -> bool {
        self.of_ships().any(|event| match event {
            ShipEvent::Jumped { difficulty, .. } => difficulty.total() == total,
            _ => false,
        })
    }
}
