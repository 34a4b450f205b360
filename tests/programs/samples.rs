//! Every file under `right/` and `wrong/`: its verdict, and its warm runs beside fresh ones.

use std::fs;
use std::path::{Path, PathBuf};

use libtest_mimic::Trial;

use crate::support::{Desk, Said, sample_folder, trial};

/// These have no warm host.
const ALWAYS_FRESH: [&str; 4] =
    ["plain.go", "plain.kt", "module_syntax.js", "imports_and_exports.js"];

#[derive(Clone)]
struct Sample {
    problem: String,
    path: PathBuf,
}

pub fn trials() -> Vec<Trial> {
    let mut trials = Vec::new();
    for (kind, test) in [("right", is_not_accused as fn(&Sample)), ("wrong", is_caught)] {
        for path in entries(&sample_folder().join(kind)).iter().flat_map(|folder| entries(folder)) {
            let (problem, file) = (name(path.parent().unwrap()), name(&path));
            let extension = file.rsplit('.').next().unwrap();
            let sample = Sample { problem: problem.clone(), path };
            let mut add = |group: &str, test: fn(&Sample)| {
                let sample = sample.clone();
                trials.push(trial(format!("{group}::{problem}/{file}"), extension, move || {
                    test(&sample)
                }));
            };
            add(kind, test);
            if !ALWAYS_FRESH.contains(&file.as_str()) {
                add("differential", runs_alike_warm_and_fresh);
            }
        }
    }
    trials
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    paths
}

fn name(path: &Path) -> String {
    path.file_name().unwrap().to_str().unwrap().to_owned()
}

impl Sample {
    fn args(&self) -> [&str; 2] {
        [&self.problem, self.path.to_str().unwrap()]
    }
}

fn is_not_accused(sample: &Sample) {
    let cases = if ALWAYS_FRESH.contains(&name(&sample.path).as_str()) { "20" } else { "200" };
    let said = Desk::new().check(&[&sample.args(), &["--cases", cases]]);
    said.passed().never_says("warm host").never_says("a judge will not");
}

fn is_caught(sample: &Sample) {
    let text = fs::read_to_string(&sample.path).unwrap();
    let claim: Vec<_> = text.split([' ', ':']).take(5).collect();
    let [_, verdict, "at", "size", size] = claim[..] else {
        panic!("no verdict in the first line")
    };
    Desk::new()
        .check(&[&sample.args()])
        .failed(verdict, size.parse().unwrap())
        .never_says("warm host");
}

/// With every warm run repeated fresh, any difference in output or exit code steps down.
fn runs_alike_warm_and_fresh(sample: &Sample) {
    let desk = Desk::new();
    let mut command = desk.command(&[&sample.args(), &["--cases", "16", "--max-size", "6"]]);
    let said = Said::run(command.env("BANRYE_AUDIT", "all"));
    assert!(matches!(said.code, Some(0 | 1)), "{}", said.text);
    said.says("repeated fresh").never_says("had 0 warm runs").never_says("warm host");
}
