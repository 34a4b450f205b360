//! Where an expected answer comes from, and oracles and passes that are not to be trusted.

use crate::harness::{Desk, Trial};

pub fn trials() -> Vec<Trial> {
    trials![
        "py":
            a_report_says_who_gave_the_answer,
            an_oracle_that_fails_a_sample_is_a_rival,
            a_program_that_wraps_is_told_so,
            an_interactor_that_fails_first_is_an_error;
        "py c slow":
            a_sanitizer_that_cannot_run_is_named,
            a_stray_write_fails_beside_a_right_answer;
        "py cpp slow": narrowing_puts_an_input_beyond_the_oracle;
        "py java slow":
            wrapping_puts_an_input_beyond_the_oracle,
            a_jvm_that_cannot_start_is_no_verdict;
        "py slow":
            a_saved_answer_yields_to_another_oracle,
            a_file_that_no_judge_gives_is_the_last_fault,
            an_oracle_that_keeps_state_accuses_nobody;
    ]
}

fn pair(desk: &Desk) -> &Desk {
    desk.write("problem.toml", "input = 'a b'\nconstraints = '1 <= a, b <= 10^9'")
        .write("right.py", printing("a * b % 7"))
}

fn printing(formula: &str) -> String {
    format!("a, b = map(int, input().split())\nprint({formula})")
}

fn a_report_says_who_gave_the_answer(desk: &Desk) {
    let giver = |flags: &str| {
        desk.search(&format!("check . a.py {flags}")).refutation()["expected_from"].clone()
    };
    pair(desk).write("a.py", printing("a * b"));
    assert_eq!(giver("--oracle right.py"), "the oracle right.py");
    assert!(giver("").as_str().unwrap().ends_with(".out, which right.py gave"));
    desk.remove(".banrye").write("1.in", "1 7\n").write("1.out", "0\n");
    assert_eq!(giver(""), "the sample ./1.out");
}

fn an_oracle_that_fails_a_sample_is_a_rival(desk: &Desk) {
    pair(desk)
        .write("1.in", "4 5\n")
        .write("1.out", "6\n")
        .write("one.py", printing("a * b"))
        .write("two.py", printing("a"));
    let ran = desk.run("check . right.py --oracle one.py --cases 300 --seed 1");
    ran.exits(3)
        .says_all(&["one.py    7", "right.py  0", "one.py fails a sample"])
        .never_says("Expected");
    desk.search("check . right.py").passed();
    assert_eq!(
        desk.search("check . two.py --oracle one.py").exits(1).refutation()["input"],
        "4 5\n"
    );
}

fn a_saved_answer_yields_to_another_oracle(desk: &Desk) {
    pair(desk)
        .write("buggy.py", printing("a * b"))
        .search("check . right.py --oracle buggy.py")
        .exits(1);
    desk.search("check . right.py --oracle right.py").passed();
    desk.search("check . right.py").passed();
    let saved = desk.search("check . buggy.py").refutation()["saved"]
        .as_str()
        .unwrap()
        .replace(".in", ".out");
    desk.write(&saved, "edited\n").search("check . right.py --oracle right.py").passed();
    desk.search("check . buggy.py --oracle right.py").exits(1);
    assert_eq!(desk.read(&saved), "edited\n");
}

fn a_program_that_wraps_is_told_so(desk: &Desk) {
    pair(desk)
        .write("o.py", printing("a * b"))
        .write("a.py", printing("(a * b + 2**31) % 2**32 - 2**31"));
    desk.search("check . a.py --oracle o.py")
        .exits(1)
        .says("the program's seems to have wrapped in 32 bits");
}

fn an_oracle_that_keeps_state_accuses_nobody(desk: &Desk) {
    let counting = |reset| {
        format!("s = 0\nfor _ in range(int(input())):\n  {reset}\n  s += int(input())\n  print(s)")
    };
    desk.write(
        "problem.toml",
        "input = '''T\ncase_1\n:\ncase_T'''\nconstraints = '1 <= T, n <= 99'\nblocks.case = 'n'",
    );
    desk.write("clean.py", counting("s = 0")).write("dirty.py", counting("pass"));
    let ran = desk.search("check . clean.py --oracle dirty.py");
    ran.exits(3).says("seems not to clear its state").never_says("the program carries");
    desk.search("check . dirty.py --oracle clean.py").exits(1).says("the program carries");
}

