//! Programs that take too much, or misbehave on their streams.

use std::process::Command;

use super::ring::{plain, sabotaged};
use crate::harness::{Desk, Trial};

const HURRIED: &str = "--time-limit 300ms";

pub fn trials() -> Vec<Trial> {
    let mut trials = trials![
        "py": bytes_that_are_not_text_are_a_wrong_answer, a_right_answer_with_a_bad_exit_code_fails;
        "c": a_program_need_not_read_its_input;
        "java": a_runtime_after_two_dashes_has_its_heap_capped;
        "py slow":
            sleeping_for_ever_is_out_of_time,
            sleeping_a_while_costs_nothing,
            a_slow_program_is_waited_for;
        "cpp slow":
            a_flood_of_errors_is_only_out_of_time,
            a_signal_is_spelled_out,
            an_untouched_array_takes_no_memory;
    ];
    trials.extend(trials_for_each![
        "py cpp java js slow": a_loop_without_end_is_shrunk;
        "py cpp java js": endless_recursion_is_a_crash;
        "py cpp java js rs": filling_memory_is_not_a_crash;
        "java js": garbage_is_not_held_against_a_small_limit;
        "py cpp": a_flood_of_output_is_stopped;
    ]);
    trials
}

fn a_loop_without_end_is_shrunk(desk: &Desk, extension: &str) {
    let statement = match extension {
        "py" => "while True: pass",
        "cpp" => "for (volatile int i = 0;; i = 1);",
        "java" => "while (n > 0);",
        _ => "for (;;);",
    };
    desk.check_sabotaged(extension, statement, "--time-limit 500ms").failed("time-limit", 3);
}

fn sleeping_for_ever_is_out_of_time(desk: &Desk) {
    desk.check_sabotaged("py", "import time; time.sleep(1e6)", HURRIED).failed("time-limit", 3);
}

fn sleeping_a_while_costs_nothing(desk: &Desk) {
    desk.write("a.py", format!("import time\ntime.sleep(0.4)\n{}", plain("py")));
    desk.search(&format!("check balloon-ring a.py --max-size 1 {HURRIED}")).passed();
}

fn a_slow_program_is_waited_for(desk: &Desk) {
    desk.write("a.py", format!("import time\ntime.sleep(0.3)\n{}", plain("py")));
    let ran = desk.search("check balloon-ring a.py --max-size 3 --cases 12");
    ran.passed().never_says("warm host");
}

fn filling_memory_is_not_a_crash(desk: &Desk, extension: &str) {
    let hogs: &[&str] = match extension {
        "py" => &["a = [0] * 20_000_000", "a = [0] * 10**14"],
        "cpp" => &[
            "std::vector<char> a(99 << 20, n); std::cerr << a[a[9]] << (void *)&a[0];",
            "std::cerr << new long[1L << 50];",
        ],
        "java" => &["for (List<int[]> a = new ArrayList<>(); ; ) a.add(new int[99999]);"],
        "js" => &["for (const a = []; ; ) a.push(Array(9999).fill(n));"],
        _ => &["std::hint::black_box(vec![1u8; 1 << 55]);"],
    };
    for statement in hogs {
        desk.check_sabotaged(extension, statement, "--memory-limit 64MB").failed("memory-limit", 3);
    }
}

fn garbage_is_not_held_against_a_small_limit(desk: &Desk, extension: &str) {
    let churn = match extension {
        "java" => "for (int i = 0; i < 500; i++) ring.set(0, Arrays.copyOf(ring.get(0), 50000));",
        _ => "for (let i = 0; i < 2000; i++) moves.kept = Array(5000).fill(i);",
    };
    desk.check_sabotaged(extension, churn, "--memory-limit 4MB").passed();
}

fn a_runtime_after_two_dashes_has_its_heap_capped(desk: &Desk) {
    let churn = "for (int i = 0; i < 4000; i++) ring.set(0, Arrays.copyOf(ring.get(0), 50000));";
    desk.write("Plain.java", sabotaged("java", churn));
    assert!(Command::new("javac").arg(desk.path("Plain.java")).status().unwrap().success());
    let options = "balloon-ring --cases=4 --max-size=5 --memory-limit=300MB --";
    desk.search(&format!("check {options} java Plain")).passed();
    desk.search(&format!("check {options} sh -c 'java Plain'")).passed();
}

fn an_untouched_array_takes_no_memory(desk: &Desk) {
    let statement = "static volatile char big[900 << 20]; big[n] = 1;";
    desk.check_sabotaged("cpp", statement, "--memory-limit 16MB").passed();
}

fn endless_recursion_is_a_crash(desk: &Desk, extension: &str) {
    let (statement, complaint) = match extension {
        "py" => ("f = lambda: f(); f()", "RecursionError"),
        "cpp" => (
            "struct R { static int f(int n) { volatile char a[999]; a[n] = 1; return f(n) + a[1]; } }; R::f(n);",
            "SIGSEGV",
        ),
        "java" => {
            ("new Object() { int f(int d) { return f(d + 1) + 1; } }.f(0);", "StackOverflowError")
        }
        _ => ("const f = (d) => f(d + 1) + 1; f(0);", "RangeError"),
    };
    desk.check_sabotaged(extension, statement, "").failed("runtime-error", 3).says(complaint);
}

fn a_flood_of_output_is_stopped(desk: &Desk, extension: &str) {
    let (statement, options) = match extension {
        "py" => ("while True: print(n, '1' * 99)", HURRIED),
        _ => ("for (;;) std::cout << std::string(9999, '1');", ""),
    };
    desk.check_sabotaged(extension, statement, options).failed("output-limit", 3);
}

fn a_flood_of_errors_is_only_out_of_time(desk: &Desk) {
    let ran = desk.check_sabotaged("cpp", "for (;;) std::cerr << std::string(9999, 'e');", HURRIED);
    ran.failed("time-limit", 3);
    assert!(ran.stdout.len() + ran.stderr.len() < 20_000);
}

fn bytes_that_are_not_text_are_a_wrong_answer(desk: &Desk) {
    let statement = r"import os; os.write(1, b'\xff\x00\x1b[2J'); os.write(2, b'\xfe')";
    desk.check_sabotaged("py", statement, "").failed("wrong-answer", 3).never_says("\x1b");
}

fn a_program_need_not_read_its_input(desk: &Desk) {
    desk.write("a.c", "#include <stdio.h>\nint main() { puts(\"good puzzle\"); }");
    desk.search("check unfair-puzzle a.c").failed("wrong-answer", 4);
}

fn a_signal_is_spelled_out(desk: &Desk) {
    let ran = desk.check_sabotaged("cpp", "*(volatile int *)8 = 0;", "");
    ran.failed("runtime-error", 3).says("SIGSEGV (segmentation fault)");
}

fn a_right_answer_with_a_bad_exit_code_fails(desk: &Desk) {
    let ran = desk.check_ring("a.py", plain("py") + "exit(n >= 3)", "");
    ran.failed("runtime-error", 3).says("exited with code 1");
}
