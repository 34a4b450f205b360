//! The words of statements, in English, Korean and Japanese.
//!
//! A lexicon gives each wording a [`Sense`], and a pattern finds each [`Phrase`]. The rest of
//! `describe` sees only those, so a new way to say something is a new entry here.

mod alphabet;
mod english;
#[cfg(feature = "statement")]
pub(crate) mod functions;
mod japanese;
mod korean;
mod lexicon;
mod phrase;
mod sense;
mod words;

pub(crate) use alphabet::describe_class;
pub(crate) use lexicon::{respelled, reworded};
pub(crate) use phrase::*;
pub(crate) use sense::Sense;
pub(crate) use words::{Word, bracket_len, has_relation, is_spaceless, words};
