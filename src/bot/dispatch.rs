//! Routes gateway events, each interaction once.

use std::convert::Infallible;
use std::iter::{once, successors};
use std::panic::AssertUnwindSafe;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use anyhow::{Result, anyhow};
use futures::FutureExt;
use futures::future::OptionFuture;
use itertools::Itertools;
use poise::{FrameworkContext, FrameworkError, FrameworkOptions};
use quick_cache::sync::{Cache, GuardResult};
use serenity::all as discord;
use serenity::all::CommandOptionType::{SubCommand, SubCommandGroup};
use serenity::all::{
    Client, CommandDataOptionValue, ComponentInteraction, Context, Framework, FullEvent,
    Interaction, InteractionId, ShardManager, UserId,
};
use tokio::sync::{Mutex, mpsc};
use tracing::Instrument;

use super::commands::Command;
use super::responder::Responder;
use super::{Shared, buttons, corrections, presence};
use crate::engine::Refusal;
use crate::ids::GuildId;

/// Repeats come within moments. The log catches any older one that would change something.
const INTERACTIONS_REMEMBERED: usize = 2048;

pub struct Dispatcher {
    options: FrameworkOptions<Arc<Shared>, Infallible>,
    shared: Arc<Shared>,
    shards: OnceLock<Arc<ShardManager>>,
    seen: Cache<InteractionId, ()>,
    observer: Option<mpsc::UnboundedSender<()>>,
}

impl Dispatcher {
    pub fn new(
        commands: Vec<Command>,
        shared: Arc<Shared>,
        observer: Option<mpsc::UnboundedSender<()>>,
    ) -> Self {
        let options = FrameworkOptions {
            commands,
            manual_cooldowns: true,
            on_error: |error| Box::pin(failed(error)),
            ..FrameworkOptions::default()
        };
        let seen = Cache::new(INTERACTIONS_REMEMBERED);
        Self { options, shared, shards: OnceLock::new(), seen, observer }
    }

    async fn route(&self, context: &Context, interaction: Interaction) {
        let shared = &self.shared;
        let framework = FrameworkContext {
            serenity_context: context,
            // poise only needs it for prefix commands, of which there are none.
            bot_id: UserId::default(),
            options: &self.options,
            user_data: shared,
            shard_manager: self.shards.get().expect("init comes before any event"),
        };
        match &interaction {
            Interaction::Component(press) => {
                guarded(pressed(framework, press), || Responder::new(shared, press)).await
            }
            Interaction::Modal(form) => {
                guarded(buttons::submitted(shared, form), || Responder::new(shared, form)).await
            }
            _ => {
                poise::dispatch_event(framework, FullEvent::InteractionCreate { interaction }).await
            }
        }
    }

    fn is_new(&self, id: InteractionId) -> bool {
        match self.seen.get_value_or_guard(&id, None) {
            GuardResult::Guard(first) => first.insert(()).is_ok(),
            GuardResult::Value(()) | GuardResult::Timeout => false,
        }
    }

    async fn serve(&self, context: &Context, interaction: Interaction) -> Result<()> {
        if !self.is_new(interaction.id()) {
            return Ok(());
        }
        let _in_flight = self.shared.in_flight.read().await;
        let ((guild, command), began) = (subject(&interaction), Instant::now());
        let guild = guild.map(|id| GuildId(id.get()));
        let span =
            tracing::info_span!("interaction", guild = guild.map(|id| id.to_string()), command);
        // Any event may be lost, and a command proves that the bot is there.
        let presence =
            OptionFuture::from(guild.map(|guild| self.shared.runner.note_presence(guild)));
        let (noted, ()) =
            tokio::join!(presence, self.route(context, interaction).instrument(span.clone()));
        let time = began.elapsed();
        tracing::info!(parent: &span, ms = time.as_micros() as f64 / 1000.0, "served");
        self.shared.metrics.count(command, time);
        noted.unwrap_or(Ok(()))
    }
}

