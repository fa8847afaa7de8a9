//! The nine steps. Each offers its choices with the one that suits the character first.

use std::cmp::Reverse;

use itertools::{Itertools, chain};
use strum::IntoEnumIterator;

use super::catalog::{Bonus, Catalog};
use super::event::D20Event;
use super::refusal::D20Refusal;
use super::{D20, Tx};
use crate::engine::action::Subject;
use crate::engine::{Outcome, Refusal, characters};
use crate::games::commands::NewCharacter;
use crate::games::hit_points::catalog::{Label, Listed, Ware, labels};
use crate::games::hit_points::checks;
use crate::games::hit_points::guide::{self, choice};
use crate::games::hit_points::ruleset::{Creation, PointsSheet};
use crate::ids::CharacterId;
use crate::rules::d20::creation::*;
use crate::rules::d20::{Ability, DIE, Figure, Sheet, Skill};
use crate::rules::dice::{DiceSet, Formula};
use crate::text::names::{self, Word};

const REROLL: &str = "Reroll";
const KEEP: &str = "Keep these";
const SETS: [&str; 2] = ["First set", "Second set"];
const DONE: &str = "Done";
const KEEP_NAME: &str = "Keep the name";
const SKILLS_SHARED: usize = 3;
const UNDECIDED: &str = "Newcomer";

impl Creation<Self> for D20 {
    /// `template` is the class, and `species` the race.
    fn begin(tx: &mut Tx, new: &NewCharacter) -> Result<CharacterId, Refusal> {
        let catalog = tx.campaign.catalog();
        let name = |kind, text: &Option<String>, all: Vec<&Label>| {
            let found = text.as_deref().map(|text| names::one_of(kind, text, all.into_iter()));
            found.transpose().map(|found| found.map(|one| one.name.clone()))
        };
        let mut sheet = Sheet::average();
        sheet.class = name("class", &new.template, labels(&catalog.classes).collect())?;
        sheet.race = name("race", &new.species, labels(&catalog.races).collect())?;
        sheet.making = Some(Making::new(&[]));
        let kind = sheet.kind().unwrap_or_else(|| UNDECIDED.to_owned());
        let id = characters::enrol_hero(tx, new.player, &new.name, (kind, sheet), None)?;
        tx.sheet_mut(id).making = Some(Making::new(&roll_scores(tx, id)));
        new.skills.iter().try_for_each(|skills| spend_skill_points(tx, id, skills))?;
        Self::pass_steps(tx, id);
        Ok(id)
    }

    /// A step that is settled has no choices.
    fn choices(sheet: &Sheet, catalog: &Catalog) -> Option<(Vec<Label>, usize)> {
        fn unless<T>(is_settled: bool, all: &[Listed<T>]) -> Vec<Label> {
            labels(all).filter(|_| !is_settled).cloned().collect()
        }
        let (making, class) =
            (sheet.making.as_ref()?, chosen(sheet.class.as_ref(), &catalog.classes));
        let left = match making.stage {
            Stage::Scores => making.scores.len(),
            Stage::Skills => {
                class.map_or(0, |class| class.skill_points_left(sheet).try_into().unwrap_or(0))
            }
            Stage::Powers => {
                class.map_or(0, |class| class.powers.saturating_sub(sheet.powers.len()))
            }
            _ => 0,
        };
        let choices = match making.stage {
            Stage::Reroll => vec![choice(REROLL), choice(KEEP)],
            Stage::EitherSet => {
                let sets = SETS.into_iter().zip([&making.scores, &making.rerolled]);
                let sets = sets.sorted_by_key(|(_, scores)| Reverse(scores.iter().sum::<i32>()));
                sets.map(|(name, scores)| Label {
                    figures: scores.iter().join(" "),
                    ..choice(name)
                })
                .collect()
            }
            Stage::Race => {
                let races = catalog.races.iter().filter(|_| sheet.race.is_none());
                let races = races.sorted_by_key(|race| {
                    !sheet.class.iter().all(|class| race.value.favors.contains(class))
                });
                races.map(|race| race.label.clone()).collect()
            }
            Stage::Class => unless(sheet.class.is_some(), &catalog.classes),
            Stage::Scores | Stage::Skills | Stage::Powers if left == 0 => Vec::new(),
            Stage::Scores => {
                let all = class.into_iter().flat_map(Class::priorities).chain(Ability::iter());
                let open = all.unique().filter(|one| !making.assigned.contains(one));
                open.map(|ability| choice(ability.into())).collect()
            }
            Stage::Skills => {
                let is_own = |skill| class.is_some_and(|class| class.skills.contains(&skill));
                let skills = Skill::iter().sorted_by_key(|&skill| !is_own(skill));
                skills.map(|skill| choice(skill.into())).collect()
            }
            Stage::Powers => {
                let is_new = |name: &str| sheet.powers.iter().all(|known| known.name != name);
                let open = catalog.powers.iter().filter(|power| sheet.may_learn(&power.value));
                open.filter(|one| is_new(&one.value.name)).map(|one| one.label.clone()).collect()
            }
            Stage::Feat => unless(!sheet.feats.is_empty(), &catalog.feats),
            Stage::SaberForm => unless(sheet.saber_form.is_some(), &catalog.saber_forms),
            Stage::ForceForm => unless(sheet.force_form.is_some(), &catalog.force_forms),
            Stage::Specifics => Vec::new(),
            Stage::Equipment => wares(sheet, catalog),
            Stage::Ship => unless(sheet.ship.is_some(), &catalog.ships),
            Stage::Name => vec![choice(KEEP_NAME)],
        };
        Some((choices, left))
    }

