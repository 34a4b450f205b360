//! Adding to a range (1), assigning to it (2) and summing it (3), by a lazy segment tree.

use banrye::described::{Described, Values};

use crate::problem::{Dice, Solver, Textbook, lines, pairs, row, triples};

pub struct RangeUpdates {
    a: Vec<i64>,
    queries: Vec<Query>,
}

/// The form, the range, and the value of an update.
type Query = (u8, (usize, usize), Option<i64>);

impl Described for RangeUpdates {
    type Answer = Vec<i64>;
    const DESCRIPTION: &str = r#"
        input = '''
        N Q
        A_1 ... A_N
        query_1
        :
        query_Q
        '''
        constraints = '''
        1 <= N, Q <= 2*10^5
        -10^6 <= A_i <= 10^6
        1 <= l <= r <= N
        -10^6 <= x <= 10^6
        '''

        [blocks]
        query = ["1 l r x", "2 l r x", "3 l r"]
    "#;

    fn read(values: &Values) -> Self {
        let ranges = pairs(values.get("l"), values.get("r"));
        Self { a: values.get("A"), queries: triples(values.get("query"), ranges, values.get("x")) }
    }
    fn oracle(&self) -> Vec<i64> {
        let (mut a, mut sums) = (self.a.clone(), Vec::new());
        for &(form, (l, r), x) in &self.queries {
            match (form, x) {
                (1, Some(x)) => a[l - 1..r].iter_mut().for_each(|it| *it += x),
                (_, Some(x)) => a[l - 1..r].fill(x),
                _ => sums.push(a[l - 1..r].iter().sum()),
            }
        }
        sums
    }
    fn show(answer: &Self::Answer) -> String {
        row(answer)
    }
}

impl Textbook for RangeUpdates {
    const NAME: &str = "range-updates";
    const BUGS: &[(&str, Solver<Self>)] = &[
        ("zero-means-no-assignment", Self::run::<1>),
        ("assignment-keeps-pending-add", Self::run::<2>),
    ];

    fn solve(&self) -> Vec<i64> {
        self.run::<0>()
    }
    fn random(dice: &mut Dice) -> Self {
        let a = dice.list(1, 10, |dice| dice.int(-100, 100));
        let queries = dice.list(1, 20, |dice| {
            let (form, l, r) = (dice.int(1, 3) as u8, dice.size(1, a.len()), dice.size(1, a.len()));
            (form, (l.min(r), l.max(r)), (form < 3).then(|| dice.int(-100, 100)))
        });
        Self { a, queries }
    }
    fn text(&self) -> String {
        let queries = lines(&self.queries, |(form, (l, r), x)| match x {
            Some(x) => format!("{form} {l} {r} {x}"),
            None => format!("{form} {l} {r}"),
        });
        format!("{} {}\n{}\n{queries}", self.a.len(), self.queries.len(), row(&self.a))
    }
}

impl RangeUpdates {
    fn run<const BUG: u8>(&self) -> Vec<i64> {
        let n = self.a.len();
        let mut tree = Tree::<BUG>(vec![Node::default(); 4 * n]);
        for (i, &x) in (1..).zip(&self.a) {
            tree.visit(1, (1, n), (1, (i, i), Some(x)));
        }
        let sums = self.queries.iter().map(|&query| (query.0, tree.visit(1, (1, n), query)));
        sums.filter(|it| it.0 == 3).map(|it| it.1).collect()
    }
}

#[derive(Clone, Default)]
struct Node {
    sum: i64,
    assigned: Option<i64>,
    added: i64,
}

struct Tree<const BUG: u8>(Vec<Node>);

impl<const BUG: u8> Tree<BUG> {
    fn apply(&mut self, at: usize, width: usize, assigned: Option<i64>, added: i64) {
        let node = &mut self.0[at];
        if let Some(x) = assigned {
            node.sum = x * width as i64;
            // Slip 1: a tag of 0 stands for no tag.
            node.assigned = assigned.filter(|_| BUG != 1 || x != 0);
            // Slip 2: an earlier addition is still passed down.
            node.added = if BUG == 2 { node.added } else { 0 };
        }
        node.sum += added * width as i64;
        node.added += added;
    }

    /// Does a query within a node, and returns the sum of the range there.
    fn visit(&mut self, at: usize, (from, to): (usize, usize), query: Query) -> i64 {
        let (form, (l, r), x) = query;
        if r < from || to < l {
            return 0;
        }
        if l <= from && to <= r {
            self.apply(
                at,
                to - from + 1,
                x.filter(|_| form == 2),
                x.filter(|_| form == 1).unwrap_or(0),
            );
            return self.0[at].sum;
        }
        let (middle, Node { assigned, added, .. }) =
            ((from + to) / 2, std::mem::take(&mut self.0[at]));
        self.apply(2 * at, middle - from + 1, assigned, added);
        self.apply(2 * at + 1, to - middle, assigned, added);
        let sum = self.visit(2 * at, (from, middle), query)
            + self.visit(2 * at + 1, (middle + 1, to), query);
        self.0[at].sum = self.0[2 * at].sum + self.0[2 * at + 1].sum;
        sum
    }
}
