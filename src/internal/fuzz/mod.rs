//! The bodies of the fuzz targets.

mod solvers;
mod text;

pub use solvers::{IS_SOLVING, Mutator, fuzz_solvers};
pub use text::*;
