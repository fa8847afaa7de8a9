//! What the stat notations of all games share: their limits, and where one figure ends.

use std::sync::LazyLock;

use regex::Regex;

pub const LONGEST_STATS: usize = 4000;
pub const LONGEST_NAME: usize = 60;
pub const MOST_CREDITS: i64 = 999_999_999_999;

static THOUSANDS: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b[0-9]{1,3}(,[0-9]{3})+\b"));
/// Text between separators, which do not count inside brackets.
static CLAUSE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:\([^()]*\)|[^,;\r\n])+"));

pub fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a valid pattern")
}

pub fn clauses(text: &str) -> Vec<String> {
    let text = THOUSANDS.replace_all(text, |number: &regex::Captures| number[0].replace(',', ""));
    let all = CLAUSE.find_iter(&text).map(|clause| clause.as_str().trim().trim_end_matches('.'));
    all.filter(|clause| !clause.is_empty()).map(str::to_owned).collect()
}
