//! Random fights, with restarts, undos and deadlines, held to what must always be true.

mod force;
mod ships;
mod simple;

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use strum::IntoEnumIterator;

use super::*;
use crate::game::{
    Supposed,
    d6::{
        fight::inquiry,
        odds::{Forecast, Prospect},
    },
    transfer::{Archive, Import},
};

const CAST: [&str; 7] =
    ["Shamus", "Paulus", "Vengus", "Sniper", "Stormtrooper", "Stormtrooper 1", "Stormtrooper 2"];
const WEAPONS: [&str; 5] = ["fists", "grenade", "lightsaber", "musket", "club"];
const DECLARATIONS: [&str; 13] = [
    "walk", "run", "sprint", "crawl", "prone", "stand", "aim", "draw", "reload", "nothing",
    "stamina", "swimming", "search",
];
const ACTIONS_A_FIGHT: usize = 30;

#[derive(Clone, Copy, PartialEq)]
pub enum Theatre {
    Ground,
    /// The same, with its two Jedi busy.
    Force,
    /// The same cast, most of them aboard ships and vehicles.
    Ships,
    /// The same names in another game, which must also refuse what is the D6 game’s alone.
    Simple(System),
}

struct Fuzzer {
    theatre: Theatre,
    game: Game,
    rng: StdRng,
    /// The documents before each change that can still be undone.
    past: Vec<Campaign>,
}

/// Plays one fight for each seed, and shows `watch` every action that was played.
pub fn fights(
    theatre: Theatre,
    seeds: std::ops::Range<u64>,
    mut watch: impl FnMut(&Played, &Request),
) {
    let table = set_table(theatre);
    for seed in seeds {
        let game = Game { guild: table.clone(), ..Game::empty(seed) };
        let mut fuzzer =
            Fuzzer { theatre, game, rng: StdRng::seed_from_u64(seed), past: Vec::new() };
        fuzzer.open();
        (0..ACTIONS_A_FIGHT).for_each(|_| fuzzer.step(seed, &mut watch));
        fuzzer.check_it_can_go_on(seed);
    }
}

fn set_table(theatre: Theatre) -> Guild {
    if let Theatre::Simple(system) = theatre {
        return simple::set_table(system);
    }
    let mut game = Game::new(0);
    game.player(JAMES, "Paulus", "Failed Jedi", None);
    game.npcs("Failed Jedi", Some("Vengus"), 1);
    game.play(
        GM,
        Action::AddNpc(NewNpc {
            kind: "Thug".to_owned(),
            name: some("Sniper"),
            hidden: true,
            ..NewNpc::default()
        }),
    );
    game.play(GM, set("Paulus, Vengus", "lightsaber 6D, sense 4D, skill points 3"));
    game.play(GM, set("Shamus", "skill points 3"));
    for item in ["grenade", "medpac", "musket", "club"] {
        game.play(GM, give("Shamus, Stormtrooper 1", item, 2));
    }
    match theatre {
        Theatre::Ground | Theatre::Simple(_) => {}
        Theatre::Force => drop(
            game.play(GM, set("Paulus, Vengus", "control 7D, sense 6D, alter 6D, force points 3")),
        ),
        Theatre::Ships => ships::add_fleet(&mut game),
    }
    game.guild
}

impl Fuzzer {
    fn open(&mut self) {
        let change = SettingsChange {
            pace: Some(self.any()),
            npc_dice: Some(self.any()),
            wild_die: Some(self.rng.random()),
            ammunition: Some(self.rng.random()),
            duels: Some(self.rng.random()),
            components: Some(self.rng.random()),
            learned_powers: Some(self.rng.random_ratio(1, 4)),
            ..SettingsChange::default()
        };
        let change = match self.theatre {
            Theatre::Simple(_) => SettingsChange {
                pace: change.pace,
                npc_dice: change.npc_dice,
                ..SettingsChange::default()
            },
            _ => change,
        };
        self.game.play(GM, Action::Configure(change));
        let terms = FightTerms { surprise: self.sometimes(&CAST), ..FightTerms::default() };
        let start = match self.theatre {
            Theatre::Ground | Theatre::Force => Action::StartFight(terms),
            Theatre::Ships => self.opening(),
            Theatre::Simple(_) => Action::StartFight(FightTerms::default()),
        };
        self.game.play(GM, start);
        self.game.changes.clear();
    }

