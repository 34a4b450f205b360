//! The scan's two steps in vector instructions.
#![allow(unsafe_code, reason = "vector instructions halve the time to read a million numbers")]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{BLOCK, Cell, Kinds, Scan, WINDOW};

/// Gives the scan back if the processor lacks the instructions.
pub(super) fn run<T: Cell>(scan: Scan<T>) -> Result<usize, Scan<T>> {
    let supported = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt");
    // SAFETY: the processor has every feature that the function is compiled for.
    if supported { Ok(unsafe { run_supported(scan) }) } else { Err(scan) }
}

#[target_feature(enable = "avx2,bmi1,lzcnt,popcnt")]
fn run_supported<T: Cell>(scan: Scan<T>) -> usize {
    scan.run(|block| classify(block), |window| trailing_number(window))
}

#[inline]
#[target_feature(enable = "avx2")]
fn classify(block: &[u8; BLOCK]) -> Kinds {
    // SAFETY: both types are 64 bytes, and any bits are valid in either.
    let [low, high] = unsafe { transmute::<[u8; BLOCK], [__m256i; 2]>(*block) };
    let between = |first: u8, last: u8| {
        let bits = |half| {
            let past_first = _mm256_sub_epi8(half, _mm256_set1_epi8(first as i8));
            let capped = _mm256_min_epu8(past_first, _mm256_set1_epi8((last - first) as i8));
            u64::from(_mm256_movemask_epi8(_mm256_cmpeq_epi8(capped, past_first)) as u32)
        };
        bits(low) | bits(high) << 32
    };
    Kinds {
        digits: between(b'0', b'9'),
        minuses: between(b'-', b'-'),
        blanks: between(b' ', b' ') | between(b'\t', b'\r'),
    }
}

/// For each count of digits, the mask that keeps the values of that many last bytes.
static LAST_DIGITS: [u128; WINDOW + 1] = {
    let mut masks = [0; WINDOW + 1];
    let mut digits = 1;
    while digits <= WINDOW {
        masks[digits] = masks[digits - 1] | 0x0F << (8 * (WINDOW - digits));
        digits += 1;
    }
    masks
};

#[inline]
#[target_feature(enable = "avx2,lzcnt")]
fn trailing_number(window: &[u8; WINDOW]) -> (u64, usize) {
    // SAFETY: both types are 16 bytes, and any bits are valid in either.
    let vector = |bytes: [u8; WINDOW]| unsafe { transmute::<[u8; WINDOW], __m128i>(bytes) };
    let below_zero = _mm_cmplt_epi8(vector(*window), _mm_set1_epi8(b'0' as i8));
    let digits = (_mm_movemask_epi8(below_zero) as u16).leading_zeros() as usize;
    let values = _mm_and_si128(vector(*window), vector(LAST_DIGITS[digits].to_le_bytes()));
    let pairs = _mm_maddubs_epi16(values, _mm_set1_epi16(1 << 8 | 10));
    let quads = _mm_madd_epi16(pairs, _mm_set1_epi32(1 << 16 | 100));
    let eights = _mm_madd_epi16(_mm_packus_epi32(quads, quads), _mm_set1_epi32(1 << 16 | 10_000));
    let eights = _mm_cvtsi128_si64(eights) as u64;
    ((eights & 0xFFFF_FFFF) * 100_000_000 + (eights >> 32), digits)
}
