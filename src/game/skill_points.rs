//! A Skill Point after the result, which plays the action again with the same luck and one more die.

use serde::{Deserialize, Serialize};

use super::{Caller, Offer, Recalled, Refusal, Rolling, Seat, state::*};
use crate::rules::dice::Record;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Retry {
    pub action: Rolling,
    pub caller: Caller,
    pub channel: ChannelId,
    pub origin: EntryId,
    /// Back to before the first playing, however many there have been.
    pub images: Vec<Image>,
    /// The stamp that the action left on everything it touched or named.
    pub stamps: Vec<(Key, Option<EntryId>)>,
    pub records: Vec<Record>,
    pub boosts: Vec<Offer>,
    pub offers: Vec<Offer>,
    /// The rolls were shown only to the caller, though the channel may have heard the outcome.
    #[serde(default)]
    pub is_secret: bool,
}

/// Why a roll cannot take a Skill Point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Unimprovable {
    NoPoints,
    /// A Force Point, or a call on the dark side.
    Force,
    MostSpent,
    Succeeded,
    /// By this much.
    TooShort(i32),
    /// It was one of many, in a round or a volley.
    AmongOthers,
}

/// The action to play again and the roll to improve: the chosen offer, or else the caller's first.
pub fn accept<'a>(
    seat: Seat,
    recalled: Option<&'a Recalled>,
    chosen: Option<usize>,
) -> Result<(&'a Retry, Offer), Refusal> {
    let change = recalled.map(|recalled| &recalled.change);
    let retry = change.and_then(|change| change.retry.as_ref());
    let is_open =
        |retry: &&Retry| !retry.is_secret || seat.is_gm() || retry.caller.user == seat.caller.user;
    let Some(retry) = retry.filter(is_open) else {
        return Err(if chosen.is_some() { Refusal::Stale } else { why_not(seat, recalled) });
    };
    let roller = |offer: &Offer| seat.visible().find(|one| one.id == offer.who);
    let offer = match chosen {
        Some(index) => retry.offers.get(index),
        None => {
            let own =
                retry.offers.iter().find(|offer| roller(offer).is_some_and(|one| seat.owns(one)));
            let offer = own.or(retry.offers.first().filter(|_| seat.is_gm()));
            Some(offer.ok_or_else(|| why_not(seat, recalled))?)
        }
    };
    if retry.stamps.iter().any(|&(key, stamp)| seat.campaign.stamp(key) != stamp) {
        return Err(Refusal::ChangedSinceRoll);
    }
    let (offer, roller) =
        offer.and_then(|offer| Some((offer, roller(offer)?))).ok_or(Refusal::Stale)?;
    seat.require_control(roller).map(|()| (retry, offer.clone()))
}

fn why_not(seat: Seat, recalled: Option<&Recalled>) -> Refusal {
    let reasons = recalled.into_iter().flat_map(|recalled| &recalled.change.unimprovable);
    let reasons = reasons.filter_map(|&(id, why)| Some((seat.campaign.character(id)?, why)));
    let reason =
        reasons.filter(|(one, _)| seat.controls(one)).min_by_key(|(one, _)| !seat.owns(one));
    // No roll is kept of someone who has no points.
    let pointless = seat.active().ok().filter(|one| one.sheet.d6().skill_points == 0);
    match reason.or(pointless.map(|one| (one, Unimprovable::NoPoints))) {
        Some((one, why)) => Refusal::Unimprovable(one.name.clone(), why),
        None => Refusal::NothingToImprove,
    }
}
