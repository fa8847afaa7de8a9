//! Autocomplete and `/lookup`, in a simple game's own words.

use itertools::Itertools;

use super::{
    checks::formulas,
    orders::{FISTS, MANOEUVRES},
};
use crate::{
    catalog::{
        Library,
        names::{self, Word},
        simple::{Label, details, labels},
    },
    game::{
        Field, Refusal, Seat, Suggestion, Typing,
        seat::Members,
        suggest::{is_more_than_a_name, offer, plain},
    },
    rules::{
        Sheet, System,
        d20::{Check, Task},
        simple::{Item, Purpose},
    },
};

const SECRET: &str = "stock NPC";

impl Seat<'_> {
    pub fn suggest_simple(self, typing: &Typing, most: usize) -> Vec<Suggestion> {
        let (text, library) = (typing.text, self.campaign.library());
        let actor = self.controlled(typing.actor, Members::All).ok().map(|who| who[0]);
        let hint = |label: &&Label| {
            [&label.figures, &label.about].into_iter().find(|text| !text.is_empty()).cloned()
        };
        let listed = |all: Vec<&Label>| offer(text, all.into_iter(), most, hint);
        let of_kind = |kinds: &[&str]| {
            listed(
                library
                    .labels()
                    .into_iter()
                    .filter(|label| kinds.contains(&label.kind))
                    .sorted_by_key(|label| label.kind != SECRET)
                    .collect(),
            )
        };
        let carried = |wanted: fn(&Item) -> bool| {
            let items = actor
                .into_iter()
                .flat_map(|one| one.sheet.vitals().kit.items())
                .filter(|item| wanted(item));
            let items = items.map(|item| (item.name.as_str(), item)).collect_vec();
            offer(text, items.into_iter(), most, |(_, item)| details(item).into_iter().next())
        };
        let is_d20 = library.system() == System::D20;

        let mut found = match typing.field {
            Field::Target => self.characters(text, most, true, |_| true),
            Field::Skill if is_more_than_a_name(text) => plain(text, vec![text], most),
            Field::Skill => {
                let all = actor.map(|one| formulas(&one.sheet)).unwrap_or_default();
                let all =
                    all.iter().map(|one| (one.name.as_str(), Some(one.handful().to_string())));
                offer(text, all.chain([(if is_d20 { "d20" } else { "d10" }, None)]), most, |one| {
                    one.1.clone()
                })
            }
            Field::Declaration => {
                let checks = Check::all()
                    .filter(|(_, check)| is_d20 && *check != Check::Attack)
                    .map(|one| one.0);
                plain(text, MANOEUVRES.iter().map(|one| one.0).chain(checks).collect(), most)
            }
            Field::Difficulty if is_d20 => {
                offer(text, Task::words(), most, |one| Some(format!("DC {}", one.1 as i32)))
            }
            Field::Weapon => {
                let weapons = carried(|item| {
                    item.might().is_some() || matches!(item.purpose, Purpose::Blast(_))
                });
                [weapons, plain(text, vec![FISTS[0]], most)].concat()
            }
            Field::Carried | Field::Possession => carried(|_| true),
            Field::Item | Field::Ware => listed(labels(&library.stock().wares).collect()),
            Field::Template => of_kind(&["class", "rank"]),
            Field::Species => of_kind(&["race"]),
            Field::NpcKind if self.is_gm() => of_kind(&[SECRET, "class", "rank"]),
            Field::Entry => offer(text, self.entries(&library).into_iter(), most, |label| {
                Some(label.kind.to_owned())
            }),
            Field::Choice => actor
                .and_then(|one| self.campaign.guide(one.id))
                .map(|guide| listed(guide.choices.iter().collect()))
                .unwrap_or_default(),
            Field::Spending => match (actor.map(|one| &one.sheet), &library) {
                (Some(Sheet::D20(sheet)), _) => {
                    let known = sheet.powers.iter().map(|power| (power.name.as_str(), power.cost));
                    offer(text, known, most, |(_, cost)| Some(format!("cost {cost}")))
                }
                (Some(Sheet::Coldlancer(sheet)), Library::Coldlancer(catalog)) => {
                    let usable =
                        catalog.powers.iter().filter(|power| sheet.may_learn(power.value).is_ok());
                    let usable = usable.sorted_by_key(|power| !sheet.powers.contains(&power.value));
                    offer(text, usable, most, |power| Some(power.label.about.clone()))
                }
                _ => Vec::new(),
            },
            _ => Vec::new(),
        };
        found.truncate(most);
        found
    }

    fn entries(self, library: &Library) -> Vec<&Label> {
        library.labels().into_iter().filter(|label| label.kind != SECRET || self.is_gm()).collect()
    }

    /// Each thing that has the name.
    pub fn look_up_entry(self, text: &str) -> Result<Vec<Label>, Refusal> {
        let library = self.campaign.library();
        let all = self.entries(&library);
        let distinct = all.iter().unique_by(|label| names::fold(&label.name)).collect_vec();
        let found = names::find("entry", text, distinct.into_iter())?;
        Ok(all
            .iter()
            .filter(|label| names::same(&label.name, &found.name))
            .map(|&label| label.clone())
            .collect())
    }
}
