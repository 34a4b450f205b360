//! Interactive problems: verdicts, whose fault a stalled dialogue is, and what is left afterwards.

use std::process::Command;

use serde_json::{Value, json};

use crate::harness::{Desk, Ran, Trial};

pub fn trials() -> Vec<Trial> {
    trials![
        "py":
            correct_programs_pass_with_no_oracle,
            an_interactor_that_rejects_the_oracle_is_broken,
            an_interactor_may_read_to_the_end_and_say_more_than_a_pipe_holds,
            nothing_is_left_running,
            import_writes_an_interactor_that_accuses_nobody;
        "py c": a_missing_flush_is_named;
        "py java js": other_languages_take_their_turns;
        "py slow":
            an_adaptive_interactor_refutes_at_the_smallest_size,
            each_failure_of_the_program_is_told_apart,
            a_program_that_sleeps_is_not_taken_to_wait,
            a_checker_judges_what_the_interactor_wrote_down,
            a_broken_interactor_accuses_nobody,
            a_wrong_answer_comes_with_its_dialogue;
    ]
}

fn boxes(desk: &Desk) -> &Desk {
    desk.copy("examples/interactive/first-fault", "p")
}

/// The example with `from` replaced in its interactor, and with no oracle.
fn with_interactor<'a>(desk: &'a Desk, from: &str, to: &str) -> &'a Desk {
    let interactor = boxes(desk).read("p/interactor.py");
    assert!(interactor.contains(from));
    desk.write("p/interactor.py", interactor.replace(from, to));
    desk.write("p/problem.toml", desk.read("p/problem.toml").replace("oracle =", "# oracle ="))
}

fn check(desk: &Desk, program: &str) -> Ran {
    desk.write("a.py", program).search("check p a.py --cases 20")
}

fn reason(ran: &Ran) -> String {
    ran.json()["counterexample"]["reason"].as_str().unwrap().to_owned()
}

fn a_wrong_answer_comes_with_its_dialogue(desk: &Desk) {
    let found = boxes(desk).search("check p p/wrong/skips-a-box.py --cases 50").refutation();
    let said = |from: &str, text: &str| json!({ "from": from, "text": text });
    let dialogue = [
        said("interactor", "3"),
        said("program", "? 2"),
        said("interactor", "spoiled"),
        said("program", "! 1"),
    ];
    assert_eq!((&found["input"], &found["transcript"]), (&json!("3 2\n"), &json!(dialogue)));
    assert_eq!((&found["expected"], &found["actual"]), (&Value::Null, &json!("? 2\n! 1")));
    let repeat = found["repeat"].as_str().unwrap().strip_prefix("banrye ").unwrap();
    desk.run(repeat).exits(1).says_all(&["interactor  spoiled", "program     ! 1", "is 2, not 1"]);
}

fn an_adaptive_interactor_refutes_at_the_smallest_size(desk: &Desk) {
    desk.copy("examples/interactive/fastest-runner", "p");
    let found = desk.search("check p p/wrong/drops-a-bye.py --max-size 9").refutation();
    assert_eq!(
        (&found["input"], &found["proven_smallest"]),
        (&json!("5\n1 2 3 4 5\n"), &json!(true))
    );
    desk.search("check p p/correct.py --cases 60 --max-size 200").passed();
}

fn correct_programs_pass_with_no_oracle(desk: &Desk) {
    boxes(desk).write("secret.toml", "input = 'N X'\nconstraints = '1 <= X <= N <= 8'");
    let ran = desk.search("check secret.toml p/correct.py --interactor p/interactor.py");
    assert_eq!(ran.passed().never_says("no oracle").json()["unchecked_cases"], 0);
    desk.search("check 2346 p/correct.py --interactor p/interactor.py").refused("built-in");
}

fn a_missing_flush_is_named(desk: &Desk) {
    // With this limit, to wait it out even once would take longer than any test does.
    let ran = boxes(desk).search("check p p/wrong/no-flush.c --cases 20 --time-limit 1000s");
    assert!(reason(ran.failed("time-limit", 2)).contains("has not flushed its output: `? 1`"));
}

fn each_failure_of_the_program_is_told_apart(desk: &Desk) {
    boxes(desk);
    for (program, verdict, why) in [
        ("input()\nprint('! 1', end='', flush=True)\ninput()", "time-limit", "has not ended"),
        ("input()\ninput()", "time-limit", "reads more than it is sent"),
        ("input()\nraise ValueError", "runtime-error", "exited with code 1"),
        ("input()", "wrong-answer", "expected `? i`"),
        // The interactor's word stands, whatever the program does after it.
        ("input()\nprint('what', flush=True)\nraise ValueError", "wrong-answer", "expected `? i`"),
        ("input()\nprint('what', flush=True)\nwhile True: pass", "wrong-answer", "expected `? i`"),
    ] {
        let ran = check(desk, program);
        assert!(reason(ran.failed(verdict, 2)).contains(why), "{program}: {ran}");
    }
    let ran =
        desk.write("a.py", "while True: pass").search("check p a.py --cases 5 --time-limit 300ms");
    assert_eq!(reason(ran.failed("time-limit", 2)), "did not finish in 300 ms");
}

