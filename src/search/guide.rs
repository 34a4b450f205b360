//! Steers breeding by what programs do: new branches, near misses of an equality, many steps, and
//! extreme answers.

use super::records::Records;
use super::tickets::Ticket;
use super::watch::Lesson;
use super::{Case, Edit, Trace};
use crate::base::rng::Rng;

/// One ticket in this many is the guide's: while it finds news, after that, and where it can only
/// look on.
const EAGER: usize = 2;
const STALE: usize = 8;
const ONLOOKING: usize = 16;
const ROUNDS_TO_STALE: u32 = 8;
/// Between sizes four times apart, steps for each value that grow by this much are more than a
/// logarithm explains.
const STEEP: f64 = 1.8;
const SMALLEST_PATTERN: usize = 8;

/// The kinds of feedback that are used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Feedback {
    pub(crate) coverage: bool,
    pub(crate) comparisons: bool,
    pub(crate) cost: bool,
    pub(crate) extremes: bool,
    pub(crate) attacks: bool,
}

impl Feedback {
    pub(super) const ALL: Self =
        Self { coverage: true, comparisons: true, cost: true, extremes: true, attacks: true };

    pub(super) fn needs_watching(self) -> bool {
        self.coverage || self.comparisons || self.cost
    }
}

pub(super) struct Guide<'a, C> {
    feedback: Feedback,
    words: &'a [String],
    may_breed: bool,
    /// Cases that ran before watching began, or `None` if nothing is watched.
    unseen: Option<Vec<C>>,
    edges: Records<C>,
    equalities: Records<C>,
    /// These two have a record for each octave of sizes.
    costs: Records<C>,
    extremes: Records<C>,
    fewest_steps: u64,
    rounds_without_news: u32,
    /// Whether most of the last round's watched runs took too many steps.
    is_wasteful: bool,
}

impl<'a, C: Case> Guide<'a, C> {
    pub(super) fn new(
        feedback: Feedback,
        words: &'a [String],
        may_breed: bool,
        unseen: Option<Vec<C>>,
    ) -> Self {
        let (edges, equalities, costs, extremes) = Default::default();
        Self {
            feedback,
            words: if feedback.comparisons { words } else { &[] },
            may_breed,
            unseen,
            edges,
            equalities,
            costs,
            extremes,
            fewest_steps: u64::MAX,
            rounds_without_news: 0,
            is_wasteful: false,
        }
    }

    pub(super) fn is_watching(&self) -> bool {
        self.unseen.is_some()
    }

    pub(super) fn takes_turn(&self, rng: &mut Rng) -> bool {
        rng.one_in(match &self.unseen {
            Some(unseen) if !unseen.is_empty() => EAGER,
            _ if !self.may_breed || self.is_wasteful => ONLOOKING,
            Some(_) if self.rounds_without_news < ROUNDS_TO_STALE => EAGER,
            _ => STALE,
        })
    }

    /// `None` leaves the turn to an ordinary case, which may show something new as well.
    pub(super) fn next(&mut self, mut rng: Rng) -> Option<Ticket<C>> {
        if let Some(case) = self.unseen.as_mut().and_then(Vec::pop) {
            return Some(Ticket::Given(case));
        }
        let records = match rng.index(8) {
            0 if self.is_watching() => return None,
            1 | 2 if self.is_watching() => &mut self.edges,
            3..6 if self.is_watching() => &mut self.equalities,
            6 if self.is_watching() => &mut self.costs,
            _ => &mut self.extremes,
        };
        let record = records.pick(&mut rng)?;
        let edit = match record.operands {
            Some((left, right)) if !rng.one_in(3) => Some(Edit::Close(left, right)),
            _ if !self.words.is_empty() && rng.one_in(4) => {
                Some(Edit::Spell(self.words[rng.index(self.words.len())].clone()))
            }
            _ => None,
        };
        Some(Ticket::Mutant { parent: record.holder.clone(), edit, rng })
    }

    pub(super) fn learn(&mut self, lessons: &[Lesson<C>]) {
        let mut has_news = false;
        for Lesson { case, gist, trace, .. } in lessons {
            if self.feedback.extremes && gist.extreme != 0.0 {
                let goal = 2 * octave(case) + u64::from(gist.extreme < 0.0);
                self.extremes.offer(goal, case, gist.extreme.abs(), None, false);
            }
            has_news |= trace.as_ref().is_some_and(|trace| self.study(case, trace));
        }
        self.rounds_without_news = if has_news { 0 } else { self.rounds_without_news + 1 };
        let watched = lessons.iter().filter(|lesson| lesson.was_watched);
        self.is_wasteful =
            2 * watched.clone().filter(|it| it.trace.is_none()).count() > watched.count();
        for records in [&mut self.edges, &mut self.equalities, &mut self.costs, &mut self.extremes]
        {
            records.begin_round();
        }
    }

    /// Says whether the trace has a new edge, or comes nearer to an equality.
    fn study(&mut self, case: &C, trace: &Trace) -> bool {
        let mut has_news = false;
        for &(site, hits) in trace.hits.iter().filter(|_| self.feedback.coverage) {
            let bucket = if hits < 4 { hits } else { 2 + hits.ilog2().min(5) };
            has_news |= self.edges.offer(site << 3 | u64::from(bucket), case, 0.0, None, true);
        }
        for &(site, left, right) in trace.comparisons.iter().filter(|_| self.feedback.comparisons) {
            let (distance, is_met) = (left.abs_diff(right) as f64, left == right);
            let operands = (!is_met).then_some((left, right));
            has_news |= self.equalities.offer(site, case, -distance, operands, is_met);
        }
        self.fewest_steps = self.fewest_steps.min(trace.steps);
        if self.feedback.cost && case.size() >= SMALLEST_PATTERN {
            self.costs.offer(octave(case), case, trace.steps as f64, None, false);
        }
        has_news
    }

    /// The case with the most steps for its size, if steps grow much faster than sizes do.
    pub(super) fn dearest(&self) -> Option<C> {
        let rates = self.costs.iter().map(|record| {
            (record, (record.score - self.fewest_steps as f64) / record.holder.size() as f64)
        });
        let rates: Vec<_> = rates.collect();
        let (dearest, rate) = rates.iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
        let mut smaller = rates.iter().filter(|(other, _)| other.goal + 2 == dearest.goal);
        smaller.any(|(_, lower)| *rate > STEEP * lower).then(|| dearest.holder.clone())
    }

    /// The case with the most extreme answer, if larger inputs had larger ones.
    pub(super) fn most_extreme(&self) -> Option<C> {
        let best = self.extremes.iter().max_by(|a, b| a.score.total_cmp(&b.score))?;
        let mut smaller = self.extremes.iter().filter(|other| other.goal + 4 == best.goal);
        smaller.any(|other| best.score > STEEP * other.score).then(|| best.holder.clone())
    }
}

fn octave(case: &impl Case) -> u64 {
    case.size().max(1).ilog2().into()
}
