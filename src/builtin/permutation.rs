//! Permutations as choices, and the orderings that are worth generating.

use crate::api::{Choices, Encoder};
use crate::base::rng::Rng;

/// Rearranges `items` by a Fisher–Yates shuffle; all-zero picks leave them as they are.
pub(super) fn rearrange<T>(items: &mut [T], mut pick: impl FnMut(usize) -> usize) {
    for at in 0..items.len().saturating_sub(1) {
        items.swap(at, at + pick(items.len() - at));
    }
}

/// The inverse: reports each pick, and how many options it has, that turns `items` into `goal`.
pub(super) fn picks_towards(mut items: Vec<u32>, goal: &[u32], mut pick: impl FnMut(usize, usize)) {
    for at in 0..items.len().saturating_sub(1) {
        let offset = items[at..].iter().position(|&item| item == goal[at]).unwrap_or(0);
        pick(items.len() - at, offset);
        items.swap(at, at + offset);
    }
}

pub(super) fn identity(len: usize) -> Vec<u32> {
    (1..=len as u32).collect()
}

pub(super) fn draw(len: usize, choices: &mut Choices) -> Vec<u32> {
    let mut items = identity(len);
    rearrange(&mut items, |options| choices.index(options));
    items
}

pub(super) fn encode(goal: &[u32], encoder: &mut Encoder) {
    picks_towards(identity(goal.len()), goal, |options, pick| encoder.index(options, pick));
}

/// The orders in which a sorted row can be laid out.
#[derive(Clone, Copy)]
pub(super) enum Arrangement {
    Random,
    Ascending,
    Descending,
    Valley,
    Peak,
    Zigzag,
    Rotated,
    Runs,
    NearlySorted,
}

impl Arrangement {
    pub(super) const ALL: [Self; 10] = {
        use Arrangement::*;
        [Random, Ascending, Descending, Valley, Peak, Zigzag, NearlySorted, Rotated, Runs, Random]
    };

    pub(super) fn arrange<T: Copy + Ord>(self, mut sorted: Vec<T>, rng: &mut Rng) -> Vec<T> {
        let len = sorted.len();
        match self {
            Self::Random => rng.shuffle(&mut sorted),
            Self::Ascending => {}
            Self::Descending => sorted.reverse(),
            Self::Valley | Self::Peak => {
                if matches!(self, Self::Peak) {
                    sorted.reverse();
                }
                let (left, right): (Vec<T>, Vec<T>) = sorted.iter().partition(|_| rng.one_in(2));
                sorted = left.into_iter().rev().chain(right).collect();
            }
            Self::Zigzag => {
                let from_ends = |at: usize| {
                    sorted[if at.is_multiple_of(2) { at / 2 } else { len - 1 - at / 2 }]
                };
                sorted = (0..len).map(from_ends).collect();
            }
            Self::Rotated => sorted.rotate_left(rng.index(len)),
            Self::Runs => {
                rng.shuffle(&mut sorted);
                for run in sorted.chunks_mut(2 + rng.any_scale(len as u64) as usize) {
                    run.sort_unstable();
                    if rng.one_in(2) {
                        run.reverse();
                    }
                }
            }
            Self::NearlySorted => {
                sorted = rng
                    .pick(&[Self::Ascending, Self::Descending, Self::Valley])
                    .arrange(sorted, rng);
                for _ in 0..=rng.index(2) {
                    sorted.swap(near_an_edge(len, rng), near_an_edge(len, rng));
                }
            }
        }
        sorted
    }
}

/// A position that is often at or near the start, the middle or the end, where loops go wrong.
pub(super) fn near_an_edge(len: usize, rng: &mut Rng) -> usize {
    let inward = rng.index(len.min(3));
    match rng.index(6) {
        0 => inward,
        1 => len - 1 - inward,
        2 => (len / 2 + inward).saturating_sub(1).min(len - 1),
        _ => rng.index(len),
    }
}

/// Replaces distinct values by their ranks, from 0.
pub(super) fn ranks<T: Copy + Ord>(values: &[T]) -> Vec<usize> {
    let mut by_value: Vec<(T, usize)> = values.iter().copied().zip(0..).collect();
    by_value.sort_unstable();
    let mut ranks = vec![0; values.len()];
    for (rank, (_, place)) in by_value.into_iter().enumerate() {
        ranks[place] = rank;
    }
    ranks
}
