//! Random inputs, valid by construction: first a shape of the wanted size, then each column.

mod aim;
mod extreme;
mod fill;
mod graph;
mod mix;
mod style;
mod totals;
mod unique;

use super::edit::{self, Effort, Taste};
use super::model::{Interval, Table, VarId};
use super::plan::Plan;
use super::shape::{Peak, Shaper};
use super::validate;
use crate::base::rng::Rng;
use crate::search::{Input, Wish};
use extreme::Extreme;
use mix::Mix;
use style::Style;

/// Full-size cases come round to the same styles after this many turns.
const CYCLE: u64 = 48;

/// Values that the attempts at one wish may come to in all, if that is more than a few attempts.
const EFFORT: usize = 4000;

/// What it takes to turn down one value, in terms evaluated.
const MISS_WORK: u64 = 40;

/// An input near the wished size. With `peaks`, it has the shape of one of them, scaled to fit.
pub(super) fn generate(plan: &Plan, peaks: Option<&[Peak]>, wish: Wish) -> Option<Input> {
    let mut found = None;
    let effort = &mut Effort::for_size(plan, wish.size);
    attempts(plan, peaks, wish, effort, |made, _| {
        found = made.ok().and_then(|table| validate::admit(&plan.model, table));
        found.is_some()
    });
    found
}

/// The variable for which an attempt found no value, or nothing if it found no shape.
pub(super) struct Stuck(pub(super) Option<VarId>);

/// Offers tables to `accept` until it has had enough, or too many have failed.
pub(super) fn attempts(
    plan: &Plan,
    peaks: Option<&[Peak]>,
    wish: Wish,
    effort: &mut Effort,
    mut accept: impl FnMut(Result<&Table, Stuck>, &mut Effort) -> bool,
) {
    let Wish { size, turn, mut rng, hints, .. } = wish;
    let mut shaper = Shaper::new(plan);
    let tries = (EFFORT / size.max(1)).clamp(8, 64);
    let is_full = peaks.is_some_and(|peaks| peaks.iter().all(|peak| peak.size <= size));
    // The second turn has the values of the first, which only tells if its shape is another.
    let has_one_shape =
        peaks.is_some_and(|peaks| peaks.len() == 1) && plan.selectors().next().is_none();
    let mut was_cut_short = false;
    for attempt in 0..tries {
        let turn = peaks.filter(|_| attempt < 2).map(|_| (turn + attempt as u64) % CYCLE);
        let extreme = match turn {
            Some(turn) if plan.model.machine().is_some() => Extreme::at_turn(Mix::values_at(turn)),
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
                let mixer = (turn != Some(0) || plan.model.machine().is_some()).then_some(&mut rng);
                peak.and_then(|peak| peak.lay_out(&mut shaper, mixer))
            }
            None => {
                aim::lay_out(plan, &mut shaper, neighbour(size, attempt, tries, &mut rng), &mut rng)
            }
        };
        let Some(size) = shaped else {
            if accept(Err(Stuck(None)), effort) { return } else { continue }
        };
        let style = Style::new(&mut rng, size, extreme, is_full, hints);
        let table = &mut shaper.table;
        let script = if was_cut_short && attempt == tries / 4 { Some(Mix::THRIFTY) } else { turn };
        let mut mix = Mix::deal(plan, table, script, is_full, &mut rng);
        if let Err(var) = fill::fill(plan, table, style, &mut rng) {
            effort.spend(MISS_WORK * std::mem::take(&mut table.misses));
            if accept(Err(Stuck(Some(var))), effort) { return } else { continue }
        } else if let Some(mix) = &mut mix {
            let is_whole = edit::replay(plan, table, mix, &mut rng).is_some();
            was_cut_short = mix.is_cut_short;
            if !is_whole || was_cut_short && attempt < tries / 4 {
                continue;
            }
        }
        if accept(Ok(table), effort) {
            return;
        }
        let taste = rng.pick(&[Taste::Nearest, Taste::Nearest, Taste::Any]);
        // Steps drop the rows that cannot be mended, which may be nearly all.
        let cells = table.cells();
        let is_mended =
            edit::satisfy(plan, table, taste, effort, &mut rng) && 2 * table.cells() >= cells;
        // Chance alone does not meet in a large input what mending could not.
        if is_mended && accept(Ok(table), effort)
            || size > EFFORT && attempt > 1 && !effort.spend(0)
        {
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
