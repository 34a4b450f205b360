//! `solve`, `explain`, `validate` and `gen`.

use std::fs;

use crate::Scratch;

#[test]
fn solve_reads_files_as_powershell_and_notepad_save_them() {
    let (here, text) = (Scratch::new(), "\u{FEFF}5\r\n3 2 1 \u{2212}3 -1");
    let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [text.as_bytes(), &little, &big] {
        here.write("case.in", bytes);
        assert_eq!(here.run("solve 2346 case.in").exits(0).stdout, "1 4 5 3 2\n");
        assert_eq!(here.feed("solve balloon-ring", bytes).exits(0).stdout, "1 4 5 3 2\n");
    }
    here.feed("solve 2346", &little[..little.len() - 1])
        .fails_with("line 2, column 11: the UTF-16 text is damaged");
    here.feed("solve 2346", b"1\n \xB0\xA1").fails_with("line 2, column 2: byte 0xB0 is not UTF-8");
}

#[test]
fn solve_refuses_malformed_input_and_names_the_file() {
    let here = Scratch::new();
    here.write("case.in", "3\n1 0 1\n");
    here.run("solve 2346 case.in").fails_with("case.in: line 2, column 3: move 2 is zero");
    here.feed("solve 68646", "1000000000000 1").fails_with("n must be from 1 to 10,000,000");
    here.run("solve 2346 missing.in").fails_with("cannot read missing.in");
    fs::File::create(here.path("huge.in")).unwrap().set_len(1 << 30).unwrap();
    here.run("solve 2346 huge.in").fails_with("512 MB at most");
}

#[test]
fn an_oracle_refuses_beyond_its_reach_and_oracle_picks_one_that_reaches() {
    let (here, row) = (Scratch::new(), format!("{:?}", (0..20).collect::<Vec<_>>()));
    here.feed("solve last-balloon --solver every-game", &row).fails_with("only reaches n = 14");
    assert_eq!(here.feed("solve last-balloon --solver oracle", &row).stdout, "20\n");
}

#[test]
fn every_solver_gives_the_same_answer_at_the_maximum_size() {
    let here = Scratch::new();
    for problem in here.run("list --json").object()["problems"].as_array().unwrap() {
        let (name, size) = (problem["name"].as_str().unwrap(), &problem["max_size"]);
        here.write(
            "big.in",
            here.run(&format!("gen {name} --size {size} --seed 3")).exits(0).stdout,
        );
        assert_eq!(
            here.run(&format!("validate {name} big.in --json")).exits(0).object()["size"],
            *size
        );
        let expected = here.run(&format!("solve {name} big.in --solver oracle")).exits(0).stdout;
        for solver in problem["solvers"].as_array().unwrap() {
            let command = format!("solve {name} big.in --solver {}", solver.as_str().unwrap());
            assert_eq!(here.run(&command).stdout, expected);
        }
    }
}

#[test]
fn validate_demands_the_constraints_where_solve_does_not() {
    let here = Scratch::new();
    here.write("good.in", "2\n1 2\n");
    here.write("long.in", "2\n1 3\n");
    here.run("solve 2346 long.in").exits(0);
    here.run("validate 2346 good.in").exits(0);
    here.run("validate 2346 good.in long.in").exits(1).prints("long.in: line 2, column 3");
    let objects = here.run("validate 2346 missing.in good.in --json").exits(2).objects();
    assert!(objects[0]["error"].is_string() && objects[1]["valid"] == true);
}

#[test]
fn gen_repeats_for_a_seed_and_writes_answered_pairs() {
    let here = Scratch::new();
    let made = |seed| here.run(&format!("gen 15501 --size 9 --seed {seed}")).stdout;
    assert!(made(1) == made(1) && made(1) != made(2) && made(1).starts_with("9\n"));
    let objects =
        here.run("gen snakes-ladders --count 12 --out cases --seed 1 --json").exits(0).objects();
    assert_eq!(fs::read_dir(here.path("cases")).unwrap().count(), 24);
    for file in objects.iter().map(|object| object["file"].as_str().unwrap()) {
        assert_eq!(
            here.run(&format!("solve 16928 {file}")).stdout,
            here.read(&file.replace(".in", ".out"))
        );
    }
    here.run("gen 2346 --size 1001").fails_with("--size must be from 1 to 1,000");
}

#[test]
fn explain_draws_each_problem() {
    let here = Scratch::new();
    here.feed("explain 2346", "3 -1 1 1").prints("pop 2    .   2  [3]").prints("order: 1 3 2");
    here.feed("explain 15501", "4 1 2 3 4 2 1 4 3")
        .prints("^ they differ at place 2")
        .prints("answer: good puzzle");
    here.feed("explain 16928", "2 1 36 91 2 57 63 33")
        .prints("[63↓33]")
        .prints("down the snake to 33")
        .prints("answer: 5");
    here.feed("explain 68646", "[1,3,2]")
        .prints("3  cannot:   1 on its left and 2 on its right")
        .prints("answer: 2");
}

#[test]
fn explain_stays_on_a_screen_or_two_for_a_large_input() {
    let here = Scratch::new();
    for problem in ["2346", "15501", "68646"] {
        let input = here.run(&format!("gen {problem} --size 1000 --seed 1")).stdout;
        assert!(here.feed(&format!("explain {problem}"), input).exits(0).stdout.len() < 3000);
    }
}
