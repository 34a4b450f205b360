//! Balloon-ring programs, correct and sabotaged.

use std::fs;

use crate::harness::{Desk, Ran, in_project, quoted};

/// Options for a check that only needs to show that a program runs.
pub const BRIEFLY: &str = "--cases 40 --max-size 8";

/// The text of a correct program.
pub fn plain(extension: &str) -> String {
    let name = match extension {
        "c" => "void_main.c".to_owned(),
        "java" => "Plain.java".to_owned(),
        _ => format!("plain.{extension}"),
    };
    fs::read_to_string(in_project("tests/programs/right/balloon-ring").join(name)).unwrap()
}

/// A correct program, but for running `statement` first whenever N is 3 or more.
pub fn sabotaged(extension: &str, statement: &str) -> String {
    let braces = format!("if (n >= 3) {{ {statement} }}\n");
    let (anchor, insert) = match extension {
        "py" => ("order = []", format!("if n >= 3:\n {statement}\n")),
        "cpp" => ("for (;;)", braces),
        "java" => ("StringBuilder order", braces),
        "js" => ("const order", braces),
        _ => ("let mut at", format!("if ring.len() >= 3 {{ {statement} }}\n")),
    };
    plain(extension).replace(anchor, &(insert + anchor))
}

impl Desk {
    /// Writes a program and checks it briefly, with no case saved by an earlier check.
    pub fn check_ring(&self, name: &str, text: impl AsRef<[u8]>, options: &str) -> Ran {
        let _ = fs::remove_dir_all(self.path(".banrye"));
        self.write(name, text).search(&format!("check 2346 {} {BRIEFLY} {options}", quoted(name)))
    }

    pub fn check_sabotaged(&self, extension: &str, statement: &str, options: &str) -> Ran {
        self.check_ring(&format!("a.{extension}"), sabotaged(extension, statement), options)
    }
}
