//! Names, help, errors and pipes.

use crate::Scratch;

#[test]
fn a_problem_goes_by_its_name_number_or_url() {
    let here = Scratch::new();
    for name in ["balloon-ring", "2346", "https://www.acmicpc.net/problem/2346/", "boj.kr/2346"] {
        here.feed(&format!("solve {name}"), "1 1").exits(0);
    }
    here.feed(
        "solve https://school.programmers.co.kr/learn/courses/30/lessons/68646?language=java",
        "[1]",
    )
    .exits(0);
    here.run("solve https://www.acmicpc.net/problem/68646").fails_with("BANRYE_ARCHIVE");
}

#[test]
fn an_unknown_name_gets_the_nearest() {
    let here = Scratch::new();
    here.run("solve baloon-ring").fails_with("did you mean `balloon-ring`?");
    here.run("gen https://boj.kr/2347").fails_with("did you mean `2346`?");
    here.run("check my.py 2346").fails_with("the problem comes first: banrye check 2346 my.py");
    here.run("solve 2346 --solver linked").fails_with("did you mean `linked-ring`?");
    here.run("verify --solver of-by-one").fails_with("did you mean `off-by-one`?");
    here.run("solve \x1b[31m").fails_with(r"\u{1b}[31m");
}

#[test]
fn with_json_every_error_is_an_object() {
    let here = Scratch::new();
    for words in [
        "solve nothing --json",
        "--json verify --time soon",
        "verify --json --shard 3/2",
        "check 2346 --json",
    ] {
        assert!(here.run(words).exits(2).object()["error"].is_string(), "{words}");
    }
}

#[test]
fn list_names_solvers_and_bugs() {
    let here = Scratch::new();
    here.run("list").prints("Baekjoon 2346").prints("2 s, 4 MB").prints("off-by-one");
    let listed = here.run("list --json").object();
    assert_eq!(listed["problems"].as_array().unwrap().len(), 4);
    assert_eq!(listed["problems"][0]["solvers"], serde_json::json!(["rank-select", "linked-ring"]));
    assert_eq!(listed["problems"][0]["bugs"][0], "off-by-one");
}

#[test]
fn every_command_has_examples_and_completions() {
    let here = Scratch::new();
    for command in
        "check verify replay list solve explain validate gen encode new completions".split(' ')
    {
        here.run(&format!("{command} --help"))
            .exits(0)
            .prints("Examples:")
            .prints(&format!(" banrye {command}"));
        here.run("completions bash").prints(command);
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let here = Scratch::new();
    let mut child = here.command("gen 15501 --size 100000").spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
