//! balloon-ring: the order in which a circle of balloons pops.

mod bugs;
mod explain;
mod linked_ring;
mod rank_select;
mod reduce;
mod shapes;

use std::fmt;
use std::ops::RangeInclusive;

use banrye_oracles::balloon_ring::popped_flags;

use super::contract::{Builtin, Facts, judge_text_impls, tuning};
use super::solver::{Solvable, Solver};
use crate::api::{Choices, Encoder, Problem, Tuning};
use crate::base::units::Limits;
use crate::search::{Halt, Shrinker, Wish};
use crate::text::{Reader, Rules, TextError, joined, write_row};

const MOST_BALLOONS: usize = 1000;

/// Baekjoon 2346: from 1 to 1000 balloons in a circle, each with a non-zero move of at most their
/// number. The answer is the balloons' numbers, from 1, in popping order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BalloonRing(Ring);

/// At least one balloon, and no zero move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ring {
    moves: Vec<i64>,
}

judge_text_impls!(BalloonRing);

impl BalloonRing {
    /// Each balloon's move; positive is towards higher numbers.
    pub fn moves(&self) -> &[i64] {
        &self.0.moves
    }

    /// The nearest valid ring to a row of 1 to 1000 numbers.
    fn nearest(mut moves: Vec<i64>) -> Self {
        let longest = moves.len() as i64;
        for step in &mut moves {
            *step = if *step == 0 { 1 } else { (*step).clamp(-longest, longest) };
        }
        Self(Ring { moves })
    }
}

impl Ring {
    fn read(reader: &mut Reader, rules: Rules) -> Result<Self, TextError> {
        let count = reader.size("N", MOST_BALLOONS, rules)?;
        let row = reader.row(count, "move", rules.values(-(count as i64)..=count as i64))?;
        match row.values.iter().position(|&step| step == 0) {
            Some(at) => Err(reader.error_in(
                &row,
                at,
                format!("move {} is zero; a move must not be 0", at + 1),
            )),
            None => Ok(Self { moves: row.values }),
        }
    }
}

impl fmt::Display for Ring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.moves.len())?;
        write_row(f, &self.moves)
    }
}

impl Problem for BalloonRing {
    type Answer = Vec<u32>;
    const SIZES: RangeInclusive<usize> = 1..=MOST_BALLOONS;
    const TUNING: Option<Tuning<Self>> = tuning();

    /// Frozen: each move is one of 1, -1, 2, -2 … N, -N.
    fn draw(size: usize, choices: &mut Choices) -> Self {
        let step = |choice: usize| (choice as i64 / 2 + 1) * [1, -1][choice % 2];
        Self(Ring { moves: (0..size).map(|_| step(choices.index(2 * size))).collect() })
    }

    fn size(&self) -> usize {
        self.moves().len()
    }

    fn oracle(&self) -> Vec<u32> {
        popped_flags(self.moves()).expect("the oracle reaches the judge's largest ring")
    }

    fn show(order: &Vec<u32>) -> String {
        joined(order)
    }
}

impl Solvable for BalloonRing {
    type WellFormed = Ring;

    fn well_formed(&self) -> &Ring {
        &self.0
    }
}

impl Builtin for BalloonRing {
    const FACTS: Facts = Facts {
        name: "balloon-ring",
        title: "풍선 터뜨리기",
        judge: "Baekjoon",
        number: "2346",
        url: "https://www.acmicpc.net/problem/2346",
        size_name: "N",
        limits: Limits::new(2, 4),

        samples: &["5\n3 2 1 -3 -1\n"],
    };

    const SOLVERS: &'static [Solver<Self>] = &[
        Solver::<Self>::fast("rank-select", "order statistics over a bitset, O(N log N)", |ring| {
            rank_select::solve(&ring.moves)
        }),
        Solver::<Self>::fast("linked-ring", "walks a linked ring the shorter way, O(N²)", |ring| {
            linked_ring::solve(&ring.moves)
        }),
        Solver::<Self>::oracle("popped-flags", "walks one step at a time", |ring| {
            popped_flags(&ring.moves)
        }),
    ];
    const BUGS: &'static [Solver<Self>] = bugs::ALL;

    fn read_well_formed(reader: &mut Reader) -> Result<Ring, TextError> {
        Ring::read(reader, Rules::WellFormed)
    }

    fn read(reader: &mut Reader) -> Result<Self, TextError> {
        Ring::read(reader, Rules::Judge).map(Self)
    }

    fn encode(&self, encoder: &mut Encoder) {
        for &step in self.moves() {
            let choice = 2 * (step.unsigned_abs() as usize - 1) + usize::from(step < 0);
            encoder.index(2 * self.size(), choice);
        }
    }

    fn shape(wish: Wish<'_>) -> Self {
        Self::nearest(shapes::moves(wish))
    }

    fn reduce(shrinker: &mut dyn Shrinker<Self>) -> Result<(), Halt> {
        reduce::reduce(shrinker)
    }

    fn explain(ring: &Ring) -> String {
        explain::pop_by_pop(&ring.moves)
    }
}

/// How many of the `remaining` balloons a move passes over when it is walked forwards from the
/// gap that the popped balloon left.
fn balloons_passed(step: i64, remaining: usize) -> usize {
    (step - i64::from(step.is_positive())).rem_euclid(remaining as i64) as usize
}
