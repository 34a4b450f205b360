//! A problem under `.banrye/imported` keeps what was done to it by hand, and is whole or absent.

use std::path::PathBuf;
use std::process::Command;

use super::importing::statement;
use crate::harness::{Desk, Ran, Trial, entries};

pub fn trials() -> Vec<Trial> {
    trials!["":
        edits_survive_an_edit_of_the_statement,
        another_problem_in_the_same_file_takes_over_nothing,
        imports_at_once_leave_one_whole_copy,
        a_write_that_fails_leaves_nothing;
    ]
}

pub fn imported(desk: &Desk) -> Vec<PathBuf> {
    entries(&desk.path(".banrye/imported"))
}

pub fn add_rule(desk: &Desk, folder: &std::path::Path, rule: &str) {
    let file = folder.join("problem.toml").to_string_lossy().into_owned();
    desk.write(
        &file,
        desk.read(&file).replacen(
            "constraints = '''\n",
            &format!("constraints = '''\n{rule}\n"),
            1,
        ),
    );
}

fn edits_survive_an_edit_of_the_statement(desk: &Desk) {
    let validate = |input: &str, code: i32| _ = desk.feed("validate s.md", input).exits(code);
    desk.write("s.md", statement());
    validate("1\n0\n", 0);
    let first = imported(desk).remove(0);
    add_rule(desk, &first, "N >= 2");
    std::fs::write(first.join("brute.py"), "mine").unwrap();
    desk.write("s.md", statement().replace("There exists $i$ such that $H_i = 0$", "$N$ is even"));
    validate("2\n1 1\n", 0);
    validate("3\n0 1 1\n", 1);
    let second = imported(desk).into_iter().find(|it| *it != first).unwrap();
    assert!(std::fs::read_to_string(second.join("problem.toml")).unwrap().contains("N >= 2"));
    assert_eq!(std::fs::read_to_string(second.join("brute.py")).unwrap(), "mine");
    // Back to the first text, with the edits of both.
    add_rule(desk, &second, "N <= 8");
    desk.write("s.md", statement());
    validate("3\n0 1 1\n", 0);
    validate("1\n0\n", 1);
    validate("9\n0 0 0 0 0 0 0 0 0\n", 1);
    // What is taken back does not return from the other folder.
    let file = first.join("problem.toml").to_string_lossy().into_owned();
    desk.write(&file, desk.read(&file).replace("N <= 8\n", ""));
    desk.write("s.md", statement().replace("There exists $i$ such that $H_i = 0$", "$N$ is even"));
    validate("10\n0 0 0 0 0 0 0 0 0 0\n", 0);
}

fn another_problem_in_the_same_file_takes_over_nothing(desk: &Desk) {
    desk.write("s.md", statement()).feed("validate s.md", "1\n0\n").exits(0);
    add_rule(desk, &imported(desk)[0], "N >= 2");
    let mended = statement().replace("7 3 0 8 0 1", "0 1 2 3 4 5");
    desk.write("s.md", mended).feed("validate s.md", "1\n0\n").exits(1).says("with your edits");
    desk.write(
        "s.md",
        statement().replace("7 3 0 8 0 1", "0 1 1 1 1 1").replace("$H_i = 0$", "$H_i < 1$"),
    )
    .feed("validate s.md", "1\n0\n")
    .exits(0);
}

fn imports_at_once_leave_one_whole_copy(desk: &Desk) {
    desk.write("s.md", statement());
    let children = [(); 6].map(|()| desk.command("gen s.md --size 5").spawn().unwrap());
    children.into_iter().for_each(|child| _ = Ran::wait_for(child).exits(0));
    assert_eq!(std::fs::read_dir(desk.path(".banrye/imported")).unwrap().count(), 1);
    assert!(desk.scratch_is_empty());
}

fn a_write_that_fails_leaves_nothing(desk: &Desk) {
    desk.write("s.md", statement());
    for line in ["gen s.md", "import s.md new/p"] {
        // No file may grow, as on a full disk.
        let (inner, mut limited) = (desk.command(line), Command::new("sh"));
        limited
            .args(["-c", "trap '' XFSZ; ulimit -f 0; exec \"$@\"", "sh"])
            .arg(inner.get_program())
            .args(inner.get_args());
        limited.envs(inner.get_envs().filter_map(|(name, value)| Some((name, value?))));
        let ran = limited.current_dir(desk.path("")).output().unwrap();
        assert!(
            ran.status.code() == Some(2)
                && String::from_utf8_lossy(&ran.stderr).contains("cannot write"),
            "{ran:?}"
        );
    }
    assert_eq!(std::fs::read_dir(desk.path(".banrye/imported")).unwrap().count(), 0);
    assert!(!desk.path("new").exists() && desk.scratch_is_empty());
    desk.run("gen s.md").exits(0);
}
