//! The one writer. Whatever is waiting is played in order and committed together.

use std::{
    collections::HashMap,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, PoisonError, atomic::Ordering},
    time::Duration,
};

use anyhow::anyhow;
use tokio::{
    sync::{mpsc, oneshot},
    time::{Instant, timeout_at},
};

use super::{
    Clock, Command, Erasure, Guilds, Letter, Outcome, Owed, SharedDice, Signals, reading::reader,
    trackers::changed_trackers,
};
use crate::{
    game::{
        self, Action, Memory, Played, Recall, Refusal, Request, Seat,
        limits::{ENTRIES_DROPPED, ENTRIES_KEPT},
        state::*,
        transfer::TransferAction,
    },
    store::{
        self, FightKey, LogEntry, Notice, Parcel, Result, Scope, Tracker, Transaction, Writer,
    },
    view::{self, Message, Report},
};

const MOST_IN_ONE_COMMIT: usize = 64;
/// How long the news of a delivery waits for a command whose commit it can share.
const LINGER: Duration = Duration::from_millis(10);

/// Between tries at emptying the write-ahead log, while something else is reading it.
const SCRUB_GAP: Duration = Duration::from_secs(5);

pub struct Job {
    pub task: Task,
    pub done: oneshot::Sender<Answer>,
}

pub enum Task {
    Play(Box<Command>),
    Settle(i64),
    TrackerShown(FightKey, Tracker),
    TrackerEdited(FightKey, i64),
    Notice(Notice, Option<bool>),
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
    /// When next to empty the write-ahead log, while erased data is still in it.
    scrub_at: Option<Instant>,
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
        scrub_at: None,
        settled: Vec::new(),
        serial,
    };
    let mut jobs = Vec::new();
    loop {
        let next = queue.recv_many(&mut jobs, MOST_IN_ONE_COMMIT);
        let received = match desk.scrub_at {
            Some(time) => timeout_at(time, next).await.ok(),
            None => Some(next.await),
        };
        match received {
            Some(0) => break,
            Some(_) => linger(&mut queue, &mut jobs).await,
            None => {}
        }
        if jobs.iter().any(|job| matches!(job.task, Task::Close)) {
            queue.close();
        }
        let answers = match desk.commit(&mut writer, &jobs, &signals).await {
            Ok(answers) => answers,
            // One of them is at fault, and must not take the others with it.
            Err(error) if jobs.len() > 1 && !store::is_outage(&error) => {
                let mut answers = Vec::new();
                for job in jobs.chunks(1) {
                    let answer = desk.commit(&mut writer, job, &signals).await;
                    answers.extend(answer.unwrap_or_else(|error| vec![Err(error)]));
                }
                answers
            }
            Err(error) => jobs.iter().map(|_| Err(anyhow!("cannot commit: {error:#}"))).collect(),
        };
        desk.scrub_if_due(&mut writer).await;
        jobs.drain(..).zip(answers).for_each(|(job, answer)| drop(job.done.send(answer)));
    }
    desk.guilds.close().await;
    writer.close().await
}

async fn linger(queue: &mut mpsc::Receiver<Job>, jobs: &mut Vec<Job>) {
    let until = Instant::now() + LINGER;
    while jobs.len() < MOST_IN_ONE_COMMIT
        && jobs.iter().all(|job| matches!(job.task, Task::Settle(_) | Task::TrackerEdited(..)))
    {
        let room = MOST_IN_ONE_COMMIT - jobs.len();
        if !matches!(timeout_at(until, queue.recv_many(jobs, room)).await, Ok(1..)) {
            break;
        }
    }
}

impl Desk {
    /// All of the jobs, or none.
    async fn commit(
        &mut self,
        writer: &mut Writer,
        jobs: &[Job],
        signals: &Signals,
    ) -> Result<Vec<Answer>> {
        match self.write(writer, jobs).await {
            Ok((answers, has_written)) => {
                signals.is_failing.fetch_and(!has_written, Ordering::Relaxed);
                self.uncommitted.drain().for_each(|(id, guild)| self.guilds.publish(id, guild));
                if std::mem::take(&mut self.has_set_timer) {
                    signals.timers_changed.notify_one();
                }
                Ok(answers)
            }
            Err(error) => {
                tracing::error!("cannot commit: {error:#}");
                writer.roll_back().await;
                signals.is_failing.store(true, Ordering::Relaxed);
                self.uncommitted.drain().for_each(|(id, _)| self.guilds.forget(id));
                Err(error)
            }
        }
    }

    async fn scrub_if_due(&mut self, writer: &mut Writer) {
        if self.scrub_at.is_some_and(|time| time <= Instant::now()) {
            let scrubbed = writer.scrub().await.inspect_err(|error| {
                tracing::warn!("erased data stays in the write-ahead log for now: {error:#}")
            });
            self.scrub_at = (!scrubbed.unwrap_or(false)).then(|| Instant::now() + SCRUB_GAP);
        }
    }

    /// With whether anything was written.
    async fn write(&mut self, writer: &mut Writer, jobs: &[Job]) -> Result<(Vec<Answer>, bool)> {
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
                Task::Notice(notice, told) => {
                    transaction.put_notice(*notice, *told).await.map(|()| Ok(None))?
                }
                Task::Settle(_) | Task::Close => Ok(None),
            });
        }
        let has_written = transaction.commit().await?;
        self.settled.clear();
        if jobs.iter().any(|job| matches!(&job.task, Task::Erase(erasure) if erasure.is_private()))
        {
            self.scrub_at = Some(Instant::now());
        }
        Ok((answers, has_written))
    }

    pub async fn run(
        &mut self,
        transaction: &mut Transaction<'_>,
        command: &Command,
    ) -> Result<Answer> {
        if let Some((interaction, expiry)) = &command.interaction {
            if transaction.has_played(*interaction).await? {
                return Ok(Ok(Some(Outcome::Repeated)));
            }
            if expiry.has_passed() {
                return Ok(Ok(Some(Outcome::Refused(Refusal::Expired))));
            }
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
            interaction: command.interaction.as_ref().map(|(id, _)| *id),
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
        let nobody = Attendance::default();
        let earlier = before.campaigns.get(&scope.campaign).map_or(&nobody, |one| &one.attendance);
        for (channel, user, is_gm) in
            played.guild.campaigns[&scope.campaign].attendance.since(earlier)
        {
            transaction.put_attendance(scope, channel, user, is_gm).await?;
        }
        if let Some(change) = &played.change {
            transaction.remember(scope, played.entry, channel, change)?;
        }
        if let Some(undone) = played.undone {
            transaction.mark_undone(scope, undone, played.entry).await?;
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
            let Ok(seat) = Seat::at(guild, request) else { return Ok(memory) };
            let own: Vec<_> =
                seat.campaign.cast().filter(|one| seat.owns(one)).map(|one| one.id).collect();
            memory.change = transaction.recall(scope, reader(seat), which, &own).await?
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
