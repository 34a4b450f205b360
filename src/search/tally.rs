//! What the cases that ran add up to.

use super::{Case, Usage};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub(crate) cases: u64,
    /// The test cases in those whose answers were checked.
    pub(crate) tests: u64,
    pub(crate) largest_size: usize,
    /// Among the cases whose answers were checked.
    pub(crate) largest_checked_size: usize,
    pub(crate) largest_checked_value: u64,
    /// Cases that ran but whose answers nothing could check.
    pub(crate) unchecked: u64,
    pub(crate) smallest_unchecked: Option<usize>,
    /// Exact runs that passed a limit once and not again.
    pub(crate) borderline: u64,
    pub(crate) peak: Option<Usage>,
}

impl Tally {
    pub(super) fn add(&mut self, other: Self) {
        self.cases += other.cases;
        self.tests += other.tests;
        self.largest_size = self.largest_size.max(other.largest_size);
        self.largest_checked_size = self.largest_checked_size.max(other.largest_checked_size);
        self.largest_checked_value = self.largest_checked_value.max(other.largest_checked_value);
        self.unchecked += other.unchecked;
        self.borderline += other.borderline;
        self.smallest_unchecked =
            self.smallest_unchecked.into_iter().chain(other.smallest_unchecked).min();
        self.peak = (self.peak.into_iter().chain(other.peak))
            .reduce(|a, b| Usage { time: a.time.max(b.time), memory: a.memory.max(b.memory) });
    }

    pub(super) fn of_pass(case: &impl Case, checked: bool, usage: Option<Usage>) -> Self {
        let size = case.size();
        Self {
            cases: 1,
            tests: if checked { case.tests() as u64 } else { 0 },
            largest_size: size,
            largest_checked_size: if checked { size } else { 0 },
            largest_checked_value: if checked { case.magnitudes().largest } else { 0 },
            unchecked: u64::from(!checked),
            smallest_unchecked: (!checked).then_some(size),
            borderline: 0,
            peak: usage,
        }
    }
}
