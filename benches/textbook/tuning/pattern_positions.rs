//! Where a pattern occurs in a text, by Knuth-Morris-Pratt.

use banrye::described::{Described, Values};

use crate::problem::{Dice, Solver, Textbook, row};

pub struct PatternPositions {
    text: String,
    pattern: String,
}

impl Described for PatternPositions {
    type Answer = Vec<usize>;
    const DESCRIPTION: &str = r"
        input = '''
        S
        P
        '''
        constraints = '''
        1 <= |S| <= 5*10^5
        1 <= |P| <= 5*10^5
        S in [a-z]
        P in [a-z]
        '''
    ";

    fn read(values: &Values) -> Self {
        Self { text: values.get("S"), pattern: values.get("P") }
    }
    fn oracle(&self) -> Vec<usize> {
        (1..=self.text.len()).filter(|at| self.text[at - 1..].starts_with(&self.pattern)).collect()
    }
    fn show(answer: &Self::Answer) -> String {
        row(answer)
    }
}

impl Textbook for PatternPositions {
    const NAME: &str = "pattern-positions";
    const BUGS: &[(&str, Solver<Self>)] = &[
        ("table-falls-back-once", Self::run::<1>),
        ("table-falls-back-to-start", Self::run::<2>),
        ("search-falls-back-once", Self::run::<3>),
    ];

    fn solve(&self) -> Vec<usize> {
        self.run::<0>()
    }
    fn random(dice: &mut Dice) -> Self {
        Self { text: dice.word(1, 30, b"ab"), pattern: dice.word(1, 8, b"ab") }
    }
    fn text(&self) -> String {
        format!("{}\n{}\n", self.text, self.pattern)
    }
}

impl PatternPositions {
    fn run<const BUG: u8>(&self) -> Vec<usize> {
        let pattern = self.pattern.as_bytes();
        let (mut border, mut k) = (vec![0; pattern.len()], 0);
        for (i, &letter) in pattern.iter().enumerate().skip(1) {
            while k > 0 && pattern[k] != letter {
                // Slip 2: starts afresh, without trying the shorter borders.
                k = if BUG == 2 { 0 } else { border[k - 1] };
                // Slip 1: `if` for `while`.
                if BUG == 1 {
                    break;
                }
            }
            k += usize::from(pattern[k] == letter);
            border[i] = k;
        }
        let (mut found, mut k) = (Vec::new(), 0);
        for (end, letter) in (1..).zip(self.text.bytes()) {
            while k > 0 && pattern[k] != letter {
                k = border[k - 1];
                // Slip 3: `if` for `while`.
                if BUG == 3 {
                    break;
                }
            }
            k += usize::from(pattern[k] == letter);
            if k == pattern.len() {
                found.push(end + 1 - k);
                k = border[k - 1];
            }
        }
        found
    }
}
