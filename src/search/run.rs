//! A whole search: explore, then make the failure as small as it will go, then report.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};

use super::explore::{Explored, Leg, Tally};
use super::plan::{Brief, Coverage, Plan};
use super::tickets::Ticket;
use super::trial::{Failure, Trial};
use super::{
    Candidate, Case, Counterexample, Judge, Phase, Progress, Reducer, Report, Rigor, Settings,
    Shard, Source, Verdict, sizes,
};

/// What suits a candidate's speed.
pub(super) struct Pace {
    /// About how many cases a second it manages at best. It decides what is worth enumerating.
    cases_a_second: f64,
    /// Larger sizes are left to the closing cases.
    pub(super) largest_generated: usize,
    pub(super) cases_below: u64,
}

const CHEAP: Pace =
    Pace { cases_a_second: 1.5e6, largest_generated: usize::MAX, cases_below: 150_000 };
const DEAR: Pace = Pace { cases_a_second: 12e3, largest_generated: 4100, cases_below: 20_000 };

/// A size with this many inputs is worth enumerating under any budget.
pub(super) const FEWEST_ENUMERATED: u64 = 1000;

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
pub(super) struct Findings<C> {
    pub(super) failure: Option<Failure<C>>,
    /// The failure's turn, if it is a closing case.
    closing_turn: Option<u64>,
    pub(super) tally: Tally,
    pub(super) coverage: Coverage,
}

impl<C: Case, A> Search<'_, C, A> {
    /// Searches, starting with the `saved` counterexamples of earlier searches.
    pub(crate) fn run(&self, saved: Vec<C>) -> Result<Report> {
        let started = self.now();
        let mut given = saved;
        if self.settings.samples {
            given.extend(self.source.samples()?);
        }
        let budget = self.settings.time_budget();
        let findings = loop {
            // The closing cases get the last tenth, and starting over gets at least half.
            let left =
                budget.map(|all| (all * 9 / 10).saturating_sub(self.now() - started).max(all / 2));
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
        Ok(self.conclude(findings, None, started))
    }

    /// Runs one case, and shrinks it to the same verdict if it fails.
    pub(crate) fn replay(&self, case: &C) -> Result<Report> {
        let started = self.now();
        let trial = match self.trial(case, Rigor::Exact)? {
            Trial::Failed(lead) => self.confirm(lead)?,
            passed @ Trial::Passed { .. } => passed,
        };
        let (failure, tally) = match trial {
            Trial::Passed { checked, usage, .. } => {
                (None, Tally::of_pass(case.size(), checked, usage))
            }
            Trial::Failed(failure) => (Some(failure), Tally::of_pass(case.size(), true, None)),
        };
        let verdict = failure.as_ref().map(|failure| failure.verdict);
        let findings =
            Findings { failure, closing_turn: None, tally, coverage: Coverage::default() };
        Ok(self.conclude(findings, verdict, started))
    }

    pub(super) fn now(&self) -> Instant {
        (self.settings.clock)()
    }

    pub(super) fn pace(&self) -> &'static Pace {
        if self.candidate.is_dear() { &DEAR } else { &CHEAP }
    }

    pub(super) fn sizes_up_to(&self, max_size: usize) -> Option<RangeInclusive<usize>> {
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
        let brief = Brief {
            seed,
            sizes: sizes.clone(),
            largest_generated: self.pace().largest_generated,
            hints: self.hints,
            covered: Coverage::default(),
            enumeration_limit: (by_time.map_or(all_cases, |cases| all_cases.min(cases as u64)))
                .max(FEWEST_ENUMERATED)
                .saturating_mul(shard.count),
            thrifty: self.candidate.is_dear(),
        };
        let leg = Leg {
            rigor: Rigor::Quick,
            deadline: time.map(|time| self.now() + time),
            cases: all_cases - closing_cases,
            tickets: u64::MAX,
            max_size,
            shard,
            wanted: None,
        };
        self.progress.enter(Phase::Searching);
        let shortcuts_lost = self.candidate.shortcuts_lost();
        let mut findings = self.follow(Plan::new(self.source, given, brief), &leg)?;
        let ran_all = sizes.is_some_and(|sizes| findings.coverage.exhaustive_below > *sizes.end());
        let void = self.candidate.shortcuts_lost() != shortcuts_lost;
        if findings.failure.is_none() && !ran_all && !void {
            self.progress.enter(Phase::FullSize);
            let tickets = (0..).zip(closing).map(|(turn, size)| Ticket::Generated {
                size,
                turn,
                rng: self.closing_rng(turn),
                is_closing: true,
            });
            let cases = all_cases - findings.tally.cases;
            let leg = Leg { rigor: Rigor::Exact, deadline: None, cases, ..leg };
            let closed = self.explore(&mut Vec::from_iter(tickets).into_iter(), &leg)?;
            findings.tally.add(closed.tally);
            (findings.failure, findings.closing_turn) = (closed.failure, Some(closed.passed));
        }
        Ok(findings)
    }

    pub(super) fn follow(&self, mut plan: Plan<'_, C>, leg: &Leg) -> Result<Findings<C>> {
        let Explored { failure, tally, passed } = self.explore(&mut plan, leg)?;
        let coverage = match leg.shard {
            Shard::WHOLE => plan.coverage(passed, tally.smallest_unchecked),
            _ => Coverage::default(),
        };
        Ok(Findings { failure, closing_turn: None, tally, coverage })
    }

    fn conclude(
        &self,
        Findings { failure, closing_turn, tally, mut coverage }: Findings<C>,
        wanted: Option<Verdict>,
        started: Instant,
    ) -> Report {
        let (mut verdict, mut counterexample) = (Verdict::Passed, None);
        if let Some(found) = failure {
            let first_size = found.case.size();
            let mut best = self.minimise(found, closing_turn, &mut coverage, wanted);
            self.test_steadiness(&mut best);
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
        Report {
            verdict,
            cases: tally.cases,
            seed: self.settings.seed,
            exhaustive_up_to: coverage.exhaustive_below.saturating_sub(1),
            largest_size: tally.largest_size,
            counterexample,
            elapsed: self.now() - started,
            representative_up_to: coverage.represented_below.saturating_sub(1),
            enumerated: coverage.cases,
            tally,
        }
    }
}
