//! The front ends. Each reads one kind of description, and emits the one input model.

#[cfg(feature = "cli")]
pub(crate) mod examples;
pub(crate) mod file;
pub(crate) mod language;
pub(crate) mod notation;
pub(crate) mod signature;
#[cfg(feature = "statement")]
pub(crate) mod statement;
