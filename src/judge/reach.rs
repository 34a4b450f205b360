//! Which inputs a slow oracle is asked about, and how long it is waited for.
//!
//! Its time may grow with an input's size, with its values, or both. Inputs below those that it
//! answered quickly are always tried. The rest are gambles, and what they waste is held to a share
//! of the time that has passed. Where only counts may decide, the clock is made up: answers are
//! free, a time-out costs its wait, and time passes with each input.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::search::{Case, Input};

const SHORTEST_WAIT: Duration = Duration::from_millis(150);
/// An answer is quick if it takes less than this part of the usual wait.
const QUICK_PART: u32 = 10;
const FIRST_STAKE: Duration = Duration::from_millis(500);
/// Gambles may waste one part in this many of the time that passes.
const WASTE_PART: u32 = 8;
/// After this many quick answers beyond it, a time-out is put down to chance.
const PARDON: u32 = 20;
/// What an input adds to the made-up clock.
const COUNTED_TICK: Duration = Duration::from_millis(1);
const LARGE_HEADER_BITS: u32 = 10;

/// How much work an input may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Extent {
    pub(crate) size: usize,
    /// The bits of its largest number.
    pub(crate) bits: u32,
    /// The same for its first line, where the counts and capacities that an oracle loops over are.
    pub(crate) header_bits: u32,
}

impl Extent {
    pub(crate) fn of(input: &Input) -> Self {
        let bits = |text: &str| {
            let numbers = text.split_ascii_whitespace().filter_map(|it| it.parse::<i64>().ok());
            u64::BITS - numbers.map(i64::unsigned_abs).max().unwrap_or(0).leading_zeros()
        };
        let header = input.as_str().lines().next().unwrap_or_default();
        Self { size: input.size(), bits: bits(input.as_str()), header_bits: bits(header) }
    }

    /// How many bits its values are above those of a `slow` input, in the respect in which they are
    /// least so. A large count may have been the cause there, whatever the values below it.
    fn bits_above(self, slow: Self) -> f64 {
        let above = |own: u32, other: u32| f64::from(own) - f64::from(other);
        let all = above(self.bits, slow.bits);
        match slow.header_bits {
            ..LARGE_HEADER_BITS => all,
            _ => all.min(above(self.header_bits, slow.header_bits)),
        }
    }
}

/// How much an answer is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Need {
    /// A reference can answer instead.
    Optional,
    /// Another input would do as well.
    Routine,
    /// The input was dear to come by: a generator's, or a step in shrinking.
    Keen,
    /// One of the few at full size.
    Rare,
}

struct Miss {
    extent: Extent,
    waited: Duration,
    /// Quick answers since, to inputs that it should have ruled out.
    doubts: u32,
}

/// Where an input lies, seen from those that were answered quickly.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Zone {
    Inside,
    Near,
    Far,
}

pub(crate) struct Reach {
    usual_wait: Duration,
    longest_wait: Duration,
    /// The largest size answered and its time, by whether that was quick and by bits.
    answered: BTreeMap<(bool, u32), (usize, Duration)>,
    misses: Vec<Miss>,
    /// By zone, so that long shots cannot starve the steps that move the border.
    wasted: [Duration; 3],
    /// The made-up clock, where only counts may decide.
    counted: Option<Duration>,
}

impl Reach {
    pub(crate) fn new(usual_wait: Duration, longest_wait: Duration, is_counted: bool) -> Self {
        let usual_wait = usual_wait.max(SHORTEST_WAIT).min(longest_wait);
        let (answered, misses, wasted) = Default::default();
        Self {
            usual_wait,
            longest_wait,
            answered,
            misses,
            wasted,
            counted: is_counted.then_some(Duration::ZERO),
        }
    }

