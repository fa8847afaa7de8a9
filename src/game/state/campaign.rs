//! One campaign's documents. They are shared until written to, so a copy to play on is cheap.

use std::{collections::BTreeMap, sync::Arc};

use itertools::{EitherOrBoth, Itertools};

use super::{
    Attendance, CampaignId, ChannelId, Character, CharacterId, Document, Draft, EntryId, Fight,
    FightId, Image, Key, Mode, NEUTRAL, Packs, Settings, Ship, ShipId, Solo, Stamped, Time, Timer,
    UserId,
};
use crate::{
    catalog::{Library, d6::Catalog, names},
    rules::System,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Campaign {
    pub id: CampaignId,
    pub last_entry: EntryId,
    pub settings: Arc<Settings>,
    pub characters: BTreeMap<CharacterId, Arc<Character>>,
    pub ships: BTreeMap<ShipId, Arc<Ship>>,
    pub fights: BTreeMap<FightId, Arc<Fight>>,
    pub packs: Arc<Packs>,
    pub drafts: BTreeMap<UserId, Arc<Draft>>,
    pub solos: BTreeMap<UserId, Arc<Solo>>,
    pub stamps: BTreeMap<Key, EntryId>,
    pub timers: BTreeMap<FightId, Timer>,
    pub attendance: Attendance,
}

/// A way in which documents, each sound alone, cannot stand together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Contradiction {
    SameName(String),
    TwoActive(String),
    FightGone(String),
    ShipGone(String),
    SharedSeat(String),
    TwoFights,
}

impl Campaign {
    pub fn new(id: CampaignId) -> Self {
        Self {
            id,
            last_entry: EntryId(0),
            settings: Arc::default(),
            characters: BTreeMap::new(),
            ships: BTreeMap::new(),
            fights: BTreeMap::new(),
            packs: Arc::default(),
            drafts: BTreeMap::new(),
            solos: BTreeMap::new(),
            stamps: BTreeMap::new(),
            timers: BTreeMap::new(),
            attendance: Attendance::default(),
        }
    }

    pub fn system(&self) -> System {
        self.settings.system
    }

    /// The built-in content, with the campaign's own packs over it.
    pub fn library(&self) -> Library {
        self.packs.library(self.system())
    }

    pub fn catalog(&self) -> Arc<Catalog> {
        self.library().d6().clone()
    }

    /// Everyone who has not retired, oldest first.
    pub fn cast(&self) -> impl Iterator<Item = &Character> + Clone {
        self.characters.values().map(Arc::as_ref).filter(|character| !character.retired)
    }

    pub fn character(&self, id: CharacterId) -> Option<&Character> {
        self.characters.get(&id).map(Arc::as_ref)
    }

    pub fn active_character(&self, user: UserId) -> Option<&Character> {
        self.cast().find(|character| character.active && character.owner == Some(user))
    }

    pub fn fight_in(&self, channel: ChannelId) -> Option<&Fight> {
        self.fights.values().map(Arc::as_ref).find(|fight| fight.channel == channel)
    }

    pub fn combatants(&self, fight: FightId) -> impl Iterator<Item = &Character> + Clone {
        self.cast().filter(move |character| character.fight == Some(fight))
    }

