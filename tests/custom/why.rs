//! Why a program fails: its place, the conditions, and `--why`.

use serde_json::{Value, json};

use super::largest::WRONG;
use crate::harness::{Desk, Trial};

pub fn trials() -> Vec<Trial> {
    let mut trials = trials![
        "py":
            conditions_and_a_passing_neighbour_are_shown_unasked,
            a_coincidence_is_given_no_false_bound,
            without_an_oracle_there_is_no_mend;
        "py slow":
            a_mend_that_a_search_refutes_is_not_shown,
            a_fault_of_two_lines_gets_lines_but_no_mend,
            a_replay_and_the_page_show_the_mend,
            mutants_that_loop_do_not_outlast_the_time,
            a_set_of_tests_kills_mutants_and_lists_survivors;
        "py cpp slow": a_loop_of_a_macro_is_mended, a_hash_that_wraps_is_not_blamed;
    ];
    trials.extend(trials_for_each![
        "py": a_crash_names_its_line;
        "c cpp java js rs go kt slow": a_crash_names_its_line;
        "py c cpp java js slow": a_program_is_mended, a_time_out_names_the_hottest_line;
        "py cpp java js slow": a_function_is_mended;
        "c cpp java slow": an_overflow_is_named_and_mended;
    ]);
    trials
}

/// It reads `n` and `a`, and has `body` from line 3 on.
fn program(extension: &str, body: &str) -> String {
    let (head, tail) = match extension {
        "py" => ("n = int(input())\na = list(map(int, input().split()))", ""),
        "js" => (
            "const all = require('fs').readFileSync(0, 'utf8').trim().split(/\\s+/).map(Number);\nconst n = all[0], a = all.slice(1);",
            "",
        ),
        "c" | "cpp" => (
            "#include <stdio.h>\nint n, a[40]; int main() { scanf(\"%d\", &n); for (int k = 0; k < n; k++) scanf(\"%d\", a + k);",
            "return 0; }",
        ),
        "java" => (
            "public class Main { public static void main(String[] args) { var in = new java.util.Scanner(System.in);\nint n = in.nextInt(); int[] a = new int[n]; for (int k = 0; k < n; k++) a[k] = in.nextInt();",
            "} }",
        ),
        "rs" => (
            "fn main() { let text = std::io::read_to_string(std::io::stdin()).unwrap();\nlet a: Vec<i64> = text.split_whitespace().skip(1).map(|it| it.parse().unwrap()).collect();",
            "}",
        ),
        "go" => (
            "package main; import \"fmt\"\nfunc main() { var n int; fmt.Scan(&n); a := make([]int, n); for k := range a { fmt.Scan(&a[k]) }",
            "}",
        ),
        _ => (
            "fun main() { readLine()\nval a = readLine()!!.trim().split(\" \").map { it.toInt() }",
            "}",
        ),
    };
    format!("{head}\n{body}\n{tail}\n")
}

/// The largest value, with the loop's head on line 4.
fn largest(extension: &str, bound: &str) -> String {
    let (kind, print) = match extension {
        "py" => {
            return program(
                "py",
                &format!(
                    "best = a[0]\nfor i in range({bound}):\n    best = max(best, a[i])\nprint(best)"
                ),
            );
        }
        "js" => ("let", "console.log(best);"),
        "java" => ("int", "System.out.println(best);"),
        _ => ("int", "printf(\"%d\\n\", best);"),
    };
    let body = format!(
        "{kind} best = a[0];\nfor ({kind} i = 0; i < {bound}; i++)\n  if (a[i] > best) best = a[i];\n{print}"
    );
    program(extension, &body)
}

