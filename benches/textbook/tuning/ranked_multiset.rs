//! Adding x (1), removing one x if there is one (2), and finding the k-th smallest member that is
//! at least x, or else 0 (3), by a Fenwick tree.

use banrye::described::{Described, Values};

use crate::problem::{Dice, Solver, Textbook, lines, row, triples};

pub struct RankedMultiset {
    n: usize,
    queries: Vec<(u8, usize, Option<i64>)>,
}

impl Described for RankedMultiset {
    type Answer = Vec<usize>;
    const DESCRIPTION: &str = r#"
        input = '''
        N Q
        query_1
        :
        query_Q
        '''
        constraints = '''
        1 <= N, Q <= 2*10^5
        1 <= x <= N
        1 <= k <= Q
        '''

        [blocks]
        query = ["1 x", "2 x", "3 x k"]
    "#;

    fn read(values: &Values) -> Self {
        Self {
            n: values.get("N"),
            queries: triples(values.get("query"), values.get("x"), values.get("k")),
        }
    }
    fn oracle(&self) -> Vec<usize> {
        let (mut members, mut found) = (Vec::new(), Vec::new());
        for &(form, x, k) in &self.queries {
            let at = members.iter().filter(|&&member| member < x).count();
            match k {
                Some(k) => found.push(members.get(at + k as usize - 1).copied().unwrap_or(0)),
                None if form == 1 => members.insert(at, x),
                None if members.get(at) == Some(&x) => drop(members.remove(at)),
                None => {}
            }
        }
        found
    }
    fn show(answer: &Self::Answer) -> String {
        row(answer)
    }
}

impl Textbook for RankedMultiset {
    const NAME: &str = "ranked-multiset";
    const BUGS: &[(&str, Solver<Self>)] = &[("presence-read-from-node", Self::run::<1>)];

    fn solve(&self) -> Vec<usize> {
        self.run::<0>()
    }
    fn random(dice: &mut Dice) -> Self {
        let (n, q) = (dice.size(1, 10), dice.size(1, 20));
        let queries = dice.list(q, q, |dice| {
            let form = dice.int(1, 3) as u8;
            (form, dice.size(1, n), (form == 3).then(|| dice.int(1, q.min(5) as i64)))
        });
        Self { n, queries }
    }
    fn text(&self) -> String {
        let queries = lines(&self.queries, |(form, x, k)| match k {
            Some(k) => format!("{form} {x} {k}"),
            None => format!("{form} {x}"),
        });
        format!("{} {}\n{queries}", self.n, self.queries.len())
    }
}

impl RankedMultiset {
    fn run<const BUG: u8>(&self) -> Vec<usize> {
        let (n, mut tree, mut found) = (self.n, vec![0; self.n + 1], Vec::new());
        let up_to = |tree: &[i64], mut x: usize| {
            let mut count = 0;
            while x > 0 {
                count += tree[x];
                x &= x - 1;
            }
            count
        };
        for &(form, mut x, k) in &self.queries {
            let below = up_to(&tree, x - 1);
            if let Some(k) = k {
                let (mut at, mut rank) = (0, below + k);
                for step in (0..=n.ilog2()).rev().map(|bit| 1 << bit) {
                    if at + step <= n && tree[at + step] < rank {
                        at += step;
                        rank -= tree[at];
                    }
                }
                found.push(if at < n { at + 1 } else { 0 });
                continue;
            }
            // Slip 1: takes a node for the count of one value.
            let copies = if BUG == 1 { tree[x] } else { up_to(&tree, x) - below };
            let change = if form == 1 { 1 } else { -i64::from(copies > 0) };
            while x <= n {
                tree[x] += change;
                x += x & x.wrapping_neg();
            }
        }
        found
    }
}
