//! The fewest rides of weight at most X that carry everyone, over subsets.

use std::collections::BinaryHeap;

use banrye::described::{Described, Values};

use crate::problem::{Dice, Solver, Textbook, row};

pub struct ElevatorRides {
    limit: i64,
    weights: Vec<i64>,
}

impl Described for ElevatorRides {
    type Answer = usize;
    const DESCRIPTION: &str = r"
        input = '''
        N X
        w_1 ... w_N
        '''
        constraints = '''
        1 <= N <= 18
        1 <= X <= 10^9
        1 <= w_i <= X
        '''
    ";
    const REACH: usize = 12;

    fn read(values: &Values) -> Self {
        Self { limit: values.get("X"), weights: values.get("w") }
    }
    fn oracle(&self) -> usize {
        fn fits(weights: &[i64], rooms: &mut [i64]) -> bool {
            let Some((w, rest)) = weights.split_first() else { return true };
            (0..rooms.len()).any(|i| {
                let repeated = rooms[..i].contains(&rooms[i]);
                rooms[i] -= w;
                let found = !repeated && rooms[i] >= 0 && fits(rest, rooms);
                rooms[i] += w;
                found
            })
        }
        (1..).find(|&rides| fits(&self.weights, &mut vec![self.limit; rides])).unwrap()
    }
    fn show(answer: &Self::Answer) -> String {
        answer.to_string()
    }
}

impl Textbook for ElevatorRides {
    const NAME: &str = "elevator-rides";
    const BUGS: &[(&str, Solver<Self>)] = &[
        ("first-fit-decreasing", Self::run::<1>),
        ("tie-ignores-last-load", Self::run::<2>),
        ("fullest-ride-first", Self::run::<3>),
    ];

    fn solve(&self) -> usize {
        self.run::<0>()
    }
    fn random(dice: &mut Dice) -> Self {
        let limit = dice.int(1, 30);
        Self { limit, weights: dice.list(1, 10, |dice| dice.int(1, limit)) }
    }
    fn text(&self) -> String {
        format!("{} {}\n{}\n", self.weights.len(), self.limit, row(&self.weights))
    }
}

impl ElevatorRides {
    fn run<const BUG: u8>(&self) -> usize {
        // Slip 1: the heaviest first, each in the first ride that has room.
        if BUG == 1 {
            let mut rooms = vec![self.limit; self.weights.len()];
            for w in BinaryHeap::from(self.weights.clone()).into_sorted_vec().into_iter().rev() {
                *rooms.iter_mut().find(|room| **room >= w).unwrap() -= w;
            }
            return rooms.iter().filter(|&&room| room < self.limit).count();
        }
        // Slip 3: each ride is the heaviest that those still waiting can make.
        if BUG == 3 {
            let mut loads = vec![0];
            for w in &self.weights {
                loads.extend(loads.clone().iter().map(|load| load + w));
            }
            let (mut waiting, mut rides) = (loads.len() - 1, 0);
            while waiting != 0 {
                let possible =
                    (1..=waiting).filter(|&set| set & !waiting == 0 && loads[set] <= self.limit);
                waiting ^= possible.max_by_key(|&set| loads[set]).unwrap();
                rides += 1;
            }
            return rides;
        }
        let mut best = vec![(usize::MAX, 0); 1 << self.weights.len()];
        best[0] = (1, 0);
        for set in 1..best.len() {
            for (i, &w) in self.weights.iter().enumerate().filter(|(i, _)| set >> i & 1 == 1) {
                let (rides, load) = best[set ^ 1 << i];
                let next = if load + w <= self.limit { (rides, load + w) } else { (rides + 1, w) };
                // Slip 2: only the number of rides is compared.
                let better = if BUG == 2 { next.0 < best[set].0 } else { next < best[set] };
                if better {
                    best[set] = next;
                }
            }
        }
        best[best.len() - 1].0
    }
}
