//! Right answers: stored ones, the oracle's as far as it reaches, and the reference's beyond.

use std::collections::{HashMap, VecDeque};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::blame::Blame;
use super::comparison::Comparison;
use super::files;
use super::fixed::Loaded;
use super::helper::{AMPLE, Helper, before_blaming};
use super::lazy::locked;
use super::reach::{Extent, Need, Reach};
use super::validator::fingerprint;
use crate::program::{Ending, Run};
use crate::search::{Case, Input, Rigor, Ruling};
use crate::task::Output;
use crate::units::{Limits, counted, grouped, show_time};

/// The reference is compared with the oracle on this many inputs, and then on one in eight.
const FIRST_COMPARISONS: u64 = 2000;
const REMEMBERED_ANSWERS: usize = 1024;

/// The programs that know the answers.
pub(super) struct Solvers {
    pub(super) oracle: Helper,
    /// Whether the oracle is an accepted solution, not a brute force.
    pub(super) oracle_is_fast: bool,
    pub(super) reference: Option<Helper>,
    pub(super) comparison: Comparison,
    pub(super) limits: Limits,
}

impl Solvers {
    pub(super) fn helpers(&self) -> impl Iterator<Item = &Helper> {
        self.comparison.checker().into_iter().chain([&self.oracle]).chain(&self.reference)
    }

    /// More than a judge allows an accepted solution, since this machine may be slower.
    fn longest_wait(&self, solver: &Helper, is_fast: bool) -> Result<Duration> {
        let allowed = solver.program()?.allowance(self.limits).time;
        Ok(if is_fast { 3 * allowed } else { allowed }.max(Duration::from_secs(2)))
    }
}

/// The answer of `solver`, or `None` if the input is too much for it.
pub(super) fn ask(
    solver: &Helper,
    input: &Input,
    wait: Duration,
    rigor: Rigor,
) -> Result<Option<Output>> {
    before_blaming(rigor, |rigor| {
        let limits = Limits { time: wait, ..AMPLE };
        let run = solver.run(input.as_str().as_bytes(), &[], limits, rigor)?;
        match run.ending {
            Ending::Exited(0) => Ok(Some(run.stdout)),
            _ if is_exhausted(&run, Extent::of(input)) => Ok(None),
            _ => bail!(solver.failed(&run).on(input.as_str())),
        }
    })
}

/// Whether a run failed for want of time, memory or stack. No input excuses the last two unless it
/// is large.
fn is_exhausted(run: &Run, Extent { size, bits }: Extent) -> bool {
    const TOO_DEEP: [&str; 5] = [
        "RecursionError",
        "StackOverflowError",
        "call stack size",
        "stack overflow",
        "stack exceeds",
    ];
    const SIGSEGV: i32 = 11;
    match run.ending {
        Ending::TimeLimit => true,
        Ending::MemoryLimit | Ending::OutputLimit => size > 6 || bits > 3,
        _ if TOO_DEEP.iter().any(|words| run.stderr.contains(words)) => size > 20 || bits > 4,
        Ending::Signalled(SIGSEGV) => size > 50_000 || bits > 18 && size < 20,
        Ending::Exited(_) | Ending::Signalled(_) => false,
    }
}

