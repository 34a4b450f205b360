//! A search's result on one screen.

use std::fmt::Write;
use std::iter;
use std::path::PathBuf;

use anyhow::Result;

use super::console::{BAD, CAUTION, Console, GOOD, HEADING, Status};
use super::{difference, json};
use crate::base::units::{Limits, counted, grouped, show_memory, show_time};
use crate::files;
use crate::search::{Counterexample, Input, Report, Verdict};
use crate::task::Task;
use crate::text::{excerpt, printable};

const INPUT_LINES: usize = 32;
const INPUT_COLUMNS: usize = 240;
const ABRIDGED_COLUMNS: usize = 76;
const SHORTEST_FOLDED: usize = 8;
const STDERR_LINES: usize = 8;
const LARGEST_DRAWN: usize = 12;

/// A report with what its readers need around it.
pub(crate) struct Presented<'a> {
    pub(crate) task: &'a dyn Task,
    pub(crate) report: &'a Report,
    /// The program or the solvers that ran.
    pub(crate) candidate: String,
    /// The file that was replayed.
    pub(crate) file: Option<PathBuf>,
    /// A replayed input to show even though it passed.
    pub(crate) input: Option<&'a Input>,
    pub(crate) saved: Option<PathBuf>,
    /// The limits that were applied to a program.
    pub(crate) limits: Option<Limits>,
    /// A planted bug's name and description.
    pub(crate) likely_cause: Option<(&'static str, &'static str)>,
    pub(crate) repeat: String,
    pub(crate) notes: Vec<String>,
}

/// Whether the report cannot show the whole input, which must then be in a file.
pub(crate) fn is_abridged(input: &str) -> bool {
    input.lines().nth(INPUT_LINES).is_some() || input.lines().any(|line| line.len() > INPUT_COLUMNS)
}

impl<'a> Presented<'a> {
    pub(crate) fn new(task: &'a dyn Task, report: &'a Report, candidate: String) -> Self {
        let mut notes = task.notes(report.counterexample.is_some());
        if report.tally.borderline > 0 {
            let runs = counted(report.tally.borderline, "run");
            notes.push(format!(
                "{runs} went past a limit once but not when repeated, so it is close."
            ));
        }
        if report.counterexample.is_some() && crate::base::interrupt::requested() {
            notes.push("Shrinking was interrupted; this is the best case so far.".to_owned());
        }
        let (file, input, saved, limits, likely_cause, repeat) = Default::default();
        Self { task, report, candidate, file, input, saved, limits, likely_cause, repeat, notes }
    }

    pub(crate) fn print(&self, console: &Console) -> Result<()> {
        if self.report.counterexample.is_some() {
            console.record(Status::Found);
        }
        let text = || {
            self.report.counterexample.as_ref().map_or_else(|| self.pass(), |it| self.failure(it))
        };
        console.result(text, || json::report(self))?;
        self.notes.iter().for_each(|note| console.note(note));
        Ok(())
    }

    pub(crate) fn is_unvalidated(&self, found: &Counterexample) -> bool {
        self.task.is_unvalidated(&Input::new(found.input.as_str(), found.size))
    }

    /// The verdict, and what it is about.
    pub(crate) fn headline(&self) -> String {
        let style = if self.report.verdict == Verdict::Passed { GOOD } else { BAD };
        let file = self.file.as_ref().map(|file| format!(", from {}", files::shown(file)));
        let (name, candidate) = (printable(self.task.name()), printable(&self.candidate));
        format!(
            "{style}{}{style:#}  {candidate} on {name}{}",
            self.report.verdict,
            file.unwrap_or_default()
        )
    }

    fn pass(&self) -> String {
        let Report { tally, elapsed, seed, .. } = self.report;
        let mut text = self.headline();
        if self.file.is_some() {
            let _ = write!(text, " ({})", self.task.describe_size(tally.largest_size));
            text.extend(self.saved.iter().map(|path| format!(", saved as {}", files::shown(path))));
            text.extend(self.input.map(|input| format!("\n{}", abridged(input.as_str()))));
            return text;
        }
        let covered = self.report.coverage(|size| self.task.describe_size(size));
        let _ = write!(text, "\n  {covered} ({}, seed {seed})", show_time(*elapsed));
        if let Some(size) = tally.smallest_unchecked {
            let (cases, size) = (counted(tally.unchecked, "case"), self.task.describe_size(size));
            let _ = write!(
                text,
                "\n  {CAUTION}answers went unchecked{CAUTION:#} in {cases}, from {size} up"
            );
        }
        if let Some((peak, applied)) = tally.peak.zip(self.limits) {
            let stated = self.task.limits();
            let limit = |judge: String, here: String| match judge == here {
                true => format!("the judge allows {judge}"),
                false => format!("the judge allows {judge}, this check {here}"),
            };
            let time = limit(show_time(stated.time), show_time(applied.time));
            let memory = limit(show_memory(stated.memory), show_memory(applied.memory));
            let _ = write!(text, "\n  highest time    {} ({time})", show_time(peak.time));
            let _ = write!(text, "\n  highest memory  {} ({memory})", show_memory(peak.memory));
        }
        text
    }

