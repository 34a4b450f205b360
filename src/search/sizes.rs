//! Which sizes generated cases have.

use std::ops::RangeInclusive;

use crate::base::rng::Rng;

/// How often a size lies 0, 1..=2, 3..=6, 7..=14 … above the smallest. Past the table the weight
/// falls faster than the size grows, so that large cases never take over the budget.
const OCTAVE_WEIGHTS: [f64; 6] = [1.0, 2.0, 3.0, 3.0, 2.0, 1.0];
const DECAY: f64 = 0.4;

/// Cases at the maximum size in each search.
const FULL_SIZE_CASES: usize = 10;
/// Sizes at which narrow counters and short arrays give out, tried once each at the end.
const LANDMARKS: [usize; 4] = [10_001, 32_769, 65_537, 100_001];
const MOST_LARGE_HINTS: usize = 9;

/// A distribution that favours small sizes and boundaries.
pub(crate) struct Sizes {
    range: RangeInclusive<usize>,
    hints: Vec<usize>,
}

impl Sizes {
    pub(crate) fn new(range: RangeInclusive<usize>, hints: &[i64]) -> Self {
        let sizes = hints.iter().filter_map(|&hint| usize::try_from(hint).ok());
        Self { hints: sizes.filter(|size| range.contains(size)).collect(), range }
    }

    /// Stops drawing `size` and everything below it, unless nothing else is left.
    pub(super) fn skip_through(&mut self, size: usize) {
        let top = *self.range.end();
        self.range = top.min(size + 1)..=top;
    }

    /// The size of the `turn`-th generated case. The first turns stay small, and each hint comes
    /// up early.
    pub(super) fn at_turn(&self, turn: u64, rng: &mut Rng) -> usize {
        let turn = usize::try_from(turn).unwrap_or(usize::MAX);
        let hints = self.hints.len();
        if turn % 4 == 3 && hints > 0 {
            let hint = self.hints[turn / 4 % hints];
            if turn / 4 < 3 * hints || rng.one_in(32 + hint / 4) {
                return hint;
            }
        }
        self.draw(rng).min(self.range.start().saturating_add(turn).saturating_add(4))
    }

    pub(crate) fn draw(&self, rng: &mut Rng) -> usize {
        let (bottom, top) = (*self.range.start(), *self.range.end());
        let octaves = (top - bottom + 1).ilog2() as usize + 1;
        let weights = (0..octaves).scan(1.0, |weight, octave| {
            *weight = OCTAVE_WEIGHTS.get(octave).copied().unwrap_or(*weight * DECAY);
            Some(*weight)
        });
        let mut left = weights.clone().sum::<f64>() * (rng.bits() as f64 / u64::MAX as f64);
        let octave = weights.take(octaves - 1).take_while(|weight| {
            left -= weight;
            left > 0.0
        });
        let span = 1usize << octave.count();
        let size = rng.size(bottom + span - 1..=top.min(bottom + 2 * span - 2));
        if size > 12 && rng.one_in(4) { near_boundary(size, rng).clamp(bottom, top) } else { size }
    }
}

fn near_boundary(size: usize, rng: &mut Rng) -> usize {
    let power_of_ten = 10usize.pow((size * 2).ilog10());
    let near_ten = size <= power_of_ten * 2 && rng.one_in(2);
    let boundary = if near_ten { power_of_ten } else { size.next_power_of_two() };
    boundary - 1 + rng.index(3)
}

/// The sizes that end a search: the maximum many times, and so the oracle's `reach`, then those
/// between the maximum and `covered`, the largest size of the main search.
pub(super) fn closing(
    covered: usize,
    top: usize,
    reach: Option<usize>,
    hints: &[i64],
) -> Vec<usize> {
    let mut sizes = vec![top; FULL_SIZE_CASES];
    sizes.extend(reach.filter(|&it| it < top).iter().flat_map(|&it| [it; FULL_SIZE_CASES]));
    if covered < top {
        let between = |size: &usize| (covered + 1..top).contains(size);
        let hints = hints.iter().filter_map(|&hint| usize::try_from(hint).ok());
        sizes.extend(hints.filter(between).take(MOST_LARGE_HINTS));
        sizes.extend(LANDMARKS.into_iter().chain([top - 1]).filter(between));
    }
    sizes
}
