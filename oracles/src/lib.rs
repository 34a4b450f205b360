//! Naive answers to banrye's built-in problems, written to read like the rules.
//!
//! Nothing here is shared with the solvers, so that one slip cannot make both wrong. An oracle takes
//! a well-formed input as plain slices, states its reach, and refuses beyond it.

pub mod balloon_ring;
pub mod last_balloon;
pub mod snakes_ladders;
pub mod unfair_puzzle;

use std::fmt;

/// An input too large for the oracle that was asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfReach {
    reach: &'static str,
}

impl fmt::Display for OutOfReach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "it only reaches {}", self.reach)
    }
}

impl std::error::Error for OutOfReach {}

fn require(holds: bool, reach: &'static str) -> Result<(), OutOfReach> {
    if holds { Ok(()) } else { Err(OutOfReach { reach }) }
}
