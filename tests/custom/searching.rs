//! Inputs that chance alone does not make, and the effort that goes into them.

use crate::harness::{Desk, Trial};

pub fn trials() -> Vec<Trial> {
    trials![
        "": values_that_barely_fit_are_packed_tightly, a_count_in_a_sum_does_not_cap_the_size;
        "py": a_pass_says_that_no_large_input_could_be_made;
        "py slow": ties_multiply_along_a_chain_of_gadgets;
        "cpp slow": a_stack_overflow_is_not_shrunk_to_its_very_edge;
    ]
}

fn describe(desk: &Desk, input: &str, constraints: &str) {
    desk.write(
        "problem.toml",
        format!("input = '''\n{input}\n'''\nconstraints = '''\n{constraints}\n'''\n"),
    );
}

fn generated(desk: &Desk, flags: &str) -> Vec<i64> {
    let object = desk.run(&format!("gen . --seed 1 --json {flags}")).exits(0).json();
    object["input"].as_str().unwrap().split_whitespace().map(|it| it.parse().unwrap()).collect()
}

fn values_that_barely_fit_are_packed_tightly(desk: &Desk) {
    describe(desk, "N\nx_1 ... x_N", "N = 200\n0 <= x_i <= 995\n|x_i - x_j| >= 5 (i != j)");
    let mut values = generated(desk, "").split_off(1);
    values.sort_unstable();
    assert_eq!(values, Vec::from_iter((0..=995).step_by(5)));
}

fn a_count_in_a_sum_does_not_cap_the_size(desk: &Desk) {
    let rules = "1 <= N <= 900\n1 <= A_i <= 5000\ndistinct(A)\ncount(A_i > A_{i % N + 1} for i in 1..N) <= 1";
    describe(desk, "N\nA_1 ... A_N", rules);
    assert_eq!(generated(desk, "--size 301")[0], 300);
}

fn a_pass_says_that_no_large_input_could_be_made(desk: &Desk) {
    describe(desk, "N\nA_1 ... A_N", "1 <= N <= 2000\n1 <= A_i <= 10^9\nA_{i+1} >= 2 * A_i");
    desk.write("a.py", "print(1)");
    desk.search("check . a.py --oracle a.py").passed().says("No large input could be made");
}

fn ties_multiply_along_a_chain_of_gadgets(desk: &Desk) {
    let rules = "2 <= N <= 200\nN - 1 <= M <= 2000\n1 <= u_i, v_i <= N\n1 <= w_i <= 10^9\nsimple(u, v)\nconnected(u, v)";
    describe(desk, "N M\nu_1 v_1 w_1\n:\nu_M v_M w_M", rules);
    let routes = |answer: &str| {
        format!(
            "import heapq\nn, m = map(int, input().split())\nnear = [[] for _ in range(n + 1)]\n\
             for _ in range(m):\n u, v, w = map(int, input().split())\n near[u].append((v, w))\n near[v].append((u, w))\n\
             best, ways, heap = {{1: 0}}, {{1: 1}}, [(0, 1)]\nwhile heap:\n d, u = heapq.heappop(heap)\n \
             for v, w in near[u] * (d == best[u]):\n  if v not in best or d + w < best[v]:\n   \
             best[v], ways[v] = d + w, 0\n   heapq.heappush(heap, (d + w, v))\n  \
             ways[v] += ways[u] * (d + w == best[v])\nprint({answer})"
        )
    };
    desk.write("o.py", routes("ways[n]")).write("a.py", routes("ways[n] % 2**31"));
    desk.run("check . a.py --oracle o.py --cases 12000 --seed 1").exits(1).says("wrong-answer");
}

fn a_stack_overflow_is_not_shrunk_to_its_very_edge(desk: &Desk) {
    describe(desk, "N", "1 <= N <= 10^6");
    let deep = "#include <cstdio>\nint f(int n) { volatile char a[1024]; a[0] = 1; return n ? f(n - 1) + a[0] : 0; }\n\
        int main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", f(n)); }";
    desk.write("a.cpp", deep).write("o.py", "print(input())");
    let found = desk.search("check . a.cpp --oracle o.py").counterexample("runtime-error");
    let depth: u64 = found["input"].as_str().unwrap().trim().parse().unwrap();
    // 256 MB hold about 255,000 such frames.
    assert!(
        found["failure"] == "runtime-error" && (280_000..=1_000_000).contains(&depth),
        "{found}"
    );
}
