//! balloon-ring as a description, with a solver and a planted bug.

use std::env;
use std::sync::LazyLock;

use banrye::described::{Described, Values};

// Each is also a whole program, which is how `banrye replay` runs it.
#[expect(dead_code)]
#[path = "oracle.rs"]
mod oracle;
#[expect(dead_code)]
#[path = "planted.rs"]
mod planted;

pub struct Ring {
    moves: Vec<i64>,
}

impl Described for Ring {
    type Answer = Vec<usize>;
    const DESCRIPTION: &str = include_str!("problem.toml");

    fn read(values: &Values) -> Self {
        Self { moves: values.get("A") }
    }

    fn oracle(&self) -> Vec<usize> {
        oracle::popping_order(&self.moves)
    }

    fn show(order: &Vec<usize>) -> String {
        Vec::from_iter(order.iter().map(usize::to_string)).join(" ")
    }
}

/// The right solver, unless `BANRYE_SOLVER` is `planted`.
pub fn solve(ring: &Ring) -> Vec<usize> {
    static CHOSEN: LazyLock<fn(&Ring) -> Vec<usize>> =
        LazyLock::new(|| match env::var("BANRYE_SOLVER").unwrap_or_default().as_str() {
            "" => by_ranks,
            "planted" => planted,
            other => panic!("BANRYE_SOLVER may only be `planted`, not `{other}`"),
        });
    CHOSEN(ring)
}

pub fn planted(ring: &Ring) -> Vec<usize> {
    planted::popping_order(&ring.moves)
}

fn by_ranks(Ring { moves }: &Ring) -> Vec<usize> {
    let mut standing = Vec::from_iter(1..=moves.len());
    let (mut order, mut rank) = (vec![standing.remove(0)], 0);
    while !standing.is_empty() {
        let step = moves[order[order.len() - 1] - 1];
        rank = (rank + step - i64::from(step > 0)).rem_euclid(standing.len() as i64);
        order.push(standing.remove(rank as usize));
    }
    order
}
