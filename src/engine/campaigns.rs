//! A campaign's name, who runs it, and by which rules.

use super::action::SettingsChange;
use super::limits::{DAYS, MOST_GMS, within};
use super::state::Gm;
use super::{Event, Game, Outcome, Refusal, Tx, reading};

/// Whether another of the server's campaigns has a name.
pub type IsTaken<'a> = &'a dyn Fn(&str) -> bool;

pub fn found<G: Game>(tx: &mut Tx<G>, name: &str, is_taken: IsTaken) -> Outcome {
    name_campaign(tx, name, is_taken)?;
    if !tx.caller.manages_server {
        let founder = Gm::User(tx.caller.user);
        tx.settings_mut().gms.insert(founder);
    }
    Ok(())
}

fn name_campaign<G: Game>(tx: &mut Tx<G>, name: &str, is_taken: IsTaken) -> Outcome {
    let name = reading::name(name)?;
    if is_taken(&name) {
        return Err(Refusal::NameTaken(name));
    }
    tx.settings_mut().name = name;
    Ok(())
}

pub fn name_gms<G: Game>(tx: &mut Tx<G>, named: &[Gm], remove: bool) -> Outcome {
    tx.caller.may_arrange(&tx.campaign.settings.gms)?;
    let gms = &mut tx.settings_mut().gms;
    if remove {
        gms.retain(|gm| !named.contains(gm));
    } else {
        gms.extend(named);
    }
    MOST_GMS.check(gms.len())?;
    let gms = gms.iter().copied().collect();
    tx.tell(Event::GmsNamed(gms));
    Ok(())
}

/// Gives how many days have passed, and the day that it now is.
pub fn turn_calendar<G: Game>(tx: &mut Tx<G>, days: Option<i64>) -> Result<(u32, u32), Refusal> {
    tx.view().require_gm()?;
    let days = within("days", days, DAYS)?.unwrap_or(1);
    let day = tx.campaign.settings.day.saturating_add(days);
    tx.settings_mut().day = day;
    Ok((days, day))
}

pub fn configure<G: Game>(tx: &mut Tx<G>, change: &SettingsChange, is_taken: IsTaken) -> Outcome {
    tx.view().require_gm()?;
    change.options.require_known(tx.view())?;
    if let Some(name) = &change.name {
        name_campaign(tx, name, is_taken)?;
    }
    let settings = tx.settings_mut();
    settings.pace = change.pace.unwrap_or(settings.pace);
    settings.npc_dice = change.npc_dice.unwrap_or(settings.npc_dice);
    settings.deadline =
        change.deadline.as_deref().map_or(Ok(settings.deadline), reading::deadline)?;
    G::configure(&mut settings.rules, &change.options)?;
    tx.tell(Event::Configured(tx.campaign.settings.clone()));
    Ok(())
}
