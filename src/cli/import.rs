//! `import`, and statements in the place of a problem.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use serde_json::json;

use super::console::{Console, Status};
use super::download::{download, is_url};
use super::saved::HOME;
use crate::base::units::counted;
use crate::describe::statement::{Draft, LARGEST_STATEMENT, Page};
use crate::files::{self, has_extension};
use crate::package::import;
use crate::task::Site;
use crate::text::{self, excerpt, printable};

const SHOWN_SENTENCE: usize = 300;

pub(super) fn is_statement(path: &Path) -> bool {
    let is_text = ["html", "htm", "md", "txt"].iter().any(|it| has_extension(path, it));
    is_url(&path.to_string_lossy()) || is_text && path.is_file()
}

pub(super) fn run(statement: &Path, folder: &Path, console: &Console) -> Result<()> {
    let page = page(statement, &read(statement)?)?;
    write(&page, folder, console)
}

/// Writes a page's problem, and says what became of it.
pub(super) fn write(page: &Page, folder: &Path, console: &Console) -> Result<()> {
    let draft = Draft::of(page);
    let written = import::write(page, &draft, folder)?;
    let failure = draft.obstacle.as_ref().map(|obstacle| unusable(obstacle, folder));
    let text = || {
        let file = written.last().map_or(String::new(), |path| files::shown(path));
        let mut text = match page.is_interactive {
            true => format!("wrote {file}, and an interactor to fill in\n"),
            false => format!("wrote {file} and {}\n", counted(page.samples.len() as u64, "sample")),
        };
        if failure.is_some() {
            return text;
        } else if !draft.unread.is_empty() {
            text += "\nNothing enforces these, so they are listed under `unread`:\n";
            text.extend(
                draft.unread.iter().map(|it| format!("  - {}\n", excerpt(it, SHOWN_SENTENCE))),
            );
        }
        if draft.answering.has_several {
            text += "\nSeveral answers are right. Until checker.py is filled in, few wrong ones can be told.\n";
        }
        let command = files::command_line([Path::new("banrye"), Path::new("check"), folder]);
        text + &format!("\nNext: {command} my.cpp --oracle brute.py")
    };
    let object = || {
        let mut object = json!({
            "samples": page.samples.len(),
            "unread": draft.unread,
            "kind": page.kind(),
            "several_answers": draft.answering.has_several,
            "files": written.iter().map(|it| it.to_string_lossy()).collect::<Vec<_>>(),
        });
        failure.iter().for_each(|why| object["error"] = why.as_str().into());
        object
    };
    console.result(text, object)?;
    if let Some(why) = failure {
        console.record(Status::Failed);
        console.complain(&why);
    }
    Ok(())
}

/// The folder of a statement's problem. It is written once, so that it can be edited, and a page is
/// not downloaded again.
pub(super) fn imported(statement: &Path) -> Result<PathBuf> {
    let address = statement.to_string_lossy();
    let saved = (!is_url(&address)).then(|| read(statement)).transpose()?;
    let places = places(statement, saved.as_deref().unwrap_or(&address));
    if let Some(known) = places.iter().find(|it| import::is_written(it)) {
        return Ok(known.clone());
    }
    let page = page(statement, &saved.map_or_else(|| read(statement), Ok)?)?;
    let draft = Draft::of(&page);
    let write = |folder: &PathBuf| import::write(&page, &draft, folder).map(|_| folder.clone());
    let folder = write(&places[0]).or_else(|error| write(&places[1]).map_err(|_| error))?;
    match &draft.obstacle {
        Some(obstacle) => bail!(unusable(obstacle, &folder)),
        None => Ok(folder),
    }
}

pub(super) fn was_downloaded(url: &Path) -> bool {
    places(url, &url.to_string_lossy()).iter().any(|it| import::is_written(it))
}

/// Where a statement's problem is kept, by its text or its URL. The second is for a read-only folder.
fn places(statement: &Path, identity: &str) -> [PathBuf; 2] {
    let identity = format!("{} {identity}", env!("CARGO_PKG_VERSION"));
    let stem = statement.file_stem().unwrap_or_default().to_string_lossy();
    let name =
        format!("{}-{}", files::safe_name(&stem), &files::content_name(identity.as_bytes())[..6]);
    [PathBuf::from(HOME), env::temp_dir().join("banrye")].map(|it| it.join("imported").join(&name))
}

fn unusable(obstacle: &str, folder: &Path) -> String {
    let file = files::shown(&folder.join("problem.toml"));
    format!(
        "no inputs can be made, because {}\n{file} is a draft, with its gaps marked GAP",
        printable(obstacle)
    )
}

fn read(statement: &Path) -> Result<String> {
    match statement.to_string_lossy() {
        address if is_url(&address) => download(&address),
        _ => {
            let bytes = files::read_stream(Some(statement), LARGEST_STATEMENT)?;
            text::unix_text(&bytes).with_context(|| files::origin(Some(statement)))
        }
    }
}

fn page(statement: &Path, text: &str) -> Result<Page> {
    let mut page =
        Page::read(text).map_err(|why| anyhow!("{}: {why}", files::origin(Some(statement))))?;
    let address = statement.to_string_lossy();
    page.site = Site::of_page(&address).filter(|_| is_url(&address)).or(page.site);
    Ok(page)
}
