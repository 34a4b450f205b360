//! The two sequences, aligned.

use std::fmt::Write;

use super::puzzle::UnfairPuzzle;
use super::rotation_check;
use crate::api::Problem;

const WIDEST_DRAWN: usize = 16;

pub(super) fn aligned(first: &[u32], second: &[u32]) -> String {
    let len = first.len();
    let anchor = first.iter().position(|&value| value == second[0]).unwrap_or(0);
    let mut text = format!(
        "The moves only read the first sequence as a circle, from anywhere and either way.\n\
         The second starts with {}, which is at place {} of the first.\n",
        second[0],
        anchor + 1,
    );
    for (way, stride) in [("forwards", 1), ("backwards", len - 1)] {
        let reading =
            |at: usize| first[((anchor as u64 + at as u64 * stride as u64) % len as u64) as usize];
        let difference = (0..len).find(|&at| reading(at) != second[at]);
        let from = difference
            .unwrap_or(0)
            .saturating_sub(WIDEST_DRAWN / 2)
            .min(len.saturating_sub(WIDEST_DRAWN));
        let shown = from..len.min(from + WIDEST_DRAWN);
        let width = len.to_string().len() + 1;
        let (lead, trail) =
            (if from > 0 { " …" } else { "" }, if shown.end < len { " …" } else { "" });
        let row = |value: &dyn Fn(usize) -> u32| -> String {
            let cells: String = shown.clone().map(|at| format!("{:>width$}", value(at))).collect();
            format!("{lead}{cells}{trail}")
        };
        let _ = writeln!(text, "\nfirst, {way:<9}{}", row(&reading));
        let _ = writeln!(text, "{:<16}{}", "second", row(&|at| second[at]));
        let Some(at) = difference else {
            let _ = writeln!(text, "{:<16} the same all the way", "");
            break;
        };
        let column = 16 + lead.chars().count() + (at - from + 1) * width;
        let _ = writeln!(text, "{:>column$} they differ at place {}", "^", at + 1);
    }
    let _ = writeln!(text, "answer: {}", UnfairPuzzle::show(&rotation_check::solve(first, second)));
    text
}
