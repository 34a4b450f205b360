//! `banrye verify` on a custom problem.

use super::largest::{RIGHT, WRONG};
use crate::harness::{Desk, Trial};

pub fn trials() -> Vec<Trial> {
    trials![
        "py cpp slow": a_sound_folder_passes;
        "py":
            every_invalid_input_is_listed,
            stored_answers_must_be_right,
            a_generator_must_repeat_itself;
        "py slow":
            correct_programs_must_agree,
            rejected_programs_must_be_refuted,
            a_problem_file_is_audited_too;
    ]
}

/// The summaries of what failed.
fn failures(desk: &Desk) -> Vec<String> {
    let report = desk.search("verify p").exits(1).json();
    assert_eq!(report["verdict"], "audit-failed");
    let failed = report["findings"].as_array().unwrap().iter().filter(|it| it["passed"] == false);
    failed.map(|finding| finding["summary"].as_str().unwrap().to_owned()).collect()
}

#[track_caller]
fn assert_fails(desk: &Desk, starts: &[&str]) {
    let failures = failures(desk);
    assert_eq!(failures.len(), starts.len(), "{failures:?}");
    assert!(failures.iter().zip(starts).all(|(it, start)| it.starts_with(start)), "{failures:?}");
}

fn a_sound_folder_passes(desk: &Desk) {
    desk.copy("tests/custom/fixtures/archive", "archive")
        .search("verify 1000001")
        .exits(0)
        .says_all(&[
            "3 fixed inputs: valid",
            "generator_wide.cpp: valid",
            "contradicts none of 3 stored answers",
            "correct_last.py passes 300 cases",
            "rejected_first_peak.py is refuted: wrong-answer at size 4",
        ]);
}

fn correct_programs_must_agree(desk: &Desk) {
    desk.folder().write("p/correct_2.py", WRONG).write("p/correct_3.py", RIGHT);
    assert_fails(desk, &["p/correct_2.py should be correct, but gets wrong-answer: it prints `1`"]);
}

fn rejected_programs_must_be_refuted(desk: &Desk) {
    desk.folder().write("p/rejected_1.py", WRONG).write("p/rejected_2.py", RIGHT);
    assert_fails(desk, &["p/rejected_2.py should be rejected, but passes"]);
}

fn every_invalid_input_is_listed(desk: &Desk) {
    desk.folder().write("p/1.in", "1\n0\n").write("p/2.in", "1\n1\n").write("p/3.in", "2\n1\n");
    desk.write("p/generator_2.py", "print(0)");
    assert_fails(desk, &["p/1.in is not", "p/3.in is not", "the generator p/generator_2.py"]);
}

fn stored_answers_must_be_right(desk: &Desk) {
    desk.folder().write("p/singlegen.py", "print('1\\n5')").write("p/singlegen.py.out", "6");
    desk.write("p/1.in", "2\n1 2\n").write("p/1.out", "1");
    let [first, second] = ["singlegen.py.out", "1.out"]
        .map(|it| format!("the oracle p/correct.py contradicts p/{it}"));
    assert_fails(desk, &[&first, &second]);
}

fn a_generator_must_repeat_itself(desk: &Desk) {
    let unseeded = desk.folder().read("p/generator.py").replace("int(sys.argv[1])", "");
    desk.write("p/generator.py", unseeded);
    assert_fails(desk, &["the generator p/generator.py prints another input each time"]);
}

fn a_problem_file_is_audited_too(desk: &Desk) {
    desk.described("").write("p/rejected.py", WRONG);
    desk.search("verify p/problem.toml").exits(0).says("p/rejected.py is refuted");
    desk.search("check p wrong.py --cases 1").failed("wrong-answer", 4);
    desk.write("p/correct.py", RIGHT.replacen("input()", "assert input() != '3'", 1));
    assert!(failures(desk)[0].starts_with("the oracle p/correct.py exited with code 1"));
}
