//! `/roll` and `/opposed`.

use super::{Cast, SimpleEvent, SimpleRefusal};
use crate::{
    catalog::names::{self, Word},
    game::{
        Audience, Check, Event, Opposed, Refusal, Seat, coldlancer,
        limits::{DIFFICULTIES, within},
        reading,
        seat::{Members, ids},
        state::*,
        table::{Outcome, Table},
    },
    rules::{
        Sheet, System,
        d20::{self, Skill, Task},
        dice::{Difficulty, Expression, Formula, Handful},
    },
};

/// Each is met by the other, unless the command says otherwise.
const OPPOSITES: [Skill; 2] = [Skill::Stealth, Skill::Awareness];

/// A whole number such as `+2`.
pub fn number(option: &'static str, text: Option<&str>) -> Result<i16, Refusal> {
    let Some(text) = text else { return Ok(0) };
    let fixed = text.parse::<Handful>().ok().filter(|amount| amount.dice.is_empty());
    let number = fixed.and_then(|amount| amount.bonus.try_into().ok());
    number.ok_or_else(|| SimpleRefusal::BadNumber(option, text.to_owned()).into())
}

/// Everything that a sheet can roll by name.
pub fn formulas(sheet: &Sheet) -> Vec<Formula> {
    match sheet {
        Sheet::D20(sheet) => d20::Check::all().map(|(_, check)| sheet.check(check)).collect(),
        _ => coldlancer::formulas(sheet.coldlancer()),
    }
}

/// Dice that come from a sheet have a name.
pub fn formula(
    text: &str,
    modifier: Option<&str>,
    roller: Option<&Character>,
) -> Result<Formula, Refusal> {
    let formula = match text.parse()? {
        Expression::Named { name, bonus } => {
            let all = formulas(&roller.ok_or(Refusal::NoCharacter)?.sheet);
            let (_, formula) =
                names::one_of("roll", &name, all.iter().map(|one| (one.name.as_str(), one)))?;
            let bonus = if bonus.dice == 0 {
                bonus.pips
            } else {
                number("modifier", Some(&bonus.to_string()))?.into()
            };
            formula.clone().plus(bonus, "modifier")
        }
        _ => Formula::new("", text.parse()?),
    };
    Ok(formula.plus(number("modifier", modifier)?.into(), "modifier"))
}

impl Seat<'_> {
    /// A number, which may have `DC` before it, or in the d20 game a word for one.
    pub fn class(self, text: Option<&str>) -> Result<Option<Difficulty>, Refusal> {
        let Some(text) = text.map(|text| text.trim().to_lowercase()) else { return Ok(None) };
        let (text, is_d20) = (text.trim_start_matches("dc"), self.campaign.system() == System::D20);
        if is_d20 && text.starts_with(char::is_alphabetic) {
            let (name, task) = names::one_of("difficulty", text, Task::words())?;
            return Ok(Some(Difficulty::new(task as i32, name)));
        }
        let class =
            within("difficulty", Some(number("difficulty", Some(text))?.into()), DIFFICULTIES)?;
        Ok(class.map(|class| Difficulty::new(class, "")))
    }
}

impl Table<'_> {
    pub fn cast(&mut self, id: CharacterId, formula: Formula) -> Cast {
        let who = self.name(id);
        Cast { thrown: formula.throw(&who, &mut self.dice), who, veiled: self.is_veiled(id) }
    }

    pub(super) fn simple_check(&mut self, check: &Check) -> Outcome {
        self.seat().lacks(&[("actions", check.actions.is_some()), ("rushed", check.rushed)])?;
        let (class, note) = (
            self.seat().class(check.difficulty.as_deref())?,
            reading::note(check.note.as_deref())?,
        );
        let rollers = match self.seat().controlled(check.actor.as_deref(), Members::Able) {
            Err(Refusal::NoCharacter) => vec![None],
            rollers => ids(rollers?).into_iter().map(Some).collect(),
        };
        for roller in rollers {
            let formula = formula(
                &check.dice,
                check.modifier.as_deref(),
                roller.map(|id| self.character(id)),
            )?;
            let event = match roller {
                Some(id) => {
                    self.require_up(id).or_else(|down| {
                        if formula.name.is_empty() || self.seat().is_gm() {
                            Ok(())
                        } else {
                            Err(down)
                        }
                    })?;
                    self.checked(id, formula, class.clone(), note.clone())
                }
                None => {
                    let who = self.caller.name.clone();
                    let cast =
                        Cast { thrown: formula.throw(&who, &mut self.dice), who, veiled: false };
                    SimpleEvent::Checked { cast, class: class.clone(), note: note.clone() }
                }
            };
            let open = self.witnesses_of(roller);
            self.tell_to(
                if check.secret && open != Audience::Gms { Audience::Caller } else { open },
                Event::Simple(event),
            );
        }
        Ok(())
    }

    pub(super) fn checked(
        &mut self,
        id: CharacterId,
        formula: Formula,
        class: Option<Difficulty>,
        note: Option<String>,
    ) -> SimpleEvent {
        let may_be_automatic = self.campaign.system() == System::D20 && !formula.name.is_empty();
        match class {
            Some(class) if may_be_automatic && d20::is_automatic(&formula, &class) => {
                let formula = Some(formula).filter(|_| !self.is_veiled(id));
                SimpleEvent::Automatic { who: self.name(id), formula, class, note }
            }
            class => SimpleEvent::Checked { cast: self.cast(id, formula), class, note },
        }
    }

    /// A player wins a tie with an NPC.
    pub(super) fn simple_contest(&mut self, opposed: &Opposed) -> Outcome {
        let seat = self.seat();
        seat.lacks(&[
            ("difficulty", opposed.difficulty.is_some()),
            ("cheat", opposed.cheat.is_some()),
        ])?;
        let (first, second) =
            (seat.one_controlled(opposed.actor.as_deref())?, seat.one(&opposed.against)?);
        if first.id == second.id {
            return Err(Refusal::OwnOpponent(first.name.clone()));
        } else if !seat.is_gm() {
            self.require_up(first.id)?;
        }
        let own = formula(&opposed.skill, opposed.modifier.as_deref(), Some(first))?;
        let opposite = OPPOSITES.iter().position(|&skill| names::same(skill.into(), &own.name));
        let usual = match opposite {
            Some(at) => OPPOSITES[1 - at].into(),
            None if own.name.is_empty() => opposed.skill.as_str(),
            None => own.name.as_str(),
        };
        let theirs = formula(
            opposed.their_skill.as_deref().unwrap_or(usual),
            opposed.their_modifier.as_deref(),
            Some(second),
        )?;

        let (parties, are_players) =
            ([first.id, second.id], [first.is_player(), second.is_player()]);
        let casts = [self.cast(parties[0], own), self.cast(parties[1], theirs)];
        let [one, other] = [0, 1].map(|side| (casts[side].thrown.total(), are_players[side]));
        let winner = (one != other).then_some(usize::from(other > one));
        self.tell_simple(&parties, SimpleEvent::Contested { casts, winner });
        Ok(())
    }
}
