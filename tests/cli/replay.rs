//! `encode` and `replay`.

use crate::{Scratch, regressions};

const CRASH: &str = "fuzz/artifacts/balloon-ring/crash-1";

fn with_a_crash_file() -> Scratch {
    let here = Scratch::new();
    here.feed(&format!("encode 2346 --out {CRASH}"), "7\n4 -7 2 2 -1 6 3\n").exits(0);
    here
}

#[test]
fn a_crash_file_decodes_shrinks_and_is_saved() {
    let here = with_a_crash_file();
    here.run(&format!("replay {CRASH}")).exits(0).prints("7\n4 -7 2 2 -1 6 3\n");
    let ran = here.run(&format!("replay {CRASH} --solver off-by-one --save kept --json")).exits(1);
    let found = &ran.object()["counterexample"];
    let saved = found["saved"].as_str().unwrap();
    assert!(saved.starts_with("kept/balloon-ring/") && found["proven_smallest"] == true);
    assert_eq!(
        (here.read(saved), here.read(&saved.replace(".in", ".out"))),
        ("3\n1 1 1\n".into(), "1 2 3\n".into())
    );
    here.run("replay kept --solver off-by-one").exits(1);
    here.run("replay kept").exits(0).prints("1 file: 1 passed, 0 failed");
}

#[test]
fn a_panic_replays_as_a_runtime_error() {
    let here = with_a_crash_file();
    let ran = here.run(&format!("replay {CRASH} --solver rotates-empty --json")).exits(1);
    assert_eq!(ran.object()["verdict"], "runtime-error");
}

#[test]
fn a_folder_gets_a_summary_and_goes_on_past_a_bad_file() {
    let here = with_a_crash_file();
    here.write("fuzz/artifacts/balloon-ring/a.in", "2\n1 3\n");
    here.write("fuzz/artifacts/balloon-ring/b.txt", "1\n1\n");
    here.write("fuzz/artifacts/balloon-ring/c.in", "4\n1 1 1 1\n");
    here.run("replay fuzz/artifacts --solver off-by-one")
        .prints("4 files: 1 passed, 2 failed (1 distinct counterexample), 1 not replayed")
        .fails_with("a.in: line 2, column 3");
}

#[test]
fn each_file_takes_its_problem_from_its_folder() {
    let here = Scratch::new();
    let output = here.command("replay --json").arg(regressions()).output().unwrap();
    let stdout = String::from_utf8(output.stdout).unwrap();
    assert!(
        output.status.success()
            && stdout.contains("unfair-puzzle")
            && stdout.contains("last-balloon")
    );
    here.write("case.in", "1 1");
    here.run("replay case.in").fails_with("--problem");
    here.run("replay case.in --problem 2346").exits(0);
}

#[test]
fn encode_refuses_what_bytes_cannot_hold_and_never_overwrites_its_input() {
    let here = Scratch::new();
    here.write("big.in", here.run("gen 2346 --size 257").stdout);
    here.run("encode 2346 big.in --out seed").fails_with("fuzzer bytes reach size 256");
    here.write("small.in", "1 1");
    here.run("encode 2346 small.in --out ./small.in").fails_with("would overwrite");
}

#[test]
fn judge_text_under_another_name_gets_a_warning() {
    let here = Scratch::new();
    here.write("case", "1\n1\n");
    let ran = here.run("replay case --problem 2346").exits(0);
    assert!(ran.stderr.contains("case is taken for fuzzer bytes"), "{}", ran.stderr);
}
