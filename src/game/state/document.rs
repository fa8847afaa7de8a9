//! The units in which a campaign is stored, compared and restored.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use serde_json::Value;

use super::{
    Character, CharacterId, Draft, EntryId, Fight, FightId, Packs, Settings, Ship, ShipId, Solo,
    UserId,
};

/// Each rewrites a document of one version as the next. Add to the end, and never edit one.
const UPGRADES: &[fn(&mut Value)] = &[
    // Version 2 only adds.
    |_| {},
];
pub const DOCUMENT_VERSION: usize = UPGRADES.len() + 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Key {
    Settings,
    Character(CharacterId),
    Fight(FightId),
    Ship(ShipId),
    Packs,
    Draft(UserId),
    Solo(UserId),
}

/// Wherever it is read from, a document passes through the same upgrades.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", rename_all = "snake_case")]
pub enum Document {
    Settings(Arc<Settings>),
    Character(Arc<Character>),
    Fight(Arc<Fight>),
    Ship(Arc<Ship>),
    Packs(Arc<Packs>),
    Draft(Arc<Draft>),
    Solo(Arc<Solo>),
}

/// A document with the entry that last changed it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stamped {
    pub document: Document,
    pub stamp: EntryId,
}

/// What was under a key before a change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Image {
    pub key: Key,
    pub before: Option<Stamped>,
    /// Whether the change left nothing there.
    pub removed: bool,
}

impl Key {
    /// One user's own affair, and no part of the game that the others play.
    pub fn is_personal(self) -> bool {
        matches!(self, Self::Draft(_) | Self::Solo(_))
    }
}

impl Document {
    pub fn key(&self) -> Key {
        match self {
            Self::Settings(_) => Key::Settings,
            Self::Character(character) => Key::Character(character.id),
            Self::Fight(fight) => Key::Fight(fight.id),
            Self::Ship(ship) => Key::Ship(ship.id),
            Self::Packs(_) => Key::Packs,
            Self::Draft(draft) => Key::Draft(draft.user),
            Self::Solo(solo) => Key::Solo(solo.user),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: usize,
    body: T,
}

#[derive(Serialize)]
struct Body<'a>(#[serde(serialize_with = "Document::serialize")] &'a Document);

impl Serialize for Document {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Versioned { version: DOCUMENT_VERSION, body: Body(self) }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Document {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let body = upgraded(Versioned::deserialize(deserializer)?, UPGRADES);
        Self::deserialize(body.map_err(D::Error::custom)?).map_err(D::Error::custom)
    }
}

fn upgraded(stored: Versioned<Value>, upgrades: &[fn(&mut Value)]) -> Result<Value, String> {
    let Versioned { version, mut body } = stored;
    let due = version.checked_sub(1).and_then(|done| upgrades.get(done..));
    let due = due.ok_or_else(|| format!("document version {version} needs a newer Holotable"))?;
    due.iter().for_each(|upgrade| upgrade(&mut body));
    Ok(body)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_the_upgrades_after_its_version_touch_a_document() {
        let upgrades: [fn(&mut Value); 2] =
            [|body| body["a"] = json!(1), |body| body["b"] = json!(2)];
        let from = |version| upgraded(Versioned { version, body: json!({}) }, &upgrades).ok();
        assert_eq!(
            [0, 1, 2, 3, 4].map(from),
            [None, Some(json!({"a": 1, "b": 2})), Some(json!({"b": 2})), Some(json!({})), None]
        );
    }

    #[test]
    fn a_document_carries_its_version() {
        let document = Document::Settings(Arc::default());
        let stored = serde_json::to_value(&document).unwrap();
        assert_eq!(
            (&stored["version"], &stored["body"]["settings"]["pace"]),
            (&json!(2), &json!("live"))
        );
        assert_eq!(serde_json::from_value::<Document>(stored).unwrap(), document);
    }
}
