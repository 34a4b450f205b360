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
    /// Several outputs are right, and this may be one. The hint is what the rules have yet to say.
    Output { hint: Option<String> },
    /// The output breaks what was read from the statement, and no oracle has borne that out.
    Imported,
    /// The oracle's answer may be the wrong one.
    Oracle,
    /// The oracle, which is this file, is only another attempt.
    Rival(PathBuf),
}

impl Question {
    pub(crate) fn is_on_input(&self) -> bool {
        matches!(self.topic, Topic::Assumed { .. } | Topic::Unread(_) | Topic::Unstated)
    }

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
