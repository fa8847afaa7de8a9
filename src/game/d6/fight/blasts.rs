//! Explosives: who is in the blast, where it lands, and whom it catches.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::steps::Scene;
use crate::{
    game::{
        AttackOrder, Event, Refusal, Rolled, Scatter, Strike, d6::figures, limits::MOST_NAMED,
        reading, seat::Members, state::*, table::Table,
    },
    rules::{
        d6::{Attack, Blast, Harm, Range, Surroundings, WoundLevel},
        dice::{Dice, DieCode, Pool, Roll},
    },
};

/// The end of an entry such as `Kast 5m behind a door`.
static PLACING: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?ix) ^(?<who>.*?) (?: \s+ (?:at\s+)? \(? (?<metres> [0-9.]+ \s* (?:m|met(?:re|er)s?) ) \)? )?
        (?: \s+ (?:behind\s+ (?:a\s+)? )? (?<shelter> door|window|slit ) )? \s*$";
    Regex::new(pattern).expect("a valid pattern")
});

impl Table<'_> {
    /// The targets are at the point aimed at, unless `blast` places them elsewhere.
    pub(super) fn area(
        &self,
        order: &AttackOrder,
        targets: &[CharacterId],
    ) -> Result<Aim, Refusal> {
        let entries = order
            .blast
            .iter()
            .flat_map(|list| list.split([',', ';']))
            .filter(|entry| !entry.trim().is_empty());
        let mut placed: Vec<Victim> = Vec::new();
        let mut names = String::new();
        for (count, entry) in entries.enumerate() {
            MOST_NAMED.check(count + 1)?;
            let entry = PLACING
                .captures(entry.trim())
                .ok_or_else(|| Refusal::BadRange(entry.to_owned()))?;
            let metres = entry.name("metres").map(|text| text.as_str());
            let metres = metres.map_or(Ok(0.0), |text| {
                figures::metres(text).ok_or_else(|| Refusal::BadRange(text.to_owned()))
            })?;
            let shelter = entry
                .name("shelter")
                .map(|word| reading::word("shelter", word.as_str()))
                .transpose()?;
            // Read on from the last entry, so that a bare number continues its group.
            let earlier =
                if names.is_empty() { 0 } else { self.seat().listed(&names, Members::Able)?.len() };
            let listed =
                self.seat().listed(&format!("{names}, {}", &entry["who"]), Members::Able)?;
            let named = listed.into_iter().skip(earlier).flatten().collect_vec();
            names = named
                .last()
                .filter(|one| one.group.is_some())
                .map_or_else(String::new, |one| one.name.clone());
            placed.extend(named.into_iter().map(|one| Victim { who: one.id, metres, shelter }));
        }
        // With a list of its own, a group as the target only says where the blast is aimed.
        let aimed_at = targets.iter().take(if placed.is_empty() { usize::MAX } else { 1 });
        let aimed_at = aimed_at.map(|&who| {
            placed.iter().rfind(|one| one.who == who).copied().unwrap_or(Victim {
                who,
                metres: 0.0,
                shelter: None,
            })
        });
        let later_wins =
            placed.iter().rev().unique_by(|one| one.who).copied().collect_vec().into_iter().rev();
        let victims = aimed_at.chain(later_wins).unique_by(|one| one.who).collect_vec();
        MOST_NAMED.check(victims.len())?;
        Ok(Aim::Area { victims, around: order.around })
    }

    pub(super) fn throw_explosive(
        &mut self,
        attempt: &Attempt,
        attack: &Attack,
        victims: &[Victim],
        around: Surroundings,
        scene: Scene,
    ) -> Vec<Step> {
        let (&Deed { actor, segment, .. }, mut roll) = (&attempt.deed, attempt.roll.clone());
        self.improve(actor, &mut roll, attack.difficulty.total(), scene.kind());
        let was_thrown = roll.was_made();
        let scatter = (was_thrown && !roll.reaches(attack.difficulty.total())).then(|| Scatter {
            direction: self.roll_plainly(actor, "direction", DieCode::dice(1)).total(),
            metres: self.roll_plainly(actor, "scatter", Blast::SCATTER),
        });
        let astray = scatter.as_ref().map_or(0.0, |scatter| f64::from(scatter.metres.total()));
        let present = victims
            .iter()
            .filter(|victim| was_thrown && self.combatant(victim.who, scene).is_some());
        let present = present.map(|&victim| Victim { metres: victim.metres + astray, ..victim });
        let is_near = |victim: &Victim| {
            attack
                .weapon
                .blast
                .as_ref()
                .is_some_and(|blast| blast.radius.band(victim.metres).is_some())
        };
        let (near, far): (Vec<_>, Vec<_>) = present.partition(is_near);

        let clear = far.iter().map(|victim| self.name(victim.who)).collect();
        let (rolled, weapon) = (self.rolled(actor, roll), attack.weapon_name.clone());
        self.tell(Event::Launched {
            rolled,
            weapon,
            difficulty: attack.difficulty.clone(),
            scatter,
            clear,
        });
        let burst = |victim| {
            Step::Catch(Box::new(Burst {
                thrower: actor,
                ship: attempt.deed.act.ship(),
                segment,
                attack: attack.clone(),
                victim,
                around,
            }))
        };
        near.into_iter().map(burst).collect()
    }

    /// A shell hurts everything within its radius. A grenade must roll to catch each victim.
    pub(super) fn catch_in_blast(&mut self, burst: &Burst, scene: Scene) -> Vec<Step> {
        let Burst {
            thrower, ship, attack, victim: Victim { who, metres, shelter }, around, ..
        } = burst;
        let living = self
            .combatant(*who, scene)
            .filter(|one| one.sheet.d6().condition.level() != WoundLevel::Dead);
        let reached = attack
            .weapon
            .blast
            .as_ref()
            .and_then(|blast| Some((blast, blast.radius.band(*metres)?)));
        let Some((blast, band)) = reached.filter(|_| living.is_some()) else { return Vec::new() };
        // Once thrown it goes off, whatever has become of the thrower.
        let source = if self.campaign.character(*thrower).is_some() { *thrower } else { *who };

        if ship.is_none() && !self.roll_to_catch(burst, source, band, scene) {
            return Vec::new();
        }
        let (target, scale) = (self.name(*who), attack.weapon.scale);
        let pool = blast
            .damage_at(band, *around, *shelter)
            .plus(scale.lead_over(self.sheet(*who).scale), "scale");
        let damage = self.roll_with(source, *ship, Some(&target), "damage", pool);
        let harm = Harm { damage, on_stun: attack.on_stun, scale };
        vec![Step::Resist(Blow { victim: *who, harm, veiled: self.is_veiled(source) })]
    }

    /// The blast is an attacker in its own right, whom only a dodge makes it harder for.
    fn roll_to_catch(
        &mut self,
        burst: &Burst,
        source: CharacterId,
        band: Range,
        scene: Scene,
    ) -> bool {
        let Burst { segment, attack, victim: Victim { who, metres, .. }, .. } = burst;
        let (source_name, target) = (self.character(source).name.clone(), self.name(*who));
        let roll = Roll::thrown(Pool::new("blast", Blast::DICE), false, |handful| {
            self.dice.roll_at(&source_name, &target, "blast", handful)
        });
        let difficulty = loop {
            let dodge = self.sheet(*who).reaction_to(&attack.weapon, *segment);
            let difficulty = dodge
                .into_iter()
                .fold(band.difficulty(), |difficulty, dodge| dodge.added_to(difficulty));
            if !self.improve_reaction(
                *who,
                dodge,
                roll.total() + 1 - difficulty.total(),
                scene.kind(),
            ) {
                break difficulty;
            }
        };
        let hit = roll.reaches(difficulty.total());
        let rolled = Rolled { who: "The blast".to_owned(), roll, veiled: false };
        self.tell(Event::Struck(Strike {
            rolled,
            target,
            weapon: format!("{metres:.0} m"),
            on_stun: attack.on_stun,
            difficulty,
            hit,
            defences: Vec::new(),
        }));
        hit
    }
}
