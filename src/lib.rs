//! Finds the smallest input on which a solution disagrees with a naive oracle.
//!
//! Check a closure against one of the built-in [`problems`] in one call:
//!
//! ```
//! use banrye::problems::UnfairPuzzle;
//!
//! let forgets_reversal = |puzzle: &UnfairPuzzle| {
//!     let twice = puzzle.first().repeat(2);
//!     twice.windows(puzzle.second().len()).any(|window| window == puzzle.second())
//! };
//! let found = banrye::check(forgets_reversal)?.counterexample.unwrap();
//! assert_eq!(found.input, "3\n1 2 3\n1 3 2\n");
//! assert!(found.proven_smallest);
//! # Ok::<(), banrye::Error>(())
//! ```
//!
//! Or implement [`Problem`] for a problem of your own, and get [`check`], a fuzz target
//! ([`Instance`]), a [`quickcheck()`] property, [`enumerate`] and shrinking
//! ([`Instance::shrink_while`]) from it.
//!
//! The default `cli` feature builds the `banrye` command; the library needs none of it.
#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, unused_imports, reason = "the command line uses them")
)]

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod custom;
#[doc(hidden)]
pub mod internal;
mod interrupt;
mod memory;
#[cfg(feature = "notation")]
mod notation;
mod problem;
pub mod problems;
#[cfg(feature = "cli")]
mod program;
mod rng;
mod search;
mod sync;
#[cfg(feature = "cli")]
mod task;
mod text;
mod units;

pub use problem::{Choices, Error, Instance, Problem, check, check_with, enumerate, quickcheck};
pub use search::{Counterexample, Report, Settings, Verdict};
pub use text::TextError;
