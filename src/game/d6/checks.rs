//! `/roll`, which happens at once and uses no action. Also `/spendforce`.

use super::figures;
use crate::{
    game::{
        Audience, Check, Event, Refusal, Rolled, Spending,
        limits::{ACTIONS, within},
        reading,
        seat::{Members, ids},
        state::*,
        table::{Outcome, Table},
    },
    rules::{
        d6::Skill,
        dice::{Dice, DieCode, Difficulty, Expression, Handful, Pool, Roll},
    },
};

/// What every kind of `/roll` takes besides its dice.
struct Terms {
    modifier: DieCode,
    difficulty: Option<Difficulty>,
    actions: Option<u8>,
    note: Option<String>,
    secret: bool,
    rushed: bool,
}

/// A code that is on no sheet, and so takes none of a sheet's penalties.
pub fn bare_pool(code: DieCode, actions: Option<u8>, modifier: DieCode) -> Pool {
    let actions = actions.unwrap_or(1);
    Pool::new("", code)
        .less_dice(actions - 1, format!("for {actions} actions"))
        .plus(modifier, "modifier")
}

impl Table<'_> {
    pub fn check(&mut self, check: &Check) -> Outcome {
        let expression: Expression = check.dice.parse()?;
        let terms = Terms {
            modifier: figures::modifier(check.modifier.as_deref())?,
            difficulty: figures::difficulty(check.difficulty.as_deref())?,
            actions: within("actions", check.actions, ACTIONS)?,
            note: reading::note(check.note.as_deref())?,
            secret: check.secret,
            rushed: check.rushed,
        };
        if terms.rushed
            && (terms.difficulty.is_none() || !matches!(expression, Expression::Named { .. }))
        {
            return Err(Refusal::Inapplicable {
                option: "rushed",
                to: "a roll with no skill or no difficulty".to_owned(),
            });
        }
        let rollers = match self.seat().controlled(check.actor.as_deref(), Members::Able) {
            Ok(rollers) => ids(rollers).into_iter().map(Some).collect(),
            Err(Refusal::NoCharacter) => vec![None],
            Err(refusal) => return Err(refusal),
        };
        for &roller in &rollers {
            let event = match (&expression, roller) {
                (Expression::Ordinary(handful), _) => {
                    self.throw(roller, handful.clone(), &terms)?
                }
                (Expression::Code(code), _) => self.check_code(roller, *code, &terms),
                (Expression::Named { name, bonus }, Some(id)) => {
                    self.check_skill(id, name, *bonus, &terms)?
                }
                (Expression::Named { .. }, None) => return Err(Refusal::NoCharacter),
            };
            let open = roller.map_or(Audience::Channel(self.stage), |id| self.witnesses(id));
            self.tell_to(
                if terms.secret && open != Audience::Gms { Audience::Caller } else { open },
                event,
            );
        }
        if rollers.len() > 1 {
            self.offers.clear();
        }
        Ok(())
    }

    fn check_skill(
        &mut self,
        id: CharacterId,
        skill: &str,
        bonus: DieCode,
        terms: &Terms,
    ) -> Result<Event, Refusal> {
        self.require_conscious(id)?;
        let skill = self.skill_of(id, skill)?;
        let pool =
            self.sheet(id).pool(&skill, terms.actions).plus(bonus + terms.modifier, "modifier");
        let inapplicable =
            || Refusal::Inapplicable { option: "rushed", to: skill.name.to_string() };
        let difficulty = match terms.difficulty.clone() {
            Some(usual) if terms.rushed => Some(skill.rushed(usual).ok_or_else(inapplicable)?),
            usual => usual,
        };
        let unrolled = self.campaign.characters[&id].clone();
        let roll = self.roll_skill(id, pool);
        let mut event =
            self.settle_check(id, &skill, roll, difficulty, terms.note.clone(), Kind::Single);
        // Fatigue, or a Force Point that ran out, would tell the player of the roll.
        if terms.secret
            && unrolled.is_player()
            && !self.seat().owns(&unrolled)
            && self.boosts.is_empty()
        {
            self.campaign.characters.insert(id, unrolled);
            if let Event::Checked { setback, .. } = &mut event {
                *setback = None;
            }
        } else if self.sheet(id).condition.drowning.is_some() {
            self.bring_into_fights(&[id]);
        }
        Ok(event)
    }

    /// Holds a skill roll against its difficulty, with whatever follows from failing.
    pub fn settle_check(
        &mut self,
        id: CharacterId,
        skill: &Skill,
        mut roll: Roll,
        difficulty: Option<Difficulty>,
        note: Option<String>,
        kind: Kind,
    ) -> Event {
        self.improve(id, &mut roll, difficulty.as_ref().map_or(0, Difficulty::total), kind);
        if difficulty.is_none() && kind == Kind::Single {
            // With no difficulty given any extra die may matter, which is for a player to judge.
            let one_more = roll.total() + 1;
            self.improve(id, &mut roll, one_more, kind);
        }
        let before = self.sheet(id).condition;
        if difficulty.as_ref().is_some_and(|difficulty| !roll.reaches(difficulty.total())) {
            self.sheet_mut(id).fail_at(skill);
        }
        let setback = Some(self.sheet(id).condition).filter(|after| *after != before);
        let finding = skill.finding(roll.total(), difficulty.as_ref());
        Event::Checked { rolled: self.rolled(id, roll), difficulty, note, setback, finding }
    }

    /// A bare code is rolled as typed: no wound or Force Point touches it.
    fn check_code(&mut self, roller: Option<CharacterId>, code: DieCode, terms: &Terms) -> Event {
        let pool = bare_pool(code, terms.actions, terms.modifier);
        let Some(id) = roller else {
            let who = self.caller.name.clone();
            let roll =
                Roll::new(pool, self.campaign.settings.wild_die, &who, "dice", &mut self.dice);
            return terms.checked(Rolled { who, roll, veiled: false });
        };
        let roll = self.roll(id, "dice", pool);
        terms.checked(self.rolled(id, roll))
    }

    fn throw(
        &mut self,
        roller: Option<CharacterId>,
        mut handful: Handful,
        terms: &Terms,
    ) -> Result<Event, Refusal> {
        let inapplicable = |option| Refusal::Inapplicable { option, to: handful.to_string() };
        if terms.actions.is_some() {
            return Err(inapplicable("actions"));
        }
        let more_dice = u16::try_from(terms.modifier.dice).map_err(|_| inapplicable("modifier"))?;
        handful.dice.extend((more_dice > 0).then_some((more_dice, 6)));
        handful.bonus += terms.modifier.pips;
        let who = roller.map_or(self.caller.name.clone(), |id| self.name(id));
        let faces = self.dice.roll(&who, "dice", &handful);
        Ok(Event::Thrown {
            lacks_wild_die: self.campaign.settings.wild_die && handful.is_all_sixes(),
            who,
            handful,
            faces,
            difficulty: terms.difficulty.clone(),
            note: terms.note.clone(),
        })
    }

    /// A skill that this character can roll, if only by its attribute.
    pub fn skill_of(&self, id: CharacterId, text: &str) -> Result<Skill, Refusal> {
        let character = self.character(id);
        if text == Skill::ORNERINESS.name && character.sheet.d6().code(&Skill::ORNERINESS).is_none()
        {
            return Err(Refusal::NoOrneriness(character.name.clone()));
        }
        let found = self.campaign.catalog().skill(text, character.sheet.d6());
        let skill = found.map_err(|mut miss| {
            // The nearest names would show an NPC's own skills to a player.
            miss.nearest.retain(|_| character.is_player() || self.seat().is_gm());
            miss
        })?;
        match character.sheet.d6().code(&skill) {
            Some(_) => Ok(skill),
            None => Err(Refusal::Untrained {
                who: character.name.clone(),
                skill: skill.name.into_owned(),
            }),
        }
    }

    /// A GM may roll for anyone, since the GM judges what the unconscious can do.
    pub fn require_conscious(&self, id: CharacterId) -> Outcome {
        let Character { name, sheet, .. } = self.character(id);
        if sheet.d6().condition.can_act() || self.seat().is_gm() {
            Ok(())
        } else {
            Err(Refusal::Down(name.clone(), sheet.d6().condition))
        }
    }

    pub fn spend_force(
        &mut self,
        Spending { reason, power, points, target, turn }: &Spending,
    ) -> Outcome {
        self.seat().lacks(&[
            ("power", power.is_some()),
            ("points", points.is_some()),
            ("target", target.is_some()),
            ("ready", turn.ready),
        ])?;
        let reason = reading::note(reason.as_deref())?;
        let id = self.seat().one_controlled(turn.actor.as_deref())?.id;
        self.require_conscious(id)?;
        self.spend_force_point(id, reason)
    }

    pub fn spend_force_point(&mut self, id: CharacterId, reason: Option<String>) -> Outcome {
        let who = self.name(id);
        self.sheet_mut(id)
            .spend_force_point(reason.clone())
            .map_err(|why| Refusal::Force(who.clone(), why))?;
        let character = self.character(id);
        let left = character.is_player().then_some(character.sheet.d6().force_points);
        let event =
            Event::ForcePointSpent { who, reason, left, in_fight: character.fight.is_some() };
        self.tell_to(self.witnesses(id), event);
        Ok(())
    }
}

impl Terms {
    fn checked(&self, rolled: Rolled) -> Event {
        Event::Checked {
            rolled,
            difficulty: self.difficulty.clone(),
            note: self.note.clone(),
            setback: None,
            finding: None,
        }
    }
}
