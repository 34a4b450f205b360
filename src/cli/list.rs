//! `list`.

use std::fmt::Write;

use anyhow::Result;
use serde_json::{Value, json};

use super::console::Console;
use crate::base::units::{MEGABYTE, grouped, show_memory, show_time};
use crate::builtin::{Entry, Listed, REGISTRY, SolverKind};
use crate::report::style::HEADING;

pub(super) fn run(console: &Console) -> Result<()> {
    console.result(
        || REGISTRY.map(describe).join("\n"),
        || json!({ "problems": REGISTRY.map(object) }),
    )
}

fn label(solver: &Listed) -> &'static str {
    match solver.kind {
        SolverKind::Solver => "solver",
        SolverKind::Oracle => "oracle",
        SolverKind::Bug { .. } => "bug",
    }
}

fn describe(entry: &dyn Entry) -> String {
    let (facts, sizes) = (entry.facts(), entry.sizes());
    let mut text = format!(
        "{HEADING}{}{HEADING:#}  {} {}, {}\n  {} ≤ {} ≤ {}; {}, {}\n",
        facts.name,
        facts.judge,
        facts.number,
        facts.title,
        sizes.start(),
        facts.size_name,
        grouped(*sizes.end() as u64),
        show_time(facts.limits.time),
        show_memory(facts.limits.memory),
    );
    for solver in entry.solvers() {
        let _ = writeln!(text, "  {:<7} {:<22} {}", label(&solver), solver.name, solver.about);
    }
    text
}

fn object(entry: &dyn Entry) -> Value {
    let (facts, solvers) = (entry.facts(), entry.solvers());
    let names = |wanted: &str| -> Vec<&str> {
        solvers.iter().filter(|solver| label(solver) == wanted).map(|solver| solver.name).collect()
    };
    json!({
        "name": facts.name,
        "solvers": names("solver"),
        "oracles": names("oracle"),
        "bugs": names("bug"),
        "judge": facts.judge,
        "number": facts.number,
        "url": facts.url,
        "min_size": entry.sizes().start(),
        "max_size": entry.sizes().end(),
        "time_limit_seconds": facts.limits.time.as_secs(),
        "memory_limit_megabytes": facts.limits.memory / MEGABYTE,
    })
}
