//! Programs that take too much, or misbehave on their streams.

use std::process::Command;

use libtest_mimic::Trial;

use crate::support::{Desk, Said, list, ring};

const HURRIED: [&str; 2] = ["--time-limit", "300ms"];

pub fn trials() -> Vec<Trial> {
    list![
        a_loop_without_end_is_shrunk: "py cpp java js",
        sleeping_for_ever_is_out_of_time: "py",
        sleeping_a_while_costs_nothing: "py",
        a_slow_program_is_waited_for: "py",
        filling_memory_is_not_a_crash: "py cpp java js rs",
        garbage_is_not_held_against_a_small_limit: "java js",
        a_runtime_after_two_dashes_has_its_heap_capped: "java",
        an_untouched_array_takes_no_memory: "cpp",
        endless_recursion_is_a_crash: "py cpp java js",
        a_flood_of_output_is_stopped: "py cpp",
        a_flood_of_errors_is_only_out_of_time: "cpp",
        bytes_that_are_not_text_are_a_wrong_answer: "py",
        a_program_need_not_read_its_input: "c",
        a_signal_is_spelled_out: "cpp",
        a_right_answer_with_a_bad_exit_code_fails: "py",
    ]
}

/// Checks a correct program that runs `statement` first whenever N is 3 or more.
pub fn from_three(extension: &str, statement: &str, options: &[&str]) -> Said {
    let (name, text) = sabotaged(extension, statement);
    Desk::new().check_ring(&name, text, options)
}

pub fn sabotaged(extension: &str, statement: &str) -> (String, String) {
    let braces = format!("if (n >= 3) {{ {statement} }}\n");
    let (file, anchor, insert) = match extension {
        "py" => ("plain.py", "order = []", format!("if n >= 3:\n {statement}\n")),
        "cpp" => ("plain.cpp", "for (;;)", braces),
        "java" => ("Plain.java", "StringBuilder order", braces),
        "js" => ("plain.js", "const order", braces),
        _ => ("plain.rs", "let mut at", format!("if ring.len() >= 3 {{ {statement} }}\n")),
    };
    (format!("a.{extension}"), ring(file).replace(anchor, &(insert + anchor)))
}

fn a_loop_without_end_is_shrunk() {
    let loops = [
        ("py", "while True: pass"),
        ("cpp", "for (volatile int i = 0;; i = 1);"),
        ("java", "while (n > 0);"),
        ("js", "for (;;);"),
    ];
    for (extension, statement) in loops {
        from_three(extension, statement, &["--time-limit", "500ms"]).failed("time-limit", 3);
    }
}

fn sleeping_for_ever_is_out_of_time() {
    from_three("py", "import time; time.sleep(1e6)", &HURRIED).failed("time-limit", 3);
}

fn sleeping_a_while_costs_nothing() {
    let desk = Desk::new();
    desk.write("a.py", format!("import time\ntime.sleep(0.4)\n{}", ring("plain.py")));
    desk.check(&[&["balloon-ring", "a.py", "--max-size", "1"], &HURRIED]).passed();
}

fn a_slow_program_is_waited_for() {
    let desk = Desk::new();
    desk.write("a.py", format!("import time\ntime.sleep(0.3)\n{}", ring("plain.py")));
    let said = desk.check(&[&["balloon-ring", "a.py", "--max-size", "3", "--cases", "12"]]);
    said.passed().never_says("warm host");
}

fn filling_memory_is_not_a_crash() {
    let hogs = [
        ("py", "a = [0] * 20_000_000"),
        ("py", "a = [0] * 10**14"),
        ("cpp", "std::vector<char> a(99 << 20, n); std::cerr << a[a[9]] << (void *)&a[0];"),
        ("cpp", "std::cerr << new long[1L << 50];"),
        ("java", "for (List<int[]> a = new ArrayList<>(); ; ) a.add(new int[99999]);"),
        ("js", "for (const a = []; ; ) a.push(Array(9999).fill(n));"),
        ("rs", "std::hint::black_box(vec![1u8; 1 << 55]);"),
    ];
    for (extension, statement) in hogs {
        from_three(extension, statement, &["--memory-limit", "64MB"]).failed("memory-limit", 3);
    }
}

