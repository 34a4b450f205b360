//! The built-in problems and the library, through the public API.

mod decoders;
mod exhaustive;
mod layers;
mod library;
mod planted;
mod properties;
mod public_api;
mod relations;

use std::fmt::Debug;
use std::str::FromStr;

use banrye::internal::Shipped;
use banrye::{Instance, Problem};
use quickcheck::{Arbitrary, Gen};

trait Parsed: Shipped + FromStr<Err = banrye::TextError> + PartialEq + Debug {}
impl<P: Shipped + FromStr<Err = banrye::TextError> + PartialEq + Debug> Parsed for P {}

/// Runs `property` on `count` generated inputs of up to `size`, and shrinks the first that fails.
fn holds<P: Problem>(count: usize, size: usize, property: impl Fn(&Instance<P>) -> bool) {
    let seed = std::env::var("BANRYE_SEED").map_or(0, |seed| seed.parse().unwrap());
    let mut source = Gen::from_size_and_seed(size, seed);
    let mut cases = (0..count).map(|_| Instance::<P>::arbitrary(&mut source));
    if let Some(mut case) = cases.find(|case| !property(case)) {
        while let Some(simpler) = case.shrink().find(|case| !property(case)) {
            case = simpler;
        }
        panic!("the property fails on\n{case:?}repeat it with BANRYE_SEED={seed}");
    }
}

/// Makes a module of tests, one for each built-in problem, from each generic function.
macro_rules! for_each_problem {
    ($($test:ident),+) => {$(
        mod $test {
            use banrye::problems::*;

            #[test]
            fn balloon_ring() {
                super::$test::<BalloonRing>();
            }

            #[test]
            fn unfair_puzzle() {
                super::$test::<UnfairPuzzle>();
            }

            #[test]
            fn snakes_ladders() {
                super::$test::<SnakesLadders>();
            }

            #[test]
            fn last_balloon() {
                super::$test::<LastBalloon>();
            }
        }
    )+};
}
use for_each_problem;

fn row<T: ToString>(numbers: &[T]) -> String {
    numbers.iter().map(T::to_string).collect::<Vec<_>>().join(" ")
}
