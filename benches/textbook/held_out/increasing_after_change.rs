//! The longest strictly increasing subsequence once one element is changed to any integer.

use banrye::described::{Described, Values};

use crate::problem::{Dice, Solver, Textbook, row};

pub struct IncreasingAfterChange(Vec<i64>);

impl Described for IncreasingAfterChange {
    type Answer = usize;
    const DESCRIPTION: &str = r"
        input = '''
        N
        A_1 ... A_N
        '''
        constraints = '''
        1 <= N <= 2*10^5
        1 <= A_i <= 10^9
        '''
    ";
    const REACH: usize = 21;

    fn read(values: &Values) -> Self {
        Self(values.get("A"))
    }
    fn oracle(&self) -> usize {
        let (mut best, mut ending) = (0, vec![0; self.0.len()]);
        for at in 0..self.0.len() {
            let mut a = self.0.clone();
            for new in self.0[..at].iter().map(|x| x + 1).chain([0]) {
                a[at] = new;
                for i in 0..a.len() {
                    ending[i] =
                        (0..i).filter(|&j| a[j] < a[i]).map(|j| ending[j]).max().unwrap_or(0) + 1;
                    best = best.max(ending[i]);
                }
            }
        }
        best
    }
    fn show(answer: &Self::Answer) -> String {
        answer.to_string()
    }
}

impl Textbook for IncreasingAfterChange {
    const NAME: &str = "increasing-after-change";
    const BUGS: &[(&str, Solver<Self>)] = &[
        ("no-room-between-values", Self::run::<1>),
        ("changed-value-stays-positive", Self::run::<2>),
    ];

    fn solve(&self) -> usize {
        self.run::<0>()
    }
    fn random(dice: &mut Dice) -> Self {
        Self(dice.list(1, 10, |dice| dice.int(1, 100)))
    }
    fn text(&self) -> String {
        format!("{}\n{}\n", self.0.len(), row(&self.0))
    }
}

impl IncreasingAfterChange {
    fn run<const BUG: u8>(&self) -> usize {
        let extend = |tails: &mut Vec<i64>, x: i64| {
            let at = tails.partition_point(|&tail| tail < x);
            if at == tails.len() {
                tails.push(x)
            } else {
                tails[at] = x
            }
            at + 1
        };
        let (a, mut tails) = (&self.0, Vec::new());
        let mut starting = Vec::from_iter(a.iter().rev().map(|x| extend(&mut tails, -x)));
        starting.reverse();
        let mut best = 0;
        // Slip 2: the sentinel before the first element is 0, as if values had to be positive.
        tails = vec![if BUG == 2 { 0 } else { -1 }];
        for i in 1..a.len() {
            // Slip 1: assumes that an integer fits between any two different values.
            let below = if BUG == 1 { a[i] } else { a[i] - 1 };
            best = best.max(tails.partition_point(|&tail| tail < below) + starting[i]);
            extend(&mut tails, a[i - 1]);
        }
        best.max(tails.len())
    }
}
