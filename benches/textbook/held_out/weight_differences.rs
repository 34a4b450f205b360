//! Learning that b weighs d more than a, unless their difference is known (1), and asking for it
//! (2), by a union-find with offsets.

use banrye::described::{Described, Values};

use crate::problem::{Dice, Solver, Textbook, lines, triples};

pub struct WeightDifferences {
    n: usize,
    queries: Vec<(usize, usize, Option<i64>)>,
}

impl Described for WeightDifferences {
    type Answer = Vec<Option<i64>>;
    const DESCRIPTION: &str = r#"
        input = '''
        N Q
        query_1
        :
        query_Q
        '''
        constraints = '''
        2 <= N <= 2*10^5
        1 <= Q <= 2*10^5
        1 <= a, b <= N
        a != b
        -10^9 <= d <= 10^9
        '''

        [blocks]
        query = ["1 a b d", "2 a b"]
    "#;

    fn read(values: &Values) -> Self {
        Self {
            n: values.get("N"),
            queries: triples(values.get("a"), values.get("b"), values.get("d")),
        }
    }
    fn reaches(&self) -> bool {
        self.n <= 1000
    }
    fn oracle(&self) -> Vec<Option<i64>> {
        let (mut items, mut answers) = (Vec::from_iter((0..=self.n).map(|v| (v, 0))), Vec::new());
        for &(a, b, d) in &self.queries {
            let ((group_a, weight_a), (group_b, weight_b)) = (items[a], items[b]);
            match d {
                None => answers.push((group_a == group_b).then_some(weight_b - weight_a)),
                Some(d) => {
                    for item in items.iter_mut().filter(|it| it.0 == group_b && it.0 != group_a) {
                        *item = (group_a, item.1 + weight_a + d - weight_b);
                    }
                }
            }
        }
        answers
    }
    fn show(answers: &Self::Answer) -> String {
        lines(answers, |answer| answer.map_or("unknown".into(), |d| d.to_string()))
    }
}

impl Textbook for WeightDifferences {
    const NAME: &str = "weight-differences";
    const BUGS: &[(&str, Solver<Self>)] = &[("compresses-from-the-bottom", Self::run::<1>)];

    fn solve(&self) -> Vec<Option<i64>> {
        self.run::<0>()
    }
    fn random(dice: &mut Dice) -> Self {
        let n = dice.size(2, 15);
        let queries = dice.list(1, 30, |dice| {
            let (a, b) = dice.two(n);
            (a, b, (dice.int(1, 2) == 1).then(|| dice.int(-10, 10)))
        });
        Self { n, queries }
    }
    fn text(&self) -> String {
        let queries = lines(&self.queries, |(a, b, d)| match d {
            Some(d) => format!("1 {a} {b} {d}"),
            None => format!("2 {a} {b}"),
        });
        format!("{} {}\n{queries}", self.n, self.queries.len())
    }
}

impl WeightDifferences {
    fn run<const BUG: u8>(&self) -> Vec<Option<i64>> {
        let (mut parent, mut offset) = (Vec::from_iter(0..=self.n), vec![0i64; self.n + 1]);
        let (mut size, mut answers) = (vec![1; self.n + 1], Vec::new());
        for &(a, b, d) in &self.queries {
            let [root_a, root_b] = [a, b].map(|mut root| {
                let mut path = Vec::new();
                while parent[root] != root {
                    path.push(root);
                    root = parent[root];
                }
                // Slip 1: a vertex takes its parent's offset before that is brought up to date.
                if BUG != 1 {
                    path.reverse();
                }
                for v in path {
                    offset[v] = offset[v].wrapping_add(offset[parent[v]]);
                    parent[v] = root;
                }
                root
            });
            let known = offset[b].wrapping_sub(offset[a]);
            match d.map(|d| d.wrapping_sub(known)) {
                None => answers.push((root_a == root_b).then_some(known)),
                Some(_) if root_a == root_b => {}
                Some(gap) => {
                    let swapped = size[root_a] < size[root_b];
                    let (big, small) = if swapped { (root_b, root_a) } else { (root_a, root_b) };
                    offset[small] = if swapped { gap.wrapping_neg() } else { gap };
                    parent[small] = big;
                    size[big] += size[small];
                }
            }
        }
        answers
    }
}
