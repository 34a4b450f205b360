//! Which warm runs are repeated in a fresh process.

use std::env;
use std::sync::LazyLock;
use std::time::Duration;

/// Most faults of a host show at once, or as soon as one case follows another.
const EARLY_SUCCESSES: [u64; 6] = [1, 2, 4, 8, 32, 128];
/// A helper's refusals are its answers too, and take other paths through a host.
const EARLY_FAILURES: u64 = 3;
/// Later spot checks take one part in this many of the time spent warm.
const TIME_SHARE: u32 = 33;

/// Whether `BANRYE_AUDIT=all` asks for every warm run to be repeated.
pub(super) fn is_total() -> bool {
    static TOTAL: LazyLock<bool> =
        LazyLock::new(|| env::var_os("BANRYE_AUDIT").is_some_and(|value| value == "all"));
    *TOTAL
}

#[derive(Default)]
pub(super) struct Schedule {
    successes: u64,
    failures: u64,
    /// Time spent warm since the last spot check.
    saved: Duration,
    /// What the last spot check took.
    price: Duration,
    pub(super) repeats: u64,
}

impl Schedule {
    /// Counts a warm run, and says whether to repeat it.
    pub(super) fn is_due(&mut self, succeeded: bool, took: Duration) -> bool {
        let is_early = if succeeded {
            self.successes += 1;
            EARLY_SUCCESSES.contains(&self.successes)
        } else {
            self.failures += 1;
            self.failures <= EARLY_FAILURES
        };
        self.saved += took;
        let is_due = is_early || !self.price.is_zero() && self.saved >= self.price * TIME_SHARE;
        if is_due {
            self.saved = Duration::ZERO;
        }
        is_due || is_total()
    }

    pub(super) fn repeated(&mut self, took: Duration) {
        self.price = took;
        self.repeats += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn checks_densely_at_first_and_then_within_its_share() {
        let mut schedule = Schedule::default();
        schedule.repeated(Duration::from_millis(10));
        let warm = Duration::from_micros(100);
        let repeated: Vec<u64> = (1..=10_000).filter(|_| schedule.is_due(true, warm)).collect();
        assert_eq!(repeated, [1, 2, 4, 8, 32, 128, 3428, 6728]);
        assert!(schedule.is_due(false, warm));
    }
}
