//! A whole search: explore, then make the failure as small as it will go, then report.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};

use super::explore::{Explored, Leg, Tally};
use super::plan::{Coverage, Outline, Plan, Ticket};
use super::trial::{Failure, Trial};
use super::{
    Candidate, Case, Counterexample, Judge, Phase, Progress, Reducer, Report, Rigor, Settings,
    Shard, Source, Verdict, sizes,
};
use crate::interrupt;
use crate::rng::Rng;

/// Texts up to this long fail fast even when they hang, because quick runs have little patience.
const SHORT_TEXT: usize = 64 << 10;

/// What suits a candidate's speed.
struct Pace {
    /// About how many cases a second it manages at best. It decides what is worth enumerating.
    cases_a_second: f64,
    /// Larger sizes are left to the closing cases.
    largest_generated: usize,
    cases_below: u64,
}

const CHEAP: Pace =
    Pace { cases_a_second: 1.5e6, largest_generated: usize::MAX, cases_below: 150_000 };
const DEAR: Pace = Pace { cases_a_second: 12e3, largest_generated: 4100, cases_below: 20_000 };

pub(crate) struct Search<'a, C, A> {
    pub(crate) source: &'a dyn Source<C>,
    pub(crate) reducer: &'a dyn Reducer<C>,
    pub(crate) judge: &'a dyn Judge<C, A>,
    pub(crate) candidate: &'a dyn Candidate<C, A>,
    pub(crate) settings: &'a Settings,
    /// Numbers worth trying as sizes and values.
    pub(crate) hints: &'a [i64],
    pub(crate) progress: &'a Progress,
}

/// What a search has established so far.
struct Findings<C> {
    failure: Option<Failure<C>>,
    tally: Tally,
    coverage: Coverage,
}

