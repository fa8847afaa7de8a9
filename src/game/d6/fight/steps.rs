//! Runs a fight's sequences, each until it ends or needs an answer.

use std::mem;

use itertools::Itertools;

use crate::game::{
    Event,
    limits::MOST_WAITING,
    state::*,
    table::{Outcome, Table},
};

/// The steps that follow from one, or else what it must be told first.
pub(super) type Progress = Result<Vec<Step>, Vec<Ask>>;

/// What a step knows of the sequence that it is in.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub fight: FightId,
    pub sequence: &'a Sequence,
    /// Nobody is waited for: every question gets its default answer.
    pub hurried: bool,
}

impl Scene<'_> {
    pub fn answer_to(self, ask: &Ask) -> Option<Choice> {
        self.sequence.answer_to(ask).or(ask.choices.first().copied().filter(|_| self.hurried))
    }

    pub fn kind(self) -> Kind {
        self.sequence.kind
    }
}

/// Whatever takes no segment is done just before the one that it leads into.
pub(super) fn by_segment(deeds: Vec<Deed>, kind: Kind) -> Vec<Step> {
    let timed = deeds.iter().filter(|deed| deed.act.takes_a_segment());
    let has_headings = kind == Kind::Round && !timed.map(|deed| deed.segment).all_equal();
    let segments = deeds.into_iter().into_group_map_by(|deed| deed.segment).into_iter();
    let steps = segments.sorted_by_key(|(segment, _)| *segment).flat_map(|(segment, deeds)| {
        // Outside a declared round, nothing turns on when a move happens.
        let is_rolled =
            |deed: &Deed| deed.act.is_rolled() || kind == Kind::Round && deed.act.takes_a_segment();
        let (rolled, plain): (Vec<_>, Vec<_>) = deeds.into_iter().partition(is_rolled);
        let heading = (has_headings && !rolled.is_empty()).then_some(Step::Segment(segment));
        heading.into_iter().chain(plain.into_iter().map(Step::Stir)).chain([Step::React(rolled)])
    });
    steps.collect()
}

impl Table<'_> {
    pub(super) fn begin(&mut self, fight: FightId, sequence: Sequence) -> Outcome {
        let sequences = &mut self.fight_mut(fight).sequences;
        sequences.push(sequence);
        MOST_WAITING.check(sequences.len())
    }

    pub fn advance_fights(&mut self) {
        let waiting = self.campaign.fights.values().filter(|fight| !fight.sequences.is_empty());
        for id in waiting.map(|fight| fight.id).collect_vec() {
            self.advance(id, false);
        }
    }

    pub fn advance(&mut self, fight: FightId, hurried: bool) {
        let channel = self.fight(fight).channel;
        let stage = mem::replace(&mut self.stage, channel);
        let mut sequences = mem::take(&mut self.fight_mut(fight).sequences);
        // A step of one sequence can make the question of another moot, so go round until all rest.
        while sequences
            .iter_mut()
            .fold(false, |moved, sequence| self.run(fight, sequence, hurried) | moved)
        {
            sequences.retain(|sequence| !sequence.steps.is_empty());
        }
        self.fight_mut(fight).sequences = sequences;
        self.stage = stage;
    }

    /// Whether any step was taken.
    fn run(&mut self, fight: FightId, sequence: &mut Sequence, hurried: bool) -> bool {
        let mut moved = false;
        while let Some(step) = sequence.steps.pop_front() {
            match self.take(&step, Scene { fight, sequence, hurried }) {
                Ok(next) => {
                    next.into_iter().rev().for_each(|step| sequence.steps.push_front(step));
                    (sequence.question, sequence.answers, moved) = (None, Vec::new(), true);
                }
                Err(asks) => {
                    let id = sequence
                        .question
                        .take()
                        .map_or_else(|| QuestionId(self.mint()), |asked| asked.id);
                    sequence.question = Some(Question { id, asks });
                    sequence.steps.push_front(step);
                    break;
                }
            }
        }
        moved
    }

    fn take(&mut self, step: &Step, scene: Scene) -> Progress {
        match step {
            Step::Speed(deeds) => return Ok(self.speed_segment(deeds, scene)),
            Step::React(deeds) => return self.react(deeds, scene),
            Step::Roll(deeds) => return Ok(self.roll_segment(deeds, scene)),
            Step::Instant(attempts) => return Ok(self.reach_instant(attempts, scene)),
            Step::Resolve(attempt) => return Ok(self.resolve(attempt, scene)),
            Step::Catch(burst) => return Ok(self.catch_in_blast(burst, scene)),
            Step::Absorb(blow, segment) => return self.absorb(blow, *segment, scene),
            Step::Resist(blow) => return self.resist(blow, scene),
            Step::WinDuel(victory) => return self.win_duel(victory, scene),
            Step::Segment(number) => self.tell(Event::SegmentBegan(*number)),
            Step::Stir(deed) if self.still_stands(deed, scene) => self.stir(deed, None),
            Step::Stir(_) => {}
            Step::Dive(dodgers) => self.dive(dodgers, scene),
            Step::EndRound => self.end_acts(scene.fight),
        }
        Ok(Vec::new())
    }

    /// `None` for someone who has left the fight, or the campaign, since the step was queued.
    pub(super) fn combatant(&self, id: CharacterId, scene: Scene) -> Option<&Character> {
        self.campaign.character(id).filter(|one| one.fight == Some(scene.fight))
    }
}
