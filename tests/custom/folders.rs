//! Problem folders, and helpers with no folder.

use std::fs;

use crate::harness::{Desk, Trial};

const FOLDER: &str = "archive/testcase/boj/1000001";

pub fn trials() -> Vec<Trial> {
    trials![
        "py cpp": testlib_is_asked_for_and_then_included, a_helper_that_does_not_compile_is_named;
        "py":
            validate_builds_nothing_but_the_validator,
            gen_and_solve_work,
            faults_in_the_layout_name_the_file,
            files_are_read_as_people_save_them,
            an_output_only_problem_runs_once,
            fixed_cases_alone_are_enough,
            the_shortest_budget_still_checks_something,
            without_a_validator_the_shortest_failure_is_reported,
            unvalidated_shrinking_is_marked,
            rounding_and_spacing_are_remarked_on;
        "py slow":
            programs_that_cannot_be_run_are_left_out_if_others_can,
            several_generators_take_turns,
            unrelated_problems_share_no_saved_cases,
            untidy_line_ends_stop_an_audit_but_no_check,
            even_an_empty_input_must_pass_the_validator;
        "py cpp slow":
            a_judge_number_finds_its_folder_in_the_archive,
            the_checker_accepts_another_right_answer;
    ]
}

fn archive(desk: &Desk) -> &Desk {
    desk.copy("tests/custom/fixtures/archive", "archive")
}

fn a_judge_number_finds_its_folder_in_the_archive(desk: &Desk) {
    let ran = archive(desk).search(&format!("check 1000001 {FOLDER}/rejected_first_peak.py"));
    let found = ran.says_all(&["가장 큰 수의 자리", "a larger number exists"]).refutation();
    assert_eq!(found["input"], "3\n2 1 3\n");
    assert_eq!(found["proven_smallest"], false);
    assert!(found["saved"].as_str().unwrap().starts_with(".banrye/1000001/"), "{found}");
    desk.run(&format!("replay .banrye/1000001 --program {FOLDER}/rejected_first_peak.py")).exits(1);
    desk.run("gen 1000002").exits(2).says("BANRYE_ARCHIVE");
}

fn the_checker_accepts_another_right_answer(desk: &Desk) {
    let ran = archive(desk).search(&format!("check {FOLDER} {FOLDER}/correct_last.py"));
    assert_eq!(ran.exits(0).json()["largest_size"], 1001);
}

fn testlib_is_asked_for_and_then_included(desk: &Desk) {
    fs::rename(archive(desk).path("archive/third_party/testlib"), desk.path("elsewhere")).unwrap();
    let validate = format!("validate {FOLDER} {FOLDER}/one.in.txt");
    desk.run(&validate).exits(2).says_all(&["validator.cpp includes testlib.h", "--include DIR"]);
    desk.run(&format!("{validate} --include elsewhere")).exits(0);
    desk.write(&format!("{FOLDER}/testlib.h"), desk.read("elsewhere/testlib.h"))
        .run(&validate)
        .exits(0);
}

fn a_helper_that_does_not_compile_is_named(desk: &Desk) {
    desk.folder().write("p/generator_2.cpp", "int main() { oops }");
    desk.search("check p right.py").exits(2).says_all(&["the generator p/generator_2.cpp", "oops"]);
}

fn validate_builds_nothing_but_the_validator(desk: &Desk) {
    desk.folder().write("p/correct.cpp", "broken").write("p/generator.cpp", "broken");
    desk.write("good.in", "2\n1 2\n").run("validate p good.in").exits(0);
    desk.write("bad.in", "2\n1 0\n").run("validate p bad.in").exits(1).says("bad value");
    desk.remove("p/validator.py").run("validate p good.in").exits(2).says("no validator");
}

fn gen_and_solve_work(desk: &Desk) {
    let input = desk.folder().run("gen p --seed 5").exits(0).stdout.clone();
    assert_eq!(desk.run("gen p --seed 5").stdout, input);
    let largest = input.split_whitespace().skip(1).map(|it| it.parse::<u32>().unwrap()).max();
    let solved = desk.write("a.in", input).run("solve p a.in");
    assert_eq!(solved.exits(0).stdout.trim().parse().ok(), largest);
    desk.write("a.in", "2\n1\n").run("solve p a.in").exits(2).says("bad count");
}

fn faults_in_the_layout_name_the_file(desk: &Desk) {
    let refuses = |parts: &[&str]| _ = desk.search("check p right.py").exits(2).says_all(parts);
    desk.folder().write("p/metadata.yaml", "title: a\ntimeLimitMs: soon\n");
    refuses(&["p/metadata.yaml: line 2, column 14", "`soon`"]);
    desk.write("p/metadata.yaml", "isSpecialJudge: true\n");
    refuses(&["p/metadata.yaml", "no checker"]);
    desk.remove("p/metadata.yaml").write("p/validator.cpp", "");
    refuses(&["p/validator.cpp", "p/validator.py"]);
    desk.remove("p/validator.cpp").remove("p/generator.py");
    refuses(&["no inputs"]);
    desk.remove("p/correct.py").write("p/correct.py.out", "");
    refuses(&["p has no correct program"]);
}

