//! Making, changing and retiring characters.

use std::sync::Arc;

use itertools::Itertools;

use super::{
    Event, Figure, NewCharacter, OrdersChange, Refusal, Subject,
    d6::creation::{codes, starting_sheet},
    limits::{
        MOST_CHARACTERS, MOST_DEBTS, MOST_ITEMS, MOST_NOTES, MOST_OF_ONE_ITEM, MOST_OF_ONE_PLAYER,
        MOST_SKILLS, SKILL_POINTS_A_ROLL, within,
    },
    naming::is_exact,
    reading,
    seat::{Members, ids},
    state::*,
    table::{Outcome, Table},
};
use crate::{
    catalog::{d6::stats::Stat, names},
    rules::d6::Sheet,
};

impl Table<'_> {
    pub fn new_character(&mut self, new: &NewCharacter) -> Outcome {
        self.enrol_hero(new.player, &new.name, starting_sheet(new, &self.campaign.catalog())?, None)
    }

    pub fn enrol_hero(
        &mut self,
        player: Option<UserId>,
        name: &str,
        (kind, sheet): (String, Sheet),
        portrait: Option<String>,
    ) -> Outcome {
        let owner = player.unwrap_or(self.caller.user);
        if owner != self.caller.user {
            self.seat().require_gm()?;
        }
        let name = self.free_name(name, None)?;
        let owned = self.campaign.characters.values().filter(|one| one.owner == Some(owner));
        MOST_OF_ONE_PLAYER.check(owned.count() + 1)?;
        let id = CharacterId(self.mint());
        let character = Character::new(id, name, &kind, self.channel, sheet);
        self.enrol(Character {
            owner: Some(owner),
            side: PLAYERS.to_owned(),
            portrait,
            ..character
        })?;
        self.activate(id);
        self.tell(Event::Created(self.campaign.characters[&id].clone()));
        Ok(())
    }

    pub fn enrol(&mut self, character: Character) -> Outcome {
        MOST_CHARACTERS.check(self.campaign.characters.len() + 1)?;
        check_size(&character.sheet)?;
        self.involved.insert(character.id);
        self.campaign.characters.insert(character.id, Arc::new(character));
        Ok(())
    }

    /// `text` as a name that no character but `bearer`, and no ship or group, answers to.
    pub fn free_name(&self, text: &str, bearer: Option<CharacterId>) -> Result<String, Refusal> {
        let name = reading::name(text)?;
        let others = self.campaign.cast().filter(|one| Some(one.id) != bearer);
        let is_taken = is_exact(&name, others) || is_exact(&name, self.campaign.fleet());
        if is_taken { Err(Refusal::NameTaken(name)) } else { Ok(name) }
    }

    pub fn starting_skills(&mut self, skills: &str, who: &Subject) -> Outcome {
        let (id, catalog) = (self.seat().subject(who)?.id, self.campaign.catalog());
        self.edit(&[id], |sheet| {
            let skills = codes(skills, sheet, &catalog)?;
            sheet.allocate(&skills)?;
            Ok(skills.into_iter().map(|(skill, code)| Stat::Code(skill, code)).collect())
        })
    }

    pub fn set_stats(&mut self, stats: &str, who: Option<&str>) -> Outcome {
        let who = ids(self.seat().controlled(who, Members::All)?);
        let catalog = self.campaign.catalog();
        self.edit(&who, |sheet| Ok(catalog.apply_stats(stats, sheet)?))
    }

    fn edit(
        &mut self,
        who: &[CharacterId],
        write: impl Fn(&mut Sheet) -> Result<Vec<Stat>, Refusal>,
    ) -> Outcome {
        let mut edits = Vec::new();
        for &id in who {
            let before = self.sheet(id).clone();
            let sheet = self.sheet_mut(id);
            let stats = write(sheet)?;
            check_size(sheet)?;
            let figures = stats.into_iter().map(|stat| figure(stat, &before, sheet)).collect_vec();
            edits.push((id, (figures, sheet.starting_dice_left())));
        }
        for alike in edits.chunk_by(|a, b| a.1 == b.1) {
            let (figures, starting_dice) = alike[0].1.clone();
            let edited = |who| Event::Edited { who, figures: figures.clone(), starting_dice };
            self.tell_of(&alike.iter().map(|(id, _)| *id).collect_vec(), Self::readers, edited);
        }
        Ok(())
    }

    /// Also brings a retired character back, if no one in play answers to the name.
    pub fn use_character(&mut self, name: &str) -> Outcome {
        let seat = self.seat();
        let character = seat.one(name).or_else(|refusal| {
            let all = self.campaign.characters.values().rev().map(Arc::as_ref);
            let retired = all.filter(|one| one.retired && seat.controls(one));
            names::find("character", name, retired).map_err(|_| refusal)
        })?;
        seat.require_control(character)?;
        let player = character.owner.ok_or_else(|| Refusal::NotAPlayer(character.name.clone()))?;
        let id = character.id;
        let who = self.free_name(&character.name, Some(id))?;
        self.activate(id);
        self.tell(Event::Activated { who, player });
        Ok(())
    }

    fn activate(&mut self, id: CharacterId) {
        let previous =
            self.character(id).owner.and_then(|owner| self.campaign.active_character(owner));
        if let Some(previous) = previous {
            self.character_mut(previous.id).active = false;
        }
        let character = self.character_mut(id);
        (character.active, character.retired) = (true, false);
        self.involved.insert(id);
    }

    /// A member of a group or a stock crew who gets a name of their own leaves it.
    pub fn rename(&mut self, name: &str, who: Option<&str>) -> Outcome {
        let id = self.seat().one_controlled(who)?.id;
        let (from, to) = (self.name(id), self.free_name(name, Some(id))?);
        let character = self.character_mut(id);
        (character.name, character.group) = (to.clone(), None);
        character.post.iter_mut().for_each(|post| post.stock = false);
        self.tell_to(self.witnesses(id), Event::Renamed { from, to });
        Ok(())
    }

    pub fn retire(&mut self, who: Option<&str>) -> Outcome {
        let id = self.seat().one_controlled(who)?.id;
        let name = self.name(id);
        let character = self.character_mut(id);
        if !character.is_player() {
            return Err(Refusal::NotAPlayer(name));
        }
        character.leave_fight();
        (character.active, character.retired, character.post) = (false, true, None);
        self.tell(Event::Retired(name));
        Ok(())
    }

    pub fn give_orders(&mut self, change: &OrdersChange, actor: Option<&str>) -> Outcome {
        let skill_points = within("skill_points", change.skill_points, SKILL_POINTS_A_ROLL)?;
        let orders = Orders {
            react: change.react,
            force: change.force,
            skill_points,
            remind: change.remind,
        };
        let who = ids(self.seat().controlled_or_crew(actor, Members::All)?);
        for &id in &who {
            let character = self.character_mut(id);
            character.orders = orders.over(character.orders);
        }
        let standing = who.iter().map(|&id| (id, self.orders(id))).collect_vec();
        for alike in standing.chunk_by(|a, b| a.1 == b.1) {
            let set = |who| Event::OrdersSet { who, orders: alike[0].1 };
            self.tell_of(&alike.iter().map(|(id, _)| *id).collect_vec(), Self::readers, set);
        }
        Ok(())
    }
}

fn figure(stat: Stat, before: &Sheet, after: &Sheet) -> Figure {
    match stat {
        Stat::Code(skill, _) => Figure::Code {
            from: before.code(&skill),
            to: after.code(&skill).unwrap_or_default(),
            name: skill.name.into_owned(),
        },
        Stat::Count(counter, to) => Figure::Count { counter, from: counter.get(before), to },
        Stat::Item(item) => Figure::Item(item),
        Stat::Debt(creditor, sum) => {
            Figure::Note("Owes".to_owned(), format!("{sum} to {creditor}"))
        }
        Stat::Note(name, value) => Figure::Note(name, value),
    }
}

pub fn check_size(sheet: &Sheet) -> Outcome {
    MOST_SKILLS.check(sheet.skills().count())?;
    MOST_DEBTS.check(sheet.debts.len())?;
    MOST_NOTES.check(sheet.notes.len())?;
    MOST_ITEMS.check(sheet.gear.items().len())?;
    sheet.gear.items().iter().try_for_each(|item| MOST_OF_ONE_ITEM.check(item.count as usize))
}