fn garbage_is_not_held_against_a_small_limit() {
    let churns = [
        ("java", "for (int i = 0; i < 500; i++) ring.set(0, Arrays.copyOf(ring.get(0), 50000));"),
        ("js", "for (let i = 0; i < 2000; i++) moves.kept = Array(5000).fill(i);"),
    ];
    for (extension, statement) in churns {
        from_three(extension, statement, &["--memory-limit", "4MB"]).passed();
    }
}

fn a_runtime_after_two_dashes_has_its_heap_capped() {
    let churn = "for (int i = 0; i < 4000; i++) ring.set(0, Arrays.copyOf(ring.get(0), 50000));";
    let desk = Desk::new();
    desk.write("Plain.java", sabotaged("java", churn).1);
    assert!(Command::new("javac").arg(desk.path("Plain.java")).status().unwrap().success());
    let options = ["balloon-ring", "--cases=4", "--max-size=5", "--memory-limit=300MB", "--"];
    desk.check(&[&options, &["java", "Plain"]]).passed();
    desk.check(&[&options, &["sh", "-c", "java Plain"]]).passed();
}

fn an_untouched_array_takes_no_memory() {
    let statement = "static volatile char big[900 << 20]; big[n] = 1;";
    from_three("cpp", statement, &["--memory-limit", "16MB"]).passed();
}

fn endless_recursion_is_a_crash() {
    let recursions = [
        ("py", "f = lambda: f(); f()", "RecursionError"),
        (
            "cpp",
            "struct R { static int f(int n) { volatile char a[999]; a[n] = 1; return f(n) + a[1]; } }; R::f(n);",
            "SIGSEGV",
        ),
        (
            "java",
            "new Object() { int f(int d) { return f(d + 1) + 1; } }.f(0);",
            "StackOverflowError",
        ),
        ("js", "const f = (d) => f(d + 1) + 1; f(0);", "RangeError"),
    ];
    for (extension, statement, complaint) in recursions {
        from_three(extension, statement, &[]).failed("runtime-error", 3).says(complaint);
    }
}

fn a_flood_of_output_is_stopped() {
    from_three("cpp", "for (;;) std::cout << std::string(9999, '1');", &[])
        .failed("output-limit", 3);
    from_three("py", "while True: print(n, '1' * 99)", &HURRIED).failed("output-limit", 3);
}

fn a_flood_of_errors_is_only_out_of_time() {
    let said = from_three("cpp", "for (;;) std::cerr << std::string(9999, 'e');", &HURRIED);
    assert!(said.failed("time-limit", 3).text.len() < 20_000);
}

fn bytes_that_are_not_text_are_a_wrong_answer() {
    let statement = r"import os; os.write(1, b'\xff\x00\x1b[2J'); os.write(2, b'\xfe')";
    from_three("py", statement, &[]).failed("wrong-answer", 3).never_says("\x1b");
}

fn a_program_need_not_read_its_input() {
    let desk = Desk::new();
    desk.write("a.c", "#include <stdio.h>\nint main() { puts(\"good puzzle\"); }");
    desk.check(&[&["unfair-puzzle", "a.c"]]).failed("wrong-answer", 4);
}

fn a_signal_is_spelled_out() {
    let said = from_three("cpp", "*(volatile int *)8 = 0;", &[]);
    said.failed("runtime-error", 3).says("SIGSEGV (segmentation fault)");
}

fn a_right_answer_with_a_bad_exit_code_fails() {
    let said = Desk::new().check_ring("a.py", ring("plain.py") + "exit(n >= 3)", &[]);
    said.failed("runtime-error", 3).says("exited with code 1");
}
