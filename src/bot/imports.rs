//! Fetches what a user brings, once it is known that they may bring it and that it is not too large.

use std::time::Duration;

use serenity::all::Attachment;

use super::Shared;
use crate::{
    game::{
        Refusal, Request,
        state::GuildId,
        transfer::{self, Import, Imported, TransferRefusal},
    },
    runner::Result,
    view::{self, Form},
};

const LONGEST_FETCH: Duration = Duration::from_secs(30);

pub struct Cargo {
    pub import: Import,
    pub file: Option<Box<Attachment>>,
    pub text: Option<String>,
    pub name: Option<String>,
}

pub enum Landed {
    Read(Imported),
    /// Nothing was brought yet.
    Ask(Form),
}

pub async fn land(
    shared: &Shared,
    guild: GuildId,
    request: &Request,
    cargo: Cargo,
) -> Result<Result<Landed, Refusal>> {
    let Cargo { import, file, text, name } = cargo;
    let (campaign, library) = match shared.runner.admit(guild, request, import).await? {
        Ok(admitted) => admitted,
        Err(refusal) => return Ok(Err(refusal)),
    };
    let text = match (file, text) {
        (Some(_), Some(_)) => {
            Err(Refusal::Inapplicable { option: "text", to: "an import from a file".to_owned() })
        }
        (Some(file), None) => fetch(&file, import.largest()).await,
        (None, Some(text)) => Ok(text),
        (None, None) => {
            return Ok(Ok(Landed::Ask(view::paste_form(import, name.as_deref(), campaign))));
        }
    };
    let read = move || import.read(&text?, name, &library).map(Landed::Read);
    Ok(tokio::task::spawn_blocking(read).await?)
}

async fn fetch(file: &Attachment, largest: usize) -> Result<String, Refusal> {
    let within = |size: usize| {
        if size <= largest { Ok(()) } else { Err(TransferRefusal::TooLarge(largest)) }
    };
    within(file.size as usize)?;
    let bytes =
        tokio::time::timeout(LONGEST_FETCH, file.download()).await.ok().and_then(Result::ok);
    let bytes = bytes.ok_or(TransferRefusal::Unfetched)?;
    within(bytes.len())?;
    transfer::decode(&bytes)
}
