//! `verify`: built-in solvers against their oracles, and audits of custom problems.

use std::fmt::Write;
use std::path::Path;
use std::time::Instant;

use anyhow::{Result, ensure};
use serde_json::json;

use super::args::Verify;
use super::progress::with_bar;
use super::saved;
use super::target::Place;
use crate::base::units::counted;
use crate::builtin::{Entry, REGISTRY};
use crate::files;
use crate::package::{self, Audit};
use crate::report::console::{BAD, Console, GOOD, Status};
use crate::report::json;
use crate::report::text::{Presented, abridged, is_abridged};
use crate::search::{Case, Settings};
use crate::text::printable;

pub(super) fn run(args: &Verify, console: &Console) -> Result<()> {
    let places = choose(args)?;
    let mut settings = args.budget.settings();
    settings.time = settings.time_budget().map(|all| all / places.len() as u32);
    super::catch_interrupts()?;
    for place in places {
        match place {
            Place::Builtin(entry) => solvers(entry, args, &settings, console)?,
            Place::Files(path) => audit(&path, args, &settings, console)?,
        }
        if crate::base::interrupt::requested() {
            break;
        }
    }
    Ok(())
}

/// The named problems, or else every built-in that has the named solver.
fn choose(args: &Verify) -> Result<Vec<Place>> {
    if !args.problems.is_empty() {
        return args.problems.iter().map(|problem| Place::find(problem)).collect();
    }
    let names =
        |entry: &dyn Entry| entry.solvers().into_iter().map(|solver| solver.name).chain(["oracle"]);
    let wanted = args.solver.as_deref().unwrap_or("oracle");
    let having = REGISTRY.into_iter().filter(|&entry| names(entry).any(|name| name == wanted));
    let places: Vec<Place> = having.map(Place::Builtin).collect();
    let nearest =
        crate::text::nearest(wanted, REGISTRY.into_iter().flat_map(names)).unwrap_or_default();
    ensure!(
        !places.is_empty(),
        "no problem has a solver called `{wanted}`; did you mean `{nearest}`?"
    );
    Ok(places)
}

fn solvers(entry: &dyn Entry, args: &Verify, settings: &Settings, console: &Console) -> Result<()> {
    let (task, solver) = (entry.task(), args.solver.as_deref());
    let verified =
        with_bar(task.name(), settings, |progress| entry.verify(solver, None, settings, progress))?;
    let mut presented = Presented::new(&*task, &verified.report, verified.solvers.join(", "));
    if let Some(found) = &verified.report.counterexample {
        presented.saved =
            is_abridged(&found.input).then(|| saved::keep(&*task, found, console)).flatten();
        presented.repeat =
            super::check::same_command(args.budget.seed.is_none().then_some(settings.seed));
    }
    presented.print(console)
}

fn audit(path: &Path, args: &Verify, settings: &Settings, console: &Console) -> Result<()> {
    ensure!(
        args.solver.is_none(),
        "--solver is for built-in problems, and {} is not one",
        files::shown(path)
    );
    let started = Instant::now();
    let options = args.includes.options();
    let audit = with_bar("auditing", settings, |_| package::audit(path, &options, settings))?;
    let passed = audit.findings.iter().all(|finding| finding.passed);
    if !passed {
        console.record(Status::Found);
    }
    let verdict = if passed { "passed" } else { "audit-failed" };
    console.result(
        || describe(&audit, verdict, settings.seed),
        || {
            let findings = audit.findings.iter().map(|finding| {
                let input = finding.input.as_ref().map(|input| input.as_str());
                json!({ "passed": finding.passed, "summary": finding.summary, "input": input })
            });
            let failed = audit.findings.iter().filter(|finding| !finding.passed);
            let shown = failed
                .filter_map(|finding| Some((finding.input.as_ref()?, &finding.summary)))
                .next();
            json!({
                "problem": audit.name,
                "verdict": verdict,
                "cases": audit.cases,
                "seconds": json::seconds(started.elapsed()),
                "seed": settings.seed,
                "exhaustive_up_to": 0,
                "largest_size": audit.largest_size,
                "findings": findings.collect::<Vec<_>>(),
            "notes": audit.notes,
                "counterexample": shown.map(|(input, summary)| json!({
                    "input": input.as_str(),
                    "size": input.size(),
                    "expected": null,
                    "actual": "",
                    "reason": summary,
                    "stderr": "",
                    "proven_smallest": false,
                    "saved": null,
                })),
            })
        },
    )?;
    audit.notes.iter().for_each(|note| console.note(note));
    Ok(())
}

fn describe(audit: &Audit, verdict: &str, seed: u64) -> String {
    let style = if verdict == "passed" { GOOD } else { BAD };
    let (name, cases) = (printable(&audit.name), counted(audit.cases, "case"));
    let mut text = format!(
        "{style}{verdict}{style:#}  {name}: {cases} up to size {} (seed {seed})\n",
        audit.largest_size
    );
    for finding in &audit.findings {
        let (style, mark) = if finding.passed { (GOOD, "ok") } else { (BAD, "FAILED") };
        let _ = writeln!(
            text,
            "  {style}{mark:<6}{style:#}  {}",
            printable(finding.summary.trim_end())
        );
        if let Some(input) = finding.input.as_ref().filter(|_| !finding.passed) {
            let _ = writeln!(text, "input:\n{}", abridged(input.as_str()));
        }
    }
    text
}
