//! Button ids: `version:campaign:verb:arguments`. They outlive releases, so none may change.

use std::{fmt, str::FromStr};

use crate::{
    game::{Listing, d6::career::LedgerLine, simple::Moment, solo::Move, state::*},
    rules::d6::force::Verdict,
};

const VERSION: &str = "1";
const NPCS: &str = "npcs";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Press {
    pub campaign: CampaignId,
    pub verb: Verb,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Answer(QuestionId, Choice),
    SkillPoint(EntryId, usize),
    NextRound(FightId, u32),
    Ready(TurnOf),
    Clear(TurnOf),
    Auto(FightId, u32),
    AcceptAuto(FightId, u32),
    Plead,
    Allow(QuestionId),
    Keep(EntryId),
    Undo(EntryId),
    /// With its number, and the Skill Points to award.
    EndAdventure(u32, u32),
    /// Deaths aboard a ship.
    Confirm(QuestionId),
    Spare(QuestionId),
    Agree(QuestionId),
    Judge(LedgerLine, Verdict),
    StartingSkills(CharacterId),
    Pick(Moment, usize),
    /// With the rounds that they had fought.
    FightOn(CharacterId, u32),
    Flee(CharacterId, u32),
    /// With the Force points that they had.
    QuietPost(CharacterId, i32),
    PasteCharacter(Part),
    PasteShip,
    Solo(QuestionId, Move),
    Save(QuestionId),
    Amend(QuestionId),
    Cancel(QuestionId),
    Page(Listing, usize),
    /// The page of the log that ends with this entry.
    Log(EntryId, Option<CharacterId>),
    Help,
    /// The campaign, as long as this is still its last entry.
    Delete(EntryId),
    OwnData,
    AskToErase,
    Erase,
}

impl Verb {
    pub fn of(self, campaign: CampaignId) -> Press {
        Press { campaign, verb: self }
    }
}

impl fmt::Display for Press {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{VERSION}:{}:", self.campaign)?;
        match self.verb {
            Verb::Answer(question, choice) => write!(f, "answer:{question}:{choice}"),
            Verb::SkillPoint(entry, offer) => write!(f, "skill-point:{entry}:{offer}"),
            Verb::NextRound(fight, round) => write!(f, "next:{fight}:{round}"),
            Verb::Ready(turn) => write!(f, "ready:{}", turn_of(turn)),
            Verb::Clear(turn) => write!(f, "clear:{}", turn_of(turn)),
            Verb::Auto(fight, round) => write!(f, "auto:{fight}:{round}"),
            Verb::AcceptAuto(fight, round) => write!(f, "accept:{fight}:{round}"),
            Verb::Plead => write!(f, "ask"),
            Verb::Allow(plea) => write!(f, "allow:{plea}"),
            Verb::Keep(entry) => write!(f, "keep:{entry}"),
            Verb::Undo(entry) => write!(f, "undo:{entry}"),
            Verb::EndAdventure(number, award) => write!(f, "end-adventure:{number}:{award}"),
            Verb::Confirm(doom) => write!(f, "confirm:{doom}"),
            Verb::Spare(doom) => write!(f, "spare:{doom}"),
            Verb::Agree(proposal) => write!(f, "agree:{proposal}"),
            Verb::Judge(LedgerLine { adventure, who, line }, verdict) => {
                write!(f, "judge:{adventure}:{who}:{line}:{verdict}")
            }
            Verb::PasteCharacter(Part::Hero(None)) => write!(f, "paste:hero"),
            Verb::PasteCharacter(Part::Hero(Some(player))) => write!(f, "paste:hero:{player}"),
            Verb::PasteCharacter(Part::Npcs(count)) => write!(f, "paste:npcs:{count}"),
            Verb::Pick(Moment { who, stamp }, nth) => write!(f, "pick:{who}:{stamp}:{nth}"),
            Verb::FightOn(who, rounds) => write!(f, "fight-on:{who}:{rounds}"),
            Verb::Flee(who, rounds) => write!(f, "flee:{who}:{rounds}"),
            Verb::QuietPost(who, points) => write!(f, "quiet:{who}:{points}"),
            Verb::PasteShip => write!(f, "paste:ship"),
            Verb::Solo(page, Move::Way(nth)) => write!(f, "solo:{page}:{nth}"),
            Verb::Solo(page, Move::Tactic(tactic)) => write!(f, "solo:{page}:{tactic}"),
            Verb::Save(draft) => write!(f, "save:{draft}"),
            Verb::Amend(draft) => write!(f, "amend:{draft}"),
            Verb::Cancel(draft) => write!(f, "cancel:{draft}"),
            Verb::StartingSkills(who) => write!(f, "skills:{who}"),
            Verb::Page(Listing::Sheet(who), page) => write!(f, "sheet:{who}:{page}"),
            Verb::Page(Listing::Players, page) => write!(f, "players:{page}"),
            Verb::Page(Listing::Npcs, page) => write!(f, "npcs:{page}"),
            Verb::Page(Listing::Ship(ship), page) => write!(f, "ship:{ship}:{page}"),
            Verb::Page(Listing::Ships, page) => write!(f, "ships:{page}"),
            Verb::Page(Listing::Fight(fight), page) => write!(f, "fight:{fight}:{page}"),
            Verb::Log(last, None) => write!(f, "log:{last}"),
            Verb::Log(last, Some(who)) => write!(f, "log:{last}:{who}"),
            Verb::Help => write!(f, "help"),
            Verb::Delete(last) => write!(f, "delete:{last}"),
            Verb::OwnData => write!(f, "own-data"),
            Verb::AskToErase => write!(f, "ask-to-erase"),
            Verb::Erase => write!(f, "erase"),
        }
    }
}