    /// How long to wait, or `None` if the oracle should not be asked.
    pub(crate) fn wait(
        &mut self,
        extent: Extent,
        need: Need,
        elapsed: Duration,
    ) -> Option<Duration> {
        self.counted = self.counted.map(|passed| passed + COUNTED_TICK);
        let (zone, at_least) = (self.zone(extent), self.least_time(extent));
        let stake = FIRST_STAKE + self.counted.unwrap_or(elapsed) / WASTE_PART;
        let stake = stake.saturating_sub(self.wasted[zone as usize]).min(self.longest_wait);
        let slow = self.answered.range((false, extent.bits)..(true, 0)).map(|(_, point)| point);
        let took = slow.filter(|(size, _)| 2 * size >= extent.size).map(|point| point.1).max();
        let wait = self.usual_wait.max(3 * at_least.max(took.unwrap_or_default()));
        // A routine input that goes unchecked is not made up for when cases are counted.
        let is_dear = need == Need::Keen || need == Need::Routine && self.counted.is_some();
        match need {
            Need::Rare => (2 * at_least < self.longest_wait).then_some(self.longest_wait),
            _ if is_dear && at_least.is_zero() => Some(wait.min(self.longest_wait)),
            _ if zone == Zone::Inside => Some(self.usual_wait),
            _ if zone == Zone::Near => (!stake.is_zero()).then_some(self.usual_wait),
            Need::Optional => None,
            Need::Keen | Need::Routine => (wait <= stake).then_some(wait),
        }
    }

    pub(crate) fn answered(&mut self, extent: Extent, took: Duration, need: Need) {
        let took = if self.counted.is_some() { Duration::ZERO } else { took };
        let is_quick = took < self.usual_wait / QUICK_PART;
        if !is_quick && matches!(need, Need::Routine | Need::Optional) {
            self.wasted[self.zone(extent) as usize] += took;
        }
        let largest = self.answered.entry((is_quick, extent.bits)).or_default();
        *largest = (extent.size, took).max(*largest);
        let is_below =
            |miss: &Miss| miss.extent.size <= extent.size && extent.bits_above(miss.extent) >= 0.0;
        for miss in self.misses.iter_mut().filter(|miss| is_below(miss)) {
            // A wait that was only a little too short needs no second look.
            miss.doubts += if took >= miss.waited { PARDON } else { 1 };
        }
        self.misses.retain(|miss| miss.doubts < PARDON);
    }

    /// Hears that the oracle gave no answer after `waited`, at a cost of `took` on the clock.
    pub(crate) fn missed(&mut self, extent: Extent, waited: Duration, took: Duration) {
        self.wasted[self.zone(extent) as usize] +=
            if self.counted.is_some() { waited } else { took };
        self.misses.push(Miss { extent, waited, doubts: 0 });
    }

    /// Whether values, and not only size, have put inputs out of reach.
    pub(crate) fn depends_on_values(&self) -> bool {
        self.misses.iter().any(|miss| self.is_due_to_values(miss))
    }

    fn zone(&self, extent: Extent) -> Zone {
        let largest_quick =
            |bits| self.answered.range((true, bits)..).map(|(_, point)| point.0).max();
        let near_bits = if self.depends_on_values() { extent.bits.saturating_sub(2) } else { 0 };
        if !self.least_time(extent).is_zero() {
            Zone::Far
        } else if largest_quick(extent.bits) >= Some(extent.size) {
            Zone::Inside
        } else if largest_quick(near_bits).is_some_and(|size| size + size / 2 + 2 >= extent.size) {
            Zone::Near
        } else {
            Zone::Far
        }
    }

    fn is_due_to_values(&self, miss: &Miss) -> bool {
        let mut quick = self.answered.range((true, 0)..(true, miss.extent.bits));
        quick.any(|(_, (size, _))| *size >= miss.extent.size)
    }

