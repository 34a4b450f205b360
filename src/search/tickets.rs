//! What workers take from a queue: a case, or what it takes to make one.

use std::vec;

use super::Edit;
use super::packs::{Pack, Timing};
use super::patterns::Pattern;
use super::watch::Lesson;
use crate::base::rng::Rng;

pub(super) enum Ticket<C> {
    /// A saved case or a sample. It is never put off.
    Given(C),
    Enumerated(C),
    /// This and the next three are made by the worker that takes them, and so in parallel.
    Generated {
        size: usize,
        turn: u64,
        rng: Rng,
    },
    /// After a random change, unless there is an edit that comes to something.
    Mutant {
        parent: C,
        edit: Option<Edit>,
        rng: Rng,
    },
    Patterned {
        pattern: Pattern<C>,
        size: usize,
    },
    Packed {
        pack: Pack<C>,
        kind: usize,
    },
    /// To be run in the instrumented builds, even if it has run before.
    Watched(Box<Ticket<C>>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Given,
    /// Coverage is only claimed once it has passed.
    Enumerated,
    Made,
    /// With the kind of pack.
    Packed(usize),
}

/// A ticket's case, on its way to the candidate.
#[derive(Clone)]
pub(super) struct Entry<C> {
    pub(super) ticket: u64,
    pub(super) case: C,
    pub(super) origin: Origin,
    pub(super) pattern: Option<Pattern<C>>,
    pub(super) is_watched: bool,
    /// Whether it has run, and its answer was right.
    pub(super) is_checked: bool,
    /// Among the cases that were admitted, from 1; `None` for a repeat that is only watched.
    pub(super) number: Option<u64>,
}

/// Tickets in rounds. Each round may depend on how the earlier ones went.
pub(super) trait Tickets<C>: Iterator<Item = Ticket<C>> + Send {
    /// Hears what the round has shown, in order, and says whether another round follows.
    fn next_round(&mut self, _lessons: Vec<Lesson<C>>) -> bool {
        false
    }

    fn time_pack(&mut self, _timing: Timing) {}
}

impl<C: Send> Tickets<C> for vec::IntoIter<Ticket<C>> {}
