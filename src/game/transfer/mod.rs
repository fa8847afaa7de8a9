//! What comes and goes in files: stat blocks, packs, characters and whole campaigns.
//!
//! A file is admitted before it is fetched, and read before it reaches the one writer.

mod archive;
mod drafts;
mod moving;
mod packs;

use std::sync::Arc;

use super::{
    Action, Refusal, Seat,
    limits::{GROUP_SIZES, within},
    state::*,
    table::{Outcome, Table},
};
use crate::{
    catalog::{
        Contents, LARGEST_PACK, Library, PackError,
        block::{Block, BlockError},
        d6::blocks,
        simple,
        soundness::Flaw,
    },
    rules::System,
};
pub use archive::{Archive, Chronicle, LARGEST_ARCHIVE};
pub use packs::{EditedPacks, PackEdit};

/// A Foundry actor with its descriptions has about 100 kB.
const LARGEST_SHEET: usize = 1 << 20;

/// What a file is meant to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Import {
    Character(Part),
    Ship,
    Pack,
    Campaign,
}

pub enum Imported {
    Action(TransferAction),
    /// It can only be read together with the campaign's others.
    Pack(PackFile),
}

#[derive(Clone, Debug)]
pub enum TransferAction {
    Preview(Box<Block<Drafted>>),
    Amend(QuestionId, String),
    Save(QuestionId),
    Cancel(QuestionId),
    SetPacks(EditedPacks),
    Move(Arc<Archive>, Option<String>),
    Resume,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TransferEvent {
    Previewed(Arc<Draft>),
    Cancelled,
    PackAdded { name: String, replaced: bool, is_alone: bool, contents: Contents },
    PackRemoved(String),
    Moved { name: String, characters: usize, ships: usize, entries: usize, parked: usize },
    Resumed { round: u32, parked: usize },
}

#[derive(Clone, Debug, PartialEq)]
pub enum TransferRefusal {
    /// With the limit in bytes.
    TooLarge(usize),
    NotText,
    Unfetched,
    Block(BlockError),
    Pack(String, PackError),
    EmptyPack,
    NotAnExport,
    OtherGame(System),
    /// With the parser's words.
    Damaged(String),
    CutShort,
    Newer(u64),
    WrongKind {
        is_campaign: bool,
    },
    Unsound(String, Flaw),
    NameTaken(String),
    Contradicts,
    NothingParked,
    FightHere,
}

impl From<TransferRefusal> for Refusal {
    fn from(why: TransferRefusal) -> Self {
        Self::Transfer(Box::new(why))
    }
}

impl From<TransferAction> for Action {
    fn from(action: TransferAction) -> Self {
        Self::Transfer(action)
    }
}

impl Import {
    /// In bytes.
    pub fn largest(self) -> usize {
        match self {
            Self::Character(_) | Self::Ship => LARGEST_SHEET,
            Self::Pack => LARGEST_PACK,
            Self::Campaign => LARGEST_ARCHIVE,
        }
    }

    /// `name` is what the user wants it called.
    pub fn read(
        self,
        text: &str,
        name: Option<String>,
        library: &Library,
    ) -> Result<Imported, Refusal> {
        let block = match self {
            Self::Campaign => {
                let archive = Arc::new(Archive::read_campaign(text)?);
                return Ok(Imported::Action(TransferAction::Move(archive, name)));
            }
            Self::Pack => {
                let file = PackFile { name: name.unwrap_or_default(), text: text.to_owned() };
                return Ok(Imported::Pack(file));
            }
            Self::Character(part) if Archive::is_one(text) => {
                Archive::read_character(text, part, library.system())?
            }
            Self::Character(part) => {
                let block = match library {
                    Library::D6(catalog) => catalog
                        .read_character(text)
                        .map_err(TransferRefusal::Block)?
                        .map(Into::into),
                    _ => simple::blocks::read(text, library, matches!(part, Part::Hero(_)))?,
                };
                block.map(|sheet| Drafted::Character {
                    part,
                    sheet: Box::new(sheet),
                    portrait: None,
                })
            }
            Self::Ship => {
                let block = blocks::read_ship(text).map_err(TransferRefusal::Block)?;
                block.map(|craft| Drafted::Ship(Box::new(craft)))
            }
        };
        let block = Box::new(Block { name: name.or(block.name), ..block });
        Ok(Imported::Action(TransferAction::Preview(block)))
    }
}

/// A file's bytes as text, without any byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<String, Refusal> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed { Err(TransferRefusal::NotText.into()) } else { Ok(text.into_owned()) }
}

impl Seat<'_> {
    pub fn may_import(self, import: Import) -> Outcome {
        match import {
            Import::Character(Part::Hero(player))
                if player.is_none_or(|user| user == self.caller.user) =>
            {
                Ok(())
            }
            Import::Character(Part::Npcs(count)) => {
                self.require_gm().and(within("count", Some(count), GROUP_SIZES).map(drop))
            }
            Import::Ship if self.campaign.system() == System::D6 => Ok(()),
            Import::Ship => Err(self.no_such_command()),
            Import::Campaign => super::campaigns::require_arranger(self),
            Import::Character(_) | Import::Pack => self.require_gm(),
        }
    }
}

impl Table<'_> {
    pub fn perform_transfer(&mut self, guild: &Guild, action: &TransferAction) -> Outcome {
        match action {
            TransferAction::Preview(block) => self.preview(Block::clone(block)),
            TransferAction::Amend(id, text) => self.amend(*id, text),
            TransferAction::Save(id) => self.save(*id),
            TransferAction::Cancel(id) => self.cancel(*id),
            TransferAction::SetPacks(edited) => self.set_packs(edited),
            TransferAction::Move(archive, name) => self.move_in(guild, archive, name.as_deref()),
            TransferAction::Resume => self.resume(),
        }
    }
}
