//! The most value within weight W, with c copies of each item, by splitting counts in binary.

use banrye::described::{Described, Values};

use crate::problem::{Dice, Solver, Textbook, triple_lines, triples};

pub struct BoundedKnapsack {
    limit: usize,
    items: Vec<(usize, i64, usize)>,
}

impl Described for BoundedKnapsack {
    type Answer = i64;
    const DESCRIPTION: &str = r"
        input = '''
        N W
        w_1 v_1 c_1
        :
        w_N v_N c_N
        '''
        constraints = '''
        1 <= N <= 100
        1 <= W <= 10^4
        1 <= w_i <= W
        1 <= v_i <= 10^9
        1 <= c_i <= 10^4
        '''
    ";
    const REACH: usize = 92;

    fn read(values: &Values) -> Self {
        Self {
            limit: values.get("W"),
            items: triples(values.get("w"), values.get("v"), values.get("c")),
        }
    }
    fn reaches(&self) -> bool {
        self.limit <= 100
    }
    fn oracle(&self) -> i64 {
        let mut best = vec![0; self.limit + 1];
        for &(w, v, c) in &self.items {
            let within = |room: usize| {
                (0..=c.min(room / w)).map(|k| best[room - k * w] + k as i64 * v).max()
            };
            best = (0..=self.limit).filter_map(within).collect();
        }
        best[self.limit]
    }
    fn show(answer: &Self::Answer) -> String {
        answer.to_string()
    }
}

impl Textbook for BoundedKnapsack {
    const NAME: &str = "bounded-knapsack";
    const BUGS: &[(&str, Solver<Self>)] = &[
        ("remainder-before-powers", Self::run::<1>),
        ("unbounded-one-copy-early", Self::run::<2>),
    ];

    fn solve(&self) -> i64 {
        self.run::<0>()
    }
    fn random(dice: &mut Dice) -> Self {
        let limit = dice.size(1, 50);
        Self {
            limit,
            items: dice.list(1, 6, |dice| (dice.size(1, limit), dice.int(1, 20), dice.size(1, 10))),
        }
    }
    fn text(&self) -> String {
        format!("{} {}\n{}", self.items.len(), self.limit, triple_lines(&self.items))
    }
}

impl BoundedKnapsack {
    fn run<const BUG: u8>(&self) -> i64 {
        let mut best = vec![0; self.limit + 1];
        for &(w, v, c) in &self.items {
            // Slip 2: `>=` for `>`, where one more copy would fit exactly.
            if (c + 1) * w + usize::from(BUG == 2) > self.limit {
                (w..=self.limit).for_each(|room| best[room] = best[room].max(best[room - w] + v));
                continue;
            }
            let (mut left, mut power) = (c, 1);
            while left > 0 {
                // Slip 1: stops doubling one step early, so some counts cannot be made.
                let copies =
                    if left < if BUG == 1 { 2 * power + 1 } else { power } { left } else { power };
                for room in (copies * w..=self.limit).rev() {
                    best[room] = best[room].max(best[room - copies * w] + copies as i64 * v);
                }
                (left, power) = (left - copies, power * 2);
            }
        }
        best[self.limit]
    }
}
