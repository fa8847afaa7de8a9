//! The export format, which `docs/formats.md` describes.

use std::{collections::BTreeSet, sync::Arc};

use serde::{Deserialize, Serialize};
use serde_json::error::Category;

use super::TransferRefusal::{self, *};
use crate::{
    catalog::{
        Library,
        block::Block,
        d6::bounds,
        soundness::{self, Flaw, require},
    },
    game::{Refusal, characters::check_size, limits::*, speech::read_address, state::*},
    rules::{Sheet, System},
};

/// In bytes. Discord takes no more than 10 MiB from a bot.
pub const LARGEST_ARCHIVE: usize = 8 << 20;
const FORMAT: &str = "holotable";
const VERSION: u64 = 1;
/// Ids are made from entries' numbers, and must fit in SQLite's integers.
const LAST_ENTRY: u64 = 1 << 40;
/// The end of the year 9999.
const LAST_TIME: Time = Time(253_402_300_799);

#[derive(Debug, Serialize, Deserialize)]
pub struct Archive {
    #[serde(flatten)]
    header: Header,
    #[serde(default)]
    pub last_entry: u64,
    pub documents: Vec<Document>,
    #[serde(default)]
    pub log: Vec<Chronicle>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Header {
    format: String,
    version: u64,
    #[serde(default)]
    kind: String,
}

/// An entry of the log.
#[derive(Debug, Serialize, Deserialize)]
pub struct Chronicle {
    pub entry: EntryId,
    pub at: Time,
    pub user: UserId,
    pub undone: bool,
    pub characters: BTreeSet<CharacterId>,
    pub text: String,
    pub own_text: Option<String>,
    pub gm_text: Option<String>,
}

impl Archive {
    fn new(kind: &str, last_entry: u64, documents: Vec<Document>) -> Self {
        let header = Header { format: FORMAT.to_owned(), version: VERSION, kind: kind.to_owned() };
        Self { header, last_entry, documents, log: Vec::new() }
    }

    /// With no log yet.
    pub fn of_campaign(campaign: &Campaign) -> Self {
        let keys =
            campaign.stamps.keys().filter(|key| **key != Key::Settings && !key.is_personal());
        let documents = keys.filter_map(|&key| match campaign.get(key)?.document {
            Document::Character(one) if campaign.is_prepared_apart(&one) => {
                Some(Document::Character(Arc::new(Character {
                    hidden: true,
                    ..Character::clone(&one)
                })))
            }
            other => Some(other),
        });
        let settings = Document::Settings(campaign.settings.clone());
        Self::new(
            "campaign",
            campaign.last_entry.0,
            [settings].into_iter().chain(documents).collect(),
        )
    }

    /// Without their place in any campaign, whose other characters may be secrets.
    pub fn of_character(one: &Character) -> Self {
        let bare = Character::new(
            CharacterId(0),
            one.name.clone(),
            &one.kind,
            ChannelId(0),
            at_rest(&one.sheet),
        );
        let character = Character { portrait: one.portrait.clone(), ..bare };
        Self::new("character", 0, vec![Document::Character(Arc::new(character))])
    }

    pub(super) fn is_one(text: &str) -> bool {
        text.trim_start().starts_with('{') && text.contains(&format!("\"{FORMAT}\""))
    }

    fn read(text: &str, kind: &str) -> Result<Self, TransferRefusal> {
        let broken = |error: serde_json::Error| match error.classify() {
            _ if !Self::is_one(text) => NotAnExport,
            Category::Eof => CutShort,
            _ => Damaged(error.to_string()),
        };
        // The header alone, since nothing else of a newer version can be counted on.
        let header: Header = serde_json::from_str(text).map_err(broken)?;
        if header.format != FORMAT {
            return Err(NotAnExport);
        } else if header.version > VERSION {
            return Err(Newer(header.version));
        } else if header.kind != kind {
            return Err(WrongKind { is_campaign: header.kind == "campaign" });
        }
        serde_json::from_str(text).map_err(broken)
    }

    pub(super) fn read_character(
        text: &str,
        part: Part,
        system: System,
    ) -> Result<Block<Drafted>, Refusal> {
        let archive = Self::read(text, "character")?;
        let [Document::Character(one)] = &archive.documents[..] else {
            return Err(NotAnExport.into());
        };
        if one.sheet.system() != system {
            return Err(OtherGame(one.sheet.system()).into());
        }
        check_character(one)?;
        let figures = Drafted::Character {
            part,
            sheet: Box::new(at_rest(&one.sheet)),
            portrait: one.portrait.clone(),
        };
        Ok(Block {
            name: Some(one.name.clone()),
            kind: Some(one.kind.clone()),
            figures,
            remarks: Vec::new(),
        })
    }

