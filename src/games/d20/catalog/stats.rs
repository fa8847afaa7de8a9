//! The d20 game's notation: `dexterity 14, security 3, attack bonus 4, hit points 12, feat Tough`.

use itertools::chain;

use super::{Catalog, NOTATION};
use crate::engine::content::entries::Entries;
use crate::engine::content::notation::{MOST_CREDITS, StatsError};
use crate::engine::content::soundness::{self, Soundness, require};
use crate::games::hit_points::catalog::blocks::{Entry, points};
use crate::games::hit_points::catalog::notation::{
    Amount, Applied, Clause, Vocabulary, check_gauge,
};
use crate::games::hit_points::catalog::{Listed, check_kit};
use crate::rules::d20::creation::Making;
use crate::rules::d20::{Figure, Power, Sheet};
use crate::text::names::{self, Named};

const MOST_LEARNT: usize = 50;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Word {
    Race,
    Class,
    Forget,
    Power,
    Feat,
    SaberForm,
    ForceForm,
    Ship,
}

#[derive(Clone, Copy, PartialEq)]
enum Number {
    Figure(Figure),
    Credits,
    /// It is made up with armor, once the other figures are set.
    Defence,
}

pub const DEFENCE: [&str; 4] = ["defence", "defense", "AC", "armor class"];

const WORDS: [(&str, Word); 8] = [
    ("race", Word::Race),
    ("class", Word::Class),
    ("forget", Word::Forget),
    ("power", Word::Power),
    ("feat", Word::Feat),
    ("saber form", Word::SaberForm),
    ("Force form", Word::ForceForm),
    ("ship", Word::Ship),
];

pub fn figures() -> impl Iterator<Item = (&'static str, Figure)> + Clone {
    let others =
        [("HP", Figure::HitPoints), ("FP", Figure::ForcePoints), ("armour", Figure::Armor)];
    Figure::all().map(|figure| (figure.name(), figure)).chain(others)
}

impl Catalog {
    /// A race, feat or form is only named: its bonus is taken to be in the figures already.
    pub fn apply_stats(&self, text: &str, sheet: &mut Sheet, is_new: bool) -> Applied {
        let figures = figures()
            .map(|(name, figure)| (name, Number::Figure(figure)))
            .chain([("credits", Number::Credits)])
            .chain(DEFENCE.map(|name| (name, Number::Defence)))
            .collect();
        let implied = |text: &str| {
            let power = self.powers.exact(text).map(|_| Word::Power);
            power.or(self.feats.exact(text).map(|_| Word::Feat))
        };
        let notation = Vocabulary { stock: &self.stock, words: &WORDS, figures, implied: &implied };
        for clause in notation.read(text)? {
            match clause {
                Clause::Item(item) => sheet.vitals.kit.put(item),
                Clause::Word(word, name) => self.write(word, &name, sheet)?,
                Clause::Number(Number::Defence, amount) => {
                    let now = sheet.defence().total();
                    sheet.raise(Figure::Armor, amount.from(now, DEFENCE[0], 0..=99)? - now);
                }
                Clause::Number(Number::Figure(figure), amount) => {
                    set(figure, amount, sheet, is_new)?
                }
                Clause::Number(Number::Credits, amount) => {
                    sheet.credits = amount.from(sheet.credits, "credits", 0..=MOST_CREDITS)?
                }
            }
        }
        let range = 0..=MOST_LEARNT as i64;
        check_learnt(sheet).map_err(|flaw| StatsError::OutOfRange(flaw.field, range))
    }

    fn write(&self, word: Word, name: &str, sheet: &mut Sheet) -> Applied {
        fn listed<T>(name: &str, all: &Entries<Listed<T>>) -> String {
            all.exact(name).map_or(name, |one| one.name()).to_owned()
        }
        soundness::name("name", name).map_err(|_| StatsError::NameTooLong)?;
        match word {
            Word::Race => sheet.race = Some(listed(name, &self.races)),
            Word::Class => sheet.class = Some(listed(name, &self.classes)),
            Word::SaberForm => sheet.saber_form = Some(listed(name, &self.saber_forms)),
            Word::ForceForm => sheet.force_form = Some(listed(name, &self.force_forms)),
            Word::Ship => sheet.ship = Some(listed(name, &self.ships)),
            Word::Power => sheet.learn(self.powers.find("power", name)?.value.clone()),
            Word::Feat => {
                sheet.feats.retain(|feat| !names::same(feat, name));
                sheet.feats.push(listed(name, &self.feats));
            }
            Word::Forget => {
                let known = chain!(sheet.powers.iter().map(|power| &power.name), &sheet.feats);
                let known = known.map(|name| (name.as_str(), ()));
                let known = names::find("known power or feat", name, known)?.0.to_owned();
                sheet.powers.retain(|power| power.name != known);
                sheet.feats.retain(|feat| *feat != known);
            }
        }
        Ok(())
    }
}

