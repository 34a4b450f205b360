//! The one search and the one shrinking loop. Nothing here knows a particular problem.

mod case;
mod reduce;
mod roles;

pub(crate) use case::{Case, Input};
pub(crate) use reduce::{Halt, Reducer, Shrinker, delete_runs, lower};
pub use roles::Verdict;
pub(crate) use roles::{
    Candidate, Enumeration, Fault, Judge, Outcome, Rigor, Ruling, Source, Usage, Wish,
};
