//! The bodies of the fuzz targets.

mod solvers;
mod text;

pub use solvers::{Mutator, fuzz_solvers, fuzz_watched_solvers};
pub use text::*;
