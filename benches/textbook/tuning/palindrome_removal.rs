//! The fewest removals of a contiguous palindrome that empty a row, over intervals.

use banrye::described::{Described, Values};

use crate::problem::{Dice, Solver, Textbook, row};

pub struct PalindromeRemoval(Vec<i64>);

impl Described for PalindromeRemoval {
    type Answer = usize;
    const DESCRIPTION: &str = r"
        input = '''
        N
        C_1 ... C_N
        '''
        constraints = '''
        1 <= N <= 500
        1 <= C_i <= N
        '''
    ";
    const REACH: usize = 11;

    fn read(values: &Values) -> Self {
        Self(values.get("C"))
    }
    fn oracle(&self) -> usize {
        let (c, mut kept) = (&self.0, Vec::new());
        let mut moves = vec![c.len(); 1 << c.len()];
        moves[0] = 0;
        for set in 1..moves.len() {
            kept.clear();
            kept.extend((0..c.len()).filter(|i| set >> i & 1 == 1));
            for from in 0..kept.len() {
                let mut rest = set;
                for to in from..kept.len() {
                    rest ^= 1 << kept[to];
                    if (from..to).all(|i| c[kept[i]] == c[kept[from + to - i]]) {
                        moves[set] = moves[set].min(moves[rest] + 1);
                    }
                }
            }
        }
        moves[moves.len() - 1]
    }
    fn show(answer: &Self::Answer) -> String {
        answer.to_string()
    }
}

impl Textbook for PalindromeRemoval {
    const NAME: &str = "palindrome-removal";
    const BUGS: &[(&str, Solver<Self>)] = &[("equal-ends-never-split", Self::run::<1>)];

    fn solve(&self) -> usize {
        self.run::<0>()
    }
    fn random(dice: &mut Dice) -> Self {
        let n = dice.size(1, 10);
        Self(dice.list(n, n, |dice| dice.size(1, n) as i64))
    }
    fn text(&self) -> String {
        format!("{}\n{}\n", self.0.len(), row(&self.0))
    }
}

impl PalindromeRemoval {
    fn run<const BUG: u8>(&self) -> usize {
        let (c, n) = (&self.0, self.0.len());
        let mut moves = vec![vec![1; n]; n];
        for (l, r) in (0..n).rev().flat_map(|l| (l + 1..n).map(move |r| (l, r))) {
            let split = (l..r).map(|k| moves[l][k] + moves[k + 1][r]).min().unwrap();
            let peeled = if c[l] == c[r] { moves[l + 1][r - 1] } else { n };
            // Slip 1: assumes that equal ends are best removed together.
            moves[l][r] = if BUG == 1 && c[l] == c[r] { peeled } else { peeled.min(split) };
        }
        moves[0][n - 1]
    }
}
