//! An import's preview, and what its buttons do.

use std::sync::{Arc, LazyLock};

use regex::Regex;

use super::{Import, TransferEvent, TransferRefusal};
use crate::{
    catalog::{
        block::{Block, Remark},
        d6::{
            ship_stats::{self, ShipStat},
            stats::Stat,
        },
        names,
        simple::blocks::entries,
    },
    game::{
        Audience, Event, NewNpc, Refusal,
        characters::check_size,
        d6::{creation::CUSTOM, ships::NewShip},
        limits::{MOST_DRAFTS, MOST_GUNS},
        reading,
        state::*,
        table::{Outcome, Table},
    },
    rules::Sheet,
};

static NAMING: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?im)(?:^|[,;])\s*name\b:?\s*(?<name>[^,;\n]*)").expect("a valid pattern")
});

impl Table<'_> {
    pub(super) fn preview(&mut self, block: Block<Drafted>) -> Outcome {
        match &block.figures {
            Drafted::Character { part, sheet, .. } => {
                self.seat().may_import(Import::Character(*part)).and(check_size(sheet))?
            }
            Drafted::Ship(craft) => MOST_GUNS.check(craft.guns.len())?,
        }
        let name = block.name.as_deref().map(reading::name).transpose();
        let block = Block { name: name.unwrap_or(None), ..block };
        let draft = Arc::new(Draft { id: QuestionId(self.mint()), user: self.caller.user, block });
        let drafts = &mut self.campaign.drafts;
        drafts.insert(draft.user, draft.clone());
        let oldest = drafts.values().min_by_key(|draft| draft.id).map(|draft| draft.user);
        if let Some(user) = oldest.filter(|_| drafts.len() > MOST_DRAFTS) {
            drafts.remove(&user);
        }
        self.tell_to(Audience::Caller, Event::Transfer(TransferEvent::Previewed(draft)));
        Ok(())
    }

    fn take_draft(&mut self, id: QuestionId) -> Result<Block<Drafted>, Refusal> {
        let draft = self.campaign.drafts.remove(&self.caller.user).filter(|draft| draft.id == id);
        Ok(draft.ok_or(Refusal::Stale)?.block.clone())
    }

    pub(super) fn cancel(&mut self, id: QuestionId) -> Outcome {
        self.take_draft(id)?;
        self.tell_to(Audience::Caller, Event::Transfer(TransferEvent::Cancelled));
        Ok(())
    }

    /// `text` is what a `stats` option takes, and a `name` too.
    pub(super) fn amend(&mut self, id: QuestionId, text: &str) -> Outcome {
        let mut block = self.take_draft(id)?;
        let name = NAMING.captures(text).map(|found| reading::name(&found["name"])).transpose()?;
        let stats = NAMING.replace_all(text, "");
        let given: Vec<String> = match &mut block.figures {
            _ if name.is_some() && names::fold(&stats).is_empty() => Vec::new(),
            Drafted::Character { sheet, .. } => match &mut **sheet {
                Sheet::D6(sheet) => {
                    let stats = self.campaign.catalog().apply_stats(&stats, sheet)?;
                    stats.iter().map(Stat::name).map(str::to_owned).collect()
                }
                sheet => {
                    let before = entries(sheet);
                    self.campaign.library().apply_stats(&stats, sheet, true)?;
                    entries(sheet)
                        .into_iter()
                        .filter(|entry| !before.contains(entry))
                        .map(|(label, _)| label.to_owned())
                        .collect()
                }
            },
            Drafted::Ship(craft) => {
                let named = |stat| match stat {
                    ShipStat::Code(code) => Some(code.to_string()),
                    ShipStat::Scale => Some("scale".to_owned()),
                    _ => None,
                };
                ship_stats::apply(&stats, craft)?.into_iter().filter_map(named).collect()
            }
        };
        block.remarks.retain(
            |remark| !matches!(remark, Remark::Missing(figure, _) if given.contains(figure)),
        );
        self.preview(Block { name: name.or(block.name), ..block })
    }

    pub(super) fn save(&mut self, id: QuestionId) -> Outcome {
        let Block { name, kind, figures, .. } = self.take_draft(id)?;
        let name = name.unwrap_or_else(|| "Unnamed".to_owned());
        let kind = kind.unwrap_or_else(|| CUSTOM.to_owned());
        let saved = match figures {
            Drafted::Character { part: Part::Hero(player), sheet, portrait } => {
                self.enrol_hero(player, &name, (kind, *sheet), portrait).map(drop)
            }
            Drafted::Character { part: Part::Npcs(count), sheet, .. } => {
                let kind = if kind == CUSTOM { name.clone() } else { kind };
                self.enrol_npcs(
                    &NewNpc { name: Some(name), count: Some(count), ..NewNpc::default() },
                    &kind,
                    *sheet,
                )
            }
            Drafted::Ship(craft) => self.build_ships(
                &NewShip { name: Some(name), ..NewShip::default() },
                &kind,
                None,
                *craft,
            ),
        };
        saved.map_err(|refusal| match refusal {
            Refusal::NameTaken(name) => TransferRefusal::NameTaken(name).into(),
            other => other,
        })
    }
}
