//! The topological order that has 1 as early as possible, then 2, and so on.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use banrye::described::{Described, Values};

use crate::problem::{Dice, Solver, Textbook, pair_lines, pairs, row};

pub struct ServingOrder {
    n: usize,
    edges: Vec<(usize, usize)>,
}

impl Described for ServingOrder {
    type Answer = Vec<usize>;
    const DESCRIPTION: &str = r"
        input = '''
        N M
        u_1 v_1
        :
        u_M v_M
        '''
        constraints = '''
        2 <= N <= 10^5
        1 <= M <= 10^5
        1 <= u_i, v_i <= N
        dag(u, v)
        '''
    ";

    fn read(values: &Values) -> Self {
        Self { n: values.get("N"), edges: pairs(values.get("u"), values.get("v")) }
    }
    fn reaches(&self) -> bool {
        self.n <= 12
    }
    fn oracle(&self) -> Vec<usize> {
        // An order is the number whose hexadecimal digits are the places of 1, 2, and so on.
        let (n, mut needs) = (self.n, vec![0; self.n]);
        self.edges.iter().for_each(|&(u, v)| needs[v - 1] |= 1 << (u - 1));
        let mut best = vec![u64::MAX; 1 << n];
        best[0] = 0;
        for set in 0..best.len() {
            for v in (0..n).filter(|&v| set >> v & 1 == 0 && needs[v] & !set == 0) {
                let places = best[set] | u64::from(set.count_ones()) << (4 * (n - 1 - v));
                best[set | 1 << v] = best[set | 1 << v].min(places);
            }
        }
        let mut order = Vec::from_iter(1..=n);
        order.sort_by_key(|v| best[(1 << n) - 1] >> (4 * (n - v)) & 15);
        order
    }
    fn show(answer: &Self::Answer) -> String {
        row(answer)
    }
}

impl Textbook for ServingOrder {
    const NAME: &str = "serving-order";
    const BUGS: &[(&str, Solver<Self>)] = &[("forwards-by-least-descendant", Self::run::<1>)];

    fn solve(&self) -> Vec<usize> {
        self.run::<0>()
    }
    fn random(dice: &mut Dice) -> Self {
        let n = dice.size(2, 8);
        let label = dice.permutation(n);
        let edges = dice.list(1, 12, |dice| {
            let (a, b) = dice.two(n);
            (label[a.min(b) - 1], label[a.max(b) - 1])
        });
        Self { n, edges }
    }
    fn text(&self) -> String {
        format!("{} {}\n{}", self.n, self.edges.len(), pair_lines(&self.edges))
    }
}

impl ServingOrder {
    fn run<const BUG: u8>(&self) -> Vec<usize> {
        let reversed = Vec::from_iter(self.edges.iter().map(|&(u, v)| (v, u)));
        let mut order = greatest_first(self.n, &reversed, |v| v);
        // Slip 1: goes forwards, taking whichever vertex leads to the smallest label.
        if BUG == 1 {
            let (mut least, mut next) = (Vec::from_iter(0..=self.n), vec![Vec::new(); self.n + 1]);
            self.edges.iter().for_each(|&(u, v)| next[u].push(v));
            for u in order {
                least[u] = next[u].iter().fold(u, |best, &v| best.min(least[v]));
            }
            return greatest_first(self.n, &self.edges, |v| Reverse((least[v], v)));
        }
        order.reverse();
        order
    }
}

/// The topological order that always takes the free vertex with the greatest key.
fn greatest_first<K: Ord>(
    n: usize,
    edges: &[(usize, usize)],
    key: impl Fn(usize) -> K,
) -> Vec<usize> {
    let (mut next, mut waits) = (vec![Vec::new(); n + 1], vec![0; n + 1]);
    for &(u, v) in edges {
        next[u].push(v);
        waits[v] += 1;
    }
    let mut free = BinaryHeap::from_iter((1..=n).filter(|&v| waits[v] == 0).map(|v| (key(v), v)));
    let mut order = Vec::new();
    while let Some((_, u)) = free.pop() {
        order.push(u);
        for &v in &next[u] {
            waits[v] -= 1;
            if waits[v] == 0 {
                free.push((key(v), v));
            }
        }
    }
    order
}
