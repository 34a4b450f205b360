//! How small a counterexample gets with no description of the input.
//!
//! Each example problem is checked with only its validator and a generator whose inputs are at
//! least ten times the smallest failing size. The problem's notation then validates the result.

#[path = "../../tests/custom/smallest.rs"]
mod smallest;

use std::fs;
use std::path::Path;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use smallest::SMALLEST;

const SEEDS: usize = 3;

/// One check, from one seed.
struct Shrunk {
    /// Of one generated input.
    generated: u64,
    size: u64,
    is_valid: bool,
    seconds: f64,
}

fn main() -> Result<ExitCode> {
    println!(
        "| Problem | Smallest known | Generated, least | Reported, worst | Ratio | Valid | Seconds, median |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    let mut on_target = true;
    for &(name, smallest) in SMALLEST {
        let problem = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/problems").join(name);
        let mut runs =
            (1..=SEEDS).map(|seed| shrink(&problem, seed)).collect::<Result<Vec<_>>>()?;
        runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        let generated = runs.iter().map(|run| run.generated).min().unwrap_or(0);
        let worst = runs.iter().map(|run| run.size).max().unwrap_or(0);
        let valid = runs.iter().filter(|run| run.is_valid).count();
        let (ratio, seconds) = (worst as f64 / smallest as f64, runs[SEEDS / 2].seconds);
        println!(
            "| {name} | {smallest} | {generated} | {worst} | {ratio:.2} | {valid} of {SEEDS} | {seconds:.1} |"
        );
        on_target &= generated >= 10 * smallest && worst <= 2 * smallest && valid == SEEDS;
    }
    Ok(if on_target { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn shrink(problem: &Path, seed: usize) -> Result<Shrunk> {
    // A new folder each time, so that no saved counterexample gives a head start.
    let desk = tempfile::tempdir()?;
    let (desk, seed) = (desk.path(), seed.to_string());
    for file in ["correct.py", "generator.py", "validator.py", "checker.py"] {
        if problem.join(file).exists() {
            fs::copy(problem.join(file), desk.join(file))?;
        }
    }
    let text = |path: &Path| path.to_str().map(str::to_owned).context("the path is not UTF-8");
    let generated = banrye(desk, &["gen", ".", "--seed", &seed])?;
    let report = banrye(desk, &["check", ".", &text(&problem.join("wrong.py"))?, "--seed", &seed])?;
    ensure!(report["verdict"] == "wrong-answer", "{}: {report}", problem.display());
    let found = &report["counterexample"];
    let saved = found["saved"].as_str().context("nothing was saved")?;
    Ok(Shrunk {
        generated: generated["size"].as_u64().context("no generated size")?,
        size: found["size"].as_u64().context("no size")?,
        is_valid: banrye(desk, &["validate", &text(problem)?, saved])?["valid"] == true,
        seconds: report["seconds"].as_f64().context("no time")?,
    })
}

fn banrye(folder: &Path, args: &[&str]) -> Result<Value> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_banrye"));
    Ok(serde_json::from_slice(
        &command.args(args).arg("--json").current_dir(folder).output()?.stdout,
    )?)
}
