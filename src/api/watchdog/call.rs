//! Runs a call on a stack of its own, under a timer that can make it return.
//!
//! A child process would lose whatever else the solver does, such as counting its calls, and a
//! thread cannot be ended. So a signal interrupts the call every tick, and past a limit its handler
//! moves the thread to the end of the call. What the call held is leaked, never dropped or reused.
#![allow(unsafe_code, reason = "only a signal can stop a call, and it needs the registers")]

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::sync::Once;
use std::sync::atomic::{Ordering::SeqCst, compiler_fence};
use std::{mem, ptr};

use corosensei::stack::{DefaultStack, Stack};
use corosensei::trap::{CoroutineTrapHandler, TrapHandlerRegs};
use corosensei::{Coroutine, Yielder};

use super::{Allowance, MEMORY, Runaway, TICK};
use crate::search::SOLVER_STACK;

/// Debuggers pass it on silently, and a stray one is ignored.
const SIGNAL: c_int = libc::SIGURG;
/// The stack is only measured at a tick, so there is as much again below its limit.
const WHOLE_STACK: usize = 2 * SOLVER_STACK;
/// A call is not stopped inside the C library, where it may hold the allocator's lock, unless it
/// has come this near to the end of its stack, or stays there for this many ticks.
const LAST_STACK: usize = SOLVER_STACK / 4;
const TICKS_OF_GRACE: u32 = 100;
/// After this many ticks without a call, the timer stops until the next.
const IDLE_TICKS: u32 = 16;
/// The top of a stopped call's stack stays, since threads that it started may borrow from there.
const KEPT_STACK: usize = 1 << 20;

/// What the handler knows of the call that is running on its thread.
#[derive(Clone, Copy)]
struct Call {
    exit: CoroutineTrapHandler<Option<Runaway>>,
    stack_base: usize,
    allowance: Allowance,
}

struct Resources {
    stack: DefaultStack,
    timer: Timer,
}

thread_local! {
    static RESOURCES: Cell<Option<Resources>> = const { Cell::new(None) };
    // The handler uses the rest, which need neither setting up nor dropping.
    static CALL: Cell<Option<Call>> = const { Cell::new(None) };
    static IS_CALLING: Cell<bool> = const { Cell::new(false) };
    /// Since the latest call started, or ended.
    static TICKS: Cell<u32> = const { Cell::new(0) };
    static OVERDUE_TICKS: Cell<u32> = const { Cell::new(0) };
    static MEMORY_AT_FIRST: Cell<[u64; 2]> = const { Cell::new([0; 2]) };
    static TICKING: Cell<Option<libc::timer_t>> = const { Cell::new(None) };
}

/// What `work` gives and the ticks that it took, unless it was stopped.
pub(super) fn within<T>(
    allowance: Allowance,
    work: impl FnOnce() -> T,
) -> Result<(T, u32), Runaway> {
    let resources = (!IS_CALLING.get()).then(|| RESOURCES.take().or_else(Resources::new));
    let Some(Resources { mut stack, timer }) = resources.flatten() else { return Ok((work(), 0)) };
    let (stack_base, mut result) = (stack.base().get(), None);
    let body = |_: &Yielder<(), ()>, ()| {
        set_calling(true);
        if TICKING.replace(Some(timer.0)).is_none() {
            set_period(timer.0, TICK.subsec_nanos());
        }
        let ending = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work));
        result = Some((ending, TICKS.get()));
        set_calling(false);
        None
    };
    // SAFETY: the coroutine ends within this function, before anything that it borrows.
    let mut coroutine = unsafe { Coroutine::with_stack_unchecked(&mut stack, body) };
    CALL.set(Some(Call { exit: coroutine.trap_handler(), stack_base, allowance }));
    let runaway = coroutine.resume(()).as_return().flatten();
    drop(coroutine);
    if let Some(runaway) = runaway {
        let bottom = (stack_base - WHOLE_STACK) as *mut c_void;
        // SAFETY: those pages are this stack's, and nothing runs on it any more.
        unsafe { libc::madvise(bottom, WHOLE_STACK - KEPT_STACK, libc::MADV_DONTNEED) };
        mem::forget((stack, result));
        return Err(runaway);
    }
    RESOURCES.set(Some(Resources { stack, timer }));
    let (ending, ticks) = result.expect("a call that was not stopped has ended");
    Ok((ending.unwrap_or_else(|panic| std::panic::resume_unwind(panic)), ticks))
}

fn set_calling(is_calling: bool) {
    compiler_fence(SeqCst);
    IS_CALLING.set(false);
    compiler_fence(SeqCst);
    TICKS.set(0);
    OVERDUE_TICKS.set(0);
    compiler_fence(SeqCst);
    IS_CALLING.set(is_calling);
    compiler_fence(SeqCst);
}

