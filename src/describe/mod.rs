//! The front ends. Each reads one kind of description, and emits the one input model.

#[cfg(feature = "cli")]
pub(crate) mod examples;
pub(crate) mod notation;
