//! Files as people keep them, the cache, and programs that cannot start.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;
use std::{env, fs};

use super::ring::{BRIEFLY, ring};
use crate::harness::{Desk, Trial, trial};

const PLAIN: [&str; 6] =
    ["plain.py", "plain.cpp", "void_main.c", "Plain.java", "plain.js", "plain.rs"];

pub fn trials() -> Vec<Trial> {
    let mut trials = trials![
        "": a_missing_compiler_is_named;
        "c":
            a_changed_header_or_flag_rebuilds,
            a_cache_that_cannot_be_written_is_done_without,
            sanitizers_give_no_memory_or_leak_verdict;
        "cpp": sanitizers_find_what_luck_hides;
        "py cpp java js": input_files_are_provided_with_a_warning;
        "py java js": a_file_named_at_run_time_is_provided_or_named;
        "py js java cpp": what_cannot_start_gets_no_verdict;
        "py js rs": siblings_are_imported_and_do_not_hide_the_library;
        "py js": a_function_that_only_prints_is_told_so;
        "py":
            a_function_that_cannot_be_called_gets_no_verdict,
            a_shim_is_asked_once,
            a_command_runs_in_the_callers_folder;
        "rs cpp": older_and_newer_standards_are_tried;
    ];
    for file in PLAIN {
        let extension = file.rsplit('.').next().unwrap();
        let mut add = |name, test: fn(&Desk, &str, &str)| {
            trials.push(trial(name!("{name}/{extension}"), extension, move |desk| {
                test(desk, file, extension)
            }));
        };
        add("runs_however_it_was_saved", runs_however_it_was_saved);
        add("a_syntax_error_names_its_line", a_syntax_error_names_its_line);
    }
    trials
}

fn runs_however_it_was_saved(desk: &Desk, file: &str, extension: &str) {
    let text = ring(file).replace('\n', "\r\n").replace("    ", "\u{A0}\u{A0}\u{A0}\u{A0}");
    let comment = if extension == "py" { "# coding: cp949 " } else { "// " };
    let cp949 =
        [comment.as_bytes(), b"\xC7\xB3\xBC\xB1 \x8C\x63\r\n", ring(file).as_bytes()].concat();
    let utf16 = format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let name = format!(
        "[실버 III] 2346.\u{2005}풍선 $HOME 'a' \"b\"/\u{1111}\u{116E}\u{11BC}선 (1).{extension}"
    );
    for bytes in [cp949, format!("\u{FEFF}{text}").into_bytes(), utf16] {
        desk.check_ring(&name, &bytes, "").passed();
        assert_eq!(fs::read(desk.path(&name)).unwrap(), bytes);
        assert_eq!(fs::read_dir(desk.path(&name).parent().unwrap()).unwrap().count(), 1);
    }
}

fn a_syntax_error_names_its_line(desk: &Desk, file: &str, extension: &str) {
    let name = format!("mine.{extension}");
    let ran = desk.check_ring(&name, format!("\n\n)\n{}", ring(file)), "");
    ran.refused(&format!("{name} does not compile"));
    ran.says(&if extension == "py" { "line 3".to_owned() } else { format!("{name}:3") });
}

fn input_files_are_provided_with_a_warning(desk: &Desk) {
    let reopened =
        "freopen(\"ring.inp\", \"r\", stdin); freopen(\"ring.out\", \"w\", stdout); int n,";
    let programs = [
        (
            "a.py",
            format!("import sys\nsys.stdin = open('../data/input.txt')\n{}", ring("plain.py")),
        ),
        ("a.cpp", ring("plain.cpp").replace("int n,", reopened)),
        (
            "a.java",
            ring("Plain.java").replace("System.in", "new FileInputStream(\"/Users/kim/in.txt\")"),
        ),
        ("a.js", ring("plain.js").replace("\"/dev/stdin\"", "__dirname + \"/input.txt\"")),
    ];
    for (name, text) in programs {
        desk.check_ring(name, text, "").passed().says("a judge will not").never_says("warm host");
    }
}

