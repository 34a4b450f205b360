//! From the first failure to the smallest: reduce it, and search again below it.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::explore::Leg;
use super::plan::{Brief, Coverage, Plan};
use super::run::Findings;
use super::trial::Failure;
use super::{Case, Phase, Rigor, SMALL_INPUT, Search, Shard, Verdict};
use crate::base::rng::Rng;

impl<C: Case, A> Search<'_, C, A> {
    /// Whether every input below `size` has passed, or none exists.
    pub(super) fn is_smallest(&self, size: usize, coverage: Coverage) -> bool {
        self.source
            .sizes()
            .is_some_and(|sizes| size <= (*sizes.start()).max(coverage.exhaustive_below))
    }

    /// Reduces the failure, then searches the smaller sizes afresh, since no chain of small steps
    /// need lead to the smallest failure; and so on while that finds one.
    pub(super) fn minimise(
        &self,
        mut best: Failure<C>,
        closing_turn: Option<u64>,
        coverage: &mut Coverage,
        wanted: Option<Verdict>,
    ) -> Failure<C> {
        if self.source.sizes().is_none() {
            best = self.shortest_generated(best, wanted);
        }
        let mut deadline = Instant::now() + self.settings.shrink_time;
        let mut shortcuts_lost = self.candidate.shortcuts_lost();
        if let Some(turn) = closing_turn {
            best = self.regrow(best, turn, Instant::now() + self.look_below_time());
        }
        for round in 1.. {
            self.progress.enter(Phase::Shrinking { size: best.case.size() });
            // A small input fails fast even when it hangs, because quick runs have little patience.
            if best.took < self.settings.shrink_time / 2 || best.case.text().len() <= SMALL_INPUT {
                best = self.reduce(best, deadline);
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
        best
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
        let brief = Brief {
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
        self.follow(Plan::new(self.source, Vec::new(), brief).near(best.case.clone()), &leg)
    }

    /// The part of the time for shrinking that one look among smaller inputs may take.
    fn look_below_time(&self) -> Duration {
        self.settings.shrink_time * 2 / 5
    }
}
