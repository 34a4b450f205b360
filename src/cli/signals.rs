//! Ctrl-C and its kin end every command, whatever it is doing.
//!
//! A signal first asks the work to stop, so that it can report what it has found. Work that does
//! not, because it is blocked or never looks, is abandoned from a thread that does nothing else.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::thread::{self, sleep};
use std::time::Duration;

use anyhow::Result;
use signal_hook::consts::{SIGINT, SIGTERM};

use super::console::Console;
use crate::base::{cleanup, interrupt};

const POLL: Duration = Duration::from_millis(50);
/// How long any work has to stop by itself, and the last words to get out.
const GRACE: Duration = Duration::from_millis(200);
/// A search that has a failure gets this much more to confirm its best case, and then to report.
const TIME_TO_CONFIRM: Duration = Duration::from_secs(3);
const TIME_TO_REPORT: Duration = Duration::from_secs(2);

/// A flag of our own, since a search takes the request back while it confirms, and a save makes one too.
static SIGNALLED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub(super) fn received() -> bool {
    SIGNALLED.load(Ordering::Relaxed)
}

pub(super) fn watch(console: &Arc<Console>) -> Result<()> {
    for signal in [SIGINT, SIGTERM].into_iter().chain(hangup()) {
        signal_hook::flag::register(signal, interrupt::flag())?;
        signal_hook::flag::register(signal, Arc::clone(&SIGNALLED))?;
    }
    let console = Arc::clone(console);
    thread::Builder::new().spawn(move || {
        while !received() {
            sleep(POLL);
        }
        sleep(GRACE);
        if interrupt::has_something_to_report() {
            sleep(TIME_TO_CONFIRM);
            interrupt::request();
            sleep(TIME_TO_REPORT);
        }
        abandon(&console)
    })?;
    Ok(())
}

fn abandon(console: &Console) -> ! {
    cleanup::release_all();
    thread::scope(|scope| {
        // On another thread, as the work may be stuck on a full pipe with the stream locked.
        let _ = thread::Builder::new().spawn_scoped(scope, || console.interrupted());
        sleep(GRACE);
        signal_hook::low_level::exit(console.status_if_interrupted().code().into())
    })
}

/// The signal of a closed terminal, unless `nohup` has it ignored.
#[allow(unsafe_code, reason = "only a system call tells whether a signal is ignored")]
fn hangup() -> Option<c_int> {
    #[cfg(unix)]
    // SAFETY: this installs no handler, and none has been installed that it could displace.
    if unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) } != libc::SIG_IGN {
        return Some(libc::SIGHUP);
    }
    None
}
