//! The headings and labels of a character's block, and where they part a line.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use crate::engine::content::notation::pattern;
use crate::games::d6::catalog::blocks::clean::{self, outside_brackets, split_before};
use crate::games::d6::catalog::blocks::{ANY_CODE, CODE};

const ATTRIBUTE: &str = "dex(?:terity)?|know?(?:ledge)?|mech?(?:anical)?|perc?(?:eption)?|str(?:ength)?|tech?(?:nical)?";
const COUNTER: &str =
    r"(?:force|character|char\.?|skill|dark\s?side)\s?(?:points?|pts\.?)|[cfs]ps?|dsps?";
/// Headings, each with the section that it opens.
const HEADINGS: [(&str, Section); 6] = [
    (r"(?:force|other|special)\s+skills", Section::OtherSkills),
    (
        r"(?:(?:advanced|key|typical|ATTRIBUTE)\s+){0,2}(?:skills|speciali[sz]ations)|stats|statistics|attributes",
        Section::Skills,
    ),
    (r"weapons?|attacks?|armament|natural\s+weapons", Section::Weapons),
    (r"equipment|equipped\s+with|gear|possessions|inventory|armou?r", Section::Gear),
    (
        r"(?:special|natural|species)\s+abilit(?:y|ies)|abilities|story\s+factors|special",
        Section::Abilities,
    ),
    (
        r"capsule|background|personality|objectives?|(?:a\s+)?quote|(?:physical\s+)?description|(?:force\s+)?powers|notes?|history|appearance",
        Section::Prose,
    ),
];
const FIELDS: &str = r"(?:character\s+|player\s+)?name|(?:template\s+)?type|template|species|race|droid|owes|move|credits|size|scale|cost|source|availability|age|height|weight|gender|sex|loyalty|affiliation|homeworld|player|force[\s-]sensitive|attribute\s+dice|current\s+wounds";

/// Where a new line would have begun, had the block kept its line breaks.
static OPENING: LazyLock<Regex> = LazyLock::new(|| {
    let headings =
        HEADINGS.iter().map(|(words, _)| words.replace("ATTRIBUTE", ATTRIBUTE)).join("|");
    pattern(&format!(
        r"(?i)\b(?:(?:{ATTRIBUTE})\.?\s?[:=]?\s*{CODE}|(?<heading>{headings}|{FIELDS}|orneriness)\s?:|(?:{COUNTER})\s?[:=?]|(?:{COUNTER}|move)\s[0-9]+\b|all\s+(?:other\s+)?(?:stats|attributes)\b)"
    ))
});
pub static HEADING: LazyLock<Vec<(Regex, Section)>> = LazyLock::new(|| {
    let whole = |words: &str| {
        let words = words.replace("ATTRIBUTE", ATTRIBUTE);
        pattern(&format!(r"(?i)^(?:{words})\s*(?:\([^()]*\)\s*)??(?:[:;]\s*|$)"))
    };
    HEADINGS.iter().map(|(words, section)| (whole(words), *section)).collect()
});
pub static FIELD: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"(?i)^(?:(?<name>{FIELDS})\s?[:=?]\s*|(?<bare>move|credits)\s+)(?<value>.*)$"
    ))
});
pub static COUNT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"(?i)^(?:(?<name>{COUNTER}|credits)\s?[:=?]?\s*(?<value>[^\pL].*|varies.*|none)|(?<count>[0-9]+)\s+(?<of>{COUNTER}|credits)\b.*)$"
    ))
});
pub static ALL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"(?i)^all\s+(?:other\s+)?(?:stats|attributes)(?:\s+(?:and|&)\s+skills)?(?:\s+(?:are|at))*:?\s*(?<code>{CODE})[\s,;]*(?:except(?:\s+for)?\s?:?)?"
    ))
});
pub static FIGURE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"^(?<label>(?:[^()]|\([^()]*\))*?)[\s:=.]*(?<sign>[+-]\s?)?(?<code>{CODE})(?<flaw>\s?[+/-]\S*)?(?:\s*\((?<aside>[^()]*)\))?"
    ))
});
pub static MORE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i)^(?:(?:ranges?|ammo|damage|difficulty|skill)\b|[+-]|[0-9]+(?:-[0-9]+)?/)")
});
pub static DEBT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?<sum>[0-9]+) to (?<creditor>.+)$"));

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Section {
    Skills,
    OtherSkills,
    Weapons,
    Gear,
    Abilities,
    Prose,
    /// A second character's figures, which must not be mixed with the first's.
    Stranger,
}

/// Parts a line before each attribute, heading or field that stands outside brackets.
pub fn openings(line: &str) -> Vec<&str> {
    let outside: Vec<_> = outside_brackets(line).filter(|one| one.2).map(|one| one.0).collect();
    let starts = OPENING.captures_iter(line).filter_map(|found| {
        let (start, text) = found.get(0).map(|all| (all.start(), all.as_str()))?;
        let (before, after) = (line[..start].trim_end(), line[start + text.len()..].trim_start());
        // `Blast armor: +1D` is an item, and `alien species: 4D` a skill.
        let is_label = found.name("heading").is_some()
            && before.ends_with(char::is_alphabetic)
            && !ANY_CODE.is_match(before.rsplit(' ').next()?)
            && HEADING[2..4].iter().any(|(heading, _)| heading.is_match(text))
            && (text.starts_with(char::is_lowercase)
                || after.starts_with(|c: char| !c.is_alphabetic()));
        let is_skill = found.name("heading").is_some()
            && !text.to_lowercase().starts_with("orn")
            && clean::STARTS_WITH_CODE.is_match(after);
        (!is_label && !is_skill && outside.binary_search(&start).is_ok()).then_some(start)
    });
    split_before(line, starts).map(str::trim).collect()
}

/// Parts `Claws: STR+1 Tail: STR+2`, where a new name follows a figure.
pub fn things(clause: &str) -> Vec<&str> {
    static NEXT: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"[0-9]D?(?: \p{Ll}+){0,8}\.? (\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+)?:)")
    });
    let starts = NEXT.captures_iter(clause).filter_map(|found| found.get(1));
    let starts = starts
        .filter(|name| !MORE.is_match(name.as_str()) && !clause.contains('('))
        .map(|name| name.start());
    split_before(clause, starts).map(str::trim).collect()
}
