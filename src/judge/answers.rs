//! Right answers: stored ones, the oracle's as far as it reaches, and the reference's beyond.

use std::collections::{HashMap, VecDeque};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::blame::Blame;
use super::nuances;
use super::reach::{Need, Reach};
use super::solvers::{Solvers, run_to_answer};
use crate::base::cutoff;
use crate::base::sync::lock;
use crate::base::units::{counted, grouped};
use crate::files;
use crate::search::{Case, Input, Rigor, Ruling};
use crate::task::Output;
use crate::text::fingerprint;

/// From here on, inputs are among the few that close a search.
pub(crate) const FULL_SIZE: usize = 5000;
/// The reference is compared with the oracle on this many inputs, and then on one in eight.
const FIRST_COMPARISONS: u64 = 2000;
const REMEMBERED_ANSWERS: usize = 1024;

/// A case that comes with a problem, and its stored answer.
pub(crate) struct Loaded {
    pub(crate) input: Input,
    pub(crate) answer: Option<(PathBuf, Output)>,
}

/// What is known once the solvers have been tried on the simplest input and on the fixed cases.
pub(crate) struct Answers {
    stored: HashMap<u64, Output>,
    started: Instant,
    longest_wait: Duration,
    reach: Mutex<Reach>,
    /// Inputs that the oracle has just answered. It must answer them again to confirm a failure.
    recent: Mutex<VecDeque<u64>>,
    comparisons: AtomicU64,
    by_reference: Mutex<Gap>,
    unchecked: Mutex<Gap>,
    /// Whether the latest answer, which after a failure is the counterexample's, is the reference's.
    rests_on_reference: AtomicBool,
}

/// Inputs that the oracle did not answer.
#[derive(Clone, Copy, Default)]
struct Gap {
    count: u64,
    smallest: usize,
}

impl Gap {
    fn add(&mut self, size: usize) {
        self.smallest = if self.count == 0 { size } else { self.smallest.min(size) };
        self.count += 1;
    }
}

impl Answers {
    /// Fails if the solvers cannot answer `simplest`, or contradict a stored answer. Where `time` is
    /// short, it holds for the stored answers in all, and for each new input.
    pub(crate) fn vet(
        solvers: &Solvers,
        simplest: Option<&Input>,
        fixed: &[Loaded],
        need: Need,
        time: Option<Duration>,
    ) -> Result<Self> {
        let has_oracle = !solvers.oracle.is_absent();
        let longest_wait =
            has_oracle.then(|| solvers.longest_wait(&solvers.oracle, solvers.oracle_is_fast));
        let (longest_wait, simplest) =
            (longest_wait.transpose()?.unwrap_or_default(), simplest.filter(|_| has_oracle));
        let first = simplest.map(|input| solvers.first_answer(input, longest_wait)).transpose()?;
        let usual_wait = match need {
            _ if solvers.oracle_is_fast => longest_wait,
            Need::Routine => 4 * first.unwrap_or_default(),
            _ => Duration::from_secs(1).max(4 * first.unwrap_or_default()),
        };
        let reach = Reach::new(
            usual_wait,
            longest_wait.min(time.map_or(Duration::MAX, |time| time.max(usual_wait))),
            solvers.oracle.is_counted,
        );
        let (stored, recent, comparisons, by_reference, unchecked) = Default::default();
        let (started, reach) = (Instant::now(), Mutex::new(reach));
        let mut answers = Self {
            stored,
            started,
            longest_wait,
            reach,
            recent,
            comparisons,
            by_reference,
            unchecked,
            rests_on_reference: AtomicBool::new(false),
        };
        let is_late = Arc::new(move || time.is_some_and(|time| started.elapsed() >= time));
        for Loaded { input, answer } in fixed {
            let Some(answer) = answer else { continue };
            if !is_late() {
                cutoff::within(is_late.clone(), || answers.check_against(solvers, input, answer))?;
            }
            answers.stored.insert(fingerprint(input.as_str()), answer.1.clone());
        }
        Ok(answers)
    }

    fn check_against(
        &self,
        solvers: &Solvers,
        input: &Input,
        (path, stored): &(PathBuf, Output),
    ) -> Result<()> {
        let by_oracle = self.by_oracle(solvers, input, Rigor::Exact, Need::Keen)?;
        let by_reference = solvers.by_reference(input, Rigor::Exact)?;
        for (solver, output) in
            [(Some(&solvers.oracle), by_oracle), (solvers.reference.as_ref(), by_reference)]
        {
            if let Some((solver, output)) = solver.zip(output)
                && let Ruling::Rejected(_) =
                    solvers.comparison.rule(input, stored, &output, Rigor::Exact)?
            {
                let path = files::shown(path);
                let blame = Blame::new(format!("{solver} contradicts {path}")).on(input.as_str());
                let blame = blame.showing(&path, stored).showing("its answer", &output);
                bail!(blame.advising(nuances::advice(stored, &output)));
            }
        }
        Ok(())
    }

    /// An answer that was `saved` beside a counterexample serves as it is. The oracle may have been
    /// mended since, so it can overrule that before anyone is accused.
    pub(crate) fn recall(
        &self,
        solvers: &Solvers,
        input: &Input,
        rigor: Rigor,
        saved: Output,
    ) -> Result<Output> {
        let fresh =
            (rigor == Rigor::Exact).then(|| self.by_oracle(solvers, input, rigor, Need::Keen));
        Ok(fresh.transpose()?.flatten().unwrap_or(saved))
    }

