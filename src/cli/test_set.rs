//! `tests`: a small, strong set of tests with their answers.

use anyhow::Result;

use super::args::{Format, Tests};
use super::bar::with_bar;
use super::console::Console;
use super::page::Page;
use super::saved;
use super::target::Located;
use crate::package;
use crate::package::suite::{Layout, Order};
use crate::search::Settings;

pub(super) fn run(args: &Tests, console: &Console) -> Result<()> {
    let mut page = Page::open(&args.page)?;
    let layout = match args.format {
        Format::Plain => Layout::Plain,
        Format::Kattis => Layout::Kattis,
    };
    layout.ensure_vacant(&args.out)?;
    let usual = args.budget.settings();
    let settings = Settings { is_strict: usual.time.is_some(), ..usual };
    let options = package::Options {
        is_counted: settings.is_counted(),
        wants_fast_answers: true,
        oracle_time: settings.time,
        ..args.judging.options(&args.includes)
    };
    let target = Located::find(&args.problem)?.open(&options, console)?;
    let task = &*target.task;
    let order = Order {
        task,
        package: target.package.as_deref(),
        wrong: package::solutions(&args.wrong, &options)?,
        saved: saved::earlier(task, console)?,
        count: args.count.map(usize::from),
        settings: &settings,
    };
    let report = with_bar("choosing tests", &settings, false, |_| order.write(layout, &args.out))?;
    console.report(&report)?;
    page.add(&report, console)
}
