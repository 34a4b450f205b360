//! Runs in instrumented builds. They may clear a case and teach something, but never fail one.

use std::thread;

use anyhow::Result;

use super::pool::AnswerClass;
use super::trial::Pass;
use super::{Case, Rigor, Ruling, Search};

const LARGEST_WATCHED: usize = 1024;
/// A candidate that takes too many steps on this many of the first cases is not watched.
const PROBES: usize = 4;
/// Tells the oracle's sites from the candidate's.
const ORACLES: u64 = 1 << 32;

/// What a program did on one input. A site is a place in its code.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trace {
    /// Each site that was passed, and how often.
    pub(crate) hits: Vec<(u64, u32)>,
    /// Each site that compared integers, and the two that came closest.
    pub(crate) comparisons: Vec<(u64, i64, i64)>,
    pub(crate) steps: u64,
}

pub(crate) struct Watched<A> {
    pub(crate) answer: A,
    pub(crate) trace: Trace,
}

/// What a small case that passed has shown.
pub(super) struct Lesson<C> {
    pub(super) case: C,
    pub(super) answer_class: AnswerClass,
    pub(super) was_watched: bool,
    pub(super) trace: Option<Trace>,
}

impl<C: Case, A> Search<'_, C, A> {
    /// Builds the candidate and the oracle for watching, and says whether it works on some `probes`.
    pub(super) fn start_watching(&self, probes: &[C]) -> Result<bool> {
        let is_built = thread::scope(|scope| {
            scope.spawn(|| self.judge.start_watching());
            self.candidate.start_watching()
        });
        let mut probes = Vec::from_iter(probes.iter().filter(|_| is_built));
        probes.sort_by_key(|probe| probe.magnitudes().weight());
        for probe in probes.iter().take(PROBES) {
            if self.candidate.watch(probe)?.is_some() {
                return Ok(true);
            }
        }
        Ok(is_built && probes.is_empty())
    }

    /// The trace of both programs, with a pass if their answers agree.
    pub(super) fn watch(&self, case: &C) -> Result<Option<(Trace, Option<Pass>)>> {
        let watched = (case.size() <= LARGEST_WATCHED).then(|| self.candidate.watch(case));
        let Some(Watched { answer, mut trace }) = watched.transpose()?.flatten() else {
            return Ok(None);
        };
        let oracles = self.judge.is_within_reach(case).then(|| self.judge.watch(case));
        let expected = match oracles.transpose()?.flatten() {
            Some(Watched { answer, trace: Trace { hits, comparisons, .. } }) => {
                trace.hits.extend(hits.into_iter().map(|(site, hits)| (ORACLES | site, hits)));
                let comparisons = comparisons.into_iter();
                trace.comparisons.extend(comparisons.map(|(site, a, b)| (ORACLES | site, a, b)));
                Some(answer)
            }
            None => self.judge.expect(case, Rigor::Quick)?,
        };
        let is_accepted = |expected| {
            matches!(self.judge.rule(case, &expected, &answer, Rigor::Quick), Ok(Ruling::Accepted))
        };
        let pass = || Pass {
            checked: true,
            answer_class: self.answer_class(case, &answer),
            ..Pass::default()
        };
        Ok(Some((trace, expected.is_some_and(is_accepted).then(pass))))
    }
}
