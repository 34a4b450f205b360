//! Files as people keep them, the cache, and programs that cannot start.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;
use std::{env, fs};

use super::ring::{BRIEFLY, plain};
use crate::harness::{Desk, Trial};

pub fn trials() -> Vec<Trial> {
    let mut trials = trials![
        "": a_missing_compiler_is_named;
        "py":
            a_file_that_cannot_be_provided_is_named,
            a_function_that_cannot_be_called_gets_no_verdict,
            a_shim_is_asked_once,
            a_command_runs_in_the_callers_folder,
            siblings_are_imported_and_do_not_hide_the_library,
            what_python_cannot_start_gets_no_verdict;
        "c":
            a_changed_header_or_flag_rebuilds,
            a_cache_that_cannot_be_written_is_done_without,
            sanitizers_give_no_memory_or_leak_verdict,
            sanitizers_put_up_with_a_preloaded_library;
        "js rs": siblings_are_required_and_compiled;
        "rs cpp": older_and_newer_standards_are_tried;
        "js java cpp": what_other_languages_cannot_start_gets_no_verdict;
        "cpp slow": sanitizers_find_what_luck_hides;
    ];
    trials.extend(trials_for_each![
        "py pypy c cpp java kt js rs go": runs_however_it_was_saved, a_syntax_error_names_its_line;
        "py java js": input_files_are_provided_and_then_held_against_it;
        "cpp slow": input_files_are_provided_and_then_held_against_it;
        "py java js": a_file_named_at_run_time_is_provided;
        "py js": a_function_that_only_prints_is_told_so;
    ]);
    trials
}