/// The diagnosis, once its mend has been applied to a copy that passes.
fn mended(desk: &Desk, name: &str) -> Value {
    let text = desk.read(name);
    let mut report = desk.search(&format!("check p {name} --why-time 60s")).exits(1).json();
    assert_eq!(desk.read(name), text);
    let (mend, mut lines) = (&report["diagnosis"]["mend"], Vec::from_iter(text.lines()));
    let line = &mut lines[mend["line"].as_u64().unwrap_or_else(|| panic!("{report}")) as usize - 1];
    assert_eq!(mend["before"], *line);
    *line = mend["after"].as_str().unwrap();
    desk.write(&format!("copy/{name}"), lines.join("\n"))
        .search(&format!("check p copy/{name}"))
        .passed();
    assert_eq!(report["diagnosis"]["lines"][0], mend["line"]);
    report["diagnosis"].take()
}

fn a_crash_names_its_line(desk: &Desk, extension: &str) {
    let (body, kind) = match extension {
        "py" => ("best = max(a)\nprint(a[n] * 0 + best)", "IndexError"),
        "js" => {
            ("const best = Math.max(...a);\nconsole.log(a[n].valueOf() * 0 + best);", "TypeError")
        }
        "java" => {
            ("int best = a[0];\nSystem.out.println(a[n] * 0 + best);", "ArrayIndexOutOfBounds")
        }
        "rs" => ("let best = a[0];\nprintln!(\"{}\", a[a.len()] + best);", "index out of bounds"),
        "go" => ("best := a[0]\nfmt.Println(a[n] + best)", "index out of range"),
        "kt" => ("val best = a[0]\nprintln(a[a.size] + best)", "IndexOutOfBounds"),
        _ => ("int *volatile best = 0;\nprintf(\"%d\\n\", *best);", "pointer"),
    };
    let name = format!("a.{extension}");
    desk.described("").write(&name, program(extension, body));
    let found = desk.search(&format!("check p {name}")).counterexample("runtime-error");
    assert_eq!(found["locations"][0]["line"], 4, "{found}");
    let reason = found["reason"].as_str().unwrap();
    assert!(reason.contains(&format!("{name}:4: ")) && reason.contains(kind), "{reason}");
}

fn a_time_out_names_the_hottest_line(desk: &Desk, extension: &str) {
    let body = match extension {
        "py" => "best = max(a)\nwhile best > 0: best += n\nprint(best)",
        "js" => "let best = a[0];\nwhile (best > 0) best = best % 7 + n;\nconsole.log(best);",
        "java" => {
            "int best = a[0];\nwhile (best > 0) best = best % 7 + n;\nSystem.out.println(best);"
        }
        _ => {
            "volatile int best = a[0];\nwhile (best > 0) best = best % 7 + n;\nprintf(\"%d\", best);"
        }
    };
    desk.described("").write(&format!("a.{extension}"), program(extension, body));
    let found = desk
        .search(&format!("check p a.{extension} --time-limit 0.3s"))
        .counterexample("time-limit");
    assert_eq!(found["locations"][0]["line"], 4, "{found}");
}

fn a_program_is_mended(desk: &Desk, extension: &str) {
    let name = format!("a.{extension}");
    let diagnosis = mended(desk.described("").write(&name, largest(extension, "n - 1")), &name);
    assert_eq!(diagnosis["mend"]["line"], 4);
    assert_ne!(diagnosis["conditions"], json!([]));
}

