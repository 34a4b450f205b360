//! `solve`, `explain`, `validate` and `gen`.

use std::fs;

use crate::harness::{Desk, Trial};

pub fn trials() -> Vec<Trial> {
    trials!["":
        solve_reads_files_as_powershell_and_notepad_save_them,
        solve_refuses_malformed_input_and_names_the_file,
        an_oracle_refuses_beyond_its_reach_and_oracle_picks_one_that_reaches,
        every_solver_gives_the_same_answer_at_the_maximum_size,
        validate_demands_the_constraints_where_solve_does_not,
        gen_repeats_for_a_seed_and_writes_answered_pairs,
        explain_draws_each_problem,
        explain_stays_on_a_screen_or_two_for_a_large_input;
    ]
}

fn solve_reads_files_as_powershell_and_notepad_save_them(desk: &Desk) {
    let text = "\u{FEFF}5\r\n3 2 1 \u{2212}3 -1";
    let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [text.as_bytes(), &little, &big] {
        desk.write("case.in", bytes);
        assert_eq!(desk.run("solve 2346 case.in").exits(0).stdout, "1 4 5 3 2\n");
        assert_eq!(desk.feed("solve balloon-ring", bytes).exits(0).stdout, "1 4 5 3 2\n");
    }
    desk.feed("solve 2346", &little[..little.len() - 1])
        .fails_with("line 2, column 11: the text here is not UTF-16LE");
    desk.feed("solve 2346", b"1\n \xB0\xA1")
        .fails_with("line 2, column 2: the text here is not UTF-8");
}

fn solve_refuses_malformed_input_and_names_the_file(desk: &Desk) {
    desk.write("case.in", "3\n1 0 1\n");
    desk.run("solve 2346 case.in").fails_with("case.in: line 2, column 3: move 2 is zero");
    desk.feed("solve 68646", "1000000000000 1").fails_with("n must be from 1 to 10,000,000");
    desk.run("solve 2346 missing.in").fails_with("cannot read missing.in");
    fs::File::create(desk.path("huge.in")).unwrap().set_len(1 << 30).unwrap();
    desk.run("solve 2346 huge.in").fails_with("512 MB at most");
}

fn an_oracle_refuses_beyond_its_reach_and_oracle_picks_one_that_reaches(desk: &Desk) {
    let row = format!("{:?}", (0..20).collect::<Vec<_>>());
    desk.feed("solve last-balloon --solver every-game", &row).fails_with("only reaches n = 14");
    assert_eq!(desk.feed("solve last-balloon --solver oracle", &row).stdout, "20\n");
}

fn every_solver_gives_the_same_answer_at_the_maximum_size(desk: &Desk) {
    for problem in desk.run("list --json").json()["problems"].as_array().unwrap() {
        let (name, size) = (problem["name"].as_str().unwrap(), &problem["max_size"]);
        desk.write(
            "big.in",
            &desk.run(&format!("gen {name} --size {size} --seed 3")).exits(0).stdout,
        );
        assert_eq!(
            desk.run(&format!("validate {name} big.in --json")).exits(0).json()["size"],
            *size
        );
        let expected =
            desk.run(&format!("solve {name} big.in --solver oracle")).exits(0).stdout.clone();
        for solver in problem["solvers"].as_array().unwrap() {
            let command = format!("solve {name} big.in --solver {}", solver.as_str().unwrap());
            assert_eq!(desk.run(&command).stdout, expected);
        }
    }
}

fn validate_demands_the_constraints_where_solve_does_not(desk: &Desk) {
    desk.write("good.in", "2\n1 2\n");
    desk.write("long.in", "2\n1 3\n");
    desk.run("solve 2346 long.in").exits(0);
    desk.run("validate 2346 good.in").exits(0);
    desk.run("validate 2346 good.in long.in").exits(1).prints("long.in: line 2, column 3");
    let objects = desk.run("validate 2346 missing.in good.in --json").exits(2).objects();
    assert!(objects[0]["error"].is_string() && objects[1]["valid"] == true);
}

fn gen_repeats_for_a_seed_and_writes_answered_pairs(desk: &Desk) {
    let made = |seed| desk.run(&format!("gen 15501 --size 9 --seed {seed}")).stdout;
    assert!(made(1) == made(1) && made(1) != made(2) && made(1).starts_with("9\n"));
    let objects =
        desk.run("gen snakes-ladders --count 12 --out cases --seed 1 --json").exits(0).objects();
    assert_eq!(fs::read_dir(desk.path("cases")).unwrap().count(), 24);
    for file in objects.iter().map(|object| object["file"].as_str().unwrap()) {
        assert_eq!(
            desk.run(&format!("solve 16928 {file}")).stdout,
            desk.read(&file.replace(".in", ".out"))
        );
    }
    desk.run("gen 2346 --size 1001").fails_with("--size must be from 1 to 1,000");
}

fn explain_draws_each_problem(desk: &Desk) {
    desk.feed("explain 2346", "3 -1 1 1").prints("pop 2    .   2  [3]").prints("order: 1 3 2");
    desk.feed("explain 15501", "4 1 2 3 4 2 1 4 3")
        .prints("^ they differ at place 2")
        .prints("answer: good puzzle");
    desk.feed("explain 16928", "2 1 36 91 2 57 63 33")
        .prints("[63↓33]")
        .prints("down the snake to 33")
        .prints("answer: 5");
    desk.feed("explain 68646", "[1,3,2]")
        .prints("3  cannot:   1 on its left and 2 on its right")
        .prints("answer: 2");
}

fn explain_stays_on_a_screen_or_two_for_a_large_input(desk: &Desk) {
    for problem in ["2346", "15501", "68646"] {
        let input = desk.run(&format!("gen {problem} --size 1000 --seed 1")).stdout;
        assert!(desk.feed(&format!("explain {problem}"), input).exits(0).stdout.len() < 3000);
    }
}
