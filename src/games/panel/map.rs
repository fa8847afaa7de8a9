//! The map, and placing people and marks on it.

use itertools::{Itertools, chain};

use super::{Choice, Prompt, Screen, Screens};
use crate::engine::collective::Collective;
use crate::engine::map::{self, MapAction, MapEdit, placing};
use crate::engine::state::Mark;
use crate::engine::{View, words};
use crate::games::request::Action;
use crate::rules::map::{Cover, Point};
use crate::text::capitalised;
use crate::text::names::{self, Word};

const DISTANCES: [u32; 9] = [0, 5, 10, 15, 20, 30, 50, 100, 200];
const LANDMARKS: [(&str, Cover); 6] = [
    ("Crates", Cover::Medium),
    ("Wall", Cover::Heavy),
    ("Bushes", Cover::Light),
    ("Doorway", Cover::Doorway),
    ("Window", Cover::Window),
    ("Exit", Cover::None),
];
const SQUARE: Prompt =
    Prompt { title: "Where?", label: "Square or metres", example: "C4", paragraph: None };

pub fn screen<G: Screens>(view: View<G>) -> Screen {
    let (campaign, channel) = (view.campaign, view.channel);
    let is_empty = !campaign.maps.contains_key(&channel)
        && map::placed(campaign, channel).all(|(one, _)| one.hidden && !view.is_gm());
    let hint = is_empty.then(|| {
        "Nobody is placed. Once two are, the map gives the range between them.".to_owned()
    });
    let screen = Screen::new("Map")
        .lines(chain!(hint, words::map::lines(view)))
        .map(move || words::map::drawing(campaign, channel, view.is_gm()));
    if view.is_gm() {
        let screen = screen.menu("Place someone", everyone(view));
        return with_marks(
            screen,
            map::marks_in(campaign, channel),
            None,
            G::OPTIONS.contains(&"cover"),
        );
    }
    // Whoever is on the map in a fight moves by the rules, on their turn.
    let hero = view.active().ok().filter(|hero| hero.position.at.is_none() || hero.fight.is_none());
    screen.menu("Take your place", hero.into_iter().flat_map(|hero| places_for(view, &hero.name)))
}

/// Adds the menus that change the marks of this channel's map, or of an encounter's.
pub fn with_marks<'a>(
    screen: Screen<'a>,
    marks: &[Mark],
    encounter: Option<&str>,
    has_cover: bool,
) -> Screen<'a> {
    let encounter = encounter.map(str::to_owned);
    let edit = move |edit| Action::from(MapAction::Edit { edit, encounter: encounter.clone() });
    let new = LANDMARKS.map(|(kind, cover)| {
        let mut all = chain!([kind.to_owned()], (2..).map(|nth| format!("{kind} {nth}")));
        let name = all.find(|name| names::exact(name, marks.iter()).is_none()).unwrap_or_default();
        let (edit, cover) =
            (edit.clone(), Some(cover).filter(|&cover| has_cover && cover != Cover::None));
        let place = move || {
            let screen = Screen::new(&name);
            let mark = move |at| edit(MapEdit::Mark { name: name.clone(), at: Some(at), cover });
            screen.menu("Where?", places(&[], mark))
        };
        Choice::step(format!("Add: {kind}"), place)
            .hint(cover.and_then(words::map::cover).unwrap_or_default())
    });
    let old = marks.iter().map(|Mark { name, .. }| {
        Choice::act(format!("Remove: {name}"), edit(MapEdit::RemoveMark(name.clone())))
    });
    screen.menu("Marks", chain!(new, old))
}

/// The marks, some distances along the line, and a box for anything else.
pub fn places<'a>(marks: &[Mark], action: impl Fn(String) -> Action + 'a) -> Vec<Choice<'a>> {
    let marks = marks.iter().map(|Mark { name, at, cover }| {
        let cover = cover.and_then(words::map::cover).map(str::to_owned);
        Choice::act(name, action(name.clone())).hint(chain!([at.to_string()], cover).join(" · "))
    });
    let line = DISTANCES.map(|metres| {
        let square = Point::new([metres.into(), 0.0]).square_name().unwrap_or_default();
        Choice::act(format!("{metres} m"), action(format!("{metres}m"))).hint(square)
    });
    let fixed = chain!(marks, line).collect_vec();
    chain!(fixed, [Choice::ask("A square…", SQUARE, action)]).collect()
}

fn places_for<'a, G: Screens>(view: View<G>, who: &str) -> Vec<Choice<'a>> {
    let who = Some(who.to_owned());
    let place = move |at| MapAction::Place { who: who.clone(), at: Some(at), cover: None }.into();
    places(map::marks_in(view.campaign, view.channel), place)
}

/// The party, and then each group before its members.
fn everyone<G: Screens>(view: View<G>) -> Vec<Choice> {
    let near = view.nearby().filter(|one| !one.is_stock_crew());
    let names = near.flat_map(|one| {
        let group = one.group.as_ref().map(|group| (group.name.clone(), "All of them".to_owned()));
        let place = words::map::position(view.campaign, one).unwrap_or("Not on the map".to_owned());
        chain!(group, [(one.name.clone(), place)])
    });
    let party = (capitalised(Collective::Party.into()), "Everyone on the players’ side".to_owned());
    let choice = |(who, hint): (String, String)| {
        Choice::step(who.clone(), move || placing(view, &who)).hint(hint)
    };
    chain!([party], names).map(choice).collect()
}

fn placing<'a, G: Screens>(view: View<G>, who: &str) -> Screen<'a> {
    let place = |at: Option<&str>, cover| MapAction::Place {
        who: Some(who.to_owned()),
        at: at.map(str::to_owned),
        cover,
    };
    let covers = Cover::words()
        .map(|(word, cover)| Choice::act(capitalised(word), place(None, Some(cover))));
    Screen::new(who)
        .line("Placing someone costs them no turn.")
        .menu("Where?", places_for(view, who))
        .menu("Cover, until they move", covers)
        .buttons([Choice::act("Off the map", place(Some(placing::OFF), None))])
}