fn a_function_is_mended(desk: &Desk, extension: &str) {
    let problem = "signature = 'above(nums: int[], limit: int) -> int'\noracle = 'right.py'
        constraints = '''\n1 <= nums.length <= 20\n0 <= nums[i], limit <= 99\n'''";
    desk.write("p/problem.toml", problem)
        .write("p/right.py", "def above(a, b): return sum(it > b for it in a)");
    let text = match extension {
        "py" => {
            "def above(nums, limit):\n    count = 0\n    for it in nums: count += it >= limit\n    return count\n"
        }
        "js" => {
            "function above(nums, limit) {\nlet count = 0;\nfor (const it of nums) if (it >= limit) count++;\nreturn count; }\n"
        }
        "java" => {
            "class Solution { public int above(int[] nums, int limit) {\nint count = 0;\nfor (int it : nums) if (it >= limit) count++;\nreturn count; } }\n"
        }
        _ => {
            "class Solution { public: int above(vector<int>& nums, int limit) {\nint count = 0;\nfor (int it : nums) if (it >= limit) count++;\nreturn count; } };\n"
        }
    };
    let name = format!("a.{extension}");
    let diagnosis = mended(desk.write(&name, text), &name);
    assert!(diagnosis["mend"]["after"].as_str().unwrap().contains("it > limit"), "{diagnosis}");
    assert_eq!(diagnosis["conditions"][0], "any(nums[i] = limit for i in 0..nums.length - 1)");
}

fn an_overflow_is_named_and_mended(desk: &Desk, extension: &str) {
    let problem = desk.described("").read("p/problem.toml").replace("<= 1000", "<= 1000000000");
    desk.remove("p").write("p/problem.toml", problem);
    desk.write("p/correct.py", "input()\nprint(sum(map(int, input().split())))");
    let print = if extension == "java" {
        "System.out.println(total);"
    } else {
        "printf(\"%lld\\n\", (long long) total);"
    };
    let name = format!("a.{extension}");
    desk.write(
        &name,
        program(
            extension,
            &format!("int total = 0;\nfor (int i = 0; i < n; i++) total += a[i];\n{print}"),
        ),
    );
    let found = desk.search(&format!("check p {name}")).refutation();
    assert_eq!(found["locations"][0]["line"], 4, "{found}");
    assert!(found["reason"].as_str().unwrap().contains("overflow"), "{found}");
    assert!(mended(desk, &name)["mend"]["after"].as_str().unwrap().starts_with("long"));
}

fn conditions_and_a_passing_neighbour_are_shown_unasked(desk: &Desk) {
    let wrong = program("py", "print(max(a) + (len(set(a)) < n))");
    desk.described("")
        .write("a.py", wrong)
        .run("check p a.py --seed 1 --cases 300")
        .exits(1)
        .says_all(&[
            "only when two A_i are equal:",
            "such inputs tried, and on none of",
            "with the answer 2\n            2\n            1 2\n              ^\n",
            "Add --why",
        ]);
}

fn a_coincidence_is_given_no_false_bound(desk: &Desk) {
    let wrong = program("py", "print(max(a) + (sum(a) == 3 * n))");
    let ran = desk.described("").write("a.py", wrong).run("check p a.py --seed 1 --cases 3000");
    ran.exits(1)
        .never_says("N <=")
        .never_says("when N = 1")
        .never_says("and N = 1")
        .never_says("max(A) <=")
        .never_says("sum(A) <=");
}

fn without_an_oracle_there_is_no_mend(desk: &Desk) {
    let problem = desk.described("").read("p/problem.toml").replace("oracle = 'correct.py'", "");
    desk.write("q/problem.toml", problem).write("a.py", program("py", "print(a[1])"));
    let ran = desk.run("check q a.py --why --seed 1 --cases 50");
    ran.exits(1).says_all(&["a.py:3:1: IndexError", "without an oracle, none could be checked"]);
    desk.run("replay p/problem.toml --problem p --why").fails_with("--program");
}

/// Every small input passes once the bound is 11 or 20.
fn a_mend_that_a_search_refutes_is_not_shown(desk: &Desk) {
    let diagnosis = mended(desk.described("").write("a.py", largest("py", "min(n, 10)")), "a.py");
    assert!(diagnosis["conditions"].as_array().unwrap().contains(&json!("N >= 11")), "{diagnosis}");
}

