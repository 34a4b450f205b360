//! Choices to a board and back. Frozen.
//!
//! Ladders and snakes are drawn by turns. Fuzzer bytes mostly start a jump just past the start of
//! the one before, which builds walls, or just past its end, which builds routes that ride one
//! jump after another. Each valid board has exactly one sequence of choices that needs no repair.

use std::ops::RangeInclusive;

use super::board::{Board, Jump, MOST_OF_A_KIND, free_squares, is_ladder};
use super::solvers::bitset_frontier;
use crate::api::{Choices, Encoder, Skew};

const NEARBY: Skew = Skew { few: 16, share: 176 };
const SHORT: Skew = Skew { few: 12, share: 96 };
const BEFORE_THE_FIRST: Jump = (1, 1);

pub(super) fn ladder_counts(size: usize) -> RangeInclusive<usize> {
    size.saturating_sub(MOST_OF_A_KIND).max(1)..=MOST_OF_A_KIND.min(size - 1)
}

pub(super) fn draw(size: usize, choices: &mut Choices) -> Board {
    let counts = ladder_counts(size);
    let ladders = counts.start() + choices.index(counts.clone().count());
    let mut jumps = Vec::with_capacity(size);
    for ladder in by_turns(vec![true; ladders], vec![false; size - ladders]) {
        let from = choose(starts(&jumps, ladder), NEARBY, choices);
        jumps.push((from, choose(ends(&jumps, from, ladder), SHORT, choices)));
    }
    open_a_way(&mut jumps);
    Board::new(jumps)
}

pub(super) fn encode(board: &Board, encoder: &mut Encoder) {
    let counts = ladder_counts(board.jumps().len());
    encoder.index(counts.clone().count(), board.ladders().len() - counts.start());
    let jumps = by_turns(board.ladders().to_vec(), board.snakes().to_vec());

    for (drawn, jump) in jumps.iter().enumerate() {
        let (earlier, ladder) = (&jumps[..drawn], is_ladder(jump));
        point_at(jump.0, starts(earlier, ladder), NEARBY, encoder);
        point_at(jump.1, ends(earlier, jump.0, ladder), SHORT, encoder);
    }
}

/// One of `first`, one of `second`, and so on while either lasts.
fn by_turns<T: Copy>(first: Vec<T>, second: Vec<T>) -> Vec<T> {
    let turns = 0..first.len().max(second.len());
    turns.flat_map(|turn| first.get(turn).into_iter().chain(second.get(turn))).copied().collect()
}

/// Takes squares out of `options` one by one, each the one that `next` picks among those left.
fn in_order(options: u128, mut next: impl FnMut(u128) -> u32) -> impl ExactSizeIterator<Item = u8> {
    let mut left = options;
    (0..options.count_ones()).map(move |_| {
        let square = next(left);
        left -= 1 << square;
        square as u8
    })
}

/// Where the next jump can start: nearest past the previous jump's start and its end, by turns.
fn starts(jumps: &[Jump], ladder: bool) -> impl ExactSizeIterator<Item = u8> + use<> {
    let free = free_squares(jumps);
    let dead_end = if ladder { free.ilog2() } else { free.trailing_zeros() };
    let (mut anchor, mut other) = jumps.last().copied().unwrap_or(BEFORE_THE_FIRST);
    in_order(free - (1 << dead_end), move |left| {
        let past = left >> anchor << anchor;
        (anchor, other) = (other, anchor);
        if past == 0 { left } else { past }.trailing_zeros()
    })
}

/// Where it can end, nearest first.
fn ends(jumps: &[Jump], from: u8, ladder: bool) -> impl ExactSizeIterator<Item = u8> + use<> {
    let side = if ladder { u128::MAX << from << 1 } else { (1 << from) - 1 };
    in_order(
        free_squares(jumps) & side,
        move |left| if ladder { left.trailing_zeros() } else { left.ilog2() },
    )
}

fn choose(mut options: impl ExactSizeIterator<Item = u8>, skew: Skew, choices: &mut Choices) -> u8 {
    options.nth(choices.skewed_index(options.len(), skew)).expect("the index is within the options")
}

fn point_at(
    square: u8,
    mut options: impl ExactSizeIterator<Item = u8>,
    skew: Skew,
    encoder: &mut Encoder,
) {
    encoder.skewed_index(options.len(), skew, options.position(|it| it == square).unwrap_or(0));
}

/// Moves snakes out of their walls until square 100 can be reached. A moved snake's head is beside
/// no other, so walls only ever shrink.
pub(super) fn open_a_way(jumps: &mut [Jump]) {
    while bitset_frontier(jumps).is_none() {
        let heads =
            jumps.iter().filter(|jump| !is_ladder(jump)).fold(0u128, |set, jump| set | 1 << jump.0);
        let walls = (1..6).fold(heads, |walls, further| walls & heads >> further);
        let free = free_squares(jumps);
        let lonely = free & !(heads << 1 | heads >> 1);
        for jump in jumps.iter_mut().filter(|jump| u32::from(jump.0) == walls.ilog2()) {
            *jump = (lonely.ilog2() as u8, free.trailing_zeros() as u8);
        }
    }
}
