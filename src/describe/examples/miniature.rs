//! Makes small inputs out of large ones at random. Shrinking ends where no single step keeps the
//! failure, and a fresh input below that size is the way out.

use super::Trial;
use super::format::Format;
use super::reading::{Dimension, Items, Reading};
use super::removal::Removal;
use super::sheet::{Edit, Sheet};
use crate::base::interrupt;
use crate::base::rng::Rng;
use crate::search::{Case, Halt};

/// A larger input has more below it to try.
const ATTEMPTS_FOR_EACH_TOKEN: usize = 60;
const MOST_ATTEMPTS: usize = 1200;
/// Larger inputs take too long to cut down again and again.
const LARGEST_SOURCE: usize = 2000;
const SMALLEST_EXCERPT: usize = 200;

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
    for _ in 0..MOST_ATTEMPTS.min(ATTEMPTS_FOR_EACH_TOKEN * best.size()) {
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

/// Cuts a large failing input down without looking, and tries the cuts from the smallest up. Most
/// failures survive that, and every step of ordinary shrinking is dear at full size.
pub(super) fn try_excerpts(format: &Format, trial: &mut Trial<'_>) -> Result<(), Halt> {
    let best = trial.best();
    let mut rng = Rng::new(best.size() as u64);
    let mut excerpts = Vec::new();
    let mut reading = Reading::new(format, best.as_str()).filter(|_| best.size() > LARGEST_SOURCE);
    while let Some(larger) = reading.filter(|it| it.size() > SMALLEST_EXCERPT) {
        let most = larger.size() / 6;
        reading = cut_down(larger, most, &mut rng);
        excerpts.extend(reading.iter().map(|smaller| smaller.sheet.text().to_owned()));
    }
    for text in excerpts.into_iter().rev() {
        if trial.attempt(text)? {
            break;
        }
    }
    Ok(())
}

/// Deletes at random down to a size of `most`, if that can be reached.
pub(super) fn cut_down<'a>(
    mut reading: Reading<'a>,
    most: usize,
    rng: &mut Rng,
) -> Option<Reading<'a>> {
    let mut size = reading.size();
    while size > most {
        let dimension = pick_by_bulk(&reading, rng).filter(|_| !interrupt::requested())?;
        let excess = (dimension.len * (size - most) / size).clamp(1, dimension.len - 1);
        let count =
            if size > LARGEST_SOURCE { excess } else { rng.size(excess.div_ceil(2)..=excess) };
        let start = rng.index(dimension.len - count + 1);
        let removal = Removal::new(&reading, dimension);
        let edit = removal.edit(start..start + count, removal.ways()[0]);
        reading = Reading::new(reading.format, reading.sheet.edited(&edit))?;
        size = reading.size();
    }
    Some(reading)
}

/// A dimension with something to spare, the likelier the more of the input it holds.
fn pick_by_bulk<'a>(reading: &'a Reading<'_>, rng: &mut Rng) -> Option<&'a Dimension> {
    let bulk = |dimension: &Dimension| {
        let of_list = |&list: &usize| match &reading.lists[list].items {
            Items::Lines(bounds) => reading.sheet.bytes_of(bounds[0]..bounds[bounds.len() - 1]) / 2,
            Items::Tokens(_) => reading.lists[list].len * 2,
            Items::Characters(_) => reading.lists[list].len,
        };
        dimension.lists.iter().map(of_list).sum::<usize>()
            + dimension.len.min(dimension.labels.len())
            + 1
    };
    let choices = || reading.dimensions.iter().filter(|dimension| dimension.len > 1);
    let mut ticket = rng.up_to(choices().map(bulk).sum::<usize>().checked_sub(1)? as u64) as usize;
    choices()
        .find(|&dimension| ticket.checked_sub(bulk(dimension)).map(|left| ticket = left).is_none())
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
        if column.holds_labels() && !labels_too {
            continue;
        } else if !column.alphabet.is_empty() && !column.is_keyword {
            let letters: Vec<_> =
                column.alphabet.iter().take(spread as usize + 1).copied().collect();
            let vary = |letter| if rng.one_in(odds) { rng.pick(&letters) } else { letter };
            edit.set(token, sheet.token(token).chars().map(vary).collect::<String>());
        } else if is_marker || !rng.one_in(odds) {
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
