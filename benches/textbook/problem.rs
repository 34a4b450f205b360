//! What a textbook problem provides, and the few helpers that the problems share.
//!
//! Each solver is written once, with a parameter `BUG`: 0 is correct, and `k` is the k-th slip of
//! [`Textbook::BUGS`]. Vertices and positions count from 1, as they do in the text.

use std::fmt::Display;

use banrye::described::Described;

/// Where a plain generator gets its random numbers: a seeded generator, or a fuzzer's bytes.
pub struct Dice<'a>(pub &'a mut dyn FnMut(i64, i64) -> i64);

impl Dice<'_> {
    /// A number from `least` to `most`, inclusive.
    pub fn int(&mut self, least: i64, most: i64) -> i64 {
        (self.0)(least, most)
    }

    /// The same, for a count or a position.
    pub fn size(&mut self, least: usize, most: usize) -> usize {
        self.int(least as i64, most as i64) as usize
    }

    /// From `least` to `most` things, each made by `one`.
    pub fn list<T>(
        &mut self,
        least: usize,
        most: usize,
        mut one: impl FnMut(&mut Self) -> T,
    ) -> Vec<T> {
        (0..self.size(least, most)).map(|_| one(self)).collect()
    }

    /// From `least` to `most` of the given letters.
    pub fn word(&mut self, least: usize, most: usize, letters: &[u8]) -> String {
        self.list(least, most, |dice| char::from(letters[dice.size(0, letters.len() - 1)]))
            .into_iter()
            .collect()
    }

    /// Two different numbers from 1 to `n`.
    pub fn two(&mut self, n: usize) -> (usize, usize) {
        let (first, second) = (self.size(1, n), self.size(1, n - 1));
        (first, second + usize::from(second >= first))
    }

    /// The numbers from 1 to `n`, shuffled.
    pub fn permutation(&mut self, n: usize) -> Vec<usize> {
        let mut order = Vec::from_iter(1..=n);
        (1..n).for_each(|i| order.swap(i, self.size(0, i)));
        order
    }

    /// The edges of a tree in which each vertex hangs from an earlier one, with shuffled labels.
    pub fn tree(&mut self, n: usize) -> Vec<(usize, usize)> {
        let label = self.permutation(n);
        (1..n).map(|i| (label[self.size(0, i - 1)], label[i])).collect()
    }
}

/// A solution of `P`, right or wrong.
pub type Solver<P> = fn(&P) -> <P as Described>::Answer;

/// A problem with its efficient solver, that solver's slips, and a contestant's own generator.
pub trait Textbook: Described {
    /// In kebab-case.
    const NAME: &str;
    /// Each slip's name in kebab-case, and the solver with that slip.
    const BUGS: &[(&str, Solver<Self>)];

    /// The correct efficient solver.
    fn solve(&self) -> Self::Answer;
    /// The plain generator. It terminates for any dice.
    fn random(dice: &mut Dice) -> Self;
    /// As judge text.
    fn text(&self) -> String;
}

/// Something to do with each problem.
pub trait Visitor {
    /// Does it with `P`.
    fn visit<P: Textbook>(&mut self);
}

/// Two columns as records.
pub fn pairs<A, B>(a: Vec<A>, b: Vec<B>) -> Vec<(A, B)> {
    a.into_iter().zip(b).collect()
}

/// Three columns as records.
pub fn triples<A, B, C>(a: Vec<A>, b: Vec<B>, c: Vec<C>) -> Vec<(A, B, C)> {
    a.into_iter().zip(b).zip(c).map(|((a, b), c)| (a, b, c)).collect()
}

/// Values with spaces between them.
pub fn row(values: &[impl Display]) -> String {
    Vec::from_iter(values.iter().map(ToString::to_string)).join(" ")
}

/// A line for each record.
pub fn lines<T>(records: &[T], line: impl Fn(&T) -> String) -> String {
    records.iter().map(|record| line(record) + "\n").collect()
}

/// A line for each pair.
pub fn pair_lines(records: &[(impl Display, impl Display)]) -> String {
    lines(records, |(a, b)| format!("{a} {b}"))
}

/// A line for each triple.
pub fn triple_lines(records: &[(impl Display, impl Display, impl Display)]) -> String {
    lines(records, |(a, b, c)| format!("{a} {b} {c}"))
}
