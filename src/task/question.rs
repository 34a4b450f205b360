//! What must be known before a difference counts against a program.

use std::path::PathBuf;

/// A line of a problem's file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Place {
    pub(crate) file: PathBuf,
    pub(crate) line: Option<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Question {
    pub(crate) text: String,
    pub(crate) topic: Topic,
    /// Where the answer goes.
    pub(crate) place: Place,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Topic {
    /// The input breaks an assumed rule, which this sentence may settle.
    Assumed { rule: String, sentence: Option<String> },
    /// It may break a clause that was not understood.
    Unread(String),
    /// It is like others on which the oracle failed.
    Unstated,
    /// Several outputs are right, and this may be one.
    Output,
}

impl Question {
    pub(crate) fn rule(&self) -> Option<&str> {
        if let Topic::Assumed { rule, .. } = &self.topic { Some(rule) } else { None }
    }

    pub(crate) fn unread(&self) -> Option<&str> {
        if let Topic::Unread(clause) = &self.topic { Some(clause) } else { None }
    }
}

/// The assumed rules and unread clauses of a problem, which limit what a pass says.
#[derive(Clone, Default)]
pub(crate) struct Caveats {
    /// Those that every input of the search met.
    pub(crate) assumed: Vec<String>,
    pub(crate) unread: Vec<String>,
    pub(crate) file: PathBuf,
}
