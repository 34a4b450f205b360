//! `import`, and `check` on a statement.

use std::fs;

use crate::harness::{Desk, Trial, in_project};

pub fn trials() -> Vec<Trial> {
    trials![
        "py":
            import_writes_a_problem_and_never_overwrites,
            what_is_no_statement_is_refused,
            an_oracles_crash_marks_an_input_that_an_unread_sentence_rules_out,
            letter_case_is_named_and_can_be_ignored,
            samples_of_online_judge_tools_check_the_oracle,
            all_lines_that_are_not_understood_are_shown_at_once,
            a_problem_needs_an_oracle_only_for_answers,
            an_oracle_takes_the_place_of_a_built_ins;
        "py slow":
            several_answers_are_judged_as_far_as_they_can_be,
            a_statement_and_two_programs_are_all_it_takes,
            an_unread_sentence_qualifies_a_counterexample_until_it_is_stated;
    ]
}

pub fn statement() -> String {
    fs::read_to_string(in_project("examples/statements/nearest-well.md")).unwrap()
}

fn wells(desk: &Desk) -> &Desk {
    desk.copy("examples/problems/nearest-well", "e").write("s.md", statement())
}

fn a_statement_and_two_programs_are_all_it_takes(desk: &Desk) {
    let ran = wells(desk).search("check s.md e/wrong.py --oracle e/brute.py --cases 2000");
    let found = ran.failed("wrong-answer", 5).refutation();
    assert!(found["unread"] == serde_json::json!([]) && found["unvalidated"] == false, "{found}");
    desk.run(found["repeat"].as_str().unwrap().strip_prefix("banrye ").unwrap()).exits(1);
    desk.search("check s.md e/correct.py --oracle e/brute.py --max-size 50").passed();
    desk.search("check s.md e/correct.py --max-size 50").passed().says("--oracle");
}

fn import_writes_a_problem_and_never_overwrites(desk: &Desk) {
    let object =
        wells(desk).feed("import - p --json", statement().replace('\n', "\r\n")).exits(0).json();
    assert!(
        object["samples"] == 1 && object["kind"] == "batch" && object["several_answers"] == false
    );
    assert_eq!(
        [desk.read("p/samples/1.in"), desk.read("p/samples/1.out")],
        ["6\n7 3 0 8 0 1\n", "2 1 0 1 0 1\n"]
    );
    assert!(desk.read("p/problem.toml").contains("# There exists i such that H_i = 0\n"));
    desk.feed("validate p", "2\n1 1\n").exits(1);
    desk.write("p/problem.toml", "mine").run("import s.md p").exits(2).says("already exists");
    assert_eq!(desk.read("p/problem.toml"), "mine");
    desk.run("new https://example.invalid/a").exits(2).says("banrye import");
}

fn what_is_no_statement_is_refused(desk: &Desk) {
    desk.write("a.txt", "1 2 3\n")
        .run("import a.txt p")
        .exits(2)
        .says("a.txt: this is no statement");
    desk.write("b.html", "<p>".repeat(3 << 20)).run("import b.html p").exits(2).says("8 MB");
    assert!(!desk.path("p").exists());
    desk.write(
        "c.md",
        statement().replace("$N$ plots", "This is an interactive problem. $N$ plots"),
    );
    assert_eq!(desk.run("import c.md p --json").exits(2).json()["kind"], "interactive");
    assert!(desk.read("p/problem.toml").contains("GAP"));
}

fn unclear(desk: &Desk) -> &Desk {
    let text = statement().replace("There exists $i$ such that $H_i = 0$", "Some plot has a well");
    wells(desk).write("s.md", text).run("import s.md p").exits(0).says("Some plot has a well");
    desk
}

fn an_unread_sentence_qualifies_a_counterexample_until_it_is_stated(desk: &Desk) {
    let lenient = with_lenient_oracle(unclear(desk));
    let check = "check p e/correct.py --oracle lenient.py --max-size 30";
    let found = lenient.search(check).exits(3).json()["counterexample"].take();
    assert!(
        found["unread"][0] == "Some plot has a well" && found["unvalidated"] == true,
        "{found}"
    );
    desk.run(&format!("{check} --cases 300")).says_all(&[
        "inconclusive",
        "Some plot has a well",
        "p/problem.toml",
    ]);
    let stated = desk.read("p/problem.toml").replace("\"Some plot has a well\",", "");
    desk.write(
        "p/problem.toml",
        stated.replacen("constraints = '''\n", "constraints = '''\nmin(H) = 0\n", 1),
    );
    desk.search(check).passed();
}

