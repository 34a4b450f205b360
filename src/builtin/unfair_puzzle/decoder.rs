//! Choices to a pair and back. Frozen.
//!
//! The second sequence is drawn as a departure from the first: where it starts, which neighbour
//! comes next, and then swaps that fuzzer bytes mostly decline. So good pairs and near misses are
//! common, and yet each pair has exactly one sequence of choices.

use super::puzzle::Permutations;
use crate::api::{Choices, Encoder, Skew};
use crate::builtin::permutation;

const DIRECTION: Skew = Skew { few: 2, share: 224 };
const NO_SWAP: Skew = Skew { few: 1, share: 208 };

pub(super) fn draw(size: usize, choices: &mut Choices) -> Permutations {
    let start = choices.index(size);
    let next = if size > 1 { choices.skewed_index(size - 1, DIRECTION) } else { 0 };
    let first = permutation::draw(size, choices);
    let mut second = lead_with(&first, start, next);
    permutation::rearrange(&mut second[size.min(2)..], |options| {
        choices.skewed_index(options, NO_SWAP)
    });
    Permutations { first, second }
}

pub(super) fn encode(Permutations { first, second }: &Permutations, encoder: &mut Encoder) {
    let size = first.len();
    let place = |value: u32| first.iter().position(|&it| it == value).unwrap_or(0);
    let start = place(second[0]);
    // The second number is some way ahead of the first, and the rest of the circle behind it.
    let next = second.get(1).map_or(0, |&value| {
        let ahead = (place(value) + size - start) % size;
        (2 * (ahead - 1)).min(2 * (size - ahead) - 1)
    });
    encoder.index(size, start);
    if size > 1 {
        encoder.skewed_index(size - 1, DIRECTION, next);
    }
    permutation::encode(first, encoder);
    let rest = lead_with(first, start, next).split_off(size.min(2));
    permutation::picks_towards(rest, &second[size.min(2)..], |options, pick| {
        encoder.skewed_index(options, NO_SWAP, pick);
    });
}

/// `first` read from `start`, forwards for an even `next` and backwards for an odd one, with the
/// item `next / 2` places further on brought second.
fn lead_with(first: &[u32], start: usize, next: usize) -> Vec<u32> {
    let mut sequence = first.to_vec();
    sequence.rotate_left(start);
    if next % 2 == 1 {
        sequence[1..].reverse();
    }
    if next >= 2 {
        sequence.swap(1, 1 + next / 2);
    }
    sequence
}
