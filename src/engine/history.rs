//! Going back: undo, and `Keep`.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::state::{Document, Image, Key, contradiction};
use super::stored::Row;
use super::{
    Audience, Character, Event, Game, Outcome, Refusal, Ship, Tx, characters, secrecy, ships,
};
use crate::ids::{EntryId, UserId};

/// What is kept of a recent entry, so that it can be gone back on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Change<G: Game> {
    pub user: UserId,
    pub rolled_dice: bool,
    /// Empty if the entry only rolled, which is nothing to undo.
    pub images: Vec<Image<G>>,
    #[serde(flatten)]
    pub replay: G::Replay,
}

impl<G: Game> Change<G> {
    /// Whether its game has kept anything to play it again by.
    pub fn is_roll(&self) -> bool {
        self.replay != G::Replay::default()
    }
}

/// What an action needs to have fetched for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recall {
    Change(Which),
    /// What the caller's last refusal here has left to be kept.
    Refused,
}

/// One of the entries that the caller may see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Which {
    Entry(EntryId),
    /// As the caller's own `/log` numbers it.
    Numbered(u64),
    /// This channel's newest that changed a document.
    LastChange,
    /// This channel's newest roll. For a player, the newest with a character of theirs in it.
    LastRoll,
}

/// What was fetched, if it was found. `C` is a [`Change`], or else its stored row.
pub struct Memory<C> {
    pub change: Option<Recalled<C>>,
    pub refused: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Recalled<C> {
    pub entry: EntryId,
    pub change: C,
    /// The first line that the entry told the players, or else the caller.
    pub summary: Option<String>,
    pub is_public: bool,
    /// Whether something that changed nothing, such as a speech, has been played here since.
    pub is_followed: bool,
    /// Whether its maker has changed nothing in that channel since.
    pub is_users_last: bool,
}

impl Memory<String> {
    /// A change that cannot be read is out of reach, like one that is too old.
    pub fn read<G: Game>(&self) -> Memory<Change<G>> {
        let read = |row: &Recalled<String>| {
            let Recalled { entry, is_public, is_followed, is_users_last, .. } = *row;
            let (change, summary) = (Change::from_json(&row.change).ok()?, row.summary.clone());
            Some(Recalled { entry, change, summary, is_public, is_followed, is_users_last })
        };
        Memory { change: self.change.as_ref().and_then(read), refused: self.refused.clone() }
    }
}

pub fn undo<G: Game>(
    tx: &mut Tx<G>,
    asked: Which,
    recalled: Option<&Recalled<Change<G>>>,
) -> Outcome {
    let recalled = recalled.filter(|recalled| !recalled.change.images.is_empty());
    let is_gm = tx.view().is_gm();
    // Secret changes also push an entry out of reach, so a player is not told that it has gone.
    let missing = match asked {
        Which::Numbered(_) if !is_gm => Refusal::NotYourChange,
        _ => Refusal::NothingToUndo(asked),
    };
    let recalled @ Recalled { entry, change, summary, .. } = recalled.ok_or(missing)?;
    let images = if is_gm { change.images.clone() } else { own_images(tx, recalled)? };

    let is_as_left =
        |image: &&Image<G>| tx.campaign.stamp(image.key) == (!image.removed).then_some(*entry);
    let in_the_way = images.iter().filter(|image| !is_as_left(image));
    if let Some(later) = in_the_way.map(|image| tx.campaign.stamp(image.key)).max() {
        // Only a GM's log has the entries' own numbers.
        return Err(if is_gm { Refusal::ChangedSince(*entry, later) } else { Refusal::BuiltOn });
    } else if asked == Which::LastChange && recalled.is_followed {
        return Err(Refusal::UndoReachesBack(tx.campaign.id, *entry, summary.clone()));
    }

    go_back(tx, &images)?;
    tx.undone = Some(*entry);
    let to =
        if recalled.is_public { Audience::Channel(tx.output_channel) } else { Audience::Caller };
    tx.tell_to(to, Event::Undone(summary.clone()));
    Ok(())
}

/// What a player may take back of a change. A secret that gave up its name keeps its new one.
fn own_images<G: Game>(
    tx: &Tx<G>,
    Recalled { change, is_users_last, .. }: &Recalled<Change<G>>,
) -> Result<Vec<Image<G>>, Refusal> {
    let view = tx.view();
    let document =
        |image: &'_ Image<G>| image.before.as_ref().map(|before| before.document.clone());
    let is_known = |image: &&Image<G>| match document(image) {
        Some(Document::Character(one)) => view.is_known_to_players(&one),
        Some(Document::Ship(ship)) => view.is_ship_known_to_players(&ship),
        _ => true,
    };
    // A GM who has since stepped down has no more say over NPCs and settings.
    let is_own = |image: &Image<G>| match document(image) {
        Some(Document::Character(one)) => one.is_player(),
        Some(Document::Ship(ship)) => tx.campaign.is_players_ship(&ship),
        _ => !matches!(image.key, Key::Settings | Key::Packs),
    };
    let images = change.images.iter().filter(is_known).cloned().collect_vec();
    if change.user != tx.caller.user || !is_users_last {
        Err(Refusal::NotYourChange)
    } else if change.rolled_dice {
        Err(Refusal::RolledDice)
    } else if images.is_empty() || !images.iter().all(is_own) {
        Err(Refusal::GmOnly)
    } else {
        Ok(images)
    }
}

pub fn go_back<G: Game>(tx: &mut Tx<G>, images: &[Image<G>]) -> Outcome {
    tx.campaign.restore(images);
    secrecy::renumber_secrets(tx);
    contradiction::find(&tx.campaign).map_or(Ok(()), |why| Err(Refusal::Contradicts(why)))
}

pub fn keep<G: Game>(tx: &mut Tx<G>, recalled: Option<&Recalled<Change<G>>>) -> Outcome {
    tx.view().require_gm()?;
    let images = recalled.iter().flat_map(|recalled| &recalled.change.images);
    let removed = images.filter(|image| image.removed && tx.campaign.stamp(image.key).is_none());
    let removed = removed.filter_map(|image| Some(&image.before.as_ref()?.document)).collect_vec();
    let (mut ships, mut kept) = (Vec::new(), Vec::new());
    // Ships first, so that their crews have something to be aboard.
    for document in removed.into_iter().sorted_by_key(|one| !matches!(one, Document::Ship(_))) {
        match document {
            Document::Ship(ship) => {
                let mut ship = Ship::clone(ship);
                ship.leave_fight();
                ships.push(ship.name.clone());
                ships::add(tx, ship)?;
            }
            Document::Character(npc) => {
                let mut npc = Character::clone(npc);
                npc.leave_fight();
                npc.post.take_if(|post| tx.campaign.ship(post.ship).is_none());
                kept.push(npc.id);
                characters::enrol(tx, npc)?;
            }
            _ => {}
        }
    }
    if !ships.is_empty() {
        kept.retain(|&id| !tx.character(id).is_stock_crew());
        tx.tell(Event::Kept(ships));
    } else if kept.is_empty() {
        return Err(Refusal::NothingToKeep);
    }
    go_back(tx, &[])?;
    tx.tell_of(&kept, Tx::witnesses, Event::Kept);
    Ok(())
}
