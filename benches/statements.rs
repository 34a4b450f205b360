//! Imports a folder of statements, and prints how many give inputs, how many are wholly read, the
//! commonest unread clauses, and what has changed since a saved run.
//!
//! `cargo bench --bench statements -- FOLDER [--save RUN.json] [--since RUN.json]`

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use anyhow::{Context, Result};
use serde_json::{Value, json};

const COMMONEST: usize = 15;
/// Clauses that start with the same words count as one.
const LEADING_WORDS: usize = 6;

/// What `import --json` said of each statement, by its file name.
type Run = BTreeMap<String, Value>;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Outcome {
    Interactive,
    NoInputs,
    PartlyRead,
    WhollyRead,
}

fn outcome(import: &Value) -> Outcome {
    match import {
        _ if import["kind"] == "interactive" => Outcome::Interactive,
        _ if import["error"].is_string() => Outcome::NoInputs,
        _ if unread(import).next().is_some() => Outcome::PartlyRead,
        _ => Outcome::WhollyRead,
    }
}

fn unread(import: &Value) -> impl Iterator<Item = &str> {
    import["unread"].as_array().into_iter().flatten().filter_map(Value::as_str)
}

fn import(statement: &Path) -> Result<Value> {
    let (folder, started) = (tempfile::tempdir()?, Instant::now());
    let mut command = Command::new(env!("CARGO_BIN_EXE_banrye"));
    let output = command.args(["import", "--json"]).arg(statement).arg(folder.path()).output()?;
    let seconds = started.elapsed().as_secs_f64();
    let mut said: Value = serde_json::from_slice(&output.stdout)
        .unwrap_or_else(|_| json!({ "error": String::from_utf8_lossy(&output.stderr) }));
    said["seconds"] = seconds.into();
    Ok(said)
}

fn print_shares(run: &Run) {
    let batch = Vec::from_iter(run.values().filter(|it| outcome(it) != Outcome::Interactive));
    let share = |is_counted: &dyn Fn(&Value) -> bool| {
        100.0 * batch.iter().filter(|it| is_counted(it)).count() as f64 / batch.len() as f64
    };
    let mut seconds = Vec::from_iter(batch.iter().filter_map(|it| it["seconds"].as_f64()));
    seconds.sort_by(f64::total_cmp);
    println!("{} statements that are not interactive", batch.len());
    println!("{:5.1}% give inputs", share(&|it| outcome(it) >= Outcome::PartlyRead));
    println!("{:5.1}% have nothing unread", share(&|it| outcome(it) == Outcome::WhollyRead));
    println!("{:5.1}% have an assumed rule", share(&|it| it["assumed"][0].is_string()));
    println!("{:5.0} ms is the median time", seconds.get(seconds.len() / 2).unwrap_or(&0.0) * 1e3);
}

fn print_commonest(run: &Run) {
    let mut groups = BTreeMap::<String, Vec<&str>>::new();
    for clause in run.values().filter(|it| outcome(it) == Outcome::PartlyRead).flat_map(unread) {
        let words = clause.split_whitespace().filter(|it| !it.contains(char::is_numeric));
        let key = words.take(LEADING_WORDS).collect::<String>().to_lowercase();
        groups.entry(key).or_default().push(clause);
    }
    let mut groups = Vec::from_iter(groups.into_values());
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
    println!("\nThe commonest unread clauses:");
    groups.iter().take(COMMONEST).for_each(|it| println!("{:5}  {:.100}", it.len(), it[0]));
}

fn print_changes(before: &Run, now: &Run) {
    println!("\nChanged since the saved run:");
    for (name, import) in now {
        let Some(earlier) = before.get(name).filter(|it| outcome(it) != outcome(import)) else {
            continue;
        };
        let why = import["error"].as_str().or(unread(import).next()).unwrap_or_default();
        let why = why.lines().next().unwrap_or_default();
        println!("  {name}: {:?} to {:?}  {why:.80}", outcome(earlier), outcome(import));
    }
}

fn main() -> Result<()> {
    let words = Vec::from_iter(env::args().skip(1).filter(|word| word != "--bench"));
    let value = |flag: &str| words.iter().skip_while(|word| *word != flag).nth(1);
    let Some(folder) = words.first().filter(|word| !word.starts_with('-')) else {
        println!("name a folder: cargo bench --bench statements -- FOLDER");
        return Ok(());
    };
    let mut run = Run::new();
    for entry in fs::read_dir(folder).with_context(|| format!("cannot read {folder}"))? {
        let path: PathBuf = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        run.insert(name.into_owned(), import(&path)?);
    }
    print_shares(&run);
    print_commonest(&run);
    if let Some(saved) = value("--since") {
        let text = fs::read(saved).with_context(|| format!("cannot read {saved}"))?;
        print_changes(&serde_json::from_slice(&text)?, &run);
    }
    if let Some(path) = value("--save") {
        fs::write(path, serde_json::to_vec(&run)?)
            .with_context(|| format!("cannot write {path}"))?;
    }
    Ok(())
}
