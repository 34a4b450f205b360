//! The ring, pop by pop.

use std::fmt::Write;

use super::rank_select;
use crate::text::joined;

const WIDEST_DRAWN: usize = 20;
const MOST_POPS_TOLD: usize = 20;

pub(super) fn pop_by_pop(moves: &[i64]) -> String {
    let order = rank_select::solve(moves);
    let drawn = if moves.len() <= WIDEST_DRAWN { moves.len() } else { 0 };
    let width =
        moves[..drawn].iter().map(|step| format!("{step:+}").len()).max().unwrap_or(0).max(2) + 2;
    let row = |cell: &dyn Fn(usize) -> String| -> String {
        (0..drawn).map(|at| format!("{:>width$}", cell(at))).collect()
    };
    let mut text = String::new();
    if drawn > 0 {
        let _ = writeln!(text, "balloon{}", row(&|at| format!("{} ", at + 1)).trim_end());
        let _ = writeln!(text, "move   {}", row(&|at| format!("{:+} ", moves[at])).trim_end());
    }
    for (pop, &balloon) in order.iter().enumerate().take(MOST_POPS_TOLD) {
        let ring = row(&|at| match at as u32 + 1 {
            number if number == balloon => format!("[{number}]"),
            number if order[..pop].contains(&number) => ". ".to_owned(),
            number => format!("{number} "),
        });
        let step = moves[balloon as usize - 1];
        let (way, left) = (if step > 0 { "right" } else { "left" }, moves.len() - pop - 1);
        let walk = match order.get(pop + 1) {
            Some(next) => {
                format!("go {} {way} among the {left} standing, to {next}", step.unsigned_abs())
            }
            None => "it is the last".to_owned(),
        };
        let _ = writeln!(text, "pop {:<3}{ring}  balloon {balloon}: {walk}", pop + 1);
    }
    match order.len().checked_sub(MOST_POPS_TOLD) {
        Some(more @ 1..) => {
            _ = writeln!(text, "… and {more} more pops; `banrye solve` gives them all")
        }
        _ => _ = writeln!(text, "order: {}", joined(&order)),
    }
    text
}
