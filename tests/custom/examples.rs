//! Every example problem, with its description and without.

use std::fs;

use super::smallest::SMALLEST;
use crate::harness::{Desk, Trial, in_project, trial};

pub fn trials() -> Vec<Trial> {
    let mut trials =
        trials!["py": all_are_listed, new_writes_a_working_problem, new_never_overwrites];
    for (name, smallest) in SMALLEST {
        let tests = [
            ("wrong", refutes_wrong as fn(&Desk, u64)),
            ("correct", passes_correct),
            ("undescribed", shrinks_undescribed),
        ];
        trials.extend(tests.map(|(kind, test)| {
            trial(name!("{name}::{kind}"), "py", move |desk| {
                test(desk.copy(format!("examples/problems/{name}"), "p"), smallest);
            })
        }));
    }
    trials
}

fn all_are_listed(_: &Desk) {
    let entries = fs::read_dir(in_project("examples/problems")).unwrap().map(Result::unwrap);
    let mut names: Vec<_> = entries.map(|entry| entry.file_name()).collect();
    names.sort();
    assert_eq!(names, SMALLEST.map(|(name, _)| name));
}

fn refutes_wrong(desk: &Desk, smallest: u64) {
    fs::remove_dir_all(desk.path("p/samples")).unwrap();
    assert_eq!(
        desk.search("check p p/wrong.py --cases 100000 --max-size 100").refutation()["size"],
        smallest
    );
}

fn passes_correct(desk: &Desk, _: u64) {
    let report = desk.search("check p p/correct.py --max-size 300").exits(0).json();
    assert!(report["cases"].as_u64() >= Some(200), "{report}");
}

/// The notation gives a second opinion on what the validator let through.
fn shrinks_undescribed(desk: &Desk, smallest: u64) {
    let checker = if desk.path("p/checker.py").exists() { "--checker p/checker.py" } else { "" };
    let helpers = "--generator p/generator.py --validator p/validator.py --oracle p/correct.py";
    let found = desk.search(&format!("check {helpers} {checker} p/wrong.py")).refutation();
    assert!(found["size"].as_u64() <= Some(2 * smallest), "{found}");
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
