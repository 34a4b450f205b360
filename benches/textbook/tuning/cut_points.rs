//! How many cut vertices and bridges a multigraph has, by low links.

use banrye::described::{Described, Values};

use crate::problem::{Dice, Solver, Textbook, pair_lines, pairs};

pub struct CutPoints {
    n: usize,
    edges: Vec<(usize, usize)>,
}

impl Described for CutPoints {
    type Answer = (usize, usize);
    const DESCRIPTION: &str = r"
        input = '''
        N M
        u_1 v_1
        :
        u_M v_M
        '''
        constraints = '''
        2 <= N <= 2*10^5
        1 <= M <= 2*10^5
        1 <= u_i, v_i <= N
        u_i != v_i
        '''
    ";
    const REACH: usize = 128;

    fn read(values: &Values) -> Self {
        Self { n: values.get("N"), edges: pairs(values.get("u"), values.get("v")) }
    }
    fn reaches(&self) -> bool {
        self.n <= 40
    }
    fn oracle(&self) -> (usize, usize) {
        let parts_without = |vertex: usize, edge: usize| {
            let mut part = Vec::from_iter(0..=self.n);
            for (id, &(u, v)) in self.edges.iter().enumerate() {
                let (old, new) = (part[u], part[v]);
                if id != edge && u != vertex && v != vertex && old != new {
                    part.iter_mut().filter(|it| **it == old).for_each(|it| *it = new);
                }
            }
            (1..=self.n).filter(|&v| v != vertex && part[v] == v).count()
        };
        let whole = parts_without(0, usize::MAX);
        let cuts = (1..=self.n).filter(|&v| parts_without(v, usize::MAX) > whole).count();
        (cuts, (0..self.edges.len()).filter(|&id| parts_without(0, id) > whole).count())
    }
    fn show(answer: &Self::Answer) -> String {
        format!("{} {}", answer.0, answer.1)
    }
}

impl Textbook for CutPoints {
    const NAME: &str = "cut-points";
    const BUGS: &[(&str, Solver<Self>)] =
        &[("back-edge-takes-low", Self::run::<1>), ("skips-every-edge-to-parent", Self::run::<2>)];

    fn solve(&self) -> (usize, usize) {
        self.run::<0>()
    }
    fn random(dice: &mut Dice) -> Self {
        let n = dice.size(2, 10);
        Self { n, edges: dice.list(1, 15, |dice| dice.two(n)) }
    }
    fn text(&self) -> String {
        format!("{} {}\n{}", self.n, self.edges.len(), pair_lines(&self.edges))
    }
}

impl CutPoints {
    fn run<const BUG: u8>(&self) -> (usize, usize) {
        let n = self.n;
        let mut next = vec![Vec::new(); n + 1];
        for (id, &(u, v)) in self.edges.iter().enumerate() {
            next[u].push((v, id));
            next[v].push((u, id));
        }
        let (mut entered, mut low, mut pieces) = (vec![0; n + 1], vec![0; n + 1], vec![0; n + 1]);
        let (mut clock, mut bridges) = (0, 0);
        for root in 1..=n {
            if entered[root] != 0 {
                continue;
            }
            let mut stack = vec![(root, 0, usize::MAX, 0)];
            while let Some((u, parent, via, at)) = stack.pop() {
                if at == 0 {
                    clock += 1;
                    (entered[u], low[u], pieces[u]) = (clock, clock, usize::from(u != root));
                }
                if let Some(&(v, id)) = next[u].get(at) {
                    stack.push((u, parent, via, at + 1));
                    // Slip 2: a second edge to the parent is skipped too.
                    let came_by = if BUG == 2 { v == parent } else { id == via };
                    if entered[v] == 0 {
                        stack.push((v, u, id, 0));
                    } else if !came_by {
                        // Slip 1: `low` for `entered`, which is harmless only for bridges.
                        low[u] = low[u].min(if BUG == 1 { low[v] } else { entered[v] });
                    }
                } else if u != root {
                    low[parent] = low[parent].min(low[u]);
                    pieces[parent] += usize::from(low[u] >= entered[parent]);
                    bridges += usize::from(low[u] > entered[parent]);
                }
            }
        }
        (pieces.iter().filter(|&&count| count > 1).count(), bridges)
    }
}
