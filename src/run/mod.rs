//! Building and running someone's program. Nothing here knows a problem.
//!
//! [`build`] turns a source file into a recipe. A [`Program`] follows the recipe, in a fresh
//! process or a warm host. A [`Contestant`] is a program under test, whose runs become verdicts.

mod allowance;
mod build;
mod cache;
mod call;
mod contestant;
mod diagnosis;
mod dialogue;
mod language;
mod named_files;
mod patience;
#[cfg_attr(not(unix), path = "process/unsupported.rs")]
mod process;
mod program;
mod pypy;
mod recipe;
mod request;
mod sanitized;
mod source;
mod spot_checks;
mod station;
mod transcript;
mod twins;
mod warm;
mod watch;

pub(crate) use build::{BuildOptions, Instrument, tolerate};
pub(crate) use contestant::{Contestant, Submission, Terms};
pub(crate) use diagnosis::{could_not_start, last_words, place_of_lapse};
pub(crate) use dialogue::{Dialogue, Hitch, Party, Referee, converse};
pub(crate) use language::Language;
pub(crate) use process::launch_if_asked;
pub(crate) use program::Program;
pub(crate) use request::{Ending, Request, Run};
pub(crate) use transcript::{Side, Transcript};
pub(crate) use watch::Watcher;
