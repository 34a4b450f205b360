//! `check --watch`. Each step waits for a report or for a pipe, and never for a time.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Lines};
use std::process::{Child, ChildStdout, Command};

use serde_json::Value;

use super::short::{RIGHT, STATEMENT, WRONG};
use crate::harness::{Desk, Trial};

pub fn trials() -> Vec<Trial> {
    trials!["py": each_save_gets_a_verdict, a_save_cancels_the_check_in_hand]
}

struct Watch<'a> {
    desk: &'a Desk,
    banrye: Child,
    reports: Lines<BufReader<ChildStdout>>,
}

impl<'a> Watch<'a> {
    fn start(desk: &'a Desk, program: &str) -> Self {
        desk.write("a.md", STATEMENT).write("brute.py", RIGHT).write("a.py", program);
        let mut banrye = desk
            .search_command("check a.py --watch --cases 100 --time-limit 100s")
            .spawn()
            .unwrap();
        let reports = BufReader::new(banrye.stdout.take().unwrap()).lines();
        Self { desk, banrye, reports }
    }

    fn next(&mut self) -> Value {
        serde_json::from_str(&self.reports.next().unwrap().unwrap()).unwrap()
    }

    /// By renaming, as many editors do.
    fn save(&mut self, name: &str, text: &str) -> Value {
        fs::rename(self.desk.write("new", text).path("new"), self.desk.path(name)).unwrap();
        self.next()
    }
}

impl Drop for Watch<'_> {
    fn drop(&mut self) {
        Command::new("sh")
            .args(["-c", &format!("kill -INT {}", self.banrye.id())])
            .status()
            .unwrap();
        self.banrye.wait().unwrap();
        assert!(self.desk.scratch_is_empty() || std::thread::panicking());
    }
}

fn each_save_gets_a_verdict(desk: &Desk) {
    let mut watch = Watch::start(desk, WRONG);
    assert_eq!(watch.next()["counterexample"]["input"], "1\n7\n");
    let again = watch.save("a.py", &WRONG.replace("sum(a", "sum(a + 0"));
    assert_eq!((&again["cases"], &again["counterexample"]["expected"]), (&1.into(), &"7".into()));
    assert!(watch.save("a.py", "print(")["error"].as_str().unwrap().contains("a.py:1:"));
    desk.write("adder.py", RIGHT);
    assert_eq!(watch.save("a.py", "import sys, adder")["verdict"], "passed");
    assert_eq!(watch.save("adder.py", WRONG)["verdict"], "wrong-answer");
    // An answer of the old oracle no longer counts.
    assert_eq!(watch.save("brute.py", WRONG)["verdict"], "passed");
}

fn a_save_cancels_the_check_in_hand(desk: &Desk) {
    assert!(Command::new("mkfifo").arg(desk.path("begun")).status().unwrap().success());
    let hangs =
        format!("open({:?}, 'w').close(); import signal; signal.pause()", desk.path("begun"));
    let mut watch = Watch::start(desk, &hangs);
    File::open(desk.path("begun")).unwrap();
    assert_eq!(watch.save("a.py", RIGHT)["verdict"], "passed");
}
