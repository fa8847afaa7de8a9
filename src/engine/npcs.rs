//! The GM's cast: stock NPCs, groups of them, and those still hidden.

use super::action::{NewNpc, NpcChange};
use super::fight::roster;
use super::game::GameCatalog;
use super::limits::{GROUP_SIZES, within};
use super::map::{self, spots};
use super::naming::{self, Newcomers};
use super::state::{ENEMY, PLAYERS};
use super::view::Members;
use super::{
    Audience, Character, Event, Fight, Game, Outcome, Refusal, Tx, View, characters, reading,
    secrecy,
};
use crate::engine::state::Position;
use crate::ids::CharacterId;

pub fn add_npcs<G: Game>(tx: &mut Tx<G>, new: &NewNpc) -> Outcome {
    tx.view().require_gm()?;
    let (kind, sheet) = tx.campaign.catalog().npc(&new.kind, new.stats.is_some())?;
    enrol_npcs(tx, new, &kind, sheet)
}

pub fn enrol_npcs<G: Game>(
    tx: &mut Tx<G>,
    new: &NewNpc,
    kind: &str,
    mut sheet: G::Sheet,
) -> Outcome {
    tx.view().require_gm()?;
    let count = within("count", new.count, GROUP_SIZES)?.unwrap_or(1);
    new.options.require_known(tx.view())?;
    tx.view().require_known(&[("cover", new.cover.is_some())])?;
    let at = new.at.as_deref().map(|text| spots::read(tx.view(), text, None)).transpose()?;
    let position =
        Position { at: at.map(|(_, point)| point), cover: new.cover, ..Position::default() };
    if let Some(stats) = &new.stats {
        tx.campaign.catalog().amend(&mut sheet, stats)?;
    }
    let side = new.side.as_deref().map_or(Ok(ENEMY.to_owned()), read_side)?;
    // The hidden may be meant for later, and join a fight only when they are told to.
    let fight = tx.view().fight().ok().map(|fight| fight.id).filter(|_| !new.hidden);
    let newcomers = if new.hidden { Newcomers::HiddenCharacters } else { Newcomers::Characters };

    let names = naming::new_names(tx.view(), new.name.as_deref(), kind, count, newcomers)?;
    let mut added = Vec::new();
    for (name, group) in names {
        let id = CharacterId(tx.new_id());
        let npc = Character::new(id, name, kind, tx.channel, sheet.clone());
        let (side, position) = (side.clone(), position.clone());
        let mut npc = Character { side, hidden: new.hidden, group, fight, position, ..npc };
        G::set_npc(&mut npc, &new.options)?;
        characters::enrol(tx, npc)?;
        added.push(id);
    }
    let at = position.at.map(|at| map::location(&tx.campaign, tx.channel, at));
    let cover = map::cover_of(&tx.campaign, tx.character(added[0]));
    let (hidden, joined) = (new.hidden, fight.is_some());
    let event = |who| Event::NpcsAdded { who, hidden, joined, at: at.clone(), cover };
    tx.tell_of(&added, Tx::witnesses, event);
    Ok(())
}

pub fn set_npcs<G: Game>(tx: &mut Tx<G>, who: &str, change: &NpcChange) -> Outcome {
    let view = tx.view();
    let only_reveals = *change == NpcChange { hidden: Some(false), ..NpcChange::default() };
    let seen = view.present().filter(|_| !only_reveals);
    // The hidden may be in no fight until they are revealed.
    let hidden = view.nearby().filter(|one| one.hidden && change.hidden.is_some());
    let who = npcs(view, who, Members::All, seen.chain(hidden))?;
    change.options.require_known(tx.view())?;
    let mut change =
        NpcChange { side: change.side.as_deref().map(read_side).transpose()?, ..change.clone() };
    if change == NpcChange::default() {
        return Err(Refusal::NothingGiven);
    }
    for &id in &who {
        let npc = tx.character_mut(id);
        npc.hidden |= change.hidden == Some(true);
        npc.side = change.side.clone().unwrap_or_else(|| npc.side.clone());
        G::set_npc(npc, &change.options)?;
    }
    if change.hidden.take_if(|hidden| !*hidden).is_some() {
        secrecy::reveal(tx, &who);
        if let Ok(&Fight { id: fight, .. }) = tx.view().fight() {
            let is_free = |&id: &CharacterId| tx.character(id).is_free_to_fight();
            let free: Vec<_> = who.iter().copied().filter(is_free).collect();
            free.into_iter().for_each(|id| roster::enter(tx, fight, id));
        }
        tx.tell_of(&who, Tx::witnesses, Event::Revealed);
    }
    if change != NpcChange::default() {
        let who = tx.names(&who);
        tx.tell_to(Audience::Gms, Event::NpcsSet { who, change });
    }
    Ok(())
}

pub fn remove_npcs<G: Game>(tx: &mut Tx<G>, who: &str) -> Outcome {
    let who = npcs(tx.view(), who, Members::InSight, tx.view().present())?;
    tx.tell_of(&who, Tx::known_to, Event::NpcsRemoved);
    tx.campaign.characters.retain(|id, _| !who.contains(id));
    Ok(())
}

/// A collective means only the NPCs of `cast`.
fn npcs<'a, G: Game>(
    view: View<'a, G>,
    who: &str,
    members: Members,
    cast: impl Iterator<Item = &'a Character<G>> + Clone,
) -> Result<Vec<CharacterId>, Refusal> {
    view.require_gm()?;
    let npc = |one: &Character<G>| {
        if one.is_player() { Err(Refusal::NotAnNpc(one.name.clone())) } else { Ok(one.id) }
    };
    view.named_among(who, members, cast.filter(|one| !one.is_player()))?
        .into_iter()
        .map(npc)
        .collect()
}

pub fn read_side(text: &str) -> Result<String, Refusal> {
    let side = reading::name(text)?.to_lowercase();
    Ok(match side.as_str() {
        "player" | "party" | "ally" | "allies" => PLAYERS.to_owned(),
        "enemies" => ENEMY.to_owned(),
        _ => side,
    })
}