    /// The first choice, except that skill points are shared among the first few.
    fn usual_choice<'a>(sheet: &Sheet, choices: &'a [Label]) -> &'a Label {
        let ranks = |label: &&Label| {
            names::exact(&label.name, Skill::words())
                .map(|(_, skill)| sheet.get(Figure::Ranks(skill)))
        };
        let is_skills = sheet.making.as_ref().is_some_and(|making| making.stage == Stage::Skills);
        let shared = choices.iter().take(if is_skills { SKILLS_SHARED } else { 1 });
        shared.min_by_key(ranks).expect("a guide has a choice")
    }

    fn take_step(tx: &mut Tx, id: CharacterId, name: &str) -> Outcome {
        let (catalog, own) = (tx.campaign.catalog(), Some(name.to_owned()));
        let Some(mut making) = tx.sheet_mut(id).making.take() else { return Ok(()) };
        let rerolled =
            (making.stage == Stage::Reroll && name == REROLL).then(|| kept(&roll_scores(tx, id)));
        let (sheet, catalog) = (tx.sheet_mut(id), &*catalog);
        match making.stage {
            Stage::Reroll => {
                making.stage = if rerolled.is_some() { Stage::EitherSet } else { Stage::Race };
                making.rerolled = rerolled.unwrap_or_default();
            }
            Stage::EitherSet => {
                let second = std::mem::take(&mut making.rerolled);
                (making.scores, making.stage) =
                    (if name == SETS[1] { second } else { making.scores }, Stage::Race);
            }
            Stage::Race => sheet.race = own,
            Stage::Class => sheet.class = own,
            Stage::Scores => {
                if let Some((_, ability)) = names::exact(name, Ability::words()) {
                    sheet.set(Figure::Score(ability), making.scores.remove(0));
                    making.assigned.push(ability);
                }
            }
            Stage::Skills => names::exact(name, Skill::words())
                .into_iter()
                .for_each(|(_, skill)| sheet.raise(Figure::Ranks(skill), 1)),
            Stage::Powers => chosen(own.as_ref(), &catalog.powers)
                .into_iter()
                .for_each(|power| sheet.learn(power.clone())),
            Stage::Feat => sheet.feats.extend(own),
            Stage::SaberForm => sheet.saber_form = own,
            Stage::ForceForm => sheet.force_form = own,
            Stage::Equipment => match catalog.stock.find(name).filter(|_| name != DONE) {
                Some(Ware { item, price, .. }) => {
                    sheet.credits -= price.unwrap_or(0);
                    sheet.vitals.kit.add(item.clone());
                }
                None => making.stage = Stage::Ship,
            },
            Stage::Ship => sheet.ship = own,
            Stage::Specifics | Stage::Name => return Ok(()),
        }
        sheet.making = Some(making);
        Ok(())
    }

    fn pass_steps(tx: &mut Tx, id: CharacterId) {
        let catalog = tx.campaign.catalog();
        while Self::choices(tx.sheet(id), &catalog).is_some_and(|(open, _)| open.is_empty()) {
            let Some(making) = &mut tx.sheet_mut(id).making else { return };
            let stage = making.stage;
            making.stage = stage.next().unwrap_or(stage);
            if stage == Stage::Specifics {
                roll_specifics(tx, id, &catalog);
            }
        }
    }
}

fn chosen<'a, T>(name: Option<&String>, all: &'a [Listed<T>]) -> Option<&'a T> {
    names::exact(name?, all.iter()).map(|one| &one.value)
}

