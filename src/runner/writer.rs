//! The one writer. Whatever is waiting is played in order and committed together.

use std::{
    collections::HashMap,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, PoisonError, atomic::Ordering},
    time::Duration,
};

use anyhow::anyhow;
use tokio::sync::{mpsc, oneshot};

use super::{
    Clock, Command, Erasure, Guilds, Letter, Outcome, Owed, SharedDice, Signals,
    trackers::changed_trackers,
};
use crate::{
    game::{
        self, Action, Memory, Played, Recall, Refusal, Request,
        limits::{ENTRIES_DROPPED, ENTRIES_KEPT},
        state::*,
        transfer::TransferAction,
    },
    store::{FightKey, LogEntry, Parcel, Result, Scope, Tracker, Transaction, Writer},
    view::{self, Message, Report},
};

const MOST_IN_ONE_COMMIT: usize = 64;
/// How long the news of a delivery waits for a command whose commit it can share.
const LINGER: Duration = Duration::from_millis(10);

pub struct Job {
    pub task: Task,
    pub done: oneshot::Sender<Answer>,
}

pub enum Task {
    Play(Box<Command>),
    Settle(i64),
    TrackerShown(FightKey, Tracker),
    TrackerEdited(FightKey, i64),
    Notice(Scope, ChannelId, Option<bool>),
    Erase(Box<Erasure>),
    /// When the bot was removed from a guild, or `None` now that it is back.
    Removal(GuildId, Option<Time>),
    Close,
}

pub struct Desk {
    guilds: Arc<Guilds>,
    dice: SharedDice,
    /// Guilds as the open transaction has left them, which nobody else may see yet.
    pub uncommitted: HashMap<GuildId, Arc<Guild>>,
    has_set_timer: bool,
    /// Delivered letters, kept over a failed commit lest they be sent again at the next start.
    settled: Vec<i64>,
    /// Names letters and tracker revisions. They serve as nonces, so it starts from the time.
    serial: i64,
}

/// A failure of the game or the view, before anything was written, spares the rest of its batch.
pub type Answer = Result<Option<Outcome>>;

pub(super) async fn serve(
    mut writer: Writer,
    mut queue: mpsc::Receiver<Job>,
    guilds: Arc<Guilds>,
    dice: SharedDice,
    signals: Arc<Signals>,
) -> Result<()> {
    let serial = i64::try_from(Clock::System.elapsed().as_nanos())?;
    let mut desk = Desk {
        guilds,
        dice,
        uncommitted: HashMap::new(),
        has_set_timer: false,
        settled: Vec::new(),
        serial,
    };
    let mut jobs = Vec::new();
    while queue.recv_many(&mut jobs, MOST_IN_ONE_COMMIT).await > 0 {
        let until = tokio::time::Instant::now() + LINGER;
        while jobs.len() < MOST_IN_ONE_COMMIT
            && jobs.iter().all(|job| matches!(job.task, Task::Settle(_) | Task::TrackerEdited(..)))
        {
            let room = MOST_IN_ONE_COMMIT - jobs.len();
            if !matches!(
                tokio::time::timeout_at(until, queue.recv_many(&mut jobs, room)).await,
                Ok(1..)
            ) {
                break;
            }
        }
        if jobs.iter().any(|job| matches!(job.task, Task::Close)) {
            queue.close();
        }
        match desk.commit(&mut writer, &jobs).await {
            Ok((answers, has_written)) => {
                signals.is_failing.fetch_and(!has_written, Ordering::Relaxed);
                desk.uncommitted.drain().for_each(|(id, guild)| desk.guilds.publish(id, guild));
                if std::mem::take(&mut desk.has_set_timer) {
                    signals.timers_changed.notify_one();
                }
                jobs.drain(..).zip(answers).for_each(|(job, answer)| drop(job.done.send(answer)));
            }
            Err(error) => {
                tracing::error!("cannot commit: {error:#}");
                writer.roll_back().await;
                signals.is_failing.store(true, Ordering::Relaxed);
                desk.uncommitted.drain().for_each(|(id, _)| desk.guilds.forget(id));
                jobs.drain(..)
                    .for_each(|job| drop(job.done.send(Err(anyhow!("cannot commit: {error:#}")))));
            }
        }
    }
    desk.guilds.close().await;
    writer.close().await
}

