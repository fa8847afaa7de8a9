//! An adventure's shoot-outs and dogfights: each button declares the hero's round, and Auto the foes'.

use super::Tactic;
use super::world::{STAGE, World};
use crate::engine::action::{FightTerms, NewNpc, SharedAction};
use crate::engine::options::Options;
use crate::engine::state::{ENEMY, Mode};
use crate::engine::{Outcome, Refusal};
use crate::games::commands::{AttackOrder, GameAction, OrdersChange, Rolling};
use crate::games::d6::catalog::adventure::Encounter;
use crate::games::d6::ships::{FireOrder, MoveOrder, NewShip, ShipAction, ShipWork};
use crate::games::d6::state::ReactOrder;
use crate::games::d6::{Character, Fight};
use crate::games::request::Action;
use crate::rules::d6::ship::Stance;
use crate::rules::d6::{Range, Role};

impl World<'_> {
    pub fn open_fight(&mut self, fight: &Encounter) -> Outcome {
        let (kind, count) = (fight.foe.clone(), fight.count.map(i64::from));
        let range = Some(<&str>::from(fight.range.unwrap_or(Range::Short)).to_owned());
        let (role, react) = (Some(Role::Supporting), Some(ReactOrder::Never));
        let Some(own) = &fight.ship else {
            self.add_npcs(NewNpc {
                kind,
                count,
                options: Options::default().with_word("role", role).with_word("react", react),
                name: fight.name.clone(),
                stats: fight.stats.clone(),
                ..NewNpc::default()
            })?;
            return self
                .arrange(SharedAction::StartFight(FightTerms {
                    mode: Some(Mode::Declared),
                    options: Options::default().with("range", range),
                    ..FightTerms::default()
                }))
                .map(drop);
        };
        let (pilot, name) =
            (Some(self.hero().name.clone()), Some(self.name_for(own)).filter(|_| *own != kind));
        self.arrange(ShipAction::Add(NewShip {
            kind: own.clone(),
            name: name.or(Some("Your ship".to_owned())),
            pilot,
            ..NewShip::default()
        }))?;
        self.arrange(ShipAction::Add(NewShip {
            name: Some(self.name_for(fight.name.as_ref().unwrap_or(&kind))),
            kind,
            count,
            role,
            react,
            ..NewShip::default()
        }))?;
        let crews: Vec<_> = self
            .campaign()
            .unretired()
            .filter(|one| !one.is_player())
            .map(|one| one.name.clone())
            .collect();
        for (stats, who) in fight
            .stats
            .iter()
            .flat_map(|stats| crews.iter().map(move |who| (stats.clone(), Some(who.clone()))))
        {
            self.arrange(GameAction::SetStats { stats, who })?;
        }
        self.arrange(ShipAction::StartDogfight { ships: None, range }).map(drop)
    }

    /// Gives the section that comes next, if the round settles the fight.
    pub fn fight_round<'a>(
        &mut self,
        fight: &'a Encounter,
        tactic: Tactic,
        fallen: &'a String,
    ) -> Result<Option<&'a String>, Refusal> {
        let reacts = matches!(tactic, Tactic::AttackAndReact | Tactic::Flee);
        let react = Some(if reacts { ReactOrder::Always } else { ReactOrder::Never });
        self.arrange(GameAction::Orders {
            orders: OrdersChange { react, ..OrdersChange::default() },
            actor: None,
        })?;
        let (target, shots) = (
            self.foes().into_iter().next().unwrap_or_default(),
            Some(if tactic == Tactic::AttackTwice { 2 } else { 1 }),
        );
        let stance = if tactic == Tactic::Flee { Stance::Flee } else { Stance::Close };
        let steer = ShipAction::Move(MoveOrder {
            stance,
            push: tactic == Tactic::Flee,
            ..MoveOrder::default()
        });
        let plan: Vec<Action> = match (&fight.ship, tactic) {
            (Some(_), Tactic::Flee) => vec![steer.into()],
            (Some(_), _) => vec![
                steer.into(),
                ShipWork::Fire(FireOrder { target, shots, ..FireOrder::default() }).into(),
            ],
            (None, Tactic::Flee) => Vec::new(),
            (None, _) => vec![Action::from(Rolling::Attack(Box::new(AttackOrder {
                target,
                shots,
                ..AttackOrder::default()
            })))],
        };
        // Whoever cannot do as told, such as fire a gun that is out, still lives through the round.
        plan.into_iter()
            .chain([Action::from(Rolling::Auto { from: None })])
            .for_each(|action| drop(self.arrange(action)));
        self.play(SharedAction::NextRound { from: None })?;
        if self.campaign().fight_in(STAGE).is_some_and(Fight::is_playing) {
            self.play(SharedAction::NextRound { from: None })?;
        }

        let own = self.campaign().ship_of(self.hero());
        let is_lost = !self.hero().sheet.condition.can_act()
            || fight.ship.is_some() && own.is_none_or(|ship| ship.craft.may_act().is_err());
        let has_fled = own.map_or(tactic == Tactic::Flee, |ship| ship.exit().is_some());
        Ok(match () {
            () if is_lost => Some(fight.lose.as_ref().unwrap_or(fallen)),
            () if has_fled => fight.flee.as_ref().or(Some(&fight.win)),
            () => self.foes().is_empty().then_some(&fight.win),
        })
    }

    /// The names of those still fighting.
    fn foes(&self) -> Vec<String> {
        let campaign = self.campaign();
        let is_up = |one: &Character| one.side == ENEMY && one.sheet.condition.can_act();
        let afoot = campaign
            .unretired()
            .filter(|one| is_up(one) && one.post.is_none())
            .map(|one| one.name.clone());
        let ships = campaign.fleet().filter(|ship| {
            ship.is_in_action()
                && ship.craft.may_act().is_ok()
                && campaign.aboard(ship.id).any(is_up)
        });
        afoot.chain(ships.map(|ship| ship.name.clone())).collect()
    }
}
