//! The cheapest set of a tree's vertices that has each vertex or one of its neighbours.

use banrye::described::{Described, Values};

use crate::problem::{Dice, Solver, Textbook, row};

pub struct TreeGuards {
    costs: Vec<i64>,
    parents: Vec<usize>,
}

impl Described for TreeGuards {
    type Answer = i64;
    const DESCRIPTION: &str = r"
        input = '''
        N
        C_1 ... C_N
        p_2 ... p_N
        '''
        constraints = '''
        2 <= N <= 2*10^5
        1 <= C_i <= 10^9
        1 <= p_i < i
        '''
    ";
    const REACH: usize = 26;

    fn read(values: &Values) -> Self {
        Self { costs: values.get("C"), parents: values.get("p") }
    }
    fn oracle(&self) -> i64 {
        let n = self.costs.len();
        let mut near = Vec::from_iter((0..n).map(|v| 1usize << v));
        for (v, &p) in (1..).zip(&self.parents) {
            near[v] |= 1 << (p - 1);
            near[p - 1] |= 1 << v;
        }
        let guarding = (0..1 << n).filter(|set| near.iter().all(|near| near & set != 0));
        guarding
            .map(|set| (0..n).filter(|v| set >> v & 1 == 1).map(|v| self.costs[v]).sum())
            .min()
            .unwrap()
    }
    fn show(answer: &Self::Answer) -> String {
        answer.to_string()
    }
}

impl Textbook for TreeGuards {
    const NAME: &str = "tree-guards";
    const BUGS: &[(&str, Solver<Self>)] =
        &[("forces-cheapest-child", Self::run::<1>), ("infinity-too-small", Self::run::<2>)];

    fn solve(&self) -> i64 {
        self.run::<0>()
    }
    fn random(dice: &mut Dice) -> Self {
        let costs = dice.list(2, 10, |dice| dice.int(1, 20));
        Self { parents: (1..costs.len()).map(|i| dice.size(1, i)).collect(), costs }
    }
    fn text(&self) -> String {
        format!("{}\n{}\n{}\n", self.costs.len(), row(&self.costs), row(&self.parents))
    }
}

impl TreeGuards {
    fn run<const BUG: u8>(&self) -> i64 {
        let n = self.costs.len();
        // Slip 2: the infinity of a 32-bit solution, which is less than a large total.
        let infinity = if BUG == 2 { 0x3f3f_3f3f } else { 1 << 60 };
        // A subtree's cost with its root taken, or left for its parent to guard.
        let (mut taken, mut left) = (self.costs.clone(), vec![0; n]);
        // The child that is made to guard a vertex: what it is chosen by, and what that adds.
        let mut forced = vec![(infinity, infinity); n];
        for v in (1..n).rev() {
            let (p, guarded) = (self.parents[v - 1] - 1, taken[v].min(left[v] + forced[v].1));
            taken[p] += taken[v].min(left[v]);
            left[p] += guarded;
            let extra = taken[v] - guarded;
            // Slip 1: chooses the child that costs least, not the one that adds least.
            let key = if BUG == 1 && extra > 0 { taken[v] } else { extra };
            forced[p] = forced[p].min((key, extra));
        }
        taken[0].min(left[0] + forced[0].1).min(infinity)
    }
}
