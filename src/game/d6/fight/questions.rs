//! Putting a step's question to the table, and taking the answers.

use itertools::Itertools;

use super::reactions::Threat;
use crate::{
    game::{
        Audience, Danger, Dilemma, Event, Inquiry, Refusal, Rolled,
        seat::{Members, ids},
        state::*,
        table::{Outcome, Table},
    },
    rules::{d6::Defence, dice::DieCode},
};

impl Table<'_> {
    /// Asks whatever is newly open, or open again, or now waits on fewer.
    pub fn put_questions(&mut self, before: &Campaign) {
        let earlier = before.fights.values().flat_map(|fight| fight.questions()).collect_vec();
        for fight in self.campaign.fights.clone().into_values() {
            for sequence in &fight.sequences {
                let Some(question) =
                    sequence.question.as_ref().filter(|asked| !earlier.contains(asked))
                else {
                    continue;
                };
                let is_new = earlier.iter().all(|asked| asked.id != question.id);
                self.involved.extend(question.asks.iter().map(|ask| ask.who));
                let unseen = question.asks.iter().any(|ask| self.character(ask.who).hidden);
                let to = if unseen { Audience::Gms } else { Audience::Channel(fight.channel) };
                self.tell_to(
                    to,
                    Event::Asked(Inquiry { is_new, ..inquiry(&self.campaign, sequence, question) }),
                );
            }
        }
    }

    /// Answers `question`, or else the oldest one that the caller can give this answer to.
    pub fn answer(
        &mut self,
        question: Option<QuestionId>,
        choice: Choice,
        actor: Option<&str>,
        target: Option<&str>,
    ) -> Outcome {
        if target.is_some() && choice != Choice::Reflect {
            return Err(Refusal::Inapplicable { option: "target", to: "that answer".to_owned() });
        }
        let reflect_at =
            target.map(|target| self.seat().one(target).map(|one| one.id)).transpose()?;
        let named = actor
            .map(|actor| self.seat().controlled_or_crew(Some(actor), Members::All).map(ids))
            .transpose()?;
        let fights =
            self.campaign.fights.values().sorted_by_key(|fight| fight.channel != self.channel);
        let open = fights.flat_map(|fight| {
            let sequences = fight.sequences.iter().enumerate();
            sequences.filter_map(|(index, sequence)| {
                Some((fight.id, index, sequence.question.as_ref()?))
            })
        });
        let open =
            open.filter(|(.., asked)| question.is_none_or(|id| id == asked.id)).collect_vec();
        let answerable = open.iter().find_map(|&(fight, index, asked)| {
            let asks = self.asks_for_caller(asked, choice, named.as_deref());
            (!asks.is_empty()).then_some((fight, index, asks))
        });
        let Some((fight, index, asks)) = answerable else {
            return Err(match (question, open.first()) {
                (None, _) => Refusal::NothingAsked,
                (Some(_), Some((.., asked))) if !self.seat().is_gm() => {
                    Refusal::NotAsked(self.asked_names(asked))
                }
                (Some(_), _) => Refusal::Stale,
            });
        };
        let answers = asks.iter().map(|&(who, matter)| (who, matter, choice));
        self.fight_mut(fight).sequences[index].answers.extend(answers);

        for &(who, _) in asks.iter().filter(|_| choice == Choice::Reflect) {
            self.character_mut(who).plan.reflect_at = reflect_at;
        }

        let told = self.told.len();
        self.advance(fight, false);
        if self.told.len() == told {
            let who = asks.into_iter().map(|(who, _)| who).unique().collect_vec();
            self.stage = self.fight(fight).channel;
            self.tell_of(&who, Self::witnesses, |who| Event::Answered { who, choice });
        }
        Ok(())
    }

    /// A player answers for their own. A GM answers for the NPCs, or else for the first awaited.
    fn asks_for_caller(
        &self,
        question: &Question,
        choice: Choice,
        named: Option<&[CharacterId]>,
    ) -> Vec<(CharacterId, Matter)> {
        let seat = self.seat();
        let fitting = || question.asks.iter().filter(|ask| ask.choices.contains(&choice));
        let those = |wanted: &dyn Fn(&Character) -> bool| {
            fitting()
                .filter(|ask| wanted(self.character(ask.who)))
                .map(|ask| (ask.who, ask.matter))
                .collect_vec()
        };
        if let Some(named) = named {
            return those(&|one| named.contains(&one.id));
        }
        let own = those(&|one| seat.owns(one) || seat.is_gm() && !one.is_player());
        match fitting().next() {
            Some(first) if own.is_empty() && seat.is_gm() => those(&|one| one.id == first.who),
            _ => own,
        }
    }

    fn asked_names(&self, question: &Question) -> Vec<String> {
        let asked = question.asks.iter().map(|ask| self.character(ask.who));
        asked.filter(|one| !one.hidden).map(|one| one.name.clone()).unique().collect()
    }
}

