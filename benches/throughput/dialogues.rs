//! Dialogues a second on the first-fault example, beside `oj test-reactive`.

use std::fs;
use std::path::Path;

use crate::subjects::Bench;
use crate::{median, rivals, timed};

const DIALOGUES: u64 = 2000;

pub fn table(bench: &Bench) {
    let example = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/interactive/first-fault");
    for name in ["problem.toml", "interactor.py", "correct.py"] {
        fs::copy(example.join(name), bench.path(name)).unwrap();
    }
    let flushing = fs::read_to_string(example.join("wrong/no-flush.c")).unwrap();
    fs::write(bench.path("correct.c"), flushing.replace("middle);", "middle); fflush(stdout);"))
        .unwrap();
    assert!(
        bench
            .command("cc")
            .args(["-O2", "-w", "correct.c", "-o", "correct"])
            .status()
            .unwrap()
            .success()
    );
    fs::write(bench.path("secret"), "1000 137\n").unwrap();
    println!(
        "\nDialogues a second with an interactor in Python, on two cores; banrye's start-up is included.\n"
    );
    println!("| Program | oj test-reactive | banrye | Ratio |\n|---|--:|--:|--:|");
    let python = &bench.python;
    for (name, source, command) in [
        ("Python", "correct.py", format!("{python} correct.py")),
        ("C", "correct.c", "./correct".to_owned()),
    ] {
        let ours = median(|| {
            let mut check = bench.command(env!("CARGO_BIN_EXE_banrye"));
            let (report, seconds) = timed(check.args([
                "check",
                ".",
                source,
                "--json",
                "--jobs=2",
                &format!("--cases={DIALOGUES}"),
            ]));
            assert_eq!(report["verdict"], "passed", "{report}");
            report["cases"].as_f64().unwrap() / seconds
        });
        match rivals::oj_reactive(bench, &format!("{python} interactor.py secret output"), &command)
        {
            Some(theirs) => println!("| {name} | {theirs:.1} | {ours:.0} | {:.0} |", ours / theirs),
            None => println!("| {name} | not installed | {ours:.0} | |"),
        }
    }
}
