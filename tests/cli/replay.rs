//! `encode` and `replay`.

use crate::harness::{Desk, Trial, in_project, quoted};

pub fn trials() -> Vec<Trial> {
    trials!["":
        a_crash_file_decodes_shrinks_and_is_saved,
        a_panic_replays_as_a_runtime_error,
        a_folder_gets_a_summary_and_goes_on_past_a_bad_file,
        each_file_takes_its_problem_from_its_folder,
        encode_refuses_what_bytes_cannot_hold_and_never_overwrites_its_input,
        judge_text_under_another_name_gets_a_warning,
        a_new_crate_overwrites_nothing;
        "rs":
        a_new_crates_crash_file_is_judge_text_and_finds_its_problem;
    ]
}

const CRASH: &str = "fuzz/artifacts/balloon-ring/crash-1";

fn write_crash_file(desk: &Desk) {
    desk.feed(&format!("encode 2346 --out {CRASH}"), "7\n4 -7 2 2 -1 6 3\n").exits(0);
}

fn a_crash_file_decodes_shrinks_and_is_saved(desk: &Desk) {
    write_crash_file(desk);
    desk.run(&format!("replay {CRASH}")).exits(0).prints("7\n4 -7 2 2 -1 6 3\n");
    let ran = desk.run(&format!("replay {CRASH} --solver off-by-one --save kept --json"));
    let found = &ran.exits(1).json()["counterexample"];
    let saved = found["saved"].as_str().unwrap();
    assert!(saved.starts_with("kept/balloon-ring/") && found["proven_smallest"] == true);
    assert_eq!(
        (desk.read(saved), desk.read(&saved.replace(".in", ".out"))),
        ("3\n1 1 1\n".into(), "1 2 3\n".into())
    );
    desk.run("replay kept --solver off-by-one").exits(1);
    desk.run("replay kept").exits(0).prints("1 file: 1 passed, 0 failed");
}

fn a_panic_replays_as_a_runtime_error(desk: &Desk) {
    write_crash_file(desk);
    let ran = desk.run(&format!("replay {CRASH} --solver rotates-empty --json"));
    assert_eq!(ran.exits(1).json()["verdict"], "runtime-error");
}

fn a_folder_gets_a_summary_and_goes_on_past_a_bad_file(desk: &Desk) {
    write_crash_file(desk);
    desk.write("fuzz/artifacts/balloon-ring/a.in", "2\n1 3\n");
    desk.write("fuzz/artifacts/balloon-ring/b.txt", "1\n1\n");
    desk.write("fuzz/artifacts/balloon-ring/c.in", "4\n1 1 1 1\n");
    desk.run("replay fuzz/artifacts --solver off-by-one")
        .prints("4 files: 1 passed, 2 failed (1 distinct counterexample), 1 not replayed")
        .fails_with("a.in: line 2, column 3");
}

fn each_file_takes_its_problem_from_its_folder(desk: &Desk) {
    let ran = desk.run(&format!("replay --json {}", quoted(in_project("tests/regressions"))));
    ran.exits(0).prints("unfair-puzzle").prints("last-balloon");
    desk.write("case.in", "1 1");
    desk.run("replay case.in").fails_with("--problem");
    desk.run("replay case.in --problem 2346").exits(0);
}

fn encode_refuses_what_bytes_cannot_hold_and_never_overwrites_its_input(desk: &Desk) {
    desk.write("big.in", desk.run("gen 2346 --size 257").stdout);
    desk.run("encode 2346 big.in --out seed").fails_with("fuzzer bytes reach size 256");
    desk.write("small.in", "1 1");
    desk.run("encode 2346 small.in --out ./small.in").fails_with("would overwrite");
}

fn judge_text_under_another_name_gets_a_warning(desk: &Desk) {
    desk.write("case", "1\n1\n");
    let ran = desk.run("replay case --problem 2346");
    assert!(ran.exits(0).stderr.contains("case is taken for fuzzer bytes"), "{}", ran.stderr);
}

fn a_new_crate_overwrites_nothing(desk: &Desk) {
    desk.write("mine/src/lib.rs", "mine")
        .run("new --rust mine")
        .fails_with("lib.rs already exists");
    assert!(desk.read("mine/src/lib.rs") == "mine" && !desk.path("mine/Cargo.toml").exists());
}

fn a_new_crates_crash_file_is_judge_text_and_finds_its_problem(desk: &Desk) {
    desk.run("new --rust mine").exits(0).prints("Try it: cd mine && cargo test");
    desk.write("mine/fuzz/artifacts/solver/crash-1", "3\n-7 -2 -5\n");
    let replay = "replay mine/fuzz/artifacts --program mine/src/solver.rs";
    desk.run(replay).exits(0).prints("1 file: 1 passed");
    desk.write("mine/src/solver.rs", desk.read("mine/src/solver.rs").replace("i64::MIN", "0"));
    let ran = desk.run(&format!("{replay} --save mine/tests/regressions --json"));
    let saved = ran.exits(1).json()["counterexample"]["saved"].as_str().unwrap().to_owned();
    assert!(saved.starts_with("mine/tests/regressions/mine/"), "{saved}");
    assert_eq!([desk.read(&saved), desk.read(&saved.replace(".in", ".out"))], ["1\n-1\n", "-1\n"]);
}
