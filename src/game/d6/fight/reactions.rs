//! Dodges, parries and deflections, chosen before any roll of the segment.

use itertools::Itertools;

use super::steps::{Progress, Scene};
use crate::{
    game::{Event, state::*, table::Table},
    rules::{
        d6::{Attack, Blast, Defence, Reaction, Scale, Sheet},
        dice::Difficulty,
    },
};

/// An attack as one of its targets sees it.
#[derive(Clone, Copy)]
pub(super) struct Threat<'a> {
    pub deed: &'a Deed,
    pub target: CharacterId,
    pub attack: &'a Attack,
    /// How far the target is from where an explosive is aimed.
    pub metres: Option<f64>,
}

impl<'a> Threat<'a> {
    /// Neither a duel nor a shell's blast allows a reaction, and so they threaten nobody.
    pub fn all_in(deeds: &'a [Deed]) -> impl Iterator<Item = Self> {
        deeds.iter().flat_map(|deed| {
            let Act::Attack { attack, aim, .. } = &deed.act else { return Vec::new() };
            let threat = |target, metres| Self { deed, target, attack, metres };
            match aim {
                Aim::One { target, .. } => vec![threat(*target, None)],
                Aim::Area { .. } if deed.act.gun().is_some() => Vec::new(),
                Aim::Area { victims, .. } => {
                    victims.iter().map(|victim| threat(victim.who, Some(victim.metres))).collect()
                }
                Aim::Duel { .. } | Aim::Ship { .. } => Vec::new(),
            }
        })
    }

    pub fn matter(self) -> Matter {
        if self.attack.weapon.is_ranged() { Matter::Shots } else { Matter::Blows }
    }

    /// What the attack must reach if its target does nothing. `None` beyond a blast's radius.
    pub fn difficulty(self, target: &Sheet) -> Option<Difficulty> {
        match self.metres.zip(self.attack.weapon.blast.as_ref()) {
            Some((metres, blast)) => Some(blast.radius.band(metres)?.difficulty()),
            None => Some(self.attack.difficulty_against(target)),
        }
    }

    /// The target's best defence for each choice, the best of all first.
    pub fn options(self, target: &Sheet) -> impl Iterator<Item = (Choice, Defence)> + use<> {
        let choice = |defence| match defence {
            Defence::Dodge => Choice::Dodge,
            Defence::Deflect => Choice::Deflect,
            Defence::Reflect => Choice::Reflect,
            _ => Choice::Parry,
        };
        target
            .defences(&self.attack.weapon)
            .into_iter()
            .map(move |defence| (choice(defence), defence))
            .unique_by(|(choice, _)| *choice)
    }
}

