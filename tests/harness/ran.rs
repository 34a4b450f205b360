//! What the binary said, and assertions on it.

use std::fmt;
use std::process::Child;

use serde_json::Value;

pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl fmt::Display for Ran {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "exit {:?}\n{:.3000}{:.3000}", self.code, self.stdout, self.stderr)
    }
}

impl Ran {
    /// Whatever it was given, the binary prints text with no escape codes into a pipe.
    pub fn wait_for(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        let ran = Self { code: output.status.code(), stdout, stderr };
        ran.never_says("\x1b");
        ran
    }

    #[track_caller]
    pub fn exits(&self, code: i32) -> &Self {
        self.shows(self.code == Some(code), format_args!("exit {code}"))
    }

    /// `part` is on standard output.
    #[track_caller]
    pub fn prints(&self, part: &str) -> &Self {
        self.shows(self.stdout.contains(part), format_args!("{part:?} on standard output"))
    }

    /// Exit 2, with `part` on standard error.
    #[track_caller]
    pub fn fails_with(&self, part: &str) -> &Self {
        self.shows(self.stderr.contains(part), format_args!("{part:?} on standard error")).exits(2)
    }

    /// `part` is on one stream or the other.
    #[track_caller]
    pub fn says(&self, part: &str) -> &Self {
        self.shows(self.contains(part), format_args!("{part:?}"))
    }

    #[track_caller]
    pub fn says_all(&self, parts: &[&str]) -> &Self {
        for part in parts {
            self.says(part);
        }
        self
    }

    #[track_caller]
    pub fn never_says(&self, part: &str) -> &Self {
        self.shows(!self.contains(part), format_args!("no {part:?}"))
    }

    /// The JSON object of each line.
    pub fn objects(&self) -> Vec<Value> {
        let parse = |line| serde_json::from_str(line).unwrap_or_else(|_| panic!("no JSON: {self}"));
        self.stdout.lines().map(parse).collect()
    }

    /// The only JSON object.
    #[track_caller]
    pub fn json(&self) -> Value {
        let mut objects = self.objects();
        self.shows(objects.len() == 1, format_args!("one object"));
        objects.remove(0)
    }

    #[track_caller]
    pub fn passed(&self) -> &Self {
        let report = self.exits(0).json();
        self.shows(report["verdict"] == "passed" && report["cases"] != 0, format_args!("a pass"))
    }

    #[track_caller]
    pub fn failed(&self, verdict: &str, size: u64) -> &Self {
        let found = &self.counterexample(verdict)["size"];
        self.shows(*found == size, format_args!("size {size}, not {found}"))
    }

    /// The counterexample of a wrong answer.
    #[track_caller]
    pub fn refutation(&self) -> Value {
        self.counterexample("wrong-answer")
    }

    /// Exit 2, with an error object and `part`.
    #[track_caller]
    pub fn refused(&self, part: &str) -> &Self {
        self.shows(self.exits(2).json()["error"].is_string(), format_args!("an error")).says(part)
    }

    #[track_caller]
    pub fn counterexample(&self, verdict: &str) -> Value {
        let mut report = self.exits(1).json();
        self.shows(report["verdict"] == verdict, format_args!("{verdict}"));
        report["counterexample"].take()
    }

    fn contains(&self, part: &str) -> bool {
        self.stdout.contains(part) || self.stderr.contains(part)
    }

    #[track_caller]
    fn shows(&self, holds: bool, wanted: fmt::Arguments<'_>) -> &Self {
        assert!(holds, "wanted {wanted}, and got {self}");
        self
    }
}
