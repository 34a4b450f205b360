//! Finds the smallest input on which a solution disagrees with a naive oracle.
#![allow(dead_code, unused_imports)]

#[cfg(feature = "cli")]
mod custom;
mod interrupt;
#[cfg(feature = "notation")]
mod notation;
#[cfg(feature = "cli")]
mod program;
mod rng;
mod search;
#[cfg(feature = "cli")]
mod task;
mod text;
mod units;
