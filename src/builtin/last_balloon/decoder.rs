//! Choices to a row and back. Frozen.
//!
//! Each number is drawn as a neighbourhood and a place in it, so that fuzzer bytes often touch
//! zero, a bound or the number before. One that is taken gives way to the next free one above.

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::balloons::BOUND;
use crate::api::{Choices, Encoder, Skew};

const NEIGHBOURHOODS: usize = 8;
const ANYWHERE: usize = 7;
const NEAR: Skew = Skew { few: 4, share: 96 };
const NEARBY: usize = 256;
const VALUES: usize = 2 * BOUND as usize + 1;

/// The numbers that a row has so far.
pub(super) struct Taken(FxHashSet<i64>);

impl Taken {
    pub(super) fn with_room_for(size: usize) -> Self {
        Self(FxHashSet::with_capacity_and_hasher(size, FxBuildHasher))
    }

    /// Takes the first free number from this one up.
    pub(super) fn take_from(&mut self, mut number: i64) -> i64 {
        while !self.0.insert(number) {
            number = if number == BOUND { -BOUND } else { number + 1 };
        }
        number
    }
}

pub(super) fn draw(size: usize, choices: &mut Choices) -> Vec<i64> {
    let mut taken = Taken::with_room_for(size);
    let mut previous = 0;
    let next = |_| {
        let neighbourhood = choices.index(NEIGHBOURHOODS);
        let number = if neighbourhood == ANYWHERE {
            choices.index(VALUES) as i64 - BOUND
        } else {
            let distance = choices.skewed_index(NEARBY, NEAR) as i64;
            match neighbourhood {
                0 | 1 => distance,
                2 => -distance,
                3 => BOUND - distance,
                4 => distance - BOUND,
                5 => BOUND.min(previous + 1 + distance),
                _ => (-BOUND).max(previous - 1 - distance),
            }
        };
        previous = taken.take_from(number);
        previous
    };
    (0..size).map(next).collect()
}

pub(super) fn encode(numbers: &[i64], encoder: &mut Encoder) {
    for &number in numbers {
        let near = [(0, number), (2, -number), (3, BOUND - number), (4, number + BOUND)];
        match near.into_iter().find(|(_, distance)| (0..NEARBY as i64).contains(distance)) {
            Some((neighbourhood, distance)) => {
                encoder.index(NEIGHBOURHOODS, neighbourhood);
                encoder.skewed_index(NEARBY, NEAR, distance as usize);
            }
            None => {
                encoder.index(NEIGHBOURHOODS, ANYWHERE);
                encoder.index(VALUES, (number + BOUND) as usize);
            }
        }
    }
}
