//! Where results and diagnostics go, and the exit code that they add up to.

use std::cell::Cell;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};
use anyhow::{Error, Result};
use serde_json::{Value, json};

use crate::base::interrupt::Interrupted;
use crate::text::printable;

pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(crate) const CAUTION: Style = AnsiColor::Yellow.on_default().bold();
pub(crate) const HEADING: Style = Style::new().bold();

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    NothingFound = 0,
    Found = 1,
    Failed = 2,
    Interrupted = 130,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

/// Standard output's reader has gone.
#[derive(Debug)]
struct PipeClosed;

impl std::fmt::Display for PipeClosed {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("standard output is closed")
    }
}

pub(crate) struct Console {
    json: bool,
    status: Cell<Status>,
}

impl Console {
    pub(crate) fn new(json: bool) -> Self {
        Self { json, status: Cell::new(Status::NothingFound) }
    }

    pub(crate) fn is_json(&self) -> bool {
        self.json
    }

    pub(crate) fn status(&self) -> Status {
        self.status.get()
    }

    /// Raises the exit code to `status`.
    pub(crate) fn record(&self, status: Status) {
        self.status.set(self.status().max(status));
    }

    /// Prints a result for people, or its object under `--json`. Styles are dropped off a terminal.
    pub(crate) fn result(
        &self,
        text: impl FnOnce() -> String,
        object: impl FnOnce() -> Value,
    ) -> Result<()> {
        if self.json { self.object(&object()) } else { self.text(&text()) }
    }

    /// Prints what only people need; nothing under `--json`.
    pub(crate) fn text(&self, text: &str) -> Result<()> {
        if self.json { Ok(()) } else { sent(writeln!(anstream::stdout(), "{}", text.trim_end())) }
    }

    /// Prints exact bytes, or their object under `--json`.
    pub(crate) fn data(&self, bytes: &[u8], object: impl FnOnce() -> Value) -> Result<()> {
        if self.json {
            return self.object(&object());
        }
        let mut stdout = io::stdout().lock();
        sent(stdout.write_all(bytes).and_then(|()| stdout.flush()))
    }

    fn object(&self, object: &Value) -> Result<()> {
        sent(writeln!(io::stdout(), "{object}"))
    }

    pub(crate) fn note(&self, note: &str) {
        let _ = writeln!(
            anstream::stderr(),
            "{CAUTION}note:{CAUTION:#} {}",
            printable(note.trim_end())
        );
    }

    /// Reports that a job could not be done.
    pub(crate) fn fail(&self, error: &Error) {
        if error.is::<PipeClosed>() {
            return;
        }
        let interrupted = error.chain().any(|cause| cause.is::<Interrupted>());
        if !interrupted {
            self.record(Status::Failed);
        } else if self.status() != Status::Found {
            self.record(Status::Interrupted);
        }
        let message = if interrupted { Interrupted.to_string() } else { format!("{error:#}") };
        let _ =
            writeln!(anstream::stderr(), "{BAD}error:{BAD:#} {}", printable(message.trim_end()));
        if self.json {
            let _ = self.object(&json!({ "error": message }));
        }
    }

    /// Reports one failed part of a job and lets the rest go on, unless it cannot.
    pub(crate) fn carry_on(&self, outcome: Result<()>) -> Result<()> {
        match outcome {
            Err(error) if !error.is::<PipeClosed>() && !crate::base::interrupt::requested() => {
                self.fail(&error);
                Ok(())
            }
            outcome => outcome,
        }
    }
}

fn sent(written: io::Result<()>) -> Result<()> {
    written.map_err(|error| match error.kind() {
        ErrorKind::BrokenPipe => Error::msg(PipeClosed),
        _ => Error::new(error).context("cannot write to standard output"),
    })
}
