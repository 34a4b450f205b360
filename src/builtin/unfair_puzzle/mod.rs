//! unfair-puzzle: whether reversals and rotations turn one permutation into another.

mod bugs;
mod decoder;
mod explain;
mod reduce;
mod rotation_check;
mod shapes;

use std::fmt;
use std::ops::RangeInclusive;

use banrye_oracles::unfair_puzzle::{closure, neighbour_pairs};

use super::contract::{Builtin, Facts, judge_text_impls, tuning};
use super::solver::{Solvable, Solver};
use crate::api::{Choices, Encoder, Problem, Tuning};
use crate::base::units::Limits;
use crate::search::{Halt, Shrinker, Wish};
use crate::text::{Reader, Rules, TextError, write_row};

const LONGEST: usize = 1_000_000;
/// Up to here the literal oracle is quick enough to run on every case.
const LONGEST_CLOSURE: usize = 32;

/// Baekjoon 15501: two permutations of 1..=n, for n from 1 to 10^6. The answer is whether
/// reversals and one-step rotations turn the first into the second.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnfairPuzzle(Permutations);

/// Two permutations of 1..=n, for n of at least 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Permutations {
    first: Vec<u32>,
    second: Vec<u32>,
}

judge_text_impls!(UnfairPuzzle);

impl UnfairPuzzle {
    /// The sequence to start from.
    pub fn first(&self) -> &[u32] {
        &self.0.first
    }

    /// The sequence to reach.
    pub fn second(&self) -> &[u32] {
        &self.0.second
    }
}

impl Permutations {
    fn read(reader: &mut Reader, rules: Rules) -> Result<Self, TextError> {
        let len = reader.size("n", LONGEST, rules)?;
        let first = read_permutation(reader, len, "the first sequence's number")?;
        Ok(Self { first, second: read_permutation(reader, len, "the second sequence's number")? })
    }
}

fn read_permutation(reader: &mut Reader, len: usize, name: &str) -> Result<Vec<u32>, TextError> {
    let row = reader.row::<u32>(len, name, 1..=len as i64)?;
    let mut seen = vec![0u64; len / 64 + 1];
    for &value in &row.values {
        seen[value as usize / 64] |= 1 << (value % 64);
    }
    if seen.iter().map(|word| word.count_ones() as usize).sum::<usize>() == len {
        return Ok(row.values);
    }
    let mut seen = vec![false; len + 1];
    let is_repeat = |&value: &u32| std::mem::replace(&mut seen[value as usize], true);
    let at = row.values.iter().position(is_repeat).unwrap_or(0);
    let message =
        format!("{} is repeated; a sequence holds each of 1 to {len} once", row.values[at]);
    Err(reader.error_in(&row, at, message))
}

impl fmt::Display for Permutations {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.first.len())?;
        write_row(f, &self.first)?;
        write_row(f, &self.second)
    }
}

impl Problem for UnfairPuzzle {
    type Answer = bool;
    const SIZES: RangeInclusive<usize> = 1..=LONGEST;
    const TUNING: Option<Tuning<Self>> = tuning();

    fn draw(size: usize, choices: &mut Choices) -> Self {
        Self(decoder::draw(size, choices))
    }

    fn size(&self) -> usize {
        self.first().len()
    }

    fn oracle(&self) -> bool {
        let literal =
            (self.size() <= LONGEST_CLOSURE).then(|| closure(self.first(), self.second()));
        literal.and_then(Result::ok).unwrap_or_else(|| neighbour_pairs(self.first(), self.second()))
    }

    fn show(good: &bool) -> String {
        if *good { "good puzzle" } else { "bad puzzle" }.to_owned()
    }
}

impl Solvable for UnfairPuzzle {
    type WellFormed = Permutations;

    fn well_formed(&self) -> &Permutations {
        &self.0
    }
}

impl Builtin for UnfairPuzzle {
    const FACTS: Facts = Facts {
        name: "unfair-puzzle",
        title: "부당한 퍼즐",
        judge: "Baekjoon",
        number: "15501",
        url: "https://www.acmicpc.net/problem/15501",
        size_name: "n",
        limits: Limits::new(2, 256),

        samples: &["5\n1 2 3 4 5\n4 3 2 1 5\n", "5\n1 2 3 4 5\n1 2 4 3 5\n"],
    };

    const SOLVERS: &'static [Solver<Self>] = &[
        Solver::<Self>::fast(
            "rotation-check",
            "finds the anchor and compares both ways, O(n)",
            |pair| rotation_check::solve(&pair.first, &pair.second),
        ),
        Solver::<Self>::oracle("closure", "makes both moves until nothing new appears", |pair| {
            closure(&pair.first, &pair.second)
        }),
        Solver::<Self>::oracle("neighbour-pairs", "compares who stands next to whom", |pair| {
            Ok(neighbour_pairs(&pair.first, &pair.second))
        }),
    ];
    const BUGS: &'static [Solver<Self>] = bugs::ALL;

    fn read_well_formed(reader: &mut Reader) -> Result<Permutations, TextError> {
        Permutations::read(reader, Rules::WellFormed)
    }

    fn read(reader: &mut Reader) -> Result<Self, TextError> {
        Permutations::read(reader, Rules::Judge).map(Self)
    }

    fn encode(&self, encoder: &mut Encoder) {
        decoder::encode(&self.0, encoder);
    }

    fn shape(wish: Wish<'_>) -> Self {
        Self(shapes::pair(wish))
    }

    fn reduce(shrinker: &mut dyn Shrinker<Self>) -> Result<(), Halt> {
        reduce::reduce(shrinker)
    }

    fn explain(pair: &Permutations) -> String {
        explain::aligned(&pair.first, &pair.second)
    }
}
