//! What an interaction asks for, and the work of getting its answer.

use super::{
    Shared,
    imports::{self, Cargo, Landed},
};
use crate::{
    game::{
        Action, Query, Refusal, Request,
        state::*,
        transfer::{Imported, PackEdit},
    },
    runner::{Command, Erased, Erasure, Expiry, LogQuery, Outcome, Owed, Result},
    view::{self, Form, Message},
};

pub enum Errand {
    Act(Action),
    /// With the page wanted, from nought.
    Look(Query, usize),
    Log(LogQuery),
    /// A private reply that needs no storage.
    Say(Message),
    StartingSkillsForm(CharacterId),
    AmendForm(QuestionId),
    Import(Cargo),
    EditPacks(PackEdit),
    Export,
    Help(Option<String>),
    OwnData,
    EraseOwnData,
    /// As long as this is still its last entry.
    DeleteCampaign(EntryId),
}

pub enum Answer {
    Silence,
    Form(Form),
    Private(Vec<Message>),
    Committed { private: Vec<Message>, owed: Owed },
}

pub async fn work(
    shared: &Shared,
    context: Option<(GuildId, Request)>,
    interaction: (InteractionId, Expiry),
    errand: Errand,
) -> Result<Answer> {
    let runner = &shared.runner;
    let refused = |refusal| Answer::Private(vec![view::refusal(&refusal)]);
    let answer = |outcome| match outcome {
        Outcome::Refused(refusal) => refused(refusal),
        Outcome::Repeated => Answer::Silence,
        Outcome::Committed { private, owed } => Answer::Committed { private, owed },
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
    Ok(match (errand, context) {
        (Errand::Say(message), _) => Answer::Private(vec![message]),
        (_, None) => refused(Refusal::OutsideServer),
        _ if interaction.1.has_passed() => refused(Refusal::Expired),
        (Errand::EditPacks(edit), Some((guild, request))) => {
            edit_packs(guild, request, edit).await?
        }
        (Errand::Act(action), Some((guild, request))) => act(guild, request, action).await?,
        (Errand::Import(cargo), Some((guild, request))) => {
            match imports::land(shared, guild, &request, cargo).await? {
                Ok(Landed::Read(Imported::Action(action))) => {
                    act(guild, request, action.into()).await?
                }
                Ok(Landed::Read(Imported::Pack(file))) => {
                    edit_packs(guild, request, PackEdit::Add(file)).await?
                }
                Ok(Landed::Ask(form)) => Answer::Form(form),
                Err(refusal) => refused(refusal),
            }
        }
        (Errand::Help(topic), Some((guild, request))) => {
            view::help::help(topic.as_deref(), runner.system(guild, &request).await?)
                .map_or_else(|miss| refused(miss.into()), |page| Answer::Private(vec![page]))
        }
        (Errand::OwnData, Some((guild, request))) => {
            Answer::Private(vec![runner.own_data(guild, request.caller.user).await?])
        }
        (Errand::EraseOwnData, Some((guild, request))) => {
            answer(runner.erase(Erasure { guild, what: Erased::User(request) }).await?)
        }
        (Errand::DeleteCampaign(last), Some((guild, request))) => {
            answer(runner.erase(Erasure { guild, what: Erased::Campaign(request, last) }).await?)
        }
        (Errand::Export, Some((guild, request))) => runner
            .export(guild, &request)
            .await?
            .map_or_else(refused, |file| Answer::Private(vec![file])),
        (Errand::AmendForm(draft), Some((_, request))) => Answer::Form(view::amend_form(
            draft,
            request.campaign.unwrap_or(view::Press::CHANNELS_CAMPAIGN),
        )),
        (Errand::Look(query, page), Some((guild, request))) => {
            Answer::Private(runner.look(guild, &request, &query, page).await?)
        }
        (Errand::Log(query), Some((guild, request))) => {
            Answer::Private(runner.log(guild, &request, &query).await?)
        }
        (Errand::StartingSkillsForm(who), Some((guild, request))) => runner
            .starting_skills_form(guild, &request, who)
            .await?
            .map_or_else(refused, Answer::Form),
    })
}