    pub(super) fn read_campaign(text: &str) -> Result<Self, Refusal> {
        let mut archive = Self::read(text, "campaign")?;
        let of_file = |flaw| Unsound("the file".to_owned(), flaw);
        let last = archive.last_entry;
        require(last < LAST_ENTRY, "last_entry", format_args!("below {LAST_ENTRY}"))
            .map_err(of_file)?;
        let is_in_order = archive.log.is_sorted_by(|a, b| a.entry < b.entry)
            && archive.log.iter().all(|line| line.entry.0 <= last && line.at <= LAST_TIME);
        require(is_in_order, "log", "in order, and end by `last_entry`").map_err(of_file)?;
        let mut users =
            archive.log.iter().map(|line| line.user).filter(|&user| user != UserId::NOBODY);
        users.try_for_each(|user| discord_id("user", user.0)).map_err(of("the log"))?;

        let system = archive.documents.iter().find_map(|document| match document {
            Document::Settings(settings) => Some(settings.system),
            _ => None,
        });
        let mut keys = BTreeSet::new();
        for document in &mut archive.documents {
            let is_past = match document.key() {
                Key::Character(CharacterId(id)) | Key::Ship(ShipId(id)) => {
                    id < EntryId(last + 1).mint(0)
                }
                Key::Fight(FightId(id)) => id <= last,
                Key::Settings | Key::Packs => true,
                Key::Draft(_) | Key::Solo(_) => false,
            };
            require(
                is_past && keys.insert(document.key()),
                "id",
                "unique, and no newer than `last_entry`",
            )
            .map_err(of_file)?;
            check(document, system.unwrap_or_default())?;
        }
        Ok(archive)
    }
}

fn at_rest(sheet: &Sheet) -> Sheet {
    let mut sheet = sheet.clone();
    sheet.end_fight();
    if let Sheet::D6(sheet) = &mut sheet {
        sheet.spirit.lose_focus();
    }
    sheet
}

fn of(name: &str) -> impl Fn(Flaw) -> Refusal {
    move |flaw| Unsound(name.to_owned(), flaw).into()
}

fn check(document: &mut Document, system: System) -> Result<(), Refusal> {
    require(is_of(document, system), "documents", "all of the campaign’s game")
        .map_err(of("the file"))?;
    match document {
        Document::Character(one) => check_character(one),
        Document::Ship(ship) => {
            let names = labels(&ship.name, &ship.kind, &ship.side, ship.group.as_ref());
            let place = soundness::text("location", ship.location.as_deref().unwrap_or_default());
            let owner = ship.owner.iter().try_for_each(|owner| discord_id("owner", owner.0));
            names.and(place).and(owner).and(bounds::craft(&ship.craft)).map_err(of(&ship.name))
        }
        Document::Settings(settings) => {
            let is_sound = settings.period().is_none_or(|period| DEADLINES.contains(&period));
            MOST_GMS.check(settings.gms.len())?;
            let mut gms = settings.gms.iter();
            gms.try_for_each(|&(Gm::User(UserId(id)) | Gm::Role(RoleId(id)))| discord_id("gms", id))
                .and(require(is_sound, "deadline", "from a minute to thirty days"))
                .map_err(of("the settings"))
        }
        Document::Packs(packs) => {
            // Built here, so that the writer finds the catalogue ready.
            *packs = Arc::new(
                super::packs::checked(&Packs::default(), packs.files().to_vec(), system)?.0,
            );
            Ok(())
        }
        Document::Fight(fight) => {
            MOST_WAITING.check(fight.sequences.len())?;
            require(fight.round < 1 << 30, "round", "smaller").map_err(of("a fight"))
        }
        Document::Draft(_) | Document::Solo(_) => Ok(()),
    }
}

fn is_of(document: &Document, system: System) -> bool {
    let is_d6 = system == System::D6;
    match document {
        Document::Character(one) => {
            one.sheet.system() == system
                && one.plan.turn.iter().all(|turn| turn.is_of(system))
                && (is_d6 || one.plan.acts.is_empty())
        }
        Document::Fight(fight) => {
            is_d6
                || fight.sequences.is_empty()
                    && fight.pleas.is_empty()
                    && fight.pairs.is_empty()
                    && fight.chase.is_none()
        }
        Document::Ship(_) => is_d6,
        _ => true,
    }
}

fn discord_id(field: &str, id: u64) -> Result<(), Flaw> {
    require(is_discord_id(id), field, "an id that Discord could have given")
}

fn labels(name: &str, kind: &str, side: &str, group: Option<&Group>) -> Result<(), Flaw> {
    // A group's members have a number after its name.
    soundness::name(
        "name",
        name.trim_end_matches(|c: char| group.is_some() && (c.is_ascii_digit() || c == ' ')),
    )
    .or(soundness::name("name", name))?;
    soundness::text("name", name)
        .and(soundness::text("kind", kind))
        .and(soundness::name("side", side))?;
    group.iter().try_for_each(|group| {
        soundness::name("group", &group.name).and(require(
            group.number < 1 << 30,
            "group",
            "smaller",
        ))
    })
}

fn check_character(one: &Character) -> Result<(), Refusal> {
    labels(&one.name, &one.kind, &one.side, one.group.as_ref())
        .and(one.owner.iter().try_for_each(|owner| discord_id("owner", owner.0)))
        .and(Library::check(&one.sheet))
        .map_err(of(&one.name))?;
    one.portrait.as_deref().map(read_address).transpose()?;
    MOST_ACTS.check(one.plan.acts.len()).and(check_size(&one.sheet))
}