/// The best weapon that they can afford if they have none, and otherwise nothing more.
fn wares(sheet: &Sheet, catalog: &Catalog) -> Vec<Label> {
    let is_affordable =
        |ware: &&Listed<Ware>| ware.value.price.is_some_and(|price| price <= sheet.credits);
    let affordable = catalog.stock.wares.iter().filter(is_affordable);
    let is_unarmed = sheet.vitals.kit.weapon().is_none();
    let weapons = affordable.clone().filter(|ware| is_unarmed && ware.value.item.might().is_some());
    let needed = weapons.max_by_key(|ware| ware.value.item.might()).map(|ware| ware.label.clone());
    let all = chain!(needed, [choice(DONE)], affordable.map(|ware| ware.label.clone()));
    all.unique_by(|label| label.name.clone()).collect()
}

pub fn place_ranks(tx: &mut Tx, text: &str, who: &Subject) -> Outcome {
    let id = tx.view().subject(who)?.id;
    spend_skill_points(tx, id, text)?;
    D20::pass_steps(tx, id);
    guide::show_next_step(tx, id);
    Ok(())
}

fn spend_skill_points(tx: &mut Tx, id: CharacterId, text: &str) -> Outcome {
    let (catalog, name) = (tx.campaign.catalog(), tx.name(id));
    let sheet = tx.sheet_mut(id);
    let is_open = sheet.making.as_ref().is_some_and(|making| making.stage <= Stage::Skills);
    let class = chosen(sheet.class.as_ref(), &catalog.classes).filter(|_| is_open);
    let class = class.ok_or(D20Refusal::RanksSettled(name))?;
    let mut wished = sheet.clone();
    catalog.apply_stats(text, &mut wished, false)?;
    Skill::iter().map(Figure::Ranks).for_each(|ranks| sheet.set(ranks, wished.get(ranks)));
    let is_only_ranks = Figure::all().all(|figure| sheet.get(figure) == wished.get(figure))
        && (&sheet.vitals, sheet.credits, &sheet.powers, &sheet.feats)
            == (&wished.vitals, wished.credits, &wished.powers, &wished.feats);
    if is_only_ranks && class.skill_points_left(sheet) >= 0 {
        Ok(())
    } else {
        Err(D20Refusal::TooManyRanks(class.skill_points).into())
    }
}

fn roll_scores(tx: &mut Tx, id: CharacterId) -> Vec<i32> {
    let roll =
        |_| checks::roll_formula(tx, id, Formula::new("ability", DiceSet::die(DIE))).thrown.total();
    let rolls = (0..SCORES_ROLLED).map(roll).collect_vec();
    let rolled = D20Event::ScoresRolled { who: tx.name(id), rolls: rolls.clone() };
    tx.tell_about(&[id], rolled);
    rolls
}

/// Step 6, with the bonuses of all that was chosen before it, and the credits of step 7.
fn roll_specifics(tx: &mut Tx, id: CharacterId, catalog: &Catalog) {
    let mut sheet = tx.sheet(id).clone();
    let race = chosen(sheet.race.as_ref(), &catalog.races);
    let class = chosen(sheet.class.as_ref(), &catalog.classes);
    let bonuses = chain!(
        race.map(|race| &race.bonus),
        chosen(sheet.feats.first(), &catalog.feats),
        chosen(sheet.saber_form.as_ref(), &catalog.saber_forms),
        chosen(sheet.force_form.as_ref(), &catalog.force_forms),
    );
    // Scores come first, since the rolls take their modifiers.
    let (scores, others): (Bonus, Bonus) =
        bonuses.flatten().partition(|(figure, _)| matches!(figure, Figure::Score(_)));
    scores.into_iter().for_each(|(figure, by)| sheet.raise(figure, by));
    let untrained = Class::untrained();
    let class = class.unwrap_or(&untrained);

    let credits = Formula::new("credits", DiceSet::die(CREDITS_DIE));
    let formulas = [class.hit_points(&sheet), class.force_points(&sheet), credits];
    let rolls = formulas.map(|formula| checks::roll_formula(tx, id, formula));
    let [hit_points, force_points, credits] = rolls.each_ref().map(|rolled| rolled.thrown.total());
    class.assign_specifics(&mut sheet, hit_points, force_points);
    others.into_iter().for_each(|(figure, by)| sheet.raise(figure, by));
    sheet.credits = CREDITS_A_PIP * i64::from(credits);
    let is_favored =
        race.zip(sheet.class.as_ref()).is_some_and(|(race, class)| race.favors.contains(class));
    class.package.iter().filter(|_| is_favored).for_each(|item| sheet.vitals.kit.add(item.clone()));
    *tx.sheet_mut(id) = sheet;
    tx.tell_about(&[id], D20Event::SpecificsRolled(Box::new(rolls)));
}
