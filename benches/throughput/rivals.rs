//! The usual ways to stress-test, each in cases a second. Their own start-up is not counted.

use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use crate::subjects::{Bench, Subject};

const CASES: u32 = 200;
const OJ_TIME: Duration = Duration::from_secs(5);

/// `$1` is the number of cases, `$2` is Python, and the rest is the program.
const LOOP: &str = r#"
left=$1 python=$2
shift 2
while [ $((left -= 1)) -ge 0 ]; do
    "$python" generate.py > case.in
    "$python" brute.py < case.in > expected.out
    "$@" < case.in > actual.out
    diff -w expected.out actual.out || exit 1
done"#;

/// Starts oj with its check for updates, which would go online, turned off.
const OJ: &str = "import onlinejudge_command.update_checking as updates
updates.run = lambda: True
from onlinejudge_command.main import main
main()";

pub fn shell_loop(bench: &Bench, subject: &Subject) -> f64 {
    let mut shell = bench.command("sh");
    shell.args(["-c", LOOP, "loop", &CASES.to_string(), &bench.python]).args(&subject.command);
    rate(&mut shell).unwrap()
}

pub fn stressed(bench: &Bench, subject: &Subject) -> Option<f64> {
    let executable = |name: &str, text: String| {
        fs::write(bench.path(name), text).unwrap();
        fs::set_permissions(bench.path(name), PermissionsExt::from_mode(0o755)).unwrap();
        bench.path(name)
    };
    let script = |name: &str| {
        let text = fs::read_to_string(bench.path(&format!("{name}.py"))).unwrap();
        executable(name, format!("#!{}\n{text}", bench.python))
    };
    let program = match &subject.command[..] {
        [native] => native.into(),
        words => executable("program", format!("#!/bin/sh\nexec {}\n", words.join(" "))),
    };
    let mut stressed = bench.command("stressed");
    stressed.args(["--no-progress", "--trim-output", "-n", &CASES.to_string()]).arg(program);
    rate(stressed.arg("-s").arg(script("generate")).arg("-c").arg(script("brute")))
}

/// oj only stops when it finds a failure, so its attempts are counted in its log.
pub fn online_judge_tools(bench: &Bench, subject: &Subject) -> Option<f64> {
    let python = env::var("OJ_PYTHON").unwrap_or_else(|_| bench.python.clone());
    let log = File::create(bench.path("oj.log")).unwrap();
    let mut command = bench.command(&python);
    command.args(["-u", "-c", OJ, "generate-input", "-j", "2"]);
    command.args(["--hack-actual", &subject.command.join(" ")]);
    command.args(["--hack-expected", &format!("{} brute.py", bench.python)]);
    command.arg(format!("{} generate.py", bench.python));
    let mut oj = command.stdout(log.try_clone().unwrap()).stderr(log).spawn().ok()?;
    let attempts = || fs::read_to_string(bench.path("oj.log")).unwrap().matches("hack...").count();
    while attempts() == 0 && oj.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(10));
    }
    let (before, started) = (attempts(), Instant::now());
    thread::sleep(if before > 0 { OJ_TIME } else { Duration::ZERO });
    let rate = (attempts() - before) as f64 / started.elapsed().as_secs_f64();
    let kept_going = oj.try_wait().unwrap().is_none();
    oj.kill().and_then(|()| oj.wait()).unwrap();
    assert!(before == 0 || kept_going, "oj stopped early");
    kept_going.then_some(rate)
}

/// Dialogues a second of `oj test-reactive` in two loops at once, on one secret that is ready.
pub fn oj_reactive(bench: &Bench, interactor: &str, program: &str) -> Option<f64> {
    let python = env::var("OJ_PYTHON").unwrap_or_else(|_| bench.python.clone());
    let dialogue = || {
        let mut oj = bench.command(&python);
        let output = oj.args(["-c", OJ, "test-reactive", "-c", program, interactor]).output();
        output.is_ok_and(|output| output.status.success())
    };
    dialogue().then_some(())?;
    let started = Instant::now();
    let count = || {
        std::iter::repeat_with(|| assert!(dialogue()))
            .take_while(|()| started.elapsed() < OJ_TIME)
            .count()
            + 1
    };
    let dialogues = thread::scope(|scope| {
        let other = scope.spawn(count);
        count() + other.join().unwrap()
    });
    Some(dialogues as f64 / started.elapsed().as_secs_f64())
}

/// `None` if the command is not installed.
fn rate(command: &mut Command) -> Option<f64> {
    let started = Instant::now();
    let output = command.stdin(Stdio::null()).output().ok()?;
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stdout));
    Some(f64::from(CASES) / started.elapsed().as_secs_f64())
}