    /// Those who have yet to be ready, while a declared round is taking declarations.
    pub fn undeclared(&self, fight: &Fight) -> impl Iterator<Item = &Character> + use<'_> {
        let is_open = fight.mode == Mode::Declared && !fight.is_playing();
        self.combatants(fight.id).filter(move |one| is_open && self.awaits(one))
    }

    /// Whether a declared round has yet to hear from them.
    pub fn awaits(&self, one: &Character) -> bool {
        match self.system() {
            System::D6 => self.awaits_acts(one),
            // An enemy in Coldlancer takes part in the heroes' rounds, and needs none of its own.
            System::Coldlancer if !one.is_player() && (one.hidden || !one.plan.has_acts()) => false,
            _ => {
                one.sheet.can_act()
                    && !one.plan.ready
                    && (one.plan.has_acts() || self.is_fighting(one))
            }
        }
    }

    /// Those in sight on another side of their fight who can still act.
    pub fn foes<'a>(&'a self, one: &'a Character) -> impl Iterator<Item = &'a Character> + Clone {
        let others = one.fight.into_iter().flat_map(|fight| self.combatants(fight));
        others.filter(|other| {
            ![one.side.as_str(), NEUTRAL].contains(&other.side.as_str())
                && !other.hidden
                && other.sheet.can_act()
        })
    }

    /// A fight that is won counts as over, though the GM has yet to close it.
    pub fn is_fighting(&self, one: &Character) -> bool {
        self.foes(one).next().is_some()
    }

    /// The active characters who are alive.
    pub fn heroes(&self) -> impl Iterator<Item = &Character> {
        self.cast().filter(|one| one.active && !one.sheet.is_finished())
    }

    /// Everyone whose answer or declaration a fight is waiting for.
    pub fn awaited<'a>(&'a self, fight: &'a Fight) -> impl Iterator<Item = &'a Character> {
        let asks = fight.questions().flat_map(|question| &question.asks);
        asks.filter_map(|ask| self.character(ask.who)).chain(self.undeclared(fight))
    }

    pub fn deadline(&self, fight: FightId) -> Option<Time> {
        self.timers.get(&fight)?.running()
    }

    pub fn stamp(&self, key: Key) -> Option<EntryId> {
        self.stamps.get(&key).copied()
    }

    pub fn get(&self, key: Key) -> Option<Stamped> {
        let document = match key {
            Key::Settings => Document::Settings(self.settings.clone()),
            Key::Character(id) => Document::Character(self.characters.get(&id)?.clone()),
            Key::Fight(id) => Document::Fight(self.fights.get(&id)?.clone()),
            Key::Ship(id) => Document::Ship(self.ships.get(&id)?.clone()),
            Key::Packs => Document::Packs(self.packs.clone()),
            Key::Solo(user) => Document::Solo(self.solos.get(&user)?.clone()),
            Key::Draft(user) => Document::Draft(self.drafts.get(&user)?.clone()),
        };
        Some(Stamped { document, stamp: self.stamp(key)? })
    }

    pub fn put(&mut self, Stamped { document, stamp }: Stamped) {
        self.stamps.insert(document.key(), stamp);
        match document {
            Document::Settings(settings) => self.settings = settings,
            Document::Character(one) => drop(self.characters.insert(one.id, one)),
            Document::Fight(fight) => drop(self.fights.insert(fight.id, fight)),
            Document::Ship(ship) => drop(self.ships.insert(ship.id, ship)),
            Document::Solo(solo) => drop(self.solos.insert(solo.user, solo)),
            Document::Packs(packs) => self.packs = packs,
            Document::Draft(draft) => drop(self.drafts.insert(draft.user, draft)),
        }
    }

    pub fn restore(&mut self, images: &[Image]) {
        for Image { key, before, .. } in images {
            self.stamps.remove(key);
            match (before, key) {
                (Some(before), _) => self.put(before.clone()),
                (None, Key::Settings) => self.settings = Arc::default(),
                (None, Key::Character(id)) => drop(self.characters.remove(id)),
                (None, Key::Fight(id)) => drop(self.fights.remove(id)),
                (None, Key::Ship(id)) => drop(self.ships.remove(id)),
                (None, Key::Solo(user)) => drop(self.solos.remove(user)),
                (None, Key::Packs) => self.packs = Arc::default(),
                (None, Key::Draft(user)) => drop(self.drafts.remove(user)),
            }
        }
    }

    /// What it would take to get back to `earlier`.
    pub fn images_of(&self, earlier: &Self) -> Vec<Image> {
        let settings = (self.settings != earlier.settings).then_some((Key::Settings, false));
        let characters = differences(&earlier.characters, &self.characters, Key::Character);
        let fights = differences(&earlier.fights, &self.fights, Key::Fight);
        let ships = differences(&earlier.ships, &self.ships, Key::Ship);
        let packs = (self.packs != earlier.packs).then_some((Key::Packs, false));
        let drafts = differences(&earlier.drafts, &self.drafts, Key::Draft);
        let solos = differences(&earlier.solos, &self.solos, Key::Solo);
        let changed = itertools::chain!(settings, characters, fights, ships, packs, drafts, solos);
        changed.map(|(key, removed)| Image { key, before: earlier.get(key), removed }).collect()
    }

    pub fn contradiction(&self) -> Option<Contradiction> {
        let name = |character: &Character| character.name.clone();
        let fighters = self.cast().map(|one| (&one.name, one.fight));
        let mut fighters = fighters.chain(self.fleet().map(|ship| (&ship.name, ship.fight())));
        let same_name = fighters.clone().duplicates_by(|(name, _)| names::fold(name)).next();
        let two_active = self.cast().filter(|one| one.active).duplicates_by(|one| one.owner).next();
        let fight_gone =
            fighters.find(|(_, fight)| fight.is_some_and(|id| !self.fights.contains_key(&id)));
        let ship_gone = self.cast().find(|one| one.post.is_some() && self.ship_of(one).is_none());
        let seats = self.cast().filter_map(|one| {
            Some((one, one.post.as_ref().filter(|post| post.station.has_one_seat())?))
        });
        let shared_seat = seats.duplicates_by(|(_, post)| (post.ship, post.station as u8)).next();
        let two_fights = !self.fights.values().map(|fight| fight.channel).all_unique();
        (same_name.map(|(name, _)| Contradiction::SameName(name.clone())))
            .or(two_active.map(name).map(Contradiction::TwoActive))
            .or(fight_gone.map(|(name, _)| Contradiction::FightGone(name.clone())))
            .or(ship_gone.map(name).map(Contradiction::ShipGone))
            .or(shared_seat.map(|(one, _)| Contradiction::SharedSeat(name(one))))
            .or(two_fights.then_some(Contradiction::TwoFights))
    }
}

/// The keys whose documents differ, each with whether it is gone.
fn differences<'a, Id: Copy + Ord, T: PartialEq>(
    before: &'a BTreeMap<Id, Arc<T>>,
    after: &'a BTreeMap<Id, Arc<T>>,
    key: fn(Id) -> Key,
) -> impl Iterator<Item = (Key, bool)> {
    before.iter().merge_join_by(after, |old, new| old.0.cmp(new.0)).filter_map(move |pair| {
        match pair {
            EitherOrBoth::Both((_, old), (_, new)) if Arc::ptr_eq(old, new) || old == new => None,
            EitherOrBoth::Both((&id, _), _) | EitherOrBoth::Right((&id, _)) => {
                Some((key(id), false))
            }
            EitherOrBoth::Left((&id, _)) => Some((key(id), true)),
        }
    })
}
