//! Making, changing and retiring characters.

use std::sync::Arc;

use itertools::Itertools;

use super::{
    Event, Gift, OrdersChange, Refusal, d6,
    limits::{MOST_CHARACTERS, MOST_OF_ONE_PLAYER, SKILL_POINTS_A_ROLL, within},
    naming::is_exact,
    seat::{Members, ids},
    simple,
    state::*,
    table::{Outcome, Table},
};
use crate::{
    catalog::names,
    rules::{Sheet, System},
};

impl Table<'_> {
    pub fn enrol_hero(
        &mut self,
        player: Option<UserId>,
        name: &str,
        (kind, sheet): (String, Sheet),
        portrait: Option<String>,
    ) -> Result<CharacterId, Refusal> {
        let owner = player.unwrap_or(self.caller.user);
        if owner != self.caller.user {
            self.seat().require_gm()?;
        }
        let name = self.seat().free_name(name, None)?;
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
        Ok(id)
    }

    pub fn enrol(&mut self, character: Character) -> Outcome {
        MOST_CHARACTERS.check(self.campaign.characters.len() + 1)?;
        check_size(&character.sheet)?;
        self.involved.insert(character.id);
        self.campaign.characters.insert(character.id, Arc::new(character));
        Ok(())
    }

    /// Also brings a retired character back, if no one in play answers to the name.
    pub fn use_character(&mut self, name: &str) -> Outcome {
        let seat = self.seat();
        let all = self.campaign.characters.values().rev().map(Arc::as_ref);
        let retired = all.filter(|one| one.retired && seat.controls(one));
        let exact = names::exact(name, retired.clone()).filter(|_| !is_exact(name, seat.visible()));
        let character = exact
            .map_or_else(|| seat.one(name), Ok)
            .or_else(|refusal| names::find("character", name, retired).map_err(|_| refusal))?;
        seat.require_control(character)?;
        let player = character.owner.ok_or_else(|| Refusal::NotAPlayer(character.name.clone()))?;
        let id = character.id;
        let who = self.seat().free_name(&character.name, Some(id))?;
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
        let (from, to) = (self.name(id), self.seat().free_name(name, Some(id))?);
        let character = self.character_mut(id);
        (character.name, character.group) = (to.clone(), None);
        character.post.iter_mut().for_each(|post| post.stock = false);
        self.tell_to(self.acquainted(id), Event::Renamed { from, to });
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

    /// The giver and the taker.
    pub fn parties_to(&mut self, gift: &Gift) -> Result<(CharacterId, CharacterId), Refusal> {
        let (giver, taker) =
            (self.seat().one_controlled(gift.who.as_deref())?.id, self.seat().one(&gift.to)?.id);
        if giver == taker {
            return Err(Refusal::OwnOpponent(self.name(giver)));
        } else if gift.item.is_none() && gift.credits.is_none() {
            return Err(Refusal::NothingGiven);
        }
        Ok((giver, taker))
    }

    pub fn give_orders(&mut self, change: &OrdersChange, actor: Option<&str>) -> Outcome {
        self.seat().only_in(
            System::D6,
            &[
                ("react", change.react.is_some()),
                ("force", change.force.is_some()),
                ("skill_points", change.skill_points.is_some()),
            ],
        )?;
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
            let system = self.campaign.system();
            let set = |who| Event::OrdersSet { who, orders: alike[0].1, system };
            self.tell_of(&alike.iter().map(|(id, _)| *id).collect_vec(), Self::readers, set);
        }
        Ok(())
    }
}

pub fn check_size(sheet: &Sheet) -> Outcome {
    match sheet {
        Sheet::D6(sheet) => d6::characters::check_size(sheet),
        _ => simple::check_size(sheet),
    }
}
