//! Files on their way in and out. They are read and written here, where no other game waits.

use super::{Result, Runner, Scope};
use crate::{
    catalog::Library,
    game::{
        Refusal, Request, Seat,
        state::*,
        transfer::{Archive, Import, LARGEST_ARCHIVE, TransferRefusal},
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
        let guild = self.guilds.get(guild).await?;
        let admitted = |seat: Seat| {
            seat.may_import(import).map(|()| (seat.campaign.id, seat.campaign.library()))
        };
        Ok(Seat::at(&guild, request).and_then(admitted))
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
        let (log, is_whole) = self.readers.chronicles(scope, campaign.last_entry, room).await?;
        let first = (!is_whole).then(|| log.first().map_or(campaign.last_entry, |line| line.entry));
        archive.log = log;
        Ok(Ok(view::exported_campaign(
            &campaign.settings.name,
            serde_json::to_string(&archive)? + "\n",
            first,
        )))
    }
}
