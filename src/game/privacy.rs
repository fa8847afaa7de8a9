//! What is a user's own in a campaign.

use itertools::{Itertools, chain};

use super::{state::*, table::Table};

impl Campaign {
    pub fn belongings(&self, user: UserId) -> Vec<Document> {
        let characters = self.characters.values().filter(|one| one.owner == Some(user));
        let ships = self.ships.values().filter(|ship| ship.owner == Some(user));
        chain!(
            characters.cloned().map(Document::Character),
            ships.cloned().map(Document::Ship),
            self.drafts.get(&user).cloned().map(Document::Draft),
            self.solos.get(&user).cloned().map(Document::Solo),
        )
        .collect()
    }

    pub fn knows_of(&self, user: UserId) -> bool {
        self.names_as_gm(user)
            || self.attendance.knows_of(user)
            || !self.belongings(user).is_empty()
            || self.drafts.values().any(|draft| draft.names(user))
    }

    pub fn names_as_gm(&self, user: UserId) -> bool {
        self.settings.gms.contains(&Gm::User(user))
    }
}

impl Draft {
    fn names(&self, user: UserId) -> bool {
        self.user == user
            || matches!(self.block.figures, Drafted::Character { part, .. } if part == Part::Hero(Some(user)))
    }
}

impl Table<'_> {
    pub fn withdraw(&mut self, user: UserId) {
        let ships = self.campaign.fleet().filter(|ship| ship.owner == Some(user));
        self.scrap(&ships.map(|ship| ship.id).collect_vec());
        self.campaign.characters.retain(|_, one| one.owner != Some(user));
        self.campaign.drafts.retain(|_, draft| !draft.names(user));
        self.campaign.solos.remove(&user);
        self.campaign.attendance.forget(user);
        self.settings_mut().gms.remove(&Gm::User(user));
    }
}