fn a_file_named_at_run_time_is_provided_or_named(desk: &Desk) {
    let python = |name| format!("import sys\nsys.stdin = open({name})\n{}", ring("plain.py"));
    let programs = [
        ("a.py", python("f'data/case_{2 + 3}.txt'")),
        ("b.py", python("__file__[:-2] + 'txt'")),
        ("a.java", ring("Plain.java").replace("System.in", "new FileInputStream(\"n\" + 1)")),
        ("a.js", ring("plain.js").replace("\"/dev/stdin\"", "`${__dirname}/n${1}`")),
    ];
    for (name, text) in programs {
        desk.check_ring(name, text, "").passed().says("a judge will not");
    }
    desk.check_ring("c.py", python("f'/no/such/{1}'"), "").refused("/no/such/1");
}

fn a_function_that_cannot_be_called_gets_no_verdict(desk: &Desk) {
    let check =
        |text| desk.write("a.py", text).search(&format!("check last-balloon a.py {BRIEFLY}"));
    check("def solution2(a): return len(a)\nprint(solution2([1]))").refused("named `solution`");
    check("print(0)").failed("wrong-answer", 1);
}

fn a_function_that_only_prints_is_told_so(desk: &Desk) {
    let programs = [
        ("a.py", "def solution(a): print(len(a))"),
        ("a.js", "function solution(a) { console.log(a.length); }"),
    ];
    for (name, text) in programs {
        let ran = desk.write(name, text).search(&format!("check last-balloon {name} {BRIEFLY}"));
        ran.failed("wrong-answer", 1).says("what it prints does not count");
    }
}

fn older_and_newer_standards_are_tried(desk: &Desk) {
    let programs = [
        ("old.rs", "fn old(async: u8) -> u8 { async }", "plain.rs"),
        ("new.rs", "fn new(a: Option<u8>) { if let Some(b) = a && b > 1 {} }", "plain.rs"),
        ("old.cpp", "#include <stdio.h>\nvoid old(char *line) { gets(line); }", "plain.cpp"),
    ];
    for (name, extra, plain) in programs {
        desk.check_ring(name, format!("{}\n{extra}\n", ring(plain)), "").passed();
    }
}

fn a_changed_header_or_flag_rebuilds(desk: &Desk) {
    let text = format!(
        "#include \"lib/outer.h\"\n{}",
        ring("void_main.c").replace("i + 1;", "i + FIRST;")
    );
    desk.write("lib/outer.h", "#include <first.h>\n");
    let check = |first: &str, flags: &str| {
        desk.write("include/first.h", format!("#define FIRST {first}\n"));
        desk.check_ring("a.c", &text, &format!("--include include --compile-flags={flags}"))
    };
    check("1", "-O1").passed().says("--sanitize");
    check("BASE", "-DBASE=0").failed("wrong-answer", 1);
    check("BASE", "-DBASE=1").passed();
    check("0", "-O1").failed("wrong-answer", 1);
}

fn a_cache_that_cannot_be_written_is_done_without(desk: &Desk) {
    desk.write("a.c", ring("void_main.c"));
    let mut command = desk.search_command(&format!("check balloon-ring a.c {BRIEFLY}"));
    desk.finish(command.env("BANRYE_CACHE", desk.path("a.c/cache")), "").passed();
}

fn siblings_are_imported_and_do_not_hide_the_library(desk: &Desk) {
    desk.write("src/solver.py", format!("import queue\n{}", ring("plain.py")));
    desk.write("src/queue.py", "raise SystemExit('another solution')");
    desk.check_ring("src/collections.py", "import solver", "").passed().never_says("warm host");
    assert!(!desk.path("src/__pycache__").exists());
    desk.write("lib/solver.js", ring("plain.js"));
    desk.check_ring("src/a.js", "require('../lib/solver');", "").passed();
    let main = "mod solver;\nfn main() { solver::main() }";
    desk.write("src/solver.rs", format!("pub {}", ring("plain.rs")));
    desk.check_ring("src/a.rs", main, "").passed();
    desk.write("src/solver.rs", "pub fn main() {}");
    desk.check_ring("src/a.rs", main, "").failed("wrong-answer", 1);
}

