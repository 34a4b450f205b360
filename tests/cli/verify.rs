//! `verify`.

use serde_json::json;

use crate::harness::{Desk, Trial};

pub fn trials() -> Vec<Trial> {
    trials!["":
        a_pass_says_what_it_covered,
        a_planted_bug_gets_its_smallest_counterexample,
        a_hang_is_a_time_limit_and_a_panic_a_runtime_error,
        a_long_input_is_abridged_and_its_file_named,
        shards_split_the_work_and_claim_no_coverage;
    ]
}

fn a_pass_says_what_it_covered(desk: &Desk) {
    desk.run("verify 2346 --cases 1000")
        .exits(0)
        .prints("every input up to N = 3, 766 more up to N = 1000");
    let reports = desk.run("verify --cases 500 --max-size 50 --seed 7 --json").exits(0).objects();
    assert_eq!(reports.len(), 4);
    for report in reports {
        let fields =
            ["verdict", "cases", "seed", "counterexample"].map(|field| report[field].clone());
        assert_eq!(fields, [json!("passed"), json!(500), json!(7), json!(null)]);
        assert!([30, 50].contains(&report["largest_size"].as_u64().unwrap()));
    }
}

fn a_planted_bug_gets_its_smallest_counterexample(desk: &Desk) {
    let report = desk.run("verify --solver off-by-one --json").exits(1).json();
    assert_eq!(
        (&report["verdict"], &report["exhaustive_up_to"]),
        (&json!("wrong-answer"), &json!(2))
    );
    let found = ["input", "size", "expected", "actual", "proven_smallest"]
        .map(|it| report["counterexample"][it].clone());
    assert_eq!(found, [json!("3\n1 1 1\n"), json!(3), json!("1 2 3"), json!("1 3 2"), json!(true)]);
    desk.run("verify 2346 --solver off-by-one --seed 4")
        .prints("N = 3 is proven smallest")
        .prints("^ first difference, at token 2")
        .prints("Repeat    banrye verify 2346 --solver off-by-one --seed 4\n");
}

fn a_hang_is_a_time_limit_and_a_panic_a_runtime_error(desk: &Desk) {
    desk.run("verify 2346 --solver assumes-two")
        .exits(1)
        .prints("time-limit")
        .prints("ran out of its");
    let ran = desk.run("verify 2346 --solver rotates-empty");
    assert_eq!(ran.exits(1).prints("runtime-error").stderr, "");
}

fn a_long_input_is_abridged_and_its_file_named(desk: &Desk) {
    let ran = desk.run("verify 2346 --solver short-array --cases 50");
    ran.exits(1).prints("abridged");
    let path = ran.stdout.split("all of it is in ").nth(1).unwrap().split(')').next().unwrap();
    assert_eq!(desk.read(path).split_whitespace().count(), 1001);
    assert!(ran.stdout.lines().all(|line| line.len() < 160));
}

fn shards_split_the_work_and_claim_no_coverage(desk: &Desk) {
    let report = |flags: &str| desk.run(&format!("verify 2346 --max-size 3 --json {flags}")).json();
    let [whole, first, second] = ["--seed 0", "--shard 1/2", "--shard 2/2"].map(report);
    let cases = |report: &serde_json::Value| report["cases"].as_u64().unwrap();
    assert!(cases(&first).max(cases(&second)) < cases(&whole) * 2 / 3);
    assert!(cases(&first) + cases(&second) >= cases(&whole));
    assert_eq!((&whole["exhaustive_up_to"], &first["exhaustive_up_to"]), (&json!(3), &json!(0)));
}
