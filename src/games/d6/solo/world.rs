//! The private campaign in which an adventure is played, by the same actions as any other.

use std::sync::Arc;

use super::Host;
use crate::engine::action::{Caller, NewNpc, Request, SharedAction};
use crate::engine::history::Memory;
use crate::engine::state::{Document, PLAYERS, Stamped};
use crate::engine::{Outcome, Refusal};
use crate::games::any_campaign;
use crate::games::d6::ships::ShipEvent;
use crate::games::d6::state::{Extra, ForceOrder, Orders, ReactOrder, Rules};
use crate::games::d6::{Campaign, Character, D6Event, Event, Settings, Ship, View};
use crate::games::request::Action;
use crate::ids::{CampaignId, ChannelId, CharacterId, Time, UserId};
use crate::rules::d6::{Range, Sheet};
use crate::rules::dice::Dice;
use crate::text::names::fold;

const HERO: CharacterId = CharacterId(0);
pub const STAGE: ChannelId = ChannelId(1);

pub struct World<'d> {
    campaign: Campaign,
    user: UserId,
    dice: &'d mut dyn Dice,
    /// What the reader is told of.
    pub events: Vec<Event>,
}

type Shown = (Arc<Character>, Vec<Arc<Character>>, Vec<(Arc<Ship>, Option<Range>)>);

impl<'d> World<'d> {
    pub(super) fn open(
        user: UserId,
        solo: &super::Place,
        host: &Host,
        dice: &'d mut dyn Dice,
    ) -> Self {
        let rules = Rules { wild_die: host.wild_die, ..Rules::default() };
        let mut campaign = Campaign {
            settings: Arc::new(Settings { rules, ..Settings::default() }),
            packs: host.packs.clone(),
            last_entry: solo.last_entry,
            ..Campaign::new(CampaignId(1))
        };
        solo.world
            .iter()
            .cloned()
            .for_each(|document| campaign.put(Stamped { document, stamp: solo.last_entry }));
        Self { campaign, user, dice, events: Vec::new() }
    }

    pub(super) fn close(self, solo: &mut super::Place) -> Vec<Event> {
        let Campaign { characters, ships, fights, last_entry, .. } = self.campaign;
        let world = itertools::chain!(
            characters.into_values().map(Document::Character),
            ships.into_values().map(Document::Ship),
            fights.into_values().map(Document::Fight),
        );
        (solo.world, solo.last_entry) = (world.collect(), last_entry);
        self.events
    }

    /// The hero is never asked anything: the buttons decide.
    pub fn add_hero(&mut self, name: String, sheet: Sheet) {
        let orders = Orders {
            react: Some(ReactOrder::Never),
            force: Some(ForceOrder::Never),
            ..Orders::default()
        };
        let hero = Character::new(HERO, name, "Hero", STAGE, sheet);
        let hero = Character {
            owner: Some(self.user),
            active: true,
            side: PLAYERS.to_owned(),
            extra: Extra { orders, ..Extra::default() },
            ..hero
        };
        self.campaign.put(Stamped {
            document: Document::Character(Arc::new(hero)),
            stamp: self.campaign.last_entry,
        });
    }

    pub fn campaign(&self) -> &Campaign {
        &self.campaign
    }

    pub fn hero(&self) -> &Character {
        &self.campaign.characters[&HERO]
    }

    pub fn play(&mut self, action: impl Into<Action>) -> Outcome {
        let events = self.arrange(action)?;
        self.events.extend(events.into_iter().filter(is_story));
        Ok(())
    }

    /// Plays an action of which the reader need not hear.
    pub fn arrange(&mut self, action: impl Into<Action>) -> Result<Vec<Event>, Refusal> {
        let mut request = Request::of_the_clock(self.campaign.id, STAGE, Time(0));
        request.caller = Caller { user: self.user, manages_server: true, ..request.caller };
        let (view, memory) =
            (View::new(&self.campaign, &request), Memory { change: None, refused: None });
        let played =
            any_campaign::play(view, request.now, &action.into(), &memory, &|_| false, self.dice)?;
        self.campaign = played.campaign;
        Ok(played.announcements.into_iter().map(|announcement| announcement.event).collect())
    }

    /// Gives the name that they answer to.
    pub fn add_npcs(&mut self, new: NewNpc) -> Result<String, Refusal> {
        let name = self.name_for(new.name.as_ref().unwrap_or(&new.kind));
        self.arrange(SharedAction::AddNpc(NewNpc { name: Some(name.clone()), ..new }))?;
        Ok(name)
    }

    /// A hero may be called anything, even Thug.
    pub fn name_for(&self, kind: &str) -> String {
        let is_heros = fold(&self.hero().name).starts_with(&fold(kind));
        if is_heros { "Stranger".to_owned() } else { kind.to_owned() }
    }

    /// Only the hero goes on to the next section.
    pub fn clear_stage(&mut self) {
        let Campaign { characters, ships, fights, .. } = &mut self.campaign;
        characters.retain(|id, _| *id == HERO);
        ships.clear();
        for hero in characters.values_mut().filter(|_| !fights.is_empty()).map(Arc::make_mut) {
            hero.leave_fight();
            hero.post = None;
        }
        fights.clear();
    }

    pub fn shown(&self) -> Shown {
        let Campaign { characters, ships, .. } = &self.campaign;
        let foes = characters
            .values()
            .filter(|one| one.id != HERO && one.fight.is_some() && one.post.is_none());
        let range = |ship: &Ship| {
            self.campaign
                .fight_in(STAGE)?
                .encounter
                .range_between(self.hero().post.as_ref()?.ship, ship.id)
        };
        (
            characters[&HERO].clone(),
            foes.cloned().collect(),
            ships.values().map(|ship| (ship.clone(), range(ship))).collect(),
        )
    }
}

/// The rest would tell the reader to use commands that belong to a real table.
fn is_story(event: &Event) -> bool {
    !matches!(
        event,
        Event::Called { .. }
            | Event::RoundBegan(_)
            | Event::FightOpened { .. }
            | Event::Game(
                D6Event::Asked(_)
                    | D6Event::Ship(
                        ShipEvent::Decided
                            | ShipEvent::DeathsPending { .. }
                            | ShipEvent::Ranges { .. }
                    )
            )
    )
}
