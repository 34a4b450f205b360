//! The least weight of a spanning tree that is heavier than the lightest, or -1.

use std::cmp::Ordering;

use banrye::described::{Described, Values};

use crate::problem::{Dice, Solver, Textbook, triple_lines, triples};

pub struct SecondSpanningTree {
    n: usize,
    edges: Vec<(usize, usize, i64)>,
}

impl Described for SecondSpanningTree {
    type Answer = i64;
    const DESCRIPTION: &str = r"
        input = '''
        N M
        u_1 v_1 w_1
        :
        u_M v_M w_M
        '''
        constraints = '''
        2 <= N <= 1000
        N - 1 <= M <= 10^5
        1 <= u_i, v_i <= N
        u_i != v_i
        1 <= w_i <= 10^9
        connected(u, v)
        '''
    ";

    fn read(values: &Values) -> Self {
        Self {
            n: values.get("N"),
            edges: triples(values.get("u"), values.get("v"), values.get("w")),
        }
    }
    fn reaches(&self) -> bool {
        self.edges.len() <= 12
    }
    fn oracle(&self) -> i64 {
        let sets =
            (0..1usize << self.edges.len()).filter(|set| set.count_ones() as usize == self.n - 1);
        let weights = Vec::from_iter(sets.filter_map(|set| {
            let mut part = Vec::from_iter(0..=self.n);
            let mut chosen = self.edges.iter().enumerate().filter(|(id, _)| set >> id & 1 == 1);
            chosen.try_fold(0, |sum, (_, &(u, v, w))| join(&mut part, u, v).then_some(sum + w))
        }));
        let least = *weights.iter().min().unwrap();
        weights.into_iter().filter(|&weight| weight > least).min().unwrap_or(-1)
    }
    fn show(answer: &Self::Answer) -> String {
        answer.to_string()
    }
}

impl Textbook for SecondSpanningTree {
    const NAME: &str = "second-spanning-tree";
    const BUGS: &[(&str, Solver<Self>)] =
        &[("old-heaviest-not-kept", Self::run::<1>), ("second-heaviest-may-tie", Self::run::<2>)];

    fn solve(&self) -> i64 {
        self.run::<0>()
    }
    fn random(dice: &mut Dice) -> Self {
        let n = dice.size(2, 7);
        let ends = [dice.tree(n), dice.list(0, 6, |dice| dice.two(n))].concat();
        Self { n, edges: ends.into_iter().map(|(u, v)| (u, v, dice.int(1, 10))).collect() }
    }
    fn text(&self) -> String {
        format!("{} {}\n{}", self.n, self.edges.len(), triple_lines(&self.edges))
    }
}

impl SecondSpanningTree {
    fn run<const BUG: u8>(&self) -> i64 {
        let (n, mut edges) = (self.n, self.edges.clone());
        edges.sort_by_key(|edge| edge.2);
        let (mut part, mut least) = (Vec::from_iter(0..=n), 0);
        let (mut tree, mut spare) = (vec![Vec::new(); n + 1], vec![Vec::new(); n + 1]);
        for (u, v, w) in edges {
            if join(&mut part, u, v) {
                least += w;
                tree[u].push((v, w));
                tree[v].push((u, w));
            } else {
                spare[u].push((v, w));
            }
        }
        let mut rises = Vec::new();
        for (root, spare) in spare.iter().enumerate() {
            let (mut heaviest, mut stack) = (vec![(0, 0); n + 1], vec![(root, 0)]);
            while let Some((u, parent)) = stack.pop() {
                let (first, second) = heaviest[u];
                for &(v, w) in tree[u].iter().filter(|edge| edge.0 != parent) {
                    heaviest[v] = match w.cmp(&first) {
                        // Slip 1: the old heaviest does not become the second.
                        Ordering::Greater => (w, if BUG == 1 { second } else { first }),
                        // Slip 2: an edge that ties with the heaviest becomes the second.
                        Ordering::Equal => (first, if BUG == 2 { w } else { second }),
                        Ordering::Less => (first, second.max(w)),
                    };
                    stack.push((v, u));
                }
            }
            for &(v, w) in spare {
                let dropped =
                    <[i64; 2]>::from(heaviest[v]).into_iter().find(|&old| 0 < old && old < w);
                rises.extend(dropped.map(|old| w - old));
            }
        }
        rises.iter().min().map_or(-1, |rise| least + rise)
    }
}

/// Gives two vertices one label, and tells whether they had two.
fn join(part: &mut [usize], u: usize, v: usize) -> bool {
    let (old, new) = (part[u], part[v]);
    if old != new {
        part.iter_mut().filter(|it| **it == old).for_each(|it| *it = new);
    }
    old != new
}
