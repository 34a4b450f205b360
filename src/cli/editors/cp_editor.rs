//! CP Editor saves tests as `STEM_1.in` and `STEM_1.ans`. Its session has those of each open tab, and
//! the tab's time limit.

use std::env;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use serde_json::Value;

use super::{Kept, Test, is_path_of};
use crate::files::{self, LARGEST_CASE};

/// It loads no more.
const MOST_TESTS: usize = 100;

fn names(program: &Path, number: usize) -> [String; 2] {
    ["in", "ans"]
        .map(|it| format!("{}_{number}.{it}", program.file_stem().unwrap_or_default().display()))
}

fn paths(program: &Path, number: usize) -> [PathBuf; 2] {
    names(program, number).map(|it| program.with_file_name(it))
}

fn saved(program: &Path) -> impl Iterator<Item = usize> {
    (1..=MOST_TESTS).filter(|&number| paths(program, number).iter().any(|it| it.exists()))
}

fn tab(program: &Path) -> Option<Value> {
    let usual = if cfg!(target_os = "macos") { "Library/Preferences" } else { ".config" };
    let config = env::var_os("XDG_CONFIG_HOME")
        .map(PathBuf::from)
        .or(env::home_dir().map(|it| it.join(usual)))?;
    let session = files::read(&config.join("cpeditor/session.json"), LARGEST_CASE).ok()?;
    let session: Value = serde_json::from_slice(&session).ok()?;
    session["tabs"].as_array()?.iter().find(|tab| is_path_of(&tab["filePath"], program)).cloned()
}

pub(super) fn read(program: &Path) -> Result<Option<Kept>> {
    let mut kept = Kept::of_files(saved(program).map(|it| paths(program, it)).collect())?;
    let Some(tab) = tab(program) else { return Ok(Some(kept).filter(|it| !it.tests.is_empty())) };
    let texts = |key: &str| {
        tab[key].as_array().into_iter().flatten().map(|it| it.as_str().unwrap_or_default())
    };
    if kept.tests.is_empty() {
        let test =
            |(number, (input, answer))| Test::new(input, answer, format!("{number} of CP Editor"));
        kept.tests = (1_usize..).zip(texts("input").zip(texts("expected"))).map(test).collect();
    }
    kept.url = tab["problemURL"].as_str().map(str::to_owned);
    kept.stated.time =
        tab["customTimeLimit"].as_u64().filter(|&it| it > 0).map(Duration::from_millis);
    Ok(Some(kept))
}

/// Files take the place of a tab's `tests` when they are loaded, so those are saved first.
pub(super) fn add(program: &Path, tests: &[Test], input: &str, answer: &str) -> Result<PathBuf> {
    let last = saved(program).last().unwrap_or(0);
    let unsaved = tests.iter().filter(|_| last == 0).map(|it| [&*it.input, &*it.answer]);
    let all = Vec::from_iter(unsaved.chain([[input, answer]]));
    ensure!(
        last + all.len() <= MOST_TESTS,
        "no test was added: CP Editor loads {MOST_TESTS} at most"
    );
    let texts = (last + 1..)
        .zip(&all)
        .flat_map(|(number, test)| names(program, number).into_iter().zip(*test));
    files::write_new(files::folder_of(program), &Vec::from_iter(texts))?;
    let [written, _] = paths(program, last + all.len());
    Ok(written)
}
