//! The size and least cost of a largest bipartite matching, by Dijkstra with potentials.

use banrye::described::{Described, Values};

use crate::problem::{Dice, Solver, Textbook, triple_lines, triples};

pub struct CheapestMatching {
    n: usize,
    edges: Vec<(usize, usize, i64)>,
}

impl Described for CheapestMatching {
    type Answer = (usize, i64);
    const DESCRIPTION: &str = r"
        input = '''
        N M
        a_1 b_1 w_1
        :
        a_M b_M w_M
        '''
        constraints = '''
        1 <= N <= 200
        1 <= M <= 5000
        1 <= a_i, b_i <= N
        0 <= w_i <= 10^9
        '''
    ";

    fn read(values: &Values) -> Self {
        Self {
            n: values.get("N"),
            edges: triples(values.get("a"), values.get("b"), values.get("w")),
        }
    }
    fn reaches(&self) -> bool {
        self.n <= 10
    }
    fn oracle(&self) -> (usize, i64) {
        let mut cost = vec![i64::MAX; 1 << self.n];
        cost[0] = 0;
        for left in 1..=self.n {
            let before = cost.clone();
            for &(_, b, w) in self.edges.iter().filter(|edge| edge.0 == left) {
                let bit = 1 << (b - 1);
                for used in (0..before.len()).filter(|used| used & bit == 0) {
                    cost[used | bit] = cost[used | bit].min(before[used].saturating_add(w));
                }
            }
        }
        let possible = cost.iter().enumerate().filter(|it| *it.1 < i64::MAX);
        let sized = possible.map(|(used, &cost)| (used.count_ones() as usize, cost));
        sized.max_by_key(|&(size, cost)| (size, -cost)).unwrap()
    }
    fn show(answer: &Self::Answer) -> String {
        format!("{} {}", answer.0, answer.1)
    }
}

impl Textbook for CheapestMatching {
    const NAME: &str = "cheapest-matching";
    const BUGS: &[(&str, Solver<Self>)] = &[
        ("dijkstra-without-potentials", Self::run::<1>),
        ("potentials-overwritten", Self::run::<2>),
    ];

    fn solve(&self) -> (usize, i64) {
        self.run::<0>()
    }
    fn random(dice: &mut Dice) -> Self {
        let n = dice.size(1, 6);
        Self {
            n,
            edges: dice.list(1, 15, |dice| (dice.size(1, n), dice.size(1, n), dice.int(0, 20))),
        }
    }
    fn text(&self) -> String {
        format!("{} {}\n{}", self.n, self.edges.len(), triple_lines(&self.edges))
    }
}

impl CheapestMatching {
    fn run<const BUG: u8>(&self) -> (usize, i64) {
        let (n, sink) = (self.n, 2 * self.n + 1);
        let ends = (1..=n).flat_map(|v| [(0, v, 0), (n + v, sink, 0)]);
        let (mut arcs, mut out) = (Vec::new(), vec![Vec::new(); sink + 1]);
        for (u, v, w) in ends.chain(self.edges.iter().map(|&(a, b, w)| (a, n + b, w))) {
            out[u].push(arcs.len());
            out[v].push(arcs.len() + 1);
            arcs.extend([(v, w, true), (u, -w, false)]);
        }
        let (mut size, mut cost, mut potential) = (0, 0, vec![0; sink + 1]);
        loop {
            let mut distance = vec![i64::MAX; sink + 1];
            let (mut done, mut via) = (vec![false; sink + 1], vec![0; sink + 1]);
            distance[0] = 0;
            while let Some(u) = (0..=sink)
                .filter(|&v| !done[v] && distance[v] < i64::MAX)
                .min_by_key(|&v| distance[v])
            {
                done[u] = true;
                for &arc in &out[u] {
                    let (v, w, open) = arcs[arc];
                    // Slip 1: Dijkstra runs on the negative costs themselves.
                    let w = if BUG == 1 { w } else { w + potential[u] - potential[v] };
                    if open && !done[v] && distance[u] + w < distance[v] {
                        (distance[v], via[v]) = (distance[u] + w, arc);
                    }
                }
            }
            if !done[sink] {
                return (size, cost);
            }
            for v in (0..=sink).filter(|&v| done[v]) {
                // Slip 2: `=` for `+=`.
                potential[v] = if BUG == 2 { distance[v] } else { potential[v] + distance[v] };
            }
            let mut v = sink;
            while v != 0 {
                let arc = via[v];
                (arcs[arc].2, arcs[arc ^ 1].2) = (false, true);
                cost += arcs[arc].1;
                v = arcs[arc ^ 1].0;
            }
            size += 1;
        }
    }
}