    fn failure(&self, found: &Counterexample) -> String {
        let mut text = format!("{}\n{}\n", self.headline(), self.how_found(found));
        let saved = self.saved.as_ref().map(|path| files::shown(path));
        let place = match saved {
            Some(path) if is_abridged(&found.input) => {
                format!(" (abridged; all of it is in {path})")
            }
            Some(path) => format!(" (saved as {path})"),
            None => String::new(),
        };
        let _ = writeln!(text, "\n{HEADING}Input{HEADING:#}{place}\n{}\n", abridged(&found.input));
        let expected = found.expected.as_deref().unwrap_or("(beyond the oracle's reach)");
        text += &difference::compare(expected, &found.actual, found.reason.is_empty());
        if !found.reason.is_empty() {
            let _ = writeln!(
                text,
                "{HEADING}Reason{HEADING:#}    {}",
                excerpt(found.reason.trim_end(), 400)
            );
        }
        let stderr: Vec<&str> = found.stderr.trim_end().lines().collect();
        if !stderr.is_empty() {
            let _ = writeln!(text, "\n{HEADING}Standard error{HEADING:#} ends with");
            for line in &stderr[stderr.len().saturating_sub(STDERR_LINES)..] {
                let _ = writeln!(text, "  {}", excerpt(line, 200));
            }
        }
        text.push('\n');
        if let Some((name, about)) = self.likely_cause {
            let _ = writeln!(
                text,
                "{HEADING}Likely cause{HEADING:#}  It {about}.\n              (It answers just like the planted bug {name}.)"
            );
        }
        if !self.repeat.is_empty() {
            let _ = writeln!(text, "{HEADING}Repeat{HEADING:#}  {}\n", self.repeat);
        }
        if found.size <= LARGEST_DRAWN
            && let Ok(drawing) = self.task.explain(found.input.as_bytes())
        {
            let _ = write!(text, "{HEADING}Why the expected answer is right{HEADING:#}\n{drawing}");
        }
        text
    }

    fn how_found(&self, found: &Counterexample) -> String {
        let Report { cases, elapsed, seed, verdict, .. } = self.report;
        let size = self.task.describe_size(found.size);
        let mut text = match self.file {
            Some(_) => String::new(),
            None => format!(
                "Found on case {} (seed {seed}); {} in all. ",
                grouped(*cases),
                show_time(*elapsed)
            ),
        };
        if found.first_size > found.size {
            let _ = write!(text, "Shrunk from {}.", self.task.describe_size(found.first_size));
        }
        let proof = if self.is_unvalidated(found) {
            format!(
                "The input has {size} and is {CAUTION}unvalidated{CAUTION:#}: shrinking may have broken the constraints."
            )
        } else if !found.proven_smallest {
            format!("{size} is the smallest found; a smaller input may fail too.")
        } else if self.task.sizes().is_some_and(|sizes| *sizes.start() >= found.size) {
            format!("{size} is proven smallest: no input is smaller.")
        } else {
            format!("{size} is proven smallest: every smaller input passes.")
        };
        let flaky = if *verdict == Verdict::Flaky {
            "\nIt fails on this input at times, and passes at others."
        } else {
            ""
        };
        format!("{}\n{proof}{flaky}", text.trim_end()).trim_start().to_owned()
    }
}

pub(crate) fn abridged(input: &str) -> String {
    if !is_abridged(input) {
        return printable(input.strip_suffix('\n').unwrap_or(input));
    }
    let mut shown: Vec<String> = input.lines().take(INPUT_LINES / 4).map(abridged_line).collect();
    let hidden = input.lines().count() - shown.len();
    if hidden > 0 {
        shown.push(format!("… and {}", counted(hidden as u64, "more line")));
    }
    shown.join("\n")
}

/// Shrinking leaves long runs of one value, and the few others are the clue.
fn abridged_line(line: &str) -> String {
    let mut tokens = line.split(' ').peekable();
    let mut shown = String::new();
    while let Some(token) = tokens.next().filter(|_| shown.len() <= 4 * ABRIDGED_COLUMNS) {
        let count = 1 + iter::from_fn(|| tokens.next_if_eq(&token)).count();
        match count {
            ..SHORTEST_FOLDED => shown += &format!("{token} ").repeat(count),
            _ => _ = write!(shown, "({token} × {count}) "),
        }
    }
    excerpt(shown.trim_end(), ABRIDGED_COLUMNS)
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_abridged_input_folds_its_runs_and_keeps_the_rest() {
        let input = format!("900\n{}-901 1 1\n", "1 ".repeat(897));
        assert_eq!(super::abridged(&input), "900\n(1 × 897) -901 1 1");
        let varied: String = (0..900).map(|it| format!("{it} ")).collect();
        assert_eq!(super::abridged(&varied), format!("{}…", &varied[..76]));
    }
}
