//! Formats with test cases, which run by the thousand and are cut down to those that fail.

use crate::harness::{Desk, Trial};

pub fn trials() -> Vec<Trial> {
    trials![
        "py":
            a_rare_test_is_found_in_a_pack_and_stands_alone,
            a_pass_counts_the_tests,
            rows_with_one_answer_are_no_tests,
            state_that_is_not_cleared_keeps_its_neighbour,
            a_sample_is_cut_down_where_nothing_else_may_change_it;
    ]
}

const PROBLEM: &str = "input = '''\nT\ncase_1\n:\ncase_T\n'''\n\
    constraints = '''\n1 <= T <= 10^4\n1 <= |s| <= 1000\ns in [abc]\n'''\n";
const BLOCKS: &str = "[blocks]\ncase = 's'\n";

fn each(answer: &str) -> String {
    format!(
        "seen = ''\nfor _ in range(int(input())):\n    s = input()\n    print({answer})\n    seen = s\n"
    )
}

fn set_up(desk: &Desk, keys: &str, answer: &str) {
    desk.write("problem.toml", format!("{PROBLEM}{keys}{BLOCKS}"));
    desk.write("o.py", each("len(s)")).write("a.py", each(answer));
}

fn a_rare_test_is_found_in_a_pack_and_stands_alone(desk: &Desk) {
    // One string in thousands, and nothing in the source spells it.
    set_up(desk, "", "len(s) + (s.encode().hex() == '626163616362')");
    let ran = desk.run("check . a.py --oracle o.py --cases 1500 --seed 1 --json");
    assert_eq!(ran.exits(1).refutation()["input"], "1\nbacacb\n");
}

fn a_pass_counts_the_tests(desk: &Desk) {
    set_up(desk, "", "len(s)");
    let line = "check . a.py --oracle o.py --cases 400 --max-size 3000 --seed 1";
    let object = desk.run(&format!("{line} --json")).passed().json();
    assert!(object["tests"].as_u64().unwrap() > 5 * object["cases"].as_u64().unwrap(), "{object}");
}

fn rows_with_one_answer_are_no_tests(desk: &Desk) {
    set_up(desk, "", "0");
    desk.write("o.py", "print(max(len(input()) for _ in range(int(input()))))");
    let object = desk.search("check . o.py --oracle o.py --max-size 60").passed().json();
    assert_eq!(object["tests"], object["cases"]);
}

fn state_that_is_not_cleared_keeps_its_neighbour(desk: &Desk) {
    set_up(desk, "", "len(s) + seen.count('c')");
    let ran = desk.search("check . a.py --oracle o.py --max-size 60");
    assert_eq!(ran.exits(1).says("passes alone").refutation()["input"], "2\nc\na\n");
}

fn a_sample_is_cut_down_where_nothing_else_may_change_it(desk: &Desk) {
    desk.write("samples/1.in", "3\nab\nabcab\nb\n").write("samples/1.out", "2\n5\n1\n");
    for (keys, oracle) in [("unread = ['Each s is lucky.']\n", "--oracle o.py"), ("", "")] {
        set_up(desk, keys, "min(len(s), 4)");
        _ = std::fs::remove_dir_all(desk.path(".banrye"));
        let found = desk.search(&format!("check . a.py {oracle}")).exits(1).refutation();
        assert!(found["input"] == "1\nabcab\n" && found["expected"] == "5", "{found}");
    }
}
