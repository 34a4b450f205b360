//! What was stored with an earlier release, or written against it, keeps its meaning.
//!
//! Each folder here holds files that one release wrote. They are never edited or written again: a
//! test that fails on them shows a broken promise. The Rust API is in `suite/public_api.rs`.
//!
//! | In a release's folder, if it added any | Holds |
//! |---|---|
//! | `desk/` | What its `new` and `encode` wrote, beside programs, problems and fuzzer bytes |
//! | `saved/` | Its `.banrye/` |
//! | `commands.jsonl` | What commands printed and wrote there, less what depends on the desk's path |
//! | `descriptions.jsonl` | Problem files, and what its `validate` said of inputs to them |
//! | `flags.jsonl` | The flags in each command's help |

use std::fs;
use std::mem::discriminant;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::harness::{Desk, Trial, entries, file_name, in_project, trial};

/// These say how a search went or put something in words, so only their types are promised.
const MAY_DIFFER: [&str; 17] = [
    "cases",
    "error",
    "exhaustive_up_to",
    "explanation",
    "findings",
    "highest_megabytes",
    "highest_seconds",
    "largest_size",
    "notes",
    "proven_smallest",
    "reason",
    "repeat",
    "representative_up_to",
    "seconds",
    "stderr",
    "summary",
    "unchecked_cases",
];

type Test = fn(&Desk, &Path, &Value);

pub fn trials() -> Vec<Trial> {
    let mut trials = Vec::new();
    for release in entries(&in_project("tests/promises")).into_iter().filter(|it| it.is_dir()) {
        let kinds: [(_, _, Test); 3] = [
            ("commands", "py", a_command_answers_as_it_did),
            ("descriptions", "", a_description_takes_the_same_inputs),
            ("flags", "", a_command_keeps_its_flags),
        ];
        for (kind, languages, test) in kinds {
            for record in records(release.join(kind).with_extension("jsonl")) {
                let name = name!("{}::{kind}::{}", file_name(&release), text(&record["name"]));
                let release = release.clone();
                trials.push(trial(name, languages, move |desk| test(desk, &release, &record)));
            }
        }
    }
    trials
}

fn records(path: PathBuf) -> Vec<Value> {
    let text = if path.exists() { fs::read_to_string(path).unwrap() } else { String::new() };
    text.lines().map(|it| serde_json::from_str(it).unwrap()).collect()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// The command runs among the release's files, and must also write the same files as it did.
fn a_command_answers_as_it_did(desk: &Desk, release: &Path, record: &Value) {
    desk.copy(release.join("desk"), ".").copy(release.join("saved"), ".banrye");
    let ran = desk.run(text(&record["line"]));
    ran.exits(record["exit"].as_i64().unwrap() as i32);
    match record["stdout"].as_str() {
        Some(stdout) => assert_eq!(ran.stdout, stdout),
        None => {
            let objects = Value::from(ran.objects());
            assert_eq!(list(&objects).len(), list(&record["objects"]).len(), "{ran}");
            assert_kept(&record["objects"], &objects, "objects", true);
        }
    }
    for (path, bytes) in record["writes"].as_object().unwrap() {
        assert_eq!(&Value::from(fs::read(desk.path(path)).unwrap()), bytes, "{path}");
    }
}

/// A later release may add fields to an object, and elements to the end of a list.
fn assert_kept(then: &Value, now: &Value, place: &str, is_exact: bool) {
    match (then, now) {
        (Value::Object(then), Value::Object(now)) => {
            for (field, value) in then {
                let place = format!("{place}.{field}");
                let kept = now.get(field).unwrap_or_else(|| panic!("{place} is gone"));
                assert_kept(value, kept, &place, is_exact && !MAY_DIFFER.contains(&&**field));
            }
        }
        (Value::Array(then), Value::Array(now)) => {
            assert!(!is_exact || now.len() >= then.len(), "{place} has lost elements");
            for (at, (then, now)) in then.iter().zip(now).enumerate() {
                assert_kept(then, now, &format!("{place}[{at}]"), is_exact);
            }
        }
        _ if !is_exact && (then.is_null() || discriminant(then) == discriminant(now)) => {}
        _ => assert_eq!(now, then, "{place}"),
    }
}

/// Each input comes with the size that the release gave it, or with null if it refused it.
fn a_description_takes_the_same_inputs(desk: &Desk, _: &Path, record: &Value) {
    desk.write("problem.toml", text(&record["toml"]));
    for helper in ["brute.py", "correct.py", "checker.py"] {
        desk.write(helper, "print()");
    }
    let (inputs, mut line) = (list(&record["inputs"]), "validate problem.toml --json".to_owned());
    for (at, input) in inputs.iter().enumerate() {
        desk.write(&format!("inputs/{at}"), text(&input[0]));
        line += &format!(" inputs/{at}");
    }
    let ran = desk.run(&line);
    let verdicts = ran.exits(1).objects();
    assert_eq!(verdicts.len(), inputs.len(), "{ran}");
    for (input, verdict) in inputs.iter().zip(verdicts) {
        assert_eq!(verdict["valid"], !input[1].is_null(), "{input}: {verdict}");
        assert_eq!(verdict["size"], input[1], "{input}");
    }
}

fn a_command_keeps_its_flags(desk: &Desk, _: &Path, record: &Value) {
    let ran = desk.run(&format!("{} --help", text(&record["name"])));
    let words: Vec<_> = ran.exits(0).stdout.split([' ', ',', '\n']).collect();
    for flag in list(&record["flags"]) {
        assert!(words.contains(&text(flag)), "{flag} is gone: {ran}");
    }
}