    fn step(&mut self, seed: u64, watch: &mut impl FnMut(&Played, &Request)) {
        if self.rng.random_ratio(1, 15) {
            self.restart(seed);
        }
        let user = *[GM, GM, GM, GM, WAYNE, JAMES].choose(&mut self.rng).unwrap();
        let is_special = self.game.awaited().is_empty() && self.rng.random_ratio(2, 3);
        let action = match self.theatre {
            Theatre::Ships if is_special => self.ship_action(),
            Theatre::Force if is_special => self.force_action(),
            Theatre::Simple(_) if is_special => self.simple_action(),
            _ => self.action(),
        };
        let is_d6 = self.game.campaign().system() == System::D6;
        if let Action::Rolling(Rolling::Attack(order)) = &action
            && is_d6
            && seed.is_multiple_of(4)
        {
            let (request, supposed) = (
                request(user, self.game.now),
                Supposed { order: *order.clone(), ..Supposed::default() },
            );
            if let Ok(Forecast { plain: Prospect::Attack(shot), .. }) =
                Seat::at(&self.game.guild, &request).unwrap().odds_of_attack(&supposed)
            {
                assert!(
                    (shot.fates.iter().map(|fate| fate.1).sum::<f64>() - 1.0).abs() < 1e-9,
                    "seed {seed}"
                );
            }
        }
        let before = self.game.documents();
        let Ok(played) = self.game.attempt(user, action.clone()) else { return };
        watch(&played, &request(user, self.game.now));
        let context = || format!("seed {seed}, after {action:?}");
        if played.undone.is_some() {
            assert_eq!(Some(self.game.documents()), self.past.pop(), "{}", context());
        } else {
            for (id, now) in self.game.campaign().characters.iter().filter(|_| is_d6) {
                let points =
                    |one: &Character| [one.sheet.d6().force_points, one.sheet.d6().skill_points];
                let Some(was) = before
                    .character(*id)
                    .filter(|_| !matches!(action, Action::SkillPoint { .. } | Action::Career(_)))
                else {
                    continue;
                };
                assert!(
                    points(now).iter().zip(points(was)).all(|(now, was)| *now <= was),
                    "{}",
                    context()
                );
            }
            self.past
                .extend(played.change.filter(|change| !change.images.is_empty()).map(|_| before));
        }
        assert_eq!(flaw(self.game.campaign()), None, "{}", context());
    }

    /// Everything goes through the form in which it is stored.
    fn restart(&mut self, seed: u64) {
        fn stored<T: serde::Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
            serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
        }
        let old = self.game.campaign();
        let mut new = Campaign {
            last_entry: old.last_entry,
            timers: stored(&old.timers),
            attendance: old.attendance.clone(),
            ..Campaign::new(old.id)
        };
        old.stamps.keys().for_each(|&key| new.put(stored(&old.get(key).unwrap())));
        assert_eq!(&new, old, "seed {seed}");
        if let Some((_, change)) = self.game.changes.last_mut() {
            *change = stored(change);
        }
        if seed.is_multiple_of(10) {
            let file = serde_json::to_string(&Archive::of_campaign(&new)).unwrap();
            assert_eq!(
                Import::Campaign.read(&file, None, &new.library()).err(),
                None,
                "seed {seed}"
            );
        }
        self.game.guild.campaigns.insert(new.id, new.into());
    }

    /// Once to answer what is open and play the round, and once to answer what that asks.
    fn check_it_can_go_on(&mut self, seed: u64) {
        let Some(&Fight { round, .. }) = self.game.campaign().fight_in(HERE) else { return };
        let mut has_moved_on = || {
            self.game.play(GM, NEXT);
            self.game.campaign().fight_in(HERE).is_none_or(|fight| fight.round > round)
        };
        assert!(has_moved_on() || has_moved_on(), "seed {seed}");
    }

    fn action(&mut self) -> Action {
        let (actor, other) = (self.pick(&CAST), self.pick(&CAST));
        let turn = TurnOptions {
            actor: some(&actor),
            ready: self.rng.random(),
            actions: self.rng.random_ratio(1, 5).then_some(2),
        };
        let fight = self.game.campaign().fight_in(HERE).map(|fight| fight.id);
        let is_asked = !self.game.awaited().is_empty();
        match self.rng.random_range(0..if is_asked { 60 } else { 40 }) {
            0..10 => {
                let weapon = self.sometimes(&WEAPONS);
                let blast = weapon
                    .as_ref()
                    .filter(|weapon| *weapon == "grenade")
                    .map(|_| format!("{} 5m", self.pick(&CAST)));
                let shots = self.rng.random_ratio(1, 4).then_some(2);
                AttackOrder { target: other, weapon, blast, shots, turn, ..AttackOrder::default() }
                    .into()
            }
            10..14 => {
                let action = self.pick(&DECLARATIONS);
                let difficulty =
                    some("10").filter(|_| ["stamina", "swimming"].contains(&action.as_str()));
                Rolling::Declare(Declaration { action, difficulty, turn, ..Declaration::default() })
                    .into()
            }
            14 => Rolling::Medpac { aid: Aid { who: other, turn }, modifier: None }.into(),
            15 => Rolling::Rescue { aid: Aid { who: other, turn }, difficulty: None }.into(),
            16 | 17 => Rolling::Auto { from: None }.into(),
            18 => Action::Ready(Whose::Named(turn.actor)),
            19 => Action::Clear(Whose::Named(turn.actor)),
            20..23 => NEXT,
            23..26 => UNDO,
            26 | 27 => SKILL_POINT,
            28 => Action::SpendForce(Spending {
                turn: TurnOptions { ready: false, ..turn },
                ..Spending::default()
            }),
            29 => {
                let skill_points = Some(self.rng.random_range(0..=2));
                let orders = OrdersChange {
                    react: Some(self.any()),
                    force: Some(self.any()),
                    skill_points,
                    remind: None,
                };
                Action::Orders { orders, actor: turn.actor }
            }
            30 => wound(&other, self.any()),
            31 => Rolling::Damage {
                who: other,
                dice: self.pick(&["3D", "fall 20m"]),
                stun: self.rng.random(),
            }
            .into(),
            32 => [Action::RemoveNpc { who: other }, Action::Leave { who: turn.actor }]
                [usize::from(self.rng.random::<bool>())]
            .clone(),
            33 => Action::DropGear { item: self.pick(&WEAPONS), count: None, who: turn.actor },
            34 => Action::Plead,
            35 => Rolling::Allow { plea: None }.into(),
            36 | 37 => {
                self.game.now.0 += 25 * 60 * 60;
                Action::Tick(fight.unwrap_or(FightId(0)))
            }
            38 | 39 => {
                let rare = [
                    Action::EndFight,
                    Action::Pause,
                    Action::SetFight {
                        range: self.sometimes(&["2m", "long"]),
                        mode: Some(self.any()),
                    },
                    Action::Bacta { who: some(&other) },
                    Action::Rest { who: some(&other) },
                    Action::PassDays { days: None },
                    Action::Retire { who: turn.actor },
                    Action::Keep(Which::LastChange),
                ];
                rare.choose(&mut self.rng).unwrap().clone()
            }
            _ => answer(self.any()).into(),
        }
    }

    fn any<T: IntoEnumIterator + Copy>(&mut self) -> T {
        *T::iter().collect::<Vec<_>>().choose(&mut self.rng).unwrap()
    }

    fn pick(&mut self, words: &[&str]) -> String {
        words.choose(&mut self.rng).unwrap().to_string()
    }

    fn sometimes(&mut self, words: &[&str]) -> Option<String> {
        self.rng.random::<bool>().then(|| self.pick(words))
    }
}

