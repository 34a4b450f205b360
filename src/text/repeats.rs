//! Finds a repeated number in a long row without sorting it or hashing it into a table.

use std::collections::HashMap;

use crate::base::memory::{large_vec, prefetch};

/// A filter for ten million numbers outgrows the caches, so its words are asked for this early.
const LOOKAHEAD: usize = 48;

/// A Bloom filter that keeps each number's bits in one word, so a look costs one cache line.
struct Filter {
    words: Vec<u64>,
    multiplier: u64,
}

/// Words with four bits set. Looking one up is quicker than building it from a hash.
static PATTERNS: [u64; 2048] = {
    let (mut patterns, mut at, mut state) = ([0; 2048], 0, 1u64);
    while at < patterns.len() {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        patterns[at] |= 1 << (state >> 58);
        at += (u64::count_ones(patterns[at]) == 4) as usize;
    }
    patterns
};

impl Filter {
    fn new(words: usize, multiplier: u64) -> Self {
        let mut zeroed = large_vec(words + 1);
        zeroed.resize(words + 1, 0);
        Self { words: zeroed, multiplier }
    }

    fn locate(&self, number: i64) -> (usize, u64) {
        let hash = (number as u64).wrapping_mul(self.multiplier);
        let word = (u128::from(hash) * self.words.len() as u128) >> 64;
        (word as usize, PATTERNS[(hash >> 28) as usize % PATTERNS.len()])
    }

    fn may_hold(&self, number: i64) -> bool {
        let (word, bits) = self.locate(number);
        self.words[word] & bits == bits
    }

    /// Adds `number`, and says whether it may have been there already.
    fn insert(&mut self, number: i64) -> bool {
        let (word, bits) = self.locate(number);
        let before = self.words[word];
        self.words[word] = before | bits;
        before & bits == bits
    }
}

/// The first position whose number has come before, and the position where it did.
///
/// One pass names a few suspects, among them every repeat; a second looks only at those exactly.
pub(crate) fn first_repeat(numbers: &[i64]) -> Option<(usize, usize)> {
    let suspected = suspects(numbers);
    let mut first_places = HashMap::new();
    let mut examined =
        numbers.iter().enumerate().filter(|&(_, &number)| suspected.may_hold(number));
    examined.find_map(|(place, number)| Some((place, first_places.insert(number, place)?)))
}

/// Holds every repeated number, and few others.
fn suspects(numbers: &[i64]) -> Filter {
    let mut seen = Filter::new(numbers.len() / 4, 0x9E37_79B9_7F4A_7C15);
    let mut suspects = Vec::new();
    for (at, &number) in numbers.iter().enumerate() {
        if let Some(&later) = numbers.get(at + LOOKAHEAD) {
            prefetch(&seen.words[seen.locate(later).0]);
        }
        if seen.insert(number) {
            suspects.push(number);
        }
    }
    let mut suspected = Filter::new(suspects.len(), 0xD6E8_FEB8_6659_FD93);
    for suspect in suspects {
        suspected.insert(suspect);
    }
    suspected
}

#[cfg(test)]
mod tests {
    use crate::base::rng::Rng;

    #[test]
    fn few_distinct_numbers_need_an_exact_look() {
        let mut rng = Rng::new(0);
        let scattered = (0..40_000).map(|_| rng.int(-1_000_000_000..=1_000_000_000)).collect();
        for numbers in [scattered, Vec::from_iter(0..40_000)] {
            let suspected = super::suspects(&numbers);
            assert!(numbers.iter().filter(|&&number| suspected.may_hold(number)).count() < 400);
        }
    }
}
