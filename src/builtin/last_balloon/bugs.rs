//! Planted bugs: wrong on purpose.

use super::balloons::{BOUND, Balloons, LastBalloon};
use super::running_minima;
use crate::api::Attempt;
use crate::builtin::solver::{Solver, Steps};

pub(super) const ALL: &[Solver<LastBalloon>] = &[
    Solver::bug(
        "starts-at-two",
        "counts both ends at the start, even when they are one balloon",
        1,
        starts_at_two,
    ),
    Solver::bug(
        "early-minimum",
        "moves the right-hand minimum past a balloon too early",
        3,
        early_minimum,
    ),
    Solver::bug(
        "stale-minimum",
        "keeps a right-hand minimum that it has already passed",
        3,
        stale_minimum,
    ),
    Solver::bug("neighbours-only", "looks only at the two next-door balloons", 4, neighbours_only),
    Solver::bug(
        "billion-infinity",
        "uses 10^9 as infinity, though it is a legal number",
        1,
        billion_infinity,
    ),
    Solver::bug("zero-is-unset", "takes a minimum of 0 for no minimum yet", 3, zero_is_unset),
    Solver::bug(
        "float-compare",
        "compares 32-bit floats, which cannot tell large neighbours apart",
        3,
        float_compare,
    ),
    Solver::bug(
        "rescans",
        "scans both sides again for every balloon, which takes quadratic time",
        10_001,
        rescans,
    ),
    Solver::bug("short-counter", "counts in 16 bits", 65_536, short_counter),
];

/// For each position, the minimum of everything from there on; `i64::MAX` past the end.
fn suffix_minima(numbers: &[i64]) -> Vec<i64> {
    let mut minima = vec![i64::MAX; numbers.len() + 2];
    for at in (0..numbers.len()).rev() {
        minima[at] = minima[at + 1].min(numbers[at]);
    }
    minima
}

/// Counts the balloons below the minimum on their left, or below what `right` gives.
fn count_with(numbers: &[i64], infinity: i64, right: impl Fn(usize) -> i64) -> usize {
    let mut left = infinity;
    let survives = |&(at, &number): &(usize, &i64)| {
        let survives = number < left || number < right(at).min(infinity);
        left = left.min(number);
        survives
    };
    numbers.iter().enumerate().filter(survives).count()
}

fn starts_at_two(row: &Balloons) -> Attempt<usize> {
    Ok(running_minima::solve(&row.numbers).max(2))
}

fn early_minimum(row: &Balloons) -> Attempt<usize> {
    let minima = suffix_minima(&row.numbers);
    Ok(count_with(&row.numbers, i64::MAX, |at| minima[at + 2]))
}

fn stale_minimum(row: &Balloons) -> Attempt<usize> {
    let (minima, last) = (suffix_minima(&row.numbers), row.numbers.len() - 1);
    Ok(count_with(&row.numbers, i64::MAX, |at| {
        if at == last { i64::MAX } else { minima[at.saturating_sub(1)].saturating_add(1) }
    }))
}

fn neighbours_only(row: &Balloons) -> Attempt<usize> {
    let peaks = row.numbers.windows(3).filter(|three| three[0] < three[1] && three[2] < three[1]);
    Ok(row.numbers.len() - peaks.count())
}

fn billion_infinity(row: &Balloons) -> Attempt<usize> {
    let minima = suffix_minima(&row.numbers);
    Ok(count_with(&row.numbers, BOUND, |at| minima[at + 1]))
}

fn zero_is_unset(row: &Balloons) -> Attempt<usize> {
    let (minima, mut left, mut count) = (suffix_minima(&row.numbers), 0, 0);
    for (at, &number) in row.numbers.iter().enumerate() {
        let is_new_minimum = left == 0 || number < left;
        left = if is_new_minimum { number } else { left };
        count += usize::from(is_new_minimum || number < minima[at + 1]);
    }
    Ok(count)
}

fn float_compare(row: &Balloons) -> Attempt<usize> {
    let rounded: Vec<i64> = row.numbers.iter().map(|&number| number as f32 as i64).collect();
    let minima = suffix_minima(&rounded);
    Ok(count_with(&rounded, i64::MAX, |at| minima[at + 1]))
}

fn rescans(row: &Balloons) -> Attempt<usize> {
    let mut steps = Steps::new(100_000_000);
    row.numbers.iter().try_for_each(|_| steps.spend(row.numbers.len()))?;
    Ok(running_minima::solve(&row.numbers))
}

fn short_counter(row: &Balloons) -> Attempt<usize> {
    Ok(usize::from(running_minima::solve(&row.numbers) as u16))
}
