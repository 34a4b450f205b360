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
//!     fn read(values: &Values) -> Self {
//!         Self(values.get("A"))
//!     }
//!     fn oracle(&self) -> i64 {
//!         *self.0.iter().max().unwrap()
//!     }
//!     fn show(largest: &i64) -> String {
//!         largest.to_string()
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

pub use replay::replay;
pub use search::{check, check_with};
pub use valid::{Valid, quickcheck};
pub use values::Values;

/// A problem, implemented on the type that holds one of its inputs.
///
/// A panic in any of these methods is an error of the problem, and never held against a solver.
pub trait Described: Sized + Send + Sync + 'static {
    /// What a solution returns.
    type Answer: PartialEq;

    /// The text of a `problem.toml`. Only the keys that describe the input count here.
    const DESCRIPTION: &'static str;

    /// The largest size at which the oracle is quick. An input's size is how many numbers,
    /// characters and words it has. On a larger input a solver can only fail by a panic.
    const REACH: usize = 256;

    /// Takes what it needs from a valid input.
    fn read(values: &Values) -> Self;

    /// The right answer, found as plainly as possible.
    fn oracle(&self) -> Self::Answer;

    /// An answer as a program would print it, for reports and for comparing with saved cases.
    fn show(answer: &Self::Answer) -> String;

    /// Whether the oracle is quick on this input of at most [`REACH`](Self::REACH) values, where
    /// that also depends on how large they are.
    fn reaches(&self) -> bool {
        true
    }

    /// Whether an answer that differs from the oracle's is right too. By default none is, and to
    /// meet one is an error if the description has a key such as `tolerance` or `checker`, or if
    /// the oracle's answer is not even equal to itself, as with NaN.
    fn accepts(&self, expected: &Self::Answer, _actual: &Self::Answer) -> bool {
        if let Some(key) = description::leniency::<Self>() {
            panic!("the description has `{key}`, so implement it to say which answers are right");
        }
        assert!(expected.eq(expected), "the oracle's answer is not equal to itself");
        false
    }
}
