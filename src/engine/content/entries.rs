//! A catalogue's list of one kind of thing, in which a whole name is found without a search.

use std::collections::{BTreeSet, HashMap};
use std::ops::Deref;

use crate::text::names::{self, Named, NoMatch};

/// Notation names entries by the thousand in one pack, so its parts of names and its slips are
/// looked for among only this many. That keeps the loading of a pack linear.
pub const MOST_SEARCHED: usize = 500;

#[derive(Clone)]
pub struct Entries<T> {
    all: Vec<T>,
    /// Positions in `all`, by folded name.
    names: HashMap<String, usize>,
    aliases: HashMap<String, BTreeSet<usize>>,
}

impl<T: Named> Entries<T> {
    /// It takes the place of any entry that has its name.
    pub fn put(&mut self, entry: T) {
        let at = *self.names.entry(names::fold(entry.name())).or_insert(self.all.len());
        for alias in self.all.get(at).into_iter().flat_map(Named::aliases) {
            self.aliases.entry(names::fold(alias)).or_default().remove(&at);
        }
        for alias in entry.aliases() {
            self.aliases.entry(names::fold(alias)).or_default().insert(at);
        }
        match self.all.get_mut(at) {
            Some(old) => *old = entry,
            None => self.all.push(entry),
        }
    }

    /// By its own name, and not an alias.
    pub fn named(&self, text: &str) -> Option<&T> {
        self.names.get(&names::fold(text)).map(|&at| &self.all[at])
    }

    pub fn exact(&self, text: &str) -> Option<&T> {
        let folded = names::fold(text);
        let at = self.names.get(&folded).or_else(|| self.aliases.get(&folded)?.first())?;
        Some(&self.all[*at])
    }

    pub fn find(&self, kind: &'static str, text: &str) -> Result<&T, NoMatch> {
        self.exact(text).map_or_else(|| names::find(kind, text, self.searched()), Ok)
    }

    pub fn searched(&self) -> impl Iterator<Item = &T> + Clone {
        self.all.iter().take(MOST_SEARCHED)
    }
}

impl<T> Default for Entries<T> {
    fn default() -> Self {
        Self { all: Vec::new(), names: HashMap::new(), aliases: HashMap::new() }
    }
}

impl<T> Deref for Entries<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.all
    }
}

impl<'a, T> IntoIterator for &'a Entries<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.all.iter()
    }
}

impl<T: Named> FromIterator<T> for Entries<T> {
    fn from_iter<I: IntoIterator<Item = T>>(all: I) -> Self {
        let mut entries = Self::default();
        all.into_iter().for_each(|entry| entries.put(entry));
        entries
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::text::names::Entry;

    proptest! {
        #[test]
        fn it_finds_what_a_search_of_the_list_finds(
            rows in prop::collection::vec(("[aAb]-?[ab]", prop::collection::vec("[ab]{2}", 0..3)), 0..12),
            wanted in "[ab] ?[aB]",
        ) {
            let rows = rows.into_iter().zip(0..).map(|((name, aliases), value)| Entry { name, aliases, value });
            let mut list: Vec<Entry<u8>> = Vec::new();
            for row in rows.clone() {
                match list.iter_mut().find(|other| names::same(&other.name, &row.name)) {
                    Some(other) => *other = row,
                    None => list.push(row),
                }
            }
            let entries: Entries<_> = rows.collect();
            prop_assert_eq!(
                entries.exact(&wanted).map(|one| one.value),
                names::exact(&wanted, list.iter()).map(|one| one.value)
            );
        }
    }
}