/// An oracle that gives some answer even where there is no well.
fn with_lenient_oracle(desk: &Desk) -> &Desk {
    desk.write(
        "lenient.py",
        desk.read("e/brute.py").replace(
            "abs(at - well) for well in wells",
            "[abs(at - well) for well in wells] or [-1]",
        ),
    )
}

fn an_oracles_crash_marks_an_input_that_an_unread_sentence_rules_out(desk: &Desk) {
    let ran =
        unclear(desk).search("check p e/brute.py --oracle e/brute.py --max-size 12 --cases 60");
    ran.passed().says("taken to be invalid");
}

fn several_answers_are_judged_as_far_as_they_can_be(desk: &Desk) {
    let text = "## Input\n\nThe first line contains $n$ ($1 \\le n \\le 9$). The second line contains $n$ \
        integers $a_i$ ($0 \\le a_i \\le 3$).\n\n## Output\n\nPrint a position of 0, or -1. If there are \
        several, print any.\n\n```input\n2\n0 0\n```\n\n```output\n1\n```\n";
    let program = |choice: &str| {
        format!(
            "input()\nat = [i + 1 for i, a in enumerate(input().split()) if a == '0']\nprint({choice})"
        )
    };
    desk.write("s.md", text)
        .write("o.py", program("at[0] if at else -1"))
        .write("last.py", program("at[-1] if at else -1"));
    desk.write("never.py", program("at[0] if at else 1"))
        .write("first.py", program("1 if at else -1"));
    assert_eq!(desk.run("import s.md p --json").exits(0).json()["several_answers"], true);
    desk.search("check p last.py --oracle o.py").exits(3).says("Several answers may be right");
    desk.search("check p never.py --oracle o.py").failed("wrong-answer", 2);
    desk.search("check p first.py --oracle o.py").exits(3);
    let condition = "output == answer or output != ['-1'] and a[int(output[0]) - 1] == 0";
    desk.write("p/checker.py", desk.read("p/checker.py").replace("output == answer", condition));
    desk.search("check p first.py --oracle o.py --checker p/checker.py --cases 60")
        .failed("wrong-answer", 3);
}

const ONE_NUMBER: &str = "input = 'N'\nconstraints = '1 <= N <= 9'\n";

fn letter_case_is_named_and_can_be_ignored(desk: &Desk) {
    desk.write("p/problem.toml", ONE_NUMBER)
        .write("o.py", "print('YES')")
        .write("a.py", "print('Yes')");
    desk.search("check p a.py --oracle o.py").exits(1).says("ignore-case");
    desk.write("p/problem.toml", format!("{ONE_NUMBER}ignore-case = true"));
    desk.search("check p a.py --oracle o.py").passed();
    desk.write("a.py", "print('No')").search("check p a.py --oracle o.py").exits(1);
}

fn samples_of_online_judge_tools_check_the_oracle(desk: &Desk) {
    desk.write("p/problem.toml", ONE_NUMBER).write("p/test/sample-1.in", "3\n");
    for (stored, printed, advice) in [
        ("0.33333", "1/3", "tolerance"),
        ("YES", "'yes'", "ignore-case"),
        ("1 2", "2, 1", "checker"),
    ] {
        desk.write("p/test/sample-1.out", stored).write("o.py", format!("print({printed})"));
        desk.search("check p o.py --oracle o.py")
            .exits(if advice == "checker" { 1 } else { 2 })
            .says_all(&["p/test/sample-1.out", advice]);
    }
}

fn all_lines_that_are_not_understood_are_shown_at_once(desk: &Desk) {
    let rules = "Alice never loses here\n1 <= N <= 9\nM <= 3\nBob always moves first";
    desk.write("p/problem.toml", format!("input = 'N'\nconstraints = '''\n{rules}'''"));
    desk.run("gen p").exits(2).says_all(&["problem.toml:3:", "problem.toml:5:", "problem.toml:6:"]);
}

fn a_problem_needs_an_oracle_only_for_answers(desk: &Desk) {
    desk.write(
        "p/problem.toml",
        "input = '''n\na_1, ..., a_n'''\nconstraints = '1 <= n, a_i <= 10 000'",
    );
    desk.run("gen p").exits(0);
    desk.feed("validate p", "1\n10000\n").exits(0);
    desk.feed("solve p", "1\n1\n").exits(2).says("needs an oracle");
}

fn an_oracle_takes_the_place_of_a_built_ins(desk: &Desk) {
    desk.write("a.py", "print(0)")
        .search("check 2346 a.py --oracle a.py --max-size 5 --cases 40")
        .passed();
    desk.search("check 2346 a.py --max-size 5 --cases 40").exits(1);
}
