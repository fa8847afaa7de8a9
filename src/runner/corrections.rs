//! Keeps a command that was refused over a name, and gives it back for one press of a button.

use super::writer::Task;
use super::{Outcome, Runner};
use crate::engine::action::Request;
use crate::engine::stored::Row;
use crate::ids::{GuildId, InteractionId};
use crate::store::{self, CorrectionKey, Result, Scope};

impl Runner {
    /// It is the caller's alone, and only where the same campaign is played.
    pub async fn correction_key(
        &self,
        guild: GuildId,
        request: &Request,
        interaction: InteractionId,
    ) -> Result<CorrectionKey> {
        let scope = Scope { guild, campaign: self.guilds.get(guild).await?.id_for(request) };
        let (channel, user) = (request.place.channel, request.caller.user);
        Ok(CorrectionKey { scope, channel, user, interaction })
    }

    pub async fn keep_correction(&self, key: CorrectionKey, correction: &impl Row) -> Result<()> {
        self.submit(Task::KeepCorrection(key, correction.to_json())).await.map(drop)
    }

    pub async fn correction<T: Row>(&self, key: CorrectionKey) -> Result<Option<T>> {
        let body = self.readers.correction(key).await?;
        Ok(body.and_then(|body| store::readable(key.scope, "correction", &body)))
    }

    /// True for only one of any number of presses, however close together they come.
    pub async fn claim_correction(&self, key: CorrectionKey) -> Result<bool> {
        Ok(!matches!(self.submit(Task::ClaimCorrection(key)).await?, Outcome::Repeated))
    }
}
