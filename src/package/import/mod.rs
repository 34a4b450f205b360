//! Writes a statement as a problem folder.

mod checker;
mod problem_text;

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::folder::PROBLEM_FILE;
use crate::describe::statement::{Draft, Page};
use crate::files;

const CHECKER_FILE: &str = "checker.py";
const INTERACTOR_FILE: &str = "interactor.py";

/// Writes the draft and the samples into `folder`, or nothing if any of the files is there already.
pub(crate) fn write(page: &Page, draft: &Draft, folder: &Path) -> Result<Vec<PathBuf>> {
    let mut texts = Vec::new();
    // The samples of an interactive problem are dialogues, and its inputs are secrets.
    for (number, sample) in (1..).zip(page.samples.iter().filter(|_| !page.is_interactive)) {
        texts.push((format!("samples/{number}.in"), sample.input.clone()));
        texts.extend(sample.output.clone().map(|it| (format!("samples/{number}.out"), it)));
    }
    if page.is_interactive {
        texts.push((INTERACTOR_FILE.to_owned(), include_str!("interactor.py").to_owned()));
    } else if draft.answering.has_several {
        let domain = draft.description(&draft.constraints()).parse().ok();
        texts.push((CHECKER_FILE.to_owned(), checker::stub(domain.as_ref().map(|it| it.model()))));
    }
    // This comes last, since a folder that has it is taken to be whole.
    texts.push((PROBLEM_FILE.to_owned(), problem_text::of(page, draft)));
    files::write_new(folder, &texts)
}

/// Whether `folder` has a problem already.
pub(crate) fn is_written(folder: &Path) -> bool {
    folder.join(PROBLEM_FILE).is_file()
}
