//! Reports as JSON. Scripts depend on every field here: add freely, never rename or remove.

use serde_json::{Value, json};

use super::text::Presented;
use crate::base::units::MEGABYTE;

pub(crate) fn report(presented: &Presented) -> Value {
    let report = presented.report;
    let path = |path: &Option<std::path::PathBuf>| {
        path.as_ref().map(|it| it.to_string_lossy().into_owned())
    };
    let counterexample = report.counterexample.as_ref().map(|found| {
        json!({
            "input": found.input,
            "size": found.size,
            "expected": found.expected.as_deref().map(str::trim_end),
            "actual": found.actual.trim_end(),
            "reason": found.reason,
            "stderr": found.stderr,
            "proven_smallest": found.proven_smallest,
            "unvalidated": presented.is_unvalidated(found),
            "saved": path(&presented.saved),
            "likely_cause": presented.likely_cause.map(|(name, _)| name),
            "repeat": presented.repeat,
        })
    });
    json!({
        "problem": presented.task.name(),
        "verdict": report.verdict.to_string(),
        "cases": report.cases,
        "seconds": seconds(report.elapsed),
        "seed": report.seed,
        "exhaustive_up_to": report.exhaustive_up_to,
        "representative_up_to": report.representative_up_to,
        "largest_size": report.largest_size,
        "unchecked_cases": report.tally.unchecked,
        "highest_seconds": report.tally.peak.map(|peak| seconds(peak.time)),
        "highest_megabytes": report.tally.peak.map(|peak| peak.memory.div_ceil(MEGABYTE)),
        "candidate": presented.candidate,
        "file": path(&presented.file),
        "input": presented.input.map(|input| input.as_str()),
    "notes": presented.notes,
        "counterexample": counterexample,
    })
}

pub(crate) fn seconds(time: std::time::Duration) -> f64 {
    time.as_micros() as f64 / 1e6
}
