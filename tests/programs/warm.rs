//! Programs that a warm host gets wrong, and helpers that it must serve faithfully.

use super::ring::{plain, sabotaged};
use crate::harness::{Desk, Trial};

/// Python that counts cases in a place which neither the choice of host nor the host looks at.
const HIDDEN_COUNT: &str = "import collections\n\
    kind = collections.Counter\nkind.cases = cases = getattr(kind, 'cases', 0) + 1\n";
/// Python that is true in either kind of host.
const IS_WARM: &str = "'_banrye_host' in getattr(sys, 'modules')";

pub fn trials() -> Vec<Trial> {
    let mut trials = trials![
        "py":
            leaked_state_steps_down_and_accuses_nobody,
            a_bug_that_leaked_state_hides_is_found,
            fresh_uses_no_host,
            the_recursion_limit_is_the_same_warm_and_fresh;
        "py slow": a_host_that_dies_or_hangs_is_given_up, a_failure_that_comes_and_goes_is_flaky;
    ];
    trials.extend(trials_for_each!["py c java js rs": helpers_get_arguments_and_give_exit_codes]);
    trials
}

fn leaked_state_steps_down_and_accuses_nobody(desk: &Desk) {
    let text = format!("{HIDDEN_COUNT}assert cases == 1\n{}", plain("py"));
    desk.check_ring("a.py", text, "").passed().says("each case now gets a forked process");
}

fn a_bug_that_leaked_state_hides_is_found(desk: &Desk) {
    let text = format!("{HIDDEN_COUNT}{}assert cases > 1 or n != 2", plain("py"));
    let ran = desk.write("a.py", text).search("check balloon-ring a.py --jobs 1");
    ran.failed("runtime-error", 2);
}

fn a_host_that_dies_or_hangs_is_given_up(desk: &Desk) {
    let dies = format!("import os, sys\n if {IS_WARM}: os.closerange(3, 99)");
    desk.check_sabotaged("py", &dies, "").passed().says("could not run in a warm host");
    let hangs = format!("import sys\n while {IS_WARM}: pass");
    desk.check_sabotaged("py", &hangs, "")
        .passed()
        .says("hung in a warm host")
        .says("a fresh process");
}

fn fresh_uses_no_host(desk: &Desk) {
    let statement = format!("import sys; assert not {IS_WARM}");
    desk.check_sabotaged("py", &statement, "--fresh").passed().never_says("warm host");
}

fn the_recursion_limit_is_the_same_warm_and_fresh(desk: &Desk) {
    let depth = "def depth():\n try: return depth() + 1\n except RecursionError: return 0\n";
    for tier in ["", "import struct\n"] {
        desk.write("a.py", format!("{tier}{depth}print(depth())"));
        let mut command = desk.search_command("check balloon-ring a.py");
        let ran = desk.finish(command.env("BANRYE_AUDIT", "all"), "");
        ran.failed("wrong-answer", 1).never_says("had 0 warm runs").never_says("warm host");
    }
}

fn a_failure_that_comes_and_goes_is_flaky(desk: &Desk) {
    let runs = desk.path("runs");
    let statement = format!("runs = open({runs:?}, 'a'); runs.write('.'); assert runs.tell() % 3");
    desk.write("a.py", sabotaged("py", &statement));
    let ran = desk.search("check balloon-ring a.py --jobs 1");
    assert_eq!(ran.json()["verdict"], "flaky", "{ran}");
}

/// Each helper prints its seed modulo 100 as a generator, and as a checker rejects an output
/// that differs from the answer.
fn helpers_get_arguments_and_give_exit_codes(desk: &Desk, extension: &str) {
    let text = match extension {
        "py" => {
            "import sys\na = sys.argv\nif len(a) == 2: print(int(a[1]) % 100)\n\
            elif open(a[2]).read() != open(a[3]).read(): print('unequal', file=sys.stderr); exit(2)"
        }
        "c" => {
            "#include <stdio.h>\n#include <stdlib.h>\nint main(int n, char **a) {\n\
            if (n == 2) return !printf(\"%llu\\n\", strtoull(a[1], 0, 10) % 100);\n\
            int x, y; fscanf(fopen(a[2], \"r\"), \"%d\", &x); fscanf(fopen(a[3], \"r\"), \"%d\", &y);\n\
            if (x != y) fputs(\"unequal\", stderr), exit(2); }"
        }
        "java" => {
            "import java.nio.file.*;\nclass H { public static void main(String[] a) throws Exception {\n\
            if (a.length == 1) System.out.println(Long.parseLong(a[0]) % 100);\n\
            else if (!Files.readAllLines(Paths.get(a[1])).equals(Files.readAllLines(Paths.get(a[2])))) {\n\
            System.err.println(\"unequal\"); System.exit(2); } } }"
        }
        "js" => {
            "const a = process.argv, read = (i) => require('fs').readFileSync(a[i], 'utf8');\n\
            if (a.length == 3) console.log(Number(BigInt(a[2]) % 100n));\n\
            else if (read(3) != read(4)) { console.error('unequal'); process.exitCode = 2; }"
        }
        _ => {
            "fn main() { let a: Vec<_> = std::env::args().collect();\n\
            if a.len() == 2 { return println!(\"{}\", a[1].parse::<u64>().unwrap() % 100); }\n\
            if std::fs::read(&a[2]).unwrap() != std::fs::read(&a[3]).unwrap() {\n\
            eprintln!(\"unequal\"); std::process::exit(2) } }"
        }
    };
    desk.write("oracle.py", "print(input())").write("a.py", "print(min(int(input()), 20))");
    let name = format!("h.{extension}");
    desk.write(&name, text);
    let roles = format!("--generator {name} --checker {name} --oracle oracle.py a.py");
    let ran = desk.search(&format!("check {roles} --cases 100"));
    ran.failed("wrong-answer", 1).says("unequal").never_says("warm host");
}
