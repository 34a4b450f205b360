//! What a difference proves when a statement leaves something open.

use std::process::Command;

use serde_json::{Value, json};

use crate::harness::{Desk, Ran, Trial};

pub fn trials() -> Vec<Trial> {
    trials![
        "py":
            a_failure_inside_the_assumptions_is_an_accusation,
            an_answer_unlike_every_samples_is_a_question,
            validate_and_gen_know_what_is_only_assumed,
            the_story_says_that_values_differ,
            an_unread_promise_accuses_nobody_and_a_validator_settles_it,
            a_failure_on_a_sample_needs_no_question,
            a_rule_that_is_enforced_is_not_asked_about,
            empty_lines_are_kept,
            any_one_is_not_several;
        "py slow":
            a_terminal_answer_is_written_down_and_the_search_goes_on,
            a_function_is_not_accused_where_one_solution_is_promised,
            another_right_answer_is_neither_accused_nor_passed,
            a_failure_outside_them_is_one_question,
            the_story_gives_bounds_and_flattened_exponents_are_mended,
            the_oracle_settles_the_format,
            unstated_labels_are_assumed;
        "cpp slow": files_that_the_statement_names_get_no_warning;
    ]
}

fn check(desk: &Desk, statement: &str, program: &str, oracle: &str) -> Ran {
    desk.copy("tests/statements", "s").write("a.py", program).write("o.py", oracle);
    desk.search(&format!("check s/{statement} a.py --oracle o.py --max-size 60"))
}

fn questions(ran: &Ran) -> Vec<Value> {
    let object = ran.exits(3).json();
    assert_eq!(object["verdict"], "inconclusive");
    object["questions"].as_array().unwrap().clone()
}

fn range_sums(sum: &str) -> String {
    format!(
        "n, m = map(int, input().split())\na = list(map(int, input().split()))\n\
         for _ in range(m):\n    p, q = map(int, input().split())\n    print({sum})"
    )
}

const LENIENT: &str = "sum(a[min(p, q) - 1:max(p, q)])";
const IN_ORDER: &str = "sum(a[i] for i in range(p - 1, q))";

fn unstated_labels_are_assumed(desk: &Desk) {
    // It crashes beyond N, and the oracle does on p > q, so neither is asked about.
    let oracle = range_sums("sum(a[p - 1:q]) if p <= q else 1 // 0");
    let passed = check(desk, "labels.md", &range_sums(IN_ORDER), &oracle).passed().json();
    let assumed = passed["assumed"].as_array().unwrap();
    assert!(
        assumed.contains(&"p_i <= q_i".into()) && assumed.contains(&"1 <= q_i <= N".into()),
        "{passed}"
    );
}

fn a_failure_inside_the_assumptions_is_an_accusation(desk: &Desk) {
    let wrong = range_sums("sum(set(a[p - 1:q]))");
    let object = check(desk, "labels.md", &wrong, &range_sums(LENIENT)).exits(1).json();
    assert!(object["verdict"] == "wrong-answer" && object["questions"] == json!([]), "{object}");
}

fn an_answer_unlike_every_samples_is_a_question(desk: &Desk) {
    // The samples' sums are all above 30.
    let oracle = range_sums(&format!("{LENIENT} if {LENIENT} > 3 else -5"));
    let asked = questions(&check(desk, "labels.md", &range_sums(LENIENT), &oracle));
    assert!(asked[0]["text"].as_str().unwrap().contains("a negative number"), "{asked:?}");
}

fn a_failure_outside_them_is_one_question(desk: &Desk) {
    let asked = questions(&check(desk, "labels.md", &range_sums(IN_ORDER), &range_sums(LENIENT)));
    assert!(asked.len() == 1 && asked[0]["rule"] == "p_i <= q_i", "{asked:?}");
    let ran = desk.run("check s/labels.md a.py --oracle o.py --cases 300 --max-size 60 --seed 1");
    ran.exits(3)
        .says_all(&["inconclusive", "Question", "problem.toml:"])
        .never_says("wrong-answer");
}

fn a_terminal_answer_is_written_down_and_the_search_goes_on(desk: &Desk) {
    desk.copy("tests/statements", "s")
        .write("a.py", range_sums(IN_ORDER))
        .write("o.py", range_sums(LENIENT));
    for (answer, code) in [("n", 0), ("y", 1)] {
        desk.run(&format!("import s/labels.md {answer}")).exits(0);
        let check = desk.command(&format!(
            "check {answer} a.py --oracle o.py --cases 300 --max-size 60 --seed 1"
        ));
        let mut terminal = Command::new("python3");
        terminal.args([
            "-c",
            "import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))",
        ]);
        terminal.arg(check.get_program()).args(check.get_args()).current_dir(desk.path(""));
        terminal.envs(check.get_envs().filter_map(|(name, value)| Some((name, value?))));
        desk.write("typed", format!("{answer}\n"));
        let ran =
            terminal.stdin(std::fs::File::open(desk.path("typed")).unwrap()).output().unwrap();
        assert_eq!(ran.status.code(), Some(code), "{}", String::from_utf8_lossy(&ran.stdout));
        desk.feed(&format!("validate {answer}"), "2 1\n1 1\n2 1\n").exits(1 - code);
    }
}

