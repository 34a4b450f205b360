//! What this repository's own binary, fuzz targets, tests and benchmarks need from the library.
//! None of it is public API: it may change in any release.

mod fuzz;
mod measure;

#[cfg(feature = "cli")]
pub use crate::cli::main;
pub use fuzz::*;
pub use measure::{Caught, Engine, PlantedBug, Shipped, planted_bugs};
