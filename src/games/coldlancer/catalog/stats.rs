//! Coldlancer's notation: `combat skill 18, endurance 33, rank Knight, dark side, machine`.

use itertools::chain;

use super::{Catalog, NOTATION};
use crate::engine::content::soundness::{Soundness, require};
use crate::games::hit_points::catalog::blocks::{Entry, points};
use crate::games::hit_points::catalog::check_kit;
use crate::games::hit_points::catalog::notation::{Applied, Clause, Vocabulary, check_gauge};
use crate::rules::coldlancer::{Alignment, Power, Rank, Sheet};
use crate::text::names::{self, Word as _};

const COMBAT_SKILL: &str = "Combat Skill";
const ENDURANCE: &str = "Endurance";
const FORCE_POINTS: &str = "Force Points";
const HIGHEST_SKILL: i32 = 999;
const NATURES: [(&str, [bool; 2]); 4] = [
    ("Jedi", [true, false]),
    ("machine", [false, true]),
    ("droid", [false, true]),
    ("ordinary", [false, false]),
];

/// A rank and a side come before the powers that they allow.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Word {
    Rank,
    Alignment,
    Forget,
    Power,
    Nature,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Figure {
    CombatSkill,
    Endurance,
    ForcePoints,
}

const WORDS: [(&str, Word); 5] = [
    ("rank", Word::Rank),
    ("alignment", Word::Alignment),
    ("forget", Word::Forget),
    ("power", Word::Power),
    ("nature", Word::Nature),
];

fn implied(text: &str) -> Option<Word> {
    (names::exact(text, Rank::words()).map(|_| Word::Rank))
        .or(names::exact(text, Alignment::words()).map(|_| Word::Alignment))
        .or(names::exact(text, Power::words()).map(|_| Word::Power))
        .or(names::exact(text, NATURES.into_iter()).map(|_| Word::Nature))
}

impl Catalog {
    pub fn apply_stats(&self, text: &str, sheet: &mut Sheet, is_new: bool) -> Applied {
        let figures = vec![
            (COMBAT_SKILL, Figure::CombatSkill),
            ("CS", Figure::CombatSkill),
            (ENDURANCE, Figure::Endurance),
            ("EP", Figure::Endurance),
            (FORCE_POINTS, Figure::ForcePoints),
            ("FP", Figure::ForcePoints),
        ];
        let notation = Vocabulary { stock: &self.stock, words: &WORDS, figures, implied: &implied };
        for clause in notation.read(text)? {
            // An adept's maximums come from their rank.
            let is_new = is_new && sheet.rank.is_none();
            match clause {
                Clause::Item(item) => sheet.vitals.kit.put(item),
                Clause::Word(word, name) => write(word, &name, sheet)?,
                Clause::Number(Figure::CombatSkill, amount) => {
                    let skill = amount.from(sheet.combat_skill(), COMBAT_SKILL, 0..=HIGHEST_SKILL);
                    sheet.set_combat_skill(skill?);
                }
                Clause::Number(Figure::Endurance, amount) => {
                    amount.onto(&mut sheet.vitals.health, ENDURANCE, is_new)?
                }
                Clause::Number(Figure::ForcePoints, amount) => {
                    amount.onto(&mut sheet.vitals.force, FORCE_POINTS, is_new)?
                }
            }
        }
        Ok(())
    }
}

fn write(word: Word, name: &str, sheet: &mut Sheet) -> Applied {
    let power = || names::one_of("power", name, Power::words()).map(|(_, power)| power);
    match word {
        Word::Rank => sheet.set_rank(names::one_of("rank", name, Rank::words())?.1),
        Word::Alignment => sheet.align(names::one_of("alignment", name, Alignment::words())?.1),
        Word::Forget => drop(sheet.powers.remove(&power()?)),
        Word::Power => drop(sheet.learn(power()?)?),
        Word::Nature => {
            [sheet.is_jedi, sheet.is_machine] = names::find("nature", name, NATURES.into_iter())?.1
        }
    }
    Ok(())
}

pub fn entries(sheet: &Sheet) -> Vec<Entry> {
    let nature = NATURES[..2]
        .iter()
        .find(|(_, its)| *its == [sheet.is_jedi && !sheet.is_machine, sheet.is_machine]);
    chain!(
        sheet.rank.map(|rank| ("rank", rank.to_string())),
        sheet.alignment.map(|side| ("alignment", side.to_string())),
        nature.map(|(name, _)| ("nature", (*name).to_owned())),
        [
            (COMBAT_SKILL, sheet.combat_skill().to_string()),
            (ENDURANCE, points(sheet.vitals.health)),
            (FORCE_POINTS, points(sheet.vitals.force)),
        ],
        sheet.powers.iter().map(|power| ("power", power.to_string())),
    )
    .collect()
}

pub fn check(sheet: &Sheet) -> Soundness {
    check_gauge(ENDURANCE, sheet.vitals.health)
        .and(check_gauge(FORCE_POINTS, sheet.vitals.force))?;
    let is_sound = sheet.own_skill.unsigned_abs() <= 2 * HIGHEST_SKILL.unsigned_abs();
    require(is_sound, COMBAT_SKILL, format_args!("from 0 to {HIGHEST_SKILL}"))?;
    check_kit(&sheet.vitals.kit, &NOTATION)
}
