//! Choices to a board and back. Frozen.
//!
//! Ladders and snakes are drawn by turns. Fuzzer bytes mostly start a jump just past the start of
//! the one before, which builds walls, or just past its end, which builds routes that ride one
//! jump after another. Each valid board has exactly one sequence of choices that needs no repair.

use std::ops::RangeInclusive;

use super::board::{Board, GOAL, INNER_SQUARES, Jump, MOST_OF_A_KIND, free_squares, is_ladder};
use super::solvers::bitset_frontier;
use crate::api::{Choices, Encoder, Skew};

const NEARBY: Skew = Skew { few: 16, share: 176 };
const SHORT: Skew = Skew { few: 12, share: 96 };

pub(super) fn ladder_counts(size: usize) -> RangeInclusive<usize> {
    size.saturating_sub(MOST_OF_A_KIND).max(1)..=MOST_OF_A_KIND.min(size - 1)
}

pub(super) fn draw(size: usize, choices: &mut Choices) -> Board {
    let counts = ladder_counts(size);
    let ladders = counts.start() + choices.index(counts.clone().count());
    let (mut free, mut jumps) = (Free::all(), vec![(0, 0); size]);
    for (ladder, turn) in by_turns(ladders, size - ladders) {
        let starts = free.starts(ladder);
        let from = starts.place(choices.skewed_index(starts.len, NEARBY));
        let distance = 1 + choices.skewed_index(free.ends(from, ladder), SHORT);
        let (at, to) =
            if ladder { (turn, from + distance) } else { (ladders + turn, from - distance) };
        jumps[at] = free.take(from, to);
    }
    open_a_way(&mut jumps);
    Board::new(jumps)
}

pub(super) fn encode(board: &Board, encoder: &mut Encoder) {
    let (ladders, snakes) = (board.ladders(), board.snakes());
    let counts = ladder_counts(board.jumps().len());
    encoder.index(counts.clone().count(), ladders.len() - counts.start());
    let (mut free, mut unused) = (Free::all(), INNER_SQUARES);
    for (ladder, turn) in by_turns(ladders.len(), snakes.len()) {
        let jump = if ladder { ladders } else { snakes }[turn];
        let bits = [1 << jump.0, 1 << jump.1];
        let [from, to] = bits.map(|bit: u128| (unused & (bit - 1)).count_ones() as usize);
        let starts = free.starts(ladder);
        encoder.skewed_index(starts.len, NEARBY, starts.choice(from));
        encoder.skewed_index(free.ends(from, ladder), SHORT, from.abs_diff(to) - 1);
        free.take(from, to);
        unused ^= bits[0] | bits[1];
    }
}

/// A ladder, a snake, and so on while either lasts: whether it is a ladder, and which of its kind.
fn by_turns(ladders: usize, snakes: usize) -> impl Iterator<Item = (bool, usize)> {
    let pairs = ladders.min(snakes);
    (0..ladders + snakes).map(move |at| match at < 2 * pairs {
        true => (at % 2 == 0, at / 2),
        false => (ladders > snakes, at - pairs),
    })
}

/// The squares that no jump uses yet. A *place* is an index into them.
struct Free {
    in_order: Vec<u8>,
    /// The places just past the previous jump's start and its end.
    anchors: [usize; 2],
}

impl Free {
    fn all() -> Self {
        Self { in_order: (2..GOAL).collect(), anchors: [0; 2] }
    }

    /// A ladder cannot start on the last free square, nor a snake on the first.
    fn starts(&self, ladder: bool) -> Starts {
        let (skipped, len) = (usize::from(!ladder), self.in_order.len() - 1);
        let anchors = self.anchors.map(|place| place.saturating_sub(skipped).min(len));
        let apart = (anchors[1] + len - anchors[0]) % len;
        let longer = anchors[usize::from(2 * apart <= len)];
        Starts { skipped, len, anchors, pairs: apart.min(len - apart), longer }
    }

    /// How many places a jump from this one can end on.
    fn ends(&self, from: usize, ladder: bool) -> usize {
        if ladder { self.in_order.len() - 1 - from } else { from }
    }

    fn take(&mut self, from: usize, to: usize) -> Jump {
        let jump = (self.in_order[from], self.in_order[to]);
        self.in_order.remove(from.max(to));
        self.in_order.remove(from.min(to));
        self.anchors = if from < to { [from, to - 1] } else { [from - 1, to] };
        jump
    }
}

/// The places where the next jump can start, as a circle that the previous jump's start and end
/// cut into two arcs. Choices take from each arc by turns, and then the rest of the longer.
struct Starts {
    skipped: usize,
    len: usize,
    /// Where each arc begins.
    anchors: [usize; 2],
    /// The length of the shorter arc.
    pairs: usize,
    /// Where the longer begins.
    longer: usize,
}

impl Starts {
    fn place(&self, choice: usize) -> usize {
        let along = match choice < 2 * self.pairs {
            true => self.anchors[choice % 2] + choice / 2,
            false => self.longer + choice - self.pairs,
        };
        self.skipped + along % self.len
    }

    fn choice(&self, place: usize) -> usize {
        let past = |anchor: usize| (place - self.skipped + self.len - anchor) % self.len;
        match self.anchors.map(past) {
            [along, _] if along < self.pairs => 2 * along,
            [_, along] if along < self.pairs => 2 * along + 1,
            _ => past(self.longer) + self.pairs,
        }
    }
}

/// Moves snakes out of their walls until square 100 can be reached. A moved snake's head is beside
/// no other, so walls only ever shrink.
pub(super) fn open_a_way(jumps: &mut [Jump]) {
    loop {
        let heads =
            jumps.iter().filter(|jump| !is_ladder(jump)).fold(0u128, |set, jump| set | 1 << jump.0);
        let walls = (1..6).fold(heads, |walls, further| walls & heads >> further);
        if walls == 0 || bitset_frontier(jumps).is_some() {
            return;
        }
        let free = free_squares(jumps);
        let lonely = free & !(heads << 1 | heads >> 1);
        for jump in jumps.iter_mut().filter(|jump| u32::from(jump.0) == walls.ilog2()) {
            *jump = (lonely.ilog2() as u8, free.trailing_zeros() as u8);
        }
    }
}
