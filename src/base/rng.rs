//! Seeded randomness that gives the same stream on every platform.

use std::ops::RangeInclusive;

use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg64Mcg;

#[derive(Clone, Debug)]
pub(crate) struct Rng(Pcg64Mcg);

impl Rng {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    /// The `index`-th of the independent streams that belong to `seed`.
    pub(crate) fn stream(seed: u64, index: u64) -> Self {
        Self::new(Self::new(seed).bits().wrapping_add(index))
    }

    pub(crate) fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number in `0..=most`.
    pub(crate) fn up_to(&mut self, most: u64) -> u64 {
        ((u128::from(self.bits()) * (u128::from(most) + 1)) >> 64) as u64
    }

    /// An index into something of `len` items, which must not be empty.
    pub(crate) fn index(&mut self, len: usize) -> usize {
        self.up_to(len as u64 - 1) as usize
    }

    pub(crate) fn int(&mut self, range: RangeInclusive<i64>) -> i64 {
        let (low, high) = range.into_inner();
        low.wrapping_add_unsigned(self.up_to(high.abs_diff(low)))
    }

    pub(crate) fn size(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.up_to((range.end() - range.start()) as u64) as usize
    }

    /// A number in `0..=most` whose bit length is uniform, so every scale comes up equally often.
    pub(crate) fn any_scale(&mut self, most: u64) -> u64 {
        let shift = u64::from(most.leading_zeros());
        let shift = shift + self.up_to(64 - shift);
        self.up_to(most.min(u64::MAX.checked_shr(shift as u32).unwrap_or(0)))
    }

    /// A number from 0 to 1.
    pub(crate) fn fraction(&mut self) -> f64 {
        self.bits() as f64 / u64::MAX as f64
    }

    pub(crate) fn one_in(&mut self, odds: usize) -> bool {
        self.index(odds) == 0
    }

    pub(crate) fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.index(items.len())]
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }
}
