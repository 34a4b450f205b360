//! The fast path for long rows: numbers of up to 15 digits between ASCII blanks.
//!
//! Blanks are found 64 bytes at a time, so no number's position waits on the number before it, and
//! digits are combined eight at a time. On anything unusual it simply stops, and leaves the rest to
//! the plain reader, against which it is fuzzed.

use std::ops::RangeInclusive;

const BLOCK: usize = 64;
/// A number is read from the 16 bytes that end with it.
const WINDOW: usize = 16;
const ONES: u64 = u64::MAX / 0xFF;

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

/// Appends numbers in `range` from byte `from` on, where no token is under way, until `values`
/// has `len` or something unusual comes. Returns the offset just past the last number taken.
pub(super) fn extend<T: Cell>(
    text: &[u8],
    from: usize,
    values: &mut Vec<T>,
    len: usize,
    range: &RangeInclusive<i64>,
) -> usize {
    let (mut done, mut start, mut block_start) = (from, from, from);
    if from < WINDOW {
        return from;
    }
    while let Some(block) = text[block_start..].first_chunk::<BLOCK>() {
        let mut blanks = spaces_and_controls(block);
        while blanks != 0 {
            let end = block_start + blanks.trailing_zeros() as usize;
            blanks &= blanks - 1;
            if !text[end].is_ascii_whitespace() || values.len() == len {
                return done;
            }
            if start < end {
                match parse(text, start, end).filter(|number| range.contains(number)) {
                    Some(number) => values.push(T::from_checked(number)),
                    None => return done,
                }
                done = end;
            }
            start = end + 1;
        }
        block_start += BLOCK;
    }
    done
}

/// A bit for each byte up to 0x20.
fn spaces_and_controls(block: &[u8; BLOCK]) -> u64 {
    let (words, _) = block.as_chunks::<8>();
    words.iter().rfold(0, |mask, &word| {
        let word = u64::from_le_bytes(word);
        let above = ((word & (ONES * 0x7F)) + ONES * (0x7F - 0x20)) | word;
        let flags = !above >> 7 & ONES;
        mask << 8 | flags.wrapping_mul(0x0102_0408_1020_4080) >> 56
    })
}

fn parse(text: &[u8], start: usize, end: usize) -> Option<i64> {
    let negative = text[start] == b'-';
    let digits = end - start - usize::from(negative);
    if !(1..WINDOW).contains(&digits) {
        return None;
    }
    let window = u128::from_le_bytes(*text[..end].last_chunk::<WINDOW>()?);
    let values =
        (window ^ u128::from_le_bytes([b'0'; WINDOW])) & u128::MAX << (8 * (WINDOW - digits));
    let (high, low) = (values as u64, (values >> 64) as u64);
    let above_nine = |word: u64| (word.wrapping_add(ONES * 0x76) | word) & (ONES * 0x80);
    if above_nine(high) | above_nine(low) != 0 {
        return None;
    }
    let magnitude = (eight_digits(high) * 100_000_000 + eight_digits(low)) as i64;
    Some(if negative { -magnitude } else { magnitude })
}

/// The number that eight digit values spell, first digit in the lowest byte.
fn eight_digits(word: u64) -> u64 {
    let pairs = word.wrapping_mul(10 << 8 | 1) >> 8 & 0x00FF_00FF_00FF_00FF;
    let quads = pairs.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_FFFF_0000_FFFF;
    quads.wrapping_mul(10_000 << 32 | 1) >> 32
}
