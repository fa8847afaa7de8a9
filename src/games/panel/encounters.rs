//! The GM's encounters: preparing one, weighing it, and starting it.

use std::rc::Rc;

use itertools::chain;

use super::{COUNTS, Choice, Prompt, Screen, Screens, map};
use crate::engine::action::NewNpc;
use crate::engine::encounters::{self, EncounterAction};
use crate::engine::state::Encounter;
use crate::engine::tap::ENCOUNTER;
use crate::engine::{View, words};
use crate::games::request::Action;
use crate::text::names::Named;

pub fn screen<G: Screens>(view: View<G>) -> Screen {
    let catalog = view.campaign.catalog();
    let all = encounters::all(view, &catalog).into_iter().map(|one| {
        let name = one.name.clone();
        Choice::open(&one.name, move || of_one(view, &name)).hint(words::encounters::cast(one))
    });
    let new = |name| EncounterAction::New { name, text: None, party: None }.into();
    Screen::new("Encounters")
        .line("Prepare a fight, see its odds, and start it in any channel. Players see nothing until then.")
        .menu(ENCOUNTER, all)
        .buttons([Choice::ask("New", Prompt::name("A new encounter", "Bay 94"), new)])
}

fn of_one<'a, G: Screens>(view: View<'a, G>, name: &str) -> Screen<'a> {
    let encounter = Rc::new(encounters::find(view, Some(name)).unwrap_or_default());
    let remove = |who| EncounterAction::Remove { name: name.to_owned(), who };
    let removals = encounter.npcs.iter().map(|recipe| {
        Choice::act(format!("Remove: {}", recipe.name()), remove(Some(recipe.name().to_owned())))
    });
    let [shown, npcs, party, text] = [(); 4].map(|()| encounter.clone());
    let prompt = Prompt {
        title: "As it starts",
        label: "Opening text",
        example: "The bay doors grind shut behind you.",
        paragraph: Some(encounter.text.clone().unwrap_or_default()),
    };
    let changes = [
        Choice::step("Add NPCs", move || kinds(view, &npcs)),
        Choice::step("Place the party", move || {
            let name = party.name.clone();
            let place = move |at| {
                EncounterAction::New { name: name.clone(), text: None, party: Some(at) }.into()
            };
            Screen::new("Place the party").menu("Where?", map::places(&party.map.marks, place))
        }),
        Choice::ask("Opening text", prompt, move |typed| {
            EncounterAction::New { name: text.name.clone(), text: Some(typed), party: None }.into()
        }),
    ];
    let screen = Screen::new(name)
        .lines(words::encounters::lines(&encounter))
        .map(move || words::encounters::preview(view, &shown))
        .menu(
            "Change it",
            chain!(changes, removals, [Choice::act("Delete the encounter", remove(None))]),
        )
        .buttons([
            Choice::finish("Start here", EncounterAction::Start(Some(name.to_owned()))).main()
        ])
        .buttons(encounter.npcs.first().map(|_| Choice::odds("Odds", name)));
    map::with_marks(screen, &encounter.map.marks, Some(name), G::OPTIONS.contains(&"cover"))
}

fn kinds<'a, G: Screens>(view: View<G>, encounter: &Rc<Encounter>) -> Screen<'a> {
    let choices = |kinds: Vec<(String, String)>, is_afoot| {
        kinds.into_iter().map(move |(kind, about)| {
            let encounter = encounter.clone();
            Choice::step(kind.clone(), move || count(&encounter, &kind, is_afoot)).hint(about)
        })
    };
    Screen::new("Add NPCs")
        .menu("What kind?", choices(G::npc_kinds(view.campaign), true))
        .menu("Or ships", choices(G::ship_kinds(view.campaign), false))
}

fn count<'a>(encounter: &Rc<Encounter>, kind: &str, is_afoot: bool) -> Screen<'a> {
    let choices = COUNTS.map(|count| {
        let npc = NewNpc { kind: kind.to_owned(), count: Some(count), ..NewNpc::default() };
        let (name, encounter) = (Some(encounter.name.clone()), encounter.clone());
        let add = move |at| {
            Action::from(EncounterAction::Add {
                npc: Box::new(NewNpc { at, ..npc.clone() }),
                encounter: name.clone(),
            })
        };
        if !is_afoot {
            return Choice::act(count.to_string(), add(None));
        }
        Choice::step(count.to_string(), move || {
            let unplaced = Choice::act("Not on the map", add(None));
            let places = map::places(&encounter.map.marks, move |at| add(Some(at)));
            Screen::new("Where do they start?").menu("Where?", places).buttons([unplaced])
        })
    });
    Screen::new(kind).menu("How many?", choices)
}
