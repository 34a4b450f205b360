//! What is shown while a search runs: a bar on a terminal, and a failure that is slow to shrink.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::base::units::{counted, grouped};
use crate::report::abridged;
use crate::search::{Phase, Progress, Settings, Sighting};
use crate::text::printable;

const TICK: Duration = Duration::from_millis(100);
const LENGTH: u64 = 1000;
/// A failure whose report comes sooner than this is not shown twice.
const WORTH_SHOWING: Duration = Duration::from_secs(1);

/// Runs `work` under a bar that fills as the settings' budget is spent. If `shows_failure`, one
/// that is confirmed is shown while it is being shrunk.
pub(super) fn with_bar<R>(
    label: &str,
    settings: &Settings,
    shows_failure: bool,
    work: impl FnOnce(&Progress) -> R,
) -> R {
    let progress = Progress::default();
    if !io::stderr().is_terminal() && !shows_failure {
        return work(&progress);
    }
    let (running, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let progress = &progress;
        scope.spawn(move || {
            let style = ProgressStyle::with_template("{prefix} [{bar:24}] {wide_msg}");
            let style =
                style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> ");
            let bar = ProgressBar::new(LENGTH).with_style(style).with_prefix(printable(label));
            let (started, mut sighted) = (Instant::now(), None);
            while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                let by_time =
                    settings.time_budget().map(|all| started.elapsed().div_duration_f64(all));
                let by_cases = settings.cases.map(|all| progress.cases() as f64 / all as f64);
                let spent = by_time.unwrap_or(0.0).max(by_cases.unwrap_or(0.0));
                bar.set_position((spent.min(1.0) * LENGTH as f64) as u64);
                bar.set_message(describe(progress));
                sighted =
                    sighted.or_else(|| progress.take_sighting().map(|it| (it, Instant::now())));
                let is_due =
                    |it: &mut (_, Instant)| shows_failure && it.1.elapsed() >= WORTH_SHOWING;
                if let Some((sighting, _)) = sighted.take_if(is_due) {
                    bar.suspend(|| show(&sighting));
                }
            }
            bar.finish_and_clear();
        });
        let _running = running;
        work(progress)
    })
}

fn show(Sighting { verdict, size, input }: &Sighting) {
    let (size, input) = (grouped(*size as u64), abridged(input));
    let _ = writeln!(
        io::stderr(),
        "{verdict} at size {size}; looking for a smaller input than\n{input}\n"
    );
}

fn describe(progress: &Progress) -> String {
    let cases = counted(progress.cases(), "case");
    match progress.phase() {
        Phase::Searching if progress.cases() == 0 => "starting".to_owned(),
        Phase::Searching => cases,
        Phase::FullSize => format!("{cases}, now at full size"),
        Phase::Shrinking { size } => format!("shrinking, at size {size}"),
        Phase::Explaining(step) if progress.cases() == 0 => step.to_owned(),
        Phase::Explaining(step) => format!("{step}, after {}", counted(progress.cases(), "change")),
    }
}