pub fn inquiry(campaign: &Campaign, sequence: &Sequence, question: &Question) -> Inquiry {
    let dilemmas =
        question.asks.iter().filter_map(|ask| dilemma(campaign, sequence.steps.front()?, ask));
    Inquiry { id: question.id, is_new: false, dilemmas: dilemmas.collect() }
}

fn dilemma(campaign: &Campaign, step: &Step, ask: &Ask) -> Option<Dilemma> {
    let Character { name, owner, sheet, role, .. } = campaign.character(ask.who)?;
    let is_open = owner.is_some() || campaign.settings.npc_dice == NpcDice::Shown;
    let (danger, dice): (_, Vec<Option<DieCode>>) = match step {
        Step::Resist(Blow { harm, veiled, .. }) => {
            let mut trusting = sheet.clone();
            trusting.d6_mut().spend_force_point(None).ok()?;
            let rolled = Rolled { who: name.clone(), roll: harm.damage.clone(), veiled: *veiled };
            let mortal_chance = is_open.then(|| {
                harm.chance_of_mortal_wound(sheet.d6(), *role, campaign.settings.wild_die)
            });
            let dice =
                [sheet, &trusting].map(|sheet| Some(sheet.d6().resistance(harm.scale).code()));
            (Danger::Damage { rolled, on_stun: harm.on_stun, mortal_chance }, dice.into())
        }
        Step::Absorb(blow, _) => {
            let rolled =
                Rolled { who: name.clone(), roll: blow.harm.damage.clone(), veiled: blow.veiled };
            let danger = Danger::Bolt {
                rolled,
                difficulty: campaign.absorbing_difficulty(sheet.d6(), blow),
            };
            (danger, vec![Some(sheet.d6().defence_pool(Defence::Absorb).code()), None])
        }
        Step::WinDuel(Victory { loser, .. }) => (
            Danger::DuelWon(campaign.character(*loser)?.public_name()),
            vec![None; ask.choices.len()],
        ),
        Step::React(deeds) if ask.matter == Matter::Fire => {
            return campaign.ships_dilemma(deeds, ask);
        }
        Step::React(deeds) => {
            let faced = Threat::all_in(deeds)
                .filter(|threat| (threat.target, threat.matter()) == (ask.who, ask.matter));
            let faced = faced.filter_map(|threat| {
                Some((campaign.character(threat.deed.actor).filter(|one| !one.hidden)?, threat))
            });
            let (attackers, threats): (Vec<_>, Vec<_>) =
                faced.map(|(one, threat)| (one.name.clone(), threat)).unzip();
            let (weapon, difficulty) = threats.iter().find_map(|one| {
                Some((one.attack.weapon_name.clone(), one.difficulty(sheet.d6())?))
            })?;
            let options =
                threats.iter().flat_map(|threat| threat.options(sheet.d6())).collect_vec();
            let dice = |choice| {
                Some(
                    sheet
                        .d6()
                        .defence_pool(options.iter().find(|option| option.0 == choice)?.1)
                        .code(),
                )
            };
            (
                Danger::Attacks { attackers, weapon, difficulty, shields: None },
                ask.choices.iter().copied().map(dice).collect(),
            )
        }
        _ => return None,
    };
    let choices =
        ask.choices.iter().zip(dice).map(|(&choice, dice)| (choice, dice.filter(|_| is_open)));
    Some(Dilemma { who: name.clone(), player: *owner, danger, choices: choices.collect() })
}
