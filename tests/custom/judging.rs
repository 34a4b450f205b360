//! Slow oracles, references, tolerance, and helpers beside the notation.

use super::largest::{RIGHT, WRONG};
use crate::harness::{Desk, Trial};

pub fn trials() -> Vec<Trial> {
    trials![
        "py":
            an_oracle_out_of_stack_is_only_out_of_reach,
            a_reference_is_checked_against_the_oracle,
            tolerance_accepts_what_is_near_and_nothing_else,
            a_generator_adds_inputs_that_the_notation_shrinks,
            a_doubtful_constraint_is_pointed_out_by_gen_and_validate;
        "py slow":
            a_crash_beyond_the_oracle_is_still_found,
            answers_beyond_a_slow_oracle_go_unchecked_and_that_is_said,
            a_reference_answers_beyond_the_oracle,
            a_validator_that_rejects_nearly_everything_calls_for_a_generator,
            a_word_that_chance_never_spells_is_bred_from_the_sample,
            a_validator_narrows_the_notation,
            a_problem_file_can_do_without_notation;
    ]
}

/// The right program, which first does `more` if N is above 12.
fn above_twelve(more: &str) -> String {
    RIGHT.replacen("input()", &format!("if int(input()) > 12:\n    {more}"), 1)
}

fn slow<'a>(desk: &'a Desk, more: &str) -> &'a Desk {
    desk.described(&format!("time-limit = '100ms'\n{more}"))
        .write("p/correct.py", above_twelve("while True: pass"))
}

fn answers_beyond_a_slow_oracle_go_unchecked_and_that_is_said(desk: &Desk) {
    let ran = slow(desk, "").search("check p right.py");
    let report = ran.exits(0).json();
    let text = desk.run("check p right.py --seed 1 --cases 300");
    assert_eq!((text.stdout + &text.stderr).matches("went unchecked").count(), 1);
    assert_eq!(report["largest_size"], 41);
    assert!((1..200).contains(&report["unchecked_cases"].as_u64().unwrap()), "{report}");
    assert_eq!(desk.search("check p wrong.py --cases 1000").refutation()["input"], "3\n1 1 2\n");
}

fn a_crash_beyond_the_oracle_is_still_found(desk: &Desk) {
    slow(desk, "").write("a.py", RIGHT.replacen("input()", "assert input() != '40'", 1));
    let report = desk.search("check p a.py").exits(1).json();
    assert_eq!(report["verdict"], "runtime-error");
    assert!(report["counterexample"]["expected"].is_null(), "{report}");
}

fn an_oracle_out_of_stack_is_only_out_of_reach(desk: &Desk) {
    let recursive = "def depth(n):\n    return n and depth(n - 1)\ndepth(int(input()) * 40)";
    desk.described("").write("p/correct.py", RIGHT.replacen("input()", recursive, 1));
    desk.search("check p right.py").exits(0).says("unchecked");
}

fn a_reference_answers_beyond_the_oracle(desk: &Desk) {
    slow(desk, "reference = '../right.py'").write("a.py", above_twelve("print(0)"));
    assert_eq!(desk.search("check p right.py").exits(0).json()["unchecked_cases"], 0);
    let ran = desk.search("check p a.py");
    assert_eq!(ran.says("\"expected_from\":\"the reference").refutation()["size"], 14);
}

fn a_reference_is_checked_against_the_oracle(desk: &Desk) {
    let ran = desk
        .described("reference = 'fast.py'")
        .write("p/fast.py", WRONG)
        .search("check p right.py");
    ran.exits(2).says("the reference p/fast.py disagrees with the oracle p/correct.py");
}

fn tolerance_accepts_what_is_near_and_nothing_else(desk: &Desk) {
    let scaled = |factor: &str| RIGHT.replace("[-1]", &format!("[-1] * {factor}"));
    desk.described("tolerance = '10^{-6}'");
    desk.write("a.py", scaled("1.0000009")).search("check p a.py").exits(0);
    desk.write("a.py", scaled("1.000002"))
        .search("check p a.py")
        .says("off by 2.0e-6")
        .refutation();
    desk.write("a.py", scaled("float('nan')")).search("check p a.py").refutation();
}

fn a_validator_narrows_the_notation(desk: &Desk) {
    let odd_sum = "assert sum(map(int, open(0).read().split()[1:])) % 2";
    desk.described("validator = 'odd.py'").write("p/odd.py", odd_sum);
    desk.write(
        "a.py",
        "input()\na = list(map(int, input().split()))\nprint(max(a) * (sum(a) % 2))",
    );
    desk.search("check p a.py").exits(0);
    assert_eq!(desk.search("check p wrong.py").refutation()["input"], "3\n1 1 3\n");
    desk.write("a.in", "1\n2\n").run("validate p a.in").exits(1).says("p/odd.py");
}

fn a_validator_that_rejects_nearly_everything_calls_for_a_generator(desk: &Desk) {
    let picky = "assert open(0).read().split()[1:3] == ['617', '283']";
    desk.described("validator = 'picky.py'").write("p/picky.py", picky);
    desk.search("check p right.py")
        .exits(2)
        .says_all(&["p/picky.py rejects nearly", "`generator`"]);
    desk.described("validator = 'picky.py'\ngenerator = 'g.py'");
    desk.write("p/g.py", "import sys\nprint(4)\nprint(617, 283, 9, int(sys.argv[1]) % 1000 + 1)");
    assert_eq!(desk.search("check p wrong.py").refutation()["input"], "3\n617 283 618\n");
}

fn a_generator_adds_inputs_that_the_notation_shrinks(desk: &Desk) {
    desk.described("generator = 'g.py'");
    desk.write("p/g.py", "import sys\nprint(4)\nprint(int(sys.argv[1]) % 9 + 1, 617, 283, 5)");
    desk.write(
        "a.py",
        "input()\nrow = input()\nprint(max(map(int, row.split())) + ('617 283' in row))",
    );
    assert_eq!(desk.search("check p a.py").refutation()["input"], "2\n617 283\n");
}

fn a_problem_file_can_do_without_notation(desk: &Desk) {
    let keys = "oracle = 'correct.py'\ngenerator = 'generator.py'\nvalidator = 'validator.py'";
    desk.folder().write("p/problem.toml", keys);
    assert_eq!(desk.search("check p wrong.py").refutation()["input"], "3\n1 1 2\n");
}

fn a_word_that_chance_never_spells_is_bred_from_the_sample(desk: &Desk) {
    let rules = "S in [a-z]\n1 <= |S| <= 40";
    let toml = format!("input = 'S'\nconstraints = '''{rules}'''\noracle = 'brute.py'");
    desk.write("p/problem.toml", toml).write("p/1.in", "banana\n");
    desk.write("p/brute.py", "s = input()\nprint(sum(s[i:i+6] == 'banana' for i in range(40)))");
    desk.write("a.py", "print(int('banana' in input()))");
    assert_eq!(desk.search("check p a.py --cases 20000").refutation()["input"], "bananabanana\n");
}

fn a_doubtful_constraint_is_pointed_out_by_gen_and_validate(desk: &Desk) {
    desk.write("p/problem.toml", "input = 'N'\nconstraints = '1 <= N <= 105'\noracle = 'brute.py'");
    desk.write("p/brute.py", "print(1)").write("a.in", "7\n");
    for command in ["gen p", "validate p a.in"] {
        desk.run(command).exits(0).says_all(&["note:", "10^5"]);
    }
}
