//! Choices to a board and back. Frozen.
//!
//! Ladders and snakes are drawn by turns. Fuzzer bytes mostly start a jump just past the start of
//! the one before, which builds walls, or just past its end, which builds routes that ride one
//! jump after another. Each valid board has exactly one sequence of choices that needs no repair.

use std::ops::RangeInclusive;

use super::board::{Board, Jump, MOST_OF_A_KIND, free_squares, is_ladder, squares};
use super::solvers::bitset_frontier;
use crate::problem::{Choices, Encoder, Skew};

const NEARBY: Skew = Skew { few: 16, share: 176 };
const BEFORE_THE_FIRST: Jump = (1, 1);

pub(super) fn ladder_counts(size: usize) -> RangeInclusive<usize> {
    size.saturating_sub(MOST_OF_A_KIND).max(1)..=MOST_OF_A_KIND.min(size - 1)
}

pub(super) fn draw(size: usize, choices: &mut Choices) -> Board {
    let counts = ladder_counts(size);
    let ladders = counts.start() + choices.index(counts.clone().count());
    let mut jumps = Vec::with_capacity(size);
    for ladder in by_turns(vec![true; ladders], vec![false; size - ladders]) {
        let starts = starts(&jumps, ladder);
        let from = starts[choices.skewed_index(starts.len(), NEARBY)];
        let ends = ends(&jumps, from, ladder);
        jumps.push((from, ends[choices.index(ends.len())]));
    }
    open_a_way(&mut jumps);
    Board::new(jumps)
}

pub(super) fn encode(board: &Board, encoder: &mut Encoder) {
    let counts = ladder_counts(board.jumps().len());
    encoder.index(counts.clone().count(), board.ladders().len() - counts.start());
    let jumps = by_turns(board.ladders().to_vec(), board.snakes().to_vec());
    let place = |options: &[u8], square| options.iter().position(|&it| it == square).unwrap_or(0);
    for (drawn, jump) in jumps.iter().enumerate() {
        let starts = starts(&jumps[..drawn], is_ladder(jump));
        encoder.skewed_index(starts.len(), NEARBY, place(&starts, jump.0));
        let ends = ends(&jumps[..drawn], jump.0, is_ladder(jump));
        encoder.index(ends.len(), place(&ends, jump.1));
    }
}

/// One of `first`, one of `second`, and so on while either lasts.
fn by_turns<T: Copy>(first: Vec<T>, second: Vec<T>) -> Vec<T> {
    let turns = 0..first.len().max(second.len());
    turns.flat_map(|turn| first.get(turn).into_iter().chain(second.get(turn))).copied().collect()
}

/// Where the next jump can start, nearest past the previous jump's start or end first.
fn starts(jumps: &[Jump], ladder: bool) -> Vec<u8> {
    let free = free_squares(jumps);
    let dead_end = if ladder { free.ilog2() } else { free.trailing_zeros() };
    let mut left = free - (1 << dead_end);
    let (from, to) = jumps.last().copied().unwrap_or(BEFORE_THE_FIRST);
    let mut starts = Vec::with_capacity(left.count_ones() as usize);
    while left != 0 {
        let anchor = if starts.len() % 2 == 0 { from } else { to };
        let past = left >> anchor << anchor;
        let square = if past == 0 { left } else { past }.trailing_zeros();
        left -= 1 << square;
        starts.push(square as u8);
    }
    starts
}

fn ends(jumps: &[Jump], from: u8, ladder: bool) -> Vec<u8> {
    let (free, below) = (free_squares(jumps), (1 << from) - 1);
    squares(free & if ladder { !(below << 1 | 1) } else { below }).collect()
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
