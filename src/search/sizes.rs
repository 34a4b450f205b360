//! Which sizes generated cases have.

use std::ops::RangeInclusive;

use crate::base::rng::Rng;

/// How often a size lies 0, 1..=2, 3..=6, 7..=14 … above the smallest. Past the table the weight
/// falls faster than the size grows, so that large cases never take over the budget.
const OCTAVE_WEIGHTS: [f64; 6] = [1.0, 2.0, 3.0, 3.0, 2.0, 1.0];
const DECAY: f64 = 0.4;
/// Sixteenths of the cases that are spread over the middle sizes.
const MIDDLE_SHARE: usize = 14;
/// The same where only counts decide, so that cases beyond a slow oracle are not put off.
const COUNTED_MIDDLE_SHARE: usize = 9;
const MIDDLE_OCTAVES: f64 = 3.0;
/// One of those in this many is several times as large, if the oracle may reach that far.
const BEYOND_ODDS: usize = 24;

/// How far above the smallest a cautious search starts, and by what factor it goes on.
const FIRST_STEP: f64 = 8.0;
const STEP: f64 = 1.04;

/// Cases at the maximum size in each search.
const FULL_SIZE_CASES: usize = 10;
/// Sizes at which narrow counters and short arrays give out, tried once each at the end.
const LANDMARKS: [usize; 4] = [10_001, 32_769, 65_537, 100_001];
const MOST_LARGE_HINTS: usize = 9;

/// Where the middle sizes end.
#[derive(Clone, Copy)]
pub(crate) struct Middle {
    pub(crate) size: usize,
    /// Whether that is the oracle's reach, and not a guess.
    pub(crate) is_firm: bool,
}

impl Middle {
    pub(crate) fn up_to(size: usize) -> Self {
        Self { size, is_firm: true }
    }
}

/// A distribution that favours small sizes and boundaries.
pub(crate) struct Sizes {
    range: RangeInclusive<usize>,
    hints: Vec<usize>,
    middle: Option<Middle>,
    middle_share: usize,
    /// Whether sizes grow gradually, so that an exponential oracle is found slow before it hangs.
    is_cautious: bool,
}

impl Sizes {
    pub(crate) fn new(range: RangeInclusive<usize>, hints: &[i64]) -> Self {
        let sizes = hints.iter().filter_map(|&hint| usize::try_from(hint).ok());
        Self {
            hints: sizes.filter(|size| range.contains(size)).collect(),
            range,
            middle: None,
            middle_share: MIDDLE_SHARE,
            is_cautious: false,
        }
    }

    /// Spreads most sizes up to `middle`. Few slips show on a tiny input by chance, and shrinking
    /// gets there from a larger one.
    pub(crate) fn spread_up_to(self, middle: Option<Middle>) -> Self {
        Self { middle, ..self }
    }

    /// For an oracle that may be slow. Only a timed search learns by the clock how far it reaches.
    pub(super) fn mind_the_oracle(&mut self, is_timed: bool) {
        self.is_cautious = is_timed;
        self.middle_share = if is_timed { MIDDLE_SHARE } else { COUNTED_MIDDLE_SHARE };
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
        let so_far = match self.middle {
            None => turn.saturating_add(4),
            Some(_) if self.is_cautious => (FIRST_STEP * STEP.powf(turn as f64)) as usize,
            Some(middle) => middle.size.max(turn),
        };
        self.draw(rng).min(self.range.start().saturating_add(so_far))
    }

    pub(super) fn longest_chain(&self) -> Option<usize> {
        let Middle { size, is_firm } = self.middle?;
        Some(if is_firm { size } else { 10 * size }.min(*self.range.end()))
    }

    /// Most are near the top, since a larger input has more chances to hold what a slip needs.
    fn draw_middle(&self, rng: &mut Rng) -> Option<usize> {
        let (bottom, top) = (*self.range.start(), *self.range.end());
        let Middle { size, is_firm } = self.middle?;
        let stretch = if !is_firm && rng.one_in(BEYOND_ODDS) { rng.size(2..=6) } else { 1 };
        let width = size.saturating_mul(stretch).clamp(bottom, top) - bottom;
        let octaves = rng.fraction().powi(4) * MIDDLE_OCTAVES;
        Some(bottom + (width as f64 / octaves.exp2()).ceil() as usize)
    }

    pub(crate) fn draw(&self, rng: &mut Rng) -> usize {
        if let Some(size) = (self.middle.is_some() && rng.index(16) < self.middle_share)
            .then(|| self.draw_middle(rng))
            .flatten()
        {
            return size;
        }
        let (bottom, top) = (*self.range.start(), *self.range.end());
        let octaves = (top - bottom + 1).ilog2() as usize + 1;
        let weights = (0..octaves).scan(1.0, |weight, octave| {
            *weight = OCTAVE_WEIGHTS.get(octave).copied().unwrap_or(*weight * DECAY);
            Some(*weight)
        });
        let mut left = weights.clone().sum::<f64>() * rng.fraction();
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
