//! Every engine for a problem whose input is described, in the notation of a `problem.toml`.
//!
//! Nothing has to be generated, validated or shrunk by hand:
//!
//! ```
//! use banrye::described::{self, Described, Values};
//!
//! struct Largest(Vec<i64>);
//!
//! impl Described for Largest {
//!     type Answer = i64;
//!     const DESCRIPTION: &str = r#"
//!         input = "N\nA_1 ... A_N"
//!         constraints = "1 <= N <= 100\n-50 <= A_i <= 50"
//!     "#;
//!
//!     fn read(values: &Values) -> Result<Self, banrye::Error> {
//!         values.get("A").map(Self)
//!     }
//!     fn oracle(&self) -> i64 {
//!         *self.0.iter().max().unwrap()
//!     }
//! }
//!
//! let starts_at_zero = |row: &Largest| row.0.iter().fold(0, |best, &next| next.max(best));
//! let report = described::check(starts_at_zero)?;
//! assert_eq!(report.counterexample.unwrap().input, "1\n-1\n");
//! # Ok::<(), banrye::Error>(())
//! ```
//!
//! The other engines are [`quickcheck()`], [`fuzz_described!`](crate::fuzz_described) and
//! [`replay`]. `banrye new --rust DIR` writes a crate that has them all.

mod description;
#[doc(hidden)]
pub mod fuzz;
mod replay;
mod search;
mod valid;
mod values;

use std::fmt::Debug;

pub use replay::replay;
pub use search::{check, check_with};
pub use valid::{Valid, quickcheck};
pub use values::Values;

use crate::api::{DECODER_CAP, Error};

/// A problem, implemented on the type that holds one of its inputs.
pub trait Described: Sized + Send + Sync + 'static {
    /// What a solution returns. Two answers are the same if they are equal, so where several
    /// outputs are right, this should be what they have in common.
    type Answer: PartialEq + Debug;

    /// The text of a `problem.toml`. Only the keys that describe the input count here.
    const DESCRIPTION: &'static str;

    /// The largest size at which the oracle is quick. An input's size is how many numbers,
    /// characters and words it has. On a larger input a solver can only fail by a panic.
    const REACH: usize = DECODER_CAP;

    /// Takes what it needs from a valid input.
    fn read(values: &Values) -> Result<Self, Error>;

    /// The right answer, found as plainly as possible.
    fn oracle(&self) -> Self::Answer;

    /// An answer as reports show it, and as a saved `.out` file has it.
    fn show(answer: &Self::Answer) -> String {
        format!("{answer:?}")
    }
}
