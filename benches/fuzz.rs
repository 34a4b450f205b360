//! Executions a second of each problem's fuzz target, against the same target of another checkout:
//! `cargo bench --bench fuzz -- CHECKOUT`. It needs `cargo install cargo-fuzz`.
//!
//! Both are built with `-s none`, start from an empty corpus and run the real solvers, by turns.
//! A figure is the median of three seeds.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

const TARGETS: [&str; 4] = ["balloon-ring", "unfair-puzzle", "snakes-ladders", "last-balloon"];
const SECONDS: u32 = 5;

fn main() {
    let Some(other) = env::args().skip(1).find(|argument| !argument.starts_with('-')) else {
        return println!("name a checkout to compare with: cargo bench --bench fuzz -- CHECKOUT");
    };
    println!("| Target | The other | This | Ratio |\n|---|--:|--:|--:|");
    for target in TARGETS {
        let binaries = [&other, "."].map(|checkout| build(Path::new(checkout), target));
        let runs = [1, 2, 3].map(|seed| binaries.each_ref().map(|binary| speed(binary, seed)));
        let [other, this] = [0, 1].map(|which| {
            let mut speeds = runs.map(|pair| pair[which]);
            speeds.sort_by(f64::total_cmp);
            speeds[1]
        });
        println!("| {target} | {other:.0} | {this:.0} | {:.1} |", this / other);
    }
}

fn build(checkout: &Path, target: &str) -> PathBuf {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["fuzz", "build", "-s", "none", "--target-dir", "target", target]);
    let built = cargo.current_dir(checkout).output().unwrap();
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    let platforms = fs::read_dir(checkout.join("target")).unwrap();
    let mut binaries = platforms.map(|it| it.unwrap().path().join("release").join(target));
    binaries.find(|binary| binary.is_file()).unwrap()
}

fn speed(binary: &Path, seed: u32) -> f64 {
    let mut fuzzer = Command::new(binary);
    fuzzer.args([format!("-seed={seed}"), format!("-max_total_time={SECONDS}")]);
    let started = Instant::now();
    let run = fuzzer.arg("-print_final_stats=1").env_remove("BANRYE_SOLVER").output().unwrap();
    let log = String::from_utf8_lossy(&run.stderr);
    assert!(run.status.success(), "{log}");
    let (_, rest) = log.split_once("stat::number_of_executed_units:").unwrap();
    rest.split_whitespace().next().unwrap().parse::<f64>().unwrap()
        / started.elapsed().as_secs_f64()
}