fn turn_of(TurnOf { fight, round, who }: TurnOf) -> String {
    format!("{fight}:{round}:{}", who.map_or(NPCS.to_owned(), |who| who.to_string()))
}

impl Press {
    /// For a button that belongs to whichever campaign its channel plays.
    pub const CHANNELS_CAMPAIGN: CampaignId = CampaignId(0);

    pub fn read(id: &str) -> Option<Self> {
        fn read<T: FromStr>(text: &str) -> Option<T> {
            text.parse().ok()
        }
        let parts: Vec<_> = id.split(':').collect();
        let [VERSION, campaign, rest @ ..] = parts.as_slice() else { return None };
        let turn = |fight, round, who| {
            let who = if who == NPCS { None } else { Some(read(who)?) };
            Some(TurnOf { fight: read(fight)?, round: read(round)?, who })
        };

        let verb = match *rest {
            ["ready", fight, round, who] => Verb::Ready(turn(fight, round, who)?),
            ["clear", fight, round, who] => Verb::Clear(turn(fight, round, who)?),
            ["auto", fight, round] => Verb::Auto(read(fight)?, read(round)?),
            ["accept", fight, round] => Verb::AcceptAuto(read(fight)?, read(round)?),
            ["ask"] => Verb::Plead,
            ["allow", plea] => Verb::Allow(read(plea)?),
            ["answer", question, choice] => Verb::Answer(read(question)?, read(choice)?),
            ["skill-point", entry, offer] => Verb::SkillPoint(read(entry)?, read(offer)?),
            ["next", fight, round] => Verb::NextRound(read(fight)?, read(round)?),
            ["keep", entry] => Verb::Keep(read(entry)?),
            ["undo", entry] => Verb::Undo(read(entry)?),
            ["end-adventure", number, award] => Verb::EndAdventure(read(number)?, read(award)?),
            ["confirm", doom] => Verb::Confirm(read(doom)?),
            ["spare", doom] => Verb::Spare(read(doom)?),
            ["agree", proposal] => Verb::Agree(read(proposal)?),
            ["judge", adventure, who, line, verdict] => Verb::Judge(
                LedgerLine { adventure: read(adventure)?, who: read(who)?, line: read(line)? },
                read(verdict)?,
            ),
            ["paste", "hero"] => Verb::PasteCharacter(Part::Hero(None)),
            ["paste", "hero", player] => {
                let player = read(player).filter(|&id| is_discord_id(id))?;
                Verb::PasteCharacter(Part::Hero(Some(UserId(player))))
            }
            ["paste", "npcs", count] => Verb::PasteCharacter(Part::Npcs(read(count)?)),
            ["pick", who, stamp, nth] => {
                Verb::Pick(Moment { who: read(who)?, stamp: read(stamp)? }, read(nth)?)
            }
            ["fight-on", who, rounds] => Verb::FightOn(read(who)?, read(rounds)?),
            ["flee", who, rounds] => Verb::Flee(read(who)?, read(rounds)?),
            ["quiet", who, points] => Verb::QuietPost(read(who)?, read(points)?),
            ["paste", "ship"] => Verb::PasteShip,
            ["solo", page, chosen] => Verb::Solo(
                read(page)?,
                read(chosen).map(Move::Way).or(read(chosen).map(Move::Tactic))?,
            ),
            ["save", draft] => Verb::Save(read(draft)?),
            ["amend", draft] => Verb::Amend(read(draft)?),
            ["cancel", draft] => Verb::Cancel(read(draft)?),
            ["skills", who] => Verb::StartingSkills(read(who)?),
            ["sheet", who, page] => Verb::Page(Listing::Sheet(read(who)?), read(page)?),
            ["players", page] => Verb::Page(Listing::Players, read(page)?),
            ["npcs", page] => Verb::Page(Listing::Npcs, read(page)?),
            ["ship", ship, page] => Verb::Page(Listing::Ship(read(ship)?), read(page)?),
            ["ships", page] => Verb::Page(Listing::Ships, read(page)?),
            ["fight", fight, page] => Verb::Page(Listing::Fight(read(fight)?), read(page)?),
            ["log", last] => Verb::Log(read(last)?, None),
            ["log", last, who] => Verb::Log(read(last)?, Some(read(who)?)),
            ["help"] => Verb::Help,
            ["delete", last] => Verb::Delete(read(last)?),
            ["own-data"] => Verb::OwnData,
            ["ask-to-erase"] => Verb::AskToErase,
            ["erase"] => Verb::Erase,
            _ => return None,
        };
        Some(verb.of(read(campaign)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_id_ever_sent_reads_back() {
        let sent = "1:1:answer:65537:no-reaction 1:2:skill-point:9:0 1:1:next:3:12 1:1:keep:4 1:1:skills:65537 \
            1:1:sheet:65537:1 1:1:players:0 1:1:npcs:2 1:1:fight:3:1 1:1:log:40 1:1:log:40:65537 1:0:help \
            1:1:ready:3:2:65537 1:1:clear:3:2:npcs 1:1:auto:3:2 1:1:accept:3:2 1:0:ask 1:1:allow:65538 \
            1:1:answer:7:both 1:1:confirm:7 1:1:spare:7 1:1:ship:65537:0 1:1:ships:1 \
            1:1:agree:7 1:1:judge:1:65537:0:heroic 1:1:paste:hero 1:1:paste:hero:9 1:1:paste:npcs:4 \
            1:1:paste:ship 1:1:save:7 1:1:amend:7 1:1:cancel:7 1:1:solo:7:0 1:1:solo:7:attack-twice \
            1:1:pick:65537:4:0 1:1:fight-on:65537:4 1:1:flee:65537:4 1:1:quiet:65537:3 \
            1:2:delete:40 1:0:own-data 1:0:ask-to-erase 1:0:erase";
        for id in sent.split_whitespace() {
            assert_eq!(Press::read(id).map(|press| press.to_string()).as_deref(), Some(id));
        }
    }

    #[test]
    fn other_ids_are_not_guessed_at() {
        assert_eq!(
            ["", "2:1:help", "1:1:next:3", "1:1:keep:-4", "1:x:help"].map(Press::read),
            [None; 5]
        );
    }
}