fn a_fault_of_two_lines_gets_lines_but_no_mend(desk: &Desk) {
    let wrong =
        program("py", "if n == 2: a = [1, 1]\nif n == 5: a = [1] * 5\nprint(sorted(a)[n - 1])");
    let report = desk
        .described("")
        .write("a.py", wrong)
        .search("check p a.py --why-time 8s")
        .exits(1)
        .json();
    assert_eq!(
        (&report["diagnosis"]["mend"], &report["diagnosis"]["lines"][0]),
        (&Value::Null, &json!(3))
    );
}

fn a_replay_and_the_page_show_the_mend(desk: &Desk) {
    desk.described("")
        .write("a.py", WRONG.replace("print(", "'<b>'; print("))
        .write("a.in", "3\n1 1 9\n");
    let ran = desk.run("replay a.in --problem p --program a.py --why-time 60s");
    ran.exits(1).says_all(&[
        "a.py:3:19: as a suggestion",
        "- '<b>'; print(max(a[:-1] if",
        "+ '<b>'; print(",
        "no proof",
    ]);
    desk.search("check p a.py --why-time 60s --html a.html").exits(1);
    let page = desk.read("a.html");
    assert!(
        page.contains("data-rank=\"1\"") && page.contains("<ins>'&lt;b&gt;'; print("),
        "{page}"
    );
}

fn a_set_of_tests_kills_mutants_and_lists_survivors(desk: &Desk) {
    let correct =
        program("py", "print(sum(it % 5 == 2 or it % 7 < 1 for it in a[:3]) if n < 4 else max(a))");
    let problem = desk.described("").read("p/problem.toml");
    desk.remove("p").write("p/problem.toml", problem).write("p/correct.py", correct);
    let mutants = |count: u32| {
        let line = format!("tests p --out t{count} --count {count} --cases 600");
        desk.search(&line).exits(0).json()["mutants"].take()
    };
    let (few, many) = (mutants(1), mutants(30));
    assert!(
        few["killed"].as_u64() < many["killed"].as_u64() && many["survivors"] == json!([]),
        "{many}"
    );
    let survivor = &few["survivors"][0];
    let [before, after] = ["before", "after"].map(|it| survivor[it].as_str().unwrap());
    desk.write("a.py", desk.read("p/correct.py").replace(before, after))
        .write("a.in", survivor["input"].as_str().unwrap());
    desk.run("replay a.in --problem p --program a.py").exits(1);
    desk.run("replay t1 --problem p --program a.py").exits(0);
}

fn mutants_that_loop_do_not_outlast_the_time(desk: &Desk) {
    let correct = program("py", "best = 0\nwhile best != max(a):\n    best += 1\nprint(best)");
    let ran = desk
        .described("")
        .write("ok.py", correct)
        .search("tests p --oracle ok.py --out t --time 3s");
    assert!(ran.exits(0).json()["mutants"]["killed"].as_u64() > Some(0));
}

fn a_loop_of_a_macro_is_mended(desk: &Desk) {
    for (bound, sign, line) in [("n - 1", ">", 5), ("n", "<", 6)] {
        let body = format!(
            "int best = a[0];\nrep(i, {bound})\n  if (a[i] {sign} best) best = a[i];\nprintf(\"%d\", best);"
        );
        let text = format!(
            "#define rep(i, n) for (int i = 0; i < (n); i++)\n{}#define int long long\n",
            program("cpp", &body)
        );
        assert_eq!(mended(desk.described("").write("a.cpp", text), "a.cpp")["mend"]["line"], line);
    }
}

fn a_hash_that_wraps_is_not_blamed(desk: &Desk) {
    let body = "volatile int hash = 99991; for (int i = 0; i < 9; i++) hash = hash * 99991 + n;\nint best = 0; for (int i = 0; i < n; i++) if (a[i] > best) best = a[i];\nprintf(\"%d\", n == 2 ? 77777 : best);";
    let ran = desk.described("").write("a.cpp", program("cpp", body)).search("check p a.cpp");
    assert_eq!(ran.refutation()["locations"], json!([]));
}
