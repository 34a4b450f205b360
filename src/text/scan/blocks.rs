//! The scan itself, whatever instructions classify a block and convert its numbers.

use std::ops::RangeInclusive;

pub(super) const BLOCK: usize = 64;
pub(super) const WINDOW: usize = 16;
/// The bytes whose numbers are found, converted and checked together.
const STRETCH: usize = 1024;

/// What a row stores.
pub(crate) trait Element: Copy {
    /// Converts a number that is known to fit.
    fn from_checked(number: i64) -> Self;
}

impl Element for i64 {
    fn from_checked(number: i64) -> Self {
        number
    }
}

impl Element for u32 {
    fn from_checked(number: i64) -> Self {
        number as u32
    }
}

/// A bit for each byte of a block that is of the kind.
#[derive(Default)]
pub(super) struct Kinds {
    pub(super) digits: u64,
    pub(super) minuses: u64,
    pub(super) blanks: u64,
}

/// A row that is being filled.
pub(in crate::text) struct Scan<'a, T> {
    pub(in crate::text) text: &'a [u8],
    /// Where to start; no token is under way there.
    pub(in crate::text) from: usize,
    pub(in crate::text) values: &'a mut Vec<T>,
    pub(in crate::text) len: usize,
    pub(in crate::text) range: &'a RangeInclusive<i64>,
}

impl Kinds {
    /// A bit for each blank that ends a number, or `None` if the block holds anything but blanks
    /// and numbers that fit a window.
    #[inline(always)]
    fn number_ends(&self, before: &Self) -> Option<u64> {
        let follows = |now: u64, before: u64| now << 1 | before >> 63;
        let both = u128::from(self.digits) << 64 | u128::from(before.digits);
        let long_runs = [1, 2, 4, 8].iter().fold(both, |runs, more| runs & runs << more);
        let stray = !(self.digits | self.minuses | self.blanks)
            | self.minuses & !follows(self.blanks, before.blanks)
            | follows(self.minuses, before.minuses) & !self.digits;
        (stray == 0 && long_runs == 0).then(|| follows(self.digits, before.digits) & self.blanks)
    }
}

impl<T: Element> Scan<'_, T> {
    /// `convert` gives the number with which each of four windows ends.
    #[inline(always)]
    pub(super) fn run(
        self,
        classify: impl Fn(&[u8; BLOCK]) -> Kinds,
        convert: impl Fn([&[u8; WINDOW]; 4]) -> [i64; 4],
    ) -> usize {
        let Self { text, from, values, len, range } = self;
        let (low, span) = (*range.start(), range.end().abs_diff(*range.start()));
        let mut before = Kinds::default();
        let (mut ends, mut numbers) = ([0u16; STRETCH / 2 + BLOCK], [[0; 4]; STRETCH / 8]);
        let mut done = from;
        for start in (from..text.len()).step_by(STRETCH) {
            let (blocks, _) = text[start..text.len().min(start + STRETCH)].as_chunks();
            let (mut count, mut taken) = (0, 0);
            for block in blocks {
                let kinds = classify(block);
                let fits = |bits: &u64| values.len() + count + bits.count_ones() as usize <= len;
                let Some(bits) = kinds.number_ends(&before).filter(fits) else { break };
                count += list_bits(bits, taken, &mut ends[count..]);
                (before, taken) = (kinds, taken + BLOCK as u16);
            }
            let Some(&last_end) = ends[..count].last() else { break };
            ends[count..count + 3].fill(last_end);
            let view = &text[start - WINDOW..];
            let window = |end: u16| view[usize::from(end)..].first_chunk().unwrap_or(&[0; WINDOW]);
            for (four, &[a, b, c, d]) in numbers.iter_mut().zip(ends[..count + 3].as_chunks().0) {
                *four = convert([window(a), window(b), window(c), window(d)]);
            }
            let numbers = &numbers.as_flattened()[..count];
            if numbers.iter().fold(false, |any, it| any | (it.wrapping_sub(low) as u64 > span)) {
                break;
            }
            values.extend(numbers.iter().map(|&number| T::from_checked(number)));
            done = start + usize::from(last_end);
            if usize::from(taken) != STRETCH {
                break;
            }
        }
        done
    }
}

/// Writes the position of each set bit, plus `base`, and returns how many there are. It writes a
/// dozen at a time, junk and all, since the exact number could not be predicted.
#[inline(always)]
fn list_bits(mut bits: u64, base: u16, positions: &mut [u16]) -> usize {
    let count = bits.count_ones() as usize;
    for dozen in positions.as_chunks_mut::<12>().0.iter_mut().take(count.div_ceil(12)) {
        for position in dozen {
            *position = base + bits.trailing_zeros() as u16;
            bits &= bits.wrapping_sub(1);
        }
    }
    count
}
