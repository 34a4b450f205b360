//! What workers take from a queue: a case, or what it takes to make one.

use std::vec;

use super::pool::Kind;
use crate::base::rng::Rng;

pub(super) enum Ticket<C> {
    /// A saved case or a sample. It runs even when the time is over.
    Given(C),
    Enumerated(C),
    /// Made by the worker that takes it, so that generation runs in parallel.
    Generated {
        size: usize,
        turn: u64,
        rng: Rng,
        is_closing: bool,
    },
    /// Likewise.
    Mutant {
        parent: C,
        rng: Rng,
    },
}

/// Tickets in rounds. Each round may depend on how the earlier ones went.
pub(super) trait Tickets<C>: Iterator<Item = Ticket<C>> + Send {
    /// Hears the round's possible parents, in order, and says whether another round follows.
    fn next_round(&mut self, _passed: Vec<(C, Kind)>) -> bool {
        false
    }
}

impl<C: Send> Tickets<C> for vec::IntoIter<Ticket<C>> {}
