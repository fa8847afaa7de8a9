//! What an interaction asks for, and the work of getting its answer.

use super::Shared;
use super::imports::{self, Received, Upload};
use crate::engine::Refusal;
use crate::engine::action::Request;
use crate::engine::transfer::PackEdit;
use crate::engine::words::refusals;
use crate::games::request::{Action, Query};
use crate::ids::{EntryId, GuildId, InteractionId};
use crate::runner::{Command, Erased, Erasure, Expiry, LogQuery, Outcome, Pending};
use crate::store::Result;
use crate::text::message::Form;
use crate::text::{Message, Reply};

pub enum Operation {
    Act(Action),
    /// With the page wanted, from nought.
    Look(Query, usize),
    Log(LogQuery),
    /// A private reply that needs no storage.
    Say(Message),
    Import(Upload),
    EditPacks(PackEdit),
    Export,
    OwnData,
    EraseOwnData,
    /// As long as this is still its last entry.
    DeleteCampaign(EntryId),
}

pub enum Answer {
    Silence,
    Form(Form),
    Private(Vec<Message>),
    Committed { private: Vec<Message>, pending: Pending },
}

pub async fn work(
    shared: &Shared,
    context: Option<(GuildId, Request)>,
    interaction: (InteractionId, Expiry),
    operation: Operation,
) -> Result<Answer> {
    let runner = &shared.runner;
    let refused = |refusal| Answer::Private(vec![refusals::refusal(&refusal)]);
    let answer = |outcome| match outcome {
        Outcome::Refused(refusal) => refused(refusal),
        Outcome::Repeated => Answer::Silence,
        Outcome::Committed { private, pending } => Answer::Committed { private, pending },
    };
    let command = |guild, request, action| Command {
        guild,
        interaction: Some(interaction.clone()),
        request,
        action,
    };
    let act = async |guild, request, action| {
        runner.act(command(guild, request, action)).await.map(answer)
    };
    // Another edit may land while this one is being read, and then it is read again.
    let edit_packs = async |guild, request: Request, edit: PackEdit| loop {
        let action = match runner.read_packs(guild, &request, &edit).await? {
            Ok(action) => action,
            Err(refusal) => break Ok(refused(refusal)),
        };
        match runner.act(command(guild, request.clone(), action)).await {
            Ok(Outcome::Refused(Refusal::Stale)) => {}
            outcome => break outcome.map(answer),
        }
    };
    Ok(match (operation, context) {
        (Operation::Say(message), _) => Answer::Private(vec![message]),
        (_, None) => refused(Refusal::OutsideServer),
        _ if interaction.1.has_passed() => refused(Refusal::Expired),
        (Operation::EditPacks(edit), Some((guild, request))) => {
            edit_packs(guild, request, edit).await?
        }
        (Operation::Act(action), Some((guild, request))) => act(guild, request, action).await?,
        (Operation::Import(upload), Some((guild, request))) => {
            match imports::receive(shared, guild, &request, upload).await? {
                Ok(Received::Read(action)) => act(guild, request, action).await?,
                Ok(Received::Pack(file)) => edit_packs(guild, request, PackEdit::Add(file)).await?,
                Ok(Received::Ask(form)) => Answer::Form(form),
                Err(refusal) => refused(refusal),
            }
        }
        (Operation::OwnData, Some((guild, request))) => {
            Answer::Private(vec![runner.own_data(guild, request.caller.user).await?])
        }
        (Operation::EraseOwnData, Some((guild, request))) => {
            answer(runner.erase(Erasure { guild, what: Erased::User(request) }).await?)
        }
        (Operation::DeleteCampaign(last), Some((guild, request))) => {
            answer(runner.erase(Erasure { guild, what: Erased::Campaign(request, last) }).await?)
        }
        (Operation::Export, Some((guild, request))) => runner
            .export(guild, &request)
            .await?
            .map_or_else(refused, |file| Answer::Private(vec![file])),
        (Operation::Look(query, page), Some((guild, request))) => {
            match runner.look(guild, &request, &query, page).await? {
                Reply::Messages(messages) => Answer::Private(messages),
                Reply::Form(form) => Answer::Form(form),
            }
        }
        (Operation::Log(query), Some((guild, request))) => {
            Answer::Private(runner.log(guild, &request, &query).await?)
        }
    })
}
