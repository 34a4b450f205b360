//! Makes a verdict of a Rust solver that never returns, or overflows its stack.

#[cfg_attr(
    not(all(
        target_os = "linux",
        any(target_arch = "x86_64", target_arch = "aarch64"),
        not(fuzzing)
    )),
    path = "unwatched.rs"
)]
mod call;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use super::Attempt;
use crate::base::units::{MEGABYTE, show_memory, show_time};
use crate::search::{Fault, Rigor, SOLVER_STACK, Verdict};

pub(super) const OVERFLOWED_STACK: &str = "overflowed its stack";

/// How often a call is looked at.
const TICK: Duration = Duration::from_millis(2);
/// An input gets the time limit once more for each so many values.
const VALUES_A_LIMIT: usize = 100_000;
const MEMORY: u64 = 2048 * MEGABYTE;
/// Once a call has run away, a quick one is given this, or some times what the slowest answer took.
const QUICK_TICKS: u32 = 8;
const QUICK_MARGIN: u32 = 8;
const QUICK_STACK: usize = 16 << 20;

#[derive(Clone, Copy)]
#[cfg_attr(any(fuzzing, not(target_os = "linux")), allow(dead_code, reason = "nothing watches"))]
struct Allowance {
    ticks: u32,
    stack: usize,
}

/// What a call had too much of.
#[derive(Clone, Copy)]
#[cfg_attr(any(fuzzing, not(target_os = "linux")), allow(dead_code, reason = "nothing watches"))]
enum Runaway {
    Time,
    Stack,
    Memory,
}

pub(crate) struct Watchdog {
    time_limit: Duration,
    /// The first call that was stopped. Until there is one, every call gets its full allowance,
    /// since to stop a correct solver might leave a lock of its own taken.
    first: OnceLock<Fault>,
    slowest_answer: AtomicU32,
}

impl Watchdog {
    pub(crate) fn new(time_limit: Duration) -> Self {
        Self { time_limit, first: OnceLock::new(), slowest_answer: AtomicU32::new(0) }
    }

    /// How a run of this rigor is really made.
    pub(crate) fn rigor(&self, asked: Rigor) -> Rigor {
        self.first.get().map_or(Rigor::Exact, |_| asked)
    }

    /// Calls a solver on an input of `size`. A panic passes through.
    pub(crate) fn call<A>(
        &self,
        size: usize,
        rigor: Rigor,
        solve: impl FnOnce() -> Attempt<A>,
    ) -> Attempt<A> {
        let time = self.time_limit.saturating_mul(1 + (size / VALUES_A_LIMIT) as u32);
        let ticks = u32::try_from(time.as_millis() / TICK.as_millis()).unwrap_or(u32::MAX);
        let earlier = self.first.get().filter(|_| rigor == Rigor::Quick);
        let allowance = match earlier {
            None => Allowance { ticks, stack: SOLVER_STACK },
            Some(_) => {
                let ticks = QUICK_TICKS.max(QUICK_MARGIN * self.slowest_answer.load(Relaxed));
                Allowance { ticks, stack: QUICK_STACK }
            }
        };
        let (verdict, reason) = match (call::within(allowance, solve), earlier) {
            (Ok((answer, 0)), _) => return answer,
            (Ok((answer, ticks)), _) => {
                self.slowest_answer.fetch_max(ticks, Relaxed);
                return answer;
            }
            (Err(_), Some(earlier)) => return Err(earlier.clone()),
            (Err(Runaway::Time), _) => {
                (Verdict::TimeLimit, format!("did not finish in {}", show_time(time)))
            }
            (Err(Runaway::Memory), _) => {
                (Verdict::MemoryLimit, format!("needed more than {}", show_memory(MEMORY)))
            }
            (Err(Runaway::Stack), _) => {
                let stack = show_memory(SOLVER_STACK as u64);
                (Verdict::RuntimeError, format!("{OVERFLOWED_STACK} of {stack}"))
            }
        };
        let fault = Fault { verdict, reason, output: String::new() };
        self.first.get_or_init(|| fault.clone());
        Err(fault)
    }
}
