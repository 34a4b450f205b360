//! Names, help, errors and pipes.

use crate::harness::{Desk, Trial};

pub fn trials() -> Vec<Trial> {
    trials!["":
        a_problem_goes_by_its_name_number_or_url,
        an_unknown_name_gets_the_nearest,
        with_json_every_error_is_an_object,
        list_names_solvers_and_bugs,
        every_command_has_examples_and_completions,
        a_closed_pipe_ends_the_program_quietly;
    ]
}

fn a_problem_goes_by_its_name_number_or_url(desk: &Desk) {
    for name in ["balloon-ring", "2346", "https://www.acmicpc.net/problem/2346/", "boj.kr/2346"] {
        desk.feed(&format!("solve {name}"), "1 1").exits(0);
    }
    desk.feed(
        "solve https://school.programmers.co.kr/learn/courses/30/lessons/68646?language=java",
        "[1]",
    )
    .exits(0);
    desk.run("solve www.acmicpc.net/problem/68646").fails_with("BANRYE_ARCHIVE");
}

fn an_unknown_name_gets_the_nearest(desk: &Desk) {
    desk.run("solve baloon-ring").fails_with("did you mean `balloon-ring`?");
    desk.run("gen boj.kr/2347").fails_with("did you mean `2346`?");
    desk.run("check my.py 2346").fails_with("the problem comes first: banrye check 2346 my.py");
    desk.run("solve 2346 --solver linked").fails_with("did you mean `linked-ring`?");
    desk.run("verify --solver of-by-one").fails_with("did you mean `off-by-one`?");
    desk.run("solve \x1b[31m").fails_with(r"\u{1b}[31m");
}

fn with_json_every_error_is_an_object(desk: &Desk) {
    for words in [
        "solve nothing --json",
        "--json verify --time soon",
        "verify --json --shard 3/2",
        "check 2346 --json",
    ] {
        assert!(desk.run(words).exits(2).json()["error"].is_string(), "{words}");
    }
}

fn list_names_solvers_and_bugs(desk: &Desk) {
    desk.run("list").prints("Baekjoon 2346").prints("2 s, 4 MB").prints("off-by-one");
    let listed = desk.run("list --json").json();
    assert_eq!(listed["problems"].as_array().unwrap().len(), 4);
    assert_eq!(listed["problems"][0]["solvers"], serde_json::json!(["rank-select", "linked-ring"]));
    assert_eq!(listed["problems"][0]["bugs"][0], "off-by-one");
}

fn every_command_has_examples_and_completions(desk: &Desk) {
    for command in
        "check verify replay list solve explain validate gen encode new completions".split(' ')
    {
        desk.run(&format!("{command} --help"))
            .exits(0)
            .prints("Examples:")
            .prints(&format!(" banrye {command}"));
        desk.run("completions bash").prints(command);
    }
}

fn a_closed_pipe_ends_the_program_quietly(desk: &Desk) {
    let mut child = desk.command("gen 15501 --size 100000").spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
