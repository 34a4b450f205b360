//! Every sequence of choices that a draw can make, and how many there are.

use std::iter;

use super::Choices;
use super::choices::Spread;
use crate::base::odometer::Odometer;
use crate::base::rng::Rng;

const PROBES: u32 = 16;

/// What `draw` makes of every sequence of choices.
pub(crate) fn every_draw<T>(draw: impl Fn(&mut Choices) -> T) -> impl Iterator<Item = T> {
    draws(Spread::All, move |mut choices| draw(&mut choices))
}

pub(super) fn draws<T>(breadth: Spread, draw: impl Fn(Choices) -> T) -> impl Iterator<Item = T> {
    let (mut odometer, mut more) = (Odometer::default(), true);
    iter::from_fn(move || {
        let drawn = more.then(|| draw(Choices::from_odometer(&mut odometer, breadth)))?;
        more = odometer.advance();
        Some(drawn)
    })
}

/// About how many draws there are: the mean, over random paths, of the product of the options
/// along the path. It is exact where the options do not depend on earlier choices.
pub(super) fn estimate(breadth: Spread, draw: impl Fn(&mut Choices)) -> f64 {
    let probe = |seed: u32| {
        let mut odometer = Odometer::at_random(Rng::new(seed.into()));
        draw(&mut Choices::from_odometer(&mut odometer, breadth));
        odometer.restart()
    };
    (0..PROBES).map(probe).sum::<f64>() / f64::from(PROBES)
}
