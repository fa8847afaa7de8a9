//! Going back: undo, and `Keep`.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{
    Action, Audience, Event, Refusal, Unimprovable,
    skill_points::Retry,
    state::*,
    table::{Outcome, Table},
};

/// What is kept of a recent entry, so that it can be gone back on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub user: UserId,
    pub rolled_dice: bool,
    /// Empty if the entry only rolled, which is nothing to undo.
    pub images: Vec<Image>,
    pub retry: Option<Retry>,
    /// Whose last roll in it could take no Skill Point.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unimprovable: Vec<(CharacterId, Unimprovable)>,
}

impl Change {
    /// Whether `/skillpoint` could mean it.
    pub fn is_roll(&self) -> bool {
        self.retry.is_some() || !self.unimprovable.is_empty()
    }
}

/// What an action needs to have fetched for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recall {
    Change(Which),
    /// The caller's last action here that was refused for want of actions.
    Plea,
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

/// What was fetched, if it was found.
#[derive(Default)]
pub struct Memory {
    pub change: Option<Recalled>,
    pub plea: Option<Plea>,
}

#[derive(Clone, Debug)]
pub struct Recalled {
    pub entry: EntryId,
    pub change: Change,
    /// The first line that the entry told the players, or else the caller.
    pub summary: Option<String>,
    pub is_public: bool,
    /// Whether something that changed nothing, such as a speech, has been played here since.
    pub is_followed: bool,
    /// Whether its maker has changed nothing in that channel since.
    pub is_users_last: bool,
}

impl Action {
    pub fn recall(&self) -> Option<Recall> {
        match *self {
            Self::Undo(which) | Self::Keep(which) | Self::SkillPoint { roll: which, .. } => {
                Some(Recall::Change(which))
            }
            Self::Plead => Some(Recall::Plea),
            _ => None,
        }
    }
}

impl Table<'_> {
    pub fn undo(&mut self, asked: Which, recalled: Option<&Recalled>) -> Outcome {
        let recalled = recalled.filter(|recalled| !recalled.change.images.is_empty());
        let is_gm = self.seat().is_gm();
        // Secret changes also push an entry out of reach, so a player is not told that it has gone.
        let missing = match asked {
            Which::Numbered(_) if !is_gm => Refusal::NotYourChange,
            _ => Refusal::NothingToUndo(asked),
        };
        let recalled @ Recalled { entry, change, summary, .. } = recalled.ok_or(missing)?;
        let images = if is_gm { change.images.clone() } else { self.own_images(recalled)? };

        let is_as_left =
            |image: &&Image| self.campaign.stamp(image.key) == (!image.removed).then_some(*entry);
        let in_the_way = images.iter().filter(|image| !is_as_left(image));
        if let Some(later) = in_the_way.map(|image| self.campaign.stamp(image.key)).max() {
            // Only a GM's log has the entries' own numbers.
            return Err(if is_gm {
                Refusal::ChangedSince(*entry, later)
            } else {
                Refusal::BuiltOn
            });
        } else if asked == Which::LastChange && recalled.is_followed {
            return Err(Refusal::UndoReachesBack(self.campaign.id, *entry, summary.clone()));
        }

        self.go_back(&images)?;
        let to = if recalled.is_public { Audience::Channel(self.stage) } else { Audience::Caller };
        self.tell_to(to, Event::Undone(summary.clone()));
        Ok(())
    }

    /// What a player may take back of a change. A secret that gave up its name keeps its new one.
    fn own_images(
        &self,
        Recalled { change, is_users_last, .. }: &Recalled,
    ) -> Result<Vec<Image>, Refusal> {
        let seat = self.seat();
        let document =
            |image: &'_ Image| image.before.as_ref().map(|before| before.document.clone());
        let is_known = |image: &&Image| match document(image) {
            Some(Document::Character(one)) => seat.is_known_to_players(&one),
            Some(Document::Ship(ship)) => seat.is_ship_known_to_players(&ship),
            _ => true,
        };
        // A GM who has since stepped down has no more say over NPCs and settings.
        let is_own = |image: &Image| match document(image) {
            Some(Document::Character(one)) => one.is_player(),
            Some(Document::Ship(ship)) => self.campaign.is_players_ship(&ship),
            _ => !matches!(image.key, Key::Settings | Key::Packs),
        };
        let images = change.images.iter().filter(is_known).cloned().collect_vec();
        if change.user != self.caller.user || !is_users_last {
            Err(Refusal::NotYourChange)
        } else if change.rolled_dice {
            Err(Refusal::RolledDice)
        } else if images.is_empty() || !images.iter().all(is_own) {
            Err(Refusal::GmOnly)
        } else {
            Ok(images)
        }
    }

    pub fn go_back(&mut self, images: &[Image]) -> Outcome {
        self.campaign.restore(images);
        self.renumber_secrets();
        self.campaign.contradiction().map_or(Ok(()), |why| Err(Refusal::Contradicts(why)))
    }

    pub fn keep(&mut self, recalled: Option<&Recalled>) -> Outcome {
        self.seat().require_gm()?;
        let images = recalled.iter().flat_map(|recalled| &recalled.change.images);
        let removed =
            images.filter(|image| image.removed && self.campaign.stamp(image.key).is_none());
        let removed =
            removed.filter_map(|image| Some(&image.before.as_ref()?.document)).collect_vec();
        let (mut ships, mut kept) = (Vec::new(), Vec::new());
        // Ships first, so that their crews have something to be aboard.
        for document in removed.into_iter().sorted_by_key(|one| !matches!(one, Document::Ship(_))) {
            match document {
                Document::Ship(ship) => {
                    let mut ship = Ship::clone(ship);
                    ship.leave_fight();
                    ships.push(ship.name.clone());
                    self.commission(ship)?;
                }
                Document::Character(npc) => {
                    let mut npc = Character::clone(npc);
                    npc.leave_fight();
                    npc.post.take_if(|post| self.campaign.ship(post.ship).is_none());
                    kept.push(npc.id);
                    self.enrol(npc)?;
                }
                _ => {}
            }
        }
        match (ships.is_empty(), kept.is_empty()) {
            (true, true) => return Err(Refusal::NothingToKeep),
            (true, false) => {}
            (false, _) => {
                kept.retain(|&id| !self.character(id).is_stock_crew());
                self.tell(Event::Kept(ships));
            }
        }
        self.go_back(&[])?;
        self.tell_of(&kept, Self::witnesses, Event::Kept);
        Ok(())
    }
}
