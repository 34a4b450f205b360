//! The largest flow from vertex 1 to vertex N, by shortest augmenting paths.

use std::collections::VecDeque;

use banrye::described::{Described, Values};

use crate::problem::{Dice, Solver, Textbook, triple_lines, triples};

pub struct MaxFlow {
    n: usize,
    edges: Vec<(usize, usize, i64)>,
}

impl Described for MaxFlow {
    type Answer = i64;
    const DESCRIPTION: &str = r"
        input = '''
        N M
        u_1 v_1 c_1
        :
        u_M v_M c_M
        '''
        constraints = '''
        2 <= N <= 100
        1 <= M <= 1000
        1 <= u_i, v_i <= N
        u_i != v_i
        1 <= c_i <= 10^9
        '''
    ";

    fn read(values: &Values) -> Self {
        Self {
            n: values.get("N"),
            edges: triples(values.get("u"), values.get("v"), values.get("c")),
        }
    }
    fn reaches(&self) -> bool {
        self.n <= 12
    }
    fn oracle(&self) -> i64 {
        let cut = |side: usize| {
            let crossing = self.edges.iter().filter(|&&(u, v, _)| side >> u & 1 > side >> v & 1);
            crossing.map(|edge| edge.2).sum()
        };
        (0..1 << (self.n - 2)).map(|inner| cut(inner << 2 | 2)).min().unwrap()
    }
    fn show(answer: &Self::Answer) -> String {
        answer.to_string()
    }
}

impl Textbook for MaxFlow {
    const NAME: &str = "max-flow";
    const BUGS: &[(&str, Solver<Self>)] =
        &[("no-reverse-edges", Self::run::<1>), ("reverse-room-overwritten", Self::run::<2>)];

    fn solve(&self) -> i64 {
        self.run::<0>()
    }
    fn random(dice: &mut Dice) -> Self {
        let n = dice.size(2, 10);
        let edges = dice.list(1, 30, |dice| {
            let (u, v) = dice.two(n);
            (u, v, dice.int(1, 10))
        });
        Self { n, edges }
    }
    fn text(&self) -> String {
        format!("{} {}\n{}", self.n, self.edges.len(), triple_lines(&self.edges))
    }
}

impl MaxFlow {
    fn run<const BUG: u8>(&self) -> i64 {
        let n = self.n;
        let mut room = vec![vec![0; n + 1]; n + 1];
        for &(u, v, c) in &self.edges {
            room[u][v] += c;
        }
        let mut flow = 0;
        loop {
            let mut from = vec![0; n + 1];
            from[1] = 1;
            let mut queue = VecDeque::from([1]);
            while let Some(u) = queue.pop_front() {
                for (v, &left) in room[u].iter().enumerate() {
                    if left > 0 && from[v] == 0 {
                        from[v] = u;
                        queue.push_back(v);
                    }
                }
            }
            if from[n] == 0 {
                return flow;
            }
            let path = std::iter::successors(Some(n), |&v| Some(from[v])).take_while(|&v| v != 1);
            let sent = path.clone().map(|v| room[from[v]][v]).min().unwrap();
            for v in path {
                room[from[v]][v] -= sent;
                match BUG {
                    // Slip 1: flow can never be sent back.
                    1 => {}
                    // Slip 2: `=` for `+=`.
                    2 => room[v][from[v]] = sent,
                    _ => room[v][from[v]] += sent,
                }
            }
            flow += sent;
        }
    }
}