fn a_broken_interactor_accuses_nobody(desk: &Desk) {
    for (from, to, why) in [
        ("count, first =", "count, first, _ =", "ValueError"),
        ("print(count, flush=True)", "sys.exit(3)", "exited with code 3"),
        ("print(count, flush=True)", "print(count, end='', flush=True)", "has no line break"),
        ("print(count, flush=True)", "print(count)", "seems not to flush"),
        ("else \"fine\", flush=True", "else \"fine\"", "seems not to flush"),
        (
            "    if words[0] == \"!\":\n",
            "    if words[0] == \"!\":\n        input()\n",
            "read on after",
        ),
    ] {
        let ran = with_interactor(desk, from, to).search("check p p/correct.py --cases 20");
        ran.refused("the interactor p/interactor.py").says(why);
    }
}

fn an_interactor_that_rejects_the_oracle_is_broken(desk: &Desk) {
    with_interactor(desk, "box >= first", "box > first");
    desk.search("check p p/correct.py --oracle p/correct.py")
        .refused("so one of the two is broken");
}

fn a_program_that_sleeps_is_not_taken_to_wait(desk: &Desk) {
    let program = format!("import time\ntime.sleep(0.4)\n{}", boxes(desk).read("p/correct.py"));
    desk.write("a.py", program).search("check p a.py --cases 2").passed();
}

fn an_interactor_may_read_to_the_end_and_say_more_than_a_pipe_holds(desk: &Desk) {
    let interactor = "import sys\nn = int(open(sys.argv[1]).read()) * 9000\nprint(n, *['ab'] * n, sep='\\n', flush=True)\n\
        assert sys.stdin.read() == 'ba\\n' * n";
    desk.write("i.py", interactor)
        .write("p.toml", "input = 'N'\nconstraints = '10 <= N <= 12'\ninteractor = 'i.py'");
    let program = "n = int(input())\nprint('ba\\n' * n, end='', flush=True)\nassert all(input() == 'ab' for _ in range(n))";
    desk.write("a.py", program).search("check p.toml a.py --cases 3").passed();
}

fn a_checker_judges_what_the_interactor_wrote_down(desk: &Desk) {
    let writes = "        Path(sys.argv[2]).write_text(str(box))\n        sys.exit(0 if True else";
    with_interactor(desk, "        sys.exit(0 if box == first else", writes);
    desk.write("c.py", "import sys\nout, ans = (open(it).read() for it in sys.argv[2:])\nassert out == ans, 'not it'");
    let flags = "--oracle p/correct.py --checker c.py --cases 12";
    let found =
        desk.search(&format!("check p p/wrong/skips-a-box.py {flags}")).says("not it").refutation();
    assert_eq!(found["transcript"][0]["from"], "interactor");
    desk.search(&format!("check p p/correct.py {flags}")).passed();
}

fn nothing_is_left_running(desk: &Desk) {
    let record = format!(
        "import os, subprocess\nchild = subprocess.Popen(['sleep', '100'])\n\
         print(os.getpid(), child.pid, file=open({:?}, 'a'), flush=True)\n",
        desk.path("pids")
    );
    with_interactor(desk, "import sys\n", &format!("import sys\n{record}"));
    let stubborn = format!("{record}print('what', flush=True)\nwhile True: pass");
    desk.write("a.py", stubborn).search("check p a.py --cases 2").failed("wrong-answer", 2);
    let pids = desk.read("pids");
    let is_alive = |pid: &str| {
        Command::new("sh")
            .args(["-c", &format!("kill -0 {pid}")])
            .output()
            .unwrap()
            .status
            .success()
    };
    assert!(pids.split_whitespace().count() >= 4 && !pids.split_whitespace().any(is_alive));
}

fn import_writes_an_interactor_that_accuses_nobody(desk: &Desk) {
    let statement = "## Problem Statement\nThis is an interactive task. Find $X$.\n\n## Constraints\n\
        - $1 \\le X \\le N \\le 1000$\n\n## Input and Output\nRead $N$, and then ask.\n";
    boxes(desk).write("s.md", statement);
    assert_eq!(desk.run("import s.md q --json").exits(2).json()["kind"], "interactive");
    let draft = desk.read("q/problem.toml");
    desk.write(
        "q/problem.toml",
        draft.replace("# input", "input").replace("# constraints", "constraints"),
    );
    desk.search("check q p/correct.py --cases 5").refused("has yet to be filled in");
}

fn other_languages_take_their_turns(desk: &Desk) {
    let java = r#"import java.util.*;
        public class Main { public static void main(String[] args) {
            Scanner in = new Scanner(System.in);
            int low = 1, high = in.nextInt();
            while (low < high) {
                int middle = low + (high - low) / 2;
                System.out.println("? " + middle);
                if (in.next().equals("spoiled")) high = middle; else low = middle + 1;
            }
            System.out.println("! " + low);
        } }"#;
    let node = r#"let low = 1, high, middle;
        const lines = require("readline").createInterface({ input: process.stdin });
        lines.on("line", (line) => {
            if (!high) high = +line; else if (line == "spoiled") high = middle; else low = middle + 1;
            middle = Math.floor((low + high) / 2);
            console.log(low < high ? "? " + middle : "! " + low);
            if (low == high) process.exit(0);
        });"#;
    boxes(desk).write("Main.java", java).write("a.js", node);
    desk.search("check p Main.java --cases 30").passed().never_says("warm host");
    desk.search("check p a.js --cases 10").passed();
}