fn an_interactor_that_fails_first_is_an_error(desk: &Desk) {
    pair(desk).write("a.py", "print(input())").write("mute.py", "pass");
    desk.write("i.py", "assert False")
        .search("check . a.py --interactor i.py")
        .refused("before the program had said anything");
    desk.write("i.py", "import sys\nsys.exit(not sys.stdin.read())")
        .search("check . mute.py --interactor i.py")
        .exits(1);
}

fn a_file_that_no_judge_gives_is_the_last_fault(desk: &Desk) {
    let reading =
        |formula| format!("import sys\nsys.stdin = open('input.txt')\n{}", printing(formula));
    pair(desk).write("a.py", reading("a * b % 7")).write("b.py", reading("a * b"));
    desk.search("check . b.py --oracle right.py").failed("wrong-answer", 2);
    desk.search("check . a.py --oracle right.py")
        .failed("runtime-error", 2)
        .says("names no such file");
    desk.write("problem.toml", desk.read("problem.toml") + "\ninput-file = 'input.txt'");
    desk.search("check . a.py --oracle right.py").passed();
}

fn stray(desk: &Desk, access: &str) {
    desk.write("problem.toml", "input = 'n'\nconstraints = '1 <= n <= 9'\noracle = 'o.py'")
        .write("o.py", "print(input())");
    let program = format!(
        "#include <stdio.h>\nvolatile int a[9];\nint main() {{ int n; scanf(\"%d\", &n);\n{access}; printf(\"%d\", n); }}"
    );
    desk.write("a.c", program);
}

fn a_stray_write_fails_beside_a_right_answer(desk: &Desk) {
    stray(desk, "a[n] = 1");
    let found = desk.search("check . a.c").counterexample("runtime-error");
    assert_eq!(found["input"], "9\n");
    assert!(found["reason"].as_str().unwrap().starts_with("a.c:4: a write outside"), "{found}");
    stray(desk, "a[n]");
    desk.search("check . a.c").passed().says("The sanitizers report a.c:4");
}

fn a_sanitizer_that_cannot_run_is_named(desk: &Desk) {
    stray(desk, "a[n] = 1");
    desk.search_under("ulimit -v 4000000", "check . a.c").says("The address sanitizer cannot run");
}

fn narrowing_puts_an_input_beyond_the_oracle(desk: &Desk) {
    for body in [
        "int r = a * b; return r % 7;",
        "int r = 0; r += a * b; return r % 7;",
        "return (int)(a * b) % 7;",
        "long long v[] = {a * b}; return std::accumulate(v, v + 1, 0) % 7;",
    ] {
        let oracle = format!(
            "#include <cstdio>\n#include <numeric>\nlong long a, b; int f() {{ {body} }}\nint main() {{ scanf(\"%lld %lld\", &a, &b); printf(\"%d\", f()); }}"
        );
        pair(desk)
            .write("o.cpp", oracle)
            .search("check . right.py --oracle o.cpp")
            .passed()
            .says("o.cpp:3");
    }
    desk.write("a.py", printing("a * b")).search("check . a.py --oracle o.cpp").exits(1);
}

fn java(desk: &Desk, body: &str) {
    let main = format!(
        "import java.util.*;\npublic class Main {{ public static void main(String[] z) {{ Scanner s = new Scanner(System.in);\nint a = s.nextInt(), b = s.nextInt(); {body}; System.out.println(\"\" + a % 7); }} }}"
    );
    pair(desk).write("Main.java", main);
}

fn wrapping_puts_an_input_beyond_the_oracle(desk: &Desk) {
    for body in [
        "a = a * b",
        "a *= b",
        "a = (int) ((long) a * b)",
        "a = Arrays.stream(new int[] {a, a, a, a % 7 * (b % 7 + 4)}).sum()",
    ] {
        java(desk, body);
        desk.search("check . right.py --oracle Main.java --cases 60")
            .passed()
            .says("Main.java:3: an int overflows");
    }
    desk.write("a.py", printing("a * b"))
        .search("check . a.py --oracle Main.java --cases 60")
        .exits(1);
}

fn a_jvm_that_cannot_start_is_no_verdict(desk: &Desk) {
    java(desk, "a = a % 7 * (b % 7)");
    desk.search("check . Main.java --cases 1").passed();
    desk.search_under("ulimit -v 1500000", "check . Main.java").refused("ulimit -v");
}
