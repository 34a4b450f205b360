//! balloon-ring as a description, with a solver and a planted bug.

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

    fn read(values: &Values) -> Result<Self, banrye::Error> {
        Ok(Self { moves: values.get("A")? })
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
    static IS_PLANTED: std::sync::LazyLock<bool> =
        std::sync::LazyLock::new(|| std::env::var("BANRYE_SOLVER").is_ok_and(|it| it == "planted"));
    if *IS_PLANTED { planted(ring) } else { by_ranks(ring) }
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
