//! The one way in which a campaign changes.

use std::{collections::BTreeSet, sync::Arc};

use super::{
    Action, Audience, Change, Event, Memory, Offer, Refusal, Request, Seat, Told, Unimprovable,
    campaigns,
    limits::{MOST_BINDINGS, MOST_FIGHTS},
    skill_points::{self, Retry},
    state::*,
    table::{Outcome, Table},
    transfer::TransferAction,
};
use crate::rules::{System, dice::Dice};

/// An action's whole effect, for the runner to store and tell.
#[derive(Debug)]
pub struct Played {
    pub guild: Guild,
    pub campaign: CampaignId,
    pub entry: EntryId,
    pub told: Vec<Told>,
    pub involved: BTreeSet<CharacterId>,
    pub offers: Vec<Offer>,
    /// The documents that now differ, or are gone.
    pub changed: Vec<Key>,
    /// The fights whose timers now differ, or are gone.
    pub retimed: Vec<(FightId, ChannelId)>,
    pub change: Option<Change>,
    pub undone: Option<EntryId>,
}

/// `memory` is what [`Action::recall`] asked for.
pub fn play(
    guild: &Guild,
    request: &Request,
    action: &Action,
    memory: &Memory,
    dice: &mut dyn Dice,
) -> Result<Played, Refusal> {
    let here = Seat::at(guild, request)?;
    let recalled = memory.change.as_ref();
    let founded;
    let campaign = match action {
        Action::NewCampaign { system, .. } => {
            founded = campaigns::found(guild, here, *system)?;
            &founded
        }
        Action::Transfer(TransferAction::Move(archive, _)) => {
            founded = Campaign {
                last_entry: EntryId(archive.last_entry),
                ..campaigns::found(guild, here, System::D6)?
            };
            &founded
        }
        Action::UseCampaign { name } => campaigns::find(guild, here, name)?,
        _ => here.campaign,
    };
    let (retry, boost) = match action {
        Action::SkillPoint { offer, .. } if campaign.system() == System::D6 => {
            Some(skill_points::accept(here, recalled, *offer)?)
        }
        _ => None,
    }
    .unzip();
    let records = retry.map_or_else(Vec::new, |retry| retry.records.clone());
    let mut table = Table::new(Seat { campaign, ..here }, request.now, dice, records);

    // What the action is played on, which for a replay or an undo is a restored past.
    let mut start = None;
    table.note_attendance();
    match retry.zip(boost) {
        Some((retry, boost)) => start = Some(table.replay(retry, boost)?),
        None => table.perform(guild, action, memory)?,
    }
    let undone =
        recalled.filter(|_| matches!(action, Action::Undo(_))).map(|recalled| recalled.entry);
    let restored = undone.map(|_| table.campaign.clone());
    table.settle(campaign);
    MOST_FIGHTS.check(table.campaign.fights.len())?;

    let rolling = match action {
        Action::Rolling(rolling) => Some(rolling),
        _ => retry.map(|retry| &retry.action),
    };
    // A Skill Point replays one action, and never the round that happened to follow it.
    let played_round =
        table.told.iter().any(|told| matches!(told.event, Event::RoundPlayed { .. }));
    table.offers.retain(|_| rolling.is_some() && !played_round);
    let mut images = table.campaign.images_of(campaign);
    table.stamp(restored.as_ref().unwrap_or(campaign));
    let changed = changed_keys(campaign, &table.campaign, &images, restored.is_some());
    images.retain(|image| !image.key.is_personal());
    let binds = matches!(
        action,
        Action::NewCampaign { .. }
            | Action::UseCampaign { .. }
            | Action::Transfer(TransferAction::Move(..))
    );
    let rolled_dice = table.dice.rolled_any();

    let Table {
        campaign: after,
        caller,
        channel,
        entry,
        origin,
        dice,
        told,
        involved,
        boosts,
        offers,
        mut unimprovable,
        ..
    } = table;
    let retry = rolling.filter(|_| !offers.is_empty()).map(|action| {
        let images = after.images_of(start.as_ref().unwrap_or(campaign));
        let keys = images
            .iter()
            .map(|image| image.key)
            .chain(involved.iter().copied().map(Key::Character));
        let stamps = keys.chain([Key::Settings]).map(|key| (key, after.stamp(key))).collect();
        let (action, records, offers) = (action.clone(), dice.into_records(), offers.clone());
        let is_secret = told.first().is_some_and(|first| !matches!(first.to, Audience::Channel(_)));
        Retry {
            action,
            caller,
            channel,
            origin,
            images,
            stamps,
            records,
            boosts,
            offers,
            is_secret,
        }
    });
    // Most rolls are of those who have no points, and keeping each would cost every roll a write.
    let matters = unimprovable.values().any(|&why| why != Unimprovable::NoPoints);
    unimprovable.retain(|_, _| matters);
    let unimprovable = unimprovable.into_iter().collect();
    let change = Change { user: request.caller.user, rolled_dice, images, retry, unimprovable };
    let is_worth_keeping = |change: &Change| !change.images.is_empty() || change.is_roll();
    let change =
        Some(change).filter(|change| undone.is_none() && !binds && is_worth_keeping(change));

    let retimed = retimed(campaign, &after);
    let mut guild = guild.clone();
    if binds {
        guild.bindings.insert(request.place.channel, after.id);
        guild.last_campaign = guild.last_campaign.max(after.id);
        MOST_BINDINGS.check(guild.bindings.len())?;
    }
    let campaign = after.id;
    guild.campaigns.insert(campaign, Arc::new(after));
    Ok(Played { guild, campaign, entry, told, involved, offers, changed, retimed, change, undone })
}

