//! Exhaustive enumeration: every sequence of choices, the last one turning fastest.

use std::iter;

use super::Choices;
use crate::base::rng::Rng;

/// A wide wheel's representatives are its first three options and its last two.
const REPRESENTATIVES: u64 = 5;
const PROBES: u32 = 16;

pub(super) struct Odometer {
    /// Each choice so far, with the most that it may be.
    wheels: Vec<(u64, u64)>,
    representatives_only: bool,
    /// Set when the wheels are spun at random to estimate how many readings there are.
    probe: Option<Rng>,
}

impl Odometer {
    pub(super) fn read(&mut self, position: usize, most: u64) -> u64 {
        if position == self.wheels.len() {
            self.wheels.push((self.probe.as_mut().map_or(0, |rng| rng.up_to(most)), most));
        }
        self.wheels[position].0
    }

    fn advance(&mut self) -> bool {
        while let Some((choice, most)) = self.wheels.pop() {
            if choice < most {
                let skips = self.representatives_only && choice == 2 && most >= REPRESENTATIVES;
                self.wheels.push((if skips { most - 1 } else { choice + 1 }, most));
                return true;
            }
        }
        false
    }
}

/// What `draw` makes of every sequence of choices.
pub(crate) fn every_draw<T>(draw: impl Fn(&mut Choices) -> T) -> impl Iterator<Item = T> {
    readings(false, move |mut choices| draw(&mut choices))
}

pub(super) fn readings<T>(
    representatives_only: bool,
    draw: impl Fn(Choices) -> T,
) -> impl Iterator<Item = T> {
    let mut odometer = Odometer { wheels: Vec::new(), representatives_only, probe: None };
    let mut more = true;
    iter::from_fn(move || {
        let drawn = more.then(|| draw(Choices::from_odometer(&mut odometer)))?;
        more = odometer.advance();
        Some(drawn)
    })
}

/// About how many readings there are: the mean, over random paths, of the product of the options
/// along the path. It is exact where the options do not depend on earlier choices.
pub(super) fn estimate(representatives_only: bool, draw: impl Fn(&mut Choices)) -> f64 {
    let widest = if representatives_only { REPRESENTATIVES - 1 } else { u64::MAX };
    let probe = |seed: u32| {
        let probe = Some(Rng::new(seed.into()));
        let mut odometer = Odometer { wheels: Vec::new(), representatives_only, probe };
        draw(&mut Choices::from_odometer(&mut odometer));
        odometer.wheels.iter().map(|wheel| wheel.1.min(widest) as f64 + 1.0).product::<f64>()
    };
    (0..PROBES).map(probe).sum::<f64>() / f64::from(PROBES)
}
