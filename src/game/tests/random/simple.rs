//! The random table's actions in the two simple games.

use super::*;
use crate::game::simple::{SimpleAction, SimpleEvent};

const ITEMS: [&str; 9] =
    ["medpac", "bacta", "grenade", "detonator", "meal", "rope", "lightsaber", "vest", "fists"];
const POWERS: [&str; 7] = ["heal", "push", "lightning", "choking", "agility", "speed", "shock"];
const STATS: [&str; 8] = [
    "endurance 3",
    "hit points 2",
    "force points 9",
    "rank Master, dark side",
    "level 9, power Shock",
    "machine",
    "combat skill 40",
    "class Scout, race Rodian, credits 900",
];

pub fn set_table(system: System) -> Guild {
    let mut game = Game::of(system, 0);
    let (template, stats, gear) = match system {
        System::D20 => ("Consular", "force points 6, Heal, Force Push", ["medpac", "grenade"]),
        _ => ("Knight", "Agility", ["bacta", "detonator"]),
    };
    game.player(WAYNE, "Shamus", template, None);
    game.player(JAMES, "Paulus", template, None);
    game.npcs("Thug", Some("Stormtrooper"), 3);
    game.npcs("Dark Jedi", Some("Vengus"), 1);
    let sniper =
        NewNpc { kind: "Thug".to_owned(), name: some("Sniper"), hidden: true, ..NewNpc::default() };
    game.play(GM, Action::AddNpc(sniper));
    game.play(GM, set("Shamus, Paulus", stats));
    gear.into_iter().for_each(|item| drop(game.play(GM, give("Shamus, Vengus", item, 2))));
    game.guild
}

impl Fuzzer {
    pub(super) fn simple_action(&mut self) -> Action {
        let (who, other, item) = (self.pick(&CAST), self.pick(&CAST), self.pick(&ITEMS));
        let turn =
            TurnOptions { actor: Some(who.clone()), ready: self.rng.random(), actions: None };
        let id = self.game.campaign().cast().next().unwrap().id;
        match self.rng.random_range(0..20) {
            0..5 => {
                let floor = self.rng.random_ratio(1, 6).then(|| self.rng.random_range(0..30));
                let weapon = self.rng.random_ratio(1, 4).then_some(item);
                AttackOrder { target: other, weapon, floor, turn, ..AttackOrder::default() }.into()
            }
            5..8 => Action::SpendForce(Spending {
                power: Some(self.pick(&POWERS)),
                target: self.sometimes(&CAST),
                points: self.rng.random_ratio(1, 3).then(|| self.rng.random_range(0..9)),
                turn: TurnOptions { ready: false, ..turn },
                reason: None,
            }),
            8 => SimpleAction::Use { item, target: Some(other), turn }.into(),
            9 => Rolling::Declare(Declaration {
                action: self.pick(&["flee", "nothing", "stealth"]),
                turn,
                ..Declaration::default()
            })
            .into(),
            10 => set(&who, &self.pick(&STATS)),
            11 => SimpleAction::Pick(self.game.campaign().moment(id), self.rng.random_range(0..4))
                .into(),
            12 => SimpleAction::Choose { choices: "finish".to_owned(), who: Some(who) }.into(),
            13 => SimpleAction::FightOn(id, self.rng.random_range(0..2)).into(),
            14 => SimpleAction::Quiet { who: self.sometimes(&CAST), posts: None }.into(),
            15 => SimpleAction::Meal { who: self.sometimes(&CAST) }.into(),
            16 => SimpleAction::Promote { who }.into(),
            17 => Action::Give(Gift {
                to: other,
                item: Some(item),
                who: Some(who),
                ..Gift::default()
            }),
            18 => Rolling::Trade(TradeOrder {
                selling: self.rng.random(),
                item,
                who: Some(who),
                ..TradeOrder::default()
            })
            .into(),
            _ => Rolling::Opposed(Opposed {
                skill: self.pick(&["stealth", "force", "d20"]),
                against: other,
                actor: Some(who),
                ..Opposed::default()
            })
            .into(),
        }
    }
}

#[test]
fn random_fights_in_both_simple_games() {
    for system in [System::D20, System::Coldlancer] {
        let mut attacks = 0;
        fights(Theatre::Simple(system), 0..500, |played, _| {
            let is_attack = |told: &&Told| {
                matches!(told.event, Event::Simple(SimpleEvent::Struck(_) | SimpleEvent::Fought(_)))
            };
            attacks += played.told.iter().filter(is_attack).count();
        });
        assert!(attacks > 500, "too few attacks got through to test anything");
    }
}
