//! Counterexamples on disk: judge text in `.in`, and its answer in `.out`.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::Result;

use super::console::Console;
use crate::files;
use crate::search::{Case, Counterexample, Input};
use crate::task::{Invalid, Task};

pub(super) const HOME: &str = ".banrye";
/// Below it, a file for each name says which problem that name belongs to.
const OWNERS: &str = ".owners";

/// `root`'s folder for the problem, unless `root` is that folder already.
fn folder(root: &Path, task: &dyn Task) -> PathBuf {
    if root.ends_with(task.name()) {
        return root.to_owned();
    }
    match task.home().filter(|&home| owner(root, task).is_some_and(|owner| owner != home)) {
        Some(home) => {
            let digest = files::content_name(seen_from_here(home).as_bytes());
            root.join(format!("{}-{}", task.name(), &digest[..6]))
        }
        None => root.join(task.name()),
    }
}

/// The problem that first saved a case under this name, if it is still there.
fn owner(root: &Path, task: &dyn Task) -> Option<PathBuf> {
    Path::new(&fs::read_to_string(root.join(OWNERS).join(task.name())).ok()?).canonicalize().ok()
}

/// Relative where it can be, so that the folder that has both can be moved.
fn seen_from_here(home: &Path) -> String {
    let inside = home.strip_prefix(files::absolute(Path::new("")));
    inside.map_or(home.to_owned(), |it| Path::new(".").join(it)).to_string_lossy().into_owned()
}

/// Writes `stem.in` and `stem.out`. The answer goes first, so that no `.in` is ever without it.
pub(super) fn write_pair(stem: &Path, input: &str, answer: Option<&str>) -> Result<PathBuf> {
    if let Some(answer) = answer {
        files::write(&stem.with_extension("out"), format!("{}\n", answer.trim_end()).as_bytes())?;
    }
    let path = stem.with_extension("in");
    files::write(&path, input.as_bytes()).map(|()| path)
}

pub(super) fn store(
    root: &Path,
    task: &dyn Task,
    input: &str,
    answer: Option<&str>,
) -> Result<PathBuf> {
    if let Some(home) = task.home().filter(|_| root.ends_with(HOME) && owner(root, task).is_none())
    {
        files::write(&root.join(OWNERS).join(task.name()), seen_from_here(home).as_bytes())?;
    }
    write_pair(&folder(root, task).join(files::content_name(input.as_bytes())), input, answer)
}

/// Saves a counterexample where the next check will find it, or failing that anywhere at all.
pub(super) fn keep(task: &dyn Task, found: &Counterexample, console: &Console) -> Option<PathBuf> {
    let mut root = PathBuf::from(HOME);
    if task.is_unvalidated(&found.case()) {
        // Kept apart, since the next check must not take it for a valid input.
        root.push("unvalidated");
    }
    [root, env::temp_dir().join("banrye")].iter().find_map(|root| {
        let answer = found.expected.as_deref().filter(|_| !task.is_interactive());
        let stored = store(root, task, &found.input, answer);
        stored.map_err(|error| console.note(&format!("{error:#}"))).ok()
    })
}

/// The problem's saved counterexamples that are still valid, smallest first. The task hears their
/// answers.
pub(super) fn earlier(task: &dyn Task, console: &Console) -> Result<Vec<Input>> {
    let listed = files::list(&folder(Path::new(HOME), task)).unwrap_or_default();
    let mut inputs = Vec::new();
    for (_, path) in listed.into_iter().filter(|(name, _)| name.ends_with(".in")) {
        let validated = match files::read_input(Some(&path)) {
            Ok(bytes) => task.validate(&bytes)?,
            Err(error) => Err(Invalid(format!("{error:#}"))),
        };
        match validated {
            Ok(input) => {
                if let Ok(answer) = files::read(&path.with_extension("out"), files::LARGEST_CASE) {
                    task.remember(&input, answer.to_vec());
                }
                inputs.push(input);
            }
            Err(Invalid(why)) => console.note(&format!("skipped {}: {why}", files::shown(&path))),
        }
    }
    inputs.sort_by_key(Case::size);
    Ok(inputs)
}
