//! Makes small inputs out of large ones at random. Shrinking ends where no single step keeps the
//! failure, and a fresh input below that size is the way out.

use super::Trial;
use super::format::Format;
use super::reading::{Dimension, Reading};
use super::removal::Removal;
use super::sheet::{Edit, Sheet};
use crate::rng::Rng;
use crate::search::{Case, Halt};

const ATTEMPTS: usize = 1500;
/// Larger inputs take too long to cut down.
const LARGEST_SOURCE: usize = 2000;

/// Stops at the first miniature that fails.
pub(super) fn try_miniatures(
    format: &Format,
    examples: &[Sheet],
    trial: &mut Trial<'_>,
) -> Result<(), Halt> {
    let best = trial.best();
    if best.size() > LARGEST_SOURCE {
        return Ok(());
    }
    let mut rng = Rng::new(best.size() as u64);
    let near_best = |text: &str, rng: &mut Rng| {
        cut_down(Reading::new(format, text)?, (3 * best.size()).max(40), rng)
    };
    let sources: Vec<_> = examples.iter().filter_map(|it| near_best(it.text(), &mut rng)).collect();
    for _ in 0..ATTEMPTS {
        let is_from_best = sources.is_empty() || rng.one_in(2);
        let source = if is_from_best {
            best.as_str()
        } else {
            sources[rng.index(sources.len())].sheet.text()
        };
        let most = best.size().saturating_sub(1 + rng.any_scale(best.size() as u64 / 2) as usize);
        if let Some(small) =
            Reading::new(format, source).and_then(|it| cut_down(it, most, &mut rng))
            && trial.attempt(varied(&small, &sources, &mut rng))?
        {
            break;
        }
    }
    Ok(())
}

fn cut_down<'a>(mut reading: Reading<'a>, most: usize, rng: &mut Rng) -> Option<Reading<'a>> {
    let mut size = reading.size();
    while size > most {
        let spare = |dimension: &&Dimension| dimension.len > 1;
        let choices: Vec<_> = reading.dimensions.iter().filter(spare).collect();
        if choices.is_empty() {
            return None;
        }
        let dimension =
            [rng.pick(&choices), rng.pick(&choices)].into_iter().max_by_key(|d| d.len)?;
        let excess = (dimension.len * (size - most) / size).clamp(1, dimension.len - 1);
        let count = rng.size(excess.div_ceil(2)..=excess);
        let start = rng.index(dimension.len - count + 1);
        let removal = Removal::new(&reading, dimension);
        let edit = removal.edit(start..start + count, removal.ways()[0]);
        reading = Reading::new(reading.format, reading.sheet.edited(&edit))?;
        size = reading.size();
    }
    Some(reading)
}

/// The text with some values changed: to small ones, to each other, or to those of other inputs.
fn varied(reading: &Reading<'_>, others: &[Reading<'_>], rng: &mut Rng) -> String {
    let (sheet, cells) = (&reading.sheet, &reading.cells);
    let mut edit = Edit::of(sheet);
    let odds = rng.pick(&[1, 2, 4, cells.len().max(1), usize::MAX]);
    let (spread, labels_too) = (rng.pick(&[1, 2, 3, 5, 9]), rng.one_in(3));
    let only_small = rng.one_in(2);
    for token in (0..cells.len()).filter(|&token| !cells[token].is_count) {
        let column = reading.column(token);
        let is_marker = column.is_keyword || column.least == column.most && column.most <= 0;
        if !column.alphabet.is_empty() && !column.is_keyword {
            let letters: Vec<_> =
                column.alphabet.iter().take(spread as usize + 1).copied().collect();
            let vary = |letter| if rng.one_in(odds) { rng.pick(&letters) } else { letter };
            edit.set(token, sheet.token(token).chars().map(vary).collect::<String>());
        } else if is_marker || !rng.one_in(odds) || column.holds_labels() && !labels_too {
            continue;
        } else if sheet.integer(token).is_some() && (only_small || rng.one_in(3)) {
            let low = column.least.clamp(-spread, 1);
            edit.set(token, rng.int(low..=low.max(0) + spread));
        } else {
            let from = others.get(rng.index(2 * others.len() + 1)).unwrap_or(reading);
            let alike = |&other: &usize| from.cells[other].column == cells[token].column;
            let pool: Vec<_> = (0..from.cells.len()).filter(alike).collect();
            if !pool.is_empty() {
                edit.set(token, from.sheet.token(rng.pick(&pool)));
            }
        }
    }
    sheet.edited(&edit)
}
