//! An entry of the catalogue or the reference.

use itertools::Itertools;
use strum::IntoEnumIterator;

use super::sheet;
use crate::games::d6::catalog::Ware;
use crate::games::d6::lookup::{Article, Found};
use crate::games::d6::ships;
use crate::rules::d6::force::{Darkness, Power, Test};
use crate::rules::d6::trade::Restriction;
use crate::rules::d6::{Item, Magazine, Range, Reload, Scale, Skill, Trait, Weapon};
use crate::text::message::{LONGEST_CARD, pages};
use crate::text::{self, Literal, Message, capitalised};

pub fn found(found: &Found) -> Vec<Message> {
    let cards = match found {
        Found::Articles(all) => all
            .iter()
            .map(|(name, article, ware)| {
                let sections = sections(article)
                    .into_iter()
                    .chain(ware.map(price))
                    .filter(|text| !text.is_empty());
                (capitalised(name), sections.collect_vec())
            })
            .collect_vec(),
        Found::Mentions(lines) => {
            let lines = lines.iter().map(|(topic, line)| {
                format!("**{}**: {}", capitalised(topic), line.trim_start_matches("- "))
            });
            vec![("Mentioned in".to_owned(), lines.collect())]
        }
    };
    let cards = cards.into_iter().flat_map(|(title, sections)| {
        pages(&sections, "\n\n", LONGEST_CARD)
            .into_iter()
            .pad_using(1, |_| "It has no figures.".to_owned())
            .map(move |page| Message::card(Literal(&title).to_string(), page))
    });
    cards.collect()
}

fn sections(article: &Article) -> Vec<String> {
    match article {
        Article::Topic(topic) => vec![topic.text.clone()],
        Article::Service => Vec::new(),
        Article::Item(item) => vec![self::item(item)],
        Article::Ship(model) => [Literal(&model.about).to_string()]
            .into_iter()
            .chain(ships::words::sheet::figures(&model.craft))
            .collect(),
        Article::Power(power) => self::power(power),
        Article::Profile(kind, profile) => {
            let about = format!("{}. {}", capitalised(kind), Literal(&profile.about));
            [about].into_iter().chain(sheet::figures(&profile.sheet)).collect()
        }
    }
}

fn item(item: &Item) -> String {
    let Some(Weapon { skill, traits, blast, magazine, scale, .. }) = &item.weapon else {
        return if item.armour.is_some() || !item.bonus.is_empty() {
            sheet::item(item)
        } else {
            String::new()
        };
    };
    let blast = blast.iter().map(|blast| {
        let bands = Range::iter()
            .zip(blast.damage)
            .map(|(band, damage)| format!("{damage} {}", <&str>::from(band)));
        format!("**Blast** {}; radius {} m", bands.format(", "), blast.radius.0.iter().join("/"))
    });
    let lines =
        [sheet::item(item), format!("**Skill** {}", Literal(&skill.name))].into_iter().chain(blast);
    let scale =
        (*scale != Scale::Character).then(|| format!("{} scale.", capitalised(scale.into())));
    lines
        .chain(scale)
        .chain(magazine.map(shots))
        .chain(traits.iter().map(|&one| meaning(one).to_owned()))
        .join("\n")
}

fn shots(Magazine { shots, reload }: Magazine) -> String {
    let reload = match reload {
        Reload::Effort => "Reloading costs 1D",
        Reload::Action => "Reloading is an action",
        Reload::Round => "Reloading takes a round",
        Reload::Never => "It can’t be reloaded",
    };
    format!("It holds {}. {reload}.", text::count(shots, "shot"))
}

fn meaning(one: Trait) -> &'static str {
    match one {
        Trait::StunSetting => "It has a stun setting.",
        Trait::StunOnly => "It only stuns.",
        Trait::DroidsOnly => "It does nothing to the living.",
        Trait::Lightsaber => "Control adds to its damage.",
        Trait::Sidearm => "It fits a quick-draw holster.",
        Trait::Handheld => "The blaster skill can fire it, at −1D.",
        Trait::Ion => "It ionizes a craft instead of damaging it.",
        Trait::Missile => "A craft adds its speed to the difficulty.",
        Trait::Launcher => "It fires its blast, and is not used up.",
        Trait::Tractor => "It holds a craft instead of damaging it.",
        Trait::Touch => "It only touches.",
    }
}

fn price(Ware { price, used_price, top_price, availability, .. }: Ware) -> String {
    let new = price.map(|price| {
        top_price.map_or(text::credits(price), |top| format!("{price} to {}", text::credits(top)))
    });
    let prices = new
        .into_iter()
        .chain(used_price.map(|price| format!("{} used", text::credits(price))))
        .join(", ");
    let place = [
        "sold everywhere",
        "sold in cities and spaceports",
        "sold only where it is made",
        "rare anywhere",
    ];
    let law = availability.restriction.map(|restriction| match restriction {
        Restriction::Fee => "needs a permit",
        Restriction::Licence => "needs a licence",
        Restriction::Illegal => "illegal",
    });
    let terms = place
        .get(usize::from(availability.rarity).saturating_sub(1))
        .copied()
        .into_iter()
        .chain(law)
        .join(", ");
    format!("**Price** {} · {terms}", if prices.is_empty() { "not listed" } else { &prices })
}

fn power(power: &Power) -> Vec<String> {
    let test = |test: &Test| {
        let parts = [
            (test.base > 0).then(|| test.base.to_string()),
            power
                .cases
                .iter()
                .any(|case| case.adds_to(test.skill) > 0)
                .then(|| "the case".to_owned()),
            test.proximity.then(|| "proximity".to_owned()),
            test.relationship.then(|| "relationship".to_owned()),
        ];
        let sum = Some(parts.into_iter().flatten().join(" + ")).filter(|sum| !sum.is_empty());
        let terms = sum
            .into_iter()
            .chain(test.doubled.then(|| "doubled".to_owned()))
            .chain(test.resisted.map(|_| "resisted by the target’s roll".to_owned()));
        format!("**{}** {}", capitalised(&Skill::from(test.skill).name), terms.format(", "))
    };
    let cases = power.cases.iter().map(|case| {
        let adds = power.tests.iter().filter(|test| case.adds_to(test.skill) > 0);
        let adds = adds
            .map(|test| format!("{} {}", Skill::from(test.skill).name, case.adds_to(test.skill)));
        format!(
            "- {}: {}",
            Literal(&case.name),
            adds.pad_using(1, |_| "nothing more".to_owned()).format(", ")
        )
    });
    let dark = power.dark.map(|dark| match dark {
        Darkness::Always => "Using it earns a Dark Side Point.",
        Darkness::ToHarm => "Using it to harm earns a Dark Side Point.",
    });
    let terms = [
        power.lasting.then_some("It can be kept up."),
        power.touch.then_some("It needs a touch."),
        dark,
    ];
    let about = format!("{}\n{}", Literal(&power.about), Literal(&power.result));
    vec![
        about,
        power.tests.iter().map(test).chain(cases).join("\n"),
        terms.into_iter().flatten().join(" "),
    ]
}
