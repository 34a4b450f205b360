//! Times `banrye gen` on inputs of a million numbers, and of half a million stateful queries, which
//! it generates and validates, against a Python script that only prints as many random numbers.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

const NUMBERS: usize = 1_000_000;
const QUERIES: usize = 500_000;
const RUNS: u64 = 7;

const PYTHON: [(&str, &str); 2] = [
    ("randint", "print(' '.join([str(random.randint(1, 10**9)) for _ in range(n)]))"),
    ("choices", "print(' '.join(map(str, random.choices(range(1, 10**9 + 1), k=n))))"),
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

/// The same for problems with steps, each of which has at most `QUERIES`.
const STATEFUL: [[&str; 4]; 4] = [
    [
        "counter and set",
        "N Q\nquery_1\n:\nquery_Q",
        "1 <= N, Q <= 500000\n1 <= x <= N",
        "query = ['1', '2 x', '3']\n[state]\ncalled = 0\nS = 'set'
        [[step]]\non = '1'\nrequire = 'called < N'\nthen = ['called += 1', 'add(S, called)']
        [[step]]\non = '2'\nrequire = 'x in S'\nthen = 'remove(S, x)'
        [[step]]\non = '3'\nrequire = '|S| >= 1'",
    ],
    [
        "multiset",
        "Q\nquery_1\n:\nquery_Q",
        "1 <= Q <= 500000\n1 <= x <= 10^9",
        "query = ['1 x', '2 x', '3']\n[state]\nS = 'multiset'
        [[step]]\non = '1'\nthen = 'add(S, x)'
        [[step]]\non = '2'\nrequire = 'x in S'\nthen = 'remove(S, x)'
        [[step]]\non = '3'\nrequire = '|S| >= 1'",
    ],
    [
        "queue",
        "Q\nquery_1\n:\nquery_Q",
        "1 <= Q <= 500000\n1 <= x <= 10^9\n1 <= k <= Q",
        "query = ['1 x', '2', '3 k']\n[state]\nS = 'queue'
        [[step]]\non = '1'\nthen = 'add(S, x)'
        [[step]]\non = '2'\nrequire = '|S| >= 1'\nthen = 'pop(S)'
        [[step]]\non = '3'\nrequire = 'k <= |S|'",
    ],
    [
        "union-find",
        "N Q\nquery_1\n:\nquery_Q",
        "2 <= N, Q <= 500000\n1 <= a, b <= N",
        "query = ['1 a b', '2 a b']\n[state]\nU = 'union-find'
        [[step]]\non = '1'\nthen = 'join(U, a, b)'
        [[step]]\non = '2'\nrequire = 'joined(U, a, b)'",
    ],
];

fn main() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    fs::write(folder.path().join("oracle.py"), "").expect("the oracle is written");
    let baselines = time_python(folder.path(), NUMBERS);
    println!("\n| Input | Median | Slowest seed | Median ÷ `randint` | Median ÷ `choices` |");
    println!("|---|--:|--:|--:|--:|");
    for problem in PROBLEMS {
        let check = |text: &str| assert!(text.split_whitespace().count().abs_diff(NUMBERS) <= 2);
        println!("{}", time_gen(folder.path(), problem, NUMBERS, baselines, check));
    }
    println!();
    let baselines = time_python(folder.path(), QUERIES);
    println!(
        "\n| State | Median | Slowest seed | ÷ `randint` | ÷ `choices` | Share of each kind |"
    );
    println!("|---|--:|--:|--:|--:|--:|");
    for problem in STATEFUL {
        let mut kinds = BTreeMap::new();
        let row = time_gen(folder.path(), problem, 10 * QUERIES, baselines, |text| {
            assert_eq!(text.lines().count(), QUERIES + 1);
            text.lines()
                .skip(1)
                .for_each(|line| *kinds.entry(line.bytes().next()).or_insert(0) += 1);
        });
        let share = |count: &u64| format!("{}%", 100 * count / (RUNS * QUERIES as u64));
        println!("{row} {} |", kinds.values().map(share).collect::<Vec<_>>().join(", "));
    }
}

fn time_python(folder: &Path, numbers: usize) -> [Duration; 2] {
    let python = real_python();
    PYTHON.map(|(name, script)| {
        let command = |_| {
            let mut command = Command::new(&python);
            command.args(["-c", &format!("import random\nn = {numbers}\n{script}")]);
            command
        };
        let check = |text: &str| assert_eq!(text.split_whitespace().count(), numbers);
        let (median, _) = time(folder, command, check);
        println!("Python, {numbers} numbers with random.{name}: {} ms", median.as_millis());
        median
    })
}

/// A row of the table.
fn time_gen(
    folder: &Path,
    [name, input, constraints, tables]: [&str; 4],
    size: usize,
    baselines: [Duration; 2],
    check: impl FnMut(&str),
) -> String {
    let description = format!(
        "input = '''{input}'''\nconstraints = '''{constraints}'''\noracle = 'oracle.py'\n\
         [blocks]\n{tables}"
    );
    fs::write(folder.join("problem.toml"), description).expect("the problem is written");
    let command = |seed: u64| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_banrye"));
        command.arg("gen").arg(folder);
        command.args(["--size", &size.to_string(), "--seed", &seed.to_string()]);
        command
    };
    let (median, slowest) = time(folder, command, check);
    let [usual, fastest] = baselines.map(|baseline| median.div_duration_f64(baseline));
    let [median, slowest] = [median, slowest].map(|time| time.as_millis());
    format!("| {name} | {median} ms | {slowest} ms | {usual:.2} | {fastest:.2} |")
}

/// The interpreter itself, so that a version manager's shim does not count against Python.
fn real_python() -> String {
    let asked = Command::new("python3").args(["-c", "import sys; print(sys.executable)"]).output();
    String::from_utf8_lossy(&asked.expect("python3 runs").stdout).trim().to_owned()
}

/// The median and the longest wall time of a command, whose every output goes to `check`.
fn time(
    folder: &Path,
    command: impl Fn(u64) -> Command,
    mut check: impl FnMut(&str),
) -> (Duration, Duration) {
    let output = &folder.join("output");
    let run = |seed| {
        let file = File::create(output).expect("the output file is created");
        let start = Instant::now();
        assert!(command(seed).stdout(file).status().expect("the command starts").success());
        let took = start.elapsed();
        check(&fs::read_to_string(output).expect("the output is text"));
        took
    };
    let mut times: Vec<Duration> = (0..RUNS).map(run).collect();
    times.sort_unstable();
    (times[times.len() / 2], times[times.len() - 1])
}
