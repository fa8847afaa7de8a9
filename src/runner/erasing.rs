//! What takes data away for good. Each reaches past one campaign's documents, and cannot be undone.

use std::{collections::BTreeSet, sync::Arc};

use anyhow::anyhow;

use super::{
    Command, Outcome, Owed, Result, Scope,
    writer::{Answer, Desk},
};
use crate::{
    game::{Action, Refusal, Request, Seat, state::*},
    store::{LogEntry, Transaction},
    view::privacy,
};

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

impl Desk {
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
        let owed = match what {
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
                    .map(|one| Request::of_the_clock(one.id, request.place.channel, request.now))
                    .collect();
                let owed = match self
                    .run_each(transaction, *id, requests, Action::Withdraw(user))
                    .await?
                {
                    Ok(owed) => owed,
                    Err(error) => return Ok(Err(error)),
                };
                transaction.forget_user(*id, user).await?;
                private.push(privacy::erased());
                owed
            }
            Erased::Channel(channel, now) => {
                if guild.bindings.contains_key(channel) {
                    transaction.unbind_channel(*id, *channel).await?;
                    let unbound = self.uncommitted.entry(*id).or_insert_with(|| guild.clone());
                    Arc::make_mut(unbound).bindings.remove(channel);
                }
                let fighting =
                    guild.campaigns.values().filter(|one| one.fight_in(*channel).is_some());
                let requests =
                    fighting.map(|one| Request::of_the_clock(one.id, *channel, *now)).collect();
                if let Err(error) = self.run_each(transaction, *id, requests, Action::Park).await? {
                    return Ok(Err(error));
                }
                Owed::default()
            }
            Erased::Guild => {
                transaction.delete_guild(*id).await?;
                self.uncommitted.insert(*id, guild);
                Owed::default()
            }
        };
        Ok(Ok(Some(Outcome::Committed { private, owed })))
    }

    /// One empty entry stays, so that neither the campaign's id nor its entries' are used again.
    async fn delete(
        &mut self,
        transaction: &mut Transaction<'_>,
        (id, guild): (GuildId, &Guild),
        campaign: &Campaign,
        request: &Request,
    ) -> Result<Owed> {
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
        let trackers = campaign
            .fights
            .values()
            .map(|fight| (fight.id, fight.channel))
            .filter(|(_, channel)| !channel.is_parking());
        self.owe(
            transaction,
            scope,
            vec![(channel, privacy::deleted(&campaign.settings.name))],
            trackers.collect(),
        )
    }

    async fn run_each(
        &mut self,
        transaction: &mut Transaction<'_>,
        guild: GuildId,
        requests: Vec<Request>,
        action: Action,
    ) -> Result<Result<Owed>> {
        let mut all = Owed::default();
        for request in requests {
            let command = Command { guild, interaction: None, request, action: action.clone() };
            match self.run(transaction, &command).await? {
                Ok(Some(Outcome::Committed { owed, .. })) => {
                    all.letters.extend(owed.letters);
                    all.trackers.extend(owed.trackers);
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
) -> Result<&'a Campaign, Refusal> {
    let seat = Seat::at(guild, request)?;
    seat.require_gm()?;
    if seat.campaign.last_entry == last { Ok(seat.campaign) } else { Err(Refusal::PlayedSince) }
}
