//! The one search and the one shrinking loop. Nothing here knows a particular problem.

mod budget;
mod case;
mod cost;
mod course;
mod edit;
mod explore;
mod gate;
mod growth;
mod guide;
mod magnitudes;
mod minimise;
mod packs;
mod patterns;
mod plan;
mod pool;
mod progress;
mod records;
mod reduce;
mod regrow;
mod report;
mod roles;
mod run;
mod sanitize;
mod settings;
mod shrink;
mod sizes;
mod tally;
#[cfg(test)]
mod tests;
mod thrift;
mod tickets;
mod trial;
mod watch;

pub(crate) use case::{Case, Input};
pub(crate) use cost::Costs;
pub(crate) use edit::{Attack, Edit, Scaling, Slope};
pub(crate) use explore::SOLVER_STACK;
pub(crate) use growth::Growth;
pub(crate) use guide::Feedback;
pub(crate) use magnitudes::Magnitudes;
pub(crate) use progress::{Phase, Progress, Sighting};
pub(crate) use reduce::{Halt, Reducer, Shrinker, delete_runs, lower, simplify_runs, through};
pub(crate) use report::LeftOut;
pub use report::{Counterexample, Report};
pub use roles::Verdict;
pub(crate) use roles::{
    Breeder, Candidate, Enumeration, Fault, Judge, Outcome, Packer, Rigor, Ruling, SMALL_INPUT,
    Source, Usage, Wish,
};
pub(crate) use run::Search;
pub use settings::Settings;
pub(crate) use settings::Shard;
pub(crate) use shrink::{one_step_simpler, shrink_while};
pub(crate) use sizes::{Middle, Sizes};
pub(crate) use watch::{Trace, Watched};