/// What is known once the solvers have been tried on the simplest input and on the fixed cases.
pub(super) struct Answers {
    stored: HashMap<u64, Output>,
    started: Instant,
    longest_wait: Duration,
    reach: Mutex<Reach>,
    /// Inputs that the oracle has just answered. It must answer them again to confirm a failure.
    recent: Mutex<VecDeque<u64>>,
    comparisons: AtomicU64,
    by_reference: Mutex<Gap>,
    unchecked: Mutex<Gap>,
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
    /// Fails if the solvers cannot answer `simplest`, or contradict a stored answer.
    pub(super) fn vet(
        solvers: &Solvers,
        simplest: Option<&Input>,
        fixed: &[Loaded],
        need: Need,
    ) -> Result<Self> {
        let longest_wait = solvers.longest_wait(&solvers.oracle, solvers.oracle_is_fast)?;
        let first = simplest.map(|input| first_answer(solvers, input, longest_wait)).transpose()?;
        let usual_wait = match need {
            _ if solvers.oracle_is_fast => longest_wait,
            Need::Routine => 4 * first.unwrap_or_default(),
            _ => Duration::from_secs(1).max(4 * first.unwrap_or_default()),
        };
        let mut reach = Reach::new(usual_wait, longest_wait);
        simplest.inspect(|input| reach.answered(Extent::of(input), Duration::ZERO, need));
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
        };
        for case in fixed {
            answers.store(solvers, case)?;
        }
        Ok(answers)
    }

    fn store(&mut self, solvers: &Solvers, Loaded { input, answer }: &Loaded) -> Result<()> {
        let Some((path, stored)) = answer else { return Ok(()) };
        let by_oracle = self.by_oracle(solvers, input, Rigor::Exact, Need::Keen)?;
        let by_reference = by_reference(solvers, input, Rigor::Exact)?;
        for (solver, output) in
            [(Some(&solvers.oracle), by_oracle), (solvers.reference.as_ref(), by_reference)]
        {
            if let Some((solver, output)) = solver.zip(output)
                && let Ruling::Rejected(_) =
                    solvers.comparison.rule(input, stored, &output, Rigor::Exact)?
            {
                let path = files::shown(path);
                let blame = Blame::new(format!("{solver} contradicts {path}")).on(input.as_str());
                bail!(blame.showing(&path, stored).showing("its answer", &output));
            }
        }
        self.stored.insert(fingerprint(input.as_str()), stored.clone());
        Ok(())
    }

    pub(super) fn expect(
        &self,
        solvers: &Solvers,
        input: &Input,
        rigor: Rigor,
        need: Need,
    ) -> Result<Option<Output>> {
        if let Some(stored) = self.stored.get(&fingerprint(input.as_str())) {
            return Ok(Some(stored.clone()));
        }
        let need = if solvers.reference.is_some() { Need::Optional } else { need };
        if let Some(answer) = self.by_oracle(solvers, input, rigor, need)? {
            let compared = self.comparisons.fetch_add(1, Relaxed);
            if rigor == Rigor::Exact || compared < FIRST_COMPARISONS || compared.is_multiple_of(8) {
                self.compare_reference(solvers, input, &answer, rigor)?;
            }
            return Ok(Some(answer));
        }
        let answer = by_reference(solvers, input, rigor)?;
        locked(if answer.is_some() { &self.by_reference } else { &self.unchecked })
            .add(input.size());
        Ok(answer)
    }

    fn by_oracle(
        &self,
        solvers: &Solvers,
        input: &Input,
        rigor: Rigor,
        need: Need,
    ) -> Result<Option<Output>> {
        let (extent, key) = (Extent::of(input), fingerprint(input.as_str()));
        let is_repeat = rigor == Rigor::Exact && locked(&self.recent).contains(&key);
        let wait = locked(&self.reach).wait(extent, need, self.started.elapsed());
        let Some(wait) = is_repeat.then_some(self.longest_wait).or(wait) else { return Ok(None) };
        let started = Instant::now();
        let answer = ask(&solvers.oracle, input, wait, rigor)?;
        if answer.is_none() {
            locked(&self.reach).missed(extent, wait, started.elapsed());
            return Ok(None);
        }
        locked(&self.reach).answered(extent, started.elapsed(), need);
        let mut recent = locked(&self.recent);
        recent.truncate(REMEMBERED_ANSWERS);
        recent.push_front(key);
        Ok(answer)
    }

    fn compare_reference(
        &self,
        solvers: &Solvers,
        input: &Input,
        answer: &[u8],
        rigor: Rigor,
    ) -> Result<()> {
        let Some(reference) = &solvers.reference else { return Ok(()) };
        let Some(output) = by_reference(solvers, input, rigor)? else { return Ok(()) };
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

    pub(super) fn notes(&self, solvers: &Solvers) -> Vec<String> {
        let values =
            if locked(&self.reach).depends_on_values() { ", with large values" } else { "" };
        let beyond = |gap: &Mutex<Gap>| {
            let Gap { count, smallest } = *locked(gap);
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
            format!("The answers to {inputs} went unchecked; crashes, time and memory were judged.")
        });
        by_reference.into_iter().chain(unchecked).collect()
    }
}

/// How long the oracle takes on an input that it has to manage. The checker must accept its answer.
fn first_answer(solvers: &Solvers, input: &Input, wait: Duration) -> Result<Duration> {
    let started = Instant::now();
    let answer = ask(&solvers.oracle, input, wait, Rigor::Exact)?;
    let took = started.elapsed();
    let Some(answer) = answer else {
        let (oracle, wait) = (&solvers.oracle, show_time(wait));
        let summary = format!("{oracle} cannot answer even the simplest input within {wait}");
        bail!(Blame::new(summary).on(input.as_str()));
    };
    solvers.comparison.rule(input, &answer, &answer, Rigor::Exact)?;
    Ok(took)
}

fn by_reference(solvers: &Solvers, input: &Input, rigor: Rigor) -> Result<Option<Output>> {
    let Some(reference) = &solvers.reference else { return Ok(None) };
    ask(reference, input, solvers.longest_wait(reference, true)?, rigor)
}
