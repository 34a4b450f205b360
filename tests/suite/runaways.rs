//! Solvers that never return, or overflow their stack.

use std::hint::black_box;
use std::panic::catch_unwind;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use banrye::described::{self, Described, Values};
use banrye::{Settings, Verdict};

struct Number(u64);

impl Described for Number {
    type Answer = u64;
    const DESCRIPTION: &str = "input = 'N'\nconstraints = '0 <= N <= 100'";
    const TIME_LIMIT: Duration = Duration::from_millis(1500);

    fn read(values: &Values) -> Self {
        Self(values.get("N"))
    }
    fn oracle(&self) -> u64 {
        self.0
    }
    fn show(answer: &u64) -> String {
        answer.to_string()
    }
}

/// It allocates in each call, so it is mostly inside the allocator when its stack runs out.
fn recurses(n: u64) -> u64 {
    let held = black_box((vec![n], [n; 256]));
    if n == 0 {
        0
    } else {
        recurses(if n == 37 { n } else { n - 1 }) + black_box(held).0.len() as u64
    }
}

fn spins(number: &Number) -> u64 {
    while black_box(number.0) >= 37 {}
    number.0
}

#[test]
fn the_search_shrinks_a_stack_overflow_and_the_solver_keeps_its_side_effects() {
    let calls = AtomicU64::new(0);
    let solver = |number: &Number| {
        calls.fetch_add(1, Relaxed);
        recurses(number.0)
    };
    let report = described::check_with(&Settings::default().cases(200), solver).unwrap();
    let found = report.counterexample.unwrap();
    assert_eq!((report.verdict, &*found.input), (Verdict::RuntimeError, "37\n"));
    assert!(found.reason.starts_with("overflowed its stack") && calls.into_inner() > 2);
}

#[test]
fn the_search_shrinks_a_solver_that_sleeps_for_ever() {
    let sleeps = |number: &Number| {
        while black_box(number.0) >= 37 {
            std::thread::park();
        }
        number.0
    };
    let report = described::check(sleeps).unwrap();
    assert_eq!(
        (report.verdict, &*report.counterexample.unwrap().input),
        (Verdict::TimeLimit, "37\n")
    );
}

#[test]
fn a_property_and_a_replay_show_the_shrunk_input_too() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "90\n").unwrap();
    let failures = [
        (catch_unwind(|| described::quickcheck(spins)), "did not finish in"),
        (
            catch_unwind(|| described::replay(&file, |it: &Number| recurses(it.0))),
            "overflowed its stack",
        ),
    ];
    for (failure, why) in failures {
        let message = *failure.unwrap_err().downcast::<String>().unwrap();
        assert!(
            message.contains(&format!("input:\n37\nexpected: 37\nactual:   {why}")),
            "{message}"
        );
    }
}
