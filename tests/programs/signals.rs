//! Ctrl-C and SIGTERM end every stage, and leave nothing behind. Each stage here would last for
//! ever, and shows when it has begun, so no test waits for a time.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Command, Stdio};
use std::{env, iter};

use crate::harness::{Desk, Ran, Trial, entries, trial};

/// Starts banrye, and returns once it is in the stage.
type Stage = fn(&Desk) -> Child;

pub fn trials() -> Vec<Trial> {
    let stages: [(&str, Stage); 7] = [
        ("reading_a_description", reading_a_description),
        ("reading_standard_input", reading_standard_input),
        ("reading_beside_an_idle_validator", reading_beside_an_idle_validator),
        ("building", building),
        ("generating", |desk| in_a_helper(desk, "generator.py", "gen .")),
        ("validating", |desk| in_a_helper(desk, "validator.py", "validate . a.in")),
        ("solving", |desk| in_a_helper(desk, "correct.py", "solve . a.in")),
    ];
    let mut trials = trials![
        "": a_full_pipe_is_no_obstacle, a_hangup_is_ignored_under_nohup;
        "py": a_failure_is_still_reported;
    ];
    for (name, stage) in stages {
        trials.extend(["INT", "TERM"].map(|signal| {
            trial(name!("{name}/{signal}"), "py", move |desk| {
                let ran = end(desk, stage(desk), signal);
                assert_eq!(ran.exits(130).stderr, "error: interrupted\n");
            })
        }));
    }
    trials
}

/// Python that adds its own id and its parent's to the file `pids`.
fn recording(desk: &Desk) -> String {
    format!(
        "import os; print(os.getpid(), os.getppid(), file=open({:?}, 'a'), flush=True)",
        desk.path("pids")
    )
}

/// Python that also opens the pipe `begun`, and then waits for a signal.
fn hanging(desk: &Desk) -> String {
    make_pipe(desk, "begun");
    format!(
        "{}; open({:?}, 'w').close(); import signal; signal.pause()",
        recording(desk),
        desk.path("begun")
    )
}

fn make_pipe(desk: &Desk, name: &str) {
    assert!(Command::new("mkfifo").arg(desk.path(name)).status().unwrap().success());
}

fn once_begun(desk: &Desk, command: &mut Command) -> Child {
    let banrye = command.spawn().unwrap();
    desk.read("begun");
    banrye
}

/// Returns once banrye has opened the named pipe `name`, which then stays open and empty.
fn once_reading(desk: &Desk, name: &str, line: &str) -> Child {
    make_pipe(desk, name);
    let mut banrye = desk.command(line).spawn().unwrap();
    let pipe = File::options().write(true).open(desk.path(name)).unwrap();
    banrye.stdin = Some(std::os::fd::OwnedFd::from(pipe).into());
    banrye
}

/// Whether the process exists.
fn send(signal: &str, pid: impl ToString) -> bool {
    let mut kill = Command::new("sh");
    kill.args(["-c", &format!("kill -{signal} {}", pid.to_string())]).stderr(Stdio::null());
    kill.status().unwrap().success()
}

fn end(desk: &Desk, mut banrye: Child, signal: &str) -> Ran {
    let _still_open = banrye.stdin.take();
    assert!(send(signal, banrye.id()));
    let ran = Ran::wait_for(banrye);
    let pids = fs::read_to_string(desk.path("pids")).unwrap_or_default();
    assert!(!pids.split_whitespace().any(|pid| send("0", pid)), "a process was left: {ran}");
    assert!(desk.scratch_is_empty(), "a scratch folder was left: {ran}");
    let drafts = desk.path("cache/builds");
    assert!(!drafts.exists() || entries(&drafts).is_empty(), "half a build was left: {ran}");
    ran
}

fn write_problem(desk: &Desk) {
    desk.write("generator.py", "print(1)").write("correct.py", "print(1)");
    desk.write("validator.py", recording(desk)).write("a.in", "1\n");
}

fn reading_a_description(desk: &Desk) -> Child {
    once_reading(desk, "problem.toml", "gen .")
}

fn reading_standard_input(desk: &Desk) -> Child {
    let mut banrye = desk.command("solve 2346").spawn().unwrap();
    // More than a pipe holds, so it must have begun to read.
    banrye.stdin.as_mut().unwrap().write_all(&vec![b' '; 2 << 20]).unwrap();
    banrye
}

fn reading_beside_an_idle_validator(desk: &Desk) -> Child {
    write_problem(desk);
    let banrye = once_reading(desk, "second", "validate . a.in second");
    assert!(!desk.scratch_is_empty() && desk.path("pids").exists());
    banrye
}

fn building(desk: &Desk) -> Child {
    desk.write("bin/go", format!("#!/usr/bin/env python3\n{}", hanging(desk))).write("a.go", "a");
    fs::set_permissions(desk.path("bin/go"), fs::Permissions::from_mode(0o755)).unwrap();
    let inherited = env::var_os("PATH").unwrap();
    let path = env::join_paths(iter::once(desk.path("bin")).chain(env::split_paths(&inherited)));
    let mut command = desk.command("check 2346 a.go");
    once_begun(desk, command.env("PATH", path.unwrap()).env("BANRYE_CACHE", desk.path("cache")))
}

fn in_a_helper(desk: &Desk, helper: &str, line: &str) -> Child {
    write_problem(desk);
    desk.write(helper, hanging(desk));
    once_begun(desk, &mut desk.command(line))
}

fn a_full_pipe_is_no_obstacle(desk: &Desk) {
    let mut banrye = desk.command("gen unfair-puzzle --size 300000 --json").spawn().unwrap();
    banrye.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    assert!(send("TERM", banrye.id()));
    assert_eq!(banrye.wait().unwrap().code(), Some(130));
}

fn a_hangup_is_ignored_under_nohup(_: &Desk) {
    let script = "trap '' HUP; exec \"$0\" solve 2346";
    let mut command = Command::new("sh");
    command.args(["-c", script, env!("CARGO_BIN_EXE_banrye")]);
    let mut banrye = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    banrye.stdin.as_mut().unwrap().write_all(&vec![b' '; 2 << 20]).unwrap();
    assert!(send("HUP", banrye.id()));
    banrye.stdin.take().unwrap().write_all(b"1 1").unwrap();
    Ran::wait_for(banrye).exits(0).prints("1");
}

/// The program is wrong on the case that it is given, and hangs on those that shrinking tries.
fn a_failure_is_still_reported(desk: &Desk) {
    desk.write("a.py", format!("if input() != '5': {}", hanging(desk)));
    desk.write("a.in", "5\n3 2 1 -3 -1\n");
    let line = "replay a.in --problem 2346 --program a.py --fresh --time-limit 100s --json";
    let banrye = once_begun(desk, &mut desk.command(line));
    assert_eq!(end(desk, banrye, "TERM").refutation()["size"], 5);
}
