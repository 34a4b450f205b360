//! The cheapest walk from 1 to N where edges may be negative, by Bellman-Ford.

use banrye::described::{Described, Values};

use crate::problem::{Dice, Solver, Textbook, triple_lines, triples};

pub struct CheapestWalk {
    n: usize,
    edges: Vec<(usize, usize, i64)>,
}

impl Described for CheapestWalk {
    type Answer = String;
    const DESCRIPTION: &str = r"
        input = '''
        N M
        u_1 v_1 w_1
        :
        u_M v_M w_M
        '''
        constraints = '''
        2 <= N <= 1000
        1 <= M <= 5000
        1 <= u_i, v_i <= N
        -10^9 <= w_i <= 10^9
        '''
    ";

    fn read(values: &Values) -> Self {
        Self {
            n: values.get("N"),
            edges: triples(values.get("u"), values.get("v"), values.get("w")),
        }
    }
    fn reaches(&self) -> bool {
        self.n <= 30
    }
    fn oracle(&self) -> String {
        let n = self.n;
        let mut cost = vec![vec![None::<i64>; n + 1]; n + 1];
        let loops = (1..=n).map(|v| (v, v, 0));
        for (u, v, w) in loops.chain(self.edges.iter().copied()) {
            cost[u][v] = Some(cost[u][v].map_or(w, |old| old.min(w)));
        }
        for k in 1..=n {
            for (u, v) in (1..=n).flat_map(|u| (1..=n).map(move |v| (u, v))) {
                if let (Some(there), Some(on)) = (cost[u][k], cost[k][v]) {
                    cost[u][v] = Some(there.saturating_add(on).min(cost[u][v].unwrap_or(i64::MAX)));
                }
            }
        }
        if (1..=n).any(|v| cost[1][v].is_some() && cost[v][v] < Some(0) && cost[v][n].is_some()) {
            return "unbounded".into();
        }
        cost[1][n].map_or("unreachable".into(), |cost| cost.to_string())
    }
    fn show(answer: &Self::Answer) -> String {
        answer.clone()
    }
}

impl Textbook for CheapestWalk {
    const NAME: &str = "cheapest-walk";
    const BUGS: &[(&str, Solver<Self>)] =
        &[("watches-only-the-target", Self::run::<1>), ("cycle-spreads-one-round", Self::run::<2>)];

    fn solve(&self) -> String {
        self.run::<0>()
    }
    fn random(dice: &mut Dice) -> Self {
        let n = dice.size(2, 8);
        Self {
            n,
            edges: dice.list(1, 12, |dice| (dice.size(1, n), dice.size(1, n), dice.int(-10, 10))),
        }
    }
    fn text(&self) -> String {
        format!("{} {}\n{}", self.n, self.edges.len(), triple_lines(&self.edges))
    }
}

impl CheapestWalk {
    fn run<const BUG: u8>(&self) -> String {
        let n = self.n;
        let (mut cost, mut unbounded) = (vec![i64::MAX; n + 1], vec![false; n + 1]);
        cost[1] = 0;
        // Slip 2: one more round finds a cycle, but does not follow it to the target.
        for round in 0..if BUG == 2 { n + 1 } else { 2 * n } {
            for &(u, v, w) in &self.edges {
                if cost[u] < i64::MAX && cost[u] + w < cost[v] {
                    cost[v] = cost[u] + w;
                    unbounded[v] |= round >= n;
                }
                // Slip 1: trusts that a cycle lowers the target's own cost within N more rounds.
                unbounded[v] |= BUG != 1 && unbounded[u];
            }
        }
        match cost[n] {
            i64::MAX => "unreachable".into(),
            _ if unbounded[n] => "unbounded".into(),
            cost => cost.to_string(),
        }
    }
}
