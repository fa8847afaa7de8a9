//! A server's campaigns, and which channel plays which.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use super::{Campaign, CampaignId, ChannelId, EntryId};

const DEFAULT_CAMPAIGN: CampaignId = CampaignId(1);

#[derive(Clone, Debug, PartialEq)]
pub struct Guild {
    pub campaigns: BTreeMap<CampaignId, Arc<Campaign>>,
    /// Campaigns with a stored document that cannot be read. None is in `campaigns`.
    pub unreadable: BTreeSet<CampaignId>,
    pub bindings: BTreeMap<ChannelId, CampaignId>,
    /// It may have been deleted, but its buttons must never reach another.
    pub last_campaign: CampaignId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub channel: ChannelId,
    /// The channel that holds this one, if it is a thread.
    pub parent: Option<ChannelId>,
}

/// What a channel refuses the bot. The numbers are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::FromRepr)]
#[repr(u8)]
pub enum Problem {
    Posting = 0,
    Pinning = 1,
    /// Everything but answers, since the bot has not been added to it.
    PrivateThread = 2,
}

impl Default for Guild {
    fn default() -> Self {
        let campaign = Arc::new(Campaign::new(DEFAULT_CAMPAIGN));
        Self {
            campaigns: [(DEFAULT_CAMPAIGN, campaign)].into(),
            unreadable: BTreeSet::new(),
            bindings: BTreeMap::new(),
            last_campaign: DEFAULT_CAMPAIGN,
        }
    }
}

impl Guild {
    /// An unbound thread follows its parent, and an unbound channel plays the default campaign.
    pub fn campaign_at(&self, place: Place) -> CampaignId {
        let bound = |channel| self.bindings.get(&channel).copied();
        bound(place.channel).or_else(|| bound(place.parent?)).unwrap_or(DEFAULT_CAMPAIGN)
    }

    pub fn next_campaign_id(&self) -> CampaignId {
        CampaignId(self.last_campaign.0 + 1)
    }

    /// The default campaign starts afresh, after the `last_entry` of the old one.
    pub fn without(&self, id: CampaignId, last_entry: EntryId) -> Self {
        let mut guild = self.clone();
        guild.bindings.retain(|_, bound| *bound != id);
        guild.campaigns.remove(&id);
        if id == DEFAULT_CAMPAIGN {
            guild.campaigns.insert(id, Arc::new(Campaign { last_entry, ..Campaign::new(id) }));
        }
        guild
    }
}