    /// Whether a quick run would get an answer now, as far as one is to be had at all.
    pub(crate) fn is_within_reach(&self, solvers: &Solvers, input: &Input, need: Need) -> bool {
        solvers.reference.is_some()
            || lock(&self.reach).wait(&input.magnitudes(), need, self.started.elapsed()).is_some()
    }

    pub(crate) fn expect(
        &self,
        solvers: &Solvers,
        input: &Input,
        rigor: Rigor,
        need: Need,
    ) -> Result<Option<Output>> {
        if let Some(stored) = self.stored.get(&fingerprint(input.as_str())) {
            return Ok(Some(stored.clone()));
        }
        // Before a failure is believed on the reference's word, the oracle gets its chance.
        let need = match rigor {
            _ if solvers.reference.is_none() => need,
            Rigor::Exact if input.size() < FULL_SIZE => Need::Rare,
            _ => Need::Optional,
        };
        self.rests_on_reference.store(false, Relaxed);
        if let Some(answer) = self.by_oracle(solvers, input, rigor, need)? {
            let compared = self.comparisons.fetch_add(1, Relaxed);
            if rigor == Rigor::Exact || compared < FIRST_COMPARISONS || compared.is_multiple_of(8) {
                self.compare_reference(solvers, input, &answer, rigor)?;
            }
            return Ok(Some(answer));
        }
        let answer = solvers.by_reference(input, rigor)?;
        self.rests_on_reference.store(answer.is_some(), Relaxed);
        lock(if answer.is_some() { &self.by_reference } else { &self.unchecked }).add(input.size());
        Ok(answer)
    }

    fn by_oracle(
        &self,
        solvers: &Solvers,
        input: &Input,
        rigor: Rigor,
        need: Need,
    ) -> Result<Option<Output>> {
        if solvers.oracle.is_absent() {
            return Ok(None);
        }
        let (magnitudes, key) = (input.magnitudes(), fingerprint(input.as_str()));
        let is_repeat = rigor == Rigor::Exact && lock(&self.recent).contains(&key);
        let wait = {
            let mut reach = lock(&self.reach);
            reach.tick();
            reach.wait(&magnitudes, need, self.started.elapsed())
        };
        let Some(wait) = is_repeat.then_some(self.longest_wait).or(wait) else { return Ok(None) };
        let started = Instant::now();
        let Some(run) = run_to_answer(&solvers.oracle, input, wait, rigor)? else {
            lock(&self.reach).missed(&magnitudes, wait, started.elapsed());
            return Ok(None);
        };
        let took = run.cost.unwrap_or_else(|| started.elapsed());
        lock(&self.reach).answered(&magnitudes, took, rigor == Rigor::Quick);
        let mut recent = lock(&self.recent);
        recent.truncate(REMEMBERED_ANSWERS);
        recent.push_front(key);
        Ok(Some(run.stdout))
    }

    fn compare_reference(
        &self,
        solvers: &Solvers,
        input: &Input,
        answer: &[u8],
        rigor: Rigor,
    ) -> Result<()> {
        let Some(reference) = &solvers.reference else { return Ok(()) };
        let Some(output) = solvers.by_reference(input, rigor)? else { return Ok(()) };
        match solvers.comparison.rule(input, answer, &output, rigor)? {
            Ruling::Accepted => Ok(()),
            Ruling::Rejected(_) if rigor == Rigor::Quick => {
                self.expect(solvers, input, Rigor::Exact, Need::Keen).map(drop)
            }
            Ruling::Rejected(_) => {
                let blame = Blame::new(format!("{reference} disagrees with {}", solvers.oracle));
                let blame = blame.on(input.as_str()).showing("the oracle's answer", answer);
                bail!(blame.showing("the reference's answer", &output))
            }
        }
    }

    pub(crate) fn notes(&self, solvers: &Solvers, found_counterexample: bool) -> Vec<String> {
        if found_counterexample {
            let source = solvers.reference.iter().filter(|_| self.rests_on_reference.load(Relaxed));
            let note =
                |it| format!("The expected answer is from {it}: the oracle is too slow here.");
            return source.map(note).collect();
        }
        if solvers.oracle.is_absent() && solvers.reference.is_none() {
            let note = "There is no oracle, so beyond the samples only crashes, time and memory were \
                judged. Name a correct program, however slow, with --oracle.";
            return vec![note.to_owned()];
        }
        let values = if lock(&self.reach).depends_on_values() { ", with large values" } else { "" };
        let beyond = |gap: &Mutex<Gap>| {
            let Gap { count, smallest } = *lock(gap);
            let (inputs, smallest) = (counted(count, "input"), grouped(smallest as u64));
            let oracle = &solvers.oracle;
            (count > 0).then(|| {
                format!("{inputs} (from size {smallest} up{values}) that {oracle} is too slow for")
            })
        };
        let by_reference = beyond(&self.by_reference).zip(solvers.reference.as_ref());
        let by_reference = by_reference
            .map(|(inputs, reference)| format!("The answers to {inputs} came from {reference}."));
        let unchecked = beyond(&self.unchecked).map(|inputs| {
            format!("The answers to {inputs} went unchecked; only crashes, time and memory were judged there.")
        });
        by_reference.into_iter().chain(unchecked).collect()
    }
}
