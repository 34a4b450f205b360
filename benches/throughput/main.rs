//! `banrye check` beside the usual stress loops, on the same correct balloon-ring programs.
//!
//! ```text
//! cargo bench --bench throughput                  # every table but the long one
//! cargo bench --bench throughput -- rates java    # one table, one language
//! cargo bench --bench throughput -- memory 600    # banrye's own memory over 600 s
//! ```
//!
//! The tables are `rates`, `jobs`, `first`, `packs`, `dialogues` and `memory`. `stressed` is measured if it is on the
//! PATH, and online-judge-tools if the Python in `OJ_PYTHON` (by default `python3`) has it.

mod dialogues;
mod packs;
mod rivals;
mod subjects;

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use serde_json::Value;

use subjects::{Bench, Subject};

const CASES: u64 = 20_000;
/// Enough that start-up, which two jobs cannot halve, does not decide the ratio.
const CASES_FOR_JOBS: u64 = 50_000;
const REPEATS: usize = 3;

fn main() {
    let args: Vec<_> = env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let wants = |word: &str| args.iter().any(|arg| arg == word);
    let all_tables =
        !["rates", "jobs", "first", "packs", "dialogues", "memory"].into_iter().any(wants);
    let bench = Bench::new();
    let mut subjects = bench.subjects();
    if subjects.iter().any(|subject| wants(subject.key)) {
        subjects.retain(|subject| wants(subject.key));
    }
    if all_tables || wants("rates") {
        rates(&bench, &subjects);
    }
    if all_tables || wants("jobs") {
        jobs(&bench, &subjects);
    }
    if all_tables || wants("first") {
        first_counterexample(&bench);
    }
    if all_tables || wants("packs") {
        packs::table(&bench);
    }
    if all_tables || wants("dialogues") {
        dialogues::table(&bench);
    }
    if all_tables || wants("memory") {
        memory(&bench, args.iter().find_map(|arg| arg.parse().ok()).unwrap_or(10));
    }
}

fn rates(bench: &Bench, subjects: &[Subject]) {
    println!(
        "\nCases a second with N ≤ 8; banrye runs {CASES} distinct cases, start-up included.\n"
    );
    println!(
        "| Language | Shell loop | oj -j 2 | stressed | banrye | × loop | × best tool | banrye, empty cache |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    for subject in subjects {
        let shell = rivals::shell_loop(bench, subject);
        let tools = [rivals::online_judge_tools(bench, subject), rivals::stressed(bench, subject)];
        let _ = fs::remove_dir_all(bench.path("cache"));
        let cold = rate(bench, subject, CASES, 2);
        let ours = median(|| rate(bench, subject, CASES, 2));
        let over_best = tools.into_iter().flatten().reduce(f64::max).map(|best| ours / best);
        let [oj, stressed, over_best] = [tools[0], tools[1], over_best]
            .map(|figure| figure.map_or("not installed".to_owned(), |it| format!("{it:.0}")));
        let (name, over_shell) = (subject.name, ours / shell);
        println!(
            "| {name} | {shell:.0} | {oj} | {stressed} | {ours:.0} | {over_shell:.0} | {over_best} | {cold:.0} |"
        );
    }
}

fn jobs(bench: &Bench, subjects: &[Subject]) {
    println!("\nCases a second over {CASES_FOR_JOBS} cases.\n");
    println!("| Language | One job | Two jobs | Ratio | Two separate checks | Ratio |");
    println!("|---|--:|--:|--:|--:|--:|");
    for subject in subjects {
        rate(bench, subject, 100, 1);
        let with = |jobs| rate(bench, subject, CASES_FOR_JOBS, jobs);
        // Checks that share nothing show what the machine's second core is worth.
        let separately = || {
            thread::scope(|scope| {
                let other = scope.spawn(|| with(1));
                with(1) + other.join().unwrap()
            })
        };
        let rounds = [(); REPEATS].map(|()| [with(1), with(2), separately()]);
        let [one, two, apart] = [0, 1, 2].map(|column| {
            let mut figures = rounds.iter().map(|round| round[column]);
            median(|| figures.next().unwrap())
        });
        let name = subject.name;
        println!(
            "| {name} | {one:.0} | {two:.0} | {:.2} | {apart:.0} | {:.2} |",
            two / one,
            apart / one
        );
    }
}

fn first_counterexample(bench: &Bench) {
    let program = subjects::sample("wrong/balloon-ring/rotates_backwards.py");
    let seconds = median(|| {
        let _ = fs::remove_dir_all(bench.path(".banrye"));
        let (report, seconds) = timed(bench.check().arg(&program));
        assert_eq!(report["counterexample"]["size"], 3, "{report}");
        seconds
    });
    println!("\nA wrong Python program gets its N = 3 counterexample in {seconds:.2} s.");
}

/// With Python, the fastest host, so that the most cases are remembered.
fn memory(bench: &Bench, seconds: u64) {
    let mut command = bench.check();
    command.arg(subjects::sample("right/balloon-ring/plain.py"));
    let mut banrye =
        command.arg(format!("--time={seconds}s")).stdout(Stdio::piped()).spawn().unwrap();
    let mut peak = None;
    while banrye.try_wait().unwrap().is_none() {
        peak = peak.max(peak_kilobytes(banrye.id()));
        thread::sleep(Duration::from_millis(20));
    }
    let report: Value = serde_json::from_slice(&banrye.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(report["verdict"], "passed", "{report}");
    let peak = peak.map_or("unknown without /proc".to_owned(), |it| format!("{} MB", it / 1024));
    println!(
        "\nOver {seconds} s and {} cases, banrye's own peak memory is {peak}.",
        report["cases"]
    );
}

fn peak_kilobytes(pid: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse().ok()
}

fn rate(bench: &Bench, subject: &Subject, cases: u64, jobs: u32) -> f64 {
    let options = ["--max-size=8".to_owned(), format!("--cases={cases}"), format!("--jobs={jobs}")];
    let (report, seconds) = timed(bench.check().arg(&subject.source).args(options));
    assert_eq!(report["verdict"], "passed", "{report}");
    report["cases"].as_f64().unwrap() / seconds
}

fn timed(command: &mut Command) -> (Value, f64) {
    let started = Instant::now();
    let output = command.output().unwrap();
    (serde_json::from_slice(&output.stdout).unwrap(), started.elapsed().as_secs_f64())
}

fn median(mut measure: impl FnMut() -> f64) -> f64 {
    let mut figures = [(); REPEATS].map(|()| measure());
    figures.sort_by(f64::total_cmp);
    figures[REPEATS / 2]
}
