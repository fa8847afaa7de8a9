//! Speaking in character.

use url::Url;

use super::{
    Event, Refusal,
    limits::{LONGEST_ADDRESS, LONGEST_SPEECH},
    table::{Outcome, Table},
};

impl Table<'_> {
    /// A hidden NPC who speaks is hidden no more.
    pub fn say(&mut self, text: &str, actor: Option<&str>) -> Outcome {
        LONGEST_SPEECH.check(text.chars().count())?;
        let id = self.seat().one_controlled(actor)?.id;
        self.reveal(&[id]);
        let (who, portrait) = (self.name(id), self.character(id).portrait.clone());
        self.tell(Event::Spoke { who, portrait, text: text.trim().to_owned() });
        Ok(())
    }

    /// Discord fetches the picture. The bot never does.
    pub fn set_portrait(&mut self, address: Option<&str>, who: Option<&str>) -> Outcome {
        let id = self.seat().one_controlled(who)?.id;
        let portrait = address.map(read_address).transpose()?;
        let event = Event::PortraitSet { who: self.name(id), removed: portrait.is_none() };
        self.character_mut(id).portrait = portrait;
        self.tell_to(self.acquainted(id), event);
        Ok(())
    }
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