fn validate_and_gen_know_what_is_only_assumed(desk: &Desk) {
    let imported =
        desk.copy("tests/statements", "s").run("import s/labels.md p --json").exits(0).json();
    assert!(
        imported["unread"] == json!([]) && imported["assumed"].as_array().unwrap().len() == 3,
        "{imported}"
    );
    for (input, code) in [("1 1\n5\n1 1\n", 0), ("1 1\n5\n1 2\n", 3), ("1 1\n501\n1 1\n", 1)] {
        desk.feed("validate p", input).exits(code);
    }
    for seed in 0..8 {
        desk.feed("validate p", desk.run(&format!("gen p --seed {seed} --size 30")).stdout)
            .exits(0);
    }
    desk.run("import s/promise.md q").exits(0);
    desk.feed("validate q", "12 4\n").exits(0);
    desk.feed("validate q", "8 4\n").exits(3).says("nothing is left over");
}

const ROW: &str = "input()\nx = list(map(int, input().split()))\n";

fn the_story_says_that_values_differ(desk: &Desk) {
    let least =
        |row: &str| format!("{ROW}x = sorted({row})\nprint(min(b - a for a, b in zip(x, x[1:])))");
    check(desk, "story-distinct.md", &least("set(x)"), &least("x")).passed();
}

fn the_story_gives_bounds_and_flattened_exponents_are_mended(desk: &Desk) {
    for statement in ["story-bound.txt", "flattened.txt"] {
        let [wrapping, exact] = ["sum(x) % 2**31", "sum(x)"].map(|it| format!("{ROW}print({it})"));
        assert_eq!(
            check(desk, statement, &wrapping, &exact).exits(1).json()["verdict"],
            "wrong-answer"
        );
    }
}

const SWEETS: &str = "s, c = map(int, input().split())\n";

fn an_unread_promise_accuses_nobody_and_a_validator_settles_it(desk: &Desk) {
    let [up, down] = ["-(-s // c)", "s // c"].map(|it| format!("{SWEETS}print({it})"));
    let asked = questions(&check(desk, "promise.md", &up, &down));
    assert!(asked[0]["rule"].is_null() && asked[0]["text"].as_str().unwrap().contains("left over"));
    desk.run("import s/promise.md p").exits(0);
    let validator = desk.read("p/validator.py");
    desk.write(
        "p/validator.py",
        validator.replace("sys.exit(\"this validator is not filled in\")", "assert s % c == 0"),
    );
    let problem = desk.read("p/problem.toml");
    desk.write(
        "p/problem.toml",
        format!("validator = 'validator.py'\n{}", problem.split("unread = [").next().unwrap()),
    );
    desk.search("check p a.py --oracle o.py --cases 40").passed();
}

fn a_failure_on_a_sample_needs_no_question(desk: &Desk) {
    let ran = check(desk, "promise.md", "print(0)", &format!("{SWEETS}print(s // c)"));
    assert_eq!(ran.exits(1).refutation()["input"], "12 4\n");
}

fn a_function_is_not_accused_where_one_solution_is_promised(desk: &Desk) {
    let find = |pick: &str| {
        format!(
            "def solution(keys, lock):\n    return {pick}(i for i, k in enumerate(keys) if k == lock)"
        )
    };
    questions(&check(desk, "one-solution.md", &find("max"), &find("min")));
}

fn a_rule_that_is_enforced_is_not_asked_about(desk: &Desk) {
    let count = |it: &str| format!("def solution(n, streams):\n    return {it}");
    check(desk, "reachable.md", &count("n - 1"), &count("len(streams)"))
        .exits(1)
        .never_says("reach every");
}

fn empty_lines_are_kept(desk: &Desk) {
    let by_lines = "for _ in range(int(input())):\n    input()\n    a, b = map(int, input().split())\n    print(a + b)";
    let by_tokens = "x = list(map(int, open(0).read().split()))\nfor a, b in zip(x[1::2], x[2::2]):\n    print(a + b)";
    check(desk, "empty-lines.md", by_lines, by_tokens).passed();
}

fn another_right_answer_is_neither_accused_nor_passed(desk: &Desk) {
    let [last, first] = ["len(x) - x[::-1].index(max(x))", "x.index(max(x)) + 1"]
        .map(|it| format!("{ROW}print({it})"));
    let ran = check(desk, "ties.md", &last, &first);
    assert_eq!(
        (questions(&ran).len(), &ran.json()["counterexample"]["input"]),
        (1, &json!("2\n1 1\n"))
    );
    questions(&check(desk, "special-judge.html", "print(input())", "print(1)"));
    check(desk, "special-judge.html", "print(1)", "print(1)").passed();
}

fn any_one_is_not_several(desk: &Desk) {
    check(desk, "any-one-tower.md", "print(-7)", &format!("{ROW}print(max(x))"))
        .failed("wrong-answer", 2);
}

fn the_oracle_settles_the_format(desk: &Desk) {
    for count in ["n", "m"] {
        let oracle = format!(
            "n, m, *x = map(int, open(0).read().split())\nprint(sum(x[i] for i in range({count})))"
        );
        let passed = check(
            desk,
            "two-formats.md",
            "input()\nprint(sum(map(int, input().split())))",
            &oracle,
        )
        .passed()
        .json();
        assert_eq!(passed["unread"], json!([]));
        std::fs::remove_dir_all(desk.path(".banrye")).unwrap();
    }
}

fn files_that_the_statement_names_get_no_warning(desk: &Desk) {
    let program = "#include <cstdio>\nint main() { freopen(\"ferry.in\", \"r\", stdin); freopen(\"ferry.out\", \"w\", stdout);\n\
        int n, t; unsigned all = 0; scanf(\"%d\", &n); while (n--) { scanf(\"%d\", &t); all += t; } printf(\"%u\\n\", all); }";
    desk.copy("tests/statements", "s")
        .write("a.cpp", program)
        .write("o.py", format!("{ROW}print(sum(x))"));
    desk.search("check s/story-bound.txt a.cpp --oracle o.py --max-size 60")
        .exits(1)
        .never_says("ferry.in");
}
