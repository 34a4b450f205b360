//! The walk as arithmetic on ranks, with a bitset that finds the balloon of a given rank.

use super::ring::balloons_passed;

/// O(N log N) time; O(N / 64) memory besides the answer.
pub(super) fn solve(moves: &[i64]) -> Vec<u32> {
    let mut standing = Standing::new(moves.len());
    let mut order = Vec::with_capacity(moves.len());
    let mut rank = 0;
    for remaining in (0..moves.len()).rev() {
        let balloon = standing.take(rank);
        order.push(balloon as u32 + 1);
        if remaining > 0 {
            // The balloon after the popped one has slid into its rank.
            rank = (rank + balloons_passed(moves[balloon], remaining)) % remaining;
        }
    }
    order
}

/// A bit for each standing balloon, under a complete binary tree of counts. Bits past the last
/// balloon are set too, which does no harm: no rank is high enough to reach them.
struct Standing {
    words: Vec<u64>,
    /// For each inner node, from 1, how many bits its left subtree has.
    left_counts: Vec<u32>,
}

impl Standing {
    fn new(balloons: usize) -> Self {
        let words = balloons.div_ceil(64).next_power_of_two();
        let full_left = |node: usize| (words * 32) as u32 >> node.max(1).ilog2();
        Self { words: vec![u64::MAX; words], left_counts: (0..words).map(full_left).collect() }
    }

    /// Removes the balloon that has `rank` standing ones before it, and returns its index.
    fn take(&mut self, rank: usize) -> usize {
        let (mut node, mut rank) = (1, rank as u32);
        // No branch depends on the rank, which a processor could not predict.
        while let Some(left) = self.left_counts.get_mut(node) {
            let goes_right = u32::from(rank >= *left);
            rank -= *left * goes_right;
            *left -= 1 - goes_right;
            node = 2 * node + goes_right as usize;
        }
        let word = node - self.words.len();
        let bit = select(self.words[word], rank);
        self.words[word] -= 1 << bit;
        word * 64 + bit as usize
    }
}

/// The position of the set bit that has `rank` set bits below it.
fn select(word: u64, mut rank: u32) -> u32 {
    // The counts of every 2, 4, 8, 16 and 32 bits, as a population count builds them.
    let twos = word - (word >> 1 & 0x5555_5555_5555_5555);
    let fours = (twos & 0x3333_3333_3333_3333) + (twos >> 2 & 0x3333_3333_3333_3333);
    let eights = (fours + (fours >> 4)) & 0x0F0F_0F0F_0F0F_0F0F;
    let sixteens = (eights + (eights >> 8)) & 0x00FF_00FF_00FF_00FF;
    let halves = sixteens + (sixteens >> 16);
    let mut position = 0;
    for (counts, width) in
        [(halves, 32), (sixteens, 16), (eights, 8), (fours, 4), (twos, 2), (word, 1)]
    {
        let below = (counts >> position & ((1 << width.min(8)) - 1)) as u32;
        let is_above = u32::from(rank >= below);
        rank -= below * is_above;
        position += width * is_above;
    }
    position
}
