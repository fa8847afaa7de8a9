//! `/log`, `/inbox`, `/help`, `/about` and `/privacy`.

use serenity::all::{AutocompleteChoice, CreateAutocompleteResponse};
use strum::{EnumIter, IntoStaticStr};

use super::{Context, Done, look, options::*, serve};
use crate::{
    bot::{errand::Errand, exchange::Exchange},
    catalog::names,
    game::Query,
    runner::LogQuery,
    view,
};

/// Read what has happened in this campaign
#[poise::command(slash_command)]
pub async fn log(
    context: Context<'_>,
    #[description = "Only what involved this character"]
    #[autocomplete = "anyone"]
    who: Option<String>,
    #[description = "One entry in full"] entry: Option<i64>,
    #[description = "End at this entry, instead of the newest"] until: Option<i64>,
    #[description = "Get it as a file"] download: Option<bool>,
) -> Done {
    let (until, download) = (until.map(entry_number), on(download));
    let query = entry.map_or(LogQuery::Range { who, until, download }, |entry| {
        LogQuery::Entry(entry_number(entry))
    });
    serve(context, Errand::Log(query)).await
}

/// Everything in this server that is waiting for you
#[poise::command(slash_command)]
pub async fn inbox(context: Context<'_>) -> Done {
    look(context, Query::Inbox).await
}

/// How to play, starting with your first fight
#[poise::command(slash_command)]
pub async fn help(
    context: Context<'_>,
    #[description = "What about"]
    #[autocomplete = "topics"]
    topic: Option<String>,
) -> Done {
    serve(context, Errand::Help(topic)).await
}

async fn topics(context: Context<'_>, text: &str) -> CreateAutocompleteResponse {
    let system = match Exchange::new(context.data(), context.interaction).context {
        Some((guild, request)) => context.data().runner.system(guild, &request).await.ok(),
        None => None,
    };
    let found = names::complete(text, view::help::topics(system.unwrap_or_default())).into_iter();
    CreateAutocompleteResponse::new()
        .set_choices(found.map(|(value, title)| AutocompleteChoice::new(title, value)).collect())
}

/// Holotable's version and links
#[poise::command(slash_command)]
pub async fn about(context: Context<'_>) -> Done {
    serve(context, Errand::Say(view::help::about(&context.data().invite))).await
}

#[derive(Clone, Copy, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
enum OwnData {
    Export,
    Erase,
}

/// What Holotable stores about you, and how to export or erase it
#[poise::command(slash_command)]
pub async fn privacy(
    context: Context<'_>,
    #[description = "Get your data in this server as a file, or erase it"] action: Option<
        OneOf<OwnData>,
    >,
) -> Done {
    let errand = match chosen(action) {
        None => Errand::Say(view::privacy::notice()),
        Some(OwnData::Export) => Errand::OwnData,
        Some(OwnData::Erase) => Errand::Say(view::privacy::erasure()),
    };
    serve(context, errand).await
}
