//! An adventure's shoot-outs and dogfights: each button declares the hero's round, and Auto the foes'.

use super::Tactic;
use super::world::{STAGE, World};
use crate::engine::action::{FightTerms, NewNpc, SharedAction};
use crate::engine::options::Options;
use crate::engine::state::{ENEMY, Mode};
use crate::engine::{Outcome, Refusal};
use crate::games::commands::{AttackOrder, GameAction, OrdersChange, Rolling};
use crate::games::d6::catalog::adventure::FightExtra;
use crate::games::d6::ships::{FireOrder, MoveOrder, NewShip, ShipAction, ShipWork};
use crate::games::d6::state::ReactOrder;
use crate::games::d6::{Character, Fight};
use crate::games::request::Action;
use crate::rules::d6::ship::Stance;
use crate::rules::d6::{Range, Role};

impl World<'_> {
    pub fn open_fight(&mut self, fight: &FightExtra) -> Outcome {
        let (kind, count) = (fight.foe.clone(), fight.count.map(i64::from));
        let range = Some(<&str>::from(fight.range.unwrap_or(Range::Short)).to_owned());
        let (role, react) = (Some(Role::Supporting), Some(ReactOrder::Never));
        let Some(own) = &fight.ship else {
            let is_lacking = |name: &String| self.hero().sheet.gear.get(name).is_none();
            if let Some(item) = fight.weapon.clone().filter(is_lacking) {
                self.arrange(GameAction::AddGear { item, count: None, who: None })?;
            }
            self.add_npcs(NewNpc {
                kind,
                count,
                options: Options::default().with_word("role", role).with_word("react", react),
                name: fight.name.clone(),
                stats: fight.stats.clone(),
                ..NewNpc::default()
            })?;
            let (mode, options) = (Some(Mode::Declared), Options::default().with("range", range));
            let terms = FightTerms { mode, options, ..FightTerms::default() };
            return self.arrange(SharedAction::StartFight(terms)).map(drop);
        };
        self.arrange(ShipAction::Add(NewShip {
            kind: own.clone(),
            name: Some(if *own == kind { "Your ship".to_owned() } else { self.name_for(own) }),
            pilot: Some(self.hero().name.clone()),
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
        if let Some(stats) = &fight.stats {
            let crews = self.campaign.unretired().filter(|one| !one.is_player());
            for who in crews.map(|one| one.name.clone()).collect::<Vec<_>>() {
                self.arrange(GameAction::SetStats { stats: stats.clone(), who: Some(who) })?;
            }
        }
        self.arrange(ShipAction::StartDogfight { ships: None, range }).map(drop)
    }

    /// Gives the section that comes next, if the round settles the fight.
    pub fn fight_round<'a>(
        &mut self,
        fight: &'a FightExtra,
        tactic: Tactic,
        fallen: &'a String,
    ) -> Result<Option<&'a String>, Refusal> {
        let reacts = matches!(tactic, Tactic::AttackAndReact | Tactic::Flee);
        let react = Some(if reacts { ReactOrder::Always } else { ReactOrder::Never });
        let orders = OrdersChange { react, ..OrdersChange::default() };
        self.arrange(GameAction::Orders { orders, actor: None })?;
        let target = self.foes().into_iter().next().unwrap_or_default();
        let shots = Some(if tactic == Tactic::AttackTwice { 2 } else { 1 });
        let attack: Action = match fight.ship {
            Some(_) => ShipWork::Fire(FireOrder { target, shots, ..FireOrder::default() }).into(),
            None => {
                let weapon = fight.weapon.clone();
                let order = AttackOrder { target, shots, weapon, ..AttackOrder::default() };
                Rolling::Attack(Box::new(order)).into()
            }
        };
        let flees = tactic == Tactic::Flee;
        let stance = if flees { Stance::Flee } else { Stance::Close };
        let steer = ShipAction::Move(MoveOrder { stance, push: flees, ..MoveOrder::default() });
        let plan = [
            fight.ship.is_some().then(|| steer.into()),
            (!flees).then_some(attack),
            Some(Rolling::Auto { from: None, finishes: false }.into()),
        ];
        // Whoever cannot do as told, such as fire a gun that is out, still lives through the round.
        plan.into_iter().flatten().for_each(|action| drop(self.arrange(action)));
        self.play(SharedAction::NextRound { from: None })?;
        if self.campaign.fight_in(STAGE).is_some_and(Fight::is_playing) {
            self.play(SharedAction::NextRound { from: None })?;
        }

        let own = self.campaign.ship_of(self.hero());
        let is_lost = !self.hero().sheet.condition.can_act()
            || fight.ship.is_some() && own.is_none_or(|ship| ship.craft.may_act().is_err());
        let has_fled = own.map_or(flees, |ship| ship.exit().is_some());
        Ok(match () {
            () if is_lost => Some(fight.lose.as_ref().unwrap_or(fallen)),
            () if has_fled => fight.flee.as_ref().or(Some(&fight.win)),
            () => self.foes().is_empty().then_some(&fight.win),
        })
    }

    /// The names of those still fighting.
    fn foes(&self) -> Vec<String> {
        let campaign = &self.campaign;
        let is_up = |one: &Character| one.side == ENEMY && one.sheet.condition.can_act();
        let afoot = campaign.unretired().filter(|one| is_up(one) && one.post.is_none());
        let ships = campaign.fleet().filter(|ship| {
            ship.is_in_action()
                && ship.craft.may_act().is_ok()
                && campaign.aboard(ship.id).any(is_up)
        });
        afoot.map(|one| &one.name).chain(ships.map(|ship| &ship.name)).cloned().collect()
    }
}
