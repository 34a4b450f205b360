//! Test cases a second where a file has many: `check` beside a stress script that packs them too.

use std::fs;
use std::time::Instant;

use crate::subjects::Bench;
use crate::{median, timed};

const SECONDS: u64 = 5;
const FILES: u64 = 40;
const TESTS: u64 = 3000;

const PROBLEM: &str = r"
input = '''
T
case_1
:
case_T
'''
constraints = '''
1 <= T <= 10^4
1 <= N <= 2*10^5
-10^9 <= A_i <= 10^9
sum(N) <= 2*10^5
'''
blocks.case = '''
N
A_1 ... A_N
'''
";

/// The largest sum of a run of neighbours, by `BODY`.
const PROGRAM: &str = r#"
#include <algorithm>
#include <iostream>
#include <vector>
int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int tests, n;
    for (std::cin >> tests; tests-- && std::cin >> n;) {
        std::vector<long long> a(n);
        for (auto &value : a) std::cin >> value;
        long long best = a[0], sum = 0;
        BODY
        std::cout << best << "\n";
    }
}"#;
const FAST: &str = "for (auto value : a) best = std::max(best, sum = std::max(sum, 0LL) + value);";
const NAIVE: &str = "for (int i = 0; i < n; i++, sum = 0) \
    for (int j = i; j < n; j++) best = std::max(best, sum += a[j]);";

const GENERATOR: &str = "
import random, sys
random.seed(int(sys.argv[1]))
print(sys.argv[2])
for _ in range(int(sys.argv[2])):
    n = random.randint(1, 10)
    print(n)
    print(*[random.randint(-10, 10) for _ in range(n)])
";

pub fn table(bench: &Bench) {
    let write = |name: &str, text: &str| fs::write(bench.path(name), text).unwrap();
    write("problem.toml", PROBLEM);
    write("pack.py", GENERATOR);
    for (name, body) in [("fast", FAST), ("naive", NAIVE)] {
        write(&format!("{name}.cpp"), &PROGRAM.replace("BODY", body));
        let built = bench.command("c++").args(["-O2", "-o", name, &format!("{name}.cpp")]).status();
        assert!(built.unwrap().success());
    }
    let script = format!(
        "for seed in $(seq {FILES}); do {} pack.py $seed {TESTS} > in && ./fast < in > one && \
         ./naive < in > other && cmp one other || exit 1; done",
        bench.python
    );
    let theirs = median(|| {
        let started = Instant::now();
        assert!(bench.command("sh").args(["-c", &script]).status().unwrap().success());
        (FILES * TESTS) as f64 / started.elapsed().as_secs_f64()
    });
    // The first run builds the programs, and the median leaves it out.
    let ours = median(|| {
        let mut check = bench.command(env!("CARGO_BIN_EXE_banrye"));
        check.args([
            "check",
            "problem.toml",
            "fast.cpp",
            "--oracle=naive.cpp",
            "--jobs=1",
            "--json",
        ]);
        let (report, seconds) =
            timed(check.arg(format!("--time={SECONDS}s")).env("BANRYE_CACHE", bench.path("cache")));
        assert_eq!(report["verdict"], "passed", "{report}");
        report["tests"].as_f64().unwrap() / seconds
    });
    println!(
        "\nTests a second, on one core: {ours:.0}, and {theirs:.0} by a script; {:.1} times.",
        ours / theirs
    );
}
