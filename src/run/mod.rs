//! Building and running someone's program. Nothing here knows a problem.
//!
//! [`build`] turns a source file into a recipe. A [`Program`] follows the recipe, in a fresh
//! process or a warm host. A [`Contestant`] is a program under test, whose runs become verdicts.

mod audit;
mod build;
mod contestant;
mod diagnosis;
mod language;
mod named_files;
mod patience;
#[cfg_attr(not(unix), path = "unsupported.rs")]
mod process;
mod recipe;
mod request;
mod runner;
mod signature;
mod source;
mod station;
mod warm;

pub(crate) use build::BuildOptions;
pub(crate) use contestant::{Contestant, Submission, Terms};
pub(crate) use language::is_source_file;
pub(crate) use process::launch_if_asked;
pub(crate) use request::{Ending, Request, Run};
pub(crate) use runner::Program;
pub(crate) use signature::{Signature, Type};
