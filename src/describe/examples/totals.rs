//! Numbers that state the sum of what follows them, and so must follow every edit.

use std::collections::BTreeMap;

use super::format::Format;
use super::reading::Reading;
use super::sheet::{Edit, Sheet};

pub(super) struct Totals {
    /// The column of a total, and the column that it sums.
    pairs: Vec<(usize, usize)>,
}

impl Totals {
    pub(super) fn of(format: &Format, examples: &[Sheet]) -> Self {
        let readings: Vec<_> =
            examples.iter().filter_map(|sheet| Reading::new(format, sheet.text())).collect();
        let holds = |&(total, part): &(usize, usize)| {
            let is_right = |reading: &Reading<'_>| {
                let stated =
                    |token| reading.sheet.integer(token).filter(|_| !reading.cells[token].is_count);
                sums(reading, total, part)
                    .into_iter()
                    .all(|(token, sum)| stated(token) == Some(sum))
            };
            let is_larger = format.columns[total].most > format.columns[part].most;
            is_larger && readings.len() > 2 && readings.iter().all(is_right)
        };
        let pairs = (0..format.columns.len()).flat_map(|part| (0..part).map(move |at| (at, part)));
        Self { pairs: pairs.filter(holds).collect() }
    }

    pub(super) fn mended(&self, format: &Format, text: String) -> String {
        let reading = (!self.pairs.is_empty()).then(|| Reading::new(format, &*text));
        let Some(reading) = reading.flatten() else { return text };
        let mut edit = Edit::of(&reading.sheet);
        for &(total, part) in &self.pairs {
            sums(&reading, total, part).into_iter().for_each(|(token, sum)| edit.set(token, sum));
        }
        reading.sheet.edited(&edit)
    }
}

/// For each token of column `total`, the sum of column `part` up to the next one.
fn sums(reading: &Reading<'_>, total: usize, part: usize) -> BTreeMap<usize, i64> {
    let mut sums = BTreeMap::new();
    for (token, cell) in reading.cells.iter().enumerate() {
        if cell.column == total {
            sums.insert(token, 0_i64);
        } else if let Some(mut sum) = sums.last_entry().filter(|_| cell.column == part) {
            *sum.get_mut() = sum.get().saturating_add(reading.sheet.integer(token).unwrap_or(0));
        }
    }
    sums
}
