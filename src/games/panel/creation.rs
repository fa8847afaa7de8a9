//! A new character: a template, and then a name.

use super::{Choice, Prompt, Screen, Screens};
use crate::engine::action::SharedAction;
use crate::engine::{View, naming};
use crate::games::commands::{GameAction, NewCharacter};
use crate::text::Literal;

const GIVEN_NAMES: [&str; 16] = [
    "Arlo", "Brenna", "Dace", "Essa", "Garrin", "Ilo", "Jessa", "Kell", "Lio", "Marn", "Nyla",
    "Orrin", "Pell", "Rhee", "Tavi", "Zeth",
];
const FAMILY_NAMES: [&str; 13] = [
    "Ardent", "Brask", "Corvane", "Drell", "Farrow", "Hask", "Kestrel", "Morrow", "Quill", "Renko",
    "Sarn", "Tolliver", "Voss",
];

pub fn screen<G: Screens>(view: View<G>) -> Screen {
    let retired = view.campaign.characters.values().filter(|one| view.owns(one) && !one.active);
    let returns = retired.map(|one| {
        Choice::act(&one.name, SharedAction::UseCharacter { name: one.name.clone() })
            .hint(&one.kind)
    });
    Screen::new("Make a character")
        .line("**Quick build** gives you a hero who is ready to play.")
        .line("**Build by menus** lets you make each choice.")
        .menu("Bring one back", returns)
        .buttons([
            Choice::step("Quick build", move || templates(view, true)).main(),
            Choice::step("Build by menus", move || templates(view, false)),
        ])
}

fn templates<G: Screens>(view: View<G>, is_quick: bool) -> Screen {
    let choices = G::templates(view.campaign).into_iter().map(|(template, about)| {
        let hint = about.clone();
        Choice::step(template.clone(), move || name(view, template, &about, is_quick)).hint(hint)
    });
    Screen::new("Who will you be?")
        .line("Pick whichever sounds the most fun.")
        .menu("Choose a template", choices)
}

fn name<'a, G: Screens>(
    view: View<'a, G>,
    template: String,
    about: &str,
    is_quick: bool,
) -> Screen<'a> {
    let screen = Screen::new(&template).line(Literal(about).to_string());
    let made_up = made_up_name(view);
    let create = move |name| {
        let template = Some(template.clone());
        GameAction::NewCharacter(NewCharacter {
            name,
            template,
            is_quick,
            ..NewCharacter::default()
        })
    };
    let offer = made_up.map(|name| Choice::act("Make up a name", create(name)));

    screen
        .buttons([
            Choice::ask("Type a name", Prompt::CHARACTER, move |name| create(name).into()).main()
        ])
        .buttons(offer)
}

/// The same until it is taken, and different for each user.
fn made_up_name<G: Screens>(view: View<G>) -> Option<String> {
    let all = GIVEN_NAMES.len() * FAMILY_NAMES.len();
    let first = crc32fast::hash(&view.caller.user.0.to_le_bytes()) as usize % all;
    // The two lengths share no factor, so this reaches every pair.
    let names = GIVEN_NAMES.iter().cycle().zip(FAMILY_NAMES.iter().cycle()).skip(first).take(all);
    names
        .map(|(given, family)| format!("{given} {family}"))
        .find_map(|name| naming::free_name(view, &name, None).ok())
}
