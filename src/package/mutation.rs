//! Small changes to an input's text, most of which keep its shape.
//!
//! Nothing here knows the format: the notation says which results are valid. Many changes copy one
//! part over another, because random inputs seldom repeat themselves.

use std::mem;
use std::ops::Range;

use crate::base::rng::Rng;
use crate::search::Input;

/// Changes that are tried for each one that is wanted.
const TRIES: usize = 12;
const MOST_CHANGES: u64 = 4;

/// `parent` after a few changes, each of which `admit` took.
pub(super) fn mutate(
    parent: &Input,
    rng: &mut Rng,
    hints: &[i64],
    admit: impl Fn(&str) -> Option<Input>,
) -> Option<Input> {
    let mut text = Text::read(parent.as_str(), rng.one_in(4));
    let mut mutant = None;
    for _ in 0..=rng.any_scale(MOST_CHANGES - 1) {
        for _ in 0..TRIES {
            let mut changed = text.clone();
            changed.change(rng, hints);
            if let Some(input) = (changed != text).then(|| admit(&changed.write())).flatten() {
                (text, mutant) = (changed, Some(input));
                break;
            }
        }
    }
    mutant
}

#[derive(Clone, PartialEq)]
enum Token {
    Number(i64),
    Word(Vec<char>),
}

#[derive(Clone, PartialEq)]
struct Text {
    lines: Vec<Vec<Token>>,
}

impl Text {
    /// A run of digits may be a number or a string, and `as_strings` guesses which.
    fn read(text: &str, as_strings: bool) -> Self {
        let token = |token: &str| {
            let is_word = token.len() > 1 && token.starts_with(['0', '+']) || token == "-0";
            match token.parse() {
                Ok(number) if !(is_word || as_strings && token.len() > 2) => Token::Number(number),
                _ => Token::Word(token.chars().collect()),
            }
        };
        Self { lines: text.lines().map(|it| it.split_whitespace().map(token).collect()).collect() }
    }

    fn write(&self) -> String {
        let mut text = String::new();
        for line in &self.lines {
            for (at, token) in line.iter().enumerate() {
                text.extend((at > 0).then_some(' '));
                match token {
                    Token::Number(number) => text.push_str(itoa::Buffer::new().format(*number)),
                    Token::Word(word) => text.extend(word),
                }
            }
            text.push('\n');
        }
        text
    }

    fn tokens(&mut self) -> impl Iterator<Item = &mut Token> {
        self.lines.iter_mut().flatten()
    }

    fn numbers(&mut self) -> Vec<&mut i64> {
        self.tokens()
            .filter_map(|it| if let Token::Number(n) = it { Some(n) } else { None })
            .collect()
    }

    fn words(&mut self) -> Vec<&mut Vec<char>> {
        self.tokens()
            .filter_map(|it| if let Token::Word(w) = it { Some(w) } else { None })
            .collect()
    }

    /// May change nothing, or leave an invalid text.
    fn change(&mut self, rng: &mut Rng, hints: &[i64]) -> Option<()> {
        match rng.index(if self.words().is_empty() { 10 } else { 24 }) {
            0..3 => change_number(self.numbers(), rng, hints),
            3 => swap_two(self.tokens().collect(), rng),
            4..8 => {
                let (from, to) = rework_rows(self.lines.iter_mut().collect(), rng)?;
                self.recount(to - from, |count| count.abs_diff(from) <= 1, rng)
            }
            8..10 => {
                let (from, to) = rework_rows(vec![&mut self.lines], rng)?;
                self.recount(to - from, |count| (0..=from).contains(&count), rng)
            }
            10..12 => swap_two(self.words().into_iter().flatten().collect(), rng),
            _ => {
                let (from, to) = rework_rows(self.words(), rng)?;
                self.recount(to - from, |count| count == from, rng)
            }
        }
    }

    /// Adds `growth` to a number that may be the count of what grew. The earlier, the likelier.
    fn recount(&mut self, growth: i64, may_be: impl Fn(i64) -> bool, rng: &mut Rng) -> Option<()> {
        let count = self.numbers().into_iter().find(|count| may_be(**count) && !rng.one_in(3))?;
        *count += growth;
        Some(())
    }
}

fn change_number(mut numbers: Vec<&mut i64>, rng: &mut Rng, hints: &[i64]) -> Option<()> {
    let at = any_index(numbers.len(), rng)?;
    let [a, b] = [(); 2].map(|()| *numbers[rng.index(numbers.len())]);
    let (old, step) = (*numbers[at], rng.pick(&[-1, 1]));
    *numbers[at] = match rng.index(12) {
        0..3 => a,
        3..6 => old.checked_add(step)?,
        6 => a.checked_add(step)?,
        7 => a.checked_add(b.checked_mul(step)?)?,
        8 => rng.pick(&[old.checked_mul(2), Some(old / 2), old.checked_neg()])?,
        9 => hints[any_index(hints.len(), rng)?],
        _ => rng.int(a.min(b)..=a.max(b)),
    };
    Some(())
}

