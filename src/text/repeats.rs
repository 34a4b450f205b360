//! Finds a repeated number in a long row without sorting it or hashing it into a table.

use std::collections::HashMap;

/// A Bloom filter that keeps each number's bits in one word, so a look costs one cache line.
struct Filter {
    words: Vec<u64>,
    multiplier: u64,
}

impl Filter {
    fn new(words: usize, multiplier: u64) -> Self {
        let mut zeroed = crate::memory::large_vec(words + 1);
        zeroed.resize(words + 1, 0);
        Self { words: zeroed, multiplier }
    }

    fn locate(&self, number: i64) -> (usize, u64) {
        let product =
            u128::from(number as u64 ^ 0x5555_5555_5555_5555) * u128::from(self.multiplier);
        let hash = (product >> 64) as u64 ^ product as u64;
        let word = ((hash >> 32) * self.words.len() as u64) >> 32;
        (word as usize, 1 << (hash & 63) | 1 << (hash >> 6 & 63) | 1 << (hash >> 12 & 63))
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
    let mut seen = Filter::new(numbers.len() / 4, 0x9E37_79B9_7F4A_7C15);
    let suspects: Vec<i64> =
        numbers.iter().copied().filter(|&number| seen.insert(number)).collect();
    let mut suspected = Filter::new(suspects.len() * 2, 0xD6E8_FEB8_6659_FD93);
    for &suspect in &suspects {
        suspected.insert(suspect);
    }
    let mut first_places = HashMap::with_capacity(suspects.len().min(1 << 16));
    let mut examined =
        numbers.iter().enumerate().filter(|&(_, &number)| suspected.may_hold(number));
    examined.find_map(|(place, number)| Some((place, first_places.insert(number, place)?)))
}
