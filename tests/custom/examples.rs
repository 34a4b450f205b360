//! Every example problem, with its description and without.

use std::collections::BTreeSet;
use std::fs;

use super::smallest::SMALLEST;
use crate::harness::{Desk, Ran, Trial, entries, file_name, in_full_tier, in_project, trial};

pub fn trials() -> Vec<Trial> {
    let mut trials = trials!["py":
        all_are_listed,
        a_description_that_allows_too_much_is_noticed,
        new_writes_a_working_problem,
        new_never_overwrites;
    ];
    for &(name, smallest) in SMALLEST {
        let of_example = |kind: &str, test: fn(&Desk, u64)| {
            let run = move |desk: &Desk| test(example(desk, name), smallest);
            let trial = trial(name!("{name}::{kind}"), "py", run);
            if is_quick(name, kind) { trial } else { in_full_tier(trial) }
        };
        trials.extend([
            of_example("wrong", refutes_wrong),
            of_example("correct", |desk, _| passes_correct(desk, 300)),
            of_example("large", |desk, _| passes_correct(desk, 5000)),
            of_example("undescribed", shrinks_undescribed),
        ]);
    }
    trials
}

fn is_quick(name: &str, kind: &str) -> bool {
    match kind {
        "wrong" => !["no-neighbours", "occurrences", "shortest-path", "two-sum"].contains(&name),
        "undescribed" => ["brackets", "islands"].contains(&name),
        _ => kind == "correct" && ["brackets", "islands", "range-sums"].contains(&name),
    }
}

fn example<'a>(desk: &'a Desk, name: &str) -> &'a Desk {
    desk.copy(format!("examples/problems/{name}"), "p")
}

fn all_are_listed(_: &Desk) {
    let folders = entries(&in_project("examples/problems"));
    let names: BTreeSet<_> = folders.iter().map(|folder| file_name(folder)).collect();
    assert_eq!(names, SMALLEST.iter().map(|(name, _)| *name).collect());
}

/// Writes `watched.py`, which does as the example's `program` does. First it shows each input to the
/// example's validator, which shares nothing with the model, and adds those it refuses to `invalid`.
fn watch<'a>(desk: &'a Desk, program: &str) -> &'a Desk {
    let literal = |name| serde_json::json!(desk.read(&format!("p/{name}.py")));
    let (validator, program, invalid) =
        (literal("validator"), literal(program), desk.path("invalid"));
    let text = format!(
        "import io, sys
text = sys.stdin.buffer.read()
def run(source):
    sys.stdin = io.TextIOWrapper(io.BytesIO(text))
    try: exec(source, {{'__name__': '__main__', 'open': lambda *_: sys.stdin}})
    except SystemExit as end: assert not end.code
try: run({validator})
except Exception:
    with open({invalid:?}, 'ab') as file: file.write(text + b'--\\n')
run({program})"
    );
    desk.write("invalid", "").write("watched.py", text)
}

/// The search below a counterexample runs as many cases again, so the budget grows only as needed.
fn refutes_wrong(desk: &Desk, smallest: u64) {
    fs::remove_dir_all(desk.path("p/samples")).unwrap();
    watch(desk, "wrong");
    let check = |cases| desk.search(&format!("check p watched.py --cases {cases}"));
    let is_smallest = |ran: &Ran| ran.json()["counterexample"]["size"] == smallest;
    let ran = [300, 3000].into_iter().map(check).find(is_smallest);
    ran.unwrap_or_else(|| check(100_000)).failed("wrong-answer", smallest);
    assert_eq!(desk.read("invalid"), "");
}

fn passes_correct(desk: &Desk, max_size: usize) {
    let ran = watch(desk, "correct").search(&format!("check p watched.py --max-size {max_size}"));
    assert!(ran.passed().json()["cases"].as_u64() >= Some(290), "{ran}");
    assert_eq!(desk.read("invalid"), "");
}

fn a_description_that_allows_too_much_is_noticed(desk: &Desk) {
    let notation = "input = '''N\nP_1 ... P_N'''\nconstraints = '''1 <= N <= 2\n1 <= P_i <= N'''";
    example(desk, "fewest-swaps").write("p/problem.toml", format!("{notation}\noracle = 'a.py'"));
    fs::remove_dir_all(desk.path("p/samples")).unwrap();
    watch(desk.write("p/a.py", "print(0)"), "a").search("check p watched.py").passed();
    assert!(desk.read("invalid").contains("2\n1 1\n--"));
}

/// The notation gives a second opinion on what the validator let through.
fn shrinks_undescribed(desk: &Desk, smallest: u64) {
    let checker = if desk.path("p/checker.py").exists() { "--checker p/checker.py" } else { "" };
    let helpers = "--generator p/generator.py --validator p/validator.py --oracle p/correct.py";
    let found = desk.search(&format!("check {helpers} {checker} p/wrong.py")).refutation();
    assert_eq!(found["size"], smallest, "{found}");
    assert_eq!(found["proven_smallest"], false);
    desk.write("found.in", found["input"].as_str().unwrap());
    assert_eq!(desk.run("validate p found.in --json").exits(0).json()["size"], found["size"]);
}

fn new_writes_a_working_problem(desk: &Desk) {
    desk.run("new a/b").exits(0).says("a/b/problem.toml");
    let found = desk.search("check a/b a/b/wrong.py").refutation();
    assert_eq!(found["input"], "1\n-1\n");
    assert_eq!(found["proven_smallest"], true);
    desk.search("check a/b/problem.toml a/b/brute.py --max-size 9").exits(0);
}

fn new_never_overwrites(desk: &Desk) {
    desk.write("a/brute.py", "mine").run("new a").exits(2).says("a/brute.py already exists");
    assert_eq!(desk.read("a/brute.py"), "mine");
    assert!(!desk.path("a/problem.toml").exists());
}