fn swap_two<T>(mut items: Vec<&mut T>, rng: &mut Rng) -> Option<()> {
    let first = items.swap_remove(any_index(items.len(), rng)?);
    let second = items.swap_remove(any_index(items.len(), rng)?);
    mem::swap(first, second);
    Some(())
}

/// Reworks one row with a piece of any, or all the rows of its length alike, as columns. Gives
/// its length before and after.
fn rework_rows<T: Clone>(mut rows: Vec<&mut Vec<T>>, rng: &mut Rng) -> Option<(i64, i64)> {
    let (target, donor) = (any_row(&rows, rng)?, any_row(&rows, rng)?);
    let (donor, before, dice) = (rows[donor].clone(), rows[target].len(), Rng::new(rng.bits()));
    if rng.one_in(4) {
        for row in rows.iter_mut().filter(|row| row.len() == before) {
            let own = row.clone();
            rework(row, &own, &mut dice.clone());
        }
    } else {
        rework(rows[target], &donor, rng);
    }
    Some((before as i64, rows[target].len() as i64))
}

fn rework<T: Clone>(row: &mut Vec<T>, donor: &[T], rng: &mut Rng) {
    let (run, piece) = (any_run(row.len(), rng), &donor[any_run(donor.len(), rng)]);
    let at = rng.index(row.len());
    match rng.index(12) {
        0..3 => row[at] = piece[rng.index(piece.len())].clone(),
        3..5 => row[run.start..].iter_mut().zip(piece).for_each(|(old, new)| old.clone_from(new)),
        5 => row[run].reverse(),
        6 => row[run].rotate_left(1),
        7..10 => {
            let at = rng.pick(&[run.start, run.end]);
            row.splice(at..at, piece.iter().cloned());
        }
        10 => _ = row.drain(run),
        _ => _ = row.remove(at),
    }
}

fn any_index(len: usize, rng: &mut Rng) -> Option<usize> {
    (len > 0).then(|| rng.index(len))
}

/// The row of a random item, so that a long row is chosen more often than a header.
fn any_row<T>(rows: &[&mut Vec<T>], rng: &mut Rng) -> Option<usize> {
    let mut item = any_index(rows.iter().map(|row| row.len()).sum(), rng)?;
    rows.iter().position(|row| item.checked_sub(row.len()).map(|rest| item = rest).is_none())
}

/// A stretch of something that is not empty: mostly a short one, and often at an end.
fn any_run(len: usize, rng: &mut Rng) -> Range<usize> {
    let run = if rng.one_in(4) { len } else { 1 + rng.any_scale(len as u64 - 1) as usize };
    let anywhere = rng.size(0..=len - run);
    let start = rng.pick(&[0, len - run, anywhere, anywhere]);
    start..start + run
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::describe::notation::Description;

    fn mutants(input: &str, constraints: &str, parent: &str) -> HashSet<String> {
        let description = Description { input, constraints, blocks: Vec::new() };
        let notation = description.parse().ok().unwrap();
        let (parent, mut rng) = (notation.read(parent).unwrap(), Rng::new(1));
        let made =
            (0..5000).filter_map(|_| mutate(&parent, &mut rng, &[77], |it| notation.read(it).ok()));
        made.map(|mutant| mutant.as_str().to_owned()).collect()
    }

    fn assert_among(mutants: &HashSet<String>, wanted: &[&str]) {
        for text in wanted {
            assert!(mutants.contains(*text), "{text:?}");
        }
    }

    #[test]
    fn rows_grow_and_shrink_with_their_count() {
        let input = "N\nA_1 ... A_N\nB_1 ... B_N";
        let made = mutants(input, "1 <= N <= 9\n0 <= A_i, B_i <= 99", "2\n4 6\n8 9\n");
        assert_among(&made, &["1\n4\n8\n", "3\n4 6 6\n8 9 9\n", "2\n4 6\n4 6\n", "2\n4 77\n8 9\n"]);
    }

    #[test]
    fn a_grid_gains_rows_and_columns_and_its_marks_move() {
        let rules = "1 <= H, W <= 9\nS_i in [.#G]\n|S_i| = W\ncount(S, \"G\") = 1";
        let made = mutants("H W\nS_1\n:\nS_H", rules, "2 3\nG..\n.##\n");
        assert_among(&made, &["3 3\nG..\n.##\n.##\n", "2 4\nG...\n.###\n", "2 3\n#..\n.#G\n"]);
    }

    #[test]
    fn one_string_takes_pieces_of_another_even_if_they_are_digits() {
        let rules = "S in [0-9]\nT in [0-9]\n1 <= |S|, |T| <= 9";
        assert_among(&mutants("S\nT", rules, "123\n456\n"), &["123456\n456\n", "123\n654\n"]);
    }

    #[test]
    fn numbers_at_the_ends_of_their_range_do_not_overflow() {
        let rules = "-2^63 <= A, B <= 2^63-1";
        let made = mutants("A B", rules, &format!("{} {}\n", i64::MIN, i64::MAX));
        assert_among(&made, &[&format!("-1 {}\n", i64::MAX)]);
    }
}
