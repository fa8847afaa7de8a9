//! The components of Corellian Smuggler: damaging them, and paying to have them mended.

use itertools::Itertools;
use strum::IntoEnumIterator;

use super::{ComponentOrder, Peril, ShipEvent, ShipRefusal};
use crate::{
    game::{
        Refusal, reading,
        seat::{Members, ids},
        state::*,
        table::{Outcome, Table},
    },
    rules::{
        d6::{
            Injury, WoundLevel,
            ship::{Component, Grade, Site},
        },
        dice::{Difficulty, Pool},
    },
};

impl Table<'_> {
    pub fn damage_named_component(&mut self, ship: &str, component: Option<&str>) -> Outcome {
        self.seat().require_gm()?;
        let ship = self.seat().one_ship(ship)?.id;
        match component {
            Some(text) => self.damage_component(ship, reading::word("component", text)?),
            None => self.damage_random_component(ship),
        }
        Ok(())
    }

    pub(super) fn damage_random_component(&mut self, ship: ShipId) {
        let fitted = Component::iter().filter(|&one| self.craft(ship).has_component(one)).collect();
        if let Some(component) = self.draw(ship, "component", fitted) {
            self.damage_component(ship, component);
        }
    }

    fn damage_component(&mut self, ship: ShipId, component: Component) {
        let grade = self.craft_mut(ship).damage_component(component);
        if component == Component::WeaponTurrets && self.craft(ship).state.turret.is_none() {
            let guns = self.craft(ship).guns.iter().map(|gun| gun.name.clone()).collect();
            self.craft_mut(ship).state.turret = self.draw(ship, "weapon", guns);
        }
        let turret =
            self.craft(ship).state.turret.clone().filter(|_| component == Component::WeaponTurrets);
        let is_inside = |&id: &CharacterId| {
            self.character(id).post.as_ref().is_some_and(|post| match (component, post.station) {
                (Component::Cockpit, Station::Pilot | Station::Copilot) => true,
                (Component::Bunks, Station::Passenger) => true,
                (Component::WeaponTurrets, Station::Gunner) => {
                    turret.is_some() && (post.gun.is_none() || post.gun == turret)
                }
                _ => false,
            })
        };
        let inside = self.living_aboard(ship).into_iter().filter(is_inside).collect_vec();
        self.tell_ship(ShipEvent::ComponentDamaged {
            ship: self.ship_name(ship),
            component,
            grade,
            turret,
        });

        if grade == Grade::ReallyDamaged {
            self.doom(ship, &inside, Peril::Component(component));
        } else {
            for &id in &inside {
                let Character { sheet, role, .. } = self.character_mut(id);
                sheet.d6_mut().suffer(Injury::Wound(WoundLevel::Wounded), *role);
                self.recover_outside_fight(id);
            }
            self.tell_of_conditions(&inside);
        }
        if let Some(other) =
            component.fatal_with().filter(|&other| self.craft(ship).grade(other).is_some())
        {
            self.doom(ship, &self.living_aboard(ship), Peril::FatalPair([component, other]));
        }
    }

    /// The credits are spent even if the roll fails.
    pub fn repair_component(&mut self, order: &ComponentOrder) -> Outcome {
        let component: Component = reading::word("component", &order.component)?;
        let site = order
            .place
            .as_deref()
            .map_or(Ok(Site::Settled), |text| reading::word("place", text))?;
        let ship = self.seat().one_ship(&order.ship)?;
        let payer = self.seat().one_controlled(order.actor.as_deref())?;
        self.may_work_on(ship, payer)?;
        if ship.craft.grade(component).is_none() {
            return Err(ShipRefusal::ComponentWorks { ship: ship.name.clone(), component }.into());
        }
        let (ship, payer, tariff) = (ship.id, payer.id, component.tariff());
        let (cost, pool) = if order.hire {
            self.book_spaceport(ship, site, order)?;
            (tariff.hired, None)
        } else {
            let pool = self.book_workers(ship, payer, site, order)?;
            (tariff.parts * (1 + i64::from(order.extra)), Some(pool))
        };
        let (who, credits) = (self.name(payer), self.sheet(payer).credits);
        if credits < cost {
            return Err(ShipRefusal::CannotPay { who, cost, credits }.into());
        }
        self.sheet_mut(payer).credits -= cost;

        let rolled =
            pool.map(|pool| (self.roll_ship_plainly(ship, pool), Difficulty::new(tariff.roll, "")));
        if rolled.as_ref().is_none_or(|(rolled, _)| rolled.roll.reaches(tariff.roll)) {
            self.craft_mut(ship).mend_component(component);
        }
        self.tell_ship(ShipEvent::ComponentMended {
            ship: self.ship_name(ship),
            component,
            grade: self.craft(ship).grade(component),
            rolled,
            payer: who,
            cost,
            left: self.character(payer).is_player().then_some(credits - cost),
        });
        Ok(())
    }

    fn book_spaceport(&mut self, ship: ShipId, site: Site, order: &ComponentOrder) -> Outcome {
        let unwanted = [("extra", order.extra), ("helpers", order.helpers.is_some())];
        if let Some((option, _)) = unwanted.into_iter().find(|(_, given)| *given) {
            return Err(Refusal::Inapplicable { option, to: "a hired repair".to_owned() });
        }
        let capacity = site.capacity().ok_or(ShipRefusal::NoSpaceport(site))?;
        let day = self.campaign.settings.day;
        let today = self.craft_mut(ship).workshop_on(day);
        today.hired += 1;
        if today.hired > capacity { Err(ShipRefusal::PortBusy(site).into()) } else { Ok(()) }
    }

    /// Each has one try a day. Helpers from the crew add their skill to the one roll.
    fn book_workers(
        &mut self,
        ship: ShipId,
        leader: CharacterId,
        site: Site,
        order: &ComponentOrder,
    ) -> Result<Pool, Refusal> {
        let helpers = order
            .helpers
            .as_deref()
            .map_or(Ok(Vec::new()), |text| self.seat().named(text, Members::Able))?;
        let is_ordered =
            |one: &Character| one.is_aboard(ship) && self.seat().commands(self.ship(ship));
        helpers
            .iter()
            .filter(|one| !is_ordered(one))
            .try_for_each(|one| self.seat().require_control(one))?;
        let mut skills = Vec::new();
        for id in [leader].into_iter().chain(ids(helpers)).unique() {
            self.require_able(id)?;
            skills.extend(self.sheet(id).code(&self.craft(ship).drive.repair_skill()));
            let (name, day) = (self.name(id), self.campaign.settings.day);
            let workers = &mut self.craft_mut(ship).workshop_on(day).workers;
            if workers.contains(&name) {
                return Err(ShipRefusal::HasWorked(name).into());
            }
            workers.push(name);
        }
        Ok(self.craft(ship).self_repair_pool(&skills, site, order.extra))
    }
}
