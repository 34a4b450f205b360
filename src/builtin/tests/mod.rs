//! Quick checks of readers and solvers, light enough to run once for each mutant. The thorough
//! properties are in `tests/suite`.

mod reading;
mod solving;
