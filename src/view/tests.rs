//! What must hold of the words for anything that the game can do.

use strum::IntoEnumIterator;

use super::{
    message::{LONGEST_CONTENT, length},
    *,
};
use crate::{
    game::{
        AttackOrder, Field, Listing, Played, Query, Request, Seat, Supposed, Typing,
        tests::random::{self, Theatre},
    },
    rules::System,
};

#[test]
fn every_report_fits_and_names_no_hidden_npc() {
    random::fights(Theatre::Ground, 5000..5300, check);
    random::fights(Theatre::Ships, 5000..5300, check);
    random::fights(Theatre::Force, 5000..5300, check);
}

#[test]
fn so_does_everything_in_the_simple_games() {
    for system in [System::D20, System::Coldlancer] {
        random::fights(Theatre::Simple(system), 5000..5300, check);
        random::fights(Theatre::Simple(system), 6000..6010, look_around);
    }
}

/// Whatever can be asked or typed, a player learns of no hidden NPC.
fn look_around(played: &Played, request: &Request) {
    let seat = Seat::at(&played.guild, request).unwrap();
    let who = || Some("Shamus".to_owned());
    let order = AttackOrder { target: "Vengus".to_owned(), ..AttackOrder::default() };
    let queries = [
        Query::Sheet { who: who() },
        Query::ShipSheet { ship: None },
        Query::Orders { actor: who() },
        Query::Settings,
        Query::Status,
        Query::Inbox,
        Query::Ledger,
        Query::Guide { who: who() },
        Query::Export { who: who() },
        Query::Lookup("lightsaber".to_owned()),
        Query::Auto { from: None },
        Query::Listing(Listing::Players),
        Query::Listing(Listing::Npcs),
        Query::Listing(Listing::Ships),
    ];
    let odds = played
        .entry
        .0
        .is_multiple_of(10)
        .then(|| Query::AttackOdds(Box::new(Supposed { order, ..Supposed::default() })));
    let sights =
        queries.iter().chain(&odds).filter_map(|query| seat.look(&played.guild, query).ok());
    let messages = sights.flat_map(|seen| sight(&seen, seat.campaign, 0));
    let typed = |field| Typing { field, text: "", actor: None, ship: None, power: None };
    let offered = Field::iter().flat_map(|field| seat.suggest(&played.guild, &typed(field), 25));
    let seen = format!(
        "{:?}",
        (
            messages.map(|one| (one.content, one.card)).collect::<Vec<_>>(),
            offered.collect::<Vec<_>>()
        )
    );
    assert!(
        seat.is_gm() || seat.campaign.cast().all(|one| !one.hidden || !seen.contains(&one.name)),
        "{seen}"
    );
}

fn check(played: &Played, request: &Request) {
    let Report { public, private, log } = report(played, request);
    let campaign = &played.guild.campaigns[&played.campaign];
    let trackers = campaign.fights.keys().filter_map(|&fight| tracker::of(campaign, fight)?.card);
    let seen: Vec<_> = public
        .iter()
        .map(|(_, message)| message.content.clone())
        .chain(trackers.map(|card| card.body))
        .collect();
    for hidden in campaign.cast().filter(|one| one.hidden && played.undone.is_none()) {
        assert!(
            !seen.iter().chain([&log.everyone]).any(|text| text.contains(&hidden.name)),
            "{seen:?}"
        );
    }
    for message in public.iter().map(|(_, message)| message).chain(&private) {
        assert!(
            (1..=LONGEST_CONTENT).contains(&length(&message.content))
                && message.buttons.len() <= 25
        );
        assert!(message.buttons.iter().all(|button| Press::read(&button.id).is_some()));
    }
}
