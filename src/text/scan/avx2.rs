//! The scan's two steps in vector instructions.
#![allow(unsafe_code, reason = "vector instructions halve the time to read a million numbers")]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::blocks::{BLOCK, Element, Kinds, Scan, WINDOW};

/// Gives the scan back if the processor lacks the instructions.
pub(super) fn run<T: Element>(scan: Scan<T>) -> Result<usize, Scan<T>> {
    let supported = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt");
    // SAFETY: the processor has every feature that the function is compiled for.
    if supported { Ok(unsafe { run_supported(scan) }) } else { Err(scan) }
}

#[target_feature(enable = "avx2,bmi1,popcnt")]
fn run_supported<T: Element>(scan: Scan<T>) -> usize {
    scan.run(|block| classify(block), |windows| convert(windows))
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

#[inline]
#[target_feature(enable = "avx2")]
fn convert([a, b, c, d]: [&[u8; WINDOW]; 4]) -> [i64; 4] {
    let ((first_digits, first_signs), (second_digits, second_signs)) =
        (two_numbers(a, c), two_numbers(b, d));
    let quads = _mm256_packus_epi32(first_digits, second_digits);
    let eights = _mm256_madd_epi16(quads, _mm256_set1_epi32(1 << 16 | 10_000));
    let upper = _mm256_mul_epu32(eights, _mm256_set1_epi64x(100_000_000));
    let magnitudes = _mm256_add_epi64(upper, _mm256_srli_epi64::<32>(eights));
    let signs = _mm256_or_si256(
        _mm256_unpacklo_epi64(first_signs, second_signs),
        _mm256_unpackhi_epi64(first_signs, second_signs),
    );
    // With all ones this is -1 - !m, which is m; with zeros it is -m.
    let positive = _mm256_cmpeq_epi64(signs, _mm256_setzero_si256());
    let numbers = _mm256_sub_epi64(positive, _mm256_xor_si256(magnitudes, positive));
    // SAFETY: both types are 32 bytes, and any bits are valid in either.
    unsafe { transmute::<__m256i, [i64; 4]>(numbers) }
}

/// For the number that ends each window: its digits in groups of four, and a set byte if a minus
/// sign comes just before them.
#[inline]
#[target_feature(enable = "avx2")]
fn two_numbers(low: &[u8; WINDOW], high: &[u8; WINDOW]) -> (__m256i, __m256i) {
    // SAFETY: both types are 16 bytes, and any bits are valid in either.
    let vector = |window: &[u8; WINDOW]| unsafe { transmute::<[u8; WINDOW], __m128i>(*window) };
    let bytes = _mm256_set_m128i(vector(high), vector(low));
    // Marks every byte up to the last one that is no digit.
    let mut earlier = _mm256_cmpgt_epi8(_mm256_set1_epi8(b'0' as i8), bytes);
    earlier = _mm256_or_si256(earlier, _mm256_bsrli_epi128::<1>(earlier));
    earlier = _mm256_or_si256(earlier, _mm256_bsrli_epi128::<2>(earlier));
    earlier = _mm256_or_si256(earlier, _mm256_bsrli_epi128::<4>(earlier));
    earlier = _mm256_or_si256(earlier, _mm256_bsrli_epi128::<8>(earlier));
    let digits = _mm256_andnot_si256(earlier, _mm256_sub_epi8(bytes, _mm256_set1_epi8(b'0' as i8)));
    let pairs = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(1 << 8 | 10));
    let minuses = _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(b'-' as i8));
    (
        _mm256_madd_epi16(pairs, _mm256_set1_epi32(1 << 16 | 100)),
        _mm256_andnot_si256(_mm256_bsrli_epi128::<1>(earlier), minuses),
    )
}
