//! One action in play: a scratch copy of the campaign, the dice, and what there is to tell.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::{Audience, Caller, Event, Offer, Refusal, Seat, Told, Unimprovable, state::*};
use crate::rules::{
    d6::{Sheet, ship::Craft},
    dice::{Dice, Record, Recorded},
    simple::Vitals,
};

pub type Outcome = Result<(), Refusal>;

pub struct Table<'a> {
    pub campaign: Campaign,
    pub caller: Caller,
    /// Where the action was asked for.
    pub channel: ChannelId,
    /// The channel that holds it, if it is a thread.
    pub parent: Option<ChannelId>,
    /// Where events are told, which is a fight's own channel while its steps run.
    pub stage: ChannelId,
    pub now: Time,
    pub entry: EntryId,
    /// The entry that first played this action, which is earlier if this is a replay.
    pub origin: EntryId,
    pub dice: Recorded<'a>,
    pub told: Vec<Told>,
    /// Everyone who was named in an event.
    pub involved: BTreeSet<CharacterId>,
    /// Those of them of whom only the GMs were told.
    pub withheld: BTreeSet<CharacterId>,
    /// One for each Skill Point already put on this action.
    pub boosts: Vec<Offer>,
    /// Those whose die has yet to be rolled in this playing.
    pub boosts_due: Vec<Offer>,
    pub offers: Vec<Offer>,
    pub unimprovable: BTreeMap<CharacterId, Unimprovable>,
    minted: u16,
}

impl<'a> Table<'a> {
    pub fn new(seat: Seat, now: Time, dice: &'a mut dyn Dice, earlier: Vec<Record>) -> Self {
        let entry = EntryId(seat.campaign.last_entry.0 + 1);
        Self {
            campaign: Campaign { last_entry: entry, ..seat.campaign.clone() },
            caller: seat.caller.clone(),
            channel: seat.channel,
            parent: seat.parent,
            stage: seat.channel,
            now,
            entry,
            origin: entry,
            dice: Recorded::new(dice, earlier),
            told: Vec::new(),
            involved: BTreeSet::new(),
            withheld: BTreeSet::new(),
            boosts: Vec::new(),
            boosts_due: Vec::new(),
            offers: Vec::new(),
            unimprovable: BTreeMap::new(),
            minted: 0,
        }
    }

    pub fn seat(&self) -> Seat<'_> {
        Seat {
            campaign: &self.campaign,
            caller: &self.caller,
            channel: self.channel,
            parent: self.parent,
        }
    }

    pub fn mint(&mut self) -> u64 {
        self.minted += 1;
        self.entry.mint(self.minted)
    }

    /// Only for an id that this action has just looked up.
    pub fn character(&self, id: CharacterId) -> &Character {
        &self.campaign.characters[&id]
    }

    pub fn character_mut(&mut self, id: CharacterId) -> &mut Character {
        Arc::make_mut(self.campaign.characters.get_mut(&id).expect("a character just looked up"))
    }

    pub fn sheet(&self, id: CharacterId) -> &Sheet {
        self.character(id).sheet.d6()
    }

    pub fn sheet_mut(&mut self, id: CharacterId) -> &mut Sheet {
        self.character_mut(id).sheet.d6_mut()
    }

    pub fn vitals(&self, id: CharacterId) -> &Vitals {
        self.character(id).sheet.vitals()
    }

    pub fn vitals_mut(&mut self, id: CharacterId) -> &mut Vitals {
        self.character_mut(id).sheet.vitals_mut()
    }

    /// Only for an id that this action has just looked up.
    pub fn ship(&self, id: ShipId) -> &Ship {
        &self.campaign.ships[&id]
    }

    pub fn ship_mut(&mut self, id: ShipId) -> &mut Ship {
        Arc::make_mut(self.campaign.ships.get_mut(&id).expect("a ship just looked up"))
    }

    pub fn craft(&self, id: ShipId) -> &Craft {
        &self.ship(id).craft
    }

    pub fn craft_mut(&mut self, id: ShipId) -> &mut Craft {
        &mut self.ship_mut(id).craft
    }

    pub fn ship_name(&self, id: ShipId) -> String {
        self.ship(id).name.clone()
    }

    pub fn ship_names(&self, ids: &[ShipId]) -> Vec<String> {
        ids.iter().map(|&id| self.ship_name(id)).collect()
    }

    pub fn fight(&self, id: FightId) -> &Fight {
        &self.campaign.fights[&id]
    }

    pub fn fight_mut(&mut self, id: FightId) -> &mut Fight {
        Arc::make_mut(self.campaign.fights.get_mut(&id).expect("a fight just looked up"))
    }

    pub fn settings_mut(&mut self) -> &mut Settings {
        Arc::make_mut(&mut self.campaign.settings)
    }

    pub fn orders(&self, id: CharacterId) -> StandingOrders {
        self.character(id).standing_orders(self.campaign.settings.pace)
    }

    pub fn is_veiled(&self, id: CharacterId) -> bool {
        self.campaign.settings.npc_dice == NpcDice::Hidden && !self.character(id).is_player()
    }

    /// A name for an event, which makes its bearer a party to this entry.
    pub fn name(&mut self, id: CharacterId) -> String {
        self.involved.insert(id);
        self.character(id).name.clone()
    }

    pub fn names(&mut self, ids: &[CharacterId]) -> Vec<String> {
        ids.iter().map(|&id| self.name(id)).collect()
    }

    pub fn tell(&mut self, event: Event) {
        self.tell_to(Audience::Channel(self.stage), event);
    }

    pub fn tell_to(&mut self, to: Audience, event: Event) {
        if matches!(to, Audience::Channel(channel) if channel.is_parking()) {
            return;
        }
        self.told.push(Told { event, to });
    }

    /// Who may hear of what happens to a character.
    pub fn witnesses(&self, id: CharacterId) -> Audience {
        self.witnesses_of([id])
    }

    pub fn witnesses_of(&self, ids: impl IntoIterator<Item = CharacterId>) -> Audience {
        let mut all = ids.into_iter().filter_map(|id| self.campaign.character(id));
        if all.any(|one| one.hidden) { Audience::Gms } else { Audience::Channel(self.stage) }
    }

    /// Who may hear of upkeep, which is no reason to bring out someone prepared elsewhere.
    pub fn acquainted(&self, id: CharacterId) -> Audience {
        if self.seat().is_known_to_players(self.character(id)) {
            Audience::Channel(self.stage)
        } else {
            Audience::Gms
        }
    }

    /// Who may hear the figures on a character's sheet.
    pub fn readers(&self, id: CharacterId) -> Audience {
        if self.character(id).is_player() { Audience::Channel(self.stage) } else { Audience::Gms }
    }

    /// Tells one event of those whom everyone may hear of, and one of the rest.
    pub fn tell_of(
        &mut self,
        ids: &[CharacterId],
        audience: fn(&Self, CharacterId) -> Audience,
        event: impl Fn(Vec<String>) -> Event,
    ) {
        for to in [Audience::Channel(self.stage), Audience::Gms] {
            let those: Vec<_> =
                ids.iter().copied().filter(|&id| audience(self, id) == to).collect();
            if !those.is_empty() {
                self.withheld.extend(those.iter().filter(|_| to == Audience::Gms));
                let names = self.names(&those);
                self.tell_to(to, event(names));
            }
        }
    }
}