    /// What its time-outs suggest that an input takes at least: time is taken to grow as the square
    /// of the size, and in step with the values where they matter.
    fn least_time(&self, extent: Extent) -> Duration {
        let estimate = |miss: &Miss| {
            let by_size = extent.size.max(1) as f64 / miss.extent.size.max(1) as f64;
            let growth = if self.is_due_to_values(miss) {
                by_size * extent.bits_above(miss.extent).exp2()
            } else if 3 * extent.bits < miss.extent.bits && by_size < 2.0 {
                // Such an input would show whether they do.
                0.0
            } else {
                by_size * by_size
            };
            if growth < 1.0 { Duration::ZERO } else { miss.waited.mul_f64(growth.min(1e6)) }
        };
        self.misses.iter().map(estimate).max().unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::Rng;

    struct Simulated {
        answered: Vec<Extent>,
        skipped: Vec<Extent>,
        slow_time: Duration,
    }

    /// Ten simulated seconds with an oracle that takes `seconds` for an input.
    fn simulate(need: Need, seconds: impl Fn(Extent) -> f64) -> Simulated {
        let mut reach = Reach::new(Duration::ZERO, Duration::from_secs(8), false);
        let (mut rng, mut now) = (Rng::new(1), Duration::ZERO);
        let mut seen = Simulated { answered: vec![], skipped: vec![], slow_time: Duration::ZERO };
        reach.answered(Extent { size: 1, bits: 1, header_bits: 1 }, Duration::ZERO, need);
        while now < Duration::from_secs(10) {
            let (size, bits) = (1 + rng.any_scale(4000) as usize, rng.size(1..=60) as u32);
            let header_bits = if rng.one_in(8) { bits.min(20) } else { bits.min(size.ilog2() + 1) };
            let extent = Extent { size, bits, header_bits };
            let takes = Duration::from_secs_f64(seconds(extent).min(1e6));
            let wait = reach.wait(extent, need, now);
            match wait {
                Some(wait) if takes > wait => reach.missed(extent, wait, wait),
                Some(_) => {
                    reach.answered(extent, takes, need);
                    seen.answered.push(extent);
                }
                None => seen.skipped.push(extent),
            }
            let spent = takes.min(wait.unwrap_or_default());
            seen.slow_time +=
                if spent > Duration::from_millis(20) { spent } else { Duration::ZERO };
            now += spent + Duration::from_micros(500);
        }
        seen
    }

    fn assert_thrifty(seconds: impl Fn(Extent) -> f64 + Copy) {
        let Simulated { answered, skipped, slow_time } = simulate(Need::Routine, seconds);
        let easy = |all: &[Extent]| all.iter().filter(|&&extent| seconds(extent) < 1e-3).count();
        assert!(slow_time < Duration::from_secs(4), "{slow_time:?}");
        assert!(easy(&answered) > 300, "{}", easy(&answered));
        assert!(easy(&skipped) * 4 < easy(&answered), "{} {}", easy(&skipped), easy(&answered));
    }

    #[test]
    fn finds_the_reach_of_an_exponential_oracle() {
        assert_thrifty(|extent| (extent.size as f64).exp2() * 1e-6);
    }

    #[test]
    fn finds_the_reach_of_a_quadratic_oracle() {
        assert_thrifty(|extent| (extent.size as f64).powi(2) * 1e-7);
    }

    #[test]
    fn finds_the_reach_of_an_oracle_that_counts_up_to_a_value() {
        assert_thrifty(|extent| f64::from(extent.bits).exp2() * 1e-7);
    }

    #[test]
    fn finds_the_reach_of_an_oracle_that_is_slow_in_both_ways() {
        assert_thrifty(|extent| f64::from(extent.bits).exp2() * extent.size as f64 * 1e-8);
    }

    #[test]
    fn a_large_count_does_not_put_large_values_out_of_reach() {
        assert_thrifty(|extent| f64::from(extent.header_bits).exp2() * 1e-6);
    }

    #[test]
    fn waits_for_every_answer_of_a_steady_slow_oracle_when_inputs_are_dear() {
        assert_eq!(simulate(Need::Keen, |_| 0.15).skipped, []);
    }

    #[test]
    fn where_counts_decide_the_load_changes_nothing_and_all_within_reach_is_asked() {
        let [idle, busy] = [1, 50].map(|load: u32| {
            let mut reach = Reach::new(Duration::ZERO, Duration::from_secs(8), true);
            let (mut rng, mut now) = (Rng::new(1), Duration::ZERO);
            let mut waits = Vec::new();
            for _ in 0..3000 {
                let extent = Extent { size: rng.size(1..=60), bits: 10, header_bits: 6 };
                let needs = Duration::from_micros(1 << extent.size.min(40));
                let wait = reach.wait(extent, Need::Routine, now);
                let took = load * needs.min(wait.unwrap_or_default());
                match wait {
                    Some(wait) if needs < wait => reach.answered(extent, took, Need::Routine),
                    Some(wait) => reach.missed(extent, wait, took),
                    None => assert!(needs > SHORTEST_WAIT, "{extent:?}"),
                }
                now += took;
                waits.push(wait);
            }
            assert!(reach.wasted.iter().sum::<Duration>() < Duration::from_secs(2));
            waits
        });
        assert_eq!(idle, busy);
    }

    #[test]
    fn gives_a_full_size_input_one_long_wait() {
        let long = Duration::from_secs(8);
        let (mut reach, full) = (
            Reach::new(Duration::ZERO, long, false),
            Extent { size: 200_000, bits: 30, header_bits: 18 },
        );
        assert_eq!(reach.wait(full, Need::Rare, long), Some(long));
        reach.missed(full, long, long);
        assert_eq!(reach.wait(full, Need::Rare, long), None);
    }
}
