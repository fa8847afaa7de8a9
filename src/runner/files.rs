//! Files on their way in and out. They are read and written here, where no other game waits.

use std::sync::Arc;

use serde_json::json;
use tokio::task::spawn_blocking;

use super::{Result, Runner, Scope};
use crate::{
    catalog::Library,
    game::{
        Action, Refusal, Request, Seat,
        state::*,
        transfer::{Archive, Import, LARGEST_ARCHIVE, PackEdit, TransferAction, TransferRefusal},
    },
    view::{self, Message},
};

impl Runner {
    /// The campaign and its library, if the caller may bring such a thing to it.
    pub async fn admit(
        &self,
        guild: GuildId,
        request: &Request,
        import: Import,
    ) -> Result<Result<(CampaignId, Library), Refusal>> {
        let guild = self.guild_for(guild, request).await?;
        let admitted = |seat: Seat| {
            seat.may_import(import).map(|()| (seat.campaign.id, seat.campaign.library()))
        };
        Ok(Seat::at(&guild, request).and_then(admitted))
    }

    /// The action that makes the edit.
    pub async fn read_packs(
        &self,
        guild: GuildId,
        request: &Request,
        edit: &PackEdit,
    ) -> Result<Result<Action, Refusal>> {
        let (guild, request, edit) = (self.guilds.get(guild).await?, request.clone(), edit.clone());
        let read =
            move || Ok(TransferAction::SetPacks(edit.read(Seat::at(&guild, &request)?)?).into());
        Ok(spawn_blocking(read).await?)
    }

    /// The guild, once the packs of the request's campaign have been read.
    pub(super) async fn guild_for(&self, id: GuildId, request: &Request) -> Result<Arc<Guild>> {
        let guild = self.guilds.get(id).await?;
        let campaign = Seat::at(&guild, request).ok().map(|seat| seat.campaign);
        if let Some(campaign) = campaign.filter(|campaign| !campaign.packs.is_read()) {
            let (packs, system) = (campaign.packs.clone(), campaign.system());
            spawn_blocking(move || packs.library(system)).await?;
        }
        Ok(guild)
    }

    pub async fn export(&self, id: GuildId, request: &Request) -> Result<Result<Message, Refusal>> {
        let guild = self.guilds.get(id).await?;
        let campaign = match Seat::at(&guild, request)
            .and_then(|seat| seat.require_gm().map(|()| seat.campaign))
        {
            Ok(campaign) => campaign,
            Err(refusal) => return Ok(Err(refusal)),
        };
        let mut archive = Archive::of_campaign(campaign);
        let Some(room) = LARGEST_ARCHIVE.checked_sub(serde_json::to_string(&archive)?.len() + 1)
        else {
            return Ok(Err(TransferRefusal::TooLarge(LARGEST_ARCHIVE).into()));
        };
        let scope = Scope { guild: id, campaign: campaign.id };
        let (log, is_whole) =
            self.readers.chronicles(scope, campaign.last_entry, None, room).await?;
        let first = (!is_whole).then(|| log.first().map_or(campaign.last_entry, |line| line.entry));
        archive.log = log;
        Ok(Ok(view::exported_campaign(
            &campaign.settings.name,
            serde_json::to_string(&archive)? + "\n",
            first,
        )))
    }

    /// All that a guild's campaigns hold of one user.
    pub async fn own_data(&self, id: GuildId, user: UserId) -> Result<Message> {
        let (mut campaigns, mut room, mut is_whole) = (Vec::new(), LARGEST_ARCHIVE, true);
        for campaign in self.guilds.get(id).await?.campaigns.values() {
            let documents = serde_json::to_value(campaign.belongings(user))?;
            room = room.saturating_sub(documents.to_string().len());
            let scope = Scope { guild: id, campaign: campaign.id };
            let (mut log, has_all) =
                self.readers.chronicles(scope, campaign.last_entry, Some(user), room).await?;
            log.iter_mut().for_each(|line| (line.gm_text, line.characters) = Default::default());
            (room, is_whole) =
                (room.saturating_sub(serde_json::to_string(&log)?.len()), is_whole && has_all);
            let is_gm = campaign.names_as_gm(user);
            if is_gm || !log.is_empty() || documents != json!([]) {
                campaigns.push(json!({"name": campaign.settings.name, "named_gm": is_gm, "documents": documents, "log": log}));
            }
        }
        let data =
            json!({"user": user.to_string(), "server": id.to_string(), "campaigns": campaigns});
        Ok(view::privacy::own_data(data.to_string() + "\n", is_whole))
    }
}
