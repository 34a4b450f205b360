//! What the search learns from inside a program, and the hunt for slow inputs.

use serde_json::json;

use crate::harness::{Desk, Ran, Trial, quoted};

pub fn trials() -> Vec<Trial> {
    trials![
        "py": an_unknown_kind_of_feedback_is_refused;
        "py rs": an_equality_is_met_in_rust;
        "py slow":
            an_equality_is_met_in_python,
            a_word_of_the_source_is_spelt,
            unreached_lines_are_listed_in_python,
            cheap_cases_come_before_a_slow_oracle_starves_them;
        "py c slow":
            an_equality_is_met_in_c,
            new_code_runs_in_the_optimised_build_too,
            unreached_lines_are_listed_in_c,
            a_build_that_fails_with_coverage_is_done_without;
        "py cpp slow": a_wrapping_hash_meets_thue_morse_strings;
        "py cpp slow":
            an_unordered_map_is_made_to_collide,
            a_dict_is_made_to_collide,
            dijkstra_without_its_stale_check_is_too_slow,
            an_infinity_just_too_small_is_reached;
    ]
}

/// Print the sum of the numbers.
fn sums(desk: &Desk) -> &Desk {
    let notation = "input = '''\nN\nA_1 ... A_N\n'''\noracle = 'sum.py'\n\
                    constraints = '''\n3 <= N <= 8\n1 <= A_i <= 10^9\n'''\n";
    desk.write("p/problem.toml", notation)
        .write("p/sum.py", "input()\nprint(sum(map(int, input().split())))\n")
}

fn with_feedback(desk: &Desk, line: &str, kinds: &str) -> Ran {
    desk.finish(desk.search_command(line).env("BANRYE_FEEDBACK", kinds), "")
}

/// The program is wrong only where A_1 and A_3 are a number apart that its text does not show.
fn only_comparisons_find_it(desk: &Desk, name: &str, program: &str) {
    let line = format!("check p {name} --cases 4000");
    with_feedback(sums(desk).write(name, program), &line, "").passed();
    let found = with_feedback(desk, &line, "comparisons").failed("wrong-answer", 4).refutation();
    let input = found["input"].as_str().unwrap();
    let numbers: Vec<i64> = input.split_whitespace().map(|it| it.parse().unwrap()).collect();
    assert_eq!(numbers[1] - numbers[3], 7919 * 3 * 3 + 11, "{input}");
}

fn an_equality_is_met_in_python(desk: &Desk) {
    let program = "n = int(input())\na = list(map(int, input().split()))\n\
                   print(0 if a[0] - a[2] == 7919 * n * n + 11 else sum(a))\n";
    only_comparisons_find_it(desk, "my.py", program);
}

fn c_sum(more: &str) -> String {
    format!(
        "#include <stdio.h>\nint main(void) {{\n    long long n, a[8], sum = 0;\n    \
         scanf(\"%lld\", &n);\n    for (int i = 0; i < n; i++) scanf(\"%lld\", a + i), sum += a[i];\n\
         {more}\n    printf(\"%lld\\n\", sum);\n}}\n"
    )
}

fn new_code_runs_in_the_optimised_build_too(desk: &Desk) {
    let program = c_sum(
        "    if (a[0] - a[2] == 7919 * n * n + 11) {\n        volatile int once = 0;\n\
         #ifdef __OPTIMIZE__\n        sum = once;\n#endif\n    }",
    );
    only_comparisons_find_it(desk, "my.c", &program);
}

fn an_equality_is_met_in_c(desk: &Desk) {
    let program = c_sum("    if (a[0] - a[2] == 7919 * n * n + 11) sum = 0;");
    only_comparisons_find_it(desk, "my.c", &program);
}

fn an_equality_is_met_in_rust(desk: &Desk) {
    let program = "fn main() {\n    let text = std::io::read_to_string(std::io::stdin()).unwrap();\n    \
                   let a: Vec<i64> = text.split_whitespace().map(|it| it.parse().unwrap()).collect();\n    \
                   if a[1] - a[3] != 7919 * a[0] * a[0] + 11 {\n        \
                   println!(\"{}\", a[1..].iter().sum::<i64>());\n    }\n}\n";
    only_comparisons_find_it(desk, "my.rs", program);
}

