//! Bounded choices, made by fuzzer bytes, a seeded generator, an odometer or an earlier record.
//!
//! How bytes become choices is frozen, because crash files are only bytes. It does not go through
//! `arbitrary`, which promises no stable decoding.

use std::ops::RangeInclusive;

use crate::base::odometer::Odometer;
use crate::base::rng::Rng;

/// The choices from which [`Problem::draw`](crate::Problem::draw) builds an input. Every method's
/// first choice is its simplest, and shrinking moves towards it.
pub struct Choices<'a> {
    chooser: Supply<'a>,
    made: Vec<u64>,
}

enum Supply<'a> {
    Bytes(&'a [u8]),
    Random(&'a mut Rng, Temper),
    Odometer(&'a mut Odometer, Spread),
    Recorded(&'a [u64]),
}

/// Which options of each choice an odometer goes through.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spread {
    All,
    /// The first three and the last two.
    Representatives,
}

/// The habit of one random case. Uniform choices alone seldom tie or touch a bound.
#[derive(Clone, Copy)]
enum Temper {
    Uniform,
    Low,
    High,
    Extremes,
    AnyScale,
    Repeating,
    Mixed,
}

/// Makes fuzzer bytes favour the first few options: a byte below `share` picks among the first
/// `few`, and any other is followed by a plain choice.
#[derive(Clone, Copy)]
pub(crate) struct Skew {
    pub(crate) few: u8,
    pub(crate) share: u8,
}

impl<'a> Choices<'a> {
    fn new(chooser: Supply<'a>) -> Self {
        Self { chooser, made: Vec::new() }
    }

    pub(super) fn from_bytes(bytes: &'a [u8]) -> Self {
        Self { chooser: Supply::Bytes(bytes), made: Vec::with_capacity(bytes.len()) }
    }

    pub(super) fn from_odometer(odometer: &'a mut Odometer, breadth: Spread) -> Self {
        Self::new(Supply::Odometer(odometer, breadth))
    }

    pub(super) fn from_record(record: &'a [u64]) -> Self {
        Self::new(Supply::Recorded(record))
    }

    pub(crate) fn uniform(rng: &'a mut Rng) -> Self {
        Self::new(Supply::Random(rng, Temper::Uniform))
    }

    pub(super) fn at_random(rng: &'a mut Rng, turn: u64) -> Self {
        use Temper::*;
        const TEMPERS: [Temper; 8] =
            [Uniform, High, Mixed, Low, Extremes, AnyScale, Repeating, Mixed];
        Self::new(Supply::Random(rng, TEMPERS[(turn % 8) as usize]))
    }

    pub(super) fn into_record(self) -> Vec<u64> {
        self.made
    }

    /// An index into something of `len` items; simplest is 0.
    ///
    /// # Panics
    /// If `len` is 0.
    pub fn index(&mut self, len: usize) -> usize {
        assert!(len > 0, "there is nothing to choose from");
        self.up_to(len as u64 - 1) as usize
    }

    /// An integer in `range`; simplest is the one nearest zero.
    ///
    /// # Panics
    /// If the range is empty.
    pub fn int(&mut self, range: RangeInclusive<i64>) -> i64 {
        assert!(!range.is_empty(), "there is nothing to choose from in {range:?}");
        let (low, high) = range.into_inner();
        let origin = 0.clamp(low, high);
        let (above, below) = (high.abs_diff(origin), low.abs_diff(origin));
        let both_ways = above.min(below);
        // Outwards from the origin, alternating while both sides last: 0, 1, -1, 2, -2 …
        let (distance, upwards) = match self.up_to(high.abs_diff(low)) {
            choice if choice <= 2 * both_ways => (choice.div_ceil(2), choice % 2 == 1),
            choice => (choice - both_ways, above > below),
        };
        if upwards {
            origin.wrapping_add_unsigned(distance)
        } else {
            origin.wrapping_sub_unsigned(distance)
        }
    }

    /// Like [`index`](Self::index), but fuzzer bytes favour the first few.
    #[inline]
    pub(crate) fn skewed_index(&mut self, len: usize, skew: Skew) -> usize {
        if let Supply::Bytes(bytes) = &mut self.chooser {
            let byte = bytes.split_off_first().copied().unwrap_or(0);
            if byte < skew.share {
                let index = usize::from(byte % skew.few) % len;
                self.made.push(index as u64);
                return index;
            }
        }
        self.index(len)
    }

    fn up_to(&mut self, most: u64) -> u64 {
        let choice = match &mut self.chooser {
            Supply::Bytes(bytes) => {
                let (taken, rest) = bytes.split_at(width(most).min(bytes.len()));
                *bytes = rest;
                let raw = taken.iter().rfold(0, |raw, &byte| raw << 8 | u64::from(byte));
                most.checked_add(1).map_or(raw, |options| raw % options)
            }
            Supply::Random(rng, temper) => temper.choose(most, &self.made, rng),
            Supply::Odometer(odometer, Spread::Representatives) if most > 4 => {
                [0, 1, 2, most - 1, most][odometer.up_to(4) as usize]
            }
            Supply::Odometer(odometer, _) => odometer.up_to(most),
            Supply::Recorded(record) => record.get(self.made.len()).map_or(0, |&old| old.min(most)),
        };
        self.made.push(choice);
        choice
    }
}

impl Temper {
    fn choose(self, most: u64, earlier: &[u64], rng: &mut Rng) -> u64 {
        use Temper::*;
        match self {
            Low => rng.up_to(most.min(4)),
            High => most - rng.up_to(most.min(1)),
            Extremes => rng.pick(&[Low, High]).choose(most, earlier, rng),
            AnyScale => rng.any_scale(most),
            Repeating if !earlier.is_empty() && !rng.one_in(4) => rng.pick(earlier).min(most),
            Uniform | Repeating => rng.up_to(most),
            Mixed => rng.pick(&[Uniform, Extremes, AnyScale, Repeating]).choose(most, earlier, rng),
        }
    }
}

/// How many bytes a choice in `0..=most` takes, least significant first.
fn width(most: u64) -> usize {
    (u64::BITS - most.leading_zeros()).div_ceil(8) as usize
}

/// Writes the bytes that make given choices: the inverse of [`Choices::from_bytes`].
pub(crate) struct Encoder(Vec<u8>);

impl Encoder {
    /// With room for an input of this size.
    pub(crate) fn for_size(size: usize) -> Self {
        Self(Vec::with_capacity(8 * size))
    }

    pub(crate) fn index(&mut self, len: usize, index: usize) {
        self.0.extend(&(index as u64).to_le_bytes()[..width(len as u64 - 1)]);
    }

    pub(crate) fn skewed_index(&mut self, len: usize, skew: Skew, index: usize) {
        if index < usize::from(skew.few) {
            self.0.push(index as u8);
        } else {
            self.0.push(u8::MAX);
            self.index(len, index);
        }
    }

    pub(crate) fn into_bytes(self) -> Vec<u8> {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ints(range: RangeInclusive<i64>, record: &[u64]) -> Vec<i64> {
        let mut choices = Choices::from_record(record);
        record.iter().map(|_| choices.int(range.clone())).collect()
    }

    #[test]
    fn integers_go_outwards_from_zero_and_cover_their_range() {
        assert_eq!(ints(-1..=3, &[0, 1, 2, 3, 4]), [0, 1, -1, 2, 3]);
        assert_eq!(ints(-3..=1, &[0, 1, 2, 3, 4]), [0, 1, -1, -2, -3]);
        assert_eq!(ints(-7..=-5, &[0, 1, 2]), [-5, -6, -7]);
        assert_eq!(ints(i64::MIN..=i64::MAX, &[u64::MAX - 2, u64::MAX]), [i64::MAX, i64::MIN]);
    }

    #[test]
    fn bytes_decode_as_they_always_have() {
        let mut choices = Choices::from_bytes(&[7, 0x34, 0x12, 9]);
        let made = [1, 5, 70_000, 300, 10].map(|len| choices.index(len));
        assert_eq!(made, [0, 2, 0x09_1234 % 70_000, 0, 0]);
    }
}