fn a_shim_is_asked_once(desk: &Desk) {
    let real = Command::new("python3").args(["-c", "import sys; print(sys.executable)"]).output();
    let real = String::from_utf8(real.unwrap().stdout).unwrap();
    let shim = format!("#!/bin/sh\necho used >> \"$0.log\"\nexec '{}' \"$@\"\n", real.trim());
    desk.write("shims/python3", shim).write("a.py", ring("plain.py"));
    fs::set_permissions(desk.path("shims/python3"), PermissionsExt::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", desk.path("shims").display(), env::var("PATH").unwrap());
    desk.finish(
        desk.search_command(&format!("check balloon-ring a.py {BRIEFLY}")).env("PATH", path),
        "",
    )
    .passed();
    assert_eq!(fs::read_to_string(desk.path("shims/python3.log")).unwrap(), "used\n");
}

fn a_missing_compiler_is_named(desk: &Desk) {
    desk.write("a.cpp", ring("plain.cpp"));
    desk.finish(desk.search_command("check balloon-ring a.cpp").env("PATH", ""), "")
        .refused("`g++`");
}

fn what_cannot_start_gets_no_verdict(desk: &Desk) {
    desk.check_ring("a.py", "import no_such_module", "").refused("no_such_module");
    desk.check_ring("newer.py", "from itertools import no_such_name", "").refused("no_such_name");
    desk.check_ring("a.js", "require('no-such-package')", "").refused("no-such-package");
    desk.check_ring("a.java", "class A { void f() {} }", "").refused("no `main` method");
    desk.check_ring("a.cpp", "int f() { return 0; }", "").refused("main");
    desk.check_ring("b.py", "# nothing yet", "").refused("no code");
    desk.check_ring("a.txt", "text", "").refused("cannot tell the language");
    desk.write("bad.py", "print 1\n").write("bad.js", "let = = 1;\n");
    let command = |words: &str| desk.search(&format!("check balloon-ring -- {words}"));
    command("no-such-command").refused("command not found");
    command("sh -c no-such-command").refused("not found");
    command("python3 bad.py").refused("SyntaxError");
    command("node bad.js").refused("SyntaxError");
    command("python3 missing.py").refused("can't open file");
}

fn a_command_runs_in_the_callers_folder(desk: &Desk) {
    desk.write("a b.py", ring("plain.py"));
    desk.search(&format!("check balloon-ring {BRIEFLY} -- python3 'a b.py'")).passed();
    assert!(desk.path("a b.py").exists());
}

fn sanitizers_find_what_luck_hides(desk: &Desk) {
    let peeks = "volatile int next = ring[at + 1].first; ring.erase";
    let text = ring("plain.cpp").replace("ring.erase", peeks);
    desk.check_ring("a.cpp", &text, "--sanitize").failed("runtime-error", 1);
    let overflows =
        ring("plain.cpp").replace("for (;;)", "volatile int big = n * 1000000000; for (;;)");
    let ran = desk.check_ring("a.cpp", overflows, "--sanitize");
    ran.failed("runtime-error", 3).says("a.cpp:9").says("signed integer overflow");
}

fn sanitizers_give_no_memory_or_leak_verdict(desk: &Desk) {
    let text = ring("void_main.c")
        .replace("for (;;)", "*(volatile char *)__builtin_malloc(9) = 1; for (;;)");
    desk.check_ring("a.c", text, "--sanitize --memory-limit 1MB").passed();
}
