//! The words of statements, in English, Korean and Japanese.
//!
//! A lexicon gives each wording a [`Sense`], and grammars see only senses. So a new way to say
//! something is a new entry in a lexicon.

mod english;
mod japanese;
mod korean;
mod lexicon;
mod sense;
mod words;

pub(crate) use lexicon::{
    is_cautionary, is_denial, is_directed, is_explanation, is_guarantee, is_promise, respelled,
};
pub(crate) use sense::Sense;
pub(crate) use words::{Word, bracket_len, has_relation, is_spaceless, words};
