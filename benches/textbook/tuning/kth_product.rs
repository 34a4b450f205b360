//! The K-th smallest product of an element of A and one of B, by binary search on the answer.

use banrye::described::{Described, Values};

use crate::problem::{Dice, Solver, Textbook, row};

pub struct KthProduct {
    k: usize,
    a: Vec<i64>,
    b: Vec<i64>,
}

impl Described for KthProduct {
    type Answer = i64;
    const DESCRIPTION: &str = r"
        input = '''
        N M K
        A_1 ... A_N
        B_1 ... B_M
        '''
        constraints = '''
        1 <= N, M <= 5*10^4
        1 <= K <= N*M
        -10^9 <= A_i <= 10^9
        -10^9 <= B_i <= 10^9
        '''
    ";
    const REACH: usize = 128;

    fn read(values: &Values) -> Self {
        Self { k: values.get("K"), a: values.get("A"), b: values.get("B") }
    }
    fn oracle(&self) -> i64 {
        let mut products =
            Vec::from_iter(self.a.iter().flat_map(|a| self.b.iter().map(move |b| a * b)));
        *products.select_nth_unstable(self.k - 1).1
    }
    fn show(answer: &Self::Answer) -> String {
        answer.to_string()
    }
}

impl Textbook for KthProduct {
    const NAME: &str = "kth-product";
    const BUGS: &[(&str, Solver<Self>)] = &[
        ("zero-row-needs-positive-bound", Self::run::<1>),
        ("floor-through-double", Self::run::<2>),
    ];

    fn solve(&self) -> i64 {
        self.run::<0>()
    }
    fn random(dice: &mut Dice) -> Self {
        let [a, b] = [(); 2].map(|()| dice.list(1, 8, |dice| dice.int(-20, 20)));
        Self { k: dice.size(1, a.len() * b.len()), a, b }
    }
    fn text(&self) -> String {
        format!(
            "{} {} {}\n{}\n{}\n",
            self.a.len(),
            self.b.len(),
            self.k,
            row(&self.a),
            row(&self.b)
        )
    }
}

impl KthProduct {
    fn run<const BUG: u8>(&self) -> i64 {
        let mut sorted = self.b.clone();
        sorted.sort();
        // Slip 2: rounds down through a double, which has only 53 bits.
        let floor = |x: i64, by: i64| {
            if BUG == 2 { (x as f64 / by as f64).floor() as i64 } else { x.div_euclid(by) }
        };
        let at_most = |x: i64, a: i64| {
            if a == 0 {
                // Slip 1: `>` for `>=`.
                return if x >= i64::from(BUG == 1) { sorted.len() } else { 0 };
            }
            let bound = floor(x, a.abs());
            if a > 0 {
                sorted.partition_point(|&b| b <= bound)
            } else {
                sorted.len() - sorted.partition_point(|&b| b < -bound)
            }
        };
        let (mut low, mut high) = (-(1 << 60), 1 << 60);
        while high - low > 1 {
            let middle = low + (high - low) / 2;
            let count: usize = self.a.iter().map(|&a| at_most(middle, a)).sum();
            if count >= self.k { high = middle } else { low = middle }
        }
        high
    }
}
