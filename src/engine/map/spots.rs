//! Reads a place: a square, metres, or the name of a mark or of someone on the map.

use itertools::{Itertools, chain};

use super::MapRefusal;
use crate::engine::game::GameSheet;
use crate::engine::state::{Mark, Spot};
use crate::engine::{Game, Refusal, View, map, naming};
use crate::rules::map::{BadPoint, Point};
use crate::text::names::{self, Miss};

/// On this channel's map. Of a group it is the one nearest to `from`.
pub fn read<G: Game>(
    view: View<G>,
    text: &str,
    from: Option<Point>,
) -> Result<(Spot, Point), Refusal> {
    let placed =
        map::placed(view.campaign, view.channel).filter(|(one, _)| view.is_gm() || !one.hidden);
    let placed = placed.sorted_by_key(|&(one, at)| {
        (one.hidden, !one.sheet.can_act(), from.map(|from| from.distance(at) as u32))
    });
    let placed = placed.collect_vec();
    let people = placed.iter().flat_map(|&(one, at)| {
        let group = one.group.iter().map(|group| group.name.as_str());
        chain!(group, [one.name.as_str()]).map(move |name| (name, (Spot::Character(one.id), at)))
    });
    let people = people.unique_by(|(name, _)| *name).collect_vec();
    let marks = map::marks_in(view.campaign, view.channel);
    let is_known = names::exact(text, chain!(of_marks(marks), people.clone())).is_some();
    // `R2` is a square only if it is nobody's name.
    if !is_known && naming::is_exact(text, view.visible()) {
        return Err(MapRefusal::Unplaced(text.trim().to_owned()).into());
    }
    among(text, chain!(of_marks(marks), people)).map_err(|refusal| match view.one(text) {
        Ok(one) if refusal.miss().is_none() => MapRefusal::Unplaced(one.name.clone()).into(),
        _ => refusal,
    })
}

pub fn of_marks(marks: &[Mark]) -> impl Iterator<Item = (&str, (Spot, Point))> + Clone {
    marks.iter().map(|mark| (mark.name.as_str(), (Spot::Point(mark.at), mark.at)))
}

/// A whole name comes before a square or metres, and those before a part of a name.
pub fn among<'a>(
    text: &str,
    named: impl Iterator<Item = (&'a str, (Spot, Point))> + Clone,
) -> Result<(Spot, Point), Refusal> {
    let bad = |why| MapRefusal::BadPlace(text.to_owned(), why).into();
    match (names::exact(text, named.clone()), text.parse()) {
        (Some((_, found)), _) => Ok(found),
        (None, Ok(point)) => Ok((Spot::Point(point), point)),
        (None, Err(BadPoint::TooFar)) => Err(bad(BadPoint::TooFar)),
        (None, Err(why)) => match names::find("place", text, named) {
            Ok((_, found)) => Ok(found),
            Err(miss) if miss.why == Miss::Unknown && miss.nearest.is_empty() => Err(bad(why)),
            Err(miss) => Err(miss.into()),
        },
    }
}
