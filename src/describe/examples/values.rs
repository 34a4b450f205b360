//! Lowers numbers and letters, together and singly. Nothing is deleted, so tokens keep their places.

use std::collections::{BTreeMap, BTreeSet};

use super::Trial;
use super::reading::Reading;
use super::sheet::{Edit, decimal};
use crate::search::{Halt, lower};

/// Up to this many numbers, every pair of them is tried.
const FEW: usize = 16;

pub(super) fn lower_values(reading: &Reading<'_>, trial: &mut Trial<'_>) -> Result<(), Halt> {
    // Only a validator can tell whether a graph with one end of an edge moved is still legal.
    let is_free = |&token: &usize| trial.is_validated() || !reading.column(token).holds_labels();
    let tokens: Vec<_> = (0..reading.cells.len()).filter(is_free).collect();
    let numbers = tokens.iter().filter_map(|&token| Number::at(reading, token)).collect();
    let mut values = Values { reading, trial, edit: Edit::of(&reading.sheet), numbers };
    values.lower_numbers()?;
    values.lower_letters(tokens)
}

#[derive(Clone, Copy)]
struct Number {
    token: usize,
    /// Without its decimal point.
    value: i64,
    places: usize,
}

impl Number {
    fn at(reading: &Reading<'_>, token: usize) -> Option<Self> {
        let integer = reading.sheet.integer(token).map(|value| (value, 0));
        let (value, places) = integer.or_else(|| decimal(reading.sheet.token(token)))?;
        let is_value = !reading.cells[token].is_count && reading.column(token).alphabet.is_empty();
        (is_value && value != i64::MIN).then_some(Self { token, value, places })
    }

    fn spell(self, value: i64) -> String {
        let digits = format!("{:0width$}", value.unsigned_abs(), width = self.places + 1);
        let (whole, fraction) = digits.split_at(digits.len() - self.places);
        let (sign, point) =
            (if value < 0 { "-" } else { "" }, if self.places > 0 { "." } else { "" });
        format!("{sign}{whole}{point}{fraction}")
    }
}

struct Values<'a, 'b> {
    reading: &'a Reading<'a>,
    trial: &'a mut Trial<'b>,
    /// The changes that were kept so far.
    edit: Edit,
    numbers: Vec<Number>,
}

impl Values<'_, '_> {
    fn lower_numbers(&mut self) -> Result<(), Halt> {
        let all: Vec<_> = (0..self.numbers.len()).collect();
        let columns = self.grouped(|number| self.reading.cells[number.token].column);
        for group in [&all].into_iter().chain(&columns).filter(|group| group.len() > 1) {
            self.lower_together(group)?;
        }
        for equal in self.grouped(|number| number.value).iter().filter(|equal| equal.len() > 1) {
            self.lower_equal(equal)?;
        }
        for index in 0..self.numbers.len() {
            self.lower_equal(&[index])?;
        }
        if self.numbers.len() <= FEW {
            for (a, b) in all.iter().flat_map(|&b| (0..b).map(move |a| (a, b))) {
                self.lower_pair(a, b)?;
            }
            self.exchange_labels()?;
        }
        Ok(())
    }

    fn grouped<K: Ord>(&self, key: impl Fn(&Number) -> K) -> Vec<Vec<usize>> {
        let mut groups: BTreeMap<K, Vec<usize>> = BTreeMap::new();
        for (index, number) in self.numbers.iter().enumerate() {
            groups.entry(key(number)).or_default().push(index);
        }
        groups.into_values().collect()
    }

    fn values_of(&self, group: &[usize]) -> Vec<i64> {
        group.iter().map(|&index| self.numbers[index].value).collect()
    }

    fn lower_together(&mut self, group: &[usize]) -> Result<(), Halt> {
        for value in [0, 1] {
            if self.set(group, |_| value)? {
                return Ok(());
            }
        }
        for first in [0, 1] {
            let old = self.values_of(group);
            let magnitudes: BTreeSet<_> = old.iter().map(|value| value.abs()).collect();
            let rank: BTreeMap<_, _> = magnitudes.into_iter().zip(first..).collect();
            self.set(group, |at| old[at].signum() * rank[&old[at].abs()])?;
        }
        let old = self.values_of(group);
        let most = old.iter().map(|value| value.abs()).max().unwrap_or(0);
        lower(most, 0, |top| {
            let scaled =
                |value: i64| (value.unsigned_abs() as u128 * top as u128).div_ceil(most as u128);
            self.set(group, |at| old[at].signum() * scaled(old[at]) as i64)
        })?;
        self.shift(group)
    }

    /// Brings all of `group` nearer to zero by one amount.
    fn shift(&mut self, group: &[usize]) -> Result<(), Halt> {
        let old = self.values_of(group);
        let least = old.iter().map(|value| value.abs()).min().unwrap_or(0);
        lower(least, 0, |left| self.set(group, |at| old[at] - old[at].signum() * (least - left)))?;
        Ok(())
    }

