//! Buttons, menus and boxes. Their ids say what they do, so they work days later.

use serenity::all::{
    ActionRowComponent, ComponentInteraction, ComponentInteractionDataKind, MessageFlags,
    ModalInteraction,
};

use super::{Shared, errand::Errand, exchange::Exchange, imports::Cargo, payload, rest};
use crate::{
    game::{
        Action, Query, Refusal, Rolling, Subject, Which, Whose,
        d6::{career::CareerAction, ships::ShipAction},
        simple::SimpleAction,
        solo::SoloAction,
        transfer::{Import, TransferAction},
    },
    runner::LogQuery,
    view::{self, Press, Verb},
};

pub async fn pressed(shared: &Shared, press: &ComponentInteraction) {
    let mut exchange = Exchange::new(shared, press);
    let Some(verb) = read(&press.data.custom_id, &mut exchange) else {
        exchange.serve(refuse(Refusal::Stale)).await;
        return;
    };
    exchange.replaces = matches!(
        verb,
        Verb::Page(..)
            | Verb::Log(..)
            | Verb::Help
            | Verb::Pick(..)
            | Verb::AskToErase
            | Verb::Erase
    );
    let changed = exchange.serve(errand(verb, &press.data.kind)).await;

    let is_public =
        !press.message.flags.is_some_and(|flags| flags.contains(MessageFlags::EPHEMERAL));
    if changed
        && is_public
        && matches!(
            verb,
            Verb::Answer(..)
                | Verb::SkillPoint(..)
                | Verb::Keep(_)
                | Verb::Allow(_)
                | Verb::Confirm(_)
                | Verb::Spare(_)
                | Verb::Agree(_)
                | Verb::Judge(..)
        )
    {
        // Only tidiness: a button that stays is refused as stale.
        let edit = payload::without_buttons();
        if let Err(error) =
            rest::edit(&shared.http, press.channel_id, press.message.id, &edit).await
        {
            tracing::debug!("cannot remove used buttons: {error}");
        }
    }
}

fn errand(verb: Verb, data: &ComponentInteractionDataKind) -> Errand {
    match verb {
        Verb::Answer(question, choice) => Errand::Act(Action::Rolling(Rolling::Answer {
            question: Some(question),
            choice,
            actor: None,
            target: None,
        })),
        Verb::SkillPoint(entry, offer) => {
            Errand::Act(Action::SkillPoint { roll: Which::Entry(entry), offer: Some(offer) })
        }
        Verb::NextRound(fight, round) => {
            Errand::Act(Action::NextRound { from: Some((fight, round)) })
        }
        Verb::Keep(entry) => Errand::Act(Action::Keep(Which::Entry(entry))),
        Verb::Undo(entry) => Errand::Act(Action::Undo(Which::Entry(entry))),
        Verb::EndAdventure(number, award) => {
            let skill_points = (award > 0).then_some(award.into());
            Errand::Act(CareerAction::EndAdventure { skill_points, confirmed: Some(number) }.into())
        }
        Verb::Confirm(doom) | Verb::Spare(doom) => {
            let spare = matches!(verb, Verb::Spare(_));
            Errand::Act(ShipAction::Judge { ship: None, doom: Some(doom), spare }.into())
        }
        Verb::Agree(id) => {
            Errand::Act(Action::Rolling(Rolling::Agree { proposal: Some(id), who: None }))
        }
        Verb::Judge(point, verdict) => {
            Errand::Act(CareerAction::Judge { verdict, point: Some(point), who: None }.into())
        }
        Verb::Pick(moment, nth) => Errand::Act(SimpleAction::Pick(moment, nth).into()),
        Verb::FightOn(who, rounds) => Errand::Act(SimpleAction::FightOn(who, rounds).into()),
        Verb::Flee(who, rounds) => Errand::Act(SimpleAction::Flee(who, rounds).into()),
        Verb::QuietPost(who, points) => Errand::Act(SimpleAction::QuietPost(who, points).into()),
        Verb::StartingSkills(who) => Errand::StartingSkillsForm(who),
        Verb::Solo(page, chosen) => Errand::Act(Action::Solo(SoloAction::Choose(page, chosen))),
        Verb::Save(draft) => Errand::Act(TransferAction::Save(draft).into()),
        Verb::Cancel(draft) => Errand::Act(TransferAction::Cancel(draft).into()),
        Verb::Amend(draft) => Errand::AmendForm(draft),
        Verb::PasteCharacter(_) | Verb::PasteShip => refuse(Refusal::Stale),
        Verb::Page(listing, page) => Errand::Look(Query::Listing(listing), page),
        Verb::Ready(turn) => Errand::Act(Action::Ready(Whose::Shown(turn))),
        Verb::Clear(turn) => Errand::Act(Action::Clear(Whose::Shown(turn))),
        Verb::Auto(fight, round) => Errand::Look(Query::Auto { from: Some((fight, round)) }, 0),
        Verb::AcceptAuto(fight, round) => {
            Errand::Act(Action::Rolling(Rolling::Auto { from: Some((fight, round)) }))
        }
        Verb::Plead => Errand::Act(Action::Plead),
        Verb::Allow(plea) => Errand::Act(Action::Rolling(Rolling::Allow { plea: Some(plea) })),
        Verb::Log(last, who) => Errand::Log(LogQuery::Page { last, who }),
        Verb::Delete(last) => Errand::DeleteCampaign(last),
        Verb::OwnData => Errand::OwnData,
        Verb::AskToErase => Errand::Say(view::privacy::erasure()),
        Verb::Erase => Errand::EraseOwnData,
        Verb::Help => match data {
            ComponentInteractionDataKind::StringSelect { values } => {
                Errand::Help(values.first().cloned())
            }
            _ => refuse(Refusal::Stale),
        },
    }
}

pub async fn submitted(shared: &Shared, form: &ModalInteraction) {
    let mut exchange = Exchange::new(shared, form);
    let text =
        form.data.components.iter().flat_map(|row| &row.components).find_map(|field| match field {
            ActionRowComponent::InputText(field) => field.value.clone(),
            _ => None,
        });
    let pasted = |import, text| Errand::Import(Cargo { import, file: None, text, name: None });
    let errand = match (read(&form.data.custom_id, &mut exchange), text) {
        (Some(Verb::StartingSkills(who)), Some(skills)) => {
            Errand::Act(Action::StartingSkills { skills, who: Subject::Id(who) })
        }
        (Some(Verb::Amend(draft)), Some(text)) => {
            Errand::Act(TransferAction::Amend(draft, text).into())
        }
        (Some(Verb::PasteCharacter(part)), text @ Some(_)) => pasted(Import::Character(part), text),
        (Some(Verb::PasteShip), text @ Some(_)) => pasted(Import::Ship, text),
        _ => refuse(Refusal::Stale),
    };
    exchange.serve(errand).await;
}

/// Also points the exchange at the campaign that the id belongs to.
fn read(id: &str, exchange: &mut Exchange) -> Option<Verb> {
    let Press { campaign, verb } = Press::read(id)?;
    if let Some((_, request)) = &mut exchange.context {
        request.campaign = Some(campaign).filter(|&id| id != Press::CHANNELS_CAMPAIGN);
    }
    Some(verb)
}

pub fn refuse(refusal: Refusal) -> Errand {
    Errand::Say(view::refusal(&refusal))
}
