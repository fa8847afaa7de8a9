//! Why a ship cannot do something. The cause alone also tells why a declared act was lost.

use crate::engine::refusal::GameRefusal;
use crate::games::d6::ships::ShipRefusal;
use crate::rules::d6::Range;
use crate::rules::d6::ship::{Hindrance, RepairRefusal};
use crate::text::{Literal, echo};

impl GameRefusal for ShipRefusal {
    fn words(&self) -> String {
        let (cause, advice) = cause_and_advice(self);
        format!("{cause}. {advice}").trim_end().to_owned()
    }
}

pub fn cause(refusal: &ShipRefusal) -> String {
    cause_and_advice(refusal).0
}

fn cause_and_advice(refusal: &ShipRefusal) -> (String, &'static str) {
    use ShipRefusal::*;
    let l = |text: &'_ String| Literal(text).to_string();
    let plain = |cause: &str, advice| (cause.to_owned(), advice);
    match refusal {
        Hindered(ship, why) => hindrance(&l(ship), why),
        NotYours(ship) => (format!("{} isn’t your ship", l(ship)), "Ask its owner or a GM."),
        Secret(ship) => (
            format!("Only a GM can see {}’s sheet", l(ship)),
            "`/dogfight status` shows every ship’s damage.",
        ),
        NeedsOne(ship) => {
            (format!("That names several ships. Name just one, such as {}", l(ship)), "")
        }
        NotCapital(ship) => (
            format!("Only capital ships count damage in pips, and {} is smaller", l(ship)),
            "Use `/ship condition`.",
        ),
        NotFitted { ship, part } => {
            (format!("{} has no {part}", l(ship)), "`/ship sheet` shows what it has.")
        }
        NoDeathsPending => plain("No death aboard a ship is waiting for your word", ""),

        NoShip(Some(who)) => (
            format!("{} isn’t aboard a ship", l(who)),
            "Board one with `/ship crew`, or name one with `ship`.",
        ),
        NoShip(None) => plain("You have no character aboard a ship", "Name one with `ship`."),
        NotAboard { who, ship } => {
            (format!("{} isn’t aboard {}", l(who), l(ship)), "`/ship crew` puts them there.")
        }
        NoCrew(ship) => {
            (format!("{} has nobody able at that station", l(ship)), "`/ship crew` mans it.")
        }
        OneSeat => plain(
            "One character can’t serve on several ships",
            "Name a stock NPC, such as Standard Human, and each ship gets one.",
        ),
        NoCopilot(ship) => {
            (format!("{} has no seat for a copilot", l(ship)), "`/ship set stats:crew 2` adds one.")
        }
        StationTaken { who, ship } => (
            format!("{} has that station on {}", l(who), l(ship)),
            "Take another, or ask the ship’s owner.",
        ),
        NotAtControls { who, ship } => (
            format!("{} isn’t {}’s pilot or copilot", l(who), l(ship)),
            "`/ship crew` changes stations.",
        ),
        NotAtGuns { who, ship } => (
            format!("{} isn’t at any of {}’s guns", l(who), l(ship)),
            "`/ship crew station:gunner` puts them at one.",
        ),
        Unarmed(ship) => (
            format!("{} has no weapons", l(ship)),
            "`/ship set` fits one, as in `Laser Cannon (fire control 2D, damage 4D)`.",
        ),
        Unmanned { ship, gun: Some(gun) } => (
            format!("Nobody is manning {} on {}", echo(gun), l(ship)),
            "`/ship crew station:gunner` puts someone there.",
        ),
        Unmanned { ship, gun: None } => (
            format!("Nobody is manning {}’s weapons", l(ship)),
            "`/ship crew station:gunner` puts someone there.",
        ),
        MannedBy { gun, who } => {
            (format!("{} is manning the {}", l(who), l(gun)), "`/ship sheet` lists its weapons.")
        }
        OwnGun { who, gun } => (
            format!("{} mans the {}, and can’t reach another weapon", l(who), l(gun)),
            "`/ship crew` moves them.",
        ),
        OneGun { who, gun } => (
            format!(
                "{} is firing the {} this round, and can’t fire a second weapon",
                l(who),
                l(gun)
            ),
            "Another gunner can: see `/ship crew`.",
        ),
        AlreadyDoing { who, what } => {
            (format!("{} is already {what}, which only one can do", l(who)), "")
        }

        NoDogfight => {
            plain("There is no dogfight in this channel", "A GM opens one with `/dogfight start`.")
        }
        Grounded(ship) => plain(
            &format!("{} can’t fly in space", Literal(ship)),
            "If the fight is within its reach, a GM can bring it in.",
        ),
        NoShipsHere => plain(
            "No free ship was added in this channel",
            "Name them with `ships`, or make some with `/ship add`.",
        ),
        NotInFight(ship) => {
            (format!("{} isn’t in this fight", l(ship)), "`/dogfight join` brings it in.")
        }
        Gone(Some(ship)) => (
            format!("{} has left the fight", l(ship)),
            "A GM can bring it back with `/dogfight join`.",
        ),
        Gone(None) => plain("The ship has gone", ""),
        OtherDogfight { ship, target } => (
            format!("{} is in another dogfight than {}", l(target), l(ship)),
            "Be rid of your own opponent first. `/dogfight status` shows who fights whom, and a GM can change that with `/dogfight range`.",
        ),
        Outrun { ship, target } => (
            format!("{} and {} are out of each other’s range", l(ship), l(target)),
            "A GM can bring them together with `/dogfight range`.",
        ),
        Friendly(ship) => (
            format!("{} is on your side", l(ship)),
            "A GM can set you against it with `/dogfight range`.",
        ),
        Engaged(ship) => (
            format!("{} has an opponent, and can’t just leave", l(ship)),
            "Use `/dogfight move flee` or `/ship jump`, or ask a GM.",
        ),
        Enclosed { who, ship } => (
            format!("{} is inside {}’s hull", l(who), l(ship)),
            "Ships fire with `/dogfight fire`, and are fired at by name. `/ship leave` gets someone out.",
        ),
        NoPushInBeam(by) => (
            format!("Piloting is no help against {}’s tractor beam", l(by)),
            "Flee without `push`.",
        ),
        NeedsDeclared => plain(
            "Ships close and flee only in declared rounds",
            "A GM switches with `/combat set mode:declared`.",
        ),
        Held { ship, by } => {
            (format!("{}’s tractor beam holds {}", l(by), l(ship)), "Flee, to break free first.")
        }
        Ionized(ship) => {
            (format!("{}’s controls are ionized", l(ship)), "Leave `push` out until they clear.")
        }
        PushNeedsCourse => {
            plain("A ship that holds makes no speed roll to push", "Choose close or flee.")
        }
        UseGuns => {
            plain("From aboard a ship, it is the ship’s weapons that fire", "Use `/dogfight fire`.")
        }
        HarmlessToShips(weapon) => (
            format!("The {} can’t harm a ship or vehicle that way", l(weapon)),
            "Use another weapon or setting.",
        ),
        OnlyForShips(gun) => {
            (format!("The {} works only on ships", l(gun)), "`/ship sheet` lists its weapons.")
        }
        TooSmallToSee => plain(
            "A vehicle’s gunner can’t pick out a person beyond short range",
            "Give `range` as short or point-blank.",
        ),
        NeedsBand => plain(
            "Ships and chases have no ranges in metres",
            "Give `range` as short, medium or long.",
        ),

        NoChase => {
            plain("There is no chase in this channel", "A GM starts one with `/chase start`.")
        }
        ChaseOn => plain(
            "This channel already has a chase",
            "`/chase end` closes it, or start another in a thread.",
        ),
        InChase(ship) => (
            format!("{} is in a chase, where the race sets the range", l(ship)),
            "Use `/chase move`.",
        ),
        NotInChase(who) => {
            (format!("{} isn’t running, riding or driving in this chase", l(who)), "")
        }
        CannotRun(who) => (
            format!("{} is in no state for a chase", l(who)),
            "A vehicle needs an able pilot, and a rider an able beast.",
        ),
        NeedsMounts => plain(
            "Each rider needs a beast of their own, and a vehicle takes none",
            "Add beasts with `/npc add`, and name one for each rider.",
        ),
        NothingToPush(who) => {
            (format!("{} is on foot, and already running flat out", l(who)), "Leave `push` out.")
        }
        CannotRam => plain(
            "Ramming takes two vehicles at short range",
            "Starships and people on foot can’t do it.",
        ),

        UnknownSystem(text) => (
            format!("The gazetteer has no system called {}", echo(text)),
            "Pick one from the list, or give a `route` as well: a kind of route, or its hours.",
        ),
        Uncharted { ship, place } => (
            format!("{} is at {}, which the gazetteer lacks", l(ship), l(place)),
            "Give a `route`, or `from`.",
        ),
        NoDestination => plain("That says where from, but not where to", "Give `to` or `route`."),
        AlreadyThere(place) => {
            (format!("That trip starts and ends at {}", l(place)), "Change `from` or `to`.")
        }
        NoStandardTime => plain(
            "I don’t know how long that trip usually takes, so I can’t change its hours",
            "Give `from` and `to`, or a `route`.",
        ),

        Repair(ship, why) => repair(&l(ship), *why),
        UnderFire(ship) => (
            format!("{} is in a fight, where only ionization can be cleared", l(ship)),
            "Repair it afterwards.",
        ),
        NotIonized(ship) => (format!("{} has no ionization to clear", l(ship)), ""),
        ComponentWorks { ship, component } => {
            (format!("{}’s {component} isn’t damaged", l(ship)), "`/ship sheet` lists what is.")
        }
        HasWorked(who) => (
            format!("{} has had today’s try at a repair", l(who)),
            "Let someone else try, `hire` a spaceport, or wait for `/adventure day`.",
        ),
        NoSpaceport(site) => (
            format!("There is nobody to hire ({})", <&str>::from(site)),
            "Leave `hire` out to try it yourself.",
        ),
        PortBusy(site) => (
            format!(
                "A {} makes {} repairs a day, and has made them",
                <&str>::from(site),
                site.capacity().unwrap_or_default()
            ),
            "Wait for `/adventure day`, or try it yourself.",
        ),
        CannotPay { who, cost, credits } => (
            format!("That costs {cost} credits, and {} has {credits}", l(who)),
            "Someone else can pay, with `as`.",
        ),
    }
}