impl Table<'_> {
    pub(super) fn react(&mut self, deeds: &[Deed], scene: Scene) -> Progress {
        self.reveal_combatants(deeds, scene);
        let threats =
            Threat::all_in(deeds).filter(|&threat| self.is_unmet(threat, scene)).collect_vec();
        let (mut asks, ship_defences) = self.ship_defences(deeds, scene);
        let mut chosen = Vec::new();
        for (target, matter) in
            threats.iter().map(|threat| (threat.target, threat.matter())).unique()
        {
            let faced = || {
                threats
                    .iter()
                    .copied()
                    .filter(|threat| (threat.target, threat.matter()) == (target, matter))
            };
            let options = faced().flat_map(|threat| threat.options(self.sheet(target)));
            let choices =
                options.map(|(choice, _)| choice).unique().chain([Choice::NoReaction]).collect();
            let ask = Ask { who: target, matter, choices };
            match (scene.sequence.answer_to(&ask), self.orders(target).react) {
                (Some(choice), _) => chosen.extend(faced().map(|threat| (threat, Some(choice)))),
                (None, ReactOrder::Ask) if !scene.hurried => asks.push(ask),
                (None, ReactOrder::Ask) => chosen.extend(faced().map(|threat| (threat, None))),
                (None, ReactOrder::Always) => chosen.extend(
                    faced().filter(|&one| self.could_hit(one)).map(|threat| (threat, None)),
                ),
                (None, ReactOrder::Never) => {}
            }
        }
        if !asks.is_empty() {
            return Err(asks);
        }
        for &(threat, wanted) in &chosen {
            let mut options = threat.options(self.sheet(threat.target));
            // An earlier roll may already cover this attack too.
            if let Some((_, defence)) =
                options.find(|(choice, _)| wanted.is_none_or(|wanted| wanted == *choice))
                && self.is_unmet(threat, scene)
            {
                let faced = threats.iter().filter(|other| {
                    other.target == threat.target && defence.stops(&other.attack.weapon)
                });
                let scale = faced.map(|other| other.attack.weapon.scale).min().unwrap_or_default();
                self.roll_reaction(threat.target, defence, threat.deed.segment, scale);
            }
        }
        let dodgers = Threat::all_in(deeds)
            .filter(|&threat| self.dodges_blast(threat, scene))
            .map(|threat| threat.target);
        let dive = Step::Dive(dodgers.collect());
        Ok(vec![Step::Roll(self.defend_ships(deeds, &ship_defences, scene)), dive])
    }

    /// Nobody stays hidden in a public exchange of fire.
    fn reveal_combatants(&mut self, deeds: &[Deed], scene: Scene) {
        let attacks =
            deeds.iter().filter(|deed| deed.act.is_attack() && self.loss(deed, scene).is_none());
        let parties = attacks.flat_map(|deed| deed.act.subjects().into_iter().chain([deed.actor]));
        self.reveal(&parties.filter(|&id| self.combatant(id, scene).is_some()).collect_vec());
    }

    /// Whether the attack is still coming, and its target could react to it but has not.
    fn is_unmet(&self, threat: Threat, scene: Scene) -> bool {
        let Threat { deed, attack, .. } = threat;
        self.combatant(threat.target, scene).is_some_and(|target| {
            self.loss(deed, scene).is_none()
                && !(deed.segment == 1 && self.fight(scene.fight).surprises(target))
                && self.best_roll(deed).is_some()
                && target.sheet.d6().reaction_to(&attack.weapon, deed.segment).is_none()
                && threat.difficulty(target.sheet.d6()).is_some()
                && threat.options(target.sheet.d6()).next().is_some()
        })
    }

    fn could_hit(&self, threat: Threat) -> bool {
        let best = threat.metres.map(|_| Blast::DICE.highest()).or(self.best_roll(threat.deed));
        let difficulty = threat.difficulty(self.sheet(threat.target));
        best.zip(difficulty).is_some_and(|(best, difficulty)| self.could_reach(best, &difficulty))
    }

    pub(super) fn could_reach(&self, best: i32, difficulty: &Difficulty) -> bool {
        self.campaign.settings.wild_die || best >= difficulty.total()
    }

    /// The most that a deed's dice and Skill Points can make. `None` if it has no dice.
    pub(super) fn best_roll(&self, Deed { actor, act, .. }: &Deed) -> Option<i32> {
        let character @ Character { sheet, .. } = self.character(*actor);
        let code = self.campaign.pool_of(character, sheet.d6(), act)?.code();
        code.can_be_rolled()
            .then(|| code.highest() + 6 * sheet.d6().skill_points_for_roll(0) as i32)
    }

    /// `scale` is that of the smallest weapon faced, since one roll stands against them all.
    fn roll_reaction(&mut self, id: CharacterId, defence: Defence, segment: u8, scale: Scale) {
        let pool = self
            .sheet(id)
            .defence_pool(defence)
            .plus(scale.lead_over(self.sheet(id).scale), "scale");
        let roll = self.roll_skill(id, pool);
        self.sheet_mut(id)
            .react(Reaction { scale, ..Reaction::new(segment, defence, roll.total()) });
        let rolled = self.rolled(id, roll);
        self.tell(Event::Reacted(rolled));
    }

    fn dodges_blast(&self, threat: Threat, scene: Scene) -> bool {
        self.combatant(threat.target, scene).is_some_and(|Character { sheet, .. }| {
            let dodge = sheet.d6().reaction_to(&threat.attack.weapon, threat.deed.segment);
            threat.metres.is_some() && threat.difficulty(sheet.d6()).is_some() && dodge.is_some()
        })
    }

    /// Whoever dodged a blast ends the segment on the ground.
    pub(super) fn dive(&mut self, dodgers: &[CharacterId], scene: Scene) {
        for &id in dodgers {
            if self.combatant(id, scene).is_some() {
                self.sheet_mut(id).condition.prone = true;
            }
        }
    }
}
