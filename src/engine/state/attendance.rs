//! Who has played where. It is no document: undo does not make anyone forget what they have seen.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;

use super::Gm;
use crate::engine::{Game, Settings};
use crate::ids::{ChannelId, UserId};

/// For each channel and user, whether they were a GM when they last played there.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Attendance(Arc<BTreeMap<(ChannelId, UserId), bool>>);

impl Attendance {
    pub fn note(&mut self, channel: ChannelId, user: UserId, is_gm: bool) {
        if self.0.get(&(channel, user)) != Some(&is_gm) {
            Arc::make_mut(&mut self.0).insert((channel, user), is_gm);
        }
    }

    pub fn forget(&mut self, user: UserId) {
        Arc::make_mut(&mut self.0).retain(|&(_, its), _| its != user);
    }

    pub fn has(&self, channel: ChannelId, user: UserId) -> bool {
        self.0.contains_key(&(channel, user))
    }

    pub fn knows_of(&self, user: UserId) -> bool {
        self.0.keys().any(|&(_, its)| its == user)
    }

    /// A channel without any is where a GM prepares.
    pub fn has_players(&self, channel: ChannelId) -> bool {
        self.in_channel(channel).any(|(_, is_gm)| !is_gm)
    }

    pub fn has_any_players(&self) -> bool {
        self.0.values().any(|is_gm| !is_gm)
    }

    /// Those who run the game in `channel`, or else any who are known.
    pub fn gms<G: Game>(&self, channel: ChannelId, settings: &Settings<G>) -> Vec<UserId> {
        let is_named = |user| settings.gms.contains(&Gm::User(user));
        // Only a command shows who has a role, or Manage Server.
        let has_unnamed =
            settings.gms.is_empty() || settings.gms.iter().any(|gm| matches!(gm, Gm::Role(_)));
        let gm = |(user, was_gm)| (is_named(user) || was_gm && has_unnamed).then_some(user);
        let here = self.in_channel(channel).filter_map(gm).collect_vec();
        if !here.is_empty() {
            return here;
        }
        let named = settings.gms.iter().filter_map(|gm| match *gm {
            Gm::User(user) => Some(user),
            Gm::Role(_) => None,
        });
        let elsewhere = self.0.iter().filter_map(|(&(_, user), &was_gm)| gm((user, was_gm)));
        named.chain(elsewhere).unique().collect()
    }

    /// What has been noted here and not in `earlier`.
    pub fn since(&self, earlier: &Self) -> Vec<(ChannelId, UserId, bool)> {
        if Arc::ptr_eq(&self.0, &earlier.0) {
            return Vec::new();
        }
        let new = self.0.iter().filter(|(key, is_gm)| earlier.0.get(key) != Some(is_gm));
        new.map(|(&(channel, user), &is_gm)| (channel, user, is_gm)).collect()
    }

    fn in_channel(&self, channel: ChannelId) -> impl Iterator<Item = (UserId, bool)> {
        let all = self.0.range((channel, UserId(0))..=(channel, UserId(u64::MAX)));
        all.map(|(&(_, user), &is_gm)| (user, is_gm))
    }
}
