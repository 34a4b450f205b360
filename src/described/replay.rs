//! Saved cases and crash files as a test.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::description::domain;
use super::valid::or_panic;
use super::{Described, Valid};
use crate::api::attempt;
use crate::text::{decode, same_tokens};

/// Checks `solver` on each file of judge text at or below `path`, for the body of a test: saved
/// cases, crash files or a corpus. Where `NAME.out` lies beside a file, the solver must give that
/// too. Hidden files are skipped.
///
/// # Panics
/// With every file that fails or is not valid, or if there is no file.
#[track_caller]
pub fn replay<P: Described>(path: impl AsRef<Path>, solver: impl Fn(&P) -> P::Answer) {
    or_panic(domain::<P>());
    let mut outcomes = Vec::new();
    or_panic(visit(path.as_ref(), &mut |file| {
        outcomes.push(replay_file(file, &solver).with_context(|| file.display().to_string()));
    }));
    assert!(!outcomes.is_empty(), "there is no case in {}", path.as_ref().display());
    let failures = outcomes.iter().filter_map(|outcome| outcome.as_ref().err());
    let failures = Vec::from_iter(failures.map(|failure| format!("{failure:#}")));
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

fn visit(path: &Path, replay: &mut dyn FnMut(&Path)) -> Result<()> {
    let unreadable = || format!("cannot read {}", path.display());
    if !fs::metadata(path).with_context(unreadable)?.is_dir() {
        if path.extension().is_none_or(|extension| extension != "out") {
            replay(path);
        }
        return Ok(());
    }
    let mut entries = fs::read_dir(path)
        .and_then(Iterator::collect::<Result<Vec<_>, _>>)
        .with_context(unreadable)?;
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    // A link to a folder is not followed, as it may lead round in a circle.
    entries.retain(|entry| !entry.path().is_symlink() || entry.path().is_file());
    entries.sort_by_key(fs::DirEntry::file_name);
    entries.iter().try_for_each(|entry| visit(&entry.path(), replay))
}

fn replay_file<P: Described>(file: &Path, solver: impl Fn(&P) -> P::Answer) -> Result<()> {
    let case = Valid::<P>::from_bytes(&fs::read(file)?)?;
    if let Some(disagreement) = case.disagreement(&solver)? {
        bail!("the solver disagrees with the oracle\n{disagreement}");
    }
    let answer = file.with_extension("out");
    if answer.exists() {
        let saved = decode(&fs::read(&answer)?)?.into_owned();
        let actual = attempt(|| Ok(P::show(&solver(&case)))).map_err(|it| anyhow!(it.reason))?;
        ensure!(
            same_tokens(saved.as_bytes(), actual.as_bytes()),
            "the solver answers {actual}, but {} has {}",
            answer.display(),
            saved.trim_end()
        );
    }
    Ok(())
}
