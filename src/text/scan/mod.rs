//! The fast path for long rows: numbers of up to 15 digits between ASCII blanks.
//!
//! The text is checked and its numbers' ends are found 64 bytes at a time, so that no number waits
//! on the one before it; each is then converted from the 16 bytes that end with it. On anything
//! unusual the scan simply stops, and leaves the rest to the plain reader, against which it is fuzzed.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

const BLOCK: usize = 64;
const WINDOW: usize = 16;
/// Numbers gather on the stack, where storing one needs no check of capacity.
const BATCH: usize = 256;

/// What a row stores.
pub(crate) trait Cell: Copy {
    /// Converts a number that is known to fit.
    fn from_checked(number: i64) -> Self;
}

impl Cell for i64 {
    fn from_checked(number: i64) -> Self {
        number
    }
}

impl Cell for u32 {
    fn from_checked(number: i64) -> Self {
        number as u32
    }
}

/// How a reader takes long rows. All give the same result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scanner {
    /// The best that this processor has.
    Fastest,
    /// Word at a time, on any processor.
    Portable,
    /// No fast path.
    Plain,
}

/// A bit for each byte of a block that is of the kind.
struct Kinds {
    digits: u64,
    minuses: u64,
    blanks: u64,
}

/// A row that is being filled.
pub(super) struct Scan<'a, T> {
    pub(super) text: &'a [u8],
    /// Where to start; no token is under way there.
    pub(super) from: usize,
    pub(super) values: &'a mut Vec<T>,
    pub(super) len: usize,
    pub(super) range: &'a RangeInclusive<i64>,
}

impl Scanner {
    /// Appends numbers until the row is nearly full or something unusual comes. Returns the offset
    /// just past the last number taken.
    pub(super) fn run<T: Cell>(self, scan: Scan<T>) -> usize {
        match self {
            Self::Plain => scan.from,
            _ if scan.from < WINDOW => scan.from,
            #[cfg(target_arch = "x86_64")]
            Self::Fastest => avx2::run(scan).unwrap_or_else(portable::run),
            _ => portable::run(scan),
        }
    }
}

impl<T: Cell> Scan<'_, T> {
    /// `trailing_number` gives the value of the digits that end a window, and how many there are.
    #[inline(always)]
    fn run(
        self,
        classify: impl Fn(&[u8; BLOCK]) -> Kinds,
        trailing_number: impl Fn(&[u8; WINDOW]) -> (u64, usize),
    ) -> usize {
        let Self { text, from, values, len, range } = self;
        let (low, span) = (*range.start(), range.end().abs_diff(*range.start()));
        let (mut batch, mut batched) = ([T::from_checked(0); BATCH], 0);
        let mut before = Kinds { digits: 0, minuses: 0, blanks: 1 << 63 };
        let (mut done, mut room) = (from, len - values.len());
        for start in (from..).step_by(BLOCK) {
            let Some(view) = text[start - WINDOW..].first_chunk::<{ WINDOW + BLOCK }>() else {
                break;
            };
            let Some(block) = view.last_chunk() else { break };
            let kinds = classify(block);
            let follows = |now: u64, before: u64| now << 1 | before >> 63;
            let mut ends = follows(kinds.digits, before.digits) & kinds.blanks;
            let stray = !(kinds.digits | kinds.minuses | kinds.blanks)
                | kinds.minuses & !follows(kinds.blanks, before.blanks)
                | follows(kinds.minuses, before.minuses) & !kinds.digits;
            let count = ends.count_ones() as usize;
            if stray != 0 || count > room {
                break;
            }
            let (mut slot, mut past_last, mut unusual) = (batched, done, false);
            while ends != 0 {
                let end = ends.trailing_zeros() as usize;
                ends &= ends - 1;
                let Some(window) = view[end..].first_chunk() else { break };
                let (magnitude, digits) = trailing_number(window);
                let sign = -i64::from(window[(WINDOW - 1).wrapping_sub(digits) % WINDOW] == b'-');
                let number = (magnitude as i64 ^ sign) - sign;
                unusual |= (digits == WINDOW) | (number.wrapping_sub(low) as u64 > span);
                batch[slot % BATCH] = T::from_checked(number);
                (slot, past_last) = (slot + 1, start + end);
            }
            if unusual {
                break;
            }
            (batched, done, room, before) = (slot, past_last, room - count, kinds);
            if batched > BATCH - BLOCK / 2 {
                values.extend_from_slice(&batch[..batched]);
                batched = 0;
            }
        }
        values.extend_from_slice(&batch[..batched]);
        done
    }
}
