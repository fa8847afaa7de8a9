//! The GM's cast: stock NPCs, groups of them, and those still hidden.

use super::{
    Audience, Event, NewNpc, NpcChange, Refusal,
    limits::{GROUP_SIZES, within},
    naming::Newcomers,
    reading,
    seat::Members,
    state::*,
    table::{Outcome, Table},
};
use crate::{
    catalog::names::Miss,
    rules::{Sheet, System},
};

impl Table<'_> {
    pub fn add_npcs(&mut self, new: &NewNpc) -> Outcome {
        self.seat().require_gm()?;
        let library = self.campaign.library();
        let (kind, sheet) = match (library.npc(&new.kind), library.blank()) {
            (Err(miss), Some(blank)) if miss.why == Miss::Unknown && new.stats.is_some() => {
                (reading::name(&new.kind)?, blank)
            }
            (listed, _) => listed?,
        };
        self.enrol_npcs(new, &kind, sheet)
    }

    pub fn enrol_npcs(&mut self, new: &NewNpc, kind: &str, mut sheet: Sheet) -> Outcome {
        self.seat().require_gm()?;
        let count = within("count", new.count, GROUP_SIZES)?.unwrap_or(1);
        self.seat()
            .only_in(System::D6, &[("role", new.role.is_some()), ("react", new.react.is_some())])?;
        set_nature(&mut sheet, new.droid.then_some(true), new.villain.then_some(true))?;
        if let Some(stats) = &new.stats {
            self.campaign.library().apply_stats(stats, &mut sheet, true)?;
        }
        let side = new.side.as_deref().map_or(Ok(ENEMY.to_owned()), read_side)?;
        // The hidden may be meant for later, and join a fight only when they are told to.
        let fight = self.seat().fight().ok().map(|fight| fight.id).filter(|_| !new.hidden);
        let newcomers =
            if new.hidden { Newcomers::HiddenCharacters } else { Newcomers::Characters };

        let mut added = Vec::new();
        for (name, group) in self.seat().new_names(new.name.as_deref(), kind, count, newcomers)? {
            let id = CharacterId(self.mint());
            self.enrol(Character {
                role: new.role.unwrap_or_default(),
                side: side.clone(),
                hidden: new.hidden,
                group,
                orders: Orders { react: new.react, ..Orders::default() },
                fight,
                ..Character::new(id, name, kind, self.channel, sheet.clone())
            })?;
            added.push(id);
        }
        let event = |who| Event::NpcsAdded { who, hidden: new.hidden, joined: fight.is_some() };
        self.tell_of(&added, Self::witnesses, event);
        Ok(())
    }

    pub fn set_npcs(&mut self, who: &str, change: &NpcChange) -> Outcome {
        let who = self.npcs(who, Members::All)?;
        self.seat().only_in(System::D6, &[("role", change.role.is_some())])?;
        let mut change = NpcChange {
            side: change.side.as_deref().map(read_side).transpose()?,
            ..change.clone()
        };
        if change == NpcChange::default() {
            return Err(Refusal::NothingGiven);
        }
        for &id in &who {
            let npc = self.character_mut(id);
            npc.role = change.role.unwrap_or(npc.role);
            npc.hidden |= change.hidden == Some(true);
            npc.side = change.side.clone().unwrap_or_else(|| npc.side.clone());
            set_nature(&mut npc.sheet, change.droid, change.villain)?;
        }
        if change.hidden.take_if(|hidden| !*hidden).is_some() {
            self.reveal(&who);
            if let Ok(&Fight { id: fight, .. }) = self.seat().fight() {
                let is_free = |&id: &CharacterId| self.character(id).is_free_to_fight();
                let free: Vec<_> = who.iter().copied().filter(is_free).collect();
                free.into_iter().for_each(|id| self.enter(fight, id));
            }
            self.tell_of(&who, Self::witnesses, Event::Revealed);
        }
        if change != NpcChange::default() {
            let who = self.names(&who);
            self.tell_to(Audience::Gms, Event::NpcsSet { who, change });
        }
        Ok(())
    }

    pub fn remove_npcs(&mut self, who: &str) -> Outcome {
        let who = self.npcs(who, Members::InSight)?;
        self.tell_of(&who, Self::acquainted, Event::NpcsRemoved);
        self.campaign.characters.retain(|id, _| !who.contains(id));
        Ok(())
    }

    fn npcs(&self, who: &str, members: Members) -> Result<Vec<CharacterId>, Refusal> {
        self.seat().require_gm()?;
        let npc = |one: &Character| {
            if one.is_player() { Err(Refusal::NotAnNpc(one.name.clone())) } else { Ok(one.id) }
        };
        self.seat().named(who, members)?.into_iter().map(npc).collect()
    }
}

fn set_nature(sheet: &mut Sheet, droid: Option<bool>, villain: Option<bool>) -> Outcome {
    let system = sheet.system();
    match (sheet, droid, villain) {
        (Sheet::D6(sheet), ..) => {
            sheet.is_droid = droid.unwrap_or(sheet.is_droid);
            sheet.spirit.is_villain = villain.unwrap_or(sheet.spirit.is_villain);
        }
        (_, _, Some(_)) => return Err(Refusal::NotInGame(system, Some("villain"))),
        (_, None, _) => {}
        (Sheet::Coldlancer(sheet), Some(droid), _) => sheet.is_machine = droid,
        (Sheet::D20(_), ..) => return Err(Refusal::NotInGame(system, Some("droid"))),
    }
    Ok(())
}

pub fn read_side(text: &str) -> Result<String, Refusal> {
    let side = reading::name(text)?.to_lowercase();
    Ok(match side.as_str() {
        "player" | "party" | "ally" | "allies" => PLAYERS.to_owned(),
        "enemies" => ENEMY.to_owned(),
        _ => side,
    })
}
