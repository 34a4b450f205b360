//! The built-in problems. Each type is an input within the judge's constraints: its fields are
//! private, and it can only be parsed, drawn or shrunk into another valid one.

mod balloon_ring;
mod builtin;
mod catalogue;
mod last_balloon;
mod permutation;
mod snakes_ladders;
mod solver;
#[cfg(feature = "cli")]
mod task;

#[cfg(test)]
mod tests;
mod unfair_puzzle;

pub use balloon_ring::BalloonRing;
pub use last_balloon::LastBalloon;
pub use snakes_ladders::SnakesLadders;
pub use unfair_puzzle::UnfairPuzzle;

pub(crate) use builtin::{Builtin, Facts, baekjoon_number};
pub(crate) use catalogue::{Catalogued, Entry};
pub(crate) use solver::{Listed, Role};

pub(crate) const REGISTRY: [&dyn Entry; 4] = [
    &Catalogued::<BalloonRing>::ENTRY,
    &Catalogued::<UnfairPuzzle>::ENTRY,
    &Catalogued::<SnakesLadders>::ENTRY,
    &Catalogued::<LastBalloon>::ENTRY,
];

/// The built-in problem with this name, judge number or URL.
pub(crate) fn find(wanted: &str) -> Option<&'static dyn Entry> {
    REGISTRY.into_iter().find(|entry| entry.facts().is_called(wanted))
}
