//! Lowest common ancestors in a tree rooted at 1, by binary lifting.

use banrye::described::{Described, Values};

use crate::problem::{Dice, Solver, Textbook, pair_lines, pairs, row};

pub struct CommonAncestor {
    edges: Vec<(usize, usize)>,
    queries: Vec<(usize, usize)>,
}

impl Described for CommonAncestor {
    type Answer = Vec<usize>;
    const DESCRIPTION: &str = r"
        input = '''
        N Q
        u_1 v_1
        :
        u_{N-1} v_{N-1}
        a_1 b_1
        :
        a_Q b_Q
        '''
        constraints = '''
        2 <= N <= 2*10^5
        1 <= Q <= 2*10^5
        1 <= u_i, v_i <= N
        1 <= a_i, b_i <= N
        tree(u, v)
        '''
    ";

    fn read(values: &Values) -> Self {
        Self {
            edges: pairs(values.get("u"), values.get("v")),
            queries: pairs(values.get("a"), values.get("b")),
        }
    }
    fn oracle(&self) -> Vec<usize> {
        let mut path = vec![Vec::new(); self.edges.len() + 2];
        path[1].push(1);
        for _ in &self.edges {
            for (u, v) in self.edges.iter().flat_map(|&(u, v)| [(u, v), (v, u)]) {
                if !path[u].is_empty() && path[v].is_empty() {
                    path[v] = [&path[u][..], &[v]].concat();
                }
            }
        }
        let last_shared = |&(a, b): &(usize, usize)| {
            *path[a].iter().zip(&path[b]).rfind(|(x, y)| x == y).unwrap().0
        };
        self.queries.iter().map(last_shared).collect()
    }
    fn show(answer: &Self::Answer) -> String {
        row(answer)
    }
}

impl Textbook for CommonAncestor {
    const NAME: &str = "common-ancestor";
    const BUGS: &[(&str, Solver<Self>)] =
        &[("table-filled-by-vertex", Self::run::<1>), ("natural-logarithm", Self::run::<2>)];

    fn solve(&self) -> Vec<usize> {
        self.run::<0>()
    }
    fn random(dice: &mut Dice) -> Self {
        let n = dice.size(2, 20);
        Self {
            edges: dice.tree(n),
            queries: dice.list(1, 10, |dice| (dice.size(1, n), dice.size(1, n))),
        }
    }
    fn text(&self) -> String {
        let (edges, queries) = (pair_lines(&self.edges), pair_lines(&self.queries));
        format!("{} {}\n{edges}{queries}", self.edges.len() + 1, self.queries.len())
    }
}

impl CommonAncestor {
    fn run<const BUG: u8>(&self) -> Vec<usize> {
        let n = self.edges.len() + 1;
        // Slip 2: `log` for `log2`.
        let levels = if BUG == 2 { (n as f64).ln() } else { (n as f64).log2() }.ceil() as usize + 1;
        let mut next = vec![Vec::new(); n + 1];
        for &(u, v) in &self.edges {
            next[u].push(v);
            next[v].push(u);
        }
        let (mut up, mut depth, mut stack) =
            (vec![vec![0; n + 1]; levels], vec![0usize; n + 1], vec![1]);
        while let Some(u) = stack.pop() {
            for &v in &next[u] {
                if v != up[0][u] {
                    (up[0][v], depth[v]) = (u, depth[u] + 1);
                    stack.push(v);
                }
            }
        }
        for i in 0..n * (levels - 1) {
            // Slip 1: the loop over vertices is outside the loop over levels.
            let (k, v) =
                if BUG == 1 { (i % (levels - 1), i / (levels - 1)) } else { (i / n, i % n) };
            up[k + 1][v + 1] = up[k][up[k][v + 1]];
        }
        let ancestor = |&(a, b): &(usize, usize)| {
            let (mut a, mut b) = if depth[a] < depth[b] { (b, a) } else { (a, b) };
            let gap = depth[a] - depth[b];
            (0..levels).filter(|k| gap >> k & 1 == 1).for_each(|k| a = up[k][a]);
            for jump in up.iter().rev() {
                if jump[a] != jump[b] {
                    (a, b) = (jump[a], jump[b]);
                }
            }
            if a == b { a } else { up[0][a] }
        };
        self.queries.iter().map(ancestor).collect()
    }
}
