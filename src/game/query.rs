//! Looking without touching: sheets, lists, settings and the state of a fight.

use itertools::{Either, Itertools};

use super::{
    AttackOrder, Check, Declared, Inquiry, Refusal, Seat, Waiting,
    d6::{
        fight::{bearings, inquiry, intended},
        lookup::Found,
        odds::Forecast,
        ships::{Bearing, ShipRefusal},
    },
    inbox::inbox,
    seat::Members,
    simple::{Chances, Guide},
    state::*,
};
use crate::{catalog::simple::Label, rules::System};

#[derive(Clone, Debug)]
pub enum Query {
    Sheet {
        who: Option<String>,
    },
    ShipSheet {
        ship: Option<String>,
    },
    Orders {
        actor: Option<String>,
    },
    Gms,
    Settings,
    /// What `/campaign delete` would take.
    Deletion,
    Status,
    Inbox,
    Ledger,
    /// The step of creation that a character is at.
    Guide {
        who: Option<String>,
    },
    Export {
        who: Option<String>,
    },
    Packs,
    Lookup(String),
    RollOdds(Check),
    AttackOdds(Box<Supposed>),
    Auto {
        from: Option<(FightId, u32)>,
    },
    Listing(Listing),
}

#[derive(Clone, Debug, Default)]
pub struct Supposed {
    pub order: AttackOrder,
    /// Codes to take for the target's.
    pub reaction: Option<String>,
    pub resist: Option<String>,
}

/// Something that may run to several pages, in a form that a button can carry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listing {
    Sheet(CharacterId),
    Players,
    Npcs,
    Ship(ShipId),
    Ships,
    Fight(FightId),
}