    fn lower_equal(&mut self, group: &[usize]) -> Result<(), Halt> {
        let Number { mut value, places, .. } = self.numbers[group[0]];
        if value < 0 && self.set(group, |_| -value)? {
            value = -value;
        }
        let unit = 10_i64.saturating_pow(places as u32);
        if places > 0 && self.set(group, |_| value / unit * unit)? {
            lower(value / unit, 0, |whole| self.set(group, |_| whole * unit))?;
        } else {
            lower(value, 0, |value| self.set(group, |_| value))?;
        }
        Ok(())
    }

    /// Keeps the difference of two numbers, or their sum, or swaps them.
    fn lower_pair(&mut self, a: usize, b: usize) -> Result<(), Halt> {
        let [x, y] = [a, b].map(|index| self.numbers[index].value);
        if x.abs().min(y.abs()) > 1 && self.set(&[a, b], |at| [x, y][at] - [x, y][at].signum())? {
            return self.shift(&[a, b]);
        }
        let column = |index: usize| self.reading.cells[self.numbers[index].token].column;
        if column(a) == column(b) && x > y {
            self.set(&[a, b], |at| [y, x][at])?;
        }
        Ok(())
    }

    /// Swaps the names of two vertices wherever they stand.
    fn exchange_labels(&mut self) -> Result<(), Halt> {
        for dimension in self.reading.dimensions.iter().filter(|dimension| dimension.len <= FEW) {
            let is_label = |number: &Number| {
                dimension.labels.iter().any(|label| label.is_tight && label.token == number.token)
            };
            let labels: Vec<_> =
                (0..self.numbers.len()).filter(|&index| is_label(&self.numbers[index])).collect();
            for (a, b) in (0..=dimension.len as i64).flat_map(|b| (0..b).map(move |a| (a, b))) {
                let old = self.values_of(&labels);
                let swapped = |value| if value == a || value == b { a + b - value } else { value };
                self.set(&labels, |at| swapped(old[at]))?;
            }
        }
        Ok(())
    }

    /// Tries new values for `group`, by position in it.
    fn set(&mut self, group: &[usize], value: impl Fn(usize) -> i64) -> Result<bool, Halt> {
        let changes = group.iter().enumerate().map(|(at, &index)| (index, value(at)));
        let changes: Vec<_> =
            changes.filter(|&(index, new)| self.numbers[index].value != new).collect();
        let spell = |&(index, new): &(usize, i64)| {
            (self.numbers[index].token, self.numbers[index].spell(new))
        };
        let is_kept = self.attempt(changes.iter().map(spell).collect())?;
        for (index, new) in changes.into_iter().filter(|_| is_kept) {
            self.numbers[index].value = new;
        }
        Ok(is_kept)
    }

    fn lower_letters(&mut self, tokens: Vec<usize>) -> Result<(), Halt> {
        let reading = self.reading;
        let has_letters = |&token: &usize| {
            !reading.column(token).alphabet.is_empty() && !reading.column(token).is_keyword
        };
        let spelled = |token| (token, reading.sheet.token(token).chars().collect::<Vec<_>>());
        let mut words: Vec<_> = tokens.into_iter().filter(has_letters).map(spelled).collect();
        let alphabet: BTreeSet<_> =
            words.iter().flat_map(|word| reading.column(word.0).alphabet.clone()).collect();
        for &old in &alphabet {
            for &new in alphabet.range(..old).take(4) {
                self.respell(&mut words, |_, letter| if letter == old { new } else { letter })?;
            }
        }
        for word in words.chunks_mut(1) {
            for at in 0..word[0].1.len() {
                for &new in reading.column(word[0].0).alphabet.iter().take(3) {
                    if new < word[0].1[at] {
                        self.respell(word, |place, letter| if place == at { new } else { letter })?;
                    }
                }
            }
        }
        Ok(())
    }

    fn respell(
        &mut self,
        words: &mut [(usize, Vec<char>)],
        letter: impl Fn(usize, char) -> char,
    ) -> Result<(), Halt> {
        let respelled = |word: &[char]| -> Vec<char> {
            word.iter().enumerate().map(|(at, &old)| letter(at, old)).collect()
        };
        let changed = words.iter().filter(|word| respelled(&word.1) != word.1);
        let texts = changed.map(|word| (word.0, respelled(&word.1).into_iter().collect()));
        if self.attempt(texts.collect())? {
            words.iter_mut().for_each(|word| word.1 = respelled(&word.1));
        }
        Ok(())
    }

    fn attempt(&mut self, texts: Vec<(usize, String)>) -> Result<bool, Halt> {
        if texts.is_empty() {
            return Ok(false);
        }
        let mut edit = self.edit.clone();
        texts.into_iter().for_each(|(token, text)| edit.set(token, text));
        let is_kept = self.trial.attempt(self.reading.sheet.edited(&edit))?;
        if is_kept {
            self.edit = edit;
        }
        Ok(is_kept)
    }
}