impl Desk {
    /// With whether anything was written.
    async fn commit(&mut self, writer: &mut Writer, jobs: &[Job]) -> Result<(Vec<Answer>, bool)> {
        let mut transaction = writer.begin();
        self.settled.extend(jobs.iter().filter_map(|job| match job.task {
            Task::Settle(id) => Some(id),
            _ => None,
        }));
        self.settled.iter().for_each(|&id| transaction.settle(id));
        let mut answers = Vec::with_capacity(jobs.len());
        for job in jobs {
            answers.push(match &job.task {
                Task::Play(command) => self.run(&mut transaction, command).await?,

                Task::TrackerEdited(key, revision) => {
                    transaction.tracker_edited(*key, *revision);
                    Ok(None)
                }
                Task::Erase(erasure) => self.erase(&mut transaction, erasure).await?,
                Task::Removal(guild, at) => {
                    transaction.put_removal(*guild, *at).await.map(|()| Ok(None))?
                }
                Task::TrackerShown(key, shown) => {
                    transaction.tracker_shown(*key, *shown).await.map(|()| Ok(None))?
                }
                Task::Notice(scope, channel, told) => {
                    transaction.put_notice(*scope, *channel, *told).await.map(|()| Ok(None))?
                }
                Task::Settle(_) | Task::Close => Ok(None),
            });
        }
        let has_written = transaction.commit().await?;
        self.settled.clear();
        if jobs.iter().any(|job| matches!(&job.task, Task::Erase(erasure) if erasure.is_private()))
            && let Err(error) = writer.scrub().await
        {
            tracing::warn!("erased data stays in the write-ahead log for now: {error:#}");
        }
        Ok((answers, has_written))
    }

    pub async fn run(
        &mut self,
        transaction: &mut Transaction<'_>,
        command: &Command,
    ) -> Result<Answer> {
        if let Some(interaction) = command.interaction
            && transaction.has_played(interaction).await?
        {
            return Ok(Ok(Some(Outcome::Repeated)));
        }
        let before = match self.guild(command.guild).await {
            Ok(guild) => guild,
            Err(error) => return Ok(Err(error)),
        };
        let memory = recall(transaction, command, &before).await?;
        let outcome = match catch_unwind(AssertUnwindSafe(|| self.play(&before, command, &memory)))
        {
            Ok(Ok(turn)) => self.record(transaction, command, &before, turn).await?,
            Ok(Err(refusal)) => {
                if let Refusal::OutOfActions { plea: Some(plea), .. } = &refusal {
                    let Request { place, caller, .. } = &command.request;
                    transaction
                        .keep_plea(scope_of(command, &before), place.channel, caller.user, plea)
                        .await?;
                }
                Outcome::Refused(refusal)
            }
            Err(_) => return Ok(Err(anyhow!("the game panicked"))),
        };
        Ok(Ok(Some(outcome)))
    }

    fn play(&self, guild: &Guild, command: &Command, memory: &Memory) -> Result<Turn, Refusal> {
        let mut dice = self.dice.lock().unwrap_or_else(PoisonError::into_inner);
        let played = game::play(guild, &command.request, &command.action, memory, &mut *dice)?;
        let report = view::report(&played, &command.request);
        let trackers = changed_trackers(guild, &played);
        Ok(Turn { played, report, trackers })
    }

