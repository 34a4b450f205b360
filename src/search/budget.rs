//! What making one failure smaller may cost: time, a count of runs, or both.

use std::time::{Duration, Instant};

use super::Settings;
use super::settings::Clock;

const TIME: Duration = Duration::from_secs(10);
/// The part of that time which one look among smaller inputs may take.
const LOOK_TIME: Duration = Duration::from_secs(4);
/// Runs for each case that the search was allowed.
const RUNS_A_CASE: u64 = 10;
/// However few those were. Most failures shrink all the way in a few hundred.
const FEWEST_RUNS: u64 = 5000;
/// Input that counted runs may get through without reaching a smaller size, so that large inputs
/// are not polished for long.
const BYTES: u64 = 256 << 20;

pub(super) struct Budget {
    clock: Clock,
    deadline: Option<Instant>,
    /// What is left, if runs are counted.
    runs: Option<u64>,
    bytes_since_smaller: u64,
}

impl Budget {
    pub(super) fn new(settings: &Settings) -> Self {
        let runs = settings.cases.map(|cases| cases.saturating_mul(RUNS_A_CASE).max(FEWEST_RUNS));
        let deadline = (!settings.is_counted()).then(|| (settings.clock)() + TIME);
        Self { clock: settings.clock, deadline, runs, bytes_since_smaller: 0 }
    }

    /// For a few steps only.
    pub(super) fn brief(settings: &Settings) -> Self {
        Self { deadline: Some((settings.clock)() + LOOK_TIME / 2), ..Self::new(settings) }
    }

    /// Gives it a deadline, if it has none.
    pub(super) fn start_timing(&mut self) {
        self.deadline.get_or_insert((self.clock)() + TIME);
    }

    pub(super) fn is_spent(&self) -> bool {
        self.runs.is_some_and(|runs| runs == 0 || self.bytes_since_smaller >= BYTES)
            || self.is_past(self.deadline)
    }

    pub(super) fn is_past(&self, deadline: Option<Instant>) -> bool {
        deadline.is_some_and(|deadline| (self.clock)() >= deadline)
    }

    /// Whether there is time to repeat a run that `took` this long.
    pub(super) fn has_time_for(&self, took: Duration) -> bool {
        self.deadline.is_none() || took < TIME / 2
    }

    pub(super) fn spend(&mut self, runs: u64, bytes: usize) {
        self.runs = self.runs.map(|left| left.saturating_sub(runs));
        self.bytes_since_smaller += bytes as u64;
    }

    pub(super) fn found_smaller(&mut self) {
        self.bytes_since_smaller = 0;
    }

    /// When this part of a look that starts now must end.
    pub(super) fn end_of_look(&self, part: u32) -> Option<Instant> {
        self.deadline.map(|deadline| deadline.min((self.clock)() + LOOK_TIME / part))
    }

    /// Makes room for one more look, whatever was spent.
    pub(super) fn allow_a_look(&mut self) {
        self.deadline = self.deadline.map(|deadline| deadline.max((self.clock)() + LOOK_TIME));
        (self.runs, self.bytes_since_smaller) = (self.runs.map(|left| left.max(1)), 0);
    }
}
