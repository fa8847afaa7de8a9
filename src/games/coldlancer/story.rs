//! What the GM marks between fights: quiet posts, mealtimes and new ranks.

use std::ops::RangeInclusive;

use super::Tx;
use super::event::ColdlancerEvent;
use super::refusal::ColdlancerRefusal;
use crate::engine::limits::within;
use crate::engine::view::ids;
use crate::engine::{Outcome, Refusal};
use crate::games::hit_points::{HitPointsRefusal, guide, health};
use crate::ids::CharacterId;
use crate::rules::coldlancer::{HUNGER, Rank};
use crate::rules::hit_points::Purpose;

const POSTS: RangeInclusive<i32> = 1..=100;

/// Those who are fighting or fully rested are passed over, so long as someone recovers.
pub fn quiet_posts(tx: &mut Tx, who: Option<&str>, posts: Option<i64>) -> Outcome {
    let posts = within("posts", posts, POSTS)?.unwrap_or(1);
    let outcomes: Vec<_> = party(tx, who)?.into_iter().map(|id| recover(tx, id, posts)).collect();
    outcomes.into_iter().reduce(Result::or).unwrap_or(Ok(()))
}

pub fn quiet_post(tx: &mut Tx, id: CharacterId, points: i32) -> Outcome {
    tx.view().require_gm()?;
    let hero = tx.campaign.character(id);
    hero.filter(|one| one.sheet.vitals.force.now == points).ok_or(Refusal::Stale)?;
    recover(tx, id, 1)
}

fn recover(tx: &mut Tx, id: CharacterId, posts: i32) -> Outcome {
    let one = tx.character(id);
    health::require_up(tx, id)?;
    if tx.campaign.is_fighting(one) {
        return Err(HitPointsRefusal::InFight(one.name.clone()).into());
    } else if one.sheet.vitals.force.is_full() {
        return Err(ColdlancerRefusal::Rested(one.name.clone()).into());
    }
    let gained = tx.vitals_mut(id).force.gain(posts);
    let (who, force) = (tx.name(id), tx.vitals(id).force);
    let recovered = ColdlancerEvent::Recovered { hero: id, who, gained, force };
    tx.tell_to(tx.readers(id), recovered);
    Ok(())
}

pub fn meal(tx: &mut Tx, who: Option<&str>) -> Outcome {
    for id in party(tx, who)? {
        health::require_up(tx, id)?;
        let vitals = tx.vitals_mut(id);
        let meal = vitals.kit.items().iter().find(|item| item.purpose == Purpose::Meal).cloned();
        let event = match meal {
            Some(meal) => {
                vitals.kit.remove(&meal.name, 1);
                ColdlancerEvent::Ate { who: tx.name(id), left: meal.count - 1 }
            }
            None => {
                vitals.health.lose(HUNGER);
                ColdlancerEvent::Starved(health::standing(tx, id))
            }
        };
        tx.tell_about(&[id], event);
    }
    Ok(())
}

pub fn promote(tx: &mut Tx, who: &str) -> Outcome {
    for id in party(tx, Some(who))? {
        health::require_up(tx, id)?;
        let higher = tx.sheet(id).rank.and_then(Rank::next);
        let rank = higher.ok_or(ColdlancerRefusal::NoHigherRank(tx.name(id)))?;
        tx.sheet_mut(id).set_rank(rank);
        guide::keep_up_with_sheet(tx, id);
        let promoted = ColdlancerEvent::Promoted(tx.campaign.characters[&id].clone());
        tx.tell_to(tx.readers(id), promoted);
    }
    Ok(())
}

/// Those whom a GM names, or else every hero.
fn party(tx: &Tx, who: Option<&str>) -> Result<Vec<CharacterId>, Refusal> {
    tx.view().require_gm()?;
    let party = match who {
        Some(text) => tx.view().rewarded(text)?,
        None => tx.campaign.heroes().collect(),
    };
    if party.is_empty() { Err(ColdlancerRefusal::NoHeroes.into()) } else { Ok(ids(party)) }
}
