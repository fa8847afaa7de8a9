//! What the GM marks between fights: quiet posts, mealtimes and new ranks.

use crate::{
    game::{
        Event, Refusal,
        limits::{POSTS, within},
        seat::{Members, ids},
        simple::{SimpleEvent, SimpleRefusal},
        state::*,
        table::{Outcome, Table},
    },
    rules::{
        coldlancer::{HUNGER, Rank},
        simple::Purpose,
    },
};

impl Table<'_> {
    /// Those who are fighting or fully rested are passed over, so long as someone recovers.
    pub fn quiet_posts(&mut self, who: Option<&str>, posts: Option<i64>) -> Outcome {
        let posts = within("posts", posts, POSTS)?.unwrap_or(1);
        let outcomes: Vec<_> =
            self.party(who)?.into_iter().map(|id| self.recover(id, posts)).collect();
        outcomes.into_iter().reduce(Result::or).unwrap_or(Ok(()))
    }

    pub fn quiet_post(&mut self, id: CharacterId, points: i32) -> Outcome {
        self.seat().require_gm()?;
        self.campaign
            .character(id)
            .filter(|one| one.sheet.vitals().force.now == points)
            .ok_or(Refusal::Stale)?;
        self.recover(id, 1)
    }

    fn recover(&mut self, id: CharacterId, posts: i32) -> Outcome {
        let one = self.character(id);
        self.require_up(id)?;
        if self.campaign.is_fighting(one) {
            return Err(SimpleRefusal::InFight(one.name.clone()).into());
        } else if one.sheet.vitals().force.is_full() {
            return Err(SimpleRefusal::Rested(one.name.clone()).into());
        }
        let gained = self.vitals_mut(id).force.gain(posts);
        let recovered = SimpleEvent::Recovered {
            hero: id,
            who: self.name(id),
            gained,
            force: self.vitals(id).force,
        };
        self.tell_to(self.readers(id), Event::Simple(recovered));
        Ok(())
    }

    pub fn meal(&mut self, who: Option<&str>) -> Outcome {
        for id in self.party(who)? {
            self.require_up(id)?;
            let vitals = self.vitals_mut(id);
            let event =
                match vitals.kit.items().iter().find(|item| item.purpose == Purpose::Meal).cloned()
                {
                    Some(meal) => {
                        vitals.kit.remove(&meal.name, 1);
                        SimpleEvent::Ate { who: self.name(id), left: meal.count - 1 }
                    }
                    None => {
                        vitals.health.lose(HUNGER);
                        SimpleEvent::Starved(self.standing(id))
                    }
                };
            self.tell_simple(&[id], event);
        }
        Ok(())
    }

    pub fn promote(&mut self, who: &str) -> Outcome {
        for id in self.party(Some(who))? {
            self.require_up(id)?;
            let name = self.name(id);
            let sheet = self.character_mut(id).sheet.coldlancer_mut();
            sheet.set_rank(
                sheet.rank.and_then(Rank::next).ok_or(SimpleRefusal::NoHigherRank(name))?,
            );
            self.keep_up_with_sheet(id);
            let promoted = SimpleEvent::Promoted(self.campaign.characters[&id].clone());
            self.tell_to(self.readers(id), Event::Simple(promoted));
        }
        Ok(())
    }

    /// Those whom a GM names, or else every hero.
    fn party(&self, who: Option<&str>) -> Result<Vec<CharacterId>, Refusal> {
        self.seat().require_gm()?;
        let party = match who {
            Some(text) => self.seat().named(text, Members::All)?,
            None => self.campaign.heroes().collect(),
        };
        if party.is_empty() { Err(SimpleRefusal::NoHeroes.into()) } else { Ok(ids(party)) }
    }
}