fn hindrance(ship: &str, why: &Hindrance) -> (String, &'static str) {
    const REPAIR: &str = "It needs `/ship repair`.";
    match why {
        Hindrance::Destroyed => (format!("{ship} is destroyed"), ""),
        Hindrance::DeadInSpace => (format!("{ship} is dead in space"), "Nothing aboard works."),
        Hindrance::Fixed => (format!("{ship} is a fixed gun, and can’t move"), ""),
        Hindrance::Out(system) => (format!("{ship} has lost its {system}"), REPAIR),
        Hindrance::Broken(component) => {
            (format!("{ship}’s {component} is damaged"), "It needs `/ship component repair`.")
        }
        Hindrance::NoHyperdrive => {
            (format!("{ship} has no hyperdrive"), "`/ship set stats:hyperdrive x2` fits one.")
        }
        Hindrance::TooDamagedToJump => (format!("{ship} is too badly damaged to jump"), REPAIR),
        Hindrance::GunOut(gun) => (format!("{ship} has lost its {}", Literal(gun)), REPAIR),
        Hindrance::Empty(gun) => (
            format!("{ship} has too few shots left in its {}", Literal(gun)),
            "`/ship set` restocks it, with the weapon’s name and a number.",
        ),
        Hindrance::TooFast(gun) => (
            format!("{ship}’s {} can’t fire that often", Literal(gun)),
            "`/ship sheet` shows its rate.",
        ),
        Hindrance::TooFar(gun, Range::PointBlank) => (
            format!("{ship}’s {} can only hit at point-blank range", Literal(gun)),
            "That takes a target that can’t move.",
        ),
        Hindrance::TooFar(gun, range) => (
            format!("{ship}’s {} can’t hit beyond {range} range", Literal(gun)),
            "Close in first, or choose another `weapon`.",
        ),
    }
}

fn repair(ship: &str, why: RepairRefusal) -> (String, &'static str) {
    match why {
        RepairRefusal::Undamaged => (
            format!("{ship} has no damage for that to repair"),
            "Components take `/ship component repair`.",
        ),
        RepairRefusal::TotalLoss => {
            (format!("{ship} is beyond repair"), "A GM can rule otherwise with `/ship condition`.")
        }
        RepairRefusal::NeedsFacility => (
            format!("All three tries at {ship} have failed"),
            "At a repair facility, try again with `facility:true`.",
        ),
        RepairRefusal::NotBefore(day) => (
            format!("The work on {ship} takes until day {day}"),
            "A GM passes time with `/adventure day`.",
        ),
    }
}
