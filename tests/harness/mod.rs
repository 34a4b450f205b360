//! A test is a function of a [`Desk`], on which it runs the binary and asserts on what [`Ran`].
//! Its module lists it, after the languages that it needs:
//!
//! ```text
//! pub fn trials() -> Vec<Trial> {
//!     trials!["": needs_no_language; "py cpp": needs_python_and_cpp, so_does_this]
//! }
//! ```

#[macro_use]
mod trials;

mod desk;
mod project;
mod python;
mod ran;

pub use desk::{Desk, quoted};
pub use libtest_mimic::Trial;
pub use project::{entries, file_name, in_project};
pub use ran::Ran;
pub use trials::{in_full_tier, trial};
