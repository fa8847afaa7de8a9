//! What an undo has taken back, and what a redo has put back.

use itertools::{Itertools, chain};

use super::Words;
use crate::engine::Character;
use crate::engine::history::Restored;
use crate::text::{self, block};

/// Of the lines about characters.
const MOST_LINES: usize = 6;

pub fn undone<G: Words>(restored: &Restored<G>) -> String {
    let summary = restored.summary.iter().map(|line| format!("~~{line}~~"));
    block("Undid a change", chain!(summary, differences(restored)))
}

pub fn redone<G: Words>(restored: &Restored<G>) -> String {
    block("Redid a change", chain!(restored.summary.clone(), differences(restored)))
}

/// Those of whom there is the same to say share a line.
fn differences<G: Words>(
    Restored { round, characters, settings, .. }: &Restored<G>,
) -> Vec<String> {
    let difference = |was: Option<&Character<G>>, is: Option<&Character<G>>| match (was, is) {
        (Some(was), Some(is)) => {
            let (earlier, mut vitals) = (G::vitals(was, settings), G::vitals(is, settings));
            vitals.retain(|part| !earlier.contains(part));
            (!vitals.is_empty()).then(|| (vitals.join(" · "), is.name.clone()))
        }
        (Some(was), None) => Some(("gone".to_owned(), was.name.clone())),
        (None, is) => Some(("back".to_owned(), is?.name.clone())),
    };
    let all = characters.iter().filter_map(|[was, is]| difference(was.as_deref(), is.as_deref()));
    let all = all.collect_vec();
    let who = |state| all.iter().filter(|(its, _)| its == state).map(|(_, who)| who).collect_vec();
    let states = all.iter().map(|(state, _)| state).unique().collect_vec();
    let (shown, rest) = states.split_at(states.len().min(MOST_LINES));
    let others: usize = rest.iter().map(|&state| who(state).len()).sum();
    chain!(
        round.map(|round| format!("It is round {round}.")),
        shown.iter().map(|&state| format!("{}: {state}", text::names(&who(state)))),
        (others > 0).then(|| format!("…and {others} more.")),
    )
    .collect()
}
