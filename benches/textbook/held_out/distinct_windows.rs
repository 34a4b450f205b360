//! How many different substrings of length K a string has, by a rolling hash.

use std::collections::BTreeSet;

use banrye::described::{Described, Values};

use crate::problem::{Dice, Solver, Textbook};

pub struct DistinctWindows {
    k: usize,
    s: String,
}

impl Described for DistinctWindows {
    type Answer = usize;
    const DESCRIPTION: &str = r"
        input = '''
        N K
        S
        '''
        constraints = '''
        1 <= K <= N <= 2*10^5
        |S| = N
        S in [a-z]
        '''
    ";

    fn read(values: &Values) -> Self {
        Self { k: values.get("K"), s: values.get("S") }
    }
    fn oracle(&self) -> usize {
        BTreeSet::from_iter(self.s.as_bytes().windows(self.k)).len()
    }
    fn show(answer: &Self::Answer) -> String {
        answer.to_string()
    }
}

impl Textbook for DistinctWindows {
    const NAME: &str = "distinct-windows";
    const BUGS: &[(&str, Solver<Self>)] =
        &[("even-base-wraps", Self::run::<1>), ("negative-remainder", Self::run::<2>)];

    fn solve(&self) -> usize {
        self.run::<0>()
    }
    fn random(dice: &mut Dice) -> Self {
        let s = dice.word(1, 20, b"abc");
        Self { k: dice.size(1, s.len()), s }
    }
    fn text(&self) -> String {
        format!("{} {}\n{}\n", self.s.len(), self.k, self.s)
    }
}

impl DistinctWindows {
    fn run<const BUG: u8>(&self) -> usize {
        // Slip 1: base 256 in a 64-bit word, which forgets all but the last eight letters.
        let (base, modulus): (i128, i128) =
            if BUG == 1 { (256, 1 << 64) } else { (911_382_323, (1 << 61) - 1) };
        let (mut prefix, power) = (vec![0], (0..self.k).fold(1, |power, _| power * base % modulus));
        for (i, letter) in self.s.bytes().enumerate() {
            prefix.push((prefix[i] * base + i128::from(letter)) % modulus);
        }
        let hashes = prefix.windows(self.k + 1).map(|ends| {
            let hash = ends[self.k] - (ends[0] as u128 * power as u128 % modulus as u128) as i128;
            // Slip 2: `%` keeps the sign of a negative difference.
            if BUG == 2 { hash % modulus } else { hash.rem_euclid(modulus) }
        });
        BTreeSet::from_iter(hashes).len()
    }
}