fn retimed(before: &Campaign, after: &Campaign) -> Vec<(FightId, ChannelId)> {
    let differs = |id: &&FightId| before.timers.get(id) != after.timers.get(id);
    let ids: BTreeSet<_> =
        before.timers.keys().chain(after.timers.keys()).filter(differs).collect();
    ids.into_iter()
        .filter_map(|id| Some((*id, after.fights.get(id).or(before.fights.get(id))?.channel)))
        .collect()
}

/// An undo can put back an older stamp on a document that is otherwise the same.
fn changed_keys(before: &Campaign, after: &Campaign, images: &[Image], undid: bool) -> Vec<Key> {
    let mut keys: BTreeSet<_> = images.iter().map(|image| image.key).collect();
    if undid {
        keys.extend(before.stamps.keys().filter(|&&key| before.stamp(key) != after.stamp(key)));
    }
    keys.into_iter().collect()
}

impl Table<'_> {
    fn perform(&mut self, guild: &Guild, action: &Action, memory: &Memory) -> Outcome {
        let recalled = memory.change.as_ref();
        use Action::*;
        match action {
            Orders { orders, actor } => self.give_orders(orders, actor.as_deref()),
            Say { text, actor } => self.say(text, actor.as_deref()),

            UseCharacter { name } => self.use_character(name),
            Rename { name, who } => self.rename(name, who.as_deref()),
            Retire { who } => self.retire(who.as_deref()),
            Portrait { address, who } => self.set_portrait(address.as_deref(), who.as_deref()),

            AddNpc(new) => self.add_npcs(new),
            SetNpc { who, change } => self.set_npcs(who, change),
            RemoveNpc { who } => self.remove_npcs(who),

            Solo(action) => self.perform_solo(action),
            Transfer(action) => self.perform_transfer(guild, action),

            StartFight(terms) => self.start_fight(terms),
            SetFight { range, mode } => self.set_fight(range.as_deref(), *mode),
            Ready(whose) => self.ready(whose),
            Clear(whose) => self.clear(whose),
            Pause => self.pause(),
            Tick(fight) => self.tick(*fight),
            Join { who } => self.join(who.as_deref()),
            Leave { who } => self.leave(who.as_deref()),
            NextRound { from } => self.next_round(*from),
            EndFight => self.end_fight(),
            Park => self.park(),
            Withdraw(user) => {
                self.withdraw(*user);
                Ok(())
            }
            Keep(_) => self.keep(recalled),

            NewCampaign { name, .. } => self.open_campaign(guild, name),
            UseCampaign { .. } => {
                self.tell_of_binding(false);
                Ok(())
            }
            NameGms { gms, remove } => self.name_gms(gms, *remove),
            Configure(change) => self.configure(guild, change),
            Undo(which) => self.undo(*which, recalled),
            _ if self.campaign.system() == System::D6 => self.perform_d6(action, memory),
            _ => self.perform_simple(action),
        }
    }

    /// Plays an action again as its first caller did. Returns the past that it started from.
    fn replay(&mut self, retry: &Retry, boost: Offer) -> Result<Campaign, Refusal> {
        let stamps = self.campaign.stamps.clone();
        self.go_back(&retry.images)?;
        let start = self.campaign.clone();
        self.campaign.stamps = stamps;
        self.boosts = retry.boosts.iter().cloned().chain([boost]).collect();
        self.boosts_due = self.boosts.clone();
        (self.caller, self.origin) = (retry.caller.clone(), retry.origin);
        (self.channel, self.stage) = (retry.channel, retry.channel);
        self.perform_rolling(&retry.action).map_err(|_| Refusal::ChangedSinceRoll)?;
        Ok(start)
    }

    /// Whoever plays in a thread can read the channel that holds it.
    fn note_attendance(&mut self) {
        let (user, is_gm) = (self.caller.user, self.seat().is_gm());
        for channel in
            self.parent.into_iter().chain([self.channel]).filter(|_| user != UserId::NOBODY)
        {
            self.campaign.attendance.note(channel, user, is_gm);
        }
    }

    /// Whatever the action was, it may have freed a waiting step or ended someone's turn.
    fn settle(&mut self, before: &Campaign) {
        match self.campaign.system() {
            System::D6 => self.settle_steps(before),
            _ => self.settle_turns(before),
        }
        self.wind_timers(before);
        self.call_for_declarations(before);
        self.put_questions(before);
        self.call_for_gm(before);
        self.settle_secrets(before);
    }

    fn stamp(&mut self, unchanged: &Campaign) {
        for image in self.campaign.images_of(unchanged) {
            if image.removed {
                self.campaign.stamps.remove(&image.key);
            } else {
                self.campaign.stamps.insert(image.key, self.entry);
            }
        }
    }
}
