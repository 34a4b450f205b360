//! The one search and the one shrinking loop. Nothing here knows a particular problem.

mod budget;
mod case;
mod explore;
mod gate;
mod minimise;
mod plan;
mod pool;
mod progress;
mod reduce;
mod regrow;
mod report;
mod roles;
mod run;
mod settings;
mod shrink;
mod sizes;
#[cfg(test)]
mod tests;
mod tickets;
mod trial;

pub(crate) use case::{Case, Input};
pub(crate) use progress::{Phase, Progress};
pub(crate) use reduce::{Halt, Reducer, Shrinker, delete_runs, lower, simplify_runs, through};
pub use report::{Counterexample, Report};
pub use roles::Verdict;
pub(crate) use roles::{
    Breeder, Candidate, Enumeration, Fault, Judge, Outcome, Rigor, Ruling, SMALL_INPUT, Source,
    Usage, Wish,
};
pub(crate) use run::Search;
pub use settings::Settings;
pub(crate) use settings::Shard;
pub(crate) use shrink::{one_step_simpler, shrink_while};
pub(crate) use sizes::Sizes;