impl<C: Case, A> Search<'_, C, A> {
    /// Searches, starting with the `saved` counterexamples of earlier searches.
    pub(crate) fn run(&self, saved: Vec<C>) -> Result<Report> {
        let started = Instant::now();
        let mut given = saved;
        if self.settings.samples {
            given.extend(self.source.samples()?);
        }
        let budget = self.settings.time_budget();
        let findings = loop {
            // The closing cases get the last tenth, and starting over gets at least half.
            let left =
                budget.map(|all| (all * 9 / 10).saturating_sub(started.elapsed()).max(all / 2));
            let shortcuts_lost = self.candidate.shortcuts_lost();
            let mut findings = self.search(given.clone(), left)?;
            if self.candidate.shortcuts_lost() == shortcuts_lost {
                break findings;
            } else if findings.failure.is_some() {
                findings.coverage = Coverage::default();
                break findings;
            }
        };
        ensure!(
            findings.tally.cases > 0 || self.settings.shard != Shard::WHOLE,
            "no input could be made within the size and time allowed, so nothing was checked"
        );
        self.conclude(findings, None, started)
    }

    /// Runs one case, and shrinks it to the same verdict if it fails.
    pub(crate) fn replay(&self, case: &C) -> Result<Report> {
        let started = Instant::now();
        let trial = match self.trial(case, Rigor::Exact)? {
            Trial::Failed(lead) => self.confirm(lead)?,
            passed @ Trial::Passed { .. } => passed,
        };
        let (failure, tally) = match trial {
            Trial::Passed { checked, usage } => (None, Tally::of_pass(case.size(), checked, usage)),
            Trial::Failed(failure) => (Some(failure), Tally::of_pass(case.size(), true, None)),
        };
        let verdict = failure.as_ref().map(|failure| failure.verdict);
        self.conclude(Findings { failure, tally, coverage: Coverage::default() }, verdict, started)
    }

    fn pace(&self) -> &'static Pace {
        if self.candidate.is_dear() { &DEAR } else { &CHEAP }
    }

    /// The part of the time for shrinking that one look among smaller inputs may take.
    fn look_below_time(&self) -> Duration {
        self.settings.shrink_time * 2 / 5
    }

    fn sizes_up_to(&self, max_size: usize) -> Option<RangeInclusive<usize>> {
        self.source.sizes().map(|sizes| *sizes.start()..=max_size.min(*sizes.end()))
    }

    fn search(&self, given: Vec<C>, time: Option<Duration>) -> Result<Findings<C>> {
        let Settings { seed, max_size, shard, .. } = *self.settings;
        let sizes = self.sizes_up_to(max_size);
        let closing = match &sizes {
            Some(sizes) if sizes.is_empty() => {
                bail!("no input is as small as {max_size}: the smallest has size {}", sizes.start())
            }
            Some(sizes) => sizes::closing(self.pace().largest_generated, *sizes.end(), self.hints),
            None => Vec::new(),
        };
        let all_cases = self.settings.cases.unwrap_or(u64::MAX);
        let closing_cases = (closing.len() as u64).div_ceil(shard.count).min(all_cases / 2);
        let by_time =
            self.settings.time_budget().map(|time| time.as_secs_f64() * self.pace().cases_a_second);
        let outline = Outline {
            seed,
            sizes: sizes.clone(),
            largest_generated: self.pace().largest_generated,
            hints: self.hints,
            covered: Coverage::default(),
            enumeration_limit: (by_time.map_or(all_cases, |cases| all_cases.min(cases as u64)))
                .max(1000)
                .saturating_mul(shard.count),
            thrifty: self.candidate.is_dear(),
        };
        let leg = Leg {
            rigor: Rigor::Quick,
            deadline: time.map(|time| Instant::now() + time),
            cases: all_cases - closing_cases,
            max_size,
            shard,
            wanted: None,
        };
        self.progress.enter(Phase::Searching);
        let shortcuts_lost = self.candidate.shortcuts_lost();
        let mut findings = self.follow(Plan::new(self.source, given, outline), &leg)?;
        let ran_all = sizes.is_some_and(|sizes| findings.coverage.exhaustive_below > *sizes.end());
        let void = self.candidate.shortcuts_lost() != shortcuts_lost;
        if findings.failure.is_none() && !ran_all && !void {
            self.progress.enter(Phase::FullSize);
            let mut tickets = (0..).zip(closing).map(|(turn, size)| Ticket::Generated {
                size,
                turn,
                rng: Rng::stream(!seed, turn),
            });
            let cases = all_cases - findings.tally.cases;
            let leg = Leg { rigor: Rigor::Exact, deadline: None, cases, ..leg };
            let closed = self.explore(&mut tickets, &leg)?;
            findings.tally.add(closed.tally);
            findings.failure = closed.failure;
        }
        Ok(findings)
    }

    fn follow(&self, mut plan: Plan<'_, C>, leg: &Leg) -> Result<Findings<C>> {
        let Explored { failure, tally, passed } = self.explore(&mut plan, leg)?;
        let coverage = match leg.shard {
            Shard::WHOLE => plan.coverage(passed, tally.smallest_unchecked),
            _ => Coverage::default(),
        };
        Ok(Findings { failure, tally, coverage })
    }

    /// Whether every input below `size` has passed, or none exists.
    fn is_smallest(&self, size: usize, coverage: Coverage) -> bool {
        self.source
            .sizes()
            .is_some_and(|sizes| size <= (*sizes.start()).max(coverage.exhaustive_below))
    }

    /// Reduces the failure, then searches the smaller sizes afresh, since no chain of small steps
    /// need lead to the smallest failure; and so on while that finds one.
    fn minimise(
        &self,
        mut best: Failure<C>,
        coverage: &mut Coverage,
        wanted: Option<Verdict>,
    ) -> Result<Failure<C>> {
        if self.source.sizes().is_none() {
            best = self.shortest_generated(best, wanted);
        }
        let mut deadline = Instant::now() + self.settings.shrink_time;
        let mut shortcuts_lost = self.candidate.shortcuts_lost();
        for round in 1.. {
            self.progress.enter(Phase::Shrinking { size: best.case.size() });
            if best.took < self.settings.shrink_time / 2 || best.case.text().len() <= SHORT_TEXT {
                best = self.reduce(best, deadline)?;
            }
            if self.candidate.shortcuts_lost() != shortcuts_lost {
                (*coverage, shortcuts_lost) =
                    (Coverage::default(), self.candidate.shortcuts_lost());
            }
            if round == 1 {
                deadline = deadline.max(Instant::now() + self.look_below_time());
            }
            let size = best.case.size();
            if self.is_smallest(size, *coverage) || size == 0 || Instant::now() >= deadline {
                break;
            }
            // Whatever goes wrong down there, the counterexample in hand still stands.
            let Ok(below) = self.look_below(&best, *coverage, wanted, round, deadline) else {
                break;
            };
            let void = self.candidate.shortcuts_lost() != shortcuts_lost;
            *coverage = if void { Coverage::default() } else { below.coverage };
            match below.failure {
                Some(smaller) => best = smaller,
                None if void => {}
                None => break,
            }
        }
        Ok(best)
    }

    /// Where sizes cannot be aimed at, further seeds give the reducer a shorter start.
    fn shortest_generated(&self, mut best: Failure<C>, wanted: Option<Verdict>) -> Failure<C> {
        let deadline = Instant::now() + self.look_below_time() / 4;
        for round in (u64::from(u32::MAX)..).take_while(|_| Instant::now() < deadline) {
            match self.look_below(&best, Coverage::default(), wanted, round, deadline) {
                Ok(Findings { failure: Some(shorter), .. }) => best = shorter,
                _ => break,
            }
        }
        best
    }

    fn look_below(
        &self,
        best: &Failure<C>,
        covered: Coverage,
        wanted: Option<Verdict>,
        round: u64,
        deadline: Instant,
    ) -> Result<Findings<C>> {
        let (max_size, cases) = (best.case.size().saturating_sub(1), self.pace().cases_below);
        let too_slow = best.verdict == Verdict::TimeLimit && self.candidate.is_dear();
        // A failure that needs size is likeliest just below the size in hand.
        let near = [max_size, max_size - max_size / 8, max_size / 2].map(|size| size as i64);
        let hints = [&near, self.hints].concat();
        let outline = Outline {
            seed: Rng::stream(self.settings.seed, !round).bits(),
            sizes: self.sizes_up_to(max_size),
            // A slow program would spend the whole look on one input of middle size.
            largest_generated: if too_slow { 256 } else { self.pace().largest_generated },
            hints: &hints,
            covered,
            enumeration_limit: cases * 3 / 4,
            thrifty: false,
        };
        let deadline = Some(deadline.min(Instant::now() + self.look_below_time()));
        let leg =
            Leg { rigor: Rigor::Quick, deadline, cases, max_size, shard: Shard::WHOLE, wanted };
        self.follow(Plan::new(self.source, Vec::new(), outline), &leg)
    }

    fn conclude(
        &self,
        Findings { failure, tally, mut coverage }: Findings<C>,
        wanted: Option<Verdict>,
        started: Instant,
    ) -> Result<Report> {
        let (mut verdict, mut counterexample) = (Verdict::Passed, None);
        if let Some(found) = failure {
            let first_size = found.case.size();
            let mut best = self.minimise(found, &mut coverage, wanted)?;
            if let Err(error) = self.test_steadiness(&mut best)
                && !interrupt::requested()
            {
                return Err(error);
            }
            if best.flaky || best.case.size() < coverage.exhaustive_below {
                // Inputs that passed once may fail another time, so nothing is covered.
                coverage = Coverage::default();
            }
            verdict = if best.flaky { Verdict::Flaky } else { best.verdict };
            counterexample = Some(Counterexample {
                input: best.case.text().into_owned(),
                size: best.case.size(),
                proven_smallest: self.is_smallest(best.case.size(), coverage),
                expected: best.expected,
                actual: best.actual,
                reason: best.reason,
                stderr: best.stderr,
                first_size,
            });
        }
        Ok(Report {
            verdict,
            cases: tally.cases,
            seed: self.settings.seed,
            exhaustive_up_to: coverage.exhaustive_below.saturating_sub(1),
            largest_size: tally.largest_size,
            counterexample,
            elapsed: started.elapsed(),
            representative_up_to: coverage.represented_below.saturating_sub(1),
            enumerated: coverage.cases,
            tally,
        })
    }
}
