//! What is still checked with no oracle, or beyond its reach.

use super::largest::RIGHT;
use crate::harness::{Desk, Trial};

pub fn trials() -> Vec<Trial> {
    trials![
        "py":
            gen_and_validate_need_no_oracle,
            samples_and_crashes_are_judged_without_an_oracle;
        "py slow": a_saved_answer_is_used_where_the_oracle_does_not_reach;
        "c":
            wrapping_that_the_language_defines_is_no_failure,
            undefined_behaviour_beside_a_right_answer_is_a_note;
        "rs": rust_gets_overflow_checks;
        "c slow": an_overflow_is_reported_with_its_line_on_the_smallest_input;
        "cpp slow":
            the_address_past_a_vector_is_harmless_and_hides_nothing,
            a_stray_read_on_the_smallest_input_is_found;
    ]
}

/// Print the sum of the numbers, which may pass 2^31.
fn sums(desk: &Desk) -> &Desk {
    let notation = "input = '''\nN\nA_1 ... A_N\n'''\n\
                    constraints = '''\n1 <= N <= 40\n1 <= A_i <= 10^9\n'''\n";
    desk.write("p/problem.toml", notation)
}

fn c_sum(kind: &str, more: &str) -> String {
    format!(
        "#include <stdio.h>\nint main(void) {{\n    int n, a;\n    {kind} sum = 0;\n    \
         scanf(\"%d\", &n);\n    while (n-- && scanf(\"%d\", &a))\n        sum += a;\n    \
         {more}\n    printf(\"%lld\\n\", (long long)sum);\n}}\n"
    )
}

fn gen_and_validate_need_no_oracle(desk: &Desk) {
    sums(desk).run("gen p --size 6 --count 2 --out made").exits(0);
    let mut made = std::fs::read_dir(desk.path("made")).unwrap().map(|it| it.unwrap().path());
    assert!(made.all(|path| path.extension().unwrap() == "in"));
    let input = desk.run("gen p --size 6").exits(0).stdout.clone();
    desk.feed("validate p", input).exits(0);
}

fn samples_and_crashes_are_judged_without_an_oracle(desk: &Desk) {
    sums(desk).write("p/samples/1.in", "2\n3 4\n").write("p/samples/1.out", "7\n");
    let sum = "input()\na = list(map(int, input().split()))\n";
    desk.write("right.py", format!("{sum}print(sum(a))\n"));
    desk.write("first.py", format!("{sum}print(a[0])\n"));
    desk.write("crash.py", format!("{sum}print(sum(a) + 0 * a[1])\n"));
    let report = desk.search("check p right.py").passed().says("There is no oracle").json();
    assert!(report["largest_checked_size"] == 3 && report["largest_size"] == 41, "{report}");
    assert_eq!(desk.search("check p first.py").refutation()["input"], "2\n3 4\n");
    desk.search("check p crash.py").failed("runtime-error", 2);
    desk.run("check p crash.py").says("Expected  (there is no oracle)");
}

fn a_saved_answer_is_used_where_the_oracle_does_not_reach(desk: &Desk) {
    let above = |more: &str| RIGHT.replacen("input()", &format!("if input() == '13': {more}"), 1);
    desk.described("time-limit = '100ms'").write("wrong.py", above("exit(print(0))"));
    desk.search("check p wrong.py").failed("wrong-answer", 14);
    desk.write("slow.py", above("exec('while True: pass')"));
    desk.search("check p wrong.py --cases 20 --oracle slow.py").failed("wrong-answer", 14);
    // Whoever changed the oracle that gave it may have mended it.
    desk.write("p/correct.py", desk.read("slow.py")).search("check p wrong.py --cases 20").passed();
}

fn an_overflow_is_reported_with_its_line_on_the_smallest_input(desk: &Desk) {
    let ran = sums(desk).write("my.c", c_sum("int", "")).search("check p my.c");
    ran.failed("runtime-error", 4).says_all(&["signed integer overflow", "my.c:7"]);
    let repeat = &ran.json()["counterexample"]["repeat"];
    desk.run(repeat.as_str().unwrap().strip_prefix("banrye ").unwrap()).exits(1);
}

fn wrapping_that_the_language_defines_is_no_failure(desk: &Desk) {
    sums(desk).write("my.c", c_sum("unsigned", "")).search("check p my.c").passed();
}

fn undefined_behaviour_beside_a_right_answer_is_a_note(desk: &Desk) {
    sums(desk).write("p/samples/1.in", "2\n3 4\n").write("p/samples/1.out", "7\n");
    desk.write("my.c", c_sum("long long", "volatile int unused = 2147483647; unused += a;"));
    desk.search("check p my.c").passed().says_all(&["my.c:8", "not held against the program"]);
}

/// Reads the numbers into `a`, and goes on with `rest` on line 8.
fn with_a_vector(rest: &str) -> String {
    format!(
        "#include <algorithm>\n#include <cstdio>\n#include <vector>\nint main() {{\n    \
         int n, x;\n    scanf(\"%d\", &n);\n    \
         std::vector<int> a; while (scanf(\"%d\", &x) == 1) a.push_back(x);\n    {rest}\n}}\n"
    )
}

fn the_address_past_a_vector_is_harmless_and_hides_nothing(desk: &Desk) {
    let sorted_sum = |kind: &str| {
        let sum = format!("{kind} sum = 0; for (int x : a) sum += x;");
        with_a_vector(&format!("std::sort(&a[0], &a[n]);\n{sum} printf(\"%lld\", sum + 0LL);"))
    };
    sums(desk).write("right.cpp", sorted_sum("long long")).search("check p right.cpp").passed();
    let ran = desk.write("my.cpp", sorted_sum("int")).search("check p my.cpp");
    ran.failed("runtime-error", 4).says_all(&["signed integer overflow", "my.cpp:9"]);
}

fn a_stray_read_on_the_smallest_input_is_found(desk: &Desk) {
    sums(desk).write("my.cpp", with_a_vector("printf(\"%d\", a[0] ^ a[1]);"));
    desk.search("check p my.cpp").failed("runtime-error", 2).says("my.cpp:8");
}

fn rust_gets_overflow_checks(desk: &Desk) {
    let program = "fn main() {\n    let text = std::io::read_to_string(std::io::stdin()).unwrap();\n    \
                   let mut sum = 0i32;\n    for a in text.split_whitespace().skip(1) {\n        \
                   sum += a.parse::<i32>().unwrap();\n    }\n    println!(\"{sum}\");\n}\n";
    let ran = sums(desk).write("my.rs", program).search("check p my.rs");
    ran.failed("runtime-error", 4).says_all(&["overflow", "my.rs:5"]);
}
