//! Planted bugs: wrong on purpose.

use super::puzzle::{Permutations, UnfairPuzzle};
use crate::api::Attempt;
use crate::builtin::solver::{Solver, Steps};

pub(super) const ALL: &[Solver<UnfairPuzzle>] = &[
    Solver::bug("no-reversal", "forgets that the sequence may be reversed", 3, no_reversal),
    Solver::bug("no-wrap", "picks the direction without wrapping round the end", 3, no_wrap),
    Solver::bug(
        "assumes-two",
        "looks at the second number even when there is only one",
        1,
        assumes_two,
    ),
    Solver::bug("stops-early", "stops comparing two places before the end", 4, stops_early),
    Solver::bug(
        "digit-string",
        "treats the sequence as a string of digits, and reverses that",
        10,
        digit_string,
    ),
    Solver::bug(
        "mixed-directions",
        "lets each place match in either direction",
        5,
        mixed_directions,
    ),
    Solver::bug(
        "no-separators",
        "joins the numbers with nothing between, so 1 11 looks like 11 1",
        11,
        no_separators,
    ),
    Solver::bug(
        "every-rotation",
        "builds every rotation, which takes quadratic time",
        7072,
        every_rotation,
    ),
    Solver::bug("short-index", "keeps the starting place in 16 bits", 65_537, short_index),
];

impl Permutations {
    fn anchor(&self) -> usize {
        self.first.iter().position(|&value| value == self.second[0]).unwrap_or(0)
    }

    /// Whether the second sequence's number at `at` is the first's, `at` steps on from `start`.
    fn agrees(&self, start: usize, forwards: bool, at: usize) -> bool {
        let len = self.first.len();
        self.second[at] == self.first[if forwards { start + at } else { start + len - at } % len]
    }

    fn matches(&self, start: usize, forwards: bool) -> bool {
        (0..self.first.len()).all(|at| self.agrees(start, forwards, at))
    }
}

fn no_reversal(pair: &Permutations) -> Attempt<bool> {
    Ok(pair.matches(pair.anchor(), true))
}

fn no_wrap(pair: &Permutations) -> Attempt<bool> {
    let anchor = pair.anchor();
    Ok(pair.matches(anchor, pair.first.get(anchor + 1) == pair.second.get(1)))
}

fn assumes_two(pair: &Permutations) -> Attempt<bool> {
    let anchor = pair.anchor();
    Ok(pair.matches(anchor, pair.agrees(anchor, true, 1)))
}

fn stops_early(pair: &Permutations) -> Attempt<bool> {
    let (anchor, compared) = (pair.anchor(), pair.first.len().saturating_sub(2));
    Ok([true, false].into_iter().any(|way| (0..compared).all(|at| pair.agrees(anchor, way, at))))
}

fn mixed_directions(pair: &Permutations) -> Attempt<bool> {
    let anchor = pair.anchor();
    Ok((0..pair.first.len())
        .all(|at| pair.agrees(anchor, true, at) || pair.agrees(anchor, false, at)))
}

fn digits<'a>(values: impl Iterator<Item = &'a u32>) -> String {
    values.map(u32::to_string).collect()
}

fn digit_string(pair: &Permutations) -> Attempt<bool> {
    let (circle, goal) = (digits(pair.first.iter()).repeat(2), digits(pair.second.iter()));
    Ok(circle.contains(&goal) || circle.contains(&goal.chars().rev().collect::<String>()))
}

fn no_separators(pair: &Permutations) -> Attempt<bool> {
    let circle = digits(pair.first.iter()).repeat(2);
    Ok(circle.contains(&digits(pair.second.iter()))
        || circle.contains(&digits(pair.second.iter().rev())))
}

fn every_rotation(pair: &Permutations) -> Attempt<bool> {
    let mut steps = Steps::new(100_000_000);
    for forwards in [true, false] {
        for start in 0..pair.first.len() {
            steps.spend(pair.first.len())?;
            if pair.matches(start, forwards) {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

fn short_index(pair: &Permutations) -> Attempt<bool> {
    let anchor = usize::from(pair.anchor() as u16);
    Ok(pair.matches(anchor, true) || pair.matches(anchor, false))
}
