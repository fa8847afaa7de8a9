//! What takes data away for good. Each reaches past one campaign's documents, and cannot be undone.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::anyhow;

use super::writer::{Answer, WriterState};
use super::{Command, Outcome, Pending};
use crate::engine::Refusal;
use crate::engine::action::{Request, SharedAction};
use crate::engine::words::privacy;
use crate::games::any_campaign::AnyCampaign;
use crate::games::guild::Guild;
use crate::ids::{ChannelId, EntryId, GuildId, Time, UserId};
use crate::store::{LogEntry, Result, Scope, Transaction};

pub struct Erasure {
    pub guild: GuildId,
    pub what: Erased,
}

pub enum Erased {
    /// The request's campaign, as long as this is still its last entry.
    Campaign(Request, EntryId),
    /// The caller.
    User(Request),
    /// One that Discord has deleted, at this time.
    Channel(ChannelId, Time),
    Guild,
}

impl Erasure {
    /// Whether what it takes must also go from the disk.
    pub(super) fn is_private(&self) -> bool {
        !matches!(self.what, Erased::Channel(..))
    }
}

impl WriterState {
    pub async fn erase(
        &mut self,
        transaction: &mut Transaction<'_>,
        Erasure { guild: id, what }: &Erasure,
    ) -> Result<Answer> {
        // Even a guild that cannot be read can be deleted.
        let guild = match what {
            Erased::Guild => Arc::default(),
            _ => match self.guild(*id).await {
                Ok(guild) => guild,
                Err(error) => return Ok(Err(error)),
            },
        };
        let mut private = Vec::new();
        let pending = match what {
            Erased::Campaign(request, last) => match may_delete(&guild, request, *last) {
                Ok(campaign) => self.delete(transaction, (*id, &guild), campaign, request).await?,
                Err(refusal) => return Ok(Ok(Some(Outcome::Refused(refusal)))),
            },
            Erased::User(_) if !guild.unreadable.is_empty() => {
                return Ok(Ok(Some(Outcome::Refused(Refusal::Unreadable))));
            }
            Erased::User(request) => {
                let user = request.caller.user;
                // Not in their name, or a round that their leaving sets off would be erased with them.
                let theirs = guild.campaigns.values().filter(|one| one.knows_of(user));
                let requests = theirs
                    .map(|one| {
                        Request::of_the_clock(one.outline().id, request.place.channel, request.now)
                    })
                    .collect();
                let pending = match self
                    .run_each(transaction, *id, requests, SharedAction::Withdraw(user))
                    .await?
                {
                    Ok(pending) => pending,
                    Err(error) => return Ok(Err(error)),
                };
                transaction.forget_user(*id, user).await?;
                private.push(privacy::erased());
                pending
            }
            Erased::Channel(channel, now) => {
                if guild.bindings.contains_key(channel) {
                    transaction.unbind_channel(*id, *channel).await?;
                    let unbound = self.uncommitted.entry(*id).or_insert_with(|| guild.clone());
                    Arc::make_mut(unbound).bindings.remove(channel);
                }
                let fighting = guild
                    .campaigns
                    .values()
                    .filter(|one| one.fights().iter().any(|(_, its)| its == channel));
                let requests = fighting
                    .map(|one| Request::of_the_clock(one.outline().id, *channel, *now))
                    .collect();
                if let Err(error) =
                    self.run_each(transaction, *id, requests, SharedAction::Park).await?
                {
                    return Ok(Err(error));
                }
                Pending::default()
            }
            Erased::Guild => {
                transaction.delete_guild(*id).await?;
                self.uncommitted.insert(*id, guild);
                Pending::default()
            }
        };
        Ok(Ok(Some(Outcome::Committed { private, pending })))
    }

    /// One empty entry stays, so that neither the campaign's id nor its entries' are used again.
    async fn delete(
        &mut self,
        transaction: &mut Transaction<'_>,
        (id, guild): (GuildId, &Guild),
        campaign: &dyn AnyCampaign,
        request: &Request,
    ) -> Result<Pending> {
        let (fights, campaign) = (campaign.fights(), campaign.outline());
        let (scope, entry) =
            (Scope { guild: id, campaign: campaign.id }, EntryId(campaign.last_entry.0 + 1));
        let (channel, at, characters) = (request.place.channel, request.now, &BTreeSet::new());
        transaction.delete_campaign(scope).await?;
        transaction.append(
            scope,
            &LogEntry {
                entry,
                interaction: None,
                channel,
                user: UserId::NOBODY,
                at,
                characters,
                public_text: "",
                own_text: None,
                gm_text: None,
            },
        );
        self.uncommitted.insert(id, Arc::new(guild.without(campaign.id, entry)));
        let trackers = fights.into_iter().filter(|(_, channel)| !channel.is_parking());
        Ok(self.enqueue(
            transaction,
            scope,
            vec![(channel, privacy::deleted(campaign.name))],
            trackers.collect(),
        ))
    }

    async fn run_each(
        &mut self,
        transaction: &mut Transaction<'_>,
        guild: GuildId,
        requests: Vec<Request>,
        action: SharedAction,
    ) -> Result<Result<Pending>> {
        let mut all = Pending::default();
        for request in requests {
            let command =
                Command { guild, interaction: None, request, action: action.clone().into() };
            match self.run(transaction, &command).await? {
                Ok(Some(Outcome::Committed { pending, .. })) => {
                    all.deliveries.extend(pending.deliveries);
                    all.trackers.extend(pending.trackers);
                }
                Ok(_) => return Ok(Err(anyhow!("{action:?} was refused"))),
                Err(error) => return Ok(Err(error)),
            }
        }
        Ok(Ok(all))
    }
}

fn may_delete<'a>(
    guild: &'a Guild,
    request: &'a Request,
    last: EntryId,
) -> Result<&'a dyn AnyCampaign, Refusal> {
    match &**guild.campaign_for(request)? {
        campaign if !request.caller.is_among(campaign.outline().gms) => Err(Refusal::GmOnly),
        campaign if campaign.outline().last_entry != last => Err(Refusal::PlayedSince),
        campaign => Ok(campaign),
    }
}