pub enum Sight<'a> {
    Sheet(&'a Character, StandingOrders),
    Orders(Vec<(&'a Character, StandingOrders)>),
    Found(Found),
    Entries(Vec<Label>),
    Guide(Guide),
    Chances(Box<Chances>),
    Forecast(Box<Forecast>),
    Export(&'a Character),
    Packs(&'a [PackFile]),
    Settings(&'a Settings),
    Gms(&'a Settings),
    Deletion,
    Players(Vec<&'a Character>),
    Ledger(Vec<&'a Character>),
    Npcs(Vec<&'a Character>),
    Ship(Crewed<'a>),
    Ships(Vec<Crewed<'a>>),
    Fight(Board<'a>),
    Inbox(Vec<Waiting<'a>>),
    Auto { fight: &'a Fight, plans: Vec<Declared>, awaits_npcs: bool },
}

/// A ship, with those aboard whom the reader may know of.
pub struct Crewed<'a> {
    pub ship: &'a Ship,
    pub crew: Vec<&'a Character>,
    pub held_by: Option<&'a Ship>,
}

impl<'a> Crewed<'a> {
    fn new(campaign: &'a Campaign, ship: &'a Ship, for_gm: bool) -> Self {
        let crew = campaign.aboard(ship.id).filter(|one| for_gm || !one.hidden);
        Self {
            ship,
            crew: crew.sorted_by_key(|one| one.station()).collect(),
            held_by: campaign.holder_of(ship),
        }
    }
}

/// What a tracker shows.
pub struct Board<'a> {
    pub settings: &'a Settings,
    /// Whether it is for a GM's eyes.
    pub for_gm: bool,
    pub fight: &'a Fight,
    /// Those who are on none of the ships.
    pub combatants: Vec<&'a Character>,
    pub ships: Vec<Crewed<'a>>,
    pub bearings: Vec<Bearing>,
    pub inquiries: Vec<Inquiry>,
    /// Hidden NPCs too, who must never be named to players.
    pub undeclared: Vec<&'a Character>,
    pub deadline: Option<Time>,
}

impl<'a> Board<'a> {
    pub fn new(campaign: &'a Campaign, fight: &'a Fight, for_gm: bool) -> Self {
        let is_seen = |id| campaign.character(id).is_some_and(|one| for_gm || !one.hidden);
        let inquiries = fight.sequences.iter().filter_map(|sequence| {
            let question = sequence.question.as_ref()?;
            question
                .asks
                .iter()
                .all(|ask| is_seen(ask.who))
                .then(|| inquiry(campaign, sequence, question))
        });
        let combatants = campaign.combatants(fight.id).filter(|one| for_gm || !one.hidden);
        let combatants = combatants.filter(|one| campaign.ship_flown_by(one).is_none()).collect();
        let ships =
            campaign.ships_in(fight.id).map(|ship| Crewed::new(campaign, ship, for_gm)).collect();
        let (undeclared, deadline) =
            (campaign.undeclared(fight).collect(), campaign.deadline(fight.id));
        Self {
            settings: &campaign.settings,
            for_gm,
            fight,
            combatants,
            ships,
            bearings: bearings(campaign, fight),
            inquiries: inquiries.collect(),
            undeclared,
            deadline,
        }
    }
}

impl<'a> Seat<'a> {
    pub fn look(self, guild: &'a Guild, query: &Query) -> Result<Sight<'a>, Refusal> {
        let orders = |one: &'a Character| (one, one.standing_orders(self.campaign.settings.pace));
        let is_d6 = self.campaign.system() == System::D6;
        match query {
            Query::ShipSheet { .. } | Query::Listing(Listing::Ships) | Query::Ledger if !is_d6 => {
                Err(self.no_such_command())
            }
            Query::Guide { .. } if is_d6 => Err(self.no_such_command()),
            Query::Guide { who } => self.guide(who.as_deref()).map(Sight::Guide),
            Query::Lookup(name) if !is_d6 => self.look_up_entry(name).map(Sight::Entries),
            Query::RollOdds(check) if !is_d6 => {
                self.chances_of_roll(check).map(Box::new).map(Sight::Chances)
            }
            Query::AttackOdds(supposed) if !is_d6 => {
                self.chances_of_attack(supposed).map(Box::new).map(Sight::Chances)
            }
            Query::Sheet { who: None } => self.sheet(self.active()?),
            Query::Sheet { who: Some(who) } => match self.characters_or_ships(who)? {
                Either::Left(_) => self.sheet(self.one(who)?),
                Either::Right(_) => self.ship_sheet(self.one_ship(who)?),
            },
            Query::ShipSheet { ship: None } => self.ship_sheet(self.own_ship()?),
            Query::ShipSheet { ship: Some(ship) } => self.ship_sheet(self.one_ship(ship)?),
            Query::Listing(Listing::Ship(id)) => self.ship_sheet(
                self.visible_ships().find(|ship| ship.id == *id).ok_or(Refusal::Stale)?,
            ),
            Query::Listing(Listing::Ships) => {
                let ships = self.campaign.fleet().filter(|ship| self.may_read(ship));
                Ok(Sight::Ships(
                    ships.map(|ship| Crewed::new(self.campaign, ship, self.is_gm())).collect(),
                ))
            }
            Query::Orders { actor } => {
                let who = self.controlled_or_crew(actor.as_deref(), Members::All)?;
                Ok(Sight::Orders(who.into_iter().map(orders).collect()))
            }
            Query::Settings => self.require_gm().map(|()| Sight::Settings(&self.campaign.settings)),
            Query::Export { who } => {
                let one = who.as_deref().map_or_else(|| self.active(), |who| self.one(who))?;
                self.sheet(one).map(|_| Sight::Export(one))
            }
            Query::Packs => self.require_gm().map(|()| Sight::Packs(self.campaign.packs.files())),
            Query::Lookup(name) => self.look_up(name).map(Sight::Found),
            Query::RollOdds(check) => self.odds_of_roll(check).map(Box::new).map(Sight::Forecast),
            Query::AttackOdds(supposed) => {
                self.odds_of_attack(supposed).map(Box::new).map(Sight::Forecast)
            }
            Query::Deletion => self.require_gm().map(|()| Sight::Deletion),
            Query::Gms => Ok(Sight::Gms(&self.campaign.settings)),
            Query::Ledger => Ok(Sight::Ledger(
                self.campaign
                    .cast()
                    .filter(|one| one.is_player() && !one.sheet.d6().spirit.ledger.is_empty())
                    .collect(),
            )),
            Query::Inbox => Ok(Sight::Inbox(inbox(guild, self.caller))),
            Query::Auto { from } => {
                let fight = self.require_gm().and(self.fight_at(*from))?;
                let plans = if fight.is_playing() {
                    return Err(Refusal::RoundInPlay);
                } else if is_d6 {
                    self.campaign
                        .auto(fight)
                        .iter()
                        .filter_map(|one| intended(self.campaign, one, true))
                        .collect()
                } else {
                    self.auto_turns(fight)
                        .iter()
                        .map(|(id, turn)| self.campaign.declared_turn(*id, turn))
                        .collect()
                };
                let awaits_npcs = self.campaign.undeclared(fight).any(|one| !one.is_player());
                Ok(Sight::Auto { fight, plans, awaits_npcs })
            }
            Query::Status => Ok(self.board(self.fight()?)),
            Query::Listing(Listing::Sheet(id)) => {
                self.sheet(self.visible().find(|one| one.id == *id).ok_or(Refusal::Stale)?)
            }
            Query::Listing(Listing::Players) => {
                let all = self.campaign.characters.values().map(AsRef::as_ref);
                Ok(Sight::Players(all.filter(|one| one.is_player()).collect()))
            }
            Query::Listing(Listing::Npcs) => {
                self.require_gm()?;
                Ok(Sight::Npcs(self.campaign.cast().filter(|one| !one.is_player()).collect()))
            }
            Query::Listing(Listing::Fight(id)) => {
                Ok(self.board(self.campaign.fights.get(id).ok_or(Refusal::Stale)?))
            }
        }
    }

    fn sheet(self, character: &'a Character) -> Result<Sight<'a>, Refusal> {
        if !character.is_player() && !self.is_gm() {
            return Err(Refusal::SecretSheet(character.name.clone()));
        }
        Ok(Sight::Sheet(character, character.standing_orders(self.campaign.settings.pace)))
    }

    pub fn may_read(self, ship: &Ship) -> bool {
        self.is_gm() || self.campaign.is_players_ship(ship) && self.is_ship_known_to_players(ship)
    }

    fn ship_sheet(self, ship: &'a Ship) -> Result<Sight<'a>, Refusal> {
        if !self.may_read(ship) {
            return Err(ShipRefusal::Secret(ship.name.clone()).into());
        }
        Ok(Sight::Ship(Crewed::new(self.campaign, ship, self.is_gm())))
    }

    fn board(self, fight: &'a Fight) -> Sight<'a> {
        Sight::Fight(Board::new(self.campaign, fight, self.is_gm()))
    }
}