fn runs_however_it_was_saved(desk: &Desk, extension: &str) {
    let text = plain(extension).replace('\n', "\r\n").replace("    ", "\u{A0}\u{A0}\u{A0}\u{A0}");
    let comment = if extension.starts_with("py") { "# coding: cp949 " } else { "// " };
    let cp949 = [comment.as_bytes(), b"\xC7\xB3\xBC\xB1 \x8C\x63\r\n", plain(extension).as_bytes()]
        .concat();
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

fn a_syntax_error_names_its_line(desk: &Desk, extension: &str) {
    let name = format!("mine.{extension}");
    let ran = desk.check_ring(&name, format!("\n\n)\n{}", plain(extension)), "");
    ran.refused(&format!("{name} does not compile"));
    ran.says(&format!("{name}:3:1"));
}

const PASSES_WITH_FILE: &str = "passes when its input is in";

fn python_reading(file: &str) -> String {
    format!("import sys\nsys.stdin = open({file})\n{}", plain("py"))
}

fn input_files_are_provided_and_then_held_against_it(desk: &Desk, extension: &str) {
    let reopened =
        "freopen(\"ring.inp\", \"r\", stdin); freopen(\"ring.out\", \"w\", stdout); int n,";
    let text = match extension {
        "py" => python_reading("'../data/input.txt'"),
        "cpp" => plain("cpp").replace("int n,", reopened),
        "java" => plain("java").replace("System.in", "new FileInputStream(\"/Users/kim/in.txt\")"),
        _ => plain("js").replace("\"/dev/stdin\"", "__dirname + \"/input.txt\""),
    };
    let ran = desk.check_ring(&format!("a.{extension}"), text, "");
    ran.exits(1).says(PASSES_WITH_FILE).never_says("warm host");
}

fn a_file_named_at_run_time_is_provided(desk: &Desk, extension: &str) {
    let texts = match extension {
        "py" => ["f'data/case_{2 + 3}.txt'", "__file__[:-2] + 'txt'"].map(python_reading).into(),
        "java" => vec![plain("java").replace("System.in", "new FileInputStream(\"n\" + 1)")],
        _ => vec![plain("js").replace("\"/dev/stdin\"", "`${__dirname}/n${1}`")],
    };
    for text in texts {
        desk.check_ring(&format!("a.{extension}"), text, "").exits(1).says(PASSES_WITH_FILE);
    }
}

fn a_file_that_cannot_be_provided_is_named(desk: &Desk) {
    desk.check_ring("a.py", python_reading("f'/no/such/{1}'"), "").refused("/no/such/1");
}

fn a_function_that_cannot_be_called_gets_no_verdict(desk: &Desk) {
    let check =
        |text| desk.write("a.py", text).search(&format!("check last-balloon a.py {BRIEFLY}"));
    check("def solution2(a): return len(a)\nprint(solution2([1]))").refused("named `solution`");
    check("print(0)").failed("wrong-answer", 1);
}

fn a_function_that_only_prints_is_told_so(desk: &Desk, extension: &str) {
    let text = match extension {
        "py" => "def solution(a): print(len(a))",
        _ => "function solution(a) { console.log(a.length); }",
    };
    let name = format!("a.{extension}");
    let ran = desk.write(&name, text).search(&format!("check last-balloon {name} {BRIEFLY}"));
    ran.failed("wrong-answer", 1).says("what it prints does not count");
}

fn older_and_newer_standards_are_tried(desk: &Desk) {
    let programs = [
        ("old.rs", "fn old(async: u8) -> u8 { async }", "rs"),
        ("new.rs", "fn new(a: Option<u8>) { if let Some(b) = a && b > 1 {} }", "rs"),
        ("old.cpp", "#include <stdio.h>\nvoid old(char *line) { gets(line); }", "cpp"),
    ];
    for (name, extra, extension) in programs {
        desk.check_ring(name, format!("{}\n{extra}\n", plain(extension)), "").passed();
    }
}

fn a_changed_header_or_flag_rebuilds(desk: &Desk) {
    let text = format!("#include \"lib/outer.h\"\n{}", plain("c").replace("i + 1;", "i + FIRST;"));
    desk.write("lib/outer.h", "#include <first.h>\n");
    let check = |first: &str, flags: &str| {
        desk.write("include/first.h", format!("#define FIRST {first}\n"));
        desk.check_ring("a.c", &text, &format!("--include include --compile-flags={flags}"))
    };
    check("1", "-O1").passed();
    check("BASE", "-DBASE=0").failed("wrong-answer", 1);
    check("BASE", "-DBASE=1").passed();
    check("0", "-O1").failed("wrong-answer", 1);
}

fn a_cache_that_cannot_be_written_is_done_without(desk: &Desk) {
    desk.write("a.c", plain("c"));
    let mut command = desk.search_command(&format!("check balloon-ring a.c {BRIEFLY}"));
    desk.finish(command.env("BANRYE_CACHE", desk.path("a.c/cache")), "").passed();
}

fn siblings_are_imported_and_do_not_hide_the_library(desk: &Desk) {
    desk.write("src/solver.py", format!("import queue\n{}", plain("py")));
    desk.write("src/queue.py", "raise SystemExit('another solution')");
    desk.check_ring("src/collections.py", "import solver", "").passed().never_says("warm host");
    assert!(!desk.path("src/__pycache__").exists());
}

fn siblings_are_required_and_compiled(desk: &Desk) {
    desk.write("lib/solver.js", plain("js"));
    desk.check_ring("src/a.js", "require('../lib/solver');", "").passed();
    let main = "mod solver;\nfn main() { solver::main() }";
    desk.write("src/solver.rs", format!("pub {}", plain("rs")));
    desk.check_ring("src/a.rs", main, "").passed();
    desk.write("src/solver.rs", "pub fn main() {}");
    desk.check_ring("src/a.rs", main, "").failed("wrong-answer", 1);
}

fn a_shim_is_asked_once(desk: &Desk) {
    let real = Command::new("python3").args(["-c", "import sys; print(sys.executable)"]).output();
    let real = String::from_utf8(real.unwrap().stdout).unwrap();
    let shim = format!("#!/bin/sh\necho used >> \"$0.log\"\nexec '{}' \"$@\"\n", real.trim());
    desk.write("shims/python3", shim).write("a.py", plain("py"));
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
    desk.write("a.cpp", plain("cpp"));
    desk.finish(desk.search_command("check balloon-ring a.cpp").env("PATH", ""), "")
        .refused("`g++`");
}

fn what_python_cannot_start_gets_no_verdict(desk: &Desk) {
    desk.check_ring("a.py", "import no_such_module", "").refused("no_such_module");
    desk.check_ring("newer.py", "from itertools import no_such_name", "").refused("no_such_name");
    desk.check_ring("b.py", "# nothing yet", "").refused("no code");
    desk.check_ring("a.txt", "text", "").refused("cannot tell the language");
    desk.write("bad.py", "print 1\n");
    let command = |words: &str| desk.search(&format!("check balloon-ring -- {words}"));
    command("no-such-command").refused("command not found");
    command("sh -c no-such-command").refused("not found");
    command("python3 bad.py").refused("SyntaxError");
    command("python3 missing.py").refused("can't open file");
}

fn what_other_languages_cannot_start_gets_no_verdict(desk: &Desk) {
    desk.check_ring("a.js", "require('no-such-package')", "").refused("no-such-package");
    desk.check_ring("a.java", "class A { void f() {} }", "").refused("no `main` method");
    desk.check_ring("a.cpp", "int f() { return 0; }", "").refused("main");
    desk.write("bad.js", "let = = 1;\n");
    desk.search("check balloon-ring -- node bad.js").refused("SyntaxError");
}

fn a_command_runs_in_the_callers_folder(desk: &Desk) {
    desk.write("a b.py", plain("py"));
    desk.search(&format!("check balloon-ring {BRIEFLY} -- python3 'a b.py'")).passed();
    assert!(desk.path("a b.py").exists());
}

fn sanitizers_find_what_luck_hides(desk: &Desk) {
    let peeks = "volatile int next = ring[at + 1].first; ring.erase";
    let text = plain("cpp").replace("ring.erase", peeks);
    desk.check_ring("a.cpp", &text, "--sanitize").failed("runtime-error", 1);
    let overflows = plain("cpp").replace("for (;;)", "volatile int big = n * 1000000000; for (;;)");
    let ran = desk.check_ring("a.cpp", overflows, "--sanitize");
    ran.failed("runtime-error", 3).says("a.cpp:9").says("signed integer overflow");
}

fn sanitizers_give_no_memory_or_leak_verdict(desk: &Desk) {
    let text =
        plain("c").replace("for (;;)", "*(volatile char *)__builtin_malloc(9) = 1; for (;;)");
    desk.check_ring("a.c", text, "--sanitize --memory-limit 1MB").passed();
}

fn sanitizers_put_up_with_a_preloaded_library(desk: &Desk) {
    desk.write("a.c", plain("c"));
    let mut command = desk.search_command("check balloon-ring a.c --sanitize --cases 4");
    desk.finish(command.env("LD_PRELOAD", "libm.so.6"), "").passed();
}
