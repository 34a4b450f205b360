//! A fuzz target from each problem's description, beside one that feeds its plain generator from
//! `arbitrary`. It needs `cargo install cargo-fuzz`. `SECONDS` (5) is what a slip gets for each of
//! `SEEDS` (3), and `SANITIZER` (none) goes to cargo-fuzz.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::problem::{Textbook, Visitor};
use crate::{geometric_mean, held_out, names, setting, tuning};

const HOME: &str = env!("CARGO_MANIFEST_DIR");
const SPEED_SECONDS: u64 = 2;

const PRELUDE: &str = r#"#![no_main]
#![allow(dead_code)]
use problem::Textbook;
static SOLVER: std::sync::LazyLock<problem::Solver<P>> = std::sync::LazyLock::new(|| {
    let slip = P::BUGS.iter().find(|it| std::env::var("SLIP").is_ok_and(|name| name == it.0));
    slip.map_or(P::solve, |it| it.1)
});
"#;
const TARGETS: [(&str, &str); 2] = [
    (
        "arbitrary",
        "libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
            let mut bytes = libfuzzer_sys::arbitrary::Unstructured::new(bytes);
            let input = P::random(&mut problem::Dice(&mut |a, b| bytes.int_in_range(a..=b).unwrap()));
            assert!(SOLVER(&input) == banrye::described::Described::oracle(&input));
        });",
    ),
    ("described", "banrye::fuzz_described!(*SOLVER);"),
];

struct Subject {
    name: String,
    /// What brings the problem into a target, as `P`.
    imports: String,
    slips: Vec<&'static str>,
}

impl Visitor for Vec<Subject> {
    fn visit<P: Textbook>(&mut self) {
        let (own, folder, name) = names::<P>();
        let file = own.split("::").next().unwrap_or_default();
        let imports = format!(
            "#[path = \"{HOME}/benches/textbook/problem.rs\"] mod problem;\n\
             #[path = \"{HOME}/benches/textbook/{folder}/{file}.rs\"] mod {file};\ntype P = {own};\n"
        );
        self.push(Subject { name, imports, slips: P::BUGS.iter().map(|it| it.0).collect() });
    }
}

pub fn run(filter: &str) -> Result<()> {
    let mut subjects: Vec<Subject> = Vec::new();
    tuning::each(&mut subjects);
    held_out::each(&mut subjects);
    subjects.retain(|it| it.name.contains(filter));
    let binaries = build(&subjects)?;
    let (mut speeds, mut times) = (Vec::new(), Vec::new());
    println!("| Problem or slip | `arbitrary` | Described |\n|---|--:|--:|");
    for (subject, pair) in subjects.iter().zip(&binaries) {
        let [plain, own] = pair.each_ref().map(|it| speed(it));
        let (plain, own) = (plain?, own?);
        println!("| {} | {plain:.0} a second | {own:.0} a second |", subject.name);
        speeds.push(own / plain);
        for slip in &subject.slips {
            let [plain, own] = pair.each_ref().map(|it| seconds_to_find(it, slip));
            let (plain, own) = (plain?, own?);
            println!("| {}/{slip} | {plain:.2} s | {own:.2} s |", subject.name);
            times.push(own / plain);
        }
    }
    let [speed, time] = [speeds, times].map(|it| geometric_mean(&it));
    println!(
        "\nA described target has {speed:.2} of the executions, and takes {time:.2} of the time."
    );
    Ok(())
}

/// Each target is a binary of its own, so that neither pays for the other's counters.
fn build(subjects: &[Subject]) -> Result<Vec<[PathBuf; 2]>> {
    let home = Path::new(env!("CARGO_TARGET_TMPDIR")).join("textbook");
    let (fuzz, target) = (home.join("fuzz"), home.join("target"));
    _ = fs::remove_dir_all(&fuzz);
    fs::create_dir_all(fuzz.join("src/bin"))?;
    let package = |name| format!("[workspace]\n[package]\nname = \"{name}\"\nedition = \"2024\"\n");
    fs::write(home.join("Cargo.toml"), package("textbook") + "[lib]\npath = \"Cargo.toml\"\n")?;
    let mut manifest = package("textbook-fuzz")
        + &format!(
            "[package.metadata]\ncargo-fuzz = true\n[dependencies]\nlibfuzzer-sys = \"0.4\"\n\
             banrye = {{ path = \"{HOME}\", default-features = false, features = [\"notation\"] }}\n"
        );
    let name = |subject: &Subject, kind| format!("{}-{kind}", subject.name.replace('/', "-"));
    for (subject, (kind, body)) in subjects.iter().flat_map(|it| TARGETS.map(|kind| (it, kind))) {
        let file = fuzz.join(format!("src/bin/{}.rs", name(subject, kind)));
        fs::write(file, format!("{PRELUDE}{}{body}", subject.imports))?;
        manifest += &format!("[[bin]]\nname = \"{}\"\n", name(subject, kind));
    }
    fs::write(fuzz.join("Cargo.toml"), manifest)?;
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["fuzz", "build", "-s", &env::var("SANITIZER").unwrap_or("none".into())]);
    let built = cargo.arg("--target-dir").arg(&target).current_dir(&home).output()?;
    ensure!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    let mut folders = fs::read_dir(&target)?.flatten().map(|it| it.path().join("release"));
    let folder = folders.find(|it| it.is_dir()).context("cargo-fuzz built nothing")?;
    Ok(subjects.iter().map(|it| TARGETS.map(|(kind, _)| folder.join(name(it, kind)))).collect())
}

/// Its log, and how long it ran.
fn fuzz(binary: &Path, slip: &str, seed: u64, seconds: u64) -> Result<(String, f64)> {
    let (desk, mut fuzzer) = (tempfile::tempdir()?, Command::new(binary));
    fuzzer.args([format!("-seed={seed}"), format!("-max_total_time={seconds}")]);
    fuzzer.arg("-print_final_stats=1").env("SLIP", slip).env("RUST_BACKTRACE", "0");
    let started = Instant::now();
    let run = fuzzer.current_dir(desk.path()).output()?;
    Ok((String::from_utf8_lossy(&run.stderr).into_owned(), started.elapsed().as_secs_f64()))
}

fn speed(binary: &Path) -> Result<f64> {
    let (log, seconds) = fuzz(binary, "", 1, SPEED_SECONDS)?;
    ensure!(log.contains("\nDone "), "{log}");
    let (_, rest) = log.split_once("stat::number_of_executed_units:").context("no statistics")?;
    Ok(rest.split_whitespace().next().unwrap_or_default().parse::<f64>()? / seconds)
}

/// The geometric mean over the seeds, a miss counting as the whole run.
fn seconds_to_find(binary: &Path, slip: &str) -> Result<f64> {
    let run = |seed| Ok(fuzz(binary, slip, seed, setting("SECONDS", 5))?.1);
    Ok(geometric_mean(&Result::<Vec<_>>::from_iter((1..=setting("SEEDS", 3)).map(run))?))
}
