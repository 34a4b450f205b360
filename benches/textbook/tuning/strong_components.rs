//! How many strongly connected components a graph has, by Kosaraju's two passes.

use std::mem::replace;

use banrye::described::{Described, Values};

use crate::problem::{Dice, Solver, Textbook, pair_lines, pairs};

pub struct StrongComponents {
    n: usize,
    edges: Vec<(usize, usize)>,
}

impl Described for StrongComponents {
    type Answer = usize;
    const DESCRIPTION: &str = r"
        input = '''
        N M
        u_1 v_1
        :
        u_M v_M
        '''
        constraints = '''
        1 <= N <= 2*10^5
        1 <= M <= 2*10^5
        1 <= u_i, v_i <= N
        '''
    ";

    fn read(values: &Values) -> Self {
        Self { n: values.get("N"), edges: pairs(values.get("u"), values.get("v")) }
    }
    fn reaches(&self) -> bool {
        self.n <= 100
    }
    fn oracle(&self) -> usize {
        let mut reach = Vec::from_iter((0..=self.n).map(|v| 1u128 << v));
        for _ in 0..self.n {
            self.edges.iter().for_each(|&(u, v)| reach[u] |= reach[v]);
        }
        (1..=self.n).filter(|&v| !reach[..v].contains(&reach[v])).count()
    }
    fn show(answer: &Self::Answer) -> String {
        answer.to_string()
    }
}

impl Textbook for StrongComponents {
    const NAME: &str = "strong-components";
    const BUGS: &[(&str, Solver<Self>)] = &[("marks-when-pushed", Self::run::<1>)];

    fn solve(&self) -> usize {
        self.run::<0>()
    }
    fn random(dice: &mut Dice) -> Self {
        let n = dice.size(1, 10);
        Self { n, edges: dice.list(1, 20, |dice| (dice.size(1, n), dice.size(1, n))) }
    }
    fn text(&self) -> String {
        format!("{} {}\n{}", self.n, self.edges.len(), pair_lines(&self.edges))
    }
}

impl StrongComponents {
    fn run<const BUG: u8>(&self) -> usize {
        let n = self.n;
        let (mut next, mut back) = (vec![Vec::new(); n + 1], vec![Vec::new(); n + 1]);
        for &(u, v) in &self.edges {
            next[u].push(v);
            back[v].push(u);
        }
        let (mut seen, mut pushed, mut finished) =
            (vec![false; n + 1], vec![false; n + 1], Vec::new());
        let mut stack = Vec::from_iter((1..=n).rev().map(|v| (v, false)));
        while let Some((u, leaving)) = stack.pop() {
            if leaving {
                finished.push(u);
            } else if !replace(&mut seen[u], true) {
                stack.push((u, true));
                for &v in &next[u] {
                    // Slip 1: a vertex is pushed only once, as in a breadth-first search.
                    if BUG != 1 || !replace(&mut pushed[v], true) {
                        stack.push((v, false));
                    }
                }
            }
        }
        let (mut placed, mut count) = (vec![false; n + 1], 0);
        for &root in finished.iter().rev() {
            count += usize::from(!placed[root]);
            let mut stack = vec![root];
            while let Some(u) = stack.pop() {
                if !replace(&mut placed[u], true) {
                    stack.extend(&back[u]);
                }
            }
        }
        count
    }
}