#[serenity::async_trait]
impl Framework for Dispatcher {
    async fn init(&mut self, client: &Client) {
        self.shards.get_or_init(|| client.shard_manager.clone());
    }

    async fn dispatch(&self, context: Context, event: FullEvent) {
        let runner = &self.shared.runner;
        let noted = match event {
            FullEvent::InteractionCreate { interaction } => self.serve(&context, interaction).await,
            FullEvent::Ready { data_about_bot: ready } => {
                let (shard, guilds) = (context.shard_id.0, ready.guilds.len());
                tracing::info!(shard, guilds, "connected");
                presence::note_ready(runner, &ready).await
            }
            other => match presence::note(&self.shared, other).await {
                Some(noted) => noted,
                None => return,
            },
        };
        if let Err(error) = noted {
            tracing::error!("cannot note what has become of a guild or a channel: {error:#}");
        }
        if let Some(observer) = &self.observer {
            let _ = observer.send(());
        }
    }
}

/// A button that finishes a command goes through poise, as that command would.
async fn pressed(
    framework: FrameworkContext<'_, Arc<Shared>, Infallible>,
    press: &ComponentInteraction,
) {
    let shared = framework.user_data;
    let (command, key) = match corrections::corrected(shared, press).await {
        Ok(Some(corrected)) => corrected,
        Ok(None) => return buttons::pressed(shared, press).await,
        Err(error) => return Responder::new(shared, press).fail(&error).await,
    };
    let corrects = Mutex::new(Box::new(key) as _);
    let (is_answered, options, mut tree) =
        (AtomicBool::new(false), command.data.options(), Vec::new());
    let run = poise::dispatch_interaction(
        framework,
        &command,
        &is_answered,
        &corrects,
        &options,
        &mut tree,
    );
    if let Err(error) = run.await {
        failed(error).await;
    }
}

/// The guild, and the command or kind of button, which is never a user's own text.
fn subject(interaction: &Interaction) -> (Option<discord::GuildId>, String) {
    let verb = |id: &str| {
        let verb = buttons::meaning(id, None).and(id.split(':').nth(2));
        format!("button {}", verb.unwrap_or("unknown"))
    };
    match interaction {
        Interaction::Command(command) => {
            let below = successors(command.data.options.first(), |option| match &option.value {
                CommandDataOptionValue::SubCommandGroup(options) => options.first(),
                _ => None,
            });
            let below =
                below.filter(|option| matches!(option.kind(), SubCommand | SubCommandGroup));
            let mut path = once(&command.data.name).chain(below.map(|option| &option.name));
            (command.guild_id, path.join(" "))
        }
        Interaction::Autocomplete(typing) => (typing.guild_id, "autocomplete".to_owned()),
        Interaction::Component(press) => (press.guild_id, verb(&press.data.custom_id)),
        Interaction::Modal(form) => (form.guild_id, verb(&form.data.custom_id)),
        _ => (None, "unknown".to_owned()),
    }
}

/// poise does this for commands. A panic must still get its user an answer.
async fn guarded<'a>(work: impl Future<Output = ()>, responder: impl FnOnce() -> Responder<'a>) {
    if AssertUnwindSafe(work).catch_unwind().await.is_err() {
        responder().fail(&anyhow!("a button panicked")).await;
    }
}

async fn failed(error: FrameworkError<'_, Arc<Shared>, Infallible>) {
    let (shared, interaction) = match (&error, error.ctx()) {
        (FrameworkError::UnknownInteraction { framework, interaction, .. }, _) => {
            (framework.user_data, *interaction)
        }
        (_, Some(poise::Context::Application(context))) => (context.data(), context.interaction),
        _ => return tracing::error!("{error}"),
    };
    let mut responder = Responder::new(shared, interaction);
    match error {
        _ if interaction.data.autocomplete().is_some() => tracing::warn!("{error}"),
        FrameworkError::CommandPanic { .. } => responder.fail(&anyhow!("{error}")).await,
        _ => drop(responder.serve(buttons::refuse(Refusal::UnknownCommand)).await),
    }
}
