//! Nothing outlives a run, however the run or banrye itself ends.

use std::process::{Child, Command};
use std::time::{Duration, Instant};
use std::{fs, thread};

use super::ring::sabotaged;
use crate::harness::{Desk, Ran, Trial};

pub fn trials() -> Vec<Trial> {
    trials![
        "py":
            children_end_with_a_run_that_passes,
            ctrl_c_leaves_nothing_and_accuses_nobody,
            killing_banrye_leaves_nothing,
            ctrl_c_while_shrinking_keeps_the_best_case;
        "py slow": children_end_with_a_run_that_times_out;
    ]
}

/// Writes a program that starts a child, in a session of its own where that can be followed,
/// records both their ids, and then runs `rest`.
fn write_parent(desk: &Desk, rest: &str) {
    let session = if cfg!(target_os = "linux") { "True" } else { "False" };
    let statement = format!(
        "import os, subprocess, time; \
         child = subprocess.Popen(['sleep', '100'], start_new_session={session}); \
         print(os.getpid(), child.pid, file=open({:?}, 'a'), flush=True); {rest}",
        desk.path("pids")
    );
    desk.write("a.py", sabotaged("py", &statement));
}

fn recorded(desk: &Desk) -> Vec<String> {
    let text = fs::read_to_string(desk.path("pids")).unwrap_or_default();
    text.split_whitespace().map(str::to_owned).collect()
}

fn all_ended(desk: &Desk) -> bool {
    let pids = recorded(desk);
    assert!(!pids.is_empty(), "the program never ran");
    !pids.iter().any(|pid| signal("0", pid))
}

/// Whether the process exists.
fn signal(name: &str, pid: &str) -> bool {
    let script = format!("kill -{name} {pid} 2>/dev/null");
    Command::new("sh").args(["-c", &script]).status().unwrap().success()
}

fn wait_until(condition: impl Fn() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < Duration::from_secs(30), "waited in vain");
        thread::sleep(Duration::from_millis(10));
    }
}

/// Starts a check, and returns once the program has recorded something.
fn start(desk: &Desk) -> Child {
    let banrye = desk
        .search_command("check balloon-ring a.py --time 100s --jobs=1 --time-limit=100s")
        .spawn();
    wait_until(|| !recorded(desk).is_empty());
    banrye.unwrap()
}

fn interrupt(banrye: Child) -> Ran {
    assert!(signal("INT", &banrye.id().to_string()));
    Ran::wait_for(banrye)
}

fn children_end_with_a_run_that_passes(desk: &Desk) {
    write_parent(desk, "pass");
    desk.search("check balloon-ring a.py --cases 30 --max-size 5").passed();
    assert!(all_ended(desk));
}

fn children_end_with_a_run_that_times_out(desk: &Desk) {
    write_parent(desk, "sum(iter(int, 1))");
    let ran = desk.search("check balloon-ring a.py --time-limit 200ms --max-size 3");
    ran.failed("time-limit", 3);
    assert!(all_ended(desk));
}

fn ctrl_c_leaves_nothing_and_accuses_nobody(desk: &Desk) {
    write_parent(desk, "time.sleep(100)");
    let ran = interrupt(start(desk));
    assert!(ran.code != Some(1) && ran.json()["counterexample"].is_null(), "{ran}");
    assert!(all_ended(desk) && desk.scratch_is_empty());
}

fn killing_banrye_leaves_nothing(desk: &Desk) {
    write_parent(desk, "time.sleep(100)");
    let mut banrye = start(desk);
    banrye.kill().unwrap();
    banrye.wait().unwrap();
    wait_until(|| all_ended(desk) && desk.scratch_is_empty());
}

/// The program is wrong from N = 500. Once it has been wrong, so that shrinking has begun, it
/// records its id and hangs on smaller cases.
fn ctrl_c_while_shrinking_keeps_the_best_case(desk: &Desk) {
    let (failures, pids) = (desk.path("failures"), desk.path("pids"));
    let statement = format!(
        "import os, time\n \
         if n >= 500: print(0, file=open({failures:?}, 'a'), flush=True); exit()\n \
         if os.path.exists({failures:?}):\n  \
         print(os.getpid(), file=open({pids:?}, 'a'), flush=True); time.sleep(100)"
    );
    desk.write("a.py", sabotaged("py", &statement));
    let ran = interrupt(start(desk));
    assert_eq!(ran.json()["verdict"], "wrong-answer", "{ran}");
    assert!(desk.path(ran.json()["counterexample"]["saved"].as_str().unwrap()).exists());
    assert!(all_ended(desk));
}
