//! An import's preview, and what its buttons do.

use std::sync::{Arc, LazyLock};

use regex::Regex;

use super::{Import, TransferEvent, TransferRefusal};
use crate::engine::action::NewNpc;
use crate::engine::content::block::{Block, Remark};
use crate::engine::content::notation::pattern;
use crate::engine::game::{GameCatalog, GameCraft, GameSheet};
use crate::engine::limits::MOST_DRAFTS;
use crate::engine::state::{Draft, Drafted, Part};
use crate::engine::{Audience, Game, Outcome, Refusal, Tx, characters, npcs, reading, transfer};
use crate::ids::QuestionId;
use crate::text::names;

/// The kind of a character who follows no template.
pub const CUSTOM: &str = "Custom";

static NAMING: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?im)(?:^|[,;])\s*name\b:?\s*(?<name>[^,;\n]*)"));

pub fn preview<G: Game>(tx: &mut Tx<G>, mut block: Block<Drafted<G>>) -> Outcome {
    match &block.figures {
        Drafted::Character { part, sheet, .. } => {
            transfer::may_import(tx.view(), Import::Character(*part)).and(sheet.check_size())?
        }
        Drafted::Ship(craft) => craft.check_size()?,
    }
    block.name = block.name.and_then(|name| reading::name(&name).ok());
    let draft = Arc::new(Draft { id: QuestionId(tx.new_id()), user: tx.caller.user, block });
    let drafts = &mut tx.campaign.drafts;
    drafts.insert(draft.user, draft.clone());
    let oldest = drafts.values().min_by_key(|draft| draft.id).map(|draft| draft.user);
    if let Some(user) = oldest.filter(|_| drafts.len() > MOST_DRAFTS) {
        drafts.remove(&user);
    }
    tx.tell_to(Audience::Caller, TransferEvent::Previewed(draft));
    Ok(())
}

fn take_draft<G: Game>(tx: &mut Tx<G>, id: QuestionId) -> Result<Block<Drafted<G>>, Refusal> {
    let draft = tx.campaign.drafts.remove(&tx.caller.user).filter(|draft| draft.id == id);
    Ok(draft.ok_or(Refusal::Stale)?.block.clone())
}

pub fn cancel<G: Game>(tx: &mut Tx<G>, id: QuestionId) -> Outcome {
    take_draft(tx, id)?;
    tx.tell_to(Audience::Caller, TransferEvent::Cancelled);
    Ok(())
}

/// `text` is what a `stats` option takes, and a `name` too.
pub fn amend<G: Game>(tx: &mut Tx<G>, id: QuestionId, text: &str) -> Outcome {
    let mut block = take_draft(tx, id)?;
    let name = NAMING.captures(text).map(|found| reading::name(&found["name"])).transpose()?;
    let stats = NAMING.replace_all(text, "");
    let given: Vec<String> = match &mut block.figures {
        _ if name.is_some() && names::fold(&stats).is_empty() => Vec::new(),
        Drafted::Character { sheet, .. } => tx.campaign.catalog().amend(sheet, &stats)?,
        Drafted::Ship(craft) => craft.amend(&stats)?,
    };
    block
        .remarks
        .retain(|remark| !matches!(remark, Remark::Missing(figure, _) if given.contains(figure)));
    preview(tx, Block { name: name.or(block.name), ..block })
}

pub fn save<G: Game>(tx: &mut Tx<G>, id: QuestionId) -> Outcome {
    let Block { name, kind, figures, .. } = take_draft(tx, id)?;
    let name = name.unwrap_or_else(|| "Unnamed".to_owned());
    let kind = kind.unwrap_or_else(|| CUSTOM.to_owned());
    let saved = match figures {
        Drafted::Character { part: Part::Hero(player), sheet, portrait } => {
            characters::enrol_hero(tx, player, &name, (kind, sheet), portrait).map(drop)
        }
        Drafted::Character { part: Part::Npcs(count), sheet, .. } => {
            let kind = if kind == CUSTOM { name.clone() } else { kind };
            let new = NewNpc { name: Some(name), count: Some(count), ..NewNpc::default() };
            npcs::enrol_npcs(tx, &new, &kind, sheet)
        }
        Drafted::Ship(craft) => craft.add(tx, name, &kind),
    };
    saved.map_err(|refusal| match refusal {
        Refusal::NameTaken(name) => TransferRefusal::NameTaken(name).into(),
        other => other,
    })
}