fn files_are_read_as_people_save_them(desk: &Desk) {
    let utf16 = "\u{FEFF}2\r\n7\u{A0}8 \r\n\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    desk.folder().write("p/1.in", utf16.collect::<Vec<_>>()).write("p/1.out", "\u{FEFF}8\r\n");
    desk.write("p/._1.in", [0, 255]).write("p/2.in", "1\n5");
    desk.write("p/metadata.yaml", "\u{FEFF}timeLimitMs: 1500\r\n")
        .search("check p right.py")
        .exits(0);
}

fn an_output_only_problem_runs_once(desk: &Desk) {
    desk.write("p/metadata.yaml", "outputOnly: true").write("p/correct.py", "print('Hello')");
    let report = desk.write("a.py", "print('Hello ')").search("check p a.py").exits(0).json();
    assert_eq!(report["cases"], 1);
    let found = desk.write("a.py", "print('hello')").search("check p a.py").refutation();
    assert_eq!([&found["input"], &found["expected"]], ["", "Hello"]);
}

fn fixed_cases_alone_are_enough(desk: &Desk) {
    desk.folder().remove("p/generator.py").write("p/testcase_1", "8\n5 3 9 1 4 4 2 70\n");
    assert_eq!(desk.search("check p right.py").exits(0).json()["cases"], 1);
    assert_eq!(desk.search("check p wrong.py").refutation()["input"], "3\n1 1 2\n");
}

fn the_shortest_budget_still_checks_something(desk: &Desk) {
    let report = desk.folder().search("check p right.py --time 1ms").exits(0).json();
    assert!(report["cases"].as_u64() >= Some(1), "{report}");
}

fn even_an_empty_input_must_pass_the_validator(desk: &Desk) {
    desk.folder().write("p/correct.py", "print(1)").write("a.py", "print(2)");
    assert_eq!(desk.search("check p a.py").refutation()["input"], "1\n1\n");
}

const BARE: &str = "check --generator p/generator.py --oracle p/correct.py";

fn without_a_validator_the_shortest_failure_is_reported(desk: &Desk) {
    let ran = desk.folder().search(&format!("{BARE} wrong.py --cases 3000"));
    let found = ran.says("--shrink-unvalidated").refutation();
    assert_eq!(found["size"], 21);
    assert_eq!(found["unvalidated"], false);
}

fn unvalidated_shrinking_is_marked(desk: &Desk) {
    let found = desk.folder().search(&format!("{BARE} wrong.py --shrink-unvalidated")).refutation();
    assert_eq!(found["size"], 4);
    assert_eq!(found["unvalidated"], true);
}

fn several_generators_take_turns(desk: &Desk) {
    desk.folder().write("pairs.py", "import sys\nprint(2)\nprint(1, int(sys.argv[1]) % 999 + 2)");
    desk.write("a.py", "n = int(input())\nprint(max(map(int, input().split())) + (n == 2))");
    desk.search(&format!("{BARE} a.py")).exits(0);
    assert_eq!(desk.search(&format!("{BARE} --generator pairs.py a.py")).refutation()["size"], 3);
}

fn unrelated_problems_share_no_saved_cases(desk: &Desk) {
    desk.folder().remove("p/validator.py").search("check p wrong.py").refutation();
    desk.write("other/p/generator.py", "import sys\nprint('x' + sys.argv[1])");
    desk.write("other/p/correct.py", "print(input())").write("a.py", "print('x' + input()[1:])");
    desk.search("check other/p a.py").exits(0);
}

fn untidy_line_ends_stop_an_audit_but_no_check(desk: &Desk) {
    let untidy = desk.folder().read("p/generator.py").replace("k=n)", "k=n), end=' '");
    desk.write("p/generator.py", untidy);
    desk.search("check p right.py").exits(0).says("line ends that p/generator.py prints");
    desk.search("verify p").exits(1).says("p/generator.py with seed 1 printed an invalid");
}

fn programs_that_cannot_be_run_are_left_out_if_others_can(desk: &Desk) {
    let foreign = ["correct.cs", "generator.cs", "singlegen.cs", "rejected.cs"];
    for name in foreign {
        desk.write(&format!("p/{name}"), "class Program {}");
    }
    desk.folder().search("check p right.py").exits(0).says("p/generator.cs was left out");
    desk.search("verify p --cases 20").exits(0).says_all(&foreign);
    desk.remove("p/generator.py").search("check p right.py").exits(2).says("p/generator.cs");
}

fn rounding_and_spacing_are_remarked_on(desk: &Desk) {
    desk.write("p/metadata.yaml", "outputOnly: true").write("p/correct.py", "print(' * 0.333333')");
    let check = |line: &str| desk.write("a.py", format!("print('{line}')")).search("check p a.py");
    check("* 0.333333").exits(0).says("`* 0.333333` was accepted for ` * 0.333333`");
    check(" * 0.3333333").exits(1).says("last digits of real numbers");
    assert!(!check(" * 0.333333 ").exits(0).stdout.contains("was accepted"));
    assert!(!check(" * 0.34").exits(1).stdout.contains("last digits"));
}
