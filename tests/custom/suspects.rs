//! The oracle is a suspect too: nobody is accused on an answer that does not hold up.

use super::largest::{RIGHT, WRONG};
use crate::harness::{Desk, Trial};

pub fn trials() -> Vec<Trial> {
    trials![
        "py":
            an_oracle_that_never_prints_is_refused,
            an_oracle_may_print_nothing_at_times,
            a_built_in_takes_several_oracles_too;
        "py cpp": a_lapse_beside_a_stored_answer_is_harmless;
        "py slow":
            an_oracle_may_vary_among_right_answers,
            nobody_is_accused_where_oracles_disagree,
            a_failed_assertion_or_a_partial_score_is_a_rejection,
            an_oracle_that_varies_is_refused;
        "py cpp slow":
            a_shift_that_overflows_is_out_of_reach,
            an_array_that_is_overrun_is_out_of_reach;
    ]
}

fn an_oracle_that_varies_is_refused(desk: &Desk) {
    let noisy = RIGHT.replace("[-1]", "[-1] + __import__('os').urandom(1)[0] % 2");
    let ran = desk.described("").write("p/correct.py", noisy).search("check p right.py");
    ran.refused("the answer of the oracle p/correct.py varies");
}

fn an_oracle_may_vary_among_right_answers(desk: &Desk) {
    let noisy = RIGHT.replace("[-1]", "[-1] + __import__('os').urandom(1)[0] / 1e9");
    desk.described("tolerance = 1e-5").write("p/correct.py", noisy);
    desk.search("check p wrong.py").failed("wrong-answer", 4);
}

fn an_oracle_that_never_prints_is_refused(desk: &Desk) {
    desk.described("").write("p/correct.py", "input()").write("mute.py", "input()");
    desk.search("check p mute.py").refused("the oracle p/correct.py never prints");
    desk.search("check p right.py").refused("the oracle p/correct.py never prints");
}

fn an_oracle_may_print_nothing_at_times(desk: &Desk) {
    desk.described("").write("p/correct.py", "if int(input()) > 5: print('long')");
    desk.search("check p right.py").failed("wrong-answer", 2);
}

fn nobody_is_accused_where_oracles_disagree(desk: &Desk) {
    desk.described("").write("early.py", RIGHT.replace("[-1]", "[0]"));
    desk.write("p/disputed.in", "3\n1 1 2\n");
    for oracles in ["--oracle wrong.py --oracle right.py", "--oracle right.py --oracle wrong.py"] {
        let ran = desk.search(&format!("check p right.py {oracles}"));
        ran.passed().says_all(&["The oracles disagree", "3 ↵ 1 1 2"]).never_says("warm host");
    }
    desk.search("check p right.py --oracle wrong.py").exits(1);
    desk.search("check p right.py --oracle right.py --oracle wrong.py").passed();
    let ran = desk.search("check p early.py --oracle wrong.py --oracle right.py");
    ran.failed("wrong-answer", 3);
}

fn a_built_in_takes_several_oracles_too(desk: &Desk) {
    desk.write("ring.py", crate::programs::ring::plain("py"));
    desk.write("count.py", "print(*range(1, int(input()) + 1))");
    let ran = desk.search("check 2346 ring.py --oracle count.py --oracle ring.py --max-size 6");
    ran.passed().says("The oracles disagree");
}

fn a_failed_assertion_or_a_partial_score_is_a_rejection(desk: &Desk) {
    let files = "import sys\n_, output, answer = (open(path).read() for path in sys.argv[1:])\n";
    for (verdict, reason) in [
        ("assert output == answer, 'not the largest'", "not the largest"),
        ("sys.exit(7 * (output != answer))", "rejects the output"),
    ] {
        desk.described("checker = 'c.py'").write("p/c.py", format!("{files}{verdict}"));
        desk.search("check p wrong.py").failed("wrong-answer", 4).says(reason);
    }
    desk.write("p/c.py", "assert False")
        .search("check p right.py")
        .refused("rejects the right answer");
}

/// A C++ oracle that finds `best` among `a[0..n]` in some way.
fn brute<'a>(desk: &'a Desk, array: &str, search: &str) -> &'a Desk {
    let source = format!(
        "#include <cstdio>\n{array};\nint main() {{ int n, best = 0; scanf(\"%d\", &n);\n\
         for (int i = 0; i < n; i++) scanf(\"%d\", &a[i]);\n{search}\nprintf(\"%d\\n\", best); }}"
    );
    desk.described("").write("brute.cpp", source)
}

fn a_shift_that_overflows_is_out_of_reach(desk: &Desk) {
    let search =
        "for (int bit = 1, i = 0; bit < 1 << n; bit *= 2, i++) if (a[i] > best) best = a[i];";
    let ran = brute(desk, "int a[40]", search).search("check p right.py --oracle brute.cpp");
    ran.passed().says_all(&["brute.cpp:5", "beyond its reach"]).never_says("warm host");
    desk.search("check p wrong.py --oracle brute.cpp").failed("wrong-answer", 4);
}

fn an_array_that_is_overrun_is_out_of_reach(desk: &Desk) {
    let search = "for (int i = 0; i < n && i < 10; i++) if (a[i] > best) best = a[i];";
    let ran = brute(desk, "int a[10]", search).search("check p right.py --oracle brute.cpp");
    ran.passed().says_all(&["brute.cpp:4", "beyond its reach"]);
}

fn a_lapse_beside_a_stored_answer_is_harmless(desk: &Desk) {
    let search = "volatile int hash = 2147483647; hash = hash + n;\n\
        for (int i = 0; i < n; i++) if (a[i] > best) best = a[i];";
    brute(desk, "int a[40]", search).write("p/1.in", "1\n5\n").write("p/1.out", "5\n");
    desk.write("a.py", WRONG).search("check p a.py --oracle brute.cpp").failed("wrong-answer", 4);
}