impl Resources {
    /// `None` if the system has none to give, and then calls go unwatched.
    fn new() -> Option<Self> {
        static INSTALL: Once = Once::new();
        // SAFETY: both structures may be all zeros, and the handler has the type that its flag says.
        let timer = unsafe {
            INSTALL.call_once(|| {
                let mut action: libc::sigaction = mem::zeroed();
                action.sa_sigaction = on_tick as *const () as usize;
                action.sa_flags = libc::SA_SIGINFO | libc::SA_RESTART;
                libc::sigaction(SIGNAL, &action, ptr::null_mut());
            });
            let (mut event, mut timer): (libc::sigevent, _) = (mem::zeroed(), ptr::null_mut());
            (event.sigev_notify, event.sigev_signo) = (libc::SIGEV_THREAD_ID, SIGNAL);
            event.sigev_notify_thread_id = libc::syscall(libc::SYS_gettid) as c_int;
            (libc::timer_create(libc::CLOCK_MONOTONIC, &mut event, &mut timer) == 0)
                .then(|| Timer(timer))?
        };
        Some(Self { stack: DefaultStack::new(WHOLE_STACK).ok()?, timer })
    }
}

struct Timer(libc::timer_t);

impl Drop for Timer {
    fn drop(&mut self) {
        TICKING.set(None);
        compiler_fence(SeqCst);
        // SAFETY: it was created for this value, and the handler no longer knows of it.
        unsafe { libc::timer_delete(self.0) };
    }
}

/// Zero stops it.
fn set_period(timer: libc::timer_t, nanoseconds: u32) {
    let period = libc::timespec { tv_sec: 0, tv_nsec: nanoseconds.into() };
    let setting = libc::itimerspec { it_interval: period, it_value: period };
    // SAFETY: the timer is this thread's, and has not been deleted.
    unsafe { libc::timer_settime(timer, 0, &setting, ptr::null_mut()) };
}

/// Time is counted in the ticks that arrive, so a busy machine or a debugger adds none.
extern "C" fn on_tick(_: c_int, _: *mut libc::siginfo_t, context: *mut c_void) {
    let ticks = TICKS.replace(TICKS.get().saturating_add(1));
    let Some(call) = IS_CALLING.get().then(|| CALL.get()).flatten() else {
        if let Some(timer) = (ticks >= IDLE_TICKS).then(|| TICKING.take()).flatten() {
            set_period(timer, 0);
        }
        return;
    };
    // SAFETY: with `SA_SIGINFO`, this is the interrupted thread's context, and the handler's alone.
    let registers = unsafe { &mut (*context.cast::<libc::ucontext_t>()).uc_mcontext };
    let [instruction, stack_pointer] = place(registers);
    if !call.exit.stack_ptr_in_bounds(stack_pointer) {
        return;
    }
    let depth = call.stack_base - stack_pointer;
    let runaway = match () {
        () if depth > call.allowance.stack => Runaway::Stack,
        () if has_grown(ticks == 0) => Runaway::Memory,
        () if ticks >= call.allowance.ticks => Runaway::Time,
        () => return,
    };
    let can_wait = OVERDUE_TICKS.replace(OVERDUE_TICKS.get() + 1) < TICKS_OF_GRACE
        && depth < WHOLE_STACK - LAST_STACK;
    if can_wait && library_at(instruction) == library_at(libc::malloc as *const () as usize) {
        return;
    }
    set_calling(false);
    // SAFETY: the stack pointer is the coroutine's, and the registers are set as it says. The call
    // never goes on, and its stack is not used again.
    redirect(registers, unsafe { call.exit.setup_trap_handler(move || Some(runaway)) });
}

/// Whether this thread has touched too much new memory, and the process has kept it.
fn has_grown(is_first_tick: bool) -> bool {
    // SAFETY: the structure may be all zeros, and the call only fills it in.
    let usage = unsafe {
        let mut usage: libc::rusage = mem::zeroed();
        libc::getrusage(libc::RUSAGE_THREAD, &mut usage);
        usage
    };
    let now = [usage.ru_minflt as u64 * 4096, usage.ru_maxrss as u64 * 1024];
    if is_first_tick {
        MEMORY_AT_FIRST.set(now);
    }
    now.iter().zip(MEMORY_AT_FIRST.get()).all(|(now, first)| now.saturating_sub(first) > MEMORY)
}

fn library_at(address: usize) -> *mut c_void {
    // SAFETY: the structure may be all zeros, and the address is only looked up.
    unsafe {
        let mut found: libc::Dl_info = mem::zeroed();
        libc::dladdr(address as *const c_void, &mut found);
        found.dli_fbase
    }
}

#[cfg(target_arch = "x86_64")]
fn place(registers: &libc::mcontext_t) -> [usize; 2] {
    [libc::REG_RIP, libc::REG_RSP].map(|it| registers.gregs[it as usize] as usize)
}

#[cfg(target_arch = "x86_64")]
fn redirect(registers: &mut libc::mcontext_t, to: TrapHandlerRegs) {
    use libc::{REG_RBP, REG_RDI, REG_RIP, REG_RSI, REG_RSP};
    let values = [to.rip, to.rsp, to.rbp, to.rdi, to.rsi];
    for (register, value) in [REG_RIP, REG_RSP, REG_RBP, REG_RDI, REG_RSI].into_iter().zip(values) {
        registers.gregs[register as usize] = value as i64;
    }
}

#[cfg(target_arch = "aarch64")]
fn place(registers: &libc::mcontext_t) -> [usize; 2] {
    [registers.pc as usize, registers.sp as usize]
}

#[cfg(target_arch = "aarch64")]
fn redirect(registers: &mut libc::mcontext_t, to: TrapHandlerRegs) {
    (registers.pc, registers.sp) = (to.pc, to.sp);
    for (register, value) in [(0, to.x0), (1, to.x1), (29, to.x29), (30, to.lr)] {
        registers.regs[register] = value;
    }
}
