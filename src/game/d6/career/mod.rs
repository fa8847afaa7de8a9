//! A character's life between fights: the end of an adventure, advancement, money and upgrades.

mod action;
mod advancement;
mod adventure;
mod event;
mod money;
mod trade;
mod upgrades;

pub use action::*;
pub use event::*;

use crate::{
    catalog::notation::MOST_CREDITS,
    game::{
        Event, Refusal,
        state::*,
        table::{Outcome, Table},
    },
};

impl Table<'_> {
    pub fn perform_for_a_career(&mut self, action: &CareerAction) -> Outcome {
        match action {
            CareerAction::Award { skill_points, who } => self.award(*skill_points, who.as_deref()),
            CareerAction::EndAdventure { skill_points, confirmed } => {
                self.end_adventure(*skill_points, *confirmed)
            }
            CareerAction::Judge { verdict, point, who } => {
                self.judge_point(*verdict, *point, who.as_deref())
            }
            CareerAction::Improve(order) => self.improve_skill(order),

            CareerAction::Debt { creditor, borrow, repay, who } => {
                self.settle_debt(creditor, *borrow, *repay, who.as_deref())
            }
        }
    }

    /// Takes up a proposal: the one that a button names, or else the character's own.
    pub fn agree(&mut self, id: Option<QuestionId>, who: Option<&str>) -> Outcome {
        let has_it = |one: &&Character| {
            one.proposal.as_ref().is_some_and(|proposal| Some(proposal.id) == id)
        };
        let character = match id {
            Some(_) => self.seat().visible().find(has_it).ok_or(Refusal::Stale)?,
            None => self.seat().one_controlled(who)?,
        };
        self.seat().require_control(character)?;
        let (actor, name) = (character.id, character.name.clone());
        let proposal = self.character_mut(actor).proposal.take().map(|proposal| proposal.what);
        match proposal {
            Some(Proposed::Deal(deal)) => self.close_deal(actor, deal, Notes::default()),
            Some(Proposed::Power(order)) if id.is_some() => self.use_power(&order),
            _ => Err(CareerRefusal::NoOffer(name).into()),
        }
    }

    pub fn tell_of_career(&mut self, id: CharacterId, event: CareerEvent) {
        self.tell_to(self.readers(id), Event::Career(event));
    }

    /// Nobody spends what they do not have.
    fn pay(
        &mut self,
        id: CharacterId,
        skill_points: u32,
        credits: i64,
    ) -> Result<Bill, CareerRefusal> {
        let (who, sheet) = (self.name(id), self.sheet_mut(id));
        if sheet.skill_points < skill_points {
            return Err(CareerRefusal::FewSkillPoints {
                who,
                cost: skill_points,
                held: sheet.skill_points,
            });
        } else if credits > 0 && sheet.credits < credits {
            return Err(CareerRefusal::FewCredits { who, cost: credits, held: sheet.credits });
        } else if sheet.credits - credits > MOST_CREDITS {
            return Err(CareerRefusal::TooRich(who));
        }
        sheet.skill_points -= skill_points;
        sheet.credits -= credits;
        Ok(Bill {
            skill_points,
            credits,
            skill_points_left: sheet.skill_points,
            credits_left: sheet.credits,
        })
    }
}
