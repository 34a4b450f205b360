//! The board with a best route.

use std::collections::VecDeque;
use std::fmt::Write;

use super::board::{Board, GOAL, destinations, landings};

/// The square that a roll starts from, and the one that it lands on before any jump.
type Roll = (u8, u8);

pub(super) fn best_route(board: &Board) -> String {
    let leads_to = destinations(board.jumps());
    let route = route(&leads_to);
    let on_route =
        |square: u8| square == GOAL || route.iter().any(|roll| [roll.0, roll.1].contains(&square));
    let mut text = String::new();
    for row in (0..10).rev() {
        let cells = (row * 10 + 1..=row * 10 + 10).map(|square| {
            let cell = match leads_to[usize::from(square)] {
                to if to > square => format!("{square}↑{to}"),
                to if to < square => format!("{square}↓{to}"),
                _ => square.to_string(),
            };
            format!(
                "{:<8}",
                if on_route(square) { format!("[{cell}]") } else { format!(" {cell}") }
            )
        });
        let _ = writeln!(text, "{}", cells.collect::<String>().trim_end());
    }
    for (number, &(from, landing)) in (1..).zip(&route) {
        let jump = match leads_to[usize::from(landing)] {
            to if to > landing => format!(", up the ladder to {to}"),
            to if to < landing => format!(", down the snake to {to}"),
            _ => String::new(),
        };
        let _ =
            writeln!(text, "roll {number}: a {} from {from} to {landing}{jump}", landing - from);
    }
    let _ = writeln!(text, "answer: {}", route.len());
    text
}

fn route(leads_to: &[u8]) -> Vec<Roll> {
    let mut arrival: [Option<Roll>; GOAL as usize + 1] = [None; GOAL as usize + 1];
    let mut queue = VecDeque::from([1]);
    while let Some(square) = queue.pop_front() {
        for landing in landings(square).rev() {
            let next = leads_to[usize::from(landing)];
            if arrival[usize::from(next)].is_none() {
                arrival[usize::from(next)] = Some((square, landing));
                queue.push_back(next);
            }
        }
    }
    let backwards =
        std::iter::successors(arrival[usize::from(GOAL)], |roll| arrival[usize::from(roll.0)]);
    let mut route: Vec<Roll> = backwards.collect();
    route.reverse();
    route
}
