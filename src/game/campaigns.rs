//! Which campaign a channel plays, who runs it, and by which rules.

use std::sync::Arc;

use super::{
    Caller, Event, Refusal, Seat, SettingsChange,
    limits::{DAYS, MOST_CAMPAIGNS, MOST_GMS, RATES, within},
    reading,
    state::*,
    table::{Outcome, Table},
};
use crate::{catalog::names, rules::System};

/// Manage Server always suffices here, so that a server can never lock itself out.
fn may_arrange(caller: &Caller, campaign: &Campaign) -> bool {
    caller.manages_server || caller.is_gm_of(campaign)
}

pub fn require_arranger(seat: Seat) -> Outcome {
    if may_arrange(seat.caller, seat.campaign) { Ok(()) } else { Err(Refusal::GmOnly) }
}

/// The empty campaign that `/campaign new` will be the first entry of.
pub fn found(guild: &Guild, seat: Seat, system: System) -> Result<Campaign, Refusal> {
    require_arranger(seat)?;
    MOST_CAMPAIGNS.check(guild.campaigns.len() + 1)?;
    let unnamed = Settings { name: String::new(), system, ..Settings::default() };
    Ok(Campaign { settings: Arc::new(unnamed), ..Campaign::new(guild.next_campaign_id()) })
}

/// The campaigns that the caller may bind this channel to.
pub fn usable<'a>(guild: &'a Guild, seat: Seat<'a>) -> impl Iterator<Item = &'a Campaign> {
    let all = guild.campaigns.values().map(Arc::as_ref);
    all.filter(move |one| may_arrange(seat.caller, seat.campaign) && may_arrange(seat.caller, one))
}

pub fn find<'a>(guild: &'a Guild, seat: Seat, name: &str) -> Result<&'a Campaign, Refusal> {
    require_arranger(seat)?;
    let all = guild.campaigns.values().map(|one| (one.settings.name.as_str(), one));
    let (name, campaign) = names::find("campaign", name, all)?;
    if may_arrange(seat.caller, campaign) {
        Ok(campaign)
    } else {
        Err(Refusal::GmOfOtherOnly(name.to_owned()))
    }
}

impl Table<'_> {
    pub fn open_campaign(&mut self, guild: &Guild, name: &str) -> Outcome {
        self.found_campaign(guild, name).map(|()| self.tell_of_binding(true))
    }

    pub fn found_campaign(&mut self, guild: &Guild, name: &str) -> Outcome {
        self.name_campaign(guild, name)?;
        if !self.caller.manages_server {
            let founder = Gm::User(self.caller.user);
            self.settings_mut().gms.insert(founder);
        }
        Ok(())
    }

    pub fn tell_of_binding(&mut self, is_new: bool) {
        self.tell(Event::CampaignBound {
            name: self.campaign.settings.name.clone(),
            system: self.campaign.system(),
            is_new,
        });
    }

    fn name_campaign(&mut self, guild: &Guild, name: &str) -> Outcome {
        let name = reading::name(name)?;
        let mut others = guild.campaigns.values().filter(|other| other.id != self.campaign.id);
        if others.any(|other| names::same(&other.settings.name, &name)) {
            return Err(Refusal::NameTaken(name));
        }
        self.settings_mut().name = name;
        Ok(())
    }

    pub fn name_gms(&mut self, named: &[Gm], remove: bool) -> Outcome {
        require_arranger(self.seat())?;
        let gms = &mut self.settings_mut().gms;
        if remove {
            gms.retain(|gm| !named.contains(gm));
        } else {
            gms.extend(named);
        }
        MOST_GMS.check(gms.len())?;
        let gms = gms.iter().copied().collect();
        self.tell(Event::GmsNamed(gms));
        Ok(())
    }

    /// Gives how many days have passed, and the day that it now is.
    pub fn turn_calendar(&mut self, days: Option<i64>) -> Result<(u32, u32), Refusal> {
        self.seat().require_gm()?;
        let days = within("days", days, DAYS)?.unwrap_or(1);
        let day = self.campaign.settings.day.saturating_add(days);
        self.settings_mut().day = day;
        Ok((days, day))
    }

    pub fn configure(&mut self, guild: &Guild, change: &SettingsChange) -> Outcome {
        self.seat().require_gm()?;
        self.seat().only_in(
            System::D6,
            &[
                ("wild_die", change.wild_die.is_some()),
                ("ammunition", change.ammunition.is_some()),
                ("duels", change.duels.is_some()),
                ("components", change.components.is_some()),
                ("learned_powers", change.learned_powers.is_some()),
            ],
        )?;
        let rates =
            [("healing_rate", change.healing_rate), ("lightning_rate", change.lightning_rate)];
        self.seat()
            .only_in(System::Coldlancer, &rates.map(|(option, rate)| (option, rate.is_some())))?;
        let [healing_rate, lightning_rate] =
            rates.map(|(option, rate)| within(option, rate, RATES));
        if let Some(name) = &change.name {
            self.name_campaign(guild, name)?;
        }
        let settings = self.settings_mut();
        settings.pace = change.pace.unwrap_or(settings.pace);
        settings.wild_die = change.wild_die.unwrap_or(settings.wild_die);
        settings.npc_dice = change.npc_dice.unwrap_or(settings.npc_dice);
        settings.deadline =
            change.deadline.as_deref().map_or(Ok(settings.deadline), reading::deadline)?;
        settings.ammunition = change.ammunition.unwrap_or(settings.ammunition);
        settings.duels = change.duels.unwrap_or(settings.duels);
        settings.components = change.components.unwrap_or(settings.components);
        settings.learned_powers = change.learned_powers.unwrap_or(settings.learned_powers);
        settings.healing_rate = healing_rate?.unwrap_or(settings.healing_rate);
        settings.lightning_rate = lightning_rate?.unwrap_or(settings.lightning_rate);
        self.tell(Event::Configured(self.campaign.settings.clone()));
        Ok(())
    }
}
