//! Random inputs, valid by construction: first a shape of the wanted size, then each column.

mod aim;
mod extreme;
mod fill;
mod graph;
mod style;
mod totals;
mod unique;

use super::model::{Interval, Table};
use super::plan::Plan;
use super::shape::{Peak, Shaper};
use super::validate;
use crate::base::rng::Rng;
use crate::search::{Input, Wish};
use extreme::Extreme;
use style::Style;

/// Full-size cases come round to the same styles after this many turns.
const CYCLE: u64 = 48;

/// Values that the attempts at one wish may come to in all, if that is more than a few attempts.
const EFFORT: usize = 4000;

/// An input near the wished size. With `peaks`, it has the shape of one of them, scaled to fit.
pub(super) fn generate(plan: &Plan, peaks: Option<&[Peak]>, wish: Wish) -> Option<Input> {
    let mut found = None;
    attempts(plan, peaks, wish, |table| {
        found = validate::admit(&plan.model, table);
        found.is_some()
    });
    found
}

/// Offers tables to `accept` until it takes one, or too many have failed.
pub(super) fn attempts(
    plan: &Plan,
    peaks: Option<&[Peak]>,
    wish: Wish,
    mut accept: impl FnMut(&Table) -> bool,
) {
    let Wish { size, turn, mut rng, hints, .. } = wish;
    let mut shaper = Shaper::new(plan);
    let tries = (EFFORT / size.max(1)).clamp(8, 64);
    let is_full = peaks.is_some_and(|peaks| peaks.iter().all(|peak| peak.size <= size));
    // The second turn has the values of the first, which only tells if its shape is another.
    let has_one_shape =
        peaks.is_some_and(|peaks| peaks.len() == 1) && plan.selectors().next().is_none();
    for attempt in 0..tries {
        let turn = peaks.filter(|_| attempt < 2).map(|_| (turn + attempt as u64) % CYCLE);
        let extreme = match turn {
            Some(turn) => Extreme::at_turn(turn + u64::from(turn > 0 && has_one_shape)),
            None => Extreme::now_and_then(size, &mut rng),
        };
        let needle = (extreme.filter(|extreme| turn.is_some() && extreme.defeats_naive_matching()))
            .and_then(|_| Peak::with_short_needle(plan));
        let peak = match peaks.filter(|_| attempt < tries / 2 && (is_full || extreme.is_some())) {
            Some(peaks @ [_, ..]) => Some(needle.unwrap_or_else(|| peak_at(peaks, turn, &mut rng))),
            _ => None,
        };
        let shaped = match peak {
            Some(peak) => {
                let peak = if is_full { Some(peak) } else { peak.scaled_to(size, &mut shaper) };
                let mixer = (turn != Some(0)).then_some(&mut rng);
                peak.and_then(|peak| peak.lay_out(&mut shaper, mixer))
            }
            None => {
                aim::lay_out(plan, &mut shaper, neighbour(size, attempt, tries, &mut rng), &mut rng)
            }
        };
        let Some(size) = shaped else { continue };
        let style = Style::new(&mut rng, size, extreme, is_full, hints);
        if fill::fill(plan, &mut shaper.table, style, &mut rng).is_some() && accept(&shaper.table) {
            return;
        }
    }
}

fn peak_at(peaks: &[Peak], turn: Option<u64>, rng: &mut Rng) -> Peak {
    match turn {
        Some(0) => peaks[0],
        // Every other turn goes to the second peak: the one huge test case, if there is one.
        Some(turn) if turn % 2 == 1 => peaks[1.min(peaks.len() - 1)],
        Some(turn) => peaks[(turn as usize / 2 + 1) % peaks.len()],
        None => rng.pick(peaks),
    }
}

/// The size to aim at. If attempt after attempt fails, no input may have the wished one.
fn neighbour(size: usize, attempt: usize, tries: usize, rng: &mut Rng) -> Interval {
    let size = size as i128;
    let Some(late) = attempt.checked_sub(tries * 3 / 4) else { return Interval::point(size) };
    let reach = (late as i128 + 1) * (1 + size / 8);
    Interval::point(if rng.one_in(2) { size + reach } else { size - reach }.max(0))
}