/// The command that checks one of the benchmark's wrong programs.
fn hard_bug(problem: &str, program: &str, cases: u64) -> String {
    let folder = format!("{}/benches/textbook/programs/{problem}", env!("CARGO_MANIFEST_DIR"));
    let program = quoted(format!("{folder}/wrong/{program}"));
    format!("check {} {program} --cases {cases}", quoted(folder))
}

fn a_word_of_the_source_is_spelt(desk: &Desk) {
    let line = hard_bug("occurrences", "comparisons-end-marker.py", 4000) + " --max-size 30";
    let found = desk.search(&line).failed("wrong-answer", 5).refutation();
    assert!(found["input"].as_str().unwrap().starts_with("quit\n"), "{found}");
}

fn unreached_lines_are_listed_in_python(desk: &Desk) {
    let program = "n = int(input())\nif n > 8:\n    print('many')\n    exit()\n\
                   print(sum(map(int, input().split())))\n";
    let ran = sums(desk).write("my.py", program).search("check p my.py --cases 3000");
    assert_eq!(ran.passed().json()["unreached_lines"], json!([3, 4]));
    let ran = desk.run("check p my.py --cases 3000 --seed 1");
    ran.exits(0).says_all(&["answers checked, up to", "no small input reached lines 3–4"]);
}

fn unreached_lines_are_listed_in_c(desk: &Desk) {
    let program = c_sum("    if (a[0] < 0)\n        puts(\"negative\");");
    let ran = sums(desk).write("my.c", program).search("check p my.c --cases 3000");
    assert_eq!(ran.passed().json()["unreached_lines"], json!([7]));
}

fn a_build_that_fails_with_coverage_is_done_without(desk: &Desk) {
    let program = c_sum("") + "void __sanitizer_cov_trace_pc(void) {}\n";
    let ran = sums(desk).write("my.c", program).search("check p my.c --cases 3000");
    assert!(
        ran.passed().says("could not be built with coverage").json()["unreached_lines"].is_null()
    );
}

fn cheap_cases_come_before_a_slow_oracle_starves_them(desk: &Desk) {
    desk.write(
        "p/problem.toml",
        "input = 'N'\nconstraints = '1 <= N <= 10^12'\noracle = 'slow.py'",
    )
    .write("p/slow.py", "print(sum(i % 2 for i in range(int(input()))))\n")
    .write("my.py", "n = int(input())\nprint(n // 2 + (n >= 5))\n");
    for seed in 1..=3 {
        let ran = desk.run(&format!("check p my.py --json --seed {seed}"));
        assert_eq!(ran.refutation()["input"], "5\n");
        std::fs::remove_dir_all(desk.path(".banrye")).unwrap();
    }
}

fn an_unknown_kind_of_feedback_is_refused(desk: &Desk) {
    with_feedback(sums(desk), "check p p/sum.py", "luck").refused("`luck`");
}

fn a_wrapping_hash_meets_thue_morse_strings(desk: &Desk) {
    let line = hard_bug("occurrences", "attacks-wrapping-hash.cpp", 500) + " --max-size 5000";
    assert_eq!(desk.search(&line).says("Thue").json()["verdict"], "wrong-answer");
}

fn is_refuted(desk: &Desk, problem: &str, program: &str, verdict: &str) {
    assert_eq!(desk.search(&hard_bug(problem, program, 4000)).json()["verdict"], verdict);
}

fn an_unordered_map_is_made_to_collide(desk: &Desk) {
    is_refuted(desk, "pairs", "attacks-unordered-map.cpp", "time-limit");
}

fn a_dict_is_made_to_collide(desk: &Desk) {
    is_refuted(desk, "pairs", "attacks-dict.py", "time-limit");
}

fn dijkstra_without_its_stale_check_is_too_slow(desk: &Desk) {
    // On a quick machine the attack takes just under the problem's own limit.
    let line = hard_bug("routes", "attacks-stale-dijkstra.cpp", 4000) + " --time-limit 150ms";
    desk.search(&line).says("does not skip stale entries").counterexample("time-limit");
}

fn an_infinity_just_too_small_is_reached(desk: &Desk) {
    is_refuted(desk, "routes", "extremes-infinity.cpp", "wrong-answer");
}
