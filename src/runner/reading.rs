//! Queries, which read committed state and never wait for the writer.

use itertools::Itertools;

use super::{Result, Runner, Scope};
use crate::{
    game::{Query, Refusal, Request, Seat, Subject, Typing, state::*},
    rules::System,
    store::{LogFilter, LogReader, LogRow, Until},
    view::{
        self, Form, Message,
        log::{ENTRIES_A_FILE, ENTRIES_A_PAGE, LARGEST_FILE, Line, NEWEST},
    },
};

/// Discord's limit.
const MOST_SUGGESTIONS: usize = 25;

pub enum LogQuery {
    Range { who: Option<String>, until: Option<u64>, download: bool },
    Page { last: EntryId, who: Option<CharacterId> },
    Entry(u64),
}

impl Runner {
    pub async fn look(
        &self,
        guild: GuildId,
        request: &Request,
        query: &Query,
        page: usize,
    ) -> Result<Vec<Message>> {
        let guild = self.guild_for(guild, request).await?;
        let seen = Seat::at(&guild, request).and_then(|seat| {
            searching(seat, || Ok(view::sight(&seat.look(&guild, query)?, seat.campaign, page)))
        });
        Ok(seen.unwrap_or_else(refused))
    }

    /// The game that is played where the request was made.
    pub async fn system(&self, guild: GuildId, request: &Request) -> Result<System> {
        let guild = self.guilds.get(guild).await?;
        Ok(Seat::at(&guild, request).map(|seat| seat.campaign.system()).unwrap_or_default())
    }

    /// Labels and values.
    pub async fn suggest(
        &self,
        guild: GuildId,
        request: &Request,
        typing: &Typing<'_>,
    ) -> Result<Vec<(String, String)>> {
        let guild = self.guild_for(guild, request).await?;
        let found = Seat::at(&guild, request)
            .map(|seat| searching(seat, || seat.suggest(&guild, typing, MOST_SUGGESTIONS)));
        Ok(found.into_iter().flatten().filter_map(view::suggestion).collect())
    }

    pub async fn starting_skills_form(
        &self,
        guild: GuildId,
        request: &Request,
        who: CharacterId,
    ) -> Result<Result<Form, Refusal>> {
        let guild = self.guilds.get(guild).await?;
        let form = |seat: Seat| {
            let one = Some(seat.subject(&Subject::Id(who))?)
                .filter(|one| one.sheet.system() == System::D6);
            Ok(view::starting_skills_form(seat.campaign.id, one.ok_or(Refusal::Stale)?))
        };
        Ok(Seat::at(&guild, request).and_then(form))
    }

    pub async fn log(
        &self,
        guild_id: GuildId,
        request: &Request,
        query: &LogQuery,
    ) -> Result<Vec<Message>> {
        let guild = self.guilds.get(guild_id).await?;
        let (seat, filter) =
            match Seat::at(&guild, request).and_then(|seat| Ok((seat, log_filter(seat, query)?))) {
                Ok(allowed) => allowed,
                Err(refusal) => return Ok(refused(refusal)),
            };
        let rows = self
            .readers
            .log(Scope { guild: guild_id, campaign: seat.campaign.id }, &filter)
            .await?;
        let line = |LogRow { entry, number, at, channel, undone, text }| Line {
            entry,
            number,
            at,
            channel,
            undone,
            text,
        };
        let lines = rows.into_iter().map(line).collect_vec();
        Ok(match query {
            LogQuery::Entry(number) => {
                view::log::entry(lines.first().filter(|line| line.number == Some(*number)))
            }
            LogQuery::Range { download: true, .. } => vec![view::log::file(&lines)],
            _ => vec![view::log::page(
                &lines,
                seat.campaign.id,
                filter.character,
                filter.until != Until::Entry(NEWEST),
            )],
        })
    }
}

fn log_filter(seat: Seat, query: &LogQuery) -> Result<LogFilter, Refusal> {
    let page = ENTRIES_A_PAGE + 1;
    let (character, until, most) = match query {
        LogQuery::Range { who, until, download } => {
            let who = who.as_deref().map(|who| seat.one(who)).transpose()?;
            (
                who.map(|one| one.id),
                until.map_or(Until::Entry(NEWEST), Until::Number),
                if *download { ENTRIES_A_FILE + 1 } else { page },
            )
        }
        LogQuery::Page { last, who } => (*who, Until::Entry(*last), page),
        LogQuery::Entry(number) => (None, Until::Exactly(*number), 1),
    };
    Ok(LogFilter { reader: reader(seat), character, until, most, most_bytes: LARGEST_FILE })
}

pub(super) fn reader(seat: Seat) -> LogReader {
    LogReader { user: seat.caller.user, is_gm: seat.is_gm(), channel: seat.channel }
}

/// Packs can make a catalogue so large that other servers would notice a search of it.
fn searching<T>(seat: Seat, search: impl FnOnce() -> T) -> T {
    if seat.campaign.packs.files().is_empty() {
        search()
    } else {
        tokio::task::block_in_place(search)
    }
}

fn refused(refusal: Refusal) -> Vec<Message> {
    vec![view::refusal(&refusal)]
}
