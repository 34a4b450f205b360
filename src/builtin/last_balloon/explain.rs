//! How each balloon survives, or why it cannot.

use std::fmt::Write;

use super::running_minima;

const MOST_TOLD: usize = 20;

pub(super) fn fates(numbers: &[i64]) -> String {
    let mut text =
        "Popping the larger of each pair leaves the smallest of each side next to a balloon.\n"
            .to_owned();
    let told = &numbers[..numbers.len().min(MOST_TOLD)];
    let width = told.iter().map(|number| number.to_string().len()).max().unwrap_or(0);
    for (at, number) in told.iter().enumerate() {
        let smaller = |side: &[i64]| side.iter().min().filter(|&least| least < number).copied();
        let fate = match (smaller(&numbers[..at]), smaller(&numbers[at + 1..])) {
            (None, None) => "survives: it is the smallest of all".to_owned(),
            (Some(left), None) => {
                format!("survives: the one smaller pop takes {left}, on its left")
            }
            (None, Some(right)) => {
                format!("survives: the one smaller pop takes {right}, on its right")
            }
            (Some(left), Some(right)) => {
                format!("cannot:   {left} on its left and {right} on its right are both smaller")
            }
        };
        let _ = writeln!(text, "{number:>width$}  {fate}");
    }
    if numbers.len() > told.len() {
        let _ = writeln!(text, "… and {} more balloons", numbers.len() - told.len());
    }
    let _ = writeln!(text, "answer: {}", running_minima::solve(numbers));
    text
}
