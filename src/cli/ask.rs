//! Puts an inconclusive verdict's question to someone at a terminal, and records the answer.

use std::io::{self, IsTerminal, Write};

use anyhow::Result;

use super::console::Console;
use crate::files;
use crate::package::answer;
use crate::task::{Question, Topic};

/// Whether the problem has changed, so that the search can go on.
pub(super) fn settle(question: &Question, input: &str, console: &Console) -> Result<bool> {
    let is_attended = io::stdin().is_terminal() && io::stdout().is_terminal() && !console.is_json();
    let file = &question.place.file;
    if !is_attended || !files::has_extension(file, "toml") {
        return Ok(false);
    }
    let prompt = match question.topic {
        Topic::Assumed { .. } => "May an input be like this?",
        Topic::Unread(_) | Topic::Unstated => "Is this input valid?",
        Topic::Output { .. } => "Can more than one output be right?",
        Topic::Imported | Topic::Oracle | Topic::Rival(_) => return Ok(false),
    };
    let Some(is_yes) = yes_or_no(prompt)? else { return Ok(false) };
    let Some(changed) = answer::record(question, input, is_yes)? else { return Ok(false) };
    console.text(&format!("wrote {}\n", files::shown(&changed)))?;
    Ok(true)
}

/// Nothing for an empty line, or the end of the input.
fn yes_or_no(prompt: &str) -> io::Result<Option<bool>> {
    loop {
        let mut line = String::new();
        write!(io::stdout(), "\n{prompt} [y/n, or Enter to leave it] ")?;
        io::stdout().flush()?;
        io::stdin().read_line(&mut line)?;
        match line.trim().to_lowercase().as_str() {
            "" => return Ok(None),
            "y" | "yes" => return Ok(Some(true)),
            "n" | "no" => return Ok(Some(false)),
            _ => {}
        }
    }
}