fn flaw(campaign: &Campaign) -> Option<&'static str> {
    let waits_on_a_combatant = |fight: &Fight, sequence: &Sequence| {
        let is_here = |ask: &Ask| {
            campaign.combatants(fight.id).any(|one| one.id == ask.who) && ask.choices.len() > 1
        };
        sequence.question.as_ref().is_some_and(|asked| {
            let shown = inquiry(campaign, sequence, asked).dilemmas.len();
            !asked.asks.is_empty() && asked.asks.iter().all(is_here) && shown == asked.asks.len()
        })
    };
    let fights = || campaign.fights.values();
    let d6_sheets =
        || campaign.cast().filter(|_| campaign.system() == System::D6).map(|one| one.sheet.d6());
    let is_timed = |fight: &Fight| {
        campaign.settings.period().is_none() || campaign.timers.contains_key(&fight.id)
    };
    let flaws = [
        (campaign.contradiction().is_some(), "the documents contradict each other"),
        (
            fights()
                .any(|fight| fight.sequences.iter().any(|one| !waits_on_a_combatant(fight, one))),
            "a sequence waits for nobody",
        ),
        (
            fights().any(|fight| !fight.sequences.is_empty() && !is_timed(fight)),
            "a question has no deadline",
        ),
        (
            campaign.timers.keys().any(|id| !campaign.fights.contains_key(id)),
            "a timer has outlived its fight",
        ),
        (
            campaign.cast().any(|one| one.fight.is_none() && !one.plan.is_blank()),
            "a plan has outlived its fight",
        ),
        (
            d6_sheets().any(|sheet| sheet.trusts_the_force() && sheet.turn.spent_skill_point),
            "both kinds of point share a round",
        ),
        (
            d6_sheets().flat_map(|sheet| sheet.gear.items()).any(|item| item.count == 0),
            "an item counts nought",
        ),
    ];
    flaws
        .into_iter()
        .find_map(|(found, flaw)| found.then_some(flaw))
        .or_else(|| ships::flaw(campaign))
}

// In two halves, so that they run side by side.
#[test]
fn a_thousand_random_fights() {
    let mut strikes = 0;
    fights(Theatre::Ground, 0..1000, |played, _| strikes += played.strikes().len());
    assert!(strikes > 1000, "too few attacks got through to test anything");
}

#[test]
fn a_thousand_more() {
    let mut undos = 0;
    fights(Theatre::Ground, 1000..2000, |played, _| undos += usize::from(played.undone.is_some()));
    assert!(undos > 500, "too few undos got through to test anything");
}
