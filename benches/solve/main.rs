//! `banrye solve` as a whole process, beside C++ and Python programs that validate nothing:
//! `cargo bench --bench solve`. It needs `g++`, `python3` and GNU `time`.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg64Mcg;

const BANRYE: &str = env!("CARGO_BIN_EXE_banrye");

fn shuffled(len: u64, rng: &mut Pcg64Mcg) -> Vec<i64> {
    let mut row: Vec<i64> = (1..=len as i64).collect();
    (1..len).rev().for_each(|last| row.swap(last as usize, (rng.next_u64() % (last + 1)) as usize));
    row
}

fn line(numbers: &[i64]) -> String {
    numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(" ") + "\n"
}

/// A random good puzzle that needs a reversal, or random numbers over the whole range.
fn input(problem: &str, len: u64) -> String {
    let mut rng = Pcg64Mcg::seed_from_u64(1);
    let mut row = shuffled(len, &mut rng);
    if problem == "unfair-puzzle" {
        let first = line(&row);
        row.reverse();
        row.rotate_left(len as usize / 3);
        return format!("{len}\n{first}{}", line(&row));
    }
    let spacing = 2_000_000_000 / len;
    row.iter_mut().for_each(|it| {
        *it = *it * spacing as i64 - (rng.next_u64() % spacing) as i64 - 1_000_000_000
    });
    format!("{len}\n{}", line(&row))
}

/// Standard output, standard error and milliseconds.
fn run(words: &[&Path], input: &Path) -> (Vec<u8>, String, f64) {
    let mut command = Command::new(words[0]);
    command.args(&words[1..]).stdin(File::open(input).unwrap());
    let started = Instant::now();
    let output = command.output().unwrap();
    let took = started.elapsed().as_secs_f64() * 1000.0;
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{stderr}");
    (output.stdout, stderr, took)
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn main() {
    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/solve");
    let scratch = tempfile::tempdir().unwrap();
    let (file, binary) = (scratch.path().join("input"), scratch.path().join("baseline"));
    let python = Command::new("python3").args(["-c", "import sys; print(sys.executable)"]).output();
    let python = PathBuf::from(String::from_utf8(python.unwrap().stdout).unwrap().trim());
    println!("| Problem | n | Input | `banrye solve` | C++ | Ratio | Python | Peak memory |");
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    for problem in ["unfair-puzzle", "last-balloon"] {
        let [cpp, script] =
            ["cpp", "py"].map(|extension| sources.join(problem).with_extension(extension));
        assert!(
            Command::new("g++")
                .args(["-O2", "-o"])
                .args([&binary, &cpp])
                .status()
                .unwrap()
                .success()
        );
        for (exponent, rounds) in [(6, 41), (7, 7)] {
            fs::write(&file, input(problem, 10u64.pow(exponent))).unwrap();
            let ours = [BANRYE, "solve", problem].map(Path::new);
            let (answer, _, python_time) = run(&[&python, &script], &file);
            let timed = |words: &[&Path]| {
                let (output, _, took) = run(words, &file);
                assert_eq!(output, answer);
                took
            };
            // By turns, so that a busy moment falls on both.
            let (our_times, cpp_times) =
                (0..rounds).map(|_| (timed(&ours), timed(&[&binary]))).unzip();
            let (our_time, cpp_time) = (median(our_times), median(cpp_times));
            let kilobytes = run(&[["time", "-f", "%M"].map(Path::new), ours].concat(), &file).1;
            println!(
                "| {problem} | 10^{exponent} | {:.0} MB | {our_time:.1} ms | {cpp_time:.1} ms | {:.2} | {python_time:.0} ms | {:.0} MB |",
                fs::metadata(&file).unwrap().len() as f64 / 1e6,
                our_time / cpp_time,
                kilobytes.trim().parse::<f64>().unwrap() * 1024.0 / 1e6,
            );
        }
    }
}
