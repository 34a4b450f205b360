//! The scan's two steps in plain 64-bit arithmetic, eight bytes at a time.

use super::blocks::{BLOCK, Element, Kinds, Scan, WINDOW};

const ONES: u64 = u64::MAX / 0xFF;
const HIGH_BITS: u64 = ONES * 0x80;

pub(super) fn run<T: Element>(scan: Scan<T>) -> usize {
    scan.run(classify, |windows| windows.map(trailing_number))
}

/// The high bit of each byte from `first` to `last`, which are ASCII.
fn between(word: u64, first: u8, last: u8) -> u64 {
    let at_least = |bound: u8| (word & !HIGH_BITS) + ONES * u64::from(0x80 - bound);
    at_least(first) & !at_least(last + 1) & !word & HIGH_BITS
}

fn classify(block: &[u8; BLOCK]) -> Kinds {
    let bits = |kind: fn(u64) -> u64| {
        block.as_chunks().0.iter().rfold(0, |bits, &word| {
            bits << 8
                | (kind(u64::from_le_bytes(word)) >> 7).wrapping_mul(0x0102_0408_1020_4080) >> 56
        })
    };
    Kinds {
        digits: bits(|word| between(word, b'0', b'9')),
        minuses: bits(|word| between(word, b'-', b'-')),
        blanks: bits(|word| between(word, b' ', b' ') | between(word, b'\t', b'\r')),
    }
}

/// Of the bytes that a checked block may hold, only digits have bit 4 set.
fn trailing_number(bytes: &[u8; WINDOW]) -> i64 {
    let window = u128::from_le_bytes(*bytes);
    let digits = (!window & u128::from_le_bytes([0x10; WINDOW])).leading_zeros() / 8;
    let values =
        window & u128::from_le_bytes([0x0F; WINDOW]) & !u128::MAX.unbounded_shr(8 * digits);
    let magnitude = eight_digits(values as u64) * 100_000_000 + eight_digits((values >> 64) as u64);
    if bytes[WINDOW - 1 - digits as usize] == b'-' { -(magnitude as i64) } else { magnitude as i64 }
}

/// The number that eight digit values spell, first digit in the lowest byte.
fn eight_digits(word: u64) -> u64 {
    let pairs = word.wrapping_mul(10 << 8 | 1) >> 8 & 0x00FF_00FF_00FF_00FF;
    let quads = pairs.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_FFFF_0000_FFFF;
    quads.wrapping_mul(10_000 << 32 | 1) >> 32
}