    async fn record(
        &mut self,
        transaction: &mut Transaction<'_>,
        command: &Command,
        before: &Guild,
        turn: Turn,
    ) -> Result<Outcome> {
        let Turn { played, report: Report { public, private, log }, trackers } = turn;
        let scope = Scope { guild: command.guild, campaign: played.campaign };
        let channel = command.request.place.channel;
        let entry = LogEntry {
            entry: played.entry,
            interaction: command.interaction,
            channel,
            user: command.request.caller.user,
            at: command.request.now,
            characters: &played.involved,
            public_text: &log.everyone,
            own_text: log.own.as_deref(),
            gm_text: log.gm.as_deref(),
        };
        if let Action::Transfer(TransferAction::Move(archive, _)) = &command.action {
            transaction.append_chronicles(scope, channel, &archive.log).await?;
        }
        transaction.append(scope, &entry);
        if played.entry.0 > ENTRIES_KEPT && played.entry.0.is_multiple_of(ENTRIES_DROPPED) {
            transaction.drop_entries(scope, EntryId(played.entry.0 - ENTRIES_KEPT)).await?;
        }
        for &key in &played.changed {
            transaction
                .put_document(scope, key, played.guild.campaigns[&scope.campaign].get(key))
                .await?;
        }
        if played.guild.bindings.get(&channel) != before.bindings.get(&channel) {
            transaction.bind_channel(channel, scope).await?;
        }
        if let Some(change) = &played.change {
            transaction.remember(scope, played.entry, channel, change)?;
        }
        if let Some(undone) = played.undone {
            transaction.mark_undone(scope, undone).await?;
        }

        for &(fight, channel) in &played.retimed {
            let timer = played.guild.campaigns[&scope.campaign].timers.get(&fight).copied();
            transaction.put_timer(FightKey { scope, fight, channel }, timer).await?;
            self.has_set_timer = true;
        }

        let owed = self.owe(transaction, scope, public, trackers)?;
        self.uncommitted.insert(command.guild, Arc::new(played.guild));
        Ok(Outcome::Committed { private, owed })
    }

    pub fn owe(
        &mut self,
        transaction: &mut Transaction<'_>,
        scope: Scope,
        public: Vec<(ChannelId, Message)>,
        trackers: Vec<(FightId, ChannelId)>,
    ) -> Result<Owed> {
        let mut owed = Owed::default();
        for (channel, message) in public {
            let id = self.next_serial();
            transaction.owe(Parcel { id, scope, channel, body: serde_json::to_string(&message)? });
            owed.letters.push(Letter { id, scope, channel, message });
        }
        for (fight, channel) in trackers {
            let key = FightKey { scope, fight, channel };
            transaction.want_tracker(key, self.next_serial());
            owed.trackers.push(key);
        }
        Ok(owed)
    }

    pub async fn guild(&self, id: GuildId) -> Result<Arc<Guild>> {
        match self.uncommitted.get(&id) {
            Some(guild) => Ok(guild.clone()),
            None => self.guilds.get(id).await,
        }
    }

    fn next_serial(&mut self) -> i64 {
        self.serial += 1;
        self.serial
    }
}

async fn recall(
    transaction: &mut Transaction<'_>,
    command: &Command,
    guild: &Guild,
) -> Result<Memory> {
    let Command { request, action, .. } = command;

    let (scope, channel) = (scope_of(command, guild), request.place.channel);
    let mut memory = Memory::default();
    match action.recall() {
        Some(Recall::Plea) => {
            memory.plea = transaction.plea(scope, channel, request.caller.user).await?
        }
        Some(Recall::Change(which)) => {
            memory.change = transaction.recall(scope, channel, which).await?
        }
        None => {}
    }
    if let Some(recalled) = &mut memory.change {
        recalled.summary = recalled.summary.as_deref().and_then(view::log::summary);
    }
    Ok(memory)
}

fn scope_of(command: &Command, guild: &Guild) -> Scope {
    let request = &command.request;
    Scope {
        guild: command.guild,
        campaign: request.campaign.unwrap_or_else(|| guild.campaign_at(request.place)),
    }
}

/// A played action, with all that is to be said of it.
struct Turn {
    played: Played,
    report: Report,
    trackers: Vec<(FightId, ChannelId)>,
}