fn set(figure: Figure, amount: Amount, sheet: &mut Sheet, is_new: bool) -> Applied {
    let base = match figure {
        Figure::HitPoints => return amount.onto(&mut sheet.vitals.health, figure.name(), is_new),
        Figure::ForcePoints => return amount.onto(&mut sheet.vitals.force, figure.name(), is_new),
        // These are written with a sign even when they are the whole figure.
        Figure::AttackBonus | Figure::Armor | Figure::Ranks(_) => 0,
        Figure::Level | Figure::Score(_) => sheet.get(figure),
    };
    sheet.set(figure, amount.from(base, figure.name(), figure.range())?);
    Ok(())
}

pub fn entries(sheet: &Sheet) -> Vec<Entry> {
    let figure = |figure: Figure| {
        let value = match (figure, sheet.get(figure)) {
            (Figure::Ranks(_), 0) => return None,
            (Figure::HitPoints, _) => points(sheet.vitals.health),
            (Figure::ForcePoints, _) => points(sheet.vitals.force),
            (_, value) => value.to_string(),
        };
        Some((figure.name(), value))
    };
    let named = |label, name: &Option<String>| name.clone().map(|name| (label, name));
    chain!(
        named("race", &sheet.race),
        named("class", &sheet.class),
        Figure::all().filter_map(figure),
        [("credits", sheet.credits.to_string())],
        sheet.powers.iter().map(|power| ("power", power.name.clone())),
        sheet.feats.iter().map(|feat| ("feat", feat.clone())),
        named("saber form", &sheet.saber_form),
        named("Force form", &sheet.force_form),
        named("ship", &sheet.ship),
    )
    .collect()
}

pub fn check(sheet: &Sheet) -> Soundness {
    check_kit(&sheet.vitals.kit, &NOTATION).and(soundness::sum("credits", sheet.credits))?;
    check_gauge("hit points", sheet.vitals.health)
        .and(check_gauge("Force points", sheet.vitals.force))?;
    for figure in Figure::all() {
        // Armor that is put on or taken off moves the figure past where a command can set it.
        let is_sound = match figure {
            Figure::Armor | Figure::HitPoints => sheet.get(figure).unsigned_abs() <= 999,
            _ => figure.range().contains(&sheet.get(figure)),
        };
        let (least, most) = figure.range().into_inner();
        require(is_sound, figure.name(), format_args!("from {least} to {most}"))?;
    }
    let Sheet { race, class, saber_form, force_form, ship, feats, .. } = sheet;
    chain!(race, class, saber_form, force_form, ship, feats)
        .try_for_each(|name| soundness::name("names", name))?;
    sheet.powers.iter().try_for_each(check_power)?;
    sheet.making.iter().try_for_each(check_making).and(check_learnt(sheet))
}

fn check_learnt(sheet: &Sheet) -> Soundness {
    let is_sound = sheet.powers.len() + sheet.feats.len() <= MOST_LEARNT;
    require(is_sound, "the number of powers and feats", format_args!("at most {MOST_LEARNT}"))
}

fn check_making(Making { scores, rerolled, assigned, .. }: &Making) -> Soundness {
    let is_sound = [scores.len() + assigned.len(), rerolled.len()].iter().all(|&count| count <= 6)
        && chain!(scores, rerolled).all(|score| (1..=20).contains(score));
    require(is_sound, "making", "as the steps of creation leave it")
}

pub fn check_power(power: &Power) -> Soundness {
    soundness::name("name", &power.name)?;
    require((0..=99).contains(&power.cost), "cost", "from 0 to 99")?;
    require((1..=99).contains(&power.level), "level", "from 1 to 99")?;
    let has_one_use = power.damage.is_none() || power.heals.is_none();
    require(has_one_use, "heals", "left out of a power with `damage`")
}
