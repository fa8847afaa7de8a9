//! `/odds`. An order is read as play would read it, on a scratch table, and then counted instead of rolled.

mod attacks;

use std::sync::Arc;

use strum::IntoEnumIterator;

use super::figures;
use crate::{
    game::{
        Check, Refusal, Seat, Supposed,
        limits::{ACTIONS, within},
        state::*,
        table::Table,
    },
    rules::{
        d6::{
            DifficultyLevel, Role, Sheet, WoundLevel,
            ship::{Craft, DamageLevel},
        },
        dice::{DieCode, Difficulty, Expression, Handful, NoDice, Odds, Pool},
    },
};

/// What a player's odds take for an NPC's attributes, and for the hull of the GM's ship.
const AVERAGE: DieCode = DieCode::dice(2);
const AVERAGE_HULL: DieCode = DieCode::dice(3);

/// What can come of a roll, as things stand and then with a Force Point.
#[derive(Debug)]
pub struct Forecast {
    pub plain: Prospect,
    pub trusting: Option<Prospect>,
    pub wild_die: bool,
}

#[derive(Debug)]
pub enum Prospect {
    Roll {
        dice: Result<Pool, Handful>,
        mean: f64,
        /// The chance to reach each, the one asked for first.
        goals: Vec<(Difficulty, f64)>,
        is_asked: bool,
    },
    Attack(Box<Shot>),
}

#[derive(Debug)]
pub struct Shot {
    pub who: String,
    pub target: String,
    pub weapon: String,
    /// How many attacks the order makes. This is the first.
    pub of: usize,
    pub pool: Pool,
    pub difficulty: Difficulty,
    /// The rolls that the target makes before a hit.
    pub reactions: Vec<Pool>,
    pub damage: Pool,
    pub resistance: Pool,
    /// Whether stand-ins take the place of the target's secret figures.
    pub is_guess: bool,
    pub fates: Vec<(Fate, f64)>,
}

/// How an attack leaves its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    Missed,
    Unharmed,
    Stunned,
    KnockedOut,
    Wounded(WoundLevel),
    Held,
    Ionized,
    Damaged(DamageLevel),
}

impl Seat<'_> {
    pub fn odds_of_roll(self, check: &Check) -> Result<Forecast, Refusal> {
        self.forecast(|table| table.foresee_roll(check))
    }

    pub fn odds_of_attack(self, supposed: &Supposed) -> Result<Forecast, Refusal> {
        self.forecast(|table| table.foresee_attack(supposed))
    }

    /// `foresee` also names the character whose Force Point would count.
    fn forecast(
        self,
        foresee: impl Fn(&mut Table) -> Result<(Prospect, Option<CharacterId>), Refusal>,
    ) -> Result<Forecast, Refusal> {
        let mut campaign = self.as_known();
        let on = |campaign: &Campaign| {
            foresee(&mut Table::new(Seat { campaign, ..self }, Time(0), &mut NoDice, Vec::new()))
        };
        let (plain, actor) = on(&campaign)?;
        let may_trust = actor.and_then(|id| campaign.characters.get_mut(&id)).is_some_and(|one| {
            let sheet = &mut Arc::make_mut(one).sheet;
            sheet.d6_mut().force_points = sheet.d6().force_points.max(1);
            sheet.d6_mut().spend_force_point(None).is_ok()
        });
        let trusting = may_trust.then(|| on(&campaign)).transpose()?.map(|(prospect, _)| prospect);
        Ok(Forecast { plain, trusting, wild_die: campaign.settings.wild_die })
    }

    fn knows(self, one: &Character) -> bool {
        self.is_gm()
            || one.is_player()
            || one.is_stock_crew()
                && self.campaign.ship_of(one).is_some_and(|ship| self.may_read(ship))
    }

    /// The campaign with every figure that the caller may not know replaced, so that none can leak.
    fn as_known(self) -> Campaign {
        let mut campaign = self.campaign.clone();
        for one in
            campaign.characters.values_mut().filter(|one| !self.knows(one)).map(Arc::make_mut)
        {
            let mut sheet = Sheet::uniform(AVERAGE);
            (sheet.condition, sheet.turn, sheet.is_droid) =
                (one.sheet.d6().condition, one.sheet.d6().turn.clone(), one.sheet.d6().is_droid);
            sheet.scale = one.sheet.d6().scale;
            (one.sheet, one.role, one.plan) = (sheet.into(), Role::Main, Plan::default());
            one.orders = Orders { react: Some(ReactOrder::Never), ..Orders::default() };
        }
        for ship in
            campaign.ships.values_mut().filter(|ship| !self.may_read(ship)).map(Arc::make_mut)
        {
            let Craft { scale, drive, state, .. } = ship.craft.clone();
            (ship.craft, ship.role) =
                (Craft { scale, drive, state, hull: AVERAGE_HULL, ..Craft::bare() }, Role::Main);
        }
        campaign
    }
}

impl Table<'_> {
    fn odds(&self, pool: &Pool) -> Odds {
        Odds::of(pool.code(), self.campaign.settings.wild_die)
    }

    /// A pool of less than a die always fails.
    fn chance_to_reach(&self, pool: &Pool, goal: &Odds) -> f64 {
        if pool.code().can_be_rolled() { self.odds(pool).reaches(goal) } else { 0.0 }
    }

    fn foresee_roll(&self, check: &Check) -> Result<(Prospect, Option<CharacterId>), Refusal> {
        let asked = figures::difficulty(check.difficulty.as_deref())?;
        let modifier = figures::modifier(check.modifier.as_deref())?;
        let actions = within("actions", check.actions, ACTIONS)?;
        let (dice, actor) = match check.dice.parse()? {
            Expression::Named { name, bonus } => {
                let id = self.seat().one_controlled(check.actor.as_deref())?.id;
                let pool = self.sheet(id).pool(&self.skill_of(id, &name)?, actions);
                (Ok(pool.plus(bonus + modifier, "modifier")), Some(id))
            }
            Expression::Code(code) => (Ok(super::checks::bare_pool(code, actions, modifier)), None),
            Expression::Ordinary(_) if modifier.dice != 0 || actions.is_some() => {
                let option = if actions.is_some() { "actions" } else { "modifier" };
                return Err(Refusal::Inapplicable { option, to: "ordinary dice".to_owned() });
            }
            Expression::Ordinary(handful) => {
                (Err(Handful { bonus: handful.bonus + modifier.pips, ..handful }), None)
            }
        };
        let odds = dice.as_ref().map_or_else(Odds::of_handful, |pool| self.odds(pool));
        let is_rolled = dice.as_ref().ok().is_none_or(|pool| pool.code().can_be_rolled());
        let usual = if dice.is_ok() {
            ladder()
        } else {
            odds.spread().into_iter().map(|total| Difficulty::new(total, "")).collect()
        };
        let others = usual
            .into_iter()
            .filter(|goal| asked.as_ref().is_none_or(|asked| asked.total() != goal.total()));
        let goals = asked.clone().into_iter().chain(others).map(|goal| {
            let chance = odds.chance(|total| is_rolled && total >= goal.total());
            (goal, chance)
        });
        Ok((
            Prospect::Roll {
                goals: goals.collect(),
                mean: odds.mean(),
                dice,
                is_asked: asked.is_some(),
            },
            actor,
        ))
    }
}

fn ladder() -> Vec<Difficulty> {
    let levels = DifficultyLevel::iter().filter(|&level| level != DifficultyLevel::Heroic);
    levels.map(|level| Difficulty::new(level as i32, <&str>::from(level))).collect()
}
