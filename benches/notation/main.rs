//! Times `banrye gen` on inputs of a million numbers, which it generates and validates, against a
//! Python script that only prints as many random numbers.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

const NUMBERS: usize = 1_000_000;
const RUNS: u64 = 7;

const PYTHON: [(&str, &str); 2] = [
    ("randint", "print(' '.join([str(random.randint(1, 10**9)) for _ in range(10**6)]))"),
    ("choices", "print(' '.join(map(str, random.choices(range(1, 10**9 + 1), k=10**6))))"),
];

/// A name, a format, its constraints and its blocks. Each can be larger than the size asked for,
/// so that seeds give inputs of all styles and not only the fixed full-size ones.
const PROBLEMS: [[&str; 4]; 7] = [
    ["array", "N\nA_1 ... A_N", "1 <= N <= 2*10^6\n1 <= A_i <= 10^9", ""],
    ["sorted array", "N\nA_1 ... A_N", "1 <= N <= 2*10^6\n1 <= A_1 < ... < A_N <= 10^9", ""],
    ["permutation", "N\nP_1 ... P_N", "1 <= N <= 2*10^6\npermutation(P)", ""],
    [
        "tree",
        "N\nu_1 v_1\n:\nu_{N-1} v_{N-1}",
        "2 <= N <= 10^6\n1 <= u_i < v_i <= N\ntree(u, v)",
        "",
    ],
    [
        "connected simple graph",
        "N M\nu_1 v_1 w_1\n:\nu_M v_M w_M",
        "2 <= N, M <= 400000\n1 <= u_i, v_i <= N\n1 <= w_i <= 10^9\nsimple(u, v)\nconnected(u, v)",
        "",
    ],
    [
        "test cases",
        "T\ncase_1\n:\ncase_T",
        "1 <= T <= 10^4\n1 <= N\nsum(N) <= 1100000\n1 <= A_i <= 10^9",
        "case = \"N\\nA_1 ... A_N\"",
    ],
    [
        "queries",
        "N Q\nquery_1\n:\nquery_Q",
        "1 <= N, Q <= 350000\n1 <= p <= N\n1 <= x <= 10^9\n1 <= l <= r <= N",
        "query = [\"1 p x\", \"2 l r\"]",
    ],
];

fn main() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let (problem, output) = (folder.path().join("problem.toml"), folder.path().join("output"));
    fs::write(folder.path().join("oracle.py"), "").expect("the oracle is written");
    let python = real_python();
    let baselines = PYTHON.map(|(name, script)| {
        let (median, _) = time(&output, |_| {
            let mut command = Command::new(&python);
            command.args(["-c", &format!("import random\n{script}")]);
            command
        });
        println!("Python with random.{name}: {} ms", median.as_millis());
        median
    });
    println!("\n| Input | Median | Slowest seed | Median ÷ `randint` | Median ÷ `choices` |");
    println!("|---|---|---|---|---|");
    for [name, input, constraints, blocks] in PROBLEMS {
        let description = format!(
            "input = '''{input}'''\nconstraints = '''{constraints}'''\noracle = 'oracle.py'\n\
             [blocks]\n{blocks}"
        );
        fs::write(&problem, description).expect("the problem is written");
        let (median, slowest) = time(&output, |seed| {
            let mut command = Command::new(env!("CARGO_BIN_EXE_banrye"));
            command.arg("gen").arg(&problem);
            command.args(["--size", &NUMBERS.to_string(), "--seed", &seed.to_string()]);
            command
        });
        let [usual, fastest] = baselines.map(|baseline| median.div_duration_f64(baseline));
        let [median, slowest] = [median, slowest].map(|time| time.as_millis());
        println!("| {name} | {median} ms | {slowest} ms | {usual:.2} | {fastest:.2} |");
    }
}

/// The interpreter itself, so that a version manager's shim does not count against Python.
fn real_python() -> String {
    let asked = Command::new("python3").args(["-c", "import sys; print(sys.executable)"]).output();
    String::from_utf8_lossy(&asked.expect("python3 runs").stdout).trim().to_owned()
}

/// The median and the longest wall time of a command, which must print about a million numbers.
fn time(output: &Path, command: impl Fn(u64) -> Command) -> (Duration, Duration) {
    let run = |seed| {
        let file = File::create(output).expect("the output file is created");
        let start = Instant::now();
        assert!(command(seed).stdout(file).status().expect("the command starts").success());
        let took = start.elapsed();
        let text = fs::read_to_string(output).expect("the output is text");
        assert!(text.split_ascii_whitespace().count().abs_diff(NUMBERS) <= 2);
        took
    };
    let mut times: Vec<Duration> = (0..RUNS).map(run).collect();
    times.sort_unstable();
    (times[times.len() / 2], times[times.len() - 1])
}
