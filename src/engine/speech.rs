//! Speaking in character.

use url::Url;

use super::limits::{LONGEST_ADDRESS, LONGEST_SPEECH};
use super::{Event, Game, Outcome, Refusal, Tx, secrecy};

/// A hidden NPC who speaks is hidden no more.
pub fn say<G: Game>(tx: &mut Tx<G>, text: &str, actor: Option<&str>) -> Outcome {
    LONGEST_SPEECH.check(text.chars().count())?;
    let id = tx.view().one_controlled(actor)?.id;
    secrecy::reveal(tx, &[id]);
    let (who, portrait) = (tx.name(id), tx.character(id).portrait.clone());
    tx.tell(Event::Spoke { who, portrait, text: text.trim().to_owned() });
    Ok(())
}

/// Discord fetches the picture. The bot never does.
pub fn set_portrait<G: Game>(tx: &mut Tx<G>, address: Option<&str>, who: Option<&str>) -> Outcome {
    let id = tx.view().one_controlled(who)?.id;
    let portrait = address.map(read_address).transpose()?;
    let event = Event::PortraitSet { who: tx.name(id), removed: portrait.is_none() };
    tx.character_mut(id).portrait = portrait;
    tx.tell_to(tx.known_to(id), event);
    Ok(())
}

pub fn read_address(text: &str) -> Result<String, Refusal> {
    let url = Url::parse(text.trim().trim_matches(['<', '>']))
        .ok()
        .filter(|url| matches!(url.scheme(), "https" | "http"));
    let mut url = url.ok_or_else(|| Refusal::BadAddress(text.to_owned()))?;
    // The signature on one of Discord's own files expires, and without it Discord renews it.
    if matches!(url.domain(), Some("cdn.discordapp.com" | "media.discordapp.net")) {
        url.set_query(None);
    }
    LONGEST_ADDRESS.check(url.as_str().len()).map(|()| url.into())
}
