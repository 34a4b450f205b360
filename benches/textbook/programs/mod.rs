//! Cases until a hard bug is found, with and without feedback, and by Atheris.
//!
//! Each folder here is a problem, and its `wrong/KIND-NAME` are the bugs that were written for one kind
//! of feedback. `ATHERIS_PYTHON` names an interpreter
//! that has Atheris, and `SEEDS` how many seeds to take, each of which costs about twenty minutes.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

const CASES: &str = "20000";
const ALL: &str = "comparisons,cost,attacks";

pub fn run(wanted: &str) -> Result<()> {
    println!("| Bug | No feedback | Feedback | Atheris |");
    println!("|---|--:|--:|--:|");
    let home = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/textbook/programs");
    for folder in entries(&home)?.iter().filter(|path| path.is_dir()) {
        for bug in entries(&folder.join("wrong"))? {
            let (problem, file) = (name(folder)?, name(&bug)?);
            let label = format!("{problem}/{file}");
            if !label.contains(wanted) {
                continue;
            }
            let (kind, _) = file.split_once('-').context("a bug's name starts with its kind")?;
            // A folder without a description holds bugs for the built-in of its name.
            let described = folder.join("problem.toml").exists();
            let target = if described { folder } else { Path::new(problem) };
            let [none, all] = ["", ALL].map(|kinds| cell(|seed| banrye(target, &bug, kinds, seed)));
            // Its inputs are too small to be slow.
            let suits_peer = file.ends_with(".py") && !["attacks", "cost"].contains(&kind);
            let peer = match env::var("ATHERIS_PYTHON") {
                Ok(python) if suits_peer => cell(|seed| atheris(&python, &home, &bug, seed))?,
                _ => String::new(),
            };
            println!("| {label} | {} | {} | {peer} |", none?, all?);
        }
    }
    Ok(())
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|it| Ok(it?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

fn name(path: &Path) -> Result<&str> {
    path.file_name().and_then(|name| name.to_str()).context("the name is not UTF-8")
}

/// The median over the seeds, a miss counting as more than any number.
fn cell(cases_to_failure: impl Fn(&str) -> Result<Option<u64>>) -> Result<String> {
    let seeds = crate::setting("SEEDS", 1) as usize;
    let runs = (1..=seeds).map(|seed| cases_to_failure(&seed.to_string()));
    let runs = runs.collect::<Result<Vec<_>>>()?;
    let mut found: Vec<u64> = runs.into_iter().flatten().collect();
    found.sort_unstable();
    Ok(match (found.get(seeds / 2), seeds - found.len()) {
        (Some(median), 0) => median.to_string(),
        (Some(median), missed) => format!("{median}, missed by {missed}"),
        (None, missed) => format!("missed by {missed}"),
    })
}

fn banrye(problem: &Path, bug: &Path, kinds: &str, seed: &str) -> Result<Option<u64>> {
    // A new folder each time, so that no saved counterexample gives a head start.
    let desk = tempfile::tempdir()?;
    let mut check = Command::new(env!("CARGO_BIN_EXE_banrye"));
    check.arg("check").args([problem, bug]).args(["--json", "--cases", CASES, "--seed", seed]);
    let output = check.env("BANRYE_FEEDBACK", kinds).current_dir(desk.path()).output()?;
    let report: Value = serde_json::from_slice(&output.stdout)?;
    ensure!(report["verdict"].is_string(), "{}: {report}", bug.display());
    Ok(report["cases"].as_u64().filter(|_| report["verdict"] != "passed"))
}

fn atheris(python: &str, home: &Path, bug: &Path, seed: &str) -> Result<Option<u64>> {
    let mut fuzz = Command::new(python);
    fuzz.arg(home.join("peer.py")).arg(bug);
    let output = fuzz.args([format!("-seed={seed}"), format!("-runs={CASES}")]).output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?.trim().parse().ok())
}
