//! Skills of other editions and games, and the ones that do their work in this one.
//!
//! They are only ever suggested. A sheet may still have a skill of its own by such a name.

use crate::text::names;

const EQUIVALENTS: [(&str, &[&str]); 30] = [
    ("persuasion, persuade, diplomacy, negotiation, negotiate, charm", &["con", "bargain"]),
    ("deception, deceive, bluff, lie, fast talk, disguise, seduction", &["con"]),
    ("haggle, barter, bribe, business, value, appraise", &["bargain"]),
    ("intimidation, intimidate, interrogation, leadership, tactics", &["command"]),
    ("willpower, will, discipline", &["command", "perception"]),
    ("stealth, sneaking, hiding, camouflage", &["hide/sneak"]),
    ("sabacc, dejarik, pazaak, cards, gamble", &["gambling"]),
    ("investigation, investigate, tracking, track, spot, notice, awareness", &["search"]),
    ("insight, sense motive, listen, initiative", &["perception"]),
    ("athletics, acrobatics", &["climbing/jumping", "dexterity"]),
    ("running, agility, reflexes", &["dexterity"]),
    ("endurance, constitution, fortitude", &["stamina"]),
    ("martial arts, unarmed, wrestling, grapple, punch", &["brawling"]),
    ("shoot, shooting, firearms, pistol, rifle", &["blaster"]),
    ("throw, throwing", &["grenade"]),
    ("lockpicking, lockpick, pick lock, skulduggery", &["security"]),
    ("steal, theft, thievery", &["sleight of hand"]),
    ("hacking, hack, slice, use computer, computer use", &["computer programming/repair"]),
    ("explosives", &["demolitions"]),
    ("medic, heal, healing, treat injury, doctor", &["first aid"]),
    ("navigation, navigate", &["astrogation"]),
    ("fly, flying, archaic starship piloting", &["starship piloting"]),
    (
        "drive, driving, speeder, swoop operation, hover vehicle operation",
        &["repulsorlift operation"],
    ),
    ("ride, animal handling", &["beast riding"]),
    ("mechanics, engineering, blaster repair, armor repair", &["technical"]),
    ("law, law enforcement, forgery", &["bureaucracy"]),
    ("scholar, history, lore, intelligence", &["knowledge"]),
    ("underworld, gather information", &["streetwise"]),
    ("xenology", &["alien species"]),
    ("linguistics, translate", &["languages"]),
];

pub fn of(text: &str) -> &'static [&'static str] {
    let has_it = |others: &str| others.split(", ").any(|other| names::same(other, text));
    EQUIVALENTS.iter().find(|(others, _)| has_it(others)).map_or(&[], |(_, own)| own)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::d6::catalog::Catalog;

    #[test]
    fn each_stands_for_listed_skills_and_is_none_itself() {
        let skills = &Catalog::built_in().skills;
        for (others, own) in EQUIVALENTS {
            assert!(own.iter().all(|name| skills.named(name).is_some()), "{own:?}");
            assert!(others.split(", ").all(|name| skills.exact(name).is_none()), "{others}");
        }
    }
}
